import type { Game } from '../core/game.ts';
import { batchCalls, guardOf } from './game-guard.ts';
import { GameError } from './guard.ts';
import { batchSoon } from './watchdog.ts';

/** Runs a game loop's tick under one watch, in place of one for each call into a user's game. */
export function guardTick(game: Game | undefined, tick: () => void, onStopped: (error: unknown) => void): void {
  try {
    batchCalls(game, tick);
  } catch (error) {
    // Stopping an endless loop also skips the engine's own handling of errors.
    if (!(error instanceof GameError)) throw error;
    onStopped(error);
  }
}

/**
 * The same for a simulated clock that runs flat out, and settles promises after each of its timers. There `guardTick`
 * would take a third of the time, so the tick runs in a microtask, which is free to guard.
 */
export const guardTickSoon: typeof guardTick = (game, tick, onStopped) =>
  guardOf(game) ? batchSoon(tick, onStopped) : tick();
