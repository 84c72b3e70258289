// What a user's game must export and return, as schemas. Its file is run without its types being checked.
//
// Release 1.0's members are strict: a wrong one is an error. Every later member is declared as added, because an
// earlier game may already use that name for something of its own. One that does not fit is ignored, with a warning.
import * as z from 'zod';
// Reaching it as `z.core` would put all of zod's translations in every bundle.
import { toDotPath } from 'zod/v4/core';
import { readColour } from '../core/drawing.ts';
import { CELL_ARTS, type Hint, type Odds, type Status } from '../core/game.ts';
import { DIRECTIONS } from '../core/grid.ts';
import { intentSchema } from '../core/intent-schema.ts';

type OnIgnored = (member: string, reason: string) => void;

/** Hears of the added fields that the running `checked` leaves out. zod hands a schema nothing from its caller. */
let onIgnored: OnIgnored | undefined;

/** An optional field, inside a returned value, that came after release 1.0. */
function added<T>(name: string, schema: z.ZodType<T>) {
  return schema.optional().catch(({ issues: [issue] }) => {
    onIgnored?.(name, `${name} is wrong${issue.code === 'invalid_type' ? ` (expected ${issue.expected})` : ''}`);
    return undefined;
  });
}

export function problemIn({ issues: [issue] }: z.ZodError): string {
  return `${toDotPath(issue.path) || 'it'} is wrong (${issue.message.replace('Invalid input: ', '')})`;
}

/** Gives the value as the schema reads it, or throws. `what` names it, such as `what status returns`. */
export function checked<T>(schema: z.ZodType<T>, value: unknown, what: string, ignoring?: OnIgnored): T {
  onIgnored = (member, reason) => ignoring?.(member, `In ${what}, ${reason}`);
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new Error(`In ${what}, ${problemIn(parsed.error)}`);
  return parsed.data;
}

export const method = z.custom<(...args: unknown[]) => unknown>(
  (value) => typeof value === 'function' && Reflect.get(value, Symbol.toStringTag) !== 'AsyncFunction',
  'expected a function, and not an async one',
);

/** For a value that pixelrig does not use. */
export const unused = z.unknown().transform(() => undefined);

const named = {
  key: z.string().regex(/^[a-z][a-zA-Z]*$/, 'expected a word in camel case'),
  label: z.string(),
  help: z.string().optional(),
};

export const gameSchema = z.object({
  id: z.string().regex(/^[a-z0-9-]{1,40}$/, 'expected up to 40 small letters, digits and hyphens'),
  title: z.string().max(60),
  start: method,
  step: method,
  draw: method,
  check: method.optional(),
  status: method.optional(),
  snapshot: method.optional(),
  pilot: method.optional(),
  hint: method.optional(),
  odds: method.optional(),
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

export const stateSchema = z.object({ outcome: z.enum(['playing', 'won', 'lost']), score: z.number() });

const colourNumber = z.int().min(0).max(0xffffff);
const colour = z.union([colourNumber, z.transform(readColour).pipe(colourNumber)], 'expected a colour');
const point = z.object({ x: z.int(), y: z.int() });
const cell = z.object({
  colour,
  symbol: z.string().optional(),
  clue: added('clue', z.int()),
  mark: added('mark', z.enum(['mine', 'clear'])),
  broken: added('broken', z.boolean()),
  art: added('art', z.enum(CELL_ARTS)),
});
const side = z.int().min(1).max(200);
const dragon = z.object({
  body: z
    .array(point)
    .min(1)
    .max(200 * 200),
  heading: z.enum(DIRECTIONS),
  colour,
  crest: colour.optional(),
  speed: z.number().min(0).optional(),
  crashed: z.boolean().optional(),
});

export const statusSchema: z.ZodType<Status> = z.object({
  board: z
    .object({
      width: side,
      height: side,
      cells: z.array(cell),
      cursor: point.optional(),
      numbered: added('numbered', z.boolean()),
      dragon: added('dragon', dragon),
    })
    .refine(({ width, height, cells }) => cells.length === width * height, 'expected width × height cells')
    .optional(),
  facts: z.array(z.object({ label: z.string(), value: z.coerce.string() })).optional(),
  effect: z.object({ colour, label: z.string(), secondsLeft: z.number().optional() }).optional(),
  scoreText: added('scoreText', z.string().max(20)),
  message: z.string().optional(),
  legend: z.array(cell.extend({ label: z.string() })).optional(),
});

export const melodySchema = z.array(z.object({ hertz: z.number().min(0).max(20_000), ticks: z.number().min(0) }));
export const oddsSchema: z.ZodType<Odds> = z.array(z.number().min(0).max(1).nullable());
export const hintSchema: z.ZodType<Hint> = z.object({
  at: point.optional(),
  text: z.string(),
  cited: added('cited', z.array(point.extend({ role: z.enum(['clue', 'mine', 'undecided']) }))),
  odds: oddsSchema.optional(),
});
const pilotIntent = intentSchema.refine(({ type }) => type !== 'pause' && type !== 'resume', 'a pilot cannot pause');
export const pilotSchema = z.array(pilotIntent).optional();

const primitive = z.union([z.number(), z.string(), z.boolean()]);
const optionsSchema = z.record(z.string(), primitive.optional());
const words = z.string().max(60).optional();

/** A game's members that came after release 1.0 and hold a value. */
export const ADDED_VALUES: Record<string, z.ZodType> = {
  live: z.literal([true, false, 1, 0], 'expected true or false').transform(Boolean),
  icon: z
    .array(z.string().regex(/^[.roygcbvmw]{1,8}$/i, 'expected up to 8 of ROYGCBVMW and .'))
    .min(1)
    .max(8),
  instructions: z.object({ goal: z.string().max(200), move: words, act: words, mark: words, hand: words }),
};

/** A game's methods that came after release 1.0, with what each returns. Their callers must cope with `undefined`. */
export const ADDED_METHODS: Record<string, z.ZodType> = {
  drawOnOff: unused,
  heldDigit: z.object({ digit: z.int().min(0).max(9), colour }).optional(),
  clockTicks: z.number().min(0),
  sameBoard: z.array(pilotIntent),
  position: z.array(primitive.nullable()),
  menuDefaults: optionsSchema,
  demoOptions: optionsSchema,
};

/** The schemas of the methods that return values for the game's own settings. */
export const returnsOptions = (schema: z.ZodType): schema is typeof optionsSchema => schema === optionsSchema;
