import { Problem } from '../../core/errors.ts';
import { hexByte } from '../../core/number-text.ts';
import { listOf } from '../../core/text.ts';
import { pinNameOn, profileOf } from '../../rig/profiles/profiles.ts';
import type { Rig } from '../../rig/rig.ts';
import { moduleCountOf } from '../dot-matrix/modules.ts';
import { modulesArt, modulesPowerAdvice, modulesSummary } from '../dot-matrix/wiring.ts';
import { type Component, GROUND, type PartPin } from '../wiring.ts';
import { HT16K33_RATING, type Ht16k33 } from './chip.ts';

function addressesText({ addresses }: Ht16k33): string {
  return listOf(addresses.map(hexByte), 'and');
}

export function components(matrix: Ht16k33, rig: Rig): Component[] {
  const { width, height, addresses } = matrix;
  const { sda, scl } = profileOf(rig).i2c;
  const terminals: PartPin[] = [
    { label: 'SDA', to: sda },
    { label: 'SCL', to: scl },
    { label: 'VCC', to: '5V' },
    GROUND,
  ];
  const addressOf = (module: number): string =>
    hexByte(addresses[Math.floor((module * addresses.length) / moduleCountOf(matrix))]);
  const caption = addresses.length > 1 ? 'All share the four wires' : 'Pins may be marked D C + −';
  return [{ name: `${width}×${height} HT16K33 matrix`, terminals, art: modulesArt(matrix, addressOf, caption) }];
}

export function summary(matrix: Ht16k33): string {
  const colours = matrix.colours === 2 ? 'red and green' : 'one colour';
  return `HT16K33 at ${addressesText(matrix)}, ${colours}: ${modulesSummary(matrix)}`;
}

export function powerAdvice(matrix: Ht16k33): string[] {
  return modulesPowerAdvice(HT16K33_RATING, matrix);
}

/** What `calibrate` and `doctor` say of a matrix that takes no notice of what it is sent. */
export function silentMatrix(matrix: Ht16k33, rig: Rig): Problem {
  const { sda, scl } = profileOf(rig).i2c;
  return new Problem(
    `The matrix does not follow what is sent to ${addressesText(matrix)}.`,
    `Check SDA on ${pinNameOn(rig, sda)}, SCL on ${pinNameOn(rig, scl)}, VCC on 5V, and GND. Bridged pads A0, A1 and A2 add 1, 2 and 4 to the address 0x70. Keyestudio's 8×16 panel looks like a backpack, but has an AiP1640 chip, which is no HT16K33 and does not work.`,
  );
}
