// Checks a user's game against the contract. Its file is run without its types being checked, so everything that the
// engine and the views rely on is checked here, each time that the game returns it.
import { isAsyncFunction, isGeneratorObject } from 'node:util/types';
import { z } from 'zod';
import { InputError, Problem } from '../core/errors.ts';
import type { Game, GameState, Hint, Odds, Status, Tick } from '../core/game.ts';
import type { Size } from '../core/grid.ts';
import { type Options, readOptions } from '../core/settings.ts';
import { TICKS_PER_SECOND } from '../core/time.ts';
import { intentSchema } from '../traces/recording-reader.ts';
import { asInputError, GameError, GameGuard } from './game-guard.ts';
import { objectOrigin } from './game-origin.ts';
import { checkPlain } from './plain-data.ts';

const method = z.custom<unknown>(
  (value) => typeof value === 'function' && !isAsyncFunction(value),
  'expected a function, and not an async one',
);
const named = {
  key: z.string().regex(/^[a-z][a-zA-Z]*$/, 'expected a word in camel case'),
  label: z.string(),
  help: z.string().optional(),
};

const words = z.string().max(60).optional();

const gameSchema = z.object({
  id: z.string().regex(/^[a-z0-9-]{1,40}$/, 'expected up to 40 small letters, digits and hyphens'),
  title: z.string().max(60),
  start: method,
  step: method,
  draw: method,
  drawOnOff: method.optional(),
  check: method.optional(),
  status: method.optional(),
  snapshot: method.optional(),
  pilot: method.optional(),
  hint: method.optional(),
  odds: method.optional(),
  clockTicks: method.optional(),
  sameBoard: method.optional(),
  position: method.optional(),
  menuDefaults: method.optional(),
  demoOptions: method.optional(),
  instructions: z.object({ goal: z.string().max(200), move: words, act: words, mark: words, hand: words }).optional(),
  settings: z
    .array(
      z.discriminatedUnion('type', [
        z.object({ ...named, type: z.literal('number'), min: z.number(), max: z.number() }),
        z.object({ ...named, type: z.literal('choice'), choices: z.array(z.string()).min(1), default: z.string() }),
        z.object({ ...named, type: z.literal('switch'), default: z.boolean() }),
      ]),
    )
    .optional(),
});

const stateSchema = z.object({ outcome: z.enum(['playing', 'won', 'lost']), score: z.number() });

const colour = z.int().min(0).max(0xffffff);
const point = z.object({ x: z.int(), y: z.int() });
const cell = z.object({
  colour,
  symbol: z.string().optional(),
  clue: z.int().optional(),
  mark: z.enum(['mine', 'clear']).optional(),
  broken: z.boolean().optional(),
});
const side = z.int().min(1).max(200);

const statusSchema: z.ZodType<Status> = z.object({
  board: z
    .object({
      width: side,
      height: side,
      cells: z.array(cell),
      cursor: point.optional(),
      numbered: z.boolean().optional(),
    })
    .refine(({ width, height, cells }) => cells.length === width * height, 'expected width × height cells')
    .optional(),
  facts: z.array(z.object({ label: z.string(), value: z.coerce.string() })).optional(),
  effect: z.object({ colour, label: z.string(), secondsLeft: z.number().optional() }).optional(),
  message: z.string().optional(),
  legend: z.array(cell.extend({ label: z.string() })).optional(),
});

const melodySchema = z.array(z.object({ hertz: z.number().min(0).max(20_000), ticks: z.number().min(0) }));
const oddsSchema: z.ZodType<Odds> = z.array(z.number().min(0).max(1).nullable());
const hintSchema: z.ZodType<Hint> = z.object({
  at: point.optional(),
  text: z.string(),
  cited: z.array(point.extend({ role: z.enum(['clue', 'mine', 'undecided']) })).optional(),
  odds: oddsSchema.optional(),
});
const primitive = z.union([z.number(), z.string(), z.boolean()]);
const positionSchema = z.array(primitive.nullable());
const optionsSchema = z.record(z.string(), primitive.optional());
const pilotIntent = intentSchema.refine(({ type }) => type !== 'pause' && type !== 'resume', 'a pilot cannot pause');
const pilotSchema = z.array(pilotIntent).optional();

function problemIn({ issues: [issue] }: z.ZodError): string {
  return `${z.core.toDotPath(issue.path) || 'it'} is wrong (${issue.message.replace('Invalid input: ', '')})`;
}

function checked<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new Error(`In ${what}, ${problemIn(parsed.error)}`);
  return parsed.data;
}

function notAsync<T>(name: string, result: T): T {
  if (result instanceof Promise) throw new Error(`${name} is wrong (expected a function, and not an async one)`);
  return result;
}

/** One of the game's generators, with each of its slices guarded, and what it yields and returns checked. */
function* guardedSlices<Yielded, Returned>(
  guard: GameGuard,
  name: string,
  begin: () => Generator<unknown, unknown, void>,
  schemas: { readonly yields: z.ZodType<Yielded>; readonly returns: z.ZodType<Returned> },
): Generator<Yielded, Returned, void> {
  const slices = guard.call(name, () => {
    const given = begin();
    if (!isGeneratorObject(given)) throw new Error(`${name} must be a generator, written *${name}(state)`);
    return given;
  });
  for (;;) {
    const slice = guard.call(name, (): IteratorResult<Yielded, Returned> => {
      const { done, value } = slices.next();
      return done
        ? { done, value: checked(schemas.returns, value, `what ${name} returns`) }
        : { value: checked(schemas.yields, value, `what ${name} yields`) };
    });
    if (slice.done) return slice.value;
    yield slice.value;
  }
}

/** Gives a function that puts the outcome and the score back to what they are now. */
function restorer(state: GameState): () => void {
  const { outcome, score } = state;
  return () => {
    if (state.outcome !== outcome || state.score !== score) Object.assign(state, { outcome, score });
  };
}

const ignored = z.unknown().transform(() => undefined);

/**
 * Calls `menuDefaults` or `demoOptions` once for each size of matrix. A view may ask for them, and its read must change
 * nothing. So a mistake is returned and not thrown, and `start` throws it whether or not a view has asked.
 */
function optionsByMatrix(game: Game, guard: GameGuard, name: 'menuDefaults' | 'demoOptions') {
  const known = new Map<string, { readonly options: Options; readonly error?: unknown }>();
  function ask(matrix: Size): Options {
    const options = checked(optionsSchema, game[name]?.(matrix), `what ${name} returns`);
    readOptions(game.settings ?? [], options);
    return options;
  }
  return (matrix: Size) => {
    if (!game[name]) return { options: {} };
    const key = `${matrix.width}×${matrix.height}`;
    let answer = known.get(key);
    try {
      answer ??= { options: guard.read(name, () => ask(matrix)) };
    } catch (error) {
      answer = { options: {}, error };
    }
    known.set(key, answer);
    return answer;
  };
}

/** Wraps each of a game's methods in the guard and its checks. Each keeps its `this`, since a game may be a class. */
function withChecks(game: Game, guard: GameGuard): Game {
  const { id, title, settings, instructions, show, live } = game;
  const { check, drawOnOff, pilot, hint, odds, position, clockTicks, sameBoard } = game;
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
          checked(statusSchema, notAsync('status', game.status?.(state)) ?? {}, 'what status returns'),
        )
      : {};
    statuses.set(state, status);
    return status;
  }

  function snapshot(state: GameState): unknown {
    try {
      return call('snapshot', state, () =>
        checkPlain(game.snapshot?.(state) ?? state, game.snapshot ? 'snapshot' : 'state'),
      );
    } catch (error) {
      // The error is kept for the game's next call. Otherwise only the recorder, which asks for most snapshots, might
      // get it.
      if (error instanceof GameError) failed.set(state, error);
      throw error;
    }
  }

  const menuDefaults = optionsByMatrix(game, guard, 'menuDefaults');
  const demoOptions = optionsByMatrix(game, guard, 'demoOptions');

  return guard.adopt({
    id,
    title,
    settings,
    instructions,
    menuDefaults: (matrix) => menuDefaults(matrix).options,
    demoOptions: (matrix) => demoOptions(matrix).options,
    show,
    live,
    check:
      check &&
      ((options, matrix) => {
        try {
          guard.call('check', () => check.call(game, options, matrix));
        } catch (error) {
          throw error instanceof GameError ? refusalFor(error) : error;
        }
      }),
    start(start): GameState {
      const mistake = menuDefaults(start.matrix).error ?? demoOptions(start.matrix).error;
      if (mistake) throw mistake;
      const state = guard.call('start', () => {
        const started = notAsync('start', game.start(start));
        checked(stateSchema, started, 'the state that start returns');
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
      try {
        call(
          'step',
          state,
          () => {
            const checkedTick: Tick = {
              count: tick.count,
              intents: tick.intents,
              live: tick.live,
              random: tick.random,
              play(melody) {
                tick.play(checked(melodySchema, melody, 'the melody'));
              },
            };
            notAsync('step', game.step(state, checkedTick));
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
    draw: (state, frame, tick) => call('draw', state, () => game.draw(state, frame, tick)),
    drawOnOff:
      drawOnOff &&
      ((state, frame, tick, colours) =>
        call('drawOnOff', state, () => drawOnOff.call(game, state, frame, tick, colours))),
    status: (state) => statuses.get(state) ?? noteStatus(state),
    snapshot,
    pilot:
      pilot &&
      ((state, start) =>
        guardedSlices(guard, 'pilot', () => pilot.call(game, state, start), { yields: pilotSchema, returns: ignored })),
    hint:
      hint &&
      ((state) => guardedSlices(guard, 'hint', () => hint.call(game, state), { yields: ignored, returns: hintSchema })),
    odds:
      odds &&
      ((state) => guardedSlices(guard, 'odds', () => odds.call(game, state), { yields: ignored, returns: oddsSchema })),
    position:
      position &&
      ((state) =>
        call('position', state, () => checked(positionSchema, position.call(game, state), 'what position returns'))),
    clockTicks:
      clockTicks &&
      ((state) =>
        call('clockTicks', state, () =>
          checked(z.number().min(0), clockTicks.call(game, state), 'what clockTicks returns'),
        )),
    sameBoard:
      sameBoard &&
      ((state) =>
        call('sameBoard', state, () =>
          checked(z.array(pilotIntent), sameBoard.call(game, state), 'what sameBoard returns'),
        )),
  });
}

/**
 * A plain Error from `check` means that the game refuses its settings. Any other kind, such as a TypeError, is a bug in
 * `check`, and is reported with its line.
 */
function refusalFor(error: GameError): InputError {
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

/** A user's game as a Game that throws, and does not misbehave, where it breaks the contract. */
export function checkGame(exported: unknown, guard: GameGuard, takenIds: readonly string[]): Game {
  const { name } = guard.origin;
  const parsed = gameSchema.safeParse(exported);
  if (!parsed.success) {
    throw new InputError(
      `${name} does not export a game: ${problemIn(parsed.error)}.`,
      'Its default export needs id, title, start, step and draw; see docs/writing-a-game.md.',
    );
  }
  if (takenIds.includes(parsed.data.id)) {
    throw new InputError(
      `${name} has the id "${parsed.data.id}", which is one of pixelrig's games.`,
      'Choose another.',
    );
  }
  checkSettings(exported as Game, name);
  return withChecks(exported as Game, guard);
}

/** A game that a program gave as an object, with the checks and the guard that one from a file gets. */
export function checkGameObject(game: Game): Game {
  // It shares no menu with the built-in games, so it may have any id.
  return checkGame(game, new GameGuard(objectOrigin(game)), []);
}
