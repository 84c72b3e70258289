import type { Problem } from '../../core/errors.ts';
import type { Size } from '../../core/grid.ts';
import { hexByte } from '../../core/number-text.ts';
import { calibrateModules, resized } from '../dot-matrix/calibrate.ts';
import type { CalibrationStep } from '../inspection.ts';
import { ADDRESSES, type Ht16k33 } from './chip.ts';
import { answering } from './doctor.ts';
import { silentMatrix } from './wiring.ts';

type Backpack = Size & Pick<Ht16k33, 'colours' | 'wrapColumns'>;

const SQUARE: Backpack = { width: 8, height: 8, colours: 1, wrapColumns: false };

const BACKPACKS: readonly { readonly label: string; readonly value: Backpack }[] = [
  { label: '8×8 in one colour, by Adafruit', value: { ...SQUARE, wrapColumns: true } },
  { label: '8×8 in one colour, by another maker', value: SQUARE },
  { label: '8×8 in red and green', value: { ...SQUARE, colours: 2 } },
  { label: '16 across and 8 down', value: { ...SQUARE, width: 16 } },
  { label: '8 across and 16 down', value: { ...SQUARE, height: 16 } },
];

/** Each bridged pad sets one bit of the address. */
function padsOf(address: number): string {
  const bridged = [0, 1, 2].filter((pad) => address & (1 << pad)).map((pad) => `A${pad}`);
  return `${bridged.join(', ') || 'None'} (address ${hexByte(address)})`;
}

/** A matrix of several backpacks keeps the size and the addresses that its rig file gives. */
async function askHardware({ inspection, prompts }: CalibrationStep, matrix: Ht16k33): Promise<Ht16k33 | Problem> {
  if (matrix.addresses.length > 1) return matrix;
  const present = await answering(inspection, ADDRESSES);
  if (present.length === 0) return silentMatrix(matrix, inspection.board.rig);
  const pads = present.map((value) => ({ value, label: padsOf(value) }));
  const question = "Several parts answer. Which of the backpack's address pads are bridged with solder?";
  const address = present.length === 1 ? present[0] : await prompts.select(question, pads);
  const { colours, wrapColumns, ...size } = await prompts.select('Which backpack is it?', BACKPACKS);
  return { ...resized(matrix, size), colours, wrapColumns, addresses: [address] };
}

export function calibrate(step: CalibrationStep, base: Ht16k33): Promise<Ht16k33 | Problem> {
  return calibrateModules(step, base, {
    askHardware: (matrix) => askHardware(step, matrix),
    silent: (matrix) => silentMatrix(matrix, step.inspection.board.rig),
  });
}
