// Runs a user's game so that none of its mistakes can take the rig down. Every call into the game's code goes through
// a GameGuard, which stops an endless loop (see watchdog.ts), and turns whatever is thrown into an error that names the
// file and line. The callbacks that a game's file leaves for later come here through game-scope.ts.
import { AsyncLocalStorage } from 'node:async_hooks';
import { inspect } from 'node:util';
import { isNativeError } from 'node:util/types';
import { hearMistakes, type WarningListener } from '../core/drawing-mistakes.ts';
import { Problem } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import type { GameOrigin } from './game-origin.ts';
import { GameScope } from './game-scope.ts';
import { GameError, type Guard } from './guard.ts';
import { batchWatched, LIMIT_MS, watched } from './watchdog.ts';

const MEND = 'Mend the game, and play again.';
const LONGEST_MESSAGE = 500;
/** A mistake in drawing may be made for every pixel, and a stack trace is slow, so after a while only some are traced. */
const MISTAKES_ALL_TRACED = 300;
const THEN_ONE_IN = 101;
const MOST_WARNINGS = 100;
/** How long a finished command waits for what a game has left open, such as a socket, before it exits regardless. */
const LINGER_MS = 1000;

function messageFor(thrown: unknown): string {
  if (thrown instanceof Problem) return thrown.reason;
  const message = isNativeError(thrown)
    ? String(thrown.message || thrown.name)
    : `The game threw ${inspect(thrown, { depth: 1, breakLength: Number.POSITIVE_INFINITY })}, which is not an Error`;
  return message.slice(0, LONGEST_MESSAGE).replace(/[.!?]?$/, (end) => end || '.');
}

const guards = new WeakMap<Game, GameGuard>();
/** The guard of the game that began the running code, however long ago. `catchStrayErrors` makes it. */
let owners: AsyncLocalStorage<GameGuard | undefined> | undefined;

export class GameGuard implements Guard {
  readonly scope = new GameScope(this, (thrown) => this.report(thrown));
  /** Each warning that has been given. */
  readonly warnings = new Set<string>();
  /** An error from outside the engine's calls, such as from a timer. The next call throws it. */
  private pending: GameError | undefined;
  private mistakes = 0;

  constructor(private readonly origin: GameOrigin) {}

  get name(): string {
    return this.origin.name;
  }

  /** Registers `game`, the wrapped form of a user's game, so that `guardOf` finds this guard for it. */
  adopt(game: Game): Game {
    guards.set(game, this);
    return game;
  }

  call<T>(what: string, work: () => T, onStopped?: (error: GameError) => void): T {
    const { pending } = this;
    this.pending = undefined;
    if (pending) throw pending;
    return this.read(what, work, onStopped);
  }

  read<T>(what: string, work: () => T, onStopped?: (error: GameError) => void): T {
    const outerListener = hearMistakes(this.onMistake);
    const stopped = (stack: string): GameError => {
      // Stopping the call may have skipped our `finally` below, and the one in `owners.run`.
      hearMistakes(outerListener);
      owners?.enterWith(undefined);
      const error = new GameError(
        `${this.origin.placeIn(stack)}: ${what} was stopped, as it had not returned after ${LIMIT_MS / 1000} s.`,
        'Look for a loop that never ends. Spread long work over several ticks.',
      );
      onStopped?.(error);
      return error;
    };
    try {
      return owners ? owners.run(this, watched<T>, work, stopped) : watched(work, stopped);
    } catch (error) {
      throw this.described(error);
    } finally {
      hearMistakes(outerListener);
    }
  }

  warn(text: string): void {
    if (this.warnings.has(text) || this.warnings.size >= MOST_WARNINGS) return;
    this.warnings.add(text);
    console.warn(`Warning: ${text}${this.warnings.size === MOST_WARNINGS ? ' No more warnings are shown.' : ''}`);
  }

  placeOf(method: unknown): string {
    return this.origin.placeOf(String(method));
  }

  /** Keeps an error that nobody was there to catch, for the next call to throw. */
  report(thrown: unknown): void {
    this.pending ??= this.described(thrown);
  }

  /** Cancels the game's callbacks. It gives the error that no call has thrown yet, or else a timer left running. */
  close(): GameError | undefined {
    const leftRunning = this.scope.close();
    const error = this.pending ?? (leftRunning && this.described(leftRunning));
    this.pending = undefined;
    return error;
  }

  private readonly onMistake: WarningListener = (reason, remedy) => {
    if (++this.mistakes > MISTAKES_ALL_TRACED && this.mistakes % THEN_ONE_IN !== 0) return;
    this.warn(`${this.origin.placeIn(String(new Error().stack))}: ${reason} ${remedy}`);
  };

  /** Anything that the game threw, as an error that names the place. */
  private described(thrown: unknown): GameError {
    if (thrown instanceof GameError) return thrown;
    const place = this.origin.placeIn(isNativeError(thrown) ? String(thrown.stack) : '');
    const error = new GameError(`${place}: ${messageFor(thrown)}`, thrown instanceof Problem ? thrown.remedy : MEND);
    error.cause = thrown;
    return error;
  }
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
 * From now on an error that nobody catches, such as a rejected promise, becomes an error in the game that caused it,
 * and does not end the process. Only a command may call this, since it owns the process.
 */
export function catchStrayErrors(): void {
  if (owners) return;
  owners = new AsyncLocalStorage();
  const onError = (error: unknown): void => {
    const owner = owners?.getStore();
    if (!owner) throw error;
    owner.report(error);
  };
  process.on('uncaughtException', onError).on('unhandledRejection', onError);
}

/** Call this when a command that may have run a user's game has nothing left to do but print its result. */
export function exitSoon(): void {
  if (owners) setTimeout(() => process.exit(), LINGER_MS).unref();
}
