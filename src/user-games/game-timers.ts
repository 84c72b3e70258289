import { clearTimeout, setInterval, setTimeout } from 'node:timers';
import { Problem } from '../core/errors.ts';
import type { Cancel } from '../core/time.ts';

type Callback = (...args: unknown[]) => void;

/** A single time-out up to this long would soon have ended by itself, so it does not count as left running. */
const BRIEF_MS = 1000;

type TimerFunctions = Record<`${'set' | 'clear'}${'Timeout' | 'Interval' | 'Immediate'}`, unknown>;

const globals: TimerFunctions = globalThis;

/** This runs twice for each call into a game, and is many times quicker than Object.assign on the global object. */
function install(functions: TimerFunctions): void {
  globals.setTimeout = functions.setTimeout;
  globals.setInterval = functions.setInterval;
  globals.setImmediate = functions.setImmediate;
  globals.clearTimeout = functions.clearTimeout;
  globals.clearInterval = functions.clearInterval;
  globals.clearImmediate = functions.clearImmediate;
}

/** The timers that one user's game has set. They never keep the program from ending, and can be cancelled together. */
export class GameTimers {
  /** For each timer that may go on for long, an error whose stack shows where it was set. */
  private readonly running = new Map<NodeJS.Timeout, Problem | undefined>();
  private firing = false;

  /** An immediate is set as a time-out of no length, so that there is only one kind of timer to keep. */
  private readonly standIns = {
    setTimeout: (callback: Callback, delayMs = 0, ...args: unknown[]) =>
      this.set(
        () => callback(...args),
        delayMs > BRIEF_MS,
        (fire) => setTimeout(fire, delayMs),
      ),
    setInterval: (callback: Callback, delayMs = 0, ...args: unknown[]) =>
      this.set(
        () => callback(...args),
        'repeats',
        (fire) => setInterval(fire, delayMs),
      ),
    setImmediate: (callback: Callback, ...args: unknown[]) =>
      this.set(
        () => callback(...args),
        false,
        (fire) => setTimeout(fire, 0),
      ),
    clearTimeout: (timer: NodeJS.Timeout) => this.clear(timer),
    clearInterval: (timer: NodeJS.Timeout) => this.clear(timer),
    clearImmediate: (timer: NodeJS.Timeout) => this.clear(timer),
  };

  /** `guarded` runs a timer's callback, and never throws. */
  constructor(private readonly guarded: (callback: () => void) => void) {}

  /** Takes the place of the global timer functions, until it is cancelled. */
  standIn(): Cancel {
    const { setTimeout, setInterval, setImmediate, clearTimeout, clearInterval, clearImmediate } = globals;
    install(this.standIns);
    return () => install({ setTimeout, setInterval, setImmediate, clearTimeout, clearInterval, clearImmediate });
  }

  /** Gives an error for the first timer that would have gone on. */
  cancelAll(): Problem | undefined {
    const leftRunning = [...this.running.values()].find((error) => error !== undefined);
    for (const timer of this.running.keys()) this.clear(timer);
    return leftRunning;
  }

  private set(
    callback: () => void,
    lasts: boolean | 'repeats',
    start: (fire: () => void) => NodeJS.Timeout,
  ): NodeJS.Timeout {
    const timer = start(() => {
      if (lasts !== 'repeats') this.running.delete(timer);
      this.firing = true;
      this.guarded(callback);
      this.firing = false;
    });
    // A time-out that is set by another is the usual way to write a loop, however short each one is.
    const leftRunning =
      lasts || this.firing
        ? new Problem('This timer was left running.', 'Count ticks in step instead: that also pauses and replays.')
        : undefined;
    this.running.set(timer, leftRunning);
    return timer.unref();
  }

  private clear(timer: NodeJS.Timeout): void {
    this.running.delete(timer);
    clearTimeout(timer);
  }
}
