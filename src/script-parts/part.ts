import { inspect } from 'node:util';
import { InputError } from '../core/errors.ts';
import { INPUT_RANGES, type PartKindName, type PartLook, type PartStates } from '../core/part-state.ts';
import { listOf } from '../core/text.ts';
import type { Readout } from '../parts/accessories/readout.ts';
import type { Pin } from '../rig/rig.ts';

/** Any of a state's fields, or of a vector's. `registers` may also be an object of the registers to change. */
export type StateChange<State> = {
  readonly [Field in keyof State]?: State[Field] extends readonly number[]
    ? Readonly<Record<number, number>>
    : Partial<State[Field]>;
};

/** One part on a virtual board. */
export interface Part<Kind extends PartKindName = PartKindName> {
  readonly kind: Kind;
  /** What the script calls it, such as `Switch` or `Thermometer TMP36`. */
  readonly name: string;
  /** By Firmata's numbers, so an Uno's A0 is 14. For a part on an expander, they are the expander's pins. */
  readonly pins: readonly Pin[];
  /** Its I²C address, or that of the expander that it is on. */
  readonly address?: number;
  /** What it shows now. */
  readonly state: PartStates[Kind];
  /** Moves an input. Fields that are left out stay as they are. */
  set(change: StateChange<PartStates[Kind]>): void;
}

/** A part, with what the page and the terminal need of it. */
export interface ShownPart extends Part {
  /** No other part of this board has had it. */
  readonly id: number;
  /** Where it is wired, in words such as `D9` or `I²C 0x27`. */
  readonly place: string;
  readonly isInput: boolean;
  /** It is in the rig file, and is not the script's own. */
  readonly isRigs: boolean;
  /** It is a twin that the user wrote, so its kind and its state may be anything. */
  readonly isCustom: boolean;
  look(): PartLook | undefined;
}

type Fields = Readonly<Record<string, unknown>>;
const isObject = (value: unknown): value is Fields => typeof value === 'object' && value !== null;
const RANGES: Readonly<Partial<Record<string, readonly [number, number]>>> = INPUT_RANGES;

/** `old` with `change` laid over it. `field` is the state's field that they lie in, and `path` names them in errors. */
function changed(old: unknown, change: unknown, path: string, field?: string): unknown {
  const problem = (wanted: string): InputError =>
    new InputError(
      `${path} cannot be ${inspect(change, { breakLength: Number.POSITIVE_INFINITY })}.`,
      `Give ${wanted}.`,
    );
  if (isObject(old)) {
    const keys = Array.isArray(old) ? `0 to ${old.length - 1}` : listOf(Object.keys(old), 'or');
    if (!isObject(change)) throw problem(`an object with ${keys}`);
    const next = Object.assign(Array.isArray(old) ? [] : {}, old);
    for (const [key, value] of Object.entries(change)) {
      if (!Object.hasOwn(old, key)) throw new InputError(`${path} has no ${key}.`, `Give ${keys}.`);
      Object.assign(next, { [key]: changed(old[key], value, `${path}.${key}`, field ?? key) });
    }
    return next;
  }
  if (typeof old === 'boolean' && typeof change !== 'boolean') throw problem('true or false');
  const range = typeof old === 'boolean' ? undefined : RANGES[field ?? ''];
  if (!range || (field === 'cm' && change === null)) return change;
  if (typeof change === 'number' && change >= range[0] && change <= range[1]) return change;
  throw problem(`a number from ${range[0]} to ${range[1]}${field === 'cm' ? ', or null' : ''}`);
}

export type PartFacts = Pick<ShownPart, 'id' | 'name' | 'pins' | 'address' | 'place' | 'isRigs' | 'isCustom'>;

export function partOf(facts: PartFacts, readout: Readout, touch: <T>(action: () => T) => T): ShownPart {
  const { kind } = readout;
  return {
    ...facts,
    kind,
    isInput: readout.set !== undefined,
    get state() {
      return touch(readout.state);
    },
    set(change) {
      if (!readout.set) {
        throw new InputError(`The ${kind} on ${facts.place} is no input, so it cannot be set.`, 'Read its `state`.');
      }
      // A user's own twin is given the change as it is, since its fields are its own.
      const next = facts.isCustom ? change : changed(touch(readout.state), change, kind);
      touch(() => readout.set?.(next as PartStates[PartKindName]));
    },
    look: () => touch(() => readout.look?.()),
  };
}
