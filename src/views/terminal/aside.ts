import { WHITE } from '../../core/colour.ts';
import type { Status } from '../../core/game.ts';
import { clamp, type Size } from '../../core/grid.ts';
import type { HowToPlay, MenuLine, MenuView } from '../../core/view-state.ts';
import type { ScoreTable } from '../score-table.ts';
import { tileOf } from '../tiles.ts';
import { BOLD, type Box, type Canvas, fill, widthOf, wrap, write } from './canvas.ts';
import { CURSOR, cellFace } from './grid-pane.ts';
import { drawBorder } from './panes.ts';
import { type Span, spansWidth, writeSpans } from './phrases.ts';
import { ACCENT, badge, FAINT, KEY, STRONG, TEXT } from './theme.ts';

type Legend = NonNullable<Status['legend']>;

/** What is left of a box once some rows are taken from its top. */
export function below(box: Box, rows: number): Box {
  return { ...box, y: box.y + rows, height: Math.max(0, box.height - rows) };
}

function valueText({ value }: MenuLine, selected: boolean): string {
  return value === undefined ? '' : selected ? `‹ ${value} ›` : `${value}  `;
}

export function menuSize({ title, lines }: MenuView): Size {
  const widths = lines.map(
    (line) => widthOf(line.label) + (line.value === undefined ? 0 : 1 + widthOf(valueText(line, true))),
  );
  return { width: Math.max(widthOf(title), ...widths) + 4, height: lines.length + 2 };
}

/** Draws a menu. If the box is too short for every line, it scrolls to the selected one. */
export function drawMenu(canvas: Canvas, box: Box, { title, lines, selected }: MenuView): void {
  const inside = drawBorder(canvas, box, title, { ink: ACCENT }, STRONG);
  const rows = Math.max(1, inside.height);
  const first = clamp(selected - (rows >> 1), 0, Math.max(0, lines.length - rows));
  lines.slice(first, first + rows).forEach((line, row) => {
    const chosen = first + row === selected;
    const style = chosen ? badge('plain') : TEXT;
    const y = inside.y + row;
    const value = valueText(line, chosen);
    const valueWidth = Math.min(widthOf(value), Math.max(0, inside.width - 6));
    fill(canvas, { ...inside, y, height: 1 }, style);
    write(canvas, { x: inside.x + 1, y }, line.label, style, inside.width - 2 - valueWidth);
    write(canvas, { x: inside.x + inside.width - 1 - valueWidth, y }, value, chosen ? style : FAINT, valueWidth);
  });
}

function swatchOf(entry: Legend[number], coloured: boolean): Span {
  // A blank white swatch is the cursor's, and must look like the cursor with no colour too.
  if (entry.colour === WHITE && entry.symbol === undefined) return ['  ', CURSOR];
  const { glyphs, style } = cellFace(entry, tileOf(entry), 2, coloured);
  return [glyphs.join('').padEnd(2), style];
}

const SWATCH_COLUMNS = 3;

/**
 * Draws the legend, and returns the rows used. It takes one column and wraps long labels if there are rows enough, and
 * otherwise several columns.
 */
export function drawLegend(canvas: Canvas, box: Box, legend: Legend, coloured: boolean): number {
  if (legend.length === 0 || box.height < 1 || box.width < 8) return 0;
  const linesAt = (labelWidth: number): Span[][] =>
    legend.flatMap((entry) =>
      wrap(entry.label, labelWidth).map((text, i): Span[] => [
        i ? ['  ', TEXT] : swatchOf(entry, coloured),
        [` ${text}`, TEXT],
      ]),
    );
  const wrapped = linesAt(box.width - SWATCH_COLUMNS - 1);
  const lines = wrapped.length <= box.height ? wrapped : linesAt(Infinity);
  const columns = Math.min(Math.ceil(lines.length / box.height), Math.max(1, Math.floor(box.width / 9)));
  const rows = Math.min(box.height, Math.ceil(lines.length / columns));
  const width = Math.min(Math.max(...lines.map(spansWidth)) + 2, Math.floor(box.width / columns));
  lines.slice(0, rows * columns).forEach((spans, i) => {
    const at = { x: box.x + 1 + Math.floor(i / rows) * width, y: box.y + (i % rows) };
    writeSpans(canvas, at, spans, width - 1);
  });
  return rows;
}

/** A score's caption is left out unless this many columns are free for it. */
const CAPTION_COLUMNS = 13;

export function drawScores(canvas: Canvas, box: Box, table: ScoreTable): void {
  const rows = table.rows.slice(0, Math.max(0, box.height - 1));
  if (rows.length === 0 || box.width < 14) return;
  write(canvas, { x: box.x + 1, y: box.y }, table.heading, { ...FAINT, emphasis: BOLD }, box.width - 1);
  const digits = Math.max(...rows.map(({ score }) => score.length));
  rows.forEach(({ place, name, score, time, caption, isNew }, row) => {
    const spans: Span[] = [
      [place && `${place.padStart(2)} `, isNew ? badge('warning') : FAINT],
      [name && `${name.padEnd(3)} `, KEY],
      [score.padStart(digits), STRONG],
      [` ${time.padStart(5)}`, TEXT],
    ];
    if (box.width >= spansWidth(spans) + CAPTION_COLUMNS) spans.push([`  ${caption}`, FAINT]);
    writeSpans(canvas, { x: box.x + 1, y: box.y + 1 + row }, spans, box.width - 1);
  });
}

/**
 * Lists what the rig's controls do, and returns the rows used. It draws nothing if the list does not fit. The keys are
 * listed in the bottom bar.
 */
export function drawControls(canvas: Canvas, box: Box, { controls }: HowToPlay): number {
  const lines = controls.flatMap(({ does, rig, keys }): Span[][] => {
    const line: Span[] = [
      [`${does}: `, KEY],
      [rig ?? keys, TEXT],
    ];
    if (spansWidth(line) < box.width) return [line];
    return [line.slice(0, 1), ...wrap(rig ?? keys, box.width - 3).map((text): Span[] => [[`  ${text}`, TEXT]])];
  });
  if (lines.length > box.height || box.width < 14) return 0;
  for (const [row, spans] of lines.entries())
    writeSpans(canvas, { x: box.x + 1, y: box.y + row }, spans, box.width - 1);
  return lines.length;
}
