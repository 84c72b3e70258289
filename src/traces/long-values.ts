// A checkpoint lists a long value of the state, such as a grid, only by its digest. So that a replay can still name the
// cell that differs, the value's whole text is kept too, as an edit to the text that was written before.
import { canonical } from './checkpoint.ts';
import {
  digestText,
  type FieldDifference,
  fieldsOf,
  MAX_VALUE_LENGTH,
  type StateFields,
  shortText,
} from './state-fields.ts';

/** `start` and `end` count the characters of the old text that stay, and `middle` replaces those between them. */
type Edit = readonly [start: number, middle: string, end: number];

export type FieldEdits = Readonly<Record<string, Edit>>;

/** A longer value is known only by its digest. */
const MAX_KEPT_LENGTH = 50_000;
/** Two texts that are no longer than this can be compared by eye. */
const READABLE_LENGTH = 40;

export function longValuesOf(snapshot: unknown): StateFields {
  const isKept = ({ length }: string): boolean => length > MAX_VALUE_LENGTH && length <= MAX_KEPT_LENGTH;
  return new Map([...fieldsOf(snapshot, canonical)].filter(([, text]) => isKept(text)));
}

function editBetween(old: string, text: string): Edit {
  const shared = Math.min(old.length, text.length);
  let [start, end] = [0, 0];
  while (start < shared && old[start] === text[start]) start++;
  while (start + end < shared && old.at(-1 - end) === text.at(-1 - end)) end++;
  return [start, text.slice(start, text.length - end), end];
}

/** Undefined if no value has changed. */
export function editsBetween(before: StateFields, after: StateFields): FieldEdits | undefined {
  const changed = [...after].filter(([path, text]) => before.get(path) !== text);
  if (changed.length === 0) return undefined;
  return Object.fromEntries(changed.map(([path, text]) => [path, editBetween(before.get(path) ?? '', text)]));
}

/** The long values as they stand after each of these edits in turn. */
export function longValuesAfter(edits: readonly FieldEdits[]): StateFields {
  const values = new Map<string, string>();
  for (const [path, [start, middle, end]] of edits.flatMap((edit) => Object.entries(edit))) {
    const old = values.get(path) ?? '';
    values.set(path, (old.slice(0, start) + middle + old.slice(old.length - end)).slice(0, MAX_KEPT_LENGTH));
  }
  return values;
}

function parsed(text: string | null | undefined): unknown {
  try {
    return JSON.parse(text ?? '');
  } catch {
    return undefined;
  }
}

/** A list's items or an object's fields, by what each adds to the path. A game may keep its grid as one long text. */
function cellsOf(value: unknown): Map<string, unknown> | undefined {
  if (typeof value === 'string' && value.length > READABLE_LENGTH) {
    return cellsOf(value.includes(',') ? value.split(',') : [...value]);
  }
  if (Array.isArray(value)) return new Map(value.map((cell, i) => [`[${i}]`, cell]));
  if (typeof value !== 'object' || value === null) return undefined;
  return new Map(Object.entries(value).map(([key, field]) => [`.${key}`, field]));
}

function differingCells(path: string, recorded: unknown, replayed: unknown): FieldDifference[] {
  const [then, now] = [recorded, replayed].map(cellsOf);
  if (then && now) {
    const keys = new Set([...then.keys(), ...now.keys()]);
    return [...keys].flatMap((key) => differingCells(path + key, then.get(key), now.get(key)));
  }
  const [was, is] = [recorded, replayed].map((value) => (value === undefined ? null : shortText(value)));
  return was === is ? [] : [{ path, recorded: was, replayed: is }];
}

/**
 * Narrows a difference in a long value to the cells that differ, such as `grid[3][5]`. It stays as it is if either
 * side's long values lack the value that its digest stands for.
 */
export function narrowed(field: FieldDifference, recorded: StateFields, replayed: StateFields): FieldDifference[] {
  const { path } = field;
  const valueIn = (longValues: StateFields, listed: string | null): unknown => {
    const text = longValues.get(path);
    return parsed(text !== undefined && listed?.endsWith(digestText(text)) ? text : listed);
  };
  const [then, now] = [valueIn(recorded, field.recorded), valueIn(replayed, field.replayed)];
  const isLong = [then, now].some((value) => canonical(value).length > READABLE_LENGTH);
  const cells = isLong && then !== undefined && now !== undefined ? differingCells(path, then, now) : [];
  return cells.length > 0 ? cells : [field];
}
