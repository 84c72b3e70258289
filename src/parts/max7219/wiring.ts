import { Problem } from '../../core/errors.ts';
import { pinNameOn } from '../../rig/profiles/profiles.ts';
import type { Rig } from '../../rig/rig.ts';
import { moduleCountOf } from '../dot-matrix/modules.ts';
import { modulesArt, modulesPowerAdvice, modulesSummary } from '../dot-matrix/wiring.ts';
import { type Component, GROUND, type PartPin } from '../wiring.ts';
import { MAX7219_RATING, type Max7219 } from './chip.ts';

function signalsOf({ dataPin, csPin, clockPin }: Max7219) {
  return [
    { label: 'DIN', to: dataPin },
    { label: 'CS', to: csPin },
    { label: 'CLK', to: clockPin },
  ];
}

function signalsText(matrix: Max7219, rig: Rig): string {
  return signalsOf(matrix)
    .map(({ label, to }) => `${label} on ${pinNameOn(rig, to)}`)
    .join(', ');
}

export function components(matrix: Max7219): Component[] {
  const terminals: PartPin[] = [...signalsOf(matrix), { label: 'VCC', to: '5V' }, GROUND];
  const caption = moduleCountOf(matrix) > 1 ? 'Wire the DIN end of module 1' : 'Wire the end that has DIN';
  const art = modulesArt(matrix, (module) => String(module + 1), caption);
  return [{ name: `${matrix.width}×${matrix.height} MAX7219 matrix`, terminals, art }];
}

export function summary(matrix: Max7219, rig: Rig): string {
  return `MAX7219, ${signalsText(matrix, rig)}: ${modulesSummary(matrix)}`;
}

export function powerAdvice(matrix: Max7219): string[] {
  return modulesPowerAdvice(MAX7219_RATING, matrix);
}

/** What `calibrate` and `doctor` say of a matrix that takes no notice of what it is sent. */
export function silentMatrix(matrix: Max7219, rig: Rig): Problem {
  return new Problem(
    'The matrix does not follow what it is sent.',
    `Check its wires, at the end that has DIN and not DOUT: ${signalsText(matrix, rig)}, VCC on 5V, and GND.`,
  );
}
