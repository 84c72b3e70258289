import { Problem } from '../../core/errors.ts';
import { createFrame, sameFrame } from '../../core/frame.ts';
import { sleep } from '../../core/time.ts';
import { currentText, hasOwnSupply } from '../../rig/power.ts';
import type { Matrix } from '../../rig/rig.ts';
import { CALIBRATE, type CheckResult, failed, needsSomeone, notChecked, passed } from '../check-result.ts';
import type { Inspection } from '../inspection.ts';
import { decode, encode } from './encoding.ts';
import { hungriestColour } from './power.ts';
import { darkMatrix, stripedMatrix } from './problems.ts';
import { TEST_BRIGHTNESS, testPicture, testPictureQuestion } from './test-picture.ts';

/**
 * The load rises in these shares of the brightest frame, so that a weak supply fails at the lowest current that it can.
 */
const POWER_STEPS = [0.25, 0.5, 0.75, 1];
const POWER_STEP_MS = 300;
const NO_DRIVER = notChecked('this firmware cannot drive WS2812 LEDs.');

async function lookAtMatrix({ board, ui: { prompts } }: Inspection): Promise<CheckResult> {
  const { matrix } = board.rig;
  const wrong = failed(new Problem("The test picture is wrong, so the rig's layout or colour order is.", CALIBRATE));
  if (prompts) {
    return prompts.select(testPictureQuestion(matrix), [
      { value: passed('You saw the test picture.'), label: 'Yes' },
      { value: wrong, label: 'No, the colours or their places are wrong' },
      { value: failed(stripedMatrix(matrix)), label: 'No, the lines are striped in several colours' },
      { value: failed(darkMatrix(board.rig)), label: 'No, nothing is lit' },
    ]);
  }
  if (!board.virtual) return needsSomeone('LEDs cannot report what they show.');
  const expected = decode(matrix, encode(matrix, testPicture(matrix), TEST_BRIGHTNESS).bytes);
  const latched = decode(board.virtual.rig.matrix, board.virtual.ledBytes());
  return sameFrame(latched, expected) ? passed('The virtual LEDs showed the test picture.') : wrong;
}

export async function check(inspection: Inspection, matrix: Matrix): Promise<CheckResult> {
  if (!inspection.abilities().drivesWs2812) return NO_DRIVER;
  await inspection.display(testPicture(matrix), TEST_BRIGHTNESS);
  const result = await lookAtMatrix(inspection);
  await inspection.show(createFrame(matrix), 1);
  return result;
}

function brownOut(matrix: Matrix, milliamps: number): CheckResult {
  return failed(
    new Problem(
      `The board reset when the matrix drew about ${currentText(milliamps)}: a brown-out.`,
      hasOwnSupply(matrix)
        ? "Check that the matrix is on its supply and not on the board's 5V pin, or lower supplyMilliamps."
        : 'Plug the board straight into the computer, or give the matrix a 5 V supply of its own.',
    ),
  );
}

/**
 * Raises the frame that draws the most to the rig's brightness, within its limit, and sees whether the board stays up.
 */
export async function checkPower(inspection: Inspection, matrix: Matrix): Promise<CheckResult> {
  const { clock, connection, virtual } = inspection.board;
  if (!inspection.abilities().drivesWs2812) return NO_DRIVER;
  const { name, colour } = hungriestColour(matrix);
  const full = createFrame(matrix);
  full.pixels.fill(colour);
  const lossesBefore = inspection.losses.length;
  const top = encode(matrix, full, matrix.brightness);
  for (const share of POWER_STEPS) {
    await inspection.show(full, share / top.gain);
    await sleep(clock, POWER_STEP_MS);
    // If the board reset unnoticed during the wait, this frame reveals it.
    await inspection.show(full, share / top.gain);
    const loss = inspection.losses[lossesBefore];
    if (loss === 'garbled') return notChecked('the link failed.');
    if (loss) return brownOut(matrix, encode(matrix, full, share / top.gain).milliamps);
  }
  const held = `stayed up with the matrix at an estimated ${currentText(connection.stats().milliamps)}`;
  if (virtual || !hasOwnSupply(matrix)) return passed(`The board ${held}.`);
  const { prompts } = inspection.ui;
  if (!prompts) return needsSomeone(`the board ${held}, but it cannot sense the matrix's own supply.`);
  if (await prompts.confirm(`Is the whole matrix a steady, even ${name}?`)) return passed(`The supply ${held}.`);
  return failed(
    new Problem(
      `The ${name} flickers or loses its blue, so the voltage sags.`,
      'Feed both ends of the chain through thicker wire, or lower supplyMilliamps.',
    ),
  );
}
