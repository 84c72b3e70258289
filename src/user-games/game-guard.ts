// Runs a user's game so that none of its mistakes can take the rig down. Every call into the game's code goes through
// a GameGuard, which stops an endless loop (see watchdog.ts), stands in for `process.exit` and the timer functions
// while the call lasts, and turns whatever is thrown into an error that names the file and line.
import { setImmediate } from 'node:timers';
import { inspect } from 'node:util';
import { isNativeError } from 'node:util/types';
import { Problem } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import { codeIn, type GameOrigin } from './game-origin.ts';
import { GameTimers } from './game-timers.ts';
import { GameError, type Guard } from './guard.ts';
import { batchWatched, isWatching, LIMIT_MS, type WatchedCall, watch } from './watchdog.ts';

export { GameError };

const MEND = 'Mend the game, and play again.';
const LONGEST_MESSAGE = 500;

function messageFor(thrown: unknown): string {
  if (thrown instanceof Problem) return thrown.reason;
  const message = isNativeError(thrown)
    ? String(thrown.message || thrown.name)
    : `The game threw ${inspect(thrown, { depth: 1, breakLength: Number.POSITIVE_INFINITY })}, which is not an Error`;
  return message.slice(0, LONGEST_MESSAGE).replace(/[.!?]?$/, (end) => end || '.');
}

const guards = new WeakMap<Game, GameGuard>();
/** The guards of the games that are loaded from files. `blameGame` looks among them for an uncaught error's game. */
const claimants = new Set<GameGuard>();
/** The guard whose game ran last. An uncaught error with no telling stack trace is most likely that game's. */
let latest: GameGuard | undefined;

export class GameGuard implements Guard {
  /** Each warning that has been given. */
  readonly warnings = new Set<string>();
  private readonly timers = new GameTimers((callback) => this.timerCallback(callback));
  /** An error from outside the engine's calls, such as from a timer. The next call throws it. */
  private pending: GameError | undefined;
  /** When the promise callbacks that are now following one another began, with no turn of the event loop since. */
  private chainStartMs: number | undefined;
  private closed = false;

  constructor(readonly origin: GameOrigin) {}

  get name(): string {
    return this.origin.name;
  }

  warn(text: string): void {
    if (this.warnings.has(text)) return;
    this.warnings.add(text);
    console.warn(`Warning: ${text}`);
  }

  /** Registers `game`, the wrapped form of a user's game, so that `guardOf` finds this guard for it. */
  adopt(game: Game): Game {
    guards.set(game, this);
    return game;
  }

  /** Lets `blameGame` find this game by a stack trace, until the guard is closed. */
  claimStrayErrors(): void {
    claimants.add(this);
  }

  /** Calls into the game. `what` names the call, such as `step`. `onStopped` hears of an endless loop. */
  call<T>(what: string, work: () => T, onStopped?: (error: GameError) => void): T {
    const { pending } = this;
    this.pending = undefined;
    if (pending) throw pending;
    return this.read(what, work, onStopped);
  }

  /** As `call`, for a view: an error from a timer or a promise is left for the engine's next call to throw. */
  read<T>(what: string, work: () => T, onStopped?: (error: GameError) => void): T {
    try {
      return this.run(what, work, onStopped);
    } catch (error) {
      throw this.described(error);
    }
  }

  /** Anything that the game threw, as an error that names the place. */
  private described(thrown: unknown): GameError {
    if (thrown instanceof GameError) return thrown;
    const place = isNativeError(thrown) ? this.origin.placeIn(String(thrown.stack)) : undefined;
    const remedy = thrown instanceof Problem ? thrown.remedy : MEND;
    const error = new GameError(`${place ?? this.origin.name}: ${messageFor(thrown)}`, remedy);
    error.cause = thrown;
    return error;
  }

  /** Keeps an error that nobody was there to catch, for the next call to throw. */
  report(thrown: unknown): void {
    if (!this.closed) this.pending ??= this.described(thrown);
  }

  /** A Promise class for the game's file, whose callbacks are guarded as its other code is. */
  promiseClass(): PromiseConstructor {
    const guarded = <A, R>(callback: ((value: A) => R) | null | undefined) =>
      typeof callback === 'function' ? (value: A) => this.promiseCallback(() => callback(value)) : callback;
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

  /** Cancels the game's timers. It gives the error that no call has thrown yet, or else a timer left running. */
  close(): GameError | undefined {
    const leftRunning = this.timers.cancelAll();
    const error = this.pending ?? (leftRunning && this.described(leftRunning));
    this.pending = undefined;
    this.closed = true;
    claimants.delete(this);
    return error;
  }

  private run<T>(what: string, work: () => T, onStopped?: (error: GameError) => void): T {
    if (isWatching()) return work();
    latest = this;
    const { exit } = process;
    const restoreTimers = this.timers.standIn();
    process.exit = refuseExit;
    const { origin } = this;
    const call: WatchedCall = {
      leave() {
        process.exit = exit;
        restoreTimers();
      },
      stopped(where) {
        const place = origin.placeIn(where?.stack ?? '') ?? origin.name;
        const error = new GameError(
          `${place}: ${what} was stopped, as it had not returned after ${LIMIT_MS / 1000} s.`,
          'Look for a loop that never ends. Spread long work over several ticks.',
        );
        onStopped?.(error);
        return error;
      },
    };
    return watch(call, work);
  }

  /** A timer that fails would fail again each time that it fires, so all the game's timers end with it. */
  private timerCallback(work: () => void): void {
    try {
      this.run('A timer', work);
    } catch (error) {
      this.timers.cancelAll();
      this.report(error);
    }
  }

  /** A loop round an `await` makes only short calls, yet keeps everything else from running, so it is timed too. */
  private promiseCallback<T>(work: () => T): T | Promise<never> {
    if (this.closed) return new Promise(() => {});
    if (this.chainStartMs === undefined) {
      this.chainStartMs = performance.now();
      setImmediate(() => {
        this.chainStartMs = undefined;
      });
    } else if (performance.now() - this.chainStartMs > LIMIT_MS) {
      return this.abandon(new Error('A loop round an `await` was stopped, as it let nothing else run'));
    }
    let stopped = false;
    try {
      return this.run('An async function', work, () => {
        stopped = true;
      });
    } catch (error) {
      // What the callback itself threw rejects the promise as usual, since the game may catch it.
      if (!stopped) throw error;
      return this.abandon(error);
    }
  }

  /** Reports the error, and gives a promise that never settles, so that nothing which waits for it runs. */
  private abandon(error: unknown): Promise<never> {
    this.report(error);
    return new Promise(() => {});
  }
}

export function refuseExit(): never {
  throw new Problem(
    'A game may not call process.exit.',
    "To end the game, set the state's outcome to 'won' or 'lost'.",
  );
}

export function guardOf(game: Game | undefined): GameGuard | undefined {
  return game && guards.get(game);
}

/**
 * Runs synchronous `work` that calls a game many times, and makes the guarding of those calls nearly free. An endless
 * loop in the game ends the whole of `work`, without running its `catch` and `finally` blocks, and is thrown from here.
 */
export function batchCalls<T>(game: Game | undefined, work: () => T): T {
  return guardOf(game) ? batchWatched(work) : work();
}

/** Closes the games' guards, and gives the errors that were still to be told. */
export function closeGames(games: readonly Game[]): GameError[] {
  return games.flatMap((game) => guardOf(game)?.close() ?? []);
}

/**
 * Gives an error that nobody caught, such as a rejected promise, to the game that its stack names, or else to the game
 * that ran last. It is false if the error is pixelrig's own.
 */
export function blameGame(thrown: unknown): boolean {
  const stack = isNativeError(thrown) ? String(thrown.stack) : '';
  const code = codeIn(stack);
  // An error from a version of a game that has been closed finds no guard, and is dropped.
  if (code === 'game') [...claimants].find(({ origin }) => origin.placeIn(stack))?.report(thrown);
  else if (code === undefined) latest?.report(thrown);
  return code === 'game' || (code === undefined && latest !== undefined);
}
