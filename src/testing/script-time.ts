// Node's timers and clocks, for a script that runs on a simulated clock.
import { promisify } from 'node:util';
import type { Cancel, Clock } from '../core/time.ts';

export type Callback = (...args: unknown[]) => void;

/** What `Date` says as a script starts: noon, local time, on 1 January 2025. */
const START_DATE_MS = new Date(2025, 0, 1, 12).getTime();
/** Node takes a longer delay for a mistake, and waits 1 ms. */
const LONGEST_DELAY_MS = 2 ** 31 - 1;
/**
 * A script that reads the time this often at one instant is busy-waiting, as johnny-five's LCD does. Each further
 * reading then moves its time on by BUSY_STEP_MS, or it would wait for ever.
 */
const BUSY_READINGS = 20;
const BUSY_STEP_MS = 0.01;
/** Far more than the rounding error in a sum of delays, and far less than any delay. */
export const ROUNDING_MS = 1e-6;

/** What `setTimeout` returns. Nothing keeps a simulation alive, so `ref` and `unref` have nothing to do. */
class Timer {
  private cancel?: Cancel;

  constructor(
    private readonly id: number,
    private readonly pending: Map<number, Timer>,
    private readonly schedule: (timer: Timer) => Cancel,
  ) {
    this.refresh();
  }

  refresh(): this {
    this.cancel?.();
    this.cancel = this.schedule(this);
    this.pending.set(this.id, this);
    return this;
  }

  close(): this {
    this.cancel?.();
    this.pending.delete(this.id);
    return this;
  }

  ref(): this {
    return this;
  }

  unref(): this {
    return this;
  }

  hasRef(): boolean {
    return true;
  }

  [Symbol.toPrimitive](): number {
    return this.id;
  }
}

export class ScriptTime {
  private readonly startMs: number;
  private readonly pending = new Map<number, Timer>();
  private lastId = 0;
  /** How far busy-waiting has taken the script. The board's clock catches up afterwards. */
  private busyUntilMs = 0;
  private readings = { atMs: -1, count: 0 };
  private lastImmediateMs = -1;

  /** `call` runs each of the script's callbacks. */
  constructor(
    private readonly clock: Clock,
    private readonly call: (callback: Callback, self: unknown, args: unknown[]) => void,
  ) {
    this.startMs = clock.now();
  }

  /** Milliseconds since the script started. */
  now(): number {
    return Math.max(this.clock.now() - this.startMs, this.busyUntilMs);
  }

  get hasTimers(): boolean {
    return this.pending.size > 0;
  }

  stop(): void {
    for (const timer of this.pending.values()) timer.close();
  }

  /** `now`, as the script reads it. */
  readonly read = (): number => {
    const atMs = this.clock.now();
    if (atMs !== this.readings.atMs) this.readings = { atMs, count: 0 };
    if (++this.readings.count > BUSY_READINGS) this.busyUntilMs = this.now() + BUSY_STEP_MS;
    return this.now();
  };

  readonly dateNow = (): number => START_DATE_MS + Math.floor(this.read() + ROUNDING_MS);

  readonly hrtime = Object.assign(
    ([sinceSeconds, sinceNanos] = [0, 0]): number[] => {
      const nanos = Math.round(this.read() * 1e6) - sinceSeconds * 1e9 - sinceNanos;
      return [Math.floor(nanos / 1e9), nanos % 1e9];
    },
    { bigint: (): bigint => BigInt(Math.round(this.read() * 1e6)) },
  );

  private readonly clear = (timer: unknown): void => {
    this.pending.get(Number(timer))?.close();
  };

  /** The module `timers/promises`. */
  readonly promises = {
    setTimeout: (delayMs?: number, value?: unknown, { signal }: { signal?: AbortSignal } = {}) =>
      new Promise((resolve, reject) => {
        signal?.throwIfAborted();
        const timer = this.timers.setTimeout(() => resolve(value), delayMs);
        signal?.addEventListener('abort', () => timer.close() && reject(signal.reason), { once: true });
      }),
    setImmediate: (value?: unknown) => new Promise((resolve) => this.timers.setImmediate(() => resolve(value))),
    setInterval: (delayMs?: number, value?: unknown, options?: { signal?: AbortSignal }) =>
      this.ticks(delayMs, value, options),
    scheduler: { wait: (delayMs: number): Promise<unknown> => this.promises.setTimeout(delayMs) },
  };

  /** The module `timers`, whose functions are also globals. */
  readonly timers = {
    setTimeout: Object.assign(
      (callback: Callback, delayMs?: number, ...args: unknown[]) => this.add(callback, args, delayOf(delayMs)),
      { [promisify.custom]: this.promises.setTimeout },
    ),
    setInterval: (callback: Callback, delayMs?: number, ...args: unknown[]) =>
      this.add(callback, args, delayOf(delayMs), true),
    // johnny-five's animations poll the time from one immediate after another, so only the first is free.
    setImmediate: (callback: Callback, ...args: unknown[]) => {
      const timed = (): void => {
        this.lastImmediateMs = this.clock.now();
        callback(...args);
      };
      return this.add(timed, [], this.lastImmediateMs === this.clock.now() ? 1 : 0);
    },
    clearTimeout: this.clear,
    clearInterval: this.clear,
    clearImmediate: this.clear,
  };

  private async *ticks(...args: Parameters<ScriptTime['promises']['setTimeout']>): AsyncGenerator<unknown> {
    for (;;) yield await this.promises.setTimeout(...args);
  }

  private add(callback: Callback, args: unknown[], delayMs: number, repeats = false): Timer {
    if (typeof callback !== 'function') throw new TypeError('The "callback" argument must be of type function.');
    return new Timer(++this.lastId, this.pending, (timer) => {
      const aheadMs = Math.max(0, this.busyUntilMs + this.startMs - this.clock.now());
      return this.clock.after(aheadMs + delayMs, () => {
        if (repeats) timer.refresh();
        else timer.close();
        this.call(callback, timer, args);
      });
    });
  }
}

function delayOf(given: unknown): number {
  const delayMs = Number(given);
  return delayMs >= 1 && delayMs <= LONGEST_DELAY_MS ? Math.trunc(delayMs) : 1;
}
