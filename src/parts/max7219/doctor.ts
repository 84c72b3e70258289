import type { CheckResult } from '../check-result.ts';
import { checkPicture } from '../dot-matrix/doctor.ts';
import { encodingFor } from '../dot-matrix/encoding.ts';
import type { Inspection } from '../inspection.ts';
import { MAX7219_RATING, type Max7219 } from './chip.ts';
import { silentMatrix } from './wiring.ts';

export { checkPower } from '../dot-matrix/doctor.ts';

export function check(inspection: Inspection, matrix: Max7219): Promise<CheckResult> {
  return checkPicture(inspection, matrix, encodingFor(MAX7219_RATING), silentMatrix(matrix, inspection.board.rig));
}
