// Draws a puzzle's whole grid on a canvas. All lengths are in pitches: the distance from one cell to the next.
import { BLACK, type Colour, mix, WHITE } from '../../core/colour.ts';
import type { CitedCell, GridCell, Odds, WholeGrid } from '../../core/game.ts';
import { cellAt, contains, type Point, pointOf, type Size } from '../../core/grid.ts';
import { CITED_COLOURS, oddsTile, overlaidChance, percentOf, spotlight, type Tile, tileOf } from '../tiles.ts';
import { css, FONT, freshContext } from './dom.ts';
import { RIM } from './leds.ts';
import type { Picture } from './picture.ts';

/** Below this many pixels a cell, a symbol is only a smudge. */
const LEGIBLE_PITCH = 7;
/** From this many pixels a cell, two digits and a per cent sign can be read from across a room. */
const ROOMY_PITCH = 44;
/** The margin above and to the left of a grid whose rows and columns are numbered. */
const NUMBERED_RIM = 1.1;
const NUMBER_INK: Colour = 0x949cb0;

/** A canvas whose origin is the top left corner of the first cell. */
interface Pen {
  readonly context: CanvasRenderingContext2D;
  /** In pixels. */
  readonly pitch: number;
}

const marginOf = ({ numbered }: WholeGrid): number => (numbered ? NUMBERED_RIM : RIM);

/** The size of the grid with its margins. */
export function extentOf(grid: WholeGrid): Size {
  return { width: marginOf(grid) + grid.width + RIM, height: marginOf(grid) + grid.height + RIM };
}

/** Traces a cell's square, grown on each side by `growth`. A corner of 1 makes it a circle. */
function trace({ context, pitch }: Pen, { x, y }: Point, growth: number, corner = 0.16): void {
  const side = (1 + 2 * growth) * pitch;
  context.beginPath();
  context.roundRect((x - growth) * pitch, (y - growth) * pitch, side, side, corner * pitch);
}

function fill({ context }: Pen, colour: Colour): void {
  context.fillStyle = css(colour);
  context.fill();
}

function stroke({ context, pitch }: Pen, colour: Colour, width: number): void {
  context.strokeStyle = css(colour);
  context.lineWidth = width * pitch;
  context.stroke();
}

function drawText(
  { context, pitch }: Pen,
  { x, y }: Point,
  text: string,
  ink: Colour,
  size: number,
  weight = 700,
): void {
  if (!text || pitch < LEGIBLE_PITCH) return;
  context.font = `${weight} ${size * pitch}px ${FONT}`;
  context.textAlign = 'center';
  context.fillStyle = css(ink);
  // Symbols such as * and ^ sit high on the line, so each is centred by its own outline.
  const { actualBoundingBoxAscent: ascent, actualBoundingBoxDescent: descent } = context.measureText(text);
  context.fillText(text, (x + 0.5) * pitch, (y + 0.5) * pitch + (ascent - descent) / 2, 0.84 * pitch);
}

/** A cell marked as a mine is round, and one marked as clear is hollow, so that neither depends on its colour. */
function drawTile(pen: Pen, at: Point, { paper }: Tile, mark: GridCell['mark']): void {
  if (mark === 'clear') {
    trace(pen, at, -0.085);
    fill(pen, mix(paper, BLACK, 0.55));
    stroke(pen, mix(paper, WHITE, 0.12), 0.08);
  } else {
    trace(pen, at, -0.045, mark ? 1 : undefined);
    fill(pen, paper);
  }
}

/** A broken clue has a white corner, since some eyes cannot tell its red from a mine's colour. */
function drawBrokenCorner(pen: Pen, { x, y }: Point): void {
  const { context, pitch } = pen;
  context.beginPath();
  context.moveTo((x + 0.62) * pitch, (y + 0.03) * pitch);
  context.lineTo((x + 0.97) * pitch, (y + 0.03) * pitch);
  context.lineTo((x + 0.97) * pitch, (y + 0.38) * pitch);
  fill(pen, WHITE);
}

function drawCell(pen: Pen, at: Point, cell: GridCell, tile: Tile): void {
  drawTile(pen, at, tile, cell.mark);
  if (cell.broken) drawBrokenCorner(pen, at);
  drawText(pen, at, String(cell.clue ?? cell.symbol ?? ''), tile.ink, 0.72);
}

/** In a small cell the digits take all the room. A single digit keeps its sign, or it would pass for a clue. */
function drawChance(pen: Pen, at: Point, chance: number, tile: Tile): void {
  const percent = percentOf(chance);
  const roomy = pen.pitch >= ROOMY_PITCH * devicePixelRatio;
  drawTile(pen, at, tile, undefined);
  drawText(pen, at, roomy || percent < 10 ? `${percent}%` : String(percent), tile.ink, roomy ? 0.42 : 0.62, 500);
}

function drawRing(pen: Pen, at: Point, colour: Colour, round: boolean, growth = 0.02): void {
  trace(pen, at, growth, round ? 1 : undefined);
  stroke(pen, BLACK, 0.22);
  stroke(pen, colour, 0.12);
}

/** A ring round a marked mine is round too. Where the cursor is on a cited cell, its ring lies outside the other. */
function drawRings(pen: Pen, grid: WholeGrid, cited: readonly CitedCell[]): void {
  const { cursor, cells } = grid;
  const isRound = (at: Point): boolean => cells[cellAt(grid, at)]?.mark === 'mine';
  let cursorGrowth: number | undefined;
  for (const { role, ...at } of cited) {
    if (role === 'undecided') continue;
    drawRing(pen, at, CITED_COLOURS[role], role === 'mine' || isRound(at));
    if (at.x === cursor?.x && at.y === cursor.y) cursorGrowth = 0.18;
  }
  if (cursor) drawRing(pen, cursor, WHITE, isRound(cursor), cursorGrowth);
}

function drawNumbers(pen: Pen, { width, height, cursor }: WholeGrid): void {
  const label = (at: Point, index: number, current: boolean): void =>
    drawText(pen, at, String(index + 1), current ? WHITE : NUMBER_INK, 0.52, current ? 700 : 400);
  for (let x = 0; x < width; x++) label({ x, y: -1 }, x, x === cursor?.x);
  for (let y = 0; y < height; y++) label({ x: -1, y }, y, y === cursor?.y);
}

export function drawWholeGrid(
  canvas: HTMLCanvasElement,
  grid: WholeGrid,
  odds: Odds | null,
  cited: readonly CitedCell[] = [],
): void {
  const context = freshContext(canvas);
  const extent = extentOf(grid);
  const pen = { context, pitch: Math.min(canvas.width / extent.width, canvas.height / extent.height) };
  const lit = spotlight(grid, cited);
  context.save();
  context.translate(marginOf(grid) * pen.pitch, marginOf(grid) * pen.pitch);
  if (grid.numbered) drawNumbers(pen, grid);
  for (const [i, cell] of grid.cells.entries()) {
    const chance = overlaidChance(cell, odds?.[i]);
    if (chance === undefined) drawCell(pen, pointOf(grid, i), cell, lit(i, tileOf(cell)));
    else drawChance(pen, pointOf(grid, i), chance, lit(i, oddsTile(cell, chance)));
  }
  drawRings(pen, grid, cited);
  context.restore();
}

/** One cell that fills a small canvas of its own, for the legend. */
export function drawSwatch(canvas: HTMLCanvasElement, cell: GridCell): void {
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  drawCell({ context, pitch: canvas.width }, { x: 0, y: 0 }, cell, tileOf(cell));
}

/** Whether the player can now work the grid with a mouse. */
export function takesClicks({ screen: { mode, round }, wholeBoard }: Picture): boolean {
  return (mode === 'playing' || mode === 'stepping') && !round?.piloted && wholeBoard?.cursor !== undefined;
}

export function cellUnder(
  { offsetX, offsetY }: MouseEvent,
  canvas: HTMLCanvasElement,
  grid: WholeGrid,
): Point | undefined {
  const pitch = canvas.clientWidth / extentOf(grid).width;
  const point = { x: Math.floor(offsetX / pitch - marginOf(grid)), y: Math.floor(offsetY / pitch - marginOf(grid)) };
  return contains(grid, point) ? point : undefined;
}
