// The globals through which a game's file could run code behind the guard's back, or end the process. The file is
// evaluated inside a function that has these stand-ins as its parameters, so the real globals are never changed.
import { clearTimeout, setImmediate, setInterval, setTimeout } from 'node:timers';
import { Problem } from '../core/errors.ts';
import type { GameError, Guard } from './guard.ts';
import { LIMIT_MS } from './watchdog.ts';

export const GLOBALS = [
  ...(['setTimeout', 'setInterval', 'setImmediate', 'clearTimeout', 'clearInterval', 'clearImmediate'] as const),
  ...(['queueMicrotask', 'Promise', 'process', 'global', 'globalThis'] as const),
];

type Globals = Partial<Record<(typeof GLOBALS)[number], unknown>>;
type Callback = (...args: unknown[]) => void;

/** A single time-out up to this long would soon have ended by itself, so it does not count as left running. */
const BRIEF_MS = 1000;

/** `real`, with some of its properties replaced. */
function overridden<T extends object>(real: T, standIns: object): T {
  return new Proxy(real, { get: (_, key) => Reflect.get(Object.hasOwn(standIns, key) ? standIns : real, key) });
}

function refuseExit(): never {
  throw new Problem(
    'A game may not call process.exit.',
    "To end the game, set the state's outcome to 'won' or 'lost'.",
  );
}

export class GameScope {
  readonly globals: Globals;
  /** The game's timers. One that may go on for long has an error whose stack shows where it was set. */
  private readonly timers = new Map<NodeJS.Timeout, Problem | undefined>();
  private inTimer = false;
  /**
   * What the game's callbacks have done in this turn of the event loop. Processor time leaves out a debugger's pause.
   * Once the turn is halted, the rest of them are dropped.
   */
  private turn: { processorMs: number; halted: boolean } | undefined;
  private closed = false;

  /** `report` gets the errors that nobody is there to catch. */
  constructor(
    private readonly guard: Guard,
    private readonly report: (thrown: unknown) => void,
  ) {
    const clear = (timer: NodeJS.Timeout): void => this.clear(timer);
    const globals: Globals = {
      setTimeout: (callback: Callback, ms = 0, ...args: unknown[]) => this.setTimer(() => callback(...args), ms),
      setInterval: (callback: Callback, ms = 0, ...args: unknown[]) => this.setTimer(() => callback(...args), ms, true),
      setImmediate: (callback: Callback, ...args: unknown[]) => this.setTimer(() => callback(...args), 0),
      clearTimeout: clear,
      clearInterval: clear,
      clearImmediate: clear,
      queueMicrotask: (callback: Callback) => queueMicrotask(this.detached('A microtask', 'queueMicrotask', callback)),
      Promise: this.promiseClass(),
      process: overridden(process, {
        exit: refuseExit,
        nextTick: (callback: Callback, ...args: unknown[]) =>
          process.nextTick(this.detached("nextTick's callback", 'process.nextTick', callback), ...args),
      }),
    };
    globals.global = globals.globalThis = overridden(globalThis, globals);
    this.globals = globals;
  }

  /** Gives an error for the first timer that would have gone on. */
  cancelTimers(): Problem | undefined {
    const leftRunning = [...this.timers.values()].find((error) => error !== undefined);
    for (const timer of this.timers.keys()) this.clear(timer);
    return leftRunning;
  }

  /** None of the game's callbacks runs after this. */
  close(): Problem | undefined {
    this.closed = true;
    return this.cancelTimers();
  }

  /**
   * Wraps a callback that the game leaves for later, so that the guard makes the call. Callbacks that queue one another
   * for ever are each short, yet let nothing else run, so their total is limited too. One that is stopped or dropped
   * gives a promise that never settles, so that nothing which waits for it runs.
   */
  private deferred<A extends unknown[], R>(what: string, queuedBy: string, callback: (...args: A) => R) {
    if (this.turn && this.turn.processorMs > LIMIT_MS) {
      this.halt(new Error(`A loop round ${queuedBy} was stopped, as it let nothing else run`));
    }
    return (...args: A): R | Promise<never> => {
      const turn = this.thisTurn();
      const before = process.cpuUsage();
      const onStopped = (error: GameError): void => this.halt(error);
      try {
        if (!this.closed && !turn.halted) return this.guard.read(what, () => callback(...args), onStopped);
      } catch (error) {
        // What the callback itself threw rejects its promise as usual, since the game may catch it.
        if (!turn.halted) throw (error as GameError).cause;
      } finally {
        const { user, system } = process.cpuUsage(before);
        turn.processorMs += (user + system) / 1000;
      }
      return new Promise(() => {});
    };
  }

  /** As `deferred`, for a callback that has no promise to reject. */
  private detached(what: string, queuedBy: string, callback: Callback): Callback {
    return this.deferred(what, queuedBy, (...args: unknown[]) => {
      try {
        callback(...args);
      } catch (error) {
        this.halt(error);
      }
    });
  }

  private thisTurn(): NonNullable<GameScope['turn']> {
    if (!this.turn) {
      this.turn = { processorMs: 0, halted: false };
      setImmediate(() => {
        this.turn = undefined;
      });
    }
    return this.turn;
  }

  /** A timer that fails would fail again each time that it fires, so all the game's timers end with it. */
  private halt(thrown: unknown): void {
    this.thisTurn().halted = true;
    this.cancelTimers();
    this.report(thrown);
  }

  /** bundle.ts rewrites `await` to use the `Promise` that is in scope, so its `then` sees all that follows an await. */
  private promiseClass(): PromiseConstructor {
    const guarded = <A, R>(callback: ((value: A) => R) | null | undefined) =>
      typeof callback === 'function' ? this.deferred('An async function', 'an `await`', callback) : callback;
    return class GamePromise<T> extends Promise<T> {
      static override [Symbol.hasInstance] = (value: unknown): boolean => value instanceof Promise;

      // biome-ignore lint/suspicious/noThenProperty: this is a promise
      override then<A = T, B = never>(
        onValue?: ((value: T) => A | PromiseLike<A>) | null,
        onError?: ((error: unknown) => B | PromiseLike<B>) | null,
      ): Promise<A | B> {
        return super.then<A, B>(guarded(onValue), guarded(onError));
      }
    };
  }

  /** A game's timer never keeps the program from ending. */
  private setTimer(callback: () => void, delayMs: number, repeats = false): NodeJS.Timeout {
    const guarded = this.detached('A timer', 'a timer', callback);
    const fire = (): void => {
      if (!repeats) this.timers.delete(timer);
      this.inTimer = true;
      guarded();
      this.inTimer = false;
    };
    const timer = repeats ? setInterval(fire, delayMs) : setTimeout(fire, delayMs);
    // A time-out that is set by another is the usual way to write a loop, however short each one is.
    const lasts = repeats || delayMs > BRIEF_MS || this.inTimer;
    const remedy = 'Count ticks in step instead: that also pauses and replays.';
    this.timers.set(timer, lasts ? new Problem('This timer was left running.', remedy) : undefined);
    return timer.unref();
  }

  private clear(timer: NodeJS.Timeout): void {
    this.timers.delete(timer);
    clearTimeout(timer);
  }
}
