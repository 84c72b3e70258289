// The types of value that a rig file or a stand file holds, as zod schemas whose errors give a remedy.
import * as z from 'zod/mini';
import { InputError } from '../core/errors.ts';
import { listOf, nearestWord, quote } from '../core/text.ts';
import { type LedMap, readLedMap } from './led-map.ts';
import { type BoardProfile, type PinRole, pinName, pinNamed, pinRanges, pinsWith } from './profiles/profile.ts';
import type { Pin } from './rig.ts';
import type { KeyPath, KeyProblem } from './rig-error.ts';

/** What one key of a rig file may hold. */
export type Field<T> = z.ZodMiniType<T, unknown>;
export type ValueOf<F> = z.output<F>;

type Shape = Record<string, z.ZodMiniType>;

export function isSection(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Normalises a key or a choice for comparing: letter case, spaces, hyphens and underscores are dropped. */
export function plain(word: unknown): string {
  return isSection(word) || Array.isArray(word)
    ? ''
    : String(word)
        .toLowerCase()
        .replace(/[\s_-]/g, '');
}

export function valueAt(section: unknown, key: string): unknown {
  return isSection(section)
    ? Object.entries(section).find(([written]) => plain(written) === plain(key))?.[1]
    : undefined;
}

/** A single value. `read` gets it as text, and gives undefined to refuse it. */
export function scalar<T>(remedy: string, read: (text: string) => T | undefined): Field<T> {
  return z.transform((input: unknown, context) => {
    const value = input === undefined || typeof input === 'object' ? undefined : read(String(input).trim());
    if (value === undefined) context.issues.push({ code: 'custom', input, message: remedy });
    return value as T;
  });
}

function numberIn(text: string): number {
  return /^-?(\d+([.,]\d+)?|[.,]\d+)$/.test(text) ? Number(text.replace(',', '.')) : Number.NaN;
}

function within(value: number, min: number, max: number): number | undefined {
  return value >= min && value <= max ? value : undefined;
}

export function number(min: number, max: number): Field<number> {
  return scalar(`Give a number from ${min} to ${max}.`, (text) => within(numberIn(text), min, max));
}

export function whole(min: number, max: number): Field<number> {
  return scalar(`Give a whole number from ${min} to ${max}, in digits alone.`, (text) =>
    /^\d+$/.test(text) ? within(Number(text), min, max) : undefined,
  );
}

export function share(): Field<number> {
  return scalar('Give a percentage from 1% to 100%, with its % sign, or a number from 0.01 to 1.', (text) =>
    within(text.endsWith('%') ? numberIn(text.slice(0, -1).trim()) / 100 : numberIn(text), 0.01, 1),
  );
}

export function choice<const T extends string | number>(choices: readonly T[]): Field<T> {
  return scalar(`Choose ${listOf(choices, 'or')}.`, (text) =>
    /^-/.test(text) ? undefined : choices.find((known) => plain(known) === plain(text)),
  );
}

export function yesOrNo(): Field<boolean> {
  return scalar('Give true or false.', (text) =>
    /^(true|yes|on)$/i.test(text) ? true : /^(false|no|off)$/i.test(text) ? false : undefined,
  );
}

/** A section whose keys the user names. Each holds one `item`. */
export function named<T>(item: Field<T>): Field<Record<string, T>> {
  return z.record(z.string(), item, { error: 'Put each name, with its keys, on an indented line below it.' });
}

export function line(maxLength: number): Field<string> {
  return scalar(`Give one line of up to ${maxLength} characters.`, (text) =>
    text.length <= maxLength && !text.includes('\n') ? text : undefined,
  );
}

function pinWith(board: BoardProfile, role: PinRole, remedy: string): Field<Pin> {
  return scalar(remedy, (text) => pinsWith(board, role).find((pin) => pin === pinNamed(board, text)));
}

/** An LED's number on the chain, or -1 for no LED. */
function ledOrGap(maxLed: number): Field<number> {
  return scalar(`Give an LED's number from 0 to ${maxLed}, or -1 where there is none.`, (text) =>
    /^(-1|\d+)$/.test(text) ? within(Number(text), -1, maxLed) : undefined,
  );
}

export function list<T>(item: Field<T>, example: string): Field<T[]> {
  return z.array(item, { error: `Give a list in square brackets, such as ${example}.` });
}

/** One value, or a list of them in square brackets. */
export function oneOrMore<T>(item: Field<T>): Field<T[]> {
  return z.pipe(
    z.transform((input: unknown) => (Array.isArray(input) ? input : [input])),
    z.array(item),
  );
}

/** Rows of LEDs, a flat list of them, or the name of a map file in `folder`. */
export function ledMap(maxLed: number, folder: string): Field<LedMap> {
  const leds = list(ledOrGap(maxLed), '[0, 1, 2]');
  const rows = list(leds, '[[0, 1], [3, 2]], or the name of a file, such as ledmap.json');
  return z.transform((input: unknown, context): LedMap => {
    const read = <T>(field: Field<T[]>): T[] => {
      const { data = [], error } = z.safeParse(field, input, { reportInput: true });
      for (const { path, message, input } of error?.issues ?? [])
        context.issues.push({ code: 'custom', path, message, input });
      return data;
    };
    if (Array.isArray(input) && !input.some(Array.isArray)) return { type: 'list', values: read(leds) };
    if (typeof input !== 'string') return { type: 'rows', rows: read(rows) };
    try {
      return readLedMap(input.trim(), folder);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      context.issues.push({ code: 'custom', input, message: error.message });
      return z.NEVER;
    }
  });
}

/** A group of keys. A section that is named with nothing under it gets its defaults. */
export function section<S extends Shape>(shape: S): Field<z.output<z.ZodMiniObject<S, z.core.$strict>>> {
  const keys = Object.keys(shape);
  const respell = (input: unknown): unknown => {
    if (!isSection(input)) return input ?? {};
    const entries = Object.entries(input).map(([key, value]) => [
      keys.find((known) => plain(known) === plain(key)) ?? key,
      value,
    ]);
    return Object.fromEntries(entries);
  };
  return z.pipe(z.transform(respell), z.strictObject(shape, { error: keys.join(' ') }));
}

export function optional<T>(field: Field<T>): z.ZodMiniOptional<Field<T>> {
  return z.optional(field);
}

/** A key with a default, which is given as it would be written in the file. */
export function orElse<T>(field: Field<T>, written: string | number | boolean | object): Field<T> {
  return z.prefault(field, written);
}

export function digitalPin(board: BoardProfile): Field<Pin> {
  const serial = listOf(
    pinsWith(board, 'serial').map((pin) => pinName(board, pin)),
    'and',
  );
  const analogOnly = listOf(
    board.pins.flatMap(({ name, roles }) => (roles.includes('analog') && !roles.includes('digital') ? name : [])),
    'and',
  );
  const others = [serial && `${serial} carry the USB link`, analogOnly && `${analogOnly} are analog inputs only`];
  const whyNot = others.filter(Boolean).join(', and ');
  return pinWith(board, 'digital', `Choose from ${pinRanges(board, 'digital')}${whyNot && `: ${whyNot}`}.`);
}

/** `user` names the part in the error for a wrong pin, such as `A joystick`. */
export function analogPin(board: BoardProfile, user: string): Field<Pin> {
  return pinWith(board, 'analog', `${user} needs an analog pin: choose from ${pinRanges(board, 'analog')}.`);
}

function nameAt(path: KeyPath): string {
  return path.filter((key) => typeof key === 'string').join('.') || 'The rig';
}

function valueText(value: unknown): string {
  if (value === null) return 'empty';
  return Array.isArray(value) ? 'a list' : isSection(value) ? 'a section' : quote(String(value));
}

function unknownKey(path: KeyPath, key: string, known: readonly string[]): KeyProblem {
  const near = nearestWord(key, known) ?? known.find((other) => key.length > 2 && plain(other).endsWith(plain(key)));
  return {
    path: [...path, key],
    cause: `${nameAt(path)} has no key ${quote(key)}.`,
    remedy: near ? `Did you mean ${near}?` : `It takes ${listOf(known, 'and')}. Check the indenting too.`,
  };
}

/** Turns one of zod's issues into words for the user. For a section, `message` holds its keys, split by spaces. */
export function problemsIn({ path, message, ...issue }: z.core.$ZodIssue): KeyProblem[] {
  if (issue.code === 'unrecognized_keys') return issue.keys.map((key) => unknownKey(path, key, message.split(' ')));
  const wrong = issue.input === undefined ? 'is missing' : `cannot be ${valueText(issue.input)}`;
  const remedy =
    issue.code === 'invalid_type' && issue.expected === 'object'
      ? `Put its keys (${message.split(' ').join(', ')}) on indented lines below it, or leave it out.`
      : message;
  return [{ path, cause: `${nameAt(path)} ${wrong}.`, remedy }];
}
