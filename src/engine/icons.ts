// Pictures of up to 8 × 8 that say at a glance what a scrolling word takes seconds to. Each reads in one colour too.
import { type Frame, fillRect } from '../core/frame.ts';
import { colourOfLetter } from '../core/frame-text.ts';
import type { Icon } from '../core/game.ts';
import type { Size } from '../core/grid.ts';

export const ICON_SIDE = 8;

export const ICONS = {
  play: ['..G.....', '..GG....', '..GGG...', '..GGGG..', '..GGG...', '..GG....', '..G.....'],
  again: ['..GGG.G.', '.G...GG.', 'G...GGG.', 'G.......', 'G.....G.', '.G...G..', '..GGG...'],
  home: ['...RR...', '..RRRR..', '.RRRRRR.', 'RRRRRRRR', '.CC..CC.', '.CC..CC.', '.CC..CC.'],
  hint: ['..YYYY..', '.YYYYYY.', '.YYYYYY.', '.YYYYYY.', '..YYYY..', '........', '...WW...'],
  cup: ['YYYYYYYY', 'Y.YYYY.Y', '.YYYYYY.', '..YYYY..', '...YY...', '...YY...', '..OOOO..'],
  hourglass: ['.OOOOOO.', '.W....W.', '..W..W..', '...YY...', '..WYYW..', '.WYYYYW.', '.OOOOOO.'],
  hand: ['..O.O.O.', '..O.O.O.', '..O.O.O.', 'O.OOOOO.', '.OOOOOO.', '..OOOO..'],
} as const satisfies Record<string, Icon>;

export function fitsIcon({ width, height }: Size): boolean {
  return Math.min(width, height) >= ICON_SIDE;
}

/** Draws an icon in the middle of the frame, as large as will fit, and `dropRows` of its own rows lower. */
export function drawIcon(frame: Frame, icon: Icon, dropRows = 0): void {
  const scale = Math.floor(Math.min(frame.width, frame.height) / ICON_SIDE);
  const left = (frame.width - scale * Math.max(...icon.map(({ length }) => length))) >> 1;
  const top = ((frame.height - scale * icon.length) >> 1) + scale * dropRows;
  const dot = { width: scale, height: scale };
  icon.forEach((row, y) => {
    for (let x = 0; x < row.length; x++) {
      fillRect(frame, { x: left + scale * x, y: top + scale * y }, dot, colourOfLetter(row[x]));
    }
  });
}
