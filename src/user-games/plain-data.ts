import { Problem } from '../core/errors.ts';

const REMEDY = 'Keep an index or a copy there instead, or give the game a `snapshot` that leaves it out.';

interface Oddity {
  /** The keys that lead to the value, outermost first. */
  readonly path: string[];
  readonly what: string;
}

export function isGenerator(value: unknown): value is Generator<unknown, unknown, void> {
  return Object.prototype.toString.call(value) === '[object Generator]';
}

function partsOf(value: object): Iterable<[string | number, unknown]> {
  if (Array.isArray(value)) return value.entries();
  return value instanceof Map || value instanceof Set ? [...value].entries() : Object.entries(value);
}

function oddityIn(value: unknown, holders: Set<object>): Oddity | undefined {
  if (typeof value === 'bigint') return { path: [], what: 'is a BigInt' };
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return undefined;
  if (holders.has(value)) return { path: [], what: 'refers back to something that holds it' };
  // Taking a checkpoint of a generator would use it up.
  if (isGenerator(value)) return { path: [], what: 'is a generator' };
  holders.add(value);
  for (const [key, part] of partsOf(value)) {
    const oddity = oddityIn(part, holders);
    oddity?.path.unshift(typeof key === 'number' ? `[${key}]` : `.${key}`);
    if (oddity) return oddity;
  }
  holders.delete(value);
  return undefined;
}

/**
 * Gives `value` back, or throws if a recording's checkpoint could not hold it. Such a recording would match whatever
 * the game did. `name` is what the error calls the value.
 */
export function checkPlain<T>(value: T, name: string): T {
  const oddity = oddityIn(value, new Set());
  if (!oddity) return value;
  throw new Problem(`The state must be plain data, but ${name}${oddity.path.join('')} ${oddity.what}.`, REMEDY);
}
