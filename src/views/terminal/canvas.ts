import stringWidth from 'fast-string-width';
import type { Colour } from '../../core/colour.ts';
import type { Point, Size } from '../../core/grid.ts';
import { printable } from '../../core/text.ts';

export interface Box extends Point, Size {}

export const BOLD = 1;
export const UNDERLINE = 2;
/** Inverse video. It is used only in a terminal with no colour, to mark what colour would have marked. */
export const STANDOUT = 4;

/** Colours are screen colours. What a style leaves out stays as it was. */
export interface Style {
  readonly ink?: Colour;
  readonly paper?: Colour;
  readonly emphasis?: number;
}

/** The right half of a wide character. */
export const COVERED = '';

/** A picture of the whole window, a character cell at a time, in reading order. */
export interface Canvas extends Size {
  readonly glyphs: string[];
  readonly inks: Uint32Array;
  readonly papers: Uint32Array;
  readonly emphases: Uint8Array;
}

export function createCanvas({ width, height }: Size): Canvas {
  const cells = width * height;
  return {
    width,
    height,
    glyphs: new Array<string>(cells).fill(' '),
    inks: new Uint32Array(cells),
    papers: new Uint32Array(cells),
    emphases: new Uint8Array(cells),
  };
}

export function clear(canvas: Canvas, paper: Colour): void {
  canvas.glyphs.fill(' ');
  canvas.inks.fill(0);
  canvas.papers.fill(paper);
  canvas.emphases.fill(0);
}

/** Sets one cell to a glyph of our own. A point off the canvas is ignored. */
export function put(canvas: Canvas, x: number, y: number, glyph: string, style: Style): void {
  if (x < 0 || y < 0 || x >= canvas.width || y >= canvas.height) return;
  const { glyphs } = canvas;
  const cell = y * canvas.width + x;
  // Half of a wide character cannot be shown, so the half that is left over becomes a space.
  if (glyphs[cell] === COVERED) glyphs[cell - 1] = ' ';
  if (glyphs[cell + 1] === COVERED) glyphs[cell + 1] = ' ';
  glyphs[cell] = glyph;
  canvas.inks[cell] = style.ink ?? 0;
  canvas.papers[cell] = style.paper ?? canvas.papers[cell];
  canvas.emphases[cell] = style.emphasis ?? 0;
}

export function fill(canvas: Canvas, box: Box, style: Style, glyph = ' '): void {
  for (let y = box.y; y < box.y + box.height; y++) {
    for (let x = box.x; x < box.x + box.width; x++) put(canvas, x, y, glyph, style);
  }
}

/** Latin letters, small digits and our own arrows, boxes and blocks: all printable and one column wide. */
const NARROW = /^[ -~¡-¬®-ɏ‹›…♪⁰⁴-⁹₀-₉←-↓↖-↙─-◿]*$/;
const CHARACTER = /[^\p{M}\p{Cf}]\p{M}{0,3}/gu;
/** Text is cut to this many characters, which is more than any window has room for. */
const MAX_CHARACTERS = 4000;

/** Whether every character is printable and one column wide. Nearly all text is, and can then be drawn as it stands. */
export function isNarrow(text: string): boolean {
  return NARROW.test(text);
}

/**
 * Splits any text into one entry for each column,
 * with no character left in it that a terminal would take for a command.
 */
export function columnsOf(text: string): string[] {
  const short = text.slice(0, MAX_CHARACTERS);
  if (isNarrow(short)) return short.split('');
  const characters = printable(short.replace(/[\t\r\n]/g, ' ')).match(CHARACTER) ?? [];
  return characters.flatMap((character) => (stringWidth(character) > 1 ? [character, COVERED] : [character]));
}

export function widthOf(text: string): number {
  return isNarrow(text) ? text.length : columnsOf(text).length;
}

/** Writes text, cut short with an ellipsis at `maxWidth` columns. Returns the columns used. */
export function write(canvas: Canvas, at: Point, text: string, style: Style, maxWidth = Infinity): number {
  const room = Math.max(0, Math.min(maxWidth, canvas.width - at.x));
  const columns = columnsOf(text);
  const used = Math.min(room, columns.length);
  for (let i = 0; i < used; i++) put(canvas, at.x + i, at.y, columns[i], style);
  if (columns.length > room && room > 0) put(canvas, at.x + room - 1, at.y, '…', style);
  return used;
}

/** Breaks at spaces and line ends, and within a word that is longer than a line. */
export function wrap(text: string, width: number): string[] {
  const room = Math.max(2, width);
  if (text.length <= room && isNarrow(text)) return [text];
  return text
    .slice(0, MAX_CHARACTERS)
    .split(/\r?\n/)
    .flatMap((paragraph) => {
      const columns = columnsOf(paragraph);
      const lines: string[] = [];
      let start = 0;
      while (columns.length - start > room) {
        const space = columns.lastIndexOf(' ', start + room);
        const end = space > start ? space : start + room - (columns[start + room] === COVERED ? 1 : 0);
        lines.push(columns.slice(start, end).join(''));
        start = space > start ? end + 1 : end;
      }
      return [...lines, columns.slice(start).join('')];
    });
}
