import type { Calibration } from '../core/sample.ts';
import { profileOf } from '../rig/profiles/profiles.ts';
import type { Rig } from '../rig/rig.ts';
import { BUTTON } from './button/kind.ts';
import { BUZZER } from './buzzer/kind.ts';
import { HT16K33 } from './ht16k33/kind.ts';
import { INPUTS } from './inputs/kind.ts';
import { JOYSTICK } from './joystick/kind.ts';
import type { PartKind, PinUse } from './kind.ts';
import { MAX7219 } from './max7219/kind.ts';
import { PAD } from './pad/kind.ts';
import { SENSOR } from './sensor/kind.ts';
import { WS2812 } from './ws2812/kind.ts';

/** Every kind of part, in the order in which rig files, `wiring` and `doctor` list them. */
// biome-ignore format: one kind to a line
export const KINDS: readonly PartKind[] = [
  WS2812,
  MAX7219,
  HT16K33,
  JOYSTICK,
  PAD,
  BUTTON,
  SENSOR,
  BUZZER,
  INPUTS,
];

/** The parts of the default rig. */
const USUAL_KINDS: readonly PartKind[] = [WS2812, JOYSTICK, BUTTON, SENSOR, BUZZER];

/** One part of a rig, with the kind that knows what to do with it. */
interface FittedPart {
  readonly kind: PartKind;
  readonly part: unknown;
}

export function partsIn(rig: Rig): FittedPart[] {
  return KINDS.map((kind) => ({ kind, part: kind.find(rig) })).filter(({ part }) => part !== undefined);
}

/**
 * The parts that `doctor` and `rig check` list: the rig's own,
 * and those of the default rig that it lacks (`part` is undefined).
 */
export function listedParts(rig: Rig): FittedPart[] {
  const sections = partsIn(rig).map(({ kind }) => kind.inPlaceOf ?? kind.section);
  return KINDS.map((kind) => ({ kind, part: kind.find(rig) })).filter(
    ({ kind, part }) => part !== undefined || (USUAL_KINDS.includes(kind) && !sections.includes(kind.section)),
  );
}

/** Every pin that a rig's parts take. Here a use's `keys` start with its part's section. */
export function pinsInUse(rig: Rig): PinUse[] {
  return partsIn(rig).flatMap(({ kind, part }) =>
    kind.pins(part, profileOf(rig)).map((use) => ({ ...use, keys: [kind.section, ...use.keys] })),
  );
}

export function calibrationOf(rig: Rig): Calibration {
  const ofParts = partsIn(rig).map(({ kind, part }) => kind.controls?.(part));
  const inputs = ofParts.flatMap((calibration) => Object.entries(calibration?.inputs ?? {}));
  return Object.assign({}, ...ofParts, inputs.length > 0 && { inputs: Object.fromEntries(inputs) });
}
