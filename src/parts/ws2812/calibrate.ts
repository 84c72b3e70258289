import { rgb } from '../../core/colour.ts';
import { BoardError, Problem } from '../../core/errors.ts';
import { createFrame } from '../../core/frame.ts';
import { layOut } from '../../rig/layout.ts';
import { currentText, hasOwnSupply, USB_BUDGET_MILLIAMPS } from '../../rig/power.ts';
import { profileOf } from '../../rig/profiles/profiles.ts';
import { MAX_NODE_PIXEL_LEDS, type Matrix, type Rig } from '../../rig/rig.ts';
import type { CalibrationStep, Inspection, ProbeContext, Prompts } from '../inspection.ts';
import { lightRuns, preview, probingMatrix } from './chain.ts';
import { findColourOrder } from './colour-order.ts';
import { findLayout } from './find-layout.ts';
import { MAX_LEAST_LEVEL, mostLeds, SUPPLY_MILLIAMPS } from './keys.ts';
import { budgetMilliampsOf, leastMilliamps } from './power.ts';
import { testPicture, testPictureQuestion } from './test-picture.ts';

const LEVELS = [1, 2, 3, 4, 6, 8, 12];
/** The test of the least level lights this many pixels: enough to be seen, and too few for the current limit to dim. */
const LIT_PIXELS = 24;

/** Raises some LEDs from the lowest value there is, until the user sees them light. */
async function findLeastLevel({ inspection, prompts }: CalibrationStep, matrix: Matrix): Promise<number> {
  const pixels = matrix.ledOfPixel.flatMap((led, pixel) => (led < 0 ? [] : pixel)).slice(0, LIT_PIXELS);
  const frame = createFrame(matrix);
  for (const level of LEVELS) {
    for (const pixel of pixels) frame.pixels[pixel] = rgb(level, level, level);
    await preview(inspection, { ...matrix, gamma: 1, leastLevel: 1 }, frame, 1);
    const question = `The top LEDs are at ${level} of 255. Shade them: do they glow at all?`;
    if (await prompts.confirm(question, false)) return level;
  }
  return MAX_LEAST_LEVEL;
}

/** Calibration opens the board with the longest chain that the firmware takes, so that any panel lights to its end. */
export function probe(matrix: Matrix, { board, stockFirmware }: ProbeContext): Matrix {
  return probingMatrix(matrix, stockFirmware || matrix.driver === 'node-pixel' ? MAX_NODE_PIXEL_LEDS : board.maxLeds);
}

async function looksRight(inspection: Inspection, prompts: Prompts, matrix: Matrix): Promise<boolean> {
  await preview(inspection, matrix, testPicture(matrix));
  return prompts.confirm(testPictureQuestion(matrix));
}

function noLayout(probing: Rig, triedLeds: number): Problem {
  const { maxLeds } = profileOf(probing);
  return new Problem(
    `Those answers fit no grid of up to ${triedLeds} LEDs.`,
    probing.matrix.ledCount < maxLeds
      ? `For up to ${maxLeds}, run \`pixelrig flash\` first.`
      : 'For an odd shape, turned panels or hidden LEDs, write `map` or `skip` by hand: see docs/rig-files.md.',
  );
}

/** One round of questions. It returns what went wrong, where another round could mend it. */
async function askAbout(inspection: Inspection, prompts: Prompts, base: Matrix): Promise<Matrix | Problem> {
  const { rig } = inspection.board;
  const colourOrder = await findColourOrder(inspection, prompts);
  if (typeof colourOrder !== 'string') return colourOrder;
  const maxLeds = mostLeds(rig.matrix.ledCount, colourOrder);
  const layout = await findLayout({ prompts, maxLeds, light: (runs) => lightRuns(inspection, colourOrder, runs) });
  if (!layout) return noLayout(rig, maxLeds);
  const { width, height } = layout;
  const matrix = { ...base, width, height, ledCount: width * height, ledOfPixel: layOut(layout), colourOrder };
  return (await looksRight(inspection, prompts, matrix)) ? matrix : noLayout(rig, maxLeds);
}

async function findWiring(inspection: Inspection, prompts: Prompts, base: Matrix): Promise<Matrix> {
  for (;;) {
    const found = await askAbout(inspection, prompts, base);
    if (!(found instanceof Problem)) return found;
    await prompts.note(`${found.reason}\n${found.remedy}`);
    if (!(await prompts.confirm('Try the matrix again?'))) throw new BoardError(found.reason, found.remedy);
  }
}

/** Reads a current as it is printed on a supply, such as `2`, `2,5 A` or `800 mA`. */
function milliampsIn(answer: string): number {
  const [, digits, unit] = /^\s*(\d+(?:[.,]\d+)?)\s*(m?a)?\s*$/i.exec(answer) ?? [];
  return Math.round(Number(digits?.replace(',', '.')) * (unit?.toLowerCase() === 'ma' ? 1 : 1000));
}

/** The rating of the matrix's own supply, or undefined if it runs from USB. */
async function askSupply(prompts: Prompts, matrix: Matrix): Promise<number | undefined> {
  const least = Math.max(SUPPLY_MILLIAMPS.min, leastMilliamps(matrix));
  if (least > USB_BUDGET_MILLIAMPS) {
    await prompts.note(`${matrix.ledCount} LEDs are more than USB can power. They need a 5 V supply of their own.`);
  } else {
    const choices = [
      { value: false, label: "From the board's 5V pin" },
      { value: true, label: 'From a 5 V supply of its own' },
    ];
    const own = await prompts.select('How is the matrix powered?', hasOwnSupply(matrix) ? choices.reverse() : choices);
    if (!own) return undefined;
  }
  const answer = await prompts.text('How many amps does the supply give?', {
    fallback: hasOwnSupply(matrix) ? String(matrix.supplyMilliamps / 1000) : '',
    validate: (typed) =>
      milliampsIn(typed) >= least && milliampsIn(typed) <= SUPPLY_MILLIAMPS.max
        ? undefined
        : `Give the figure on its label, such as 2 or 800 mA. These LEDs need ${currentText(least)} or more.`,
  });
  return milliampsIn(answer);
}

/** A matrix that a rig file describes already is kept if it looks right, whatever its shape. */
export async function calibrate(step: CalibrationStep, base: Matrix): Promise<Matrix | undefined> {
  const { inspection, prompts, known } = step;
  const { drivesWs2812, otherBoard } = inspection.abilities();
  if (!drivesWs2812) {
    await prompts.note(
      `This firmware cannot drive WS2812 LEDs, so the picture will be on the screen.\n${otherBoard?.getPixels}`,
    );
    return known ? base : undefined;
  }
  await prompts.note('Set the matrix the way up that you will play on it. The LEDs will be dim.');
  const kept = known && (await looksRight(inspection, prompts, base));
  const matrix = kept ? base : await findWiring(inspection, prompts, base);
  const leastLevel = await findLeastLevel(step, matrix);
  const supplyMilliamps = await askSupply(prompts, matrix);
  return {
    ...matrix,
    leastLevel,
    supplyMilliamps,
    budgetMilliamps: budgetMilliampsOf(matrix, supplyMilliamps),
  };
}
