import { BLACK, type Colour, channels, hsv } from './colour.ts';
import type { Frame } from './frame.ts';
import { toRows } from './grid.ts';

/** Each letter with the hue, in degrees, at which its range ends. */
const HUES = [
  ['r', 15],
  ['o', 40],
  ['y', 75],
  ['g', 150],
  ['c', 200],
  ['b', 260],
  ['v', 285],
  ['m', 340],
  ['r', 360],
] as const;

const BRIGHT = 128;

function letterOf(colour: Colour): string {
  const [red, green, blue] = channels(colour);
  const most = Math.max(red, green, blue);
  if (most === 0) return '.';
  const spread = most - Math.min(red, green, blue);
  let letter = 'w';
  if (spread > most / 4) {
    const sixths =
      most === red ? (green - blue) / spread : most === green ? 2 + (blue - red) / spread : 4 + (red - green) / spread;
    const hue = (sixths * 60 + 360) % 360;
    letter = (HUES.find(([, end]) => hue < end) ?? HUES[0])[0];
  }
  return most >= BRIGHT ? letter.toUpperCase() : letter;
}

const HUE_OF_LETTER: Record<string, number> = { r: 0, o: 22, y: 47, g: 125, c: 185, b: 225, v: 270, m: 310, w: 0 };

/** A colour that `frameToText` writes as this letter. Any other character is dark. */
export function colourOfLetter(letter: string): Colour {
  const small = letter.toLowerCase();
  const hue = HUE_OF_LETTER[small];
  return hue === undefined ? BLACK : hsv(hue, small === 'w' ? 0 : 1, letter === small ? 0.25 : 1);
}

/**
 * A frame as rows of letters, for a snapshot: `.` is dark; Red, Orange, Yellow, Green, Cyan, Blue, Violet, Magenta
 * and White are capitals when bright and small letters when dim.
 */
export function frameToText(frame: Frame): string {
  return toRows(frame, frame.pixels)
    .map((row) => row.map(letterOf).join(''))
    .join('\n');
}
