import type { Size } from '../../core/grid.ts';
import { counted, placeOf } from '../../core/text.ts';
import type { Puzzle } from './puzzle.ts';
import { lacking, type Sheet } from './sheet.ts';

const MAX_CLUES_NAMED = 8;

/** `the 4 at row 2, column 7`. */
export function clueName(puzzle: Puzzle, cell: number): string {
  return `the ${puzzle.clues[cell]} at ${placeOf(puzzle, cell)}`;
}

export function sentence(text: string): string {
  return `${text[0].toUpperCase()}${text.slice(1)}.`;
}

/** What is wrong with a broken clue. */
export function brokenClueText(sheet: Sheet, cell: number): string {
  const lacks = lacking(sheet, cell);
  const excess = lacks < 0 ? counted(-lacks, 'mine') : counted(lacks - sheet.unmarkedNear[cell], 'clear cell');
  return `${clueName(sheet, cell)} has ${excess} too many`;
}

export function describeClash(puzzle: Puzzle, clash: readonly number[]): string {
  if (clash.length === 1) return `No layout fits: ${clueName(puzzle, clash[0])} counts more mines than it has cells.`;
  const names = clash.slice(0, MAX_CLUES_NAMED).map((cell) => clueName(puzzle, cell));
  if (clash.length > names.length) names.push(`${clash.length - names.length} more`);
  return `No layout fits. These ${clash.length} clues cannot all be met: ${names.join('; ')}.`;
}

/** `differing` are the cells in which a second layout differs: none, if there is no second. */
export function describeLayouts(size: Size, differing: readonly number[]): string {
  if (differing.length === 0) return 'This is the only layout that fits.';
  const where = `${counted(differing.length, 'cell')}, starting at ${placeOf(size, differing[0])}`;
  return `This layout fits, and so does another, which differs in ${where}.`;
}
