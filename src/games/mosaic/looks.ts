import { BLACK, type Colour, RED, rgb } from '../../core/colour.ts';
import type { GridCell, Status, WholeGrid } from '../../core/game.ts';
import type { Point } from '../../core/grid.ts';
import { blink, ticksIn } from '../../core/time.ts';
import { isBroken, isUnfinished, lacking, type Sheet } from './sheet.ts';

/**
 * No ten colours stay apart for a colour-blind eye, so an LED shows how many mines its clue still lacks: 0, 1, 2, 3,
 * or more. That number falls into this range as the marks draw near.
 */
export const LACKING_COLOURS = [rgb(20, 0, 20), rgb(0, 10, 160), rgb(0, 130, 90), rgb(255, 200, 0), rgb(255, 60, 200)];
/** Indexed by the mark: clear, then mine. */
export const MARK_COLOURS = [rgb(0, 16, 6), rgb(110, 40, 0)];
/** To a red-blind or green-blind eye this is the colour of a mine, so it blinks. */
export const BROKEN = RED;

const GLIMPSE_PERIOD = ticksIn(2);
const GLIMPSE_TICKS = ticksIn(0.7);

/** For a view that has one character for a cell: the clues 0 to 9, then no clue. Low is clear, and raised is a mine. */
const SYMBOLS = { unmarked: '0123456789 ', marked: ['₀₁₂₃₄₅₆₇₈₉·', '⁰¹²³⁴⁵⁶⁷⁸⁹*'] };
const MARK_NAMES = ['clear', 'mine'] as const;
const MARK_ARTS = ['sunken', 'mine'] as const;

function lackingColour(sheet: Sheet, cell: number): Colour {
  return LACKING_COLOURS[Math.min(lacking(sheet, cell), LACKING_COLOURS.length - 1)];
}

function unbrokenColour(sheet: Sheet, cell: number): Colour {
  const mark = sheet.marks[cell];
  if (mark !== null) return MARK_COLOURS[mark];
  return sheet.clues[cell] === null ? BLACK : lackingColour(sheet, cell);
}

export function steadyColour(sheet: Sheet, cell: number): Colour {
  return isBroken(sheet, cell) ? BROKEN : unbrokenColour(sheet, cell);
}

/**
 * The colour of a cell's LED. It has both a mark and a clue to show, so a marked cell briefly shows its clue's colour
 * every two seconds, until the clue's block is all marked.
 */
export function ledColour(sheet: Sheet, cell: number, tick: number): Colour {
  if (sheet.clues[cell] === null) return unbrokenColour(sheet, cell);
  if (isBroken(sheet, cell)) return blink(tick, 2) ? BROKEN : BLACK;
  const glimpsed = isUnfinished(sheet, cell) && tick % GLIMPSE_PERIOD >= GLIMPSE_PERIOD - GLIMPSE_TICKS;
  return glimpsed ? lackingColour(sheet, cell) : unbrokenColour(sheet, cell);
}

function screenCell(sheet: Sheet, cell: number): GridCell {
  const [clue, mark] = [sheet.clues[cell], sheet.marks[cell]];
  const symbols = mark === null ? SYMBOLS.unmarked : SYMBOLS.marked[mark];
  return {
    colour: steadyColour(sheet, cell),
    symbol: symbols.at(clue ?? -1),
    art: mark === null ? 'raised' : MARK_ARTS[mark],
    ...(clue !== null && { clue }),
    ...(mark !== null && { mark: MARK_NAMES[mark] }),
    ...(isBroken(sheet, cell) && { broken: true }),
  };
}

export function wholeGrid(sheet: Sheet, cursor?: Point): WholeGrid {
  const cells = sheet.clues.map((_, cell) => screenCell(sheet, cell));
  return { width: sheet.width, height: sheet.height, cells, cursor, numbered: true };
}

export const LEGEND: NonNullable<Status['legend']> = [
  { colour: MARK_COLOURS[1], symbol: '*', mark: 'mine', art: 'mine', label: 'mine' },
  { colour: MARK_COLOURS[0], symbol: '·', mark: 'clear', art: 'sunken', label: 'clear' },
  ...LACKING_COLOURS.map((colour, count) => ({
    colour,
    art: 'raised' as const,
    label: `lacks ${count}${count === LACKING_COLOURS.length - 1 ? '+' : ''}`,
  })),
  { colour: BROKEN, broken: true, art: 'raised', label: 'broken clue' },
];
