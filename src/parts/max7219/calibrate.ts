import type { Problem } from '../../core/errors.ts';
import { calibrateModules, resized } from '../dot-matrix/calibrate.ts';
import { gridOf, MAX_MODULES, MODULE_SIDE } from '../dot-matrix/modules.ts';
import type { CalibrationStep, Prompts } from '../inspection.ts';
import { askCount } from '../inspection.ts';
import type { Max7219 } from './chip.ts';
import { silentMatrix } from './wiring.ts';

async function askSize(prompts: Prompts, matrix: Max7219): Promise<Max7219> {
  const inRow = await prompts.select('How many 8×8 modules are there?', [
    { value: 1, label: 'One' },
    { value: 4, label: 'Four, side by side' },
    { value: 0, label: 'Another number or shape' },
  ]);
  if (inRow > 0) return resized(matrix, { width: inRow * MODULE_SIDE, height: MODULE_SIDE });
  const grid = gridOf(matrix);
  const across = await askCount(prompts, 'How many 8×8 modules are there across?', MAX_MODULES, grid.width);
  const down = await askCount(
    prompts,
    'How many 8×8 modules are there down?',
    Math.floor(MAX_MODULES / across),
    grid.height,
  );
  return resized(matrix, { width: across * MODULE_SIDE, height: down * MODULE_SIDE });
}

export function calibrate(step: CalibrationStep, base: Max7219): Promise<Max7219 | Problem> {
  return calibrateModules(step, base, {
    askHardware: (matrix) => askSize(step.prompts, matrix),
    silent: (matrix) => silentMatrix(matrix, step.inspection.board.rig),
  });
}
