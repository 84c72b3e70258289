// Finds how a WS2812 chain runs through its matrix, by lighting some LEDs and asking the user what they see. If the user
// does not know the size, the length and the number of the lines are each found by a binary search.

import { BLUE, WHITE } from '../../core/colour.ts';
import type { Size } from '../../core/grid.ts';
import { CHAIN_DIRECTIONS, CORNERS, type LedLayout, type Route } from '../../rig/layout.ts';
import type { Prompts } from '../inspection.ts';
import { askCount } from '../inspection.ts';
import type { LedRun } from './chain.ts';

interface LayoutProbe {
  readonly prompts: Prompts;
  /** The most LEDs that the board can light. */
  readonly maxLeds: number;
  light(runs: readonly LedRun[]): Promise<void>;
}

/** What a chain is made of: LEDs, or whole panels of them. */
interface Unit {
  readonly noun: 'LED' | 'panel';
  readonly ledCount: number;
  /** What the units make up. */
  readonly whole: string;
}

type Verdict = 'short' | 'exact' | 'past';

const COMMON_PANELS = [
  { value: { width: 16, height: 16 }, label: '16×16' },
  { value: { width: 8, height: 8 }, label: '8×8' },
  { value: { width: 32, height: 8 }, label: '32 across and 8 down' },
  { value: { width: 8, height: 32 }, label: '8 across and 32 down' },
];
const OTHER_SIZE = { value: undefined, label: 'Another size, a strip, or I do not know' };
const TILED = { value: 'tiled', label: 'Several panels of one kind, chained together' } as const;

/** The sides of common panels, and then the lengths of common strips. */
const COMMON_SIDES = [8, 16, 32, 60, 144, 300];
/**
 * The most LEDs to light in one panel. With more, the current limit would dim two lit panels until some LEDs were dark.
 */
const MOST_LIT_IN_PANEL = 64;

function unitRun({ ledCount }: Unit, place: number, colour: number): LedRun {
  return { first: place * ledCount, count: Math.min(ledCount, MOST_LIT_IN_PANEL), colour };
}

function lineNoun(direction: Route['direction']): string {
  return direction === 'rows' ? 'row' : 'column';
}

/**
 * A binary search by questions. Common sizes are tried first, so most panels take a question or two. Undefined if the
 * answers rule out all.
 */
async function search(
  least: number,
  most: number,
  judge: (guess: number) => Promise<Verdict>,
): Promise<number | undefined> {
  let [low, high] = [least, most];
  while (low <= high) {
    const guess = COMMON_SIDES.find((side) => side >= low && side <= high) ?? (low + high) >> 1;
    const verdict = await judge(guess);
    if (verdict === 'exact') return guess;
    if (verdict === 'short') low = guess + 1;
    else high = guess - 1;
  }
  return undefined;
}

type Beginning = Omit<Route, 'serpentine'>;

function describeBeginning({ start, direction }: Beginning): string {
  const beside = start.endsWith('left') ? 'to its right' : 'to its left';
  const next = direction === 'rows' ? beside : start.startsWith('top') ? 'below it' : 'above it';
  return `White in the ${start.replace('-', ' ')} corner, and blue ${next}`;
}

async function findBeginning({ prompts, light }: LayoutProbe, unit: Unit): Promise<Beginning | undefined> {
  await light([unitRun(unit, 0, WHITE), unitRun(unit, 1, BLUE)]);
  const beginnings = CORNERS.flatMap((start) => CHAIN_DIRECTIONS.map((direction) => ({ start, direction })));
  return prompts.select<Beginning | undefined>(`Two ${unit.noun}s are lit. Where on ${unit.whole}?`, [
    ...beginnings.map((value) => ({ value, label: describeBeginning(value) })),
    { value: undefined, label: 'In no corner' },
  ]);
}

/** The first unit of the second line is either beside the very first, or at the far end. */
async function findSerpentine({ prompts, light }: LayoutProbe, unit: Unit, lineLength: number): Promise<boolean> {
  await light([unitRun(unit, 0, BLUE), unitRun(unit, lineLength, WHITE)]);
  return prompts.select(`Is the white ${unit.noun} right next to the blue one?`, [
    { value: false, label: 'Yes' },
    { value: true, label: 'No, it is at the far side' },
  ]);
}

function findLineLength(
  { prompts, light, maxLeds }: LayoutProbe,
  { whole }: Unit,
  line: string,
): Promise<number | undefined> {
  return search(1, maxLeds, async (guess) => {
    const blueCount = Math.min(guess - 1, MOST_LIT_IN_PANEL);
    await light([
      { first: guess - 1 - blueCount, count: blueCount, colour: BLUE },
      { first: guess - 1, count: 1, colour: WHITE },
    ]);
    return prompts.select(`A blue line ends in a white LED, number ${guess}. Where on ${whole}?`, [
      { value: 'exact', label: `At the very end of the first ${line}` },
      { value: 'short', label: `Short of the end of the first ${line}` },
      { value: 'past', label: `In another ${line}, or not there at all` },
    ]);
  });
}

/** Finds how many rows or columns there are. If no second one ever lights, the matrix is a strip. */
async function findLineCount(
  probe: LayoutProbe,
  { whole }: Unit,
  line: string,
  length: number,
): Promise<number | undefined> {
  let sawWhite = false;
  const count = await search(2, Math.floor(probe.maxLeds / length), async (guess) => {
    await probe.light([
      { first: 0, count: length, colour: BLUE },
      { first: (guess - 1) * length, count: length, colour: WHITE },
    ]);
    const verdict = await probe.prompts.select<Verdict>(
      `The first ${line} is blue. Where on ${whole} is the white one, number ${guess}?`,
      [
        { value: 'exact', label: 'Along the far edge' },
        { value: 'short', label: 'Short of the far edge' },
        { value: 'past', label: 'Not there at all' },
      ],
    );
    sawWhite ||= verdict !== 'past';
    return verdict;
  });
  return sawWhite ? count : 1;
}

async function searchForSize(probe: LayoutProbe, unit: Unit, direction: Route['direction']): Promise<Size | undefined> {
  const length = await findLineLength(probe, unit, lineNoun(direction));
  const count = length && (await findLineCount(probe, unit, lineNoun(direction), length));
  if (!length || !count) return undefined;
  return direction === 'rows' ? { width: length, height: count } : { width: count, height: length };
}

async function findPanel(probe: LayoutProbe, whole: string, told?: Size): Promise<(Size & Route) | undefined> {
  const unit: Unit = { noun: 'LED', ledCount: 1, whole };
  if (!told) await probe.prompts.note('The ends of a strip count as its corners.');
  else if (told.width * told.height > probe.maxLeds) return undefined;
  const beginning = await findBeginning(probe, unit);
  const size = beginning && (told ?? (await searchForSize(probe, unit, beginning.direction)));
  // Large panels are mostly the flexible kind, which is serpentine, and small ones mostly are not.
  return size && { ...size, ...beginning, serpentine: size.width * size.height > 64 };
}

async function findTiles(probe: LayoutProbe, panel: Size): Promise<LedLayout['tiles']> {
  const unit: Unit = { noun: 'panel', ledCount: panel.width * panel.height, whole: 'the whole matrix' };
  const most = (lines: number): number => Math.floor(probe.maxLeds / unit.ledCount / lines);
  const across = await askCount(probe.prompts, 'How many panels across?', most(1));
  const down = await askCount(probe.prompts, 'How many panels down?', most(across));
  if (unit.ledCount > MOST_LIT_IN_PANEL) await probe.prompts.note('To save power, only part of a panel will light.');
  const beginning = await findBeginning(probe, unit);
  if (!beginning) return undefined;
  const lineLength = beginning.direction === 'rows' ? across : down;
  const serpentine = across > 1 && down > 1 && (await findSerpentine(probe, unit, lineLength));
  return { across, down, ...beginning, serpentine };
}

/**
 * Finds how the chain runs. Whether a panel is serpentine is only a guess, which the test picture settles. Undefined if
 * the answers fit no layout that the board can drive.
 */
export async function findLayout(probe: LayoutProbe): Promise<LedLayout | undefined> {
  const { prompts } = probe;
  const sizes = [...COMMON_PANELS, TILED, OTHER_SIZE];
  const size = await prompts.select<Size | 'tiled' | undefined>('What size is the matrix?', sizes);
  if (size !== 'tiled') return findPanel(probe, 'the matrix', size);
  const each = await prompts.select<Size | undefined>('What size is each panel?', [...COMMON_PANELS, OTHER_SIZE]);
  const panel = await findPanel(probe, 'the first panel', each);
  const tiles = panel && (await findTiles(probe, panel));
  return tiles && { ...panel, width: panel.width * tiles.across, height: panel.height * tiles.down, tiles };
}
