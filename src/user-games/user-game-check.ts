// Holds a user's game to the contract in game-contract.ts. Everything that the engine and the views rely on is checked
// here, each time that the game returns it. Nothing here needs Node.
import type * as z from 'zod';
import { InputError, Problem } from '../core/errors.ts';
import type { Game, GameState, Status, Tick } from '../core/game.ts';
import { readOptions } from '../core/settings.ts';
import { TICKS_PER_SECOND } from '../core/time.ts';
import {
  ADDED_METHODS,
  ADDED_VALUES,
  checked,
  gameSchema,
  hintSchema,
  melodySchema,
  method,
  oddsSchema,
  pilotSchema,
  problemIn,
  returnsOptions,
  stateSchema,
  statusSchema,
  unused,
} from './game-contract.ts';
import { asInputError, GameError, type Guard } from './guard.ts';
import { checkPlain, isGenerator } from './plain-data.ts';

const CUE_USAGE = "cue takes a name and perhaps a number, as in cue('rumble', 0.5)";

function notAsync<T>(name: string, result: T): T {
  if (result instanceof Promise) throw new Error(`${name} is wrong (expected a function, and not an async one)`);
  return result;
}

function ignoredText(member: string): string {
  return `pixelrig ignores ${member}. Mend it, or rename it if it is meant for the game alone.`;
}

/** As `checked`, with a warning for each added field that is left out. */
function returned<T>(guard: Guard, schema: z.ZodType<T>, value: unknown, what: string): T {
  return checked(schema, value, what, (field, reason) => guard.warn(`${guard.name}: ${reason}. ${ignoredText(field)}`));
}

/** Gives `wrapped` the game's members that came after release 1.0. Each is taken away again when it first fails. */
function addMembers(wrapped: Game, game: Game, guard: Guard, copyFor: (state: unknown) => Game): void {
  function attempt<T>(name: string, work: () => T): T | undefined {
    try {
      return guard.read(name, work);
    } catch (error) {
      if (!(error instanceof GameError)) throw error;
      Reflect.deleteProperty(wrapped, name);
      guard.warn(`${error.reason} ${ignoredText(name)}`);
      return undefined;
    }
  }
  const member = <T>(name: string, schema: z.ZodType<T>): T | undefined =>
    attempt(name, () => returned(guard, schema.nullish(), Reflect.get(game, name), name) ?? undefined);

  for (const [name, schema] of Object.entries(ADDED_VALUES)) Reflect.set(wrapped, name, member(name, schema));
  for (const [name, schema] of Object.entries(ADDED_METHODS)) {
    if (!member(name, method)) continue;
    Reflect.set(wrapped, name, (...args: unknown[]) =>
      attempt(name, () => {
        const copy = copyFor(args[0]);
        const result = notAsync(name, Reflect.apply(Reflect.get(copy, name), copy, args));
        if (returnsOptions(schema)) readOptions(game.settings ?? [], checked(schema, result, `what ${name} returns`));
        return returned(guard, schema, result, `what ${name} returns`);
      }),
    );
  }
}

/** One of the game's generators, with each of its slices guarded, and what it yields and returns checked. */
function* guardedSlices<Yielded, Returned>(
  guard: Guard,
  name: string,
  begin: () => unknown,
  schemas: { readonly yields: z.ZodType<Yielded>; readonly returns: z.ZodType<Returned> },
): Generator<Yielded, Returned, void> {
  const slices = guard.call(name, () => {
    const given = begin();
    if (!isGenerator(given)) throw new Error(`${name} must be a generator, written *${name}(state)`);
    return given;
  });
  for (;;) {
    const slice = guard.call(name, (): IteratorResult<Yielded, Returned> => {
      const { done, value } = slices.next();
      return done
        ? { done, value: returned(guard, schemas.returns, value, `what ${name} returns`) }
        : { value: returned(guard, schemas.yields, value, `what ${name} yields`) };
    });
    if (slice.done) return slice.value;
    yield slice.value;
  }
}

function isLikeState(value: unknown): boolean {
  return typeof value === 'object' && value !== null && ('outcome' in value || 'score' in value);
}

/** Gives a function that puts the outcome and the score back to what they are now. */
function restorer(state: GameState): () => void {
  const { outcome, score } = state;
  return () => {
    if (state.outcome !== outcome || state.score !== score) Object.assign(state, { outcome, score });
  };
}

/** Wraps each of a game's methods in the guard and its checks. Each keeps its `this`, since a game may be a class. */
function withChecks(game: Game, guard: Guard, loadAgain?: () => unknown): Game {
  const { id, title, settings, show, check, pilot, hint, odds } = game;
  /** Each round has a copy of the game to itself, so that what one leaves in a top-level variable reaches no other. */
  const copies = new WeakMap<GameState, Game>();
  let newest: Game | undefined;
  const copyFor = (state: unknown): Game => copies.get(state as GameState) ?? newest ?? game;
  /** `status` runs after every step, whether or not a view wants it, so that a game behaves alike with and without. */
  const statuses = new WeakMap<GameState, Status>();
  /**
   * States in which the game has hung or stopped being plain data. Drawing or recording one might hang again, so each
   * later call throws the same error.
   */
  const failed = new WeakMap<GameState, GameError>();

  function call<T>(name: string, state: GameState, work: () => T, onStopped?: () => void): T {
    const error = failed.get(state);
    if (error) throw error;
    return guard.call(
      name,
      () => notAsync(name, work()),
      (stopped) => {
        failed.set(state, stopped);
        onStopped?.();
      },
    );
  }

  function noteStatus(state: GameState): Status {
    const status = game.status
      ? call('status', state, () =>
          returned(
            guard,
            statusSchema,
            notAsync('status', copyFor(state).status?.(state)) ?? {},
            'what status returns',
          ),
        )
      : {};
    statuses.set(state, status);
    return status;
  }

  function snapshot(state: GameState): unknown {
    try {
      return call('snapshot', state, () =>
        checkPlain(copyFor(state).snapshot?.(state) ?? state, game.snapshot ? 'snapshot' : 'state'),
      );
    } catch (error) {
      // The error is kept for the game's next call. Otherwise only the recorder, which asks for most snapshots, might
      // get it.
      if (error instanceof GameError) failed.set(state, error);
      throw error;
    }
  }

  let stepPlace: string | undefined;
  function warnOfNewState(): void {
    stepPlace ??= guard.placeOf(game.step);
    guard.warn(
      `${stepPlace}: step returned a new state, which is ignored. Change the state itself, as in state.score++.`,
    );
  }

  const wrapped: Game = {
    id,
    title,
    settings,
    show,
    check:
      check &&
      ((options, matrix) => {
        try {
          guard.call('check', () => check.call(game, options, matrix));
        } catch (error) {
          throw error instanceof GameError ? problemFromCheck(error) : error;
        }
      }),
    start(start): GameState {
      const state = guard.call('start', () => {
        newest = newest && loadAgain ? (loadAgain() as Game) : game;
        // `check` has run on the first copy only, and may have left something for `start` in a variable.
        if (newest !== game) newest.check?.(start.options, start.matrix);
        const started = notAsync('start', newest.start(start));
        checked(stateSchema, started, 'the state that start returns');
        copies.set(started, newest);
        return started;
      });
      snapshot(state);
      noteStatus(state);
      return state;
    },
    step(state, tick): void {
      const { outcome, score } = state;
      // A step that failed must not reach the score table, nor leave a recording that cannot be read.
      const undo = restorer(state);
      const play: Tick['play'] = (melody) => tick.play(checked(melodySchema, melody, 'the melody'));
      const cue: Tick['cue'] = (name, value) => {
        if (typeof name !== 'string' || !Number.isFinite(value ?? 0)) throw new Error(CUE_USAGE);
        tick.cue(name, value ?? undefined);
      };
      try {
        call(
          'step',
          state,
          () => {
            const result: unknown = notAsync('step', copyFor(state).step(state, { ...tick, play, cue }));
            if (result !== state && isLikeState(result)) warnOfNewState();
            if (state.outcome !== outcome || state.score !== score) checked(stateSchema, state, 'the state after step');
          },
          undo,
        );
        if (state.outcome !== 'playing' || tick.count % TICKS_PER_SECOND === 0) snapshot(state);
        noteStatus(state);
      } catch (error) {
        undo();
        throw error;
      }
    },
    draw: (state, frame, tick) => call('draw', state, () => copyFor(state).draw(state, frame, tick)),
    status: (state) => statuses.get(state) ?? noteStatus(state),
    snapshot,
    pilot:
      pilot &&
      ((state, start) =>
        guardedSlices(guard, 'pilot', () => copyFor(state).pilot?.(state, start), {
          yields: pilotSchema,
          returns: unused,
        })),
    hint:
      hint &&
      ((state) =>
        guardedSlices(guard, 'hint', () => copyFor(state).hint?.(state), { yields: unused, returns: hintSchema })),
    odds:
      odds &&
      ((state) =>
        guardedSlices(guard, 'odds', () => copyFor(state).odds?.(state), { yields: unused, returns: oddsSchema })),
  };
  addMembers(wrapped, game, guard, copyFor);
  return wrapped;
}

/**
 * A plain Error from `check` means that the game refuses its settings. Any other kind, such as a TypeError, is a bug in
 * `check`, and is reported with its line.
 */
function problemFromCheck(error: GameError): InputError {
  const { cause } = error;
  if (cause instanceof InputError) return cause;
  const refused = cause instanceof Error && cause.name === 'Error';
  return refused ? new InputError(cause.message.replace(/\.?$/, '.'), 'Change the settings.') : asInputError(error);
}

/** The menus read every game's defaults, so a bad one is refused when the game is loaded. */
function checkSettings({ settings = [] }: Game, name: string): void {
  const remedy = 'Mend its settings.';
  const twice = settings.find(({ key }, index) => settings.findIndex((other) => other.key === key) < index);
  if (twice) throw new InputError(`${name} has two settings with the key "${twice.key}".`, remedy);
  for (const setting of settings) {
    if (setting.type === 'number' && setting.min > setting.max) {
      throw new InputError(`${name}: the setting "${setting.key}" has a min above its max.`, remedy);
    }
    try {
      readOptions([setting], {});
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      throw new InputError(
        `${name}: the default of the setting "${setting.key}" cannot be ${setting.default}.`,
        error.remedy,
      );
    }
  }
}

/**
 * A user's game as a Game that throws, and does not misbehave, where it breaks the contract. `loadAgain` runs the game's
 * file anew, for each round after the first.
 */
export function checkGame(exported: unknown, guard: Guard, loadAgain?: () => unknown): Game {
  const parsed = gameSchema.safeParse(exported);
  if (!parsed.success) {
    throw new InputError(
      `${guard.name} does not export a game: ${problemIn(parsed.error)}.`,
      'Its default export needs id, title, start, step and draw; see docs/writing-a-game.md.',
    );
  }
  checkSettings(exported as Game, guard.name);
  return withChecks(exported as Game, guard, loadAgain);
}
