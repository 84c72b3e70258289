// Mosaic's hints. The SAT search first checks that some layout agrees with the player's marks. The hint is then the
// nearest step of constraint propagation, or failing that what enumerating the layouts shows.
import type { Hint } from '../../core/game.ts';
import { blockOf, type Point, pointOf } from '../../core/grid.ts';
import { counted } from '../../core/text.ts';
import type { Thinking } from '../../core/thinking.ts';
import { citedCells, nearestFirst } from '../puzzles.ts';
import type { Deduction } from './logic/clue-masks.ts';
import { nearestStep } from './logic/logic-solver.ts';
import type { Mark, MosaicLayout } from './puzzle.ts';
import type { MosaicState } from './rules.ts';
import { Search } from './search/search.ts';
import { copyOf, isBroken, lacking, type Sheet } from './sheet.ts';
import { brokenClueText, clueName, sentence } from './words.ts';

/** Odds are given only when every layout has been counted. */
const MAX_LAYOUTS = 128;

const TOO_HARD: Hint = { text: 'The search reached its work limit, so there is no hint.' };
const HOLDS = ['clear', 'a mine'];

function reasonFor(sheet: Sheet, { more, fewer, mines }: Deduction): string {
  const lacks = (cell: number): string => counted(lacking(sheet, cell), 'mine');
  if (more === undefined) {
    const clue = fewer as number;
    return `${clueName(sheet, clue)} ${sheet.clues[clue] === 0 ? 'allows no mine' : 'has all its mines'}`;
  }
  if (fewer === undefined) {
    return `${clueName(sheet, more)} lacks ${lacks(more)} and has just ${counted(mines.length, 'unmarked cell')}`;
  }
  const [greater, lesser] = [clueName(sheet, more), clueName(sheet, fewer)];
  if (mines.length === 0) {
    return `${greater} must find ${lacks(more)} in cells that it shares with ${lesser}, which lacks no more than that`;
  }
  const rest = counted(mines.length, 'unshared cell');
  return `${greater} lacks ${lacks(more)}, ${lesser} lets it have at most ${lacking(sheet, fewer)} in the cells that they share, and it has just ${rest} left`;
}

/** These clues, with the mines marked in their blocks and the cells there that are still unmarked. */
function citing(sheet: Sheet, clues: readonly (number | undefined)[]): Hint['cited'] {
  const clue = clues.filter((cell) => cell !== undefined);
  const blocks = clue.flatMap((cell) => blockOf(sheet, cell));
  const marked = (mark: Mark): number[] => blocks.filter((cell) => sheet.marks[cell] === mark);
  return citedCells(sheet, { clue, mine: marked(1), undecided: marked(null) });
}

function stepHint(sheet: Sheet, cursor: Point, step: Deduction): Hint {
  const mark = step.mines.length > 0 ? 1 : 0;
  const [cell] = nearestFirst(sheet, cursor, mark ? step.mines : step.clears);
  const text = `This cell is ${HOLDS[mark]}: ${reasonFor(sheet, step)}.`;
  return { at: pointOf(sheet, cell), text, cited: citing(sheet, [step.more, step.fewer]) };
}

/** When no layout agrees with all the marks, this points at one to change. */
function* wrongMarkHint(sheet: Sheet, cursor: Point): Thinking<Hint> {
  const { marks } = sheet;
  const closest = yield* new Search(sheet, { preferred: marks }).next();
  if (closest.type !== 'layout') return TOO_HARD;
  const differing = [...marks.keys()].filter((cell) => marks[cell] !== null && marks[cell] !== closest.layout[cell]);
  const [cell] = nearestFirst(sheet, cursor, differing);
  const right = HOLDS[closest.layout[cell]];
  const alone = yield* new Search(sheet, { given: marks.map((mark, other) => (other === cell ? mark : null)) }).next();
  const verdict =
    alone.type === 'none'
      ? `This mark is wrong: the cell is ${right} in every layout that fits the clues.`
      : `No layout agrees with all your marks. Change this one: the cell is ${right} in a layout that fits the clues.`;
  const broken = blockOf(sheet, cell).find((near) => isBroken(sheet, near));
  const symptom = broken === undefined ? '' : ` ${sentence(brokenClueText(sheet, broken))}`;
  return { at: pointOf(sheet, cell), text: verdict + symptom, cited: citing(sheet, [broken]) };
}

/** Where no step is left, the layouts themselves are compared. */
function* searchHint(sheet: Sheet, cursor: Point, search: Search, first: MosaicLayout): Thinking<Hint> {
  const mineCounts: number[] = [...first];
  let layouts = 1;
  let result = yield* search.next();
  for (; result.type === 'layout' && layouts < MAX_LAYOUTS; result = yield* search.next()) {
    for (const [cell, mine] of result.layout.entries()) mineCounts[cell] += mine;
    layouts++;
    yield;
  }
  const unmarked = nearestFirst(sheet, cursor, sheet.marks.keys()).filter((cell) => sheet.marks[cell] === null);
  const isSettled = (cell: number): boolean => mineCounts[cell] === 0 || mineCounts[cell] === layouts;
  const allCounted = result.type === 'none';
  const proved = allCounted ? unmarked.find(isSettled) : undefined;
  if (proved !== undefined) {
    const text = `This cell is ${HOLDS[first[proved]]} in every layout that fits the clues and your marks.`;
    return { at: pointOf(sheet, proved), text };
  }
  const free = unmarked.find((cell) => !isSettled(cell));
  if (free === undefined) return TOO_HARD;
  const at = pointOf(sheet, free);
  if (!allCounted) return { at, text: 'Many layouts fit, with and without a mine here. Either mark can win.' };
  return {
    at,
    text: `Nothing can be proved: ${layouts} layouts fit, ${mineCounts[free]} with a mine here. Either mark can win.`,
    odds: mineCounts.map((count, cell) => (sheet.marks[cell] === null ? count / layouts : null)),
  };
}

/**
 * A wrong mark comes first, since reasoning from it would mislead; then the simplest step; then what a search shows.
 */
export function* hint({ ready, sheet: live, cursor }: MosaicState): Thinking<Hint> {
  if (!ready) return { text: 'The puzzle is still being made.' };
  const sheet = copyOf(live);
  if (sheet.metCount === sheet.clueCount) return { text: 'Every clue is met.' };
  const search = new Search(sheet, { given: sheet.marks });
  const result = yield* search.next();
  if (result.type === 'limit') return TOO_HARD;
  if (result.type === 'none') return yield* wrongMarkHint(sheet, cursor);
  const step = nearestStep(sheet, cursor);
  return step ? stepHint(sheet, cursor, step) : yield* searchHint(sheet, cursor, search, result.layout);
}
