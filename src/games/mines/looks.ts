import { BLACK, type Colour, GREEN, RED, rgb, WHITE } from '../../core/colour.ts';
import type { GridCell } from '../../core/game.ts';
import { FLAGGED, isOpen } from './position.ts';
import type { MinesState } from './state.ts';

/** The colours for 0, 1, 2, 3, and 4 or more. A colour-blind player could not tell a sixth colour from these. */
export const NUMBER_COLOURS: readonly Colour[] = [
  rgb(0, 16, 6),
  rgb(0, 10, 160),
  rgb(0, 130, 90),
  rgb(255, 200, 0),
  rgb(255, 60, 200),
];

export const CURSOR_COLOUR = WHITE;

export const LOOKS = {
  closed: { colour: BLACK, symbol: '·', art: 'raised' },
  flag: { colour: rgb(70, 40, 70), symbol: 'F', art: 'flag' },
  wrongFlag: { colour: rgb(70, 40, 70), symbol: 'x', art: 'wrongFlag' },
  mine: { colour: RED, symbol: '*', art: 'mine' },
  exploded: { colour: RED, symbol: 'X', art: 'blast' },
} as const satisfies Record<string, GridCell>;

const COLOURED_NUMBERS: readonly GridCell[] = [...'012345678'].map((symbol, number) => ({
  colour: NUMBER_COLOURS[Math.min(number, NUMBER_COLOURS.length - 1)],
  symbol,
  art: 'sunken',
  ...(number > 0 && { clue: number }),
}));
const PLAIN_NUMBERS: readonly GridCell[] = COLOURED_NUMBERS.map((look) => ({ ...look, colour: GREEN }));

export function lookOfNumber(number: number, plain: boolean): GridCell {
  return (plain ? PLAIN_NUMBERS : COLOURED_NUMBERS)[number];
}

/** How a cell looks, on the matrix and on a screen. The mines show only once the game is over. */
export function lookOf({ cells, field, outcome, exploded, view }: MinesState, cell: number): GridCell {
  if (isOpen(cells[cell])) return lookOfNumber(cells[cell], view.plain);
  const flagged = cells[cell] === FLAGGED;
  if (outcome === 'playing' || field.type !== 'laid') return flagged ? LOOKS.flag : LOOKS.closed;
  if (!field.layout[cell]) return flagged ? LOOKS.wrongFlag : LOOKS.closed;
  if (flagged || outcome === 'won') return LOOKS.flag;
  return cell === exploded ? LOOKS.exploded : LOOKS.mine;
}
