// Turns clues into sums for the SAT search,
// adding redundant sums in which the cells that neighbouring clues share cancel.
import { cellAt, contains, type Point } from '../../../core/grid.ts';
import type { Puzzle } from '../puzzle.ts';
import { type Literal, literalOf } from './trail.ts';

/** Exactly `count` of these literals are true. */
interface Sum {
  readonly literals: readonly Literal[];
  readonly count: number;
}

interface Term extends Point {
  readonly sign: number;
}

const term = (x: number, y: number, sign: 1 | -1): Term => ({ x, y, sign });

/** The cells left over when the blocks round some clues are added and subtracted. */
function cellsLeftBy(clues: readonly Term[]): Term[] {
  const around = Array.from({ length: 25 }, (_, i) => ({ x: (i % 5) - 2, y: Math.floor(i / 5) - 1 }));
  const signAt = ({ x, y }: Point): number =>
    clues.reduce((sum, clue) => sum + (Math.abs(clue.x - x) <= 1 && Math.abs(clue.y - y) <= 1 ? clue.sign : 0), 0);
  return around.map((point) => ({ ...point, sign: signAt(point) })).filter(({ sign }) => sign !== 0);
}

/**
 * Ways to add and subtract nearby clues. The first, a clue alone, is enough to state the puzzle. In the others the
 * shared cells cancel. Clause learning is slow to discover those sums, and stating them removes all but a few per cent
 * of the conflicts.
 */
const PATTERNS = [
  [term(0, 0, 1)],
  [term(0, 0, 1), term(1, 0, -1)],
  [term(0, 0, 1), term(0, 1, -1)],
  [term(0, 0, 1), term(1, 1, -1)],
  [term(0, 0, 1), term(-1, 1, -1)],
  [term(0, 0, 1), term(1, 0, -1), term(0, 1, -1), term(1, 1, 1)],
].map((clues) => ({ clues, cells: cellsLeftBy(clues) }));

/** The sums that start from the clue at `origin`. */
export function sumsAt(puzzle: Puzzle, origin: Point): Sum[] {
  const cellOf = ({ x, y }: Term): number => {
    const point = { x: origin.x + x, y: origin.y + y };
    return contains(puzzle, point) ? cellAt(puzzle, point) : -1;
  };
  const clueOf = (at: Term): number | null => (cellOf(at) < 0 ? null : puzzle.clues[cellOf(at)]);
  return PATTERNS.filter(({ clues }) => clues.every((at) => clueOf(at) !== null)).map(({ clues, cells }) => {
    const literals: Literal[] = [];
    let count = clues.reduce((sum, at) => sum + at.sign * (clueOf(at) ?? 0), 0);
    for (const at of cells) {
      const cell = cellOf(at);
      if (cell < 0) continue;
      // To subtract "is a mine" is to add "is clear" and take one away.
      literals.push(literalOf(cell, at.sign > 0 ? 1 : 0));
      if (at.sign < 0) count++;
    }
    return { literals, count };
  });
}
