// Fits a rig to the board that has answered. A rig file names its pins, but Firmata numbers them, and each model
// numbers them differently: A0 is pin 14 of an Uno, 18 of a Leonardo and 54 of a Mega.

import { type BoardProfile, type Pinout, pinName, pinRanges } from '../rig/profiles/profile.ts';
import { profileOf } from '../rig/profiles/profiles.ts';
import type { Pin, Rig } from '../rig/rig.ts';
import type { KeyProblem } from '../rig/rig-error.ts';
import { pinsInUse } from './kinds.ts';

/** The board's own number for a pin of the profile. Undefined if it has no such pin that can be used. */
function numberOn({ pins, i2c }: Pinout, profile: BoardProfile, pin: Pin): Pin | undefined {
  const { name, analogChannel } = profile.pins[pin];
  if (name === 'SDA') return i2c?.sda;
  if (name === 'SCL') return i2c?.scl;
  // As in a sketch, an analog pin also goes by its plain number: D14 of an Uno R4 is its A0.
  const own = analogChannel === undefined ? pin : pins.findIndex((facts) => facts.analogChannel === analogChannel);
  return pins[own]?.roles.some((role) => role !== 'serial') ? own : undefined;
}

/** A deep copy with each pin renumbered. Every kind of part keeps its pins in fields named `pin` or ending in `Pin`. */
function renumbered(value: unknown, renumber: (pin: Pin) => Pin, key = ''): unknown {
  if (typeof value === 'number') return /^pin$|Pin$/.test(key) ? renumber(value) : value;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => renumbered(item, renumber));
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, renumbered(field, renumber, name)]));
}

/** The rig with the board's own pin numbers, for johnny-five and for a virtual board's wires. */
export function fitRig(rig: Rig, pinout: Pinout): Rig {
  const profile = profileOf(rig);
  return { ...(renumbered(rig, (pin) => numberOn(pinout, profile, pin) ?? pin) as Rig), pinout };
}

/**
 * The rig's profile, in which a pin has no roles if this board lacks it, has it under another name, or needs it for the
 * rig's I²C bus.
 */
export function fitProfile(rig: Rig, pinout: Pinout): BoardProfile {
  const profile = profileOf(rig);
  const busPins = pinsInUse(rig).flatMap(({ bus, pin }) => (bus ? numberOn(pinout, profile, pin) : []));
  const usable = pinout.pins.filter((_, pin) => !busPins.includes(pin));
  const pins = profile.pins.map((facts) => ({
    ...facts,
    roles: usable.find(({ name }) => name === facts.name)?.roles ?? [],
  }));
  return { ...profile, pins, adcMax: pinout.adcMax };
}

/**
 * Finds the rig's pins that this board lacks, that are only analog inputs on it, or that are one pin under two names.
 */
export function* pinProblems(rig: Rig, pinout: Pinout): Generator<KeyProblem> {
  const profile = profileOf(rig);
  // The I²C pins are listed first, so that a clash is blamed on a pin that can be moved.
  const uses = pinsInUse(rig)
    .sort((a, b) => Number(!a.bus) - Number(!b.bus))
    .map((use) => ({ ...use, own: numberOn(pinout, profile, use.pin), key: use.keys.join('.') }));
  for (const use of uses) {
    const { keys: path, key, bus } = use;
    const choices = `Choose from ${pinRanges(pinout, use.isAnalog ? 'analog' : 'digital') || 'the pins that it has'}.`;
    const name = pinName(profile, use.pin);
    const first = uses.find(({ own }) => own === use.own) ?? use;
    if (bus && !pinout.i2c) {
      const remedy = 'Upload a Firmata that has it, such as StandardFirmata.';
      if (use.pin === profile.i2c.sda) yield { path, cause: `${key} needs I²C, which this firmware lacks.`, remedy };
    } else if (use.own === undefined) {
      yield { path, cause: `${key} is ${name}, and the board's firmware has no such pin.`, remedy: choices };
    } else if (!bus && !use.isAnalog && !pinout.pins[use.own].roles.includes('digital')) {
      yield { path, cause: `${key} is ${name}, which on this board is an analog input only.`, remedy: choices };
    } else if (first.pin !== use.pin) {
      const cause = `${key} is ${name}, which on this board is the same pin as ${first.key}'s ${pinName(profile, first.pin)}.`;
      yield { path, cause, remedy: 'Move it to a free pin.' };
    }
  }
}
