// Draws a puzzle's whole grid in the terminal, with its odds, the cells that a hint cites, and its cursor.
import { BLACK, mix, WHITE } from '../../core/colour.ts';
import type { CitedCell, GridCell, WholeGrid } from '../../core/game.ts';
import { cellAt, clamp, type Point } from '../../core/grid.ts';
import type { RoundView } from '../../core/view-state.ts';
import { CITED_COLOURS, oddsTile, overlaidChance, percentOf, spotlight, type Tile, tileOf } from '../tiles.ts';
import {
  BOLD,
  type Box,
  type Canvas,
  columnsOf,
  fill,
  isNarrow,
  put,
  STANDOUT,
  type Style,
  UNDERLINE,
  write,
} from './canvas.ts';
import { segmentsOf } from './dragon-faces.ts';
import type { Pane } from './layout.ts';
import { chequered, drawBorder } from './panes.ts';
import { BAR, FAINT, STRONG } from './theme.ts';

interface Face {
  readonly glyphs: readonly string[];
  readonly style: Style;
}

const BARS = '▁▂▃▄▅▆▇';

/**
 * A cell's odds as text. In a cell under three columns wide, digits would run together, so a bar's height shows the
 * chance. The score line gives the figure for the cursor's cell.
 */
function oddsText(chance: number, columns: number): string {
  if (chance === 0) return columns > 2 ? 'ok' : '+';
  if (chance === 1) return columns > 2 ? '!!' : '!';
  if (columns <= 2) return BARS[Math.floor(chance * BARS.length)];
  return `${String(percentOf(chance)).padStart(2)}${columns > 3 ? '%' : ''}`;
}

/**
 * A cell's symbol. One that is not one column wide is replaced, since it would push the rest of the row out of place.
 */
function symbolOf({ symbol = '', colour }: GridCell, coloured: boolean): string {
  if (symbol.length === 1 && isNarrow(symbol)) return symbol;
  const columns = columnsOf(symbol);
  if (columns.length === 1) return columns[0];
  return columns.length > 1 ? '?' : coloured || colour === BLACK ? ' ' : '#';
}

const MARK_GLYPHS = { mine: '*', clear: '·' };

/**
 * With two columns, a clue is followed by its cell's mark, and a broken clue is underlined. With one, the game's own
 * symbol must tell both clue and mark.
 */
export function cellFace(cell: GridCell, tile: Tile, columns: number, coloured: boolean): Face {
  const { clue, mark, broken } = cell;
  const sign = mark ? MARK_GLYPHS[mark] : broken ? '!' : '';
  const paired = columns > 1 && (clue !== undefined || mark || broken);
  return {
    glyphs: paired ? [String(clue ?? ' '), ...sign] : [symbolOf(cell, coloured)],
    style: { paper: tile.paper, ink: tile.ink, emphasis: (coloured ? BOLD : 0) | (broken ? UNDERLINE : 0) },
  };
}

/**
 * How a cell with odds looks. Bars are dimmed, since a grid full of solid ones would glare. With no colour, a figure is
 * underlined so that it is not taken for a clue.
 */
function oddsFace(chance: number, { paper, ink }: Tile, columns: number, coloured: boolean): Face {
  const text = oddsText(chance, columns);
  return {
    glyphs: [...text],
    style: { paper, ink: BARS.includes(text) ? mix(ink, paper, 0.65) : ink, emphasis: coloured ? 0 : UNDERLINE },
  };
}

export const CURSOR: Style = { paper: WHITE, ink: BLACK, emphasis: BOLD | STANDOUT };

const CITED_STYLES: Partial<Record<CitedCell['role'], Style>> = {
  clue: { paper: CITED_COLOURS.clue, ink: BLACK, emphasis: BOLD | STANDOUT },
  mine: { paper: CITED_COLOURS.mine, ink: BLACK, emphasis: BOLD | UNDERLINE },
};

/**
 * Numbers the rows, and in the bottom border as many columns as stay apart. With no gutter a row's number goes on the
 * left border, where it needs a background of its own to be told from the clue beside it.
 */
function drawNumbers(canvas: Canvas, { box, scale, hasGutter }: Pane, shown: Box, cursor: Point): void {
  for (let row = 0; row < shown.height; row++) {
    const text = String(shown.y + row + 1);
    const at = { x: box.x + (hasGutter ? 0 : 1) - text.length, y: box.y + 1 + row * scale.height };
    const style = shown.y + row === cursor.y ? STRONG : FAINT;
    if (at.x >= 0) write(canvas, at, text, hasGutter ? style : { ...style, paper: BAR, emphasis: STANDOUT });
  }
  for (let column = 0; column < shown.width; column++) {
    const number = shown.x + column + 1;
    const every = String(number).length < scale.width ? 1 : scale.width > 1 ? 2 : 5;
    const at = { x: box.x + 1 + column * scale.width + (scale.width > 3 ? 1 : 0), y: box.y + box.height - 1 };
    if (number % every === 0) write(canvas, at, String(number), number - 1 === cursor.x ? STRONG : FAINT);
  }
}

export function drawGridPane(
  canvas: Canvas,
  pane: Pane,
  grid: WholeGrid,
  { odds, cited = [] }: Pick<RoundView, 'odds' | 'cited'>,
  coloured: boolean,
): void {
  const { box, scale } = pane;
  const columns = Math.min(grid.width, (box.width - 2) / scale.width);
  const rows = Math.min(grid.height, (box.height - 2) / scale.height);
  const { cursor = { x: -1, y: -1 } } = grid;
  const left = clamp(cursor.x - (columns >> 1), 0, grid.width - columns);
  const top = clamp(cursor.y - (rows >> 1), 0, grid.height - rows);
  const part = columns < grid.width || rows < grid.height ? 'Part of ' : '';
  const inside = drawBorder(canvas, box, `${part}${grid.width}×${grid.height}`);
  if (grid.numbered) drawNumbers(canvas, pane, { x: left, y: top, width: columns, height: rows }, cursor);
  const lit = spotlight(grid, cited);
  const citedStyles = new Map(cited.map((at) => [cellAt(grid, at), CITED_STYLES[at.role]]));
  const faceAt = (at: Point): Face => {
    const index = cellAt(grid, at);
    const cell = grid.cells[index];
    const chance = overlaidChance(cell, odds?.[index]);
    if (chance !== undefined) return oddsFace(chance, lit(index, oddsTile(cell, chance)), scale.width, coloured);
    const { paper, ink } = lit(index, tileOf(cell));
    return cellFace(cell, { paper: chequered(paper, at.x, at.y), ink }, scale.width, coloured);
  };
  const segments = grid.dragon && segmentsOf(grid, grid.dragon, scale);
  for (let y = top; y < top + rows; y++) {
    for (let x = left; x < left + columns; x++) {
      const { width, height } = scale;
      const at: Box = { x: inside.x + (x - left) * width, y: inside.y + (y - top) * height, width, height };
      const segment = segments?.get(cellAt(grid, { x, y }));
      if (segment) {
        fill(canvas, at, segment.style);
        for (const [row, text] of segment.rows.entries())
          write(canvas, { x: at.x, y: at.y + row }, text, segment.style);
        continue;
      }
      const face = faceAt({ x, y });
      const highlight = x === cursor.x && y === cursor.y ? CURSOR : citedStyles.get(cellAt(grid, { x, y }));
      const style = highlight
        ? { ...highlight, emphasis: (highlight.emphasis ?? 0) | (face.style.emphasis ?? 0) }
        : face.style;
      fill(canvas, at, style);
      const indent = scale.width > 3 || (scale.width === 3 && face.glyphs.length === 1) ? 1 : 0;
      for (let i = 0; i < face.glyphs.length; i++) put(canvas, at.x + indent + i, at.y, face.glyphs[i], style);
    }
  }
}
