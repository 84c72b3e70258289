import type { Size } from '../../../core/grid.ts';
import { Glide } from '../../web/art/glide.ts';
import { byId } from '../../web/dom.ts';
import type { Feed } from '../../web/feed.ts';
import { drawLeds, RIM } from '../../web/leds.ts';
import type { Picture } from '../../web/picture.ts';
import { cellUnder, drawDragonLayer, drawWholeGrid, extentOf, takesClicks } from '../../web/whole-grid.ts';

const GAP_PX = 16;

/** A display that is wider than this for its height gets the page's whole width. */
const WIDE_ASPECT = 1.5;

const aspectOf = ({ width, height }: Size): number => width / height;

/** The largest share of the width, or of the height, that the grid may take when it has more cells than the matrix. */
const GRID_SHARE = { width: 0.8, height: 0.6 };

/**
 * The widths of the matrix and the grid side by side. They are equally high, unless that would make the grid's digits
 * too small.
 */
function widthsBeside({ width, height }: Size, matrix: Size, grid: Size): number[] {
  const both = width - GAP_PX;
  const level = Math.min(height, both / (aspectOf(matrix) + aspectOf(grid)));
  const least = grid.width > matrix.width + 1 ? Math.min(height * aspectOf(grid), GRID_SHARE.width * both) : 0;
  const gridWidth = Math.max(level * aspectOf(grid), least);
  return [Math.min(level * aspectOf(matrix), both - gridWidth), gridWidth];
}

function widthsStacked({ width, height }: Size, matrix: Size, grid: Size): number[] {
  const both = height - GAP_PX;
  const gridWidth = Math.min(
    width,
    Math.max(GRID_SHARE.height * both, both - width / aspectOf(matrix)) * aspectOf(grid),
  );
  return [Math.min(width, (both - gridWidth / aspectOf(grid)) * aspectOf(matrix)), gridWidth];
}

const widthWithin = (room: Size, shape: Size): number => Math.min(room.width, room.height * aspectOf(shape));
const sizeOf = ({ clientWidth, clientHeight }: HTMLElement): Size => ({ width: clientWidth, height: clientHeight });

/** The widths of the matrix and the grid, side by side or one above the other, whichever shows more of both. */
function shareOut(room: Size, matrix: Size, grid: Size | null): { stacked: boolean; widths: number[] } {
  if (!grid) return { stacked: false, widths: [widthWithin(room, matrix)] };
  const [beside, above] = [widthsBeside(room, matrix, grid), widthsStacked(room, matrix, grid)];
  const stacked = above[0] * above[1] > beside[0] * beside[1];
  return { stacked, widths: stacked ? above : beside };
}

/** The matrix and the whole grid. Each is drawn again only when it, or the room for it, has changed. */
export class Displays {
  private readonly room = byId('displays');
  private readonly inset = byId('inset');
  private readonly leds = byId<HTMLCanvasElement>('leds');
  private readonly grid = byId<HTMLCanvasElement>('whole-board');
  private readonly dragon = byId<HTMLCanvasElement>('dragon');
  private readonly glide = new Glide();
  /** The dragon is not yet drawn where its glide ends. */
  private dragonIsStale = false;
  private shown: Picture | undefined;
  private arrangement = '';

  constructor(private readonly feed: Feed) {
    const observer = new ResizeObserver(() => this.shown && this.show(this.shown));
    for (const room of [this.room, this.inset]) observer.observe(room);
    this.grid.addEventListener('click', (event) => this.click(event, 'act'));
    this.grid.addEventListener('contextmenu', (event) => this.click(event, 'mark'));
  }

  show(picture: Picture): void {
    const { leds, wholeBoard, odds, cited } = picture;
    const shown = this.arrange(picture) ? undefined : this.shown;
    if (leds !== shown?.leds) drawLeds(this.leds, leds);
    if (wholeBoard && (wholeBoard !== shown?.wholeBoard || odds !== shown.odds || cited !== shown.cited)) {
      drawWholeGrid(this.grid, { ...wholeBoard, dragon: undefined }, odds, cited);
      this.glide.follow(wholeBoard.dragon, performance.now());
      this.dragonIsStale = true;
    }
    byId('board-pane').classList.toggle('covered', picture.screen.round?.boardHidden === true);
    this.dragon.hidden = !wholeBoard?.dragon;
    this.grid.classList.toggle('clickable', takesClicks(picture));
    this.shown = picture;
  }

  /** Call this on each animation frame. */
  animate(nowMs: number): void {
    const board = this.shown?.wholeBoard;
    if (!board?.dragon || !this.dragonIsStale) return;
    drawDragonLayer(this.dragon, board, this.glide.pose(board.dragon, nowMs));
    this.dragonIsStale = this.glide.shareLeft(nowMs) > 0;
  }

  /** Sizes both canvases, and tells whether that changed anything. At a stand the grid has the room, and the LEDs an inset. */
  private arrange({ leds, wholeBoard, stand }: Picture): boolean {
    const matrix = { width: leds.width + 2 * RIM, height: leds.height + 2 * RIM };
    const grid = wholeBoard && extentOf(wholeBoard);
    const wide = aspectOf(grid ?? matrix) > WIDE_ASPECT || aspectOf({ width: innerWidth, height: innerHeight }) < 1.2;
    document.body.classList.toggle('wide', wide);
    const isInset = stand && grid && !wide;
    const home = isInset ? this.inset : this.room;
    if (this.leds.parentElement !== home) home.prepend(this.leds);
    byId('board-pane').hidden = !grid;
    const { stacked, widths } = isInset
      ? { stacked: false, widths: [widthWithin(sizeOf(this.inset), matrix), widthWithin(sizeOf(this.room), grid)] }
      : shareOut(sizeOf(this.room), matrix, grid);
    const sizes = widths.map((width, i) => [width, width / aspectOf(i === 0 || !grid ? matrix : grid)].map(Math.floor));
    const arrangement = `${stacked} ${sizes} ${devicePixelRatio}`;
    if (arrangement === this.arrangement) return false;
    this.arrangement = arrangement;
    this.room.classList.toggle('stacked', stacked);
    sizes.forEach(([width, height], i) => {
      Object.assign([this.leds, this.grid][i].style, { width: `${width}px`, height: `${height}px` });
    });
    return true;
  }

  private click(event: MouseEvent, type: 'act' | 'mark'): void {
    event.preventDefault();
    const { picture } = this.feed;
    if (!picture?.wholeBoard || !takesClicks(picture)) return;
    const point = cellUnder(event, this.grid, picture.wholeBoard);
    if (point) this.feed.intend({ type: 'point', ...point }, { type });
  }
}
