import { rgb } from '../../core/colour.ts';
import { Problem } from '../../core/errors.ts';
import { createFrame } from '../../core/frame.ts';
import { type LedLayout, layOut } from '../../rig/layout.ts';
import { currentText, hasOwnSupply, USB_BUDGET_MILLIAMPS } from '../../rig/power.ts';
import { profileOf } from '../../rig/profiles/profiles.ts';
import { MAX_NODE_PIXEL_LEDS, type Matrix, type Rig } from '../../rig/rig.ts';
import {
  type CalibrationStep,
  Contradiction,
  type Inspection,
  type ProbeContext,
  type Prompts,
} from '../inspection.ts';
import { lightRuns, preview, probingMatrix } from './chain.ts';
import { findColourOrder } from './colour-order.ts';
import { findLayout } from './find-layout.ts';
import { MAX_LEAST_LEVEL, mostLeds, SUPPLY_MILLIAMPS } from './keys.ts';
import { budgetMilliampsOf, leastMilliamps } from './power.ts';
import { testPicture, testPictureQuestion } from './test-picture.ts';

const LEVELS = [1, 2, 3, 4, 6, 8, 12];

/** Lights one LED at each of the lowest values. Those that stay dark are the lowest, so a count says which they are. */
async function findLeastLevel({ inspection, prompts }: CalibrationStep, matrix: Matrix): Promise<number> {
  const all = matrix.ledOfPixel.flatMap((led, pixel) => (led < 0 ? [] : pixel));
  // With a gap between them, one LED's light is not taken for its neighbour's.
  const spaced = all.length < 2 * LEVELS.length ? all : all.filter((_, index) => index % 2 === 0);
  const levels = LEVELS.slice(0, spaced.length);
  const frame = createFrame(matrix);
  for (const [index, level] of levels.entries()) frame.pixels[spaced[index]] = rgb(level, level, level);
  await preview(inspection, { ...matrix, gamma: 1, leastLevel: 1 }, frame, 1);
  return prompts.select(`${levels.length} LEDs at the top are on, very faintly. Shade them: how many glow at all?`, [
    ...levels.map((value, dark) => ({ value, label: String(levels.length - dark) })),
    { value: LEVELS[levels.length] ?? MAX_LEAST_LEVEL, label: 'None' },
  ]);
}

/** Calibration opens the board with the longest chain that the firmware takes, so that any panel lights to its end. */
export function probe(matrix: Matrix, { board, stockFirmware }: ProbeContext): Partial<Rig> {
  const ledCount = stockFirmware || matrix.driver === 'node-pixel' ? MAX_NODE_PIXEL_LEDS : board.maxLeds;
  return { matrix: probingMatrix(matrix, ledCount) };
}

async function looksRight(inspection: Inspection, prompts: Prompts, matrix: Matrix): Promise<boolean> {
  await preview(inspection, matrix, testPicture(matrix));
  return prompts.confirm(testPictureQuestion(matrix));
}

function noLayout(probing: Rig, triedLeds: number): Problem {
  const { maxLeds } = profileOf(probing);
  return new Contradiction(
    `Those answers fit no grid of up to ${triedLeds} LEDs.`,
    probing.matrix.ledCount < maxLeds
      ? `For up to ${maxLeds}, run \`pixelrig flash\` first.`
      : 'For an odd shape, turned panels or hidden LEDs, write `map` or `skip` by hand: see docs/rig-files.md.',
  );
}

/** Shows the test picture. If its lines are broken, the panel runs the other way in every second line. */
async function confirmLayout(
  { inspection, prompts }: CalibrationStep,
  base: Matrix,
  layout: LedLayout,
): Promise<Matrix | undefined> {
  const { width, height, serpentine } = layout;
  const laidOut = (serpentine: boolean): Matrix => {
    return { ...base, width, height, ledCount: width * height, ledOfPixel: layOut({ ...layout, serpentine }) };
  };
  const guess = laidOut(serpentine);
  await preview(inspection, guess, testPicture(guess));
  const line = layout.direction === 'rows' ? 'green edge' : 'red row';
  const sight = await prompts.select(testPictureQuestion(guess), [
    { value: 'right', label: 'Yes' },
    ...(width > 1 && height > 1 ? [{ value: 'broken', label: `No, the ${line} is split into two dotted lines` }] : []),
    { value: 'wrong', label: 'No, something else is wrong' },
  ]);
  if (sight !== 'broken') return sight === 'right' ? guess : undefined;
  const other = laidOut(!serpentine);
  return (await looksRight(inspection, prompts, other)) ? other : undefined;
}

async function findWiring(step: CalibrationStep, base: Matrix): Promise<Matrix | Problem> {
  const { inspection, prompts } = step;
  const { rig } = inspection.board;
  const colourOrder = await findColourOrder(inspection, prompts);
  if (typeof colourOrder !== 'string') return colourOrder;
  const maxLeds = mostLeds(rig.matrix.ledCount, colourOrder);
  const layout = await findLayout({ prompts, maxLeds, light: (runs) => lightRuns(inspection, colourOrder, runs) });
  return (layout && (await confirmLayout(step, { ...base, colourOrder }, layout))) ?? noLayout(rig, maxLeds);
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
export async function calibrate(step: CalibrationStep, base: Matrix): Promise<Matrix | Problem | undefined> {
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
  const matrix = kept ? base : await findWiring(step, base);
  if (matrix instanceof Problem) return matrix;
  const leastLevel = await findLeastLevel(step, matrix);
  const supplyMilliamps = await askSupply(prompts, matrix);
  return {
    ...matrix,
    leastLevel,
    supplyMilliamps,
    budgetMilliamps: budgetMilliampsOf(matrix, supplyMilliamps),
  };
}
