import { InputError, Problem } from '../core/errors.ts';

/** A mistake in a user's game. Its reason starts with the place. */
export class GameError extends Problem {}

/** The same mistake as one that keeps a game from being loaded or started, for which a command exits with 2. */
export function asInputError({ reason, remedy }: Problem): InputError {
  return new InputError(reason, remedy);
}

/** What the checks of a user's game make their calls into it through. `GameGuard` is the one for Node. */
export interface Guard {
  /** The game's file, or else its title. */
  readonly name: string;
  /**
   * Runs `work`, and turns whatever it throws into a GameError. `what` names the call, such as `step`. `onStopped`
   * hears that the call was stopped as an endless loop, which skips every `catch` and `finally`.
   */
  call<T>(what: string, work: () => T, onStopped?: (error: GameError) => void): T;
  /** As `call`, but an error from one of the game's timers or promises is left for the next `call` to throw. */
  read<T>(what: string, work: () => T, onStopped?: (error: GameError) => void): T;
  /** Tells the user, once, of something that does not stop the game. */
  warn(text: string): void;
  /** The file and line of one of the game's functions, if that is known, or else `name`. */
  placeOf(method: unknown): string;
}
