// A checkpoint's digest tells that a state differs, but not where. So a checkpoint also lists the state's fields as
// short texts, and to keep a recording small it lists only those that changed since the checkpoint before.
import { canonical, digestOf } from './checkpoint.ts';

/** Each field's value as text, by a path such as `cursor.x`. */
export type StateFields = ReadonlyMap<string, string>;

/** The fields that changed. null stands for one that is gone. */
export type FieldChanges = Readonly<Record<string, string | null>>;

/** A field that a replay and its recording disagree on. null stands for a field that one of them lacks. */
export interface FieldDifference {
  readonly path: string;
  readonly recorded: string | null;
  readonly replayed: string | null;
}

const MAX_DEPTH = 3;
export const MAX_VALUE_LENGTH = 80;
/** An object with more keys than this is a table of data, and counts as one value. */
const MAX_KEYS = 64;

/** How the short text of a long value ends. */
export function digestText(text: string): string {
  return `(digest ${digestOf(text).slice(0, 8)})`;
}

export function shortText(value: unknown): string {
  const text = canonical(value);
  if (text.length <= MAX_VALUE_LENGTH) return text;
  const what = Array.isArray(value) ? `a list of ${value.length}` : 'a long value';
  return `${what} ${digestText(text)}`;
}

export function fieldsOf(snapshot: unknown, textOf = shortText): StateFields {
  const fields = new Map<string, string>();
  const visit = (value: unknown, path: readonly string[]): void => {
    const isObject = typeof value === 'object' && value !== null && !(Symbol.iterator in value);
    const entries = isObject && path.length < MAX_DEPTH ? Object.entries(value) : [];
    if (entries.length > 0 && (entries.length <= MAX_KEYS || path.length === 0)) {
      for (const [key, field] of entries) if (field !== undefined) visit(field, [...path, key]);
    } else {
      fields.set(path.join('.') || 'snapshot', textOf(value));
    }
  };
  visit(snapshot, []);
  return fields;
}

export function fieldDifferences(recorded: StateFields, replayed: StateFields): FieldDifference[] {
  return [...new Set([...recorded.keys(), ...replayed.keys()])]
    .map((path) => ({ path, recorded: recorded.get(path) ?? null, replayed: replayed.get(path) ?? null }))
    .filter((field) => field.recorded !== field.replayed);
}

export function changesBetween(before: StateFields, after: StateFields): FieldChanges {
  return Object.fromEntries(fieldDifferences(before, after).map(({ path, replayed }) => [path, replayed]));
}

/** The fields as they stand after each of these changes in turn. */
export function fieldsAfter(changes: readonly FieldChanges[]): StateFields {
  const fields = new Map<string, string>();
  for (const [path, text] of changes.flatMap((change) => Object.entries(change))) {
    if (text === null) fields.delete(path);
    else fields.set(path, text);
  }
  return fields;
}
