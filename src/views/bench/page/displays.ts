import type { WholeGrid } from '../../../core/game.ts';
import { contains, type Point, type Size, samePoint } from '../../../core/grid.ts';
import { Glide } from '../../web/art/glide.ts';
import { byId } from '../../web/dom.ts';
import type { Feed } from '../../web/feed.ts';
import { drawLeds, RIM } from '../../web/leds.ts';
import type { Picture } from '../../web/picture.ts';
import {
  cellUnder,
  drawDragonLayer,
  drawWholeGrid,
  extentOf,
  middleOfCell,
  takesClicks,
} from '../../web/whole-grid.ts';

const GAP_PX = 16;

/** Below this width the page is one column, and a board that takes taps has cells of at least TAP_PX, and scrolls. */
const PHONE = matchMedia('(max-width: 720px)');
const TAP_PX = 34;
const PHONE_LEDS_PX = 104;
/** Browsers draw nothing on a canvas that is much larger than this. */
const LARGEST_CANVAS_PX = 4096;

/** A display that is wider than this for its height gets the page's whole width. */
const WIDE_ASPECT = 1.5;
/** In such a window there is no room for a column beside the displays. */
const NARROW = matchMedia('(max-width: 720px), (max-aspect-ratio: 6/5)');

interface Shares {
  readonly stacked: boolean;
  /** Of the matrix, and of the grid if there is one. */
  readonly widths: readonly number[];
}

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
function shareOut(room: Size, matrix: Size, grid: Size | null): Shares {
  if (!grid) return { stacked: false, widths: [widthWithin(room, matrix)] };
  const [beside, above] = [widthsBeside(room, matrix, grid), widthsStacked(room, matrix, grid)];
  const stacked = above[0] * above[1] > beside[0] * beside[1];
  return { stacked, widths: stacked ? above : beside };
}

/** On a phone the grid has the whole width, under small LEDs. */
function shareOnPhone({ width }: Size, matrix: Size, grid: Size, takesTaps: boolean): Shares {
  const pitch = takesTaps
    ? Math.min(TAP_PX, LARGEST_CANVAS_PX / devicePixelRatio / Math.max(grid.width, grid.height))
    : 0;
  const gridWidth = Math.max(widthWithin({ width, height: width }, grid), pitch * grid.width);
  return { stacked: true, widths: [widthWithin({ width, height: PHONE_LEDS_PX }, matrix), gridWidth] };
}

/** The matrix and the whole grid. Each is drawn again only when it, or the room for it, has changed. */
export class Displays {
  private readonly room = byId('displays');
  private readonly inset = byId('inset');
  private readonly pane = byId('board-pane');
  private readonly tapMarks = byId('tap-marks');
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
    this.grid.addEventListener('click', (event) =>
      this.click(event, this.tapMarks.ariaPressed === 'true' ? 'mark' : 'act'),
    );
    this.tapMarks.onclick = () =>
      this.tapMarks.setAttribute('aria-pressed', String(this.tapMarks.ariaPressed !== 'true'));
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
      const { cursor } = wholeBoard;
      if (cursor && !samePoint(cursor, shown?.wholeBoard?.cursor ?? { x: -1, y: -1 }))
        this.scrollTo(wholeBoard, cursor);
    }
    this.pane.classList.toggle('covered', picture.screen.round?.boardHidden === true);
    this.dragon.hidden = !wholeBoard?.dragon;
    this.grid.classList.toggle('clickable', takesClicks(picture));
    this.tapMarks.hidden = !takesClicks(picture) || !PHONE.matches;
    if (this.tapMarks.hidden) this.tapMarks.ariaPressed = 'false';
    this.shown = picture;
  }

  /** Brings the cursor back to the middle once it has left the part of the board that shows. */
  private scrollTo(board: WholeGrid, cursor: Point): void {
    const { pane } = this;
    const { x, y } = middleOfCell(this.grid, board, cursor);
    const shows = contains(sizeOf(pane), { x: x - pane.scrollLeft, y: y - pane.scrollTop });
    if (!shows) pane.scrollTo(x - pane.clientWidth / 2, y - pane.clientHeight / 2);
  }

  /** Call this on each animation frame. */
  animate(nowMs: number): void {
    const board = this.shown?.wholeBoard;
    if (!board?.dragon || !this.dragonIsStale) return;
    drawDragonLayer(this.dragon, board, this.glide.pose(board.dragon, nowMs));
    this.dragonIsStale = this.glide.shareLeft(nowMs) > 0;
  }

  /** Sizes both canvases, and tells whether that changed anything. At a stand the grid has the room, and the LEDs an inset. */
  private arrange({ leds, wholeBoard, stand, screen }: Picture): boolean {
    const matrix = { width: leds.width + 2 * RIM, height: leds.height + 2 * RIM };
    const grid = wholeBoard && extentOf(wholeBoard);
    const wide = aspectOf(grid ?? matrix) > WIDE_ASPECT || NARROW.matches;
    document.body.classList.toggle('wide', wide);
    const isInset = stand && grid && !wide;
    const home = isInset ? this.inset : this.room;
    if (this.leds.parentElement !== home) home.prepend(this.leds);
    this.pane.hidden = !grid;
    const room = sizeOf(this.room);
    const takesTaps = wholeBoard?.cursor !== undefined && screen.mode !== 'attract' && !screen.round?.show;
    const { stacked, widths } = isInset
      ? { stacked: false, widths: [widthWithin(sizeOf(this.inset), matrix), widthWithin(room, grid)] }
      : PHONE.matches && grid
        ? shareOnPhone(room, matrix, grid, takesTaps)
        : shareOut(room, matrix, grid);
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
