// Draws a puzzle's whole grid on a canvas. All lengths are in pitches: the distance from one cell to the next.
import { BLACK, type Colour, mix, WHITE } from '../../core/colour.ts';
import type { CellArt, CitedCell, GridCell, Odds, WholeGrid } from '../../core/game.ts';
import { cellAt, contains, type Point, pointOf, type Size } from '../../core/grid.ts';
import { CITED_COLOURS, oddsTile, overlaidChance, percentOf, spotlight, type Tile, tileOf } from '../tiles.ts';
import { drawingOf } from './art/cell-art.ts';
import { atRest, drawDragon, type Pose } from './art/dragon-art.ts';
import { CELL, paint } from './art/shapes.ts';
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
const FLOORS: readonly Colour[] = [0x232d4a, 0x1c243d];
const WALL: Colour = 0x6d7690;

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

/** Calls `draw` with the origin at a cell's corner, and the art's unit. */
function inArtUnits({ context, pitch }: Pen, { x, y }: Point, draw: () => void): void {
  context.save();
  context.translate(x * pitch, y * pitch);
  context.scale(pitch / CELL, pitch / CELL);
  draw();
  context.restore();
}

function drawArt(pen: Pen, at: Point, art: CellArt, { colour, clue }: GridCell): void {
  const { context, pitch } = pen;
  const { shapes, ink = WHITE, onFloor } = drawingOf(art, colour, clue !== undefined);
  if (onFloor) {
    context.fillStyle = css(FLOORS[(at.x + at.y) % 2]);
    context.fillRect(Math.floor(at.x * pitch), Math.floor(at.y * pitch), Math.ceil(pitch) + 1, Math.ceil(pitch) + 1);
  }
  inArtUnits(pen, at, () => paint(context, shapes));
  drawText(pen, art === 'raised' ? { x: at.x, y: at.y - 0.03 } : at, String(clue ?? ''), ink, 0.72);
}

function drawCell(pen: Pen, at: Point, cell: GridCell, tile = tileOf(cell)): void {
  if (cell.art) {
    drawArt(pen, at, cell.art, cell);
  } else {
    drawTile(pen, at, tile, cell.mark);
    drawText(pen, at, String(cell.clue ?? cell.symbol ?? ''), tile.ink, 0.72);
  }
  if (cell.broken) drawBrokenCorner(pen, at);
}

/** The wall round an arena, as a row of stones. */
function drawWall(pen: Pen, { width, height }: Size): void {
  const { context, pitch } = pen;
  const span = (place: number, cells: number): number[] =>
    place < 0 ? [-RIM, RIM] : place < cells ? [place, 1] : [place, RIM];
  context.beginPath();
  for (let y = -1; y <= height; y++) {
    for (let x = -1; x <= width; x++) {
      if (contains({ width, height }, { x, y })) continue;
      const [[left, across], [top, down]] = [span(x, width), span(y, height)];
      context.roundRect(left * pitch, top * pitch, across * pitch, down * pitch, 0.1 * pitch);
    }
  }
  fill(pen, WALL);
  stroke(pen, mix(WALL, BLACK, 0.65), 0.06);
}

/** Does for a cell with art what `spotlight` does for a plain one. `role` is undefined if the hint does not cite it. */
function drawVeil(pen: Pen, at: Point, role: CitedCell['role'] | undefined): void {
  if (role && role !== 'undecided') return;
  trace(pen, at, -0.02);
  pen.context.fillStyle = role ? css(CITED_COLOURS.clue, 0.35) : css(BLACK, 0.42);
  pen.context.fill();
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
  const isRound = (at: Point): boolean => cells[cellAt(grid, at)]?.mark === 'mine' && !cells[cellAt(grid, at)].art;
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

/** Clears a canvas that has the grid's shape, and calls `draw` with a pen for it. */
function onCanvas(canvas: HTMLCanvasElement, grid: WholeGrid, draw: (pen: Pen) => void): void {
  const context = freshContext(canvas);
  const extent = extentOf(grid);
  const pitch = Math.min(canvas.width / extent.width, canvas.height / extent.height);
  context.save();
  context.translate(marginOf(grid) * pitch, marginOf(grid) * pitch);
  draw({ context, pitch });
  context.restore();
}

function drawPosed(pen: Pen, { dragon }: WholeGrid, pose?: Pose): void {
  if (dragon) inArtUnits(pen, { x: 0, y: 0 }, () => drawDragon(pen.context, dragon, pose ?? atRest(dragon), pen.pitch));
}

export function drawWholeGrid(
  canvas: HTMLCanvasElement,
  grid: WholeGrid,
  odds: Odds | null,
  cited: readonly CitedCell[] = [],
): void {
  onCanvas(canvas, grid, (pen) => {
    if (grid.numbered) drawNumbers(pen, grid);
    const lit = spotlight(grid, cited);
    const roles = new Map(cited.map((at) => [cellAt(grid, at), at.role]));
    for (const [i, cell] of grid.cells.entries()) {
      const [at, chance] = [pointOf(grid, i), overlaidChance(cell, odds?.[i])];
      if (chance === undefined) drawCell(pen, at, cell, lit(i, tileOf(cell)));
      else drawChance(pen, at, chance, lit(i, oddsTile(cell, chance)));
      if (chance === undefined && cell.art && roles.size > 0) drawVeil(pen, at, roles.get(i));
    }
    if (grid.cells.some(({ art }) => art === 'floor')) drawWall(pen, grid);
    drawPosed(pen, grid);
    drawRings(pen, grid, cited);
  });
}

/** Draws a grid's dragon alone, on a clear canvas that lies over the grid's. */
export function drawDragonLayer(canvas: HTMLCanvasElement, grid: WholeGrid, pose: Pose | undefined): void {
  onCanvas(canvas, grid, (pen) => drawPosed(pen, grid, pose));
}

/** One cell that fills a small canvas of its own, for the legend. */
export function drawSwatch(canvas: HTMLCanvasElement, cell: GridCell): void {
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  drawCell({ context, pitch: canvas.width }, { x: 0, y: 0 }, cell);
}

/** Whether the player can now work the grid with a mouse. */
export function takesClicks({ screen: { mode, round }, wholeBoard }: Picture): boolean {
  return (
    (mode === 'playing' || mode === 'stepping') && !round?.piloted && !round?.show && wholeBoard?.cursor !== undefined
  );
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

/** In the canvas's CSS pixels. */
export function middleOfCell(canvas: HTMLCanvasElement, grid: WholeGrid, { x, y }: Point): Point {
  const along = (place: number): number => ((place + marginOf(grid) + 0.5) * canvas.clientWidth) / extentOf(grid).width;
  return { x: along(x), y: along(y) };
}
