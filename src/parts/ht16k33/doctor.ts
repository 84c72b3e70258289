import { Problem } from '../../core/errors.ts';
import { hexByte } from '../../core/number-text.ts';
import { listOf } from '../../core/text.ts';
import { sleep } from '../../core/time.ts';
import { type CheckResult, failed } from '../check-result.ts';
import { checkPicture } from '../dot-matrix/doctor.ts';
import { encodingFor } from '../dot-matrix/encoding.ts';
import type { Inspection } from '../inspection.ts';
import { ADDRESSES, HT16K33_RATING, type Ht16k33 } from './chip.ts';
import { silentMatrix } from './wiring.ts';

export { checkPower } from '../dot-matrix/doctor.ts';

/** Long enough for eight reads on a link of 57,600 baud. */
const ANSWERS_MS = 300;

/** The addresses at which a chip answers a read of its memory. */
export async function answering({ board }: Inspection, addresses: readonly number[]): Promise<number[]> {
  const { io } = board.connection.board;
  const answered: number[] = [];
  io.i2cConfig();
  for (const address of addresses) {
    io.i2cReadOnce(address, 0, 1, (bytes: number[]) => bytes.length === 1 && answered.push(address));
  }
  await sleep(board.clock, ANSWERS_MS);
  return answered;
}

/** This display can be read, so a wrong address or a loose wire is found even with nobody watching. */
export async function check(inspection: Inspection, matrix: Ht16k33): Promise<CheckResult> {
  const silent = silentMatrix(matrix, inspection.board.rig);
  const present = await answering(inspection, matrix.addresses);
  const missing = matrix.addresses.filter((address) => !present.includes(address));
  if (missing.length === 0) return checkPicture(inspection, matrix, encodingFor(HT16K33_RATING), silent);
  const others = ADDRESSES.filter((address) => !matrix.addresses.includes(address));
  const [elsewhere] = await answering(inspection, others);
  return failed(
    new Problem(
      `Nothing answers at I²C address ${listOf(missing.map(hexByte), 'or')}.`,
      elsewhere
        ? `A part does answer at ${hexByte(elsewhere)}. If that is the backpack, give that address in the rig file.`
        : silent.remedy,
    ),
  );
}
