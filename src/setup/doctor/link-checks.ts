import { firmwareLacks, otherBoardRemedy } from '../../attach/link-notices.ts';
import { Problem } from '../../core/errors.ts';
import { createFrame, type Frame } from '../../core/frame.ts';
import { createRandom, type Random } from '../../core/random.ts';
import { sleep } from '../../core/time.ts';
import { type CheckResult, failed, passed } from '../../parts/check-result.ts';
import type { Matrix } from '../../rig/rig.ts';
import type { BoardInspection } from '../inspection.ts';

const LINK_TEST_MS = 1000;
const CABLE_REMEDY = 'Try a shorter USB cable, with no hub, or a lower baudRate in the rig file.';

export function checkFirmware({ board: { connection, rig } }: BoardInspection): CheckResult {
  const info = connection.info();
  const lacks = firmwareLacks(info, rig);
  const remedy = otherBoardRemedy(info, rig) ?? 'Run `pixelrig flash`.';
  if (info?.notices) return failed(new Problem(info.notices.join(' '), remedy));
  if (info?.otherBoard) {
    return lacks ? failed(new Problem(lacks, remedy)) : passed(`It is ${info.title}, which is enough for this rig.`);
  }
  if (!info || !lacks) return passed("It is pixelrig's own.");
  if (info.can.sessions) return passed(`${lacks} Games play on it, and \`pixelrig flash\` updates it.`);
  if (!rig.sensor && !rig.buzzer) return passed(`It is ${info.title}, which is slower but is enough for this rig.`);
  return failed(new Problem(lacks, remedy));
}

/**
 * A frame for testing the link. Its many colours make the message long, and they are dim so as not to load the supply.
 */
function faintNoise(matrix: Matrix, random: Random): Frame {
  const frame = createFrame(matrix);
  // One pixel in three is lit, in one channel, at a level that every kind of LED shows as it is sent.
  const speck = (): number => (3 + random.below(8)) << (8 * random.below(3));
  frame.pixels.set(frame.pixels.map(() => (random.below(3) === 0 ? speck() : 0)));
  return frame;
}

export async function checkLink(inspection: BoardInspection): Promise<CheckResult> {
  const { clock, connection, rig } = inspection.board;
  const random = createRandom(1);
  const startMs = clock.now();
  if (rig.matrix.ledCount === 0) await sleep(clock, LINK_TEST_MS);
  while (clock.now() - startMs < LINK_TEST_MS) await inspection.show(faintNoise(rig.matrix, random), 1);
  const { frames, errors } = connection.stats();
  const info = connection.info();
  if (!info || inspection.losses.length > 0) {
    return failed(new Problem(`The board was lost (${inspection.losses[0]}) while frames were sent.`, CABLE_REMEDY));
  }
  const rate = `${info.baudRate.toLocaleString('en')} baud`;
  if (errors > 0) return failed(new Problem(`Errors at ${rate}: ${errors}. Frames shown: ${frames}.`, CABLE_REMEDY));
  if (info.driver === 'packed' && info.baudRate < rig.baudRate) {
    return failed(
      new Problem(
        `It works at ${rate}, but not at ${rig.baudRate.toLocaleString('en')}, so games will be less smooth.`,
        `Try another USB cable or driver, or put "baudRate: ${info.baudRate}" in the rig file.`,
      ),
    );
  }
  return passed(`No errors in ${rig.matrix.ledCount > 0 ? `${frames} frames` : 'a second of readings'} at ${rate}.`);
}
