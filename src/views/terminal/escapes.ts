// Turns a canvas into the ANSI escape sequences that draw it. It compares the canvas with the one that is on screen,
// and sends only the cells that differ.
import { type Colour, channels } from '../../core/colour.ts';
import { clamp } from '../../core/grid.ts';
import { BOLD, type Canvas, COVERED, STANDOUT, UNDERLINE } from './canvas.ts';

export type ColourDepth = 'none' | '256' | 'true';

const CSI = '\x1b[';

/** The alternate screen, with no cursor, no wrapping at the edge, and pastes marked so that they are not played. */
export const ENTER = `${CSI}?1049h${CSI}?25l${CSI}?7l${CSI}?2004h`;
export const LEAVE = `${CSI}0m${CSI}?2004l${CSI}?7h${CSI}?25h${CSI}?1049l`;

/** xterm's 6 × 6 × 6 cube starts at 16, and its 24 greys (8, 18, … 238) at 232. */
const CUBE_LEVELS = [0, 95, 135, 175, 215, 255];

function nearestOf256(colour: Colour): number {
  const values = channels(colour);
  const most = Math.max(...values);
  const spread = most - Math.min(...values);
  // Only a colourless or very dark value becomes a grey.
  // A dim colour may be nearer to a grey too, but must keep its hue.
  if (spread < 32 || most < 48) {
    const mean = (values[0] + values[1] + values[2]) / 3;
    return mean < 4 ? 16 : mean > 246 ? 231 : 232 + clamp(Math.round((mean - 8) / 10), 0, 23);
  }
  const [red, green, blue] = values.map((value) =>
    CUBE_LEVELS.reduce(
      (best, level, i) => (Math.abs(level - value) < Math.abs(CUBE_LEVELS[best] - value) ? i : best),
      0,
    ),
  );
  return 16 + 36 * red + 6 * green + blue;
}

function colourCode(colour: Colour, palette: ColourDepth): string {
  return palette === 'true' ? `2;${channels(colour).join(';')}` : `5;${nearestOf256(colour)}`;
}

/** What the terminal would draw with next; -1 where that is not known. */
interface Pen {
  ink: number;
  paper: number;
  emphasis: number;
}

function changePen(pen: Pen, canvas: Canvas, cell: number, palette: ColourDepth): string {
  const codes: string[] = [];
  const emphasis = canvas.emphases[cell];
  if (emphasis !== pen.emphasis) {
    Object.assign(pen, { emphasis, ink: -1, paper: -1 });
    codes.push('0');
    if (emphasis & BOLD) codes.push('1');
    if (emphasis & UNDERLINE) codes.push('4');
    if (emphasis & STANDOUT && palette === 'none') codes.push('7');
  }
  if (palette !== 'none' && canvas.inks[cell] !== pen.ink && canvas.glyphs[cell] !== ' ') {
    pen.ink = canvas.inks[cell];
    codes.push(`38;${colourCode(pen.ink, palette)}`);
  }
  if (palette !== 'none' && canvas.papers[cell] !== pen.paper) {
    pen.paper = canvas.papers[cell];
    codes.push(`48;${colourCode(pen.paper, palette)}`);
  }
  return codes.length > 0 ? `${CSI}${codes.join(';')}m` : '';
}

function sameCell(a: Canvas, b: Canvas, cell: number, palette: ColourDepth): boolean {
  if (a.glyphs[cell] !== b.glyphs[cell] || a.emphases[cell] !== b.emphases[cell]) return false;
  return palette === 'none' || (a.papers[cell] === b.papers[cell] && a.inks[cell] === b.inks[cell]);
}

/** The escape sequences that change the window from `shown` to `next`. With no `shown`, every cell is drawn. */
export function escapesBetween(shown: Canvas | undefined, next: Canvas, palette: ColourDepth): string {
  const pen: Pen = { ink: -1, paper: -1, emphasis: -1 };
  let text = '';
  let cursor = -1;
  for (let cell = 0; cell < next.glyphs.length; cell++) {
    const glyph = next.glyphs[cell];
    if (glyph === COVERED || (shown && sameCell(shown, next, cell, palette))) continue;
    const x = cell % next.width;
    if (cell !== cursor || x === 0) text += `${CSI}${(cell - x) / next.width + 1};${x + 1}H`;
    text += changePen(pen, next, cell, palette) + glyph;
    // Terminals disagree on how wide some characters are, so the place of the next one is stated afresh.
    cursor = glyph.length === 1 && glyph < '\u2600' ? cell + 1 : -1;
  }
  // Mode 2026 asks the terminal to show the change all at once. One that lacks it ignores it.
  return text && `${CSI}?2026h${text}${CSI}?2026l`;
}
