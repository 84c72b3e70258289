import { WHITE } from '../../core/colour.ts';
import { Problem } from '../../core/errors.ts';
import { createFrame, type Frame } from '../../core/frame.ts';
import { frameToText } from '../../core/frame-text.ts';
import { sleep } from '../../core/time.ts';
import { currentText } from '../../rig/power.ts';
import { CALIBRATE, type CheckResult, failed, needsSomeone, notChecked, passed } from '../check-result.ts';
import type { Inspection } from '../inspection.ts';
import type { DisplayEncoding } from '../kind.ts';
import type { DotMatrix } from './modules.ts';
import { numberedModules, numberedModulesQuestion } from './test-picture.ts';

const ALL_LIT_MS = 600;

const WRONG_PICTURE = failed(
  new Problem(
    "The test picture is wrong, so the rig file has the wrong size, order or rotation for the matrix's modules.",
    CALIBRATE,
  ),
);

function judgeVirtual(seen: Frame, expected: Frame, silent: Problem): CheckResult {
  if (seen.pixels.every((colour) => colour === 0)) return failed(silent);
  return frameToText(seen) === frameToText(expected)
    ? passed('The virtual LEDs showed the test picture.')
    : WRONG_PICTURE;
}

/** `silent` is what to say of a matrix that takes no notice of what it is sent. */
export async function checkPicture(
  inspection: Inspection,
  matrix: DotMatrix,
  { encode, decode }: DisplayEncoding,
  silent: Problem,
): Promise<CheckResult> {
  const { virtual } = inspection.board;
  const { prompts } = inspection.ui;
  const picture = numberedModules(matrix);
  await inspection.display(picture, matrix.brightness);
  let result = needsSomeone('LEDs cannot report what they show.');
  if (prompts) {
    result = await prompts.select(numberedModulesQuestion(matrix), [
      { value: passed('You saw the test picture.'), label: 'Yes' },
      { value: WRONG_PICTURE, label: 'No, it is turned, mirrored or out of order' },
      { value: failed(silent), label: 'No, nothing is lit, or everything is' },
    ]);
  } else if (virtual) {
    result = judgeVirtual(virtual.leds(), decode(matrix, encode(matrix, picture, matrix.brightness).bytes), silent);
  }
  await inspection.show(createFrame(matrix), matrix.brightness);
  return result;
}

/** Lights every LED at the rig's brightness, and sees whether the board stays up. */
export async function checkPower(inspection: Inspection, matrix: DotMatrix): Promise<CheckResult> {
  const { clock, connection } = inspection.board;
  const allLit = createFrame(matrix);
  allLit.pixels.fill(WHITE);
  const lossesBefore = inspection.losses.length;
  await inspection.show(allLit, matrix.brightness);
  const draw = `every LED lit, at an estimated ${currentText(connection.stats().milliamps)}`;
  await sleep(clock, ALL_LIT_MS);
  // If the board reset unnoticed during the wait, this frame reveals it.
  await inspection.show(createFrame(matrix), matrix.brightness);
  const loss = inspection.losses[lossesBefore];
  if (!loss) return passed(`The board stayed up with ${draw}.`);
  if (loss === 'garbled') return notChecked('the link failed.');
  return failed(
    new Problem(
      'The board reset while the matrix was being filled: a brown-out.',
      "Plug the board straight into the computer, or lower the matrix's brightness in the rig file.",
    ),
  );
}
