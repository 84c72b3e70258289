import type { Cancel } from '../../core/time.ts';
import { type Port, START_BAUD_RATE } from '../../protocol/port.ts';
import { BAUD_RATES } from '../../protocol/requests.ts';
import { createSplitter } from '../../protocol/splitter.ts';
import { wireMs } from '../../protocol/timing.ts';

const END_EVENTS = ['close', 'end', 'error'] as const;
/**
 * Extra turns of the event loop before a time-out takes effect. Node runs timers before it looks at ports, and
 * serialport reads on another thread. So if this process has stalled, an answer that came in time may not have been
 * delivered yet.
 */
const GRACE_TURNS = 5;
/** Enough of what a board has sent to tell text from noise, and to quote a line of it. */
const KEPT_BYTES = 256;

/** Returns the answer if `message` is one, and otherwise undefined. The message's buffer is reused afterwards. */
type Match<T> = (message: Uint8Array) => T | undefined;

interface Question<T> {
  readonly match: Match<T>;
  resolve(answer: T | undefined): void;
}

/** Turns a port's bytes into whole Firmata messages, and waits for the answer to one question at a time. */
export class Transport {
  baudRate = START_BAUD_RATE;
  /** Hears every message, before the open question does. */
  onMessage?: (message: Uint8Array) => void;
  /** The board was unplugged. The transport has closed itself. */
  onUnplugged?: () => void;
  closed = false;
  /** The first bytes that came since this was last emptied, whether or not they were Firmata. */
  readonly recentBytes: number[] = [];

  private queued: Uint8Array[] = [];
  private question?: Question<unknown>;
  private cancelTimeOut?: Cancel;

  private readonly split = createSplitter('toHost', (message) => {
    this.onMessage?.(message);
    const answer = this.question?.match(message);
    if (answer !== undefined) this.settle(answer);
  });

  private readonly receive = (bytes: Uint8Array): void => {
    const room = KEPT_BYTES - this.recentBytes.length;
    if (room > 0) this.recentBytes.push(...bytes.subarray(0, room));
    this.split(bytes);
  };

  private readonly unplug = (): void => {
    this.close();
    this.onUnplugged?.();
  };

  constructor(readonly port: Port) {
    port.stream.on('data', this.receive).resume();
    for (const event of END_EVENTS) port.stream.on(event, this.unplug);
    if (port.stream.destroyed) this.close();
  }

  /** Holds bytes back until the next question, so that they leave in one write and its time-out allows for them. */
  queue(bytes: Uint8Array): void {
    this.queued.push(bytes);
  }

  /** Sends what is queued, and returns how long that will take on the wire. */
  flush(): number {
    const bytes = Buffer.concat(this.queued);
    this.queued = [];
    if (bytes.length > 0 && !this.closed) this.port.stream.write(bytes);
    return wireMs(bytes.length, this.baudRate);
  }

  /** Sends what is queued and waits for the answer, until `limitMs` after the last byte. Undefined if none comes. */
  ask<T>(match: Match<T>, limitMs: number): Promise<T | undefined> {
    if (this.closed) return Promise.resolve(undefined);
    return new Promise((resolve) => {
      const { clock, timeoutFactor } = this.port;
      this.question = { match, resolve };
      this.cancelTimeOut = clock.after((this.flush() + limitMs) * timeoutFactor, this.timeOutAfterGrace);
    });
  }

  /** False if the driver refuses the rate. */
  async setBaudRate(baudRate: number): Promise<boolean> {
    if (baudRate === this.baudRate) return true;
    try {
      await this.port.setBaudRate(baudRate);
      this.baudRate = baudRate;
      return true;
    } catch {
      return false;
    }
  }

  /**
   * The fastest rate up to `ceiling` that the port's driver accepts. Asking the driver first saves waiting for the
   * board to give up on each rate that the driver would refuse.
   */
  async fastestRate(ceiling: number): Promise<number> {
    const present = this.baudRate;
    for (const baudRate of BAUD_RATES.toReversed()) {
      if (baudRate > ceiling || !(await this.setBaudRate(baudRate))) continue;
      await this.setBaudRate(present);
      return baudRate;
    }
    return START_BAUD_RATE;
  }

  /** Leaves the port open, with no listener or timer of ours on it. */
  close(): void {
    this.closed = true;
    this.port.stream.off('data', this.receive);
    for (const event of END_EVENTS) this.port.stream.off(event, this.unplug);
    this.settle();
  }

  private readonly timeOutAfterGrace = (count = GRACE_TURNS): void => {
    if (count === 0) this.settle();
    else this.cancelTimeOut = this.port.clock.after(1, () => this.timeOutAfterGrace(count - 1));
  };

  private settle(answer?: unknown): void {
    this.cancelTimeOut?.();
    this.question?.resolve(answer);
    this.question = undefined;
  }
}
