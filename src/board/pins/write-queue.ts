import { ANALOG_MESSAGE, commandOf, isSysex, SET_PIN_MODE, SYSEX } from '../../protocol/firmata.ts';
import { STRIP_COMMAND } from '../../protocol/pixel-run.ts';

/** One Firmata message from johnny-five to the board. */
export interface PinWrite {
  readonly message: Uint8Array;
  /** If it is given, even as 0, the next message is held back until this one is confirmed and this long has passed. */
  pauseAfterMs?: number;
  /** If it is given, this message is held back until that earlier one has been confirmed for so long. */
  follows?: { readonly write: PinWrite; readonly gapMs: number };
  confirmedMs?: number;
}

/**
 * Wraps a message for the queue. The board cannot receive while it shows a strip, so nothing may follow a `show` until
 * that is confirmed.
 */
export function writeOf(message: Uint8Array): PinWrite {
  const isShow = isSysex(message, SYSEX.nodePixel) && message[2] === STRIP_COMMAND.show;
  return isShow ? { message, pauseAfterMs: 0 } : { message };
}

/** When a write may be sent, as far as the one that it follows goes. Undefined while that has not been confirmed. */
function dueMsOf({ follows }: PinWrite): number | undefined {
  if (!follows) return 0;
  const { confirmedMs } = follows.write;
  return confirmedMs === undefined ? undefined : confirmedMs + follows.gapMs;
}

/** About ten seconds of traffic. The board will never catch up with a script that is this far ahead of it. */
export const MAX_WAITING_BYTES = 65_536;
/** Once this many bytes are waiting, a new PWM or servo value replaces one that is still waiting for the same pin. */
const BACKLOG_BYTES = 256;
const NOTHING = new Uint8Array(0);

/** The board's count of message bytes has 16 bits. */
const COUNT_MASK = 0xffff;

interface Entry {
  write: PinWrite;
  /** Its number among all the writes that were added, from 1. A write that was put in front of the others has 0. */
  readonly serial: number;
  /** Whether it is still wanted once the present link has ended. */
  readonly life: 'lasting' | 'this-link';
}

interface QueueListeners {
  /** A lasting write has left the queue, and the board has, or may have, carried it out. */
  onLeft(write: PinWrite): void;
  /** The board has confirmed a write. */
  onArrived(write: PinWrite): void;
}

/** The messages that wait for the board, in order. Each stays until the board has confirmed it. */
export class WriteQueue {
  /** What `finished` will be once all that is waiting now has been confirmed. */
  end = 0;
  /** Where the first write begins in this session's stream of message bytes, modulo 65,536. */
  position = 0;
  onAdded?: () => void;

  private waiting: Entry[] = [];
  private waitingBytes = 0;
  /** The writes at the front that were sent and have had no answer. The board may have them, so they cannot change. */
  private sentCount = 0;
  private pausedUntilMs = 0;

  constructor(private readonly listeners: QueueListeners) {}

  /** How many of the writes that were added have left the queue. */
  get finished(): number {
    const first = this.waiting.find(({ serial }) => serial > 0);
    return first ? first.serial - 1 : this.end;
  }

  get length(): number {
    return this.waiting.length;
  }

  get isEmpty(): boolean {
    return this.waiting.length === 0;
  }

  hasRoomFor({ message }: PinWrite): boolean {
    return this.waitingBytes + message.length <= MAX_WAITING_BYTES;
  }

  add(write: PinWrite, life: Entry['life'] = 'lasting'): void {
    this.waiting.push({ write, serial: ++this.end, life });
    this.waitingBytes += write.message.length;
    this.onAdded?.();
  }

  /** In a backlog, puts a PWM or servo value in the place of one that waits for the same pin, and returns that one. */
  replaceOlderValue(write: PinWrite): PinWrite | undefined {
    const [firstByte] = write.message;
    if (this.waitingBytes < BACKLOG_BYTES || commandOf(firstByte) !== ANALOG_MESSAGE) return undefined;
    // A value cannot move ahead of a change of mode, which it may depend on.
    const index = this.waiting.findLastIndex((older) => [firstByte, SET_PIN_MODE].includes(older.write.message[0]));
    if (index < this.sentCount) return undefined;
    const entry = this.waiting[index];
    const older = entry.write;
    if (older.message[0] !== firstByte || entry.life !== 'lasting') return undefined;
    entry.write = write;
    return older;
  }

  /** How long until there is something to send. */
  delayMs(nowMs: number): number {
    if (this.waiting.length === 0) return Number.POSITIVE_INFINITY;
    return Math.max(nowMs, this.pausedUntilMs, dueMsOf(this.waiting[0].write) ?? 0) - nowMs;
  }

  /** The whole messages at the front, as far as `maxBytes` or the next pause. There may be none. */
  nextBatch(maxBytes: number, nowMs: number): Uint8Array {
    if (maxBytes === 0 || this.delayMs(nowMs) > 0) return NOTHING;
    const batch: Uint8Array[] = [];
    let length = 0;
    for (const { write } of this.waiting) {
      length += write.message.length;
      if (batch.length > 0 && (length > maxBytes || (dueMsOf(write) ?? Number.POSITIVE_INFINITY) > nowMs)) break;
      batch.push(write.message);
      if (write.pauseAfterMs !== undefined) break;
    }
    this.sentCount = Math.max(this.sentCount, batch.length);
    return Buffer.concat(batch);
  }

  /** The board has carried out the stream up to `position`, and none of the rest that was sent. */
  confirm(position: number, nowMs: number): void {
    let count = 0;
    for (let left = (position - this.position) & COUNT_MASK; left > 0 && count < this.sentCount; count++) {
      left -= this.waiting[count].write.message.length;
    }
    this.position = position & COUNT_MASK;
    if (count > 0) this.pausedUntilMs = nowMs + (this.waiting[count - 1].write.pauseAfterMs ?? 0);
    for (const { write } of this.remove(count)) {
      write.confirmedMs = nowMs;
      this.listeners.onArrived(write);
    }
  }

  /** Gives up on the writes that were sent, when there is no way to learn whether the board has carried them out. */
  abandonSent(): void {
    this.remove(this.sentCount);
  }

  /** Starts a new session's stream with `writes`, followed by the lasting writes that wait. */
  resume(writes: readonly PinWrite[]): void {
    const inFront = writes.map((write): Entry => ({ write, serial: 0, life: 'this-link' }));
    this.waiting = [...inFront, ...this.waiting.filter(({ life }) => life === 'lasting')];
    this.waitingBytes = this.waiting.reduce((sum, { write }) => sum + write.message.length, 0);
    this.position = this.sentCount = 0;
  }

  /** Starts a new session's stream with `writes` alone. */
  reset(writes: readonly PinWrite[] = []): void {
    this.waiting = writes.map((write) => ({ write, serial: ++this.end, life: 'lasting' }));
    this.resume([]);
  }

  private remove(count: number): Entry[] {
    const removed = this.waiting.splice(0, count);
    this.sentCount = 0;
    for (const { write, life } of removed) {
      this.waitingBytes -= write.message.length;
      if (life === 'lasting') this.listeners.onLeft(write);
    }
    return removed;
  }
}
