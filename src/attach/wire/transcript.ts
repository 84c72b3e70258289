// Turns the bytes on one port into lines: one for each message, and one for each run of bytes that belong to no
// message. Every byte is on exactly one line. Firmata is cut into messages by the splitter that the link uses. A
// bootloader's messages have no such marks, so from a flasher's first command on,
// a line ends when the other side speaks.
import { END_OF_COMMAND, GET_SYNC, LEAVE_PROGMODE } from '../../board/flash/stk500.ts';
import { hexOf } from '../../core/number-text.ts';
import { counted, quote } from '../../core/text.ts';
import { isSysex, START_SYSEX, SYSEX } from '../../protocol/firmata.ts';
import type { Port } from '../../protocol/port.ts';
import { createSplitter } from '../../protocol/splitter.ts';
import type { PortWatcher, TrafficDirection } from '../../protocol/wire-tap.ts';
import { explainAnswer, explainCommand } from './explain-bootloader.ts';
import { explainEnvelope } from './explain-envelope.ts';
import { explainFirmata, holdsText } from './explain-firmata.ts';

export interface WireLine {
  /** On the port's clock, when the line's last byte was written or received. */
  readonly atMs: number;
  /** Left out for an event, such as the port's opening. */
  readonly direction?: TrafficDirection;
  readonly meaning: string;
  readonly bytes: Uint8Array;
  /** `text` is a message that carries text. `stray` bytes are no message, and may be anything that a sketch prints. */
  readonly kind: 'event' | 'message' | 'text' | 'stray';
}

const DIRECTIONS = ['toBoard', 'toHost'] as const;
const LINE_FEED = 0x0a;
const LONGEST_STRAY_RUN = 80;
/** Bytes are written out as a line once this many have built up, since no real message is so long. */
const MOST_HELD_BYTES = 4096;
const LONGEST_FIXED_MESSAGE = 3;

function explainStray(bytes: Uint8Array): string {
  const text = Buffer.from(bytes).toString('latin1');
  if (/^[ -~\t\r\n]+$/.test(text)) return `text ${quote(text.replace(/[\r\n]/g, ''), LONGEST_STRAY_RUN)}`;
  return `STRAY: ${counted(bytes.length, 'byte')} of no whole message`;
}

/** How many of the last bytes may yet turn out to be the start of a Firmata message. */
function unfinishedLength(bytes: readonly number[]): number {
  const start = bytes.findLastIndex((byte) => byte > 0x7f);
  const length = bytes.length - start;
  return start >= 0 && (bytes[start] === START_SYSEX || length < LONGEST_FIXED_MESSAGE) ? length : 0;
}

/** The bytes of one direction that are not on a line yet. */
interface Held {
  readonly bytes: number[];
  atMs: number;
}

export class Transcript implements PortWatcher {
  private readonly held: Record<TrafficDirection, Held> = {
    toBoard: { bytes: [], atMs: 0 },
    toHost: { bytes: [], atMs: 0 },
  };
  private splitters = this.createSplitters();
  /** The code of the flasher's latest command. Undefined while the port carries Firmata. */
  private bootloaderCommand?: number;

  constructor(
    private readonly port: Pick<Port, 'path' | 'clock'>,
    private readonly onLine: (line: WireLine) => void,
  ) {
    this.onNote(`${port.path} is opened`);
  }

  onBytes(direction: TrafficDirection, bytes: Uint8Array): void {
    if (direction === 'toBoard') this.chooseProtocol(bytes);
    const held = this.held[direction];
    for (let i = 0; i < bytes.length; i++) {
      if (this.bootloaderCommand !== undefined) this.flush(direction === 'toBoard' ? 'toHost' : 'toBoard');
      held.bytes.push(bytes[i]);
      held.atMs = this.port.clock.now();
      if (this.bootloaderCommand === undefined) this.takeFirmata(direction, bytes.subarray(i, i + 1));
      // What follows the two bytes that answer `leave` comes from the program.
      else if (direction === 'toHost' && this.bootloaderCommand === LEAVE_PROGMODE && held.bytes.length === 2) {
        this.switchTo(undefined);
      }
      if (held.bytes.length >= MOST_HELD_BYTES) this.flush(direction);
    }
  }

  onNote(meaning: string): void {
    for (const direction of DIRECTIONS) this.flushFinished(direction);
    this.onLine({ atMs: this.port.clock.now(), meaning, bytes: new Uint8Array(0), kind: 'event' });
  }

  onClose(): void {
    for (const direction of DIRECTIONS) this.flush(direction);
    this.onNote(`${this.port.path} is closed`);
  }

  /**
   * Tells from a write whether the host is now flashing or speaking Firmata. A flasher starts with GET_SYNC. A Firmata
   * message starts with a byte whose top bit is set, which no bootloader command does.
   */
  private chooseProtocol([first, second]: Uint8Array): void {
    const held = this.held.toBoard.bytes;
    if (this.bootloaderCommand === undefined) {
      if (first === GET_SYNC && second === END_OF_COMMAND && unfinishedLength(held) === 0) this.switchTo(first);
    } else if (held.length === 0 || (held[0] === GET_SYNC && held.length > 1))
      this.switchTo(first > 0x7f ? undefined : first);
  }

  private switchTo(bootloaderCommand: number | undefined): void {
    for (const direction of DIRECTIONS) this.flush(direction);
    // A Firmata message that was half read is on a line now, so later bytes must not complete it.
    if (this.bootloaderCommand === undefined) this.splitters = this.createSplitters();
    this.bootloaderCommand = bootloaderCommand;
  }

  private createSplitters(): Record<TrafficDirection, (bytes: Uint8Array) => void> {
    return {
      toBoard: createSplitter('toBoard', (message) => this.onMessage('toBoard', message)),
      toHost: createSplitter('toHost', (message) => this.onMessage('toHost', message)),
    };
  }

  private takeFirmata(direction: TrafficDirection, byte: Uint8Array): void {
    this.splitters[direction](byte);
    const { bytes } = this.held[direction];
    const inSysex = bytes[0] === START_SYSEX && byte[0] <= 0x7f;
    if (!inSysex && (byte[0] === LINE_FEED || bytes.length >= LONGEST_STRAY_RUN)) this.flushFinished(direction);
  }

  private onMessage(direction: TrafficDirection, message: Uint8Array): void {
    const { bytes, atMs } = this.held[direction];
    bytes.length = Math.max(0, bytes.length - message.length);
    this.flushFinished(direction === 'toBoard' ? 'toHost' : 'toBoard');
    this.flush(direction);
    const explain = isSysex(message, SYSEX.pixelrig) ? explainEnvelope : explainFirmata;
    const kind = holdsText(message) ? 'text' : 'message';
    this.onLine({ atMs, direction, meaning: explain(message, direction), bytes: message.slice(), kind });
  }

  /** Makes a line of the held bytes, except for a Firmata message that is still arriving. */
  private flushFinished(direction: TrafficDirection): void {
    this.flush(direction, this.bootloaderCommand === undefined ? unfinishedLength(this.held[direction].bytes) : 0);
  }

  private flush(direction: TrafficDirection, keep = 0): void {
    const held = this.held[direction];
    if (held.bytes.length <= keep) return;
    const bytes = Uint8Array.from(held.bytes.splice(0, held.bytes.length - keep));
    const known = this.explainBootloader(direction, bytes);
    const kind = known ? 'message' : 'stray';
    this.onLine({ atMs: held.atMs, direction, meaning: known ?? explainStray(bytes), bytes, kind });
  }

  private explainBootloader(direction: TrafficDirection, bytes: Uint8Array): string | undefined {
    if (this.bootloaderCommand === undefined) return undefined;
    return direction === 'toBoard' ? explainCommand(bytes) : explainAnswer(bytes, this.bootloaderCommand);
  }
}

export const LINE_LEGEND = 'Each line has a time in ms, > for to the board or < for from it, a meaning, and the bytes.';

/** `startMs` is the time that is written as 0. */
export function lineText({ atMs, direction, meaning, bytes }: WireLine, startMs: number): string {
  const arrow = direction ? { toBoard: '>', toHost: '<' }[direction] : '-';
  return `${(atMs - startMs).toFixed(2).padStart(10)} ${arrow} ${meaning}${bytes.length > 0 ? ` | ${hexOf(bytes)}` : ''}`;
}
