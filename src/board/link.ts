import type { Logger } from 'pino';
import type { Capabilities } from '../protocol/capabilities.ts';
import type { OtherBoard } from '../rig/profiles/firmata.ts';
import type { Rig } from '../rig/rig.ts';
import type { Outputs } from './outputs.ts';
import type { BoardIdentity } from './pins/board-identity.ts';
import type { RigPins } from './pins/rig-pins.ts';

/** What a handshake has found out about the board's firmware. */
export interface Firmware {
  /** For the log and for bug reports. Code asks `can`. */
  readonly firmware: 'pixelrig' | 'node-pixel' | 'firmata';
  readonly protocol?: number;
  /** The firmware's name, worded to follow "runs" in a sentence. */
  readonly title: string;
  readonly can: Capabilities;
  /** Set for a board that pixelrig must not flash. */
  readonly otherBoard?: OtherBoard;
}

export interface LinkInfo extends Firmware {
  readonly path: string;
  /**
   * How frames travel: in our own requests, or as the writes of node-pixel's Strip or of a johnny-five component.
   * With `none` the firmware cannot drive the rig's matrix, and frames go nowhere.
   */
  readonly driver: 'packed' | 'node-pixel' | 'johnny-five' | 'none';
  readonly baudRate: number;
  /** Plain Firmata and the `node-pixel` driver stay at the starting rate, whatever the port could do. */
  readonly fixedRate: boolean;
  /** What this firmware cannot do for one of the rig's parts, in sentences for the user. */
  readonly notices?: readonly string[];
}

/**
 * Why a link ended. `silent` is no answer, as after a reset that the board did not announce. `garbled` is repeated
 * errors. `stalled` is a host that was quiet for so long that the board's watchdog ended the session.
 */
export type LossCause = 'unplugged' | 'reset' | 'silent' | 'garbled' | 'stalled';

/** The link before this one, on a port that has stayed open since. */
export interface LostLink {
  readonly cause: LossCause;
  readonly identity: BoardIdentity;
  readonly hadSession: boolean;
  /** Called if the chip turns out to have restarted, before any frame is sent. */
  onRestarted(): void;
}

export interface LinkOptions {
  readonly rig: Rig;
  readonly log: Logger;
  /** johnny-five's side of the rig. The link sends its writes to the board, and hands it the board's reports. */
  readonly pins: RigPins;
  readonly outputs: Outputs;
  /** The board, if its USB id says that it is one that pixelrig must not flash. */
  readonly otherBoard?: OtherBoard;
  /** A ceiling below the rig's own rate. */
  readonly maxBaudRate?: number;
  /** Set if a failure will be retried, so that this try need not wait as long for a slow emulator. */
  readonly firstTry?: boolean;
  readonly follows?: LostLink;
  /** Called when the link has lowered its baud rate, with no break in the session. */
  onSlowed?(info: LinkInfo): void;
  /** Called when the board has confirmed the frame with this id. A frame that is offered from here is sent at once. */
  onShown?(frameId: number): void;
  /** Called once, even while the link is closing. The link is dead from then on, and its owner closes the port. */
  onLost(cause: LossCause): void;
}
