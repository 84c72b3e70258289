// A dragon in the terminal: its cells in its own colour, joined by a line along its spine.
import { WHITE } from '../../core/colour.ts';
import type { Dragon } from '../../core/game.ts';
import { cellAt, contains, DIRECTIONS, type Direction, moved, type Size, samePoint } from '../../core/grid.ts';
import { asSeen, inkOn } from '../light.ts';
import { BOLD, type Style } from './canvas.ts';

export interface Segment {
  /** One string for each row of the cell. */
  readonly rows: readonly string[];
  readonly style: Style;
}

const HEADS: Record<Direction, string> = { up: '▲', right: '►', down: '▼', left: '◄' };
/** By the sum of the sides that are joined: 1 for up, 2 for right, 4 for down and 8 for left. */
const JOINTS = '•╹╺┗╻┃┏┣╸┛━┻┓┫┳╋';

/** Each of the dragon's cells, by its index on the board, for cells of this many columns and rows. */
export function segmentsOf(board: Size, dragon: Dragon, scale: Size): Map<number, Segment> {
  const { body, heading, crest, crashed } = dragon;
  const skin = asSeen(dragon.colour);
  const spine = { paper: skin, ink: crest === undefined ? inkOn(skin) : asSeen(crest), emphasis: BOLD };
  const indent = scale.width > 2 ? 1 : 0;
  const segments = body.flatMap((at, place): [number, Segment][] => {
    if (!contains(board, at)) return [];
    const joins = (side: Direction): boolean =>
      [body[place - 1], body[place + 1]].some((other) => other && samePoint(other, moved(at, side)));
    const sides = DIRECTIONS.reduce((sum, side, bit) => sum + (Number(joins(side)) << bit), 0);
    const middle = place > 0 ? JOINTS[sides] : crashed ? 'X' : HEADS[heading];
    const arm = (side: Direction, columns: number): string => (joins(side) ? '━' : ' ').repeat(columns);
    const rows = [
      arm('left', indent) + middle + arm('right', scale.width - indent - 1),
      ...new Array<string>(scale.height - 1).fill(joins('down') ? `${' '.repeat(indent)}┃` : ''),
    ];
    return [[cellAt(board, at), { rows, style: place > 0 ? spine : { paper: WHITE, ink: skin, emphasis: BOLD } }]];
  });
  return new Map(segments.reverse());
}
