import type { PackedFrame } from '../../protocol/packed-frame.ts';
import type { LinkInfo } from '../link.ts';
import type { BoardIdentity } from '../pins/board-identity.ts';

/** How one exchange with the board ended. After `damaged` or `silent`, nobody knows what the board did. */
export type ExchangeOutcome = 'done' | 'damaged' | 'silent' | 'reset' | 'stalled';

/** Talks to one kind of firmware. Each exchange also carries johnny-five's writes, and brings back its reports. */
export interface FirmwareClient {
  /** Sets the tone, feeds the watchdog and shows the frame, if there is one. Only our firmware takes a frame. */
  exchange(hertz: number, frame?: PackedFrame): Promise<ExchangeOutcome>;
  /** Leaves the rig dark and silent. A firmware that cannot do that by itself leaves this out. */
  stop?(): Promise<ExchangeOutcome>;
  /** Changes the baud rate at both ends, within the session. False if that failed. It needs `can.resumes`. */
  changeRate?(baudRate: number): Promise<boolean>;
  /** Is given every message from the board. Only a firmware that sends reports without being asked needs this. */
  hear?(message: Uint8Array): void;
}

/** Gets a frame, in its display's own encoding, onto the matrix. */
export interface MatrixDriver {
  /** Resolves once the board has confirmed the frame, or an exchange has failed. */
  send(leds: Uint8Array, hertz: number): Promise<ExchangeOutcome>;
  /** An exchange has failed, so the matrix may not show what was last sent. */
  forget(): void;
  /** Takes the place of an exchange that has no frame, for a matrix that must be refreshed now and then. */
  poll?(hertz: number): Promise<ExchangeOutcome>;
  /** Queues the writes that leave the matrix safe once the link has closed. */
  release?(): void;
}

export interface HandshakeResult {
  readonly info: LinkInfo;
  readonly identity: BoardIdentity;
  readonly client: FirmwareClient;
  readonly driver: MatrixDriver;
}
