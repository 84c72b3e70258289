import type { Size } from '../../core/grid.ts';
import type { Box } from './canvas.ts';

/** The columns and rows that one LED or one cell takes. A character is about twice as high as it is wide. */
type Scale = Size;

/** A grid of LEDs or cells. `box` includes a border. */
export interface Pane {
  readonly box: Box;
  readonly scale: Scale;
  /** The columns just left of the box are free for the numbers of its rows. */
  readonly hasGutter?: boolean;
}

export interface PaneLayout {
  readonly matrix?: Pane;
  /** The game's grid. The pane may be too small to show all of it. */
  readonly grid?: Pane;
  /** What is left for the legend, a menu and the scores. */
  readonly aside: Box;
}

interface Contents {
  readonly matrix: Size;
  readonly grid?: Size & { readonly numbered?: boolean };
  /** Whether the grid shows odds. Their two digits need cells of three columns, to leave a gap between them. */
  readonly odds: boolean;
  /** With no colour an LED is a letter, and needs a row to itself. */
  readonly coloured: boolean;
  /** The least room in which the aside can be read. */
  readonly aside: Size;
}

const BORDER = 2;
const GAP = 1;
const GUTTER = 2;
const ASIDE_COLUMNS = 46;

const HUGE = { width: 4, height: 2 };
const WIDE = { width: 3, height: 1 };
const SQUARE = { width: 2, height: 1 };
const NARROW = { width: 1, height: 1 };
const HALF_BLOCK = { width: 1, height: 0.5 };

function paneOf(grid: Size, scale: Scale, x: number, y: number): Pane {
  const width = grid.width * scale.width + BORDER;
  return { scale, box: { x, y, width, height: Math.ceil(grid.height * scale.height) + BORDER } };
}

const rightOf = (box: Box): number => box.x + box.width;
const bottomOf = (box: Box): number => box.y + box.height;

function holds(outer: Size, inner: Size): boolean {
  return outer.width >= inner.width && outer.height >= inner.height;
}

/** Finds room for the aside: beside the panes if it fits there, and otherwise in the larger space under one of them. */
function asideOf(area: Box, panes: readonly Pane[], least: Size): Box {
  const x = panes.length > 0 ? Math.max(...panes.map(({ box }) => rightOf(box))) + GAP : area.x;
  const beside = { ...area, x, width: Math.min(ASIDE_COLUMNS, Math.max(0, rightOf(area) - x)) };
  const under = panes.map(({ box }, i) => ({
    x: box.x,
    y: bottomOf(box),
    width: i === panes.length - 1 ? Math.min(Math.max(box.width, ASIDE_COLUMNS), rightOf(area) - box.x) : box.width,
    height: bottomOf(area) - bottomOf(box),
  }));
  const spaces = [beside, ...under.toSorted((a, b) => b.width * b.height - a.width * a.height)];
  return (
    spaces.find((space) => holds(space, least)) ??
    spaces.find((space) => space.height > 2 && space.width > 11) ??
    beside
  );
}

function arrange(area: Box, contents: Contents, matrixScale?: Scale, gridScale?: Scale): PaneLayout | undefined {
  const matrix = matrixScale && paneOf(contents.matrix, matrixScale, area.x, area.y);
  const gridX = matrix ? rightOf(matrix.box) : area.x;
  const tight = contents.grid && gridScale && paneOf(contents.grid, gridScale, gridX, area.y);
  const hasGutter = tight && contents.grid?.numbered && rightOf(tight.box) + GUTTER <= rightOf(area);
  const grid = hasGutter ? { ...tight, hasGutter, box: { ...tight.box, x: gridX + GUTTER } } : tight;
  const panes = [matrix, grid].filter((pane) => pane !== undefined);
  if (panes.some(({ box }) => rightOf(box) > rightOf(area) || bottomOf(box) > bottomOf(area))) return undefined;
  return { matrix, grid, aside: asideOf(area, panes, contents.aside) };
}

/**
 * Scores a layout. Showing a thing at all counts for most, then square cells, a legend, room for odds,
 * and last of all size.
 */
function meritOf({ matrix, grid, aside }: PaneLayout, contents: Contents): number {
  const gridMerit = grid ? 1000 + (grid.scale === NARROW ? 0 : 60) + grid.scale.width * 3 : 0;
  const matrixMerit = matrix ? (contents.coloured ? 200 : 20) + matrix.scale.width * 4 : 0;
  const oddsMerit = contents.odds && grid && grid.scale.width >= WIDE.width ? 20 : 0;
  return gridMerit + matrixMerit + oddsMerit + (holds(aside, contents.aside) ? (contents.grid ? 30 : 300) : 0);
}

/** For a grid too large for the window: as much of it as fits beside a small matrix. */
function cropGrid(area: Box, contents: Contents, grid: Size): PaneLayout {
  const small = contents.coloured ? arrange(area, contents, HALF_BLOCK)?.matrix : undefined;
  const matrix = small && small.box.width <= area.width / 2 ? small : undefined;
  const whole = paneOf(grid, SQUARE, matrix ? rightOf(matrix.box) : area.x, area.y).box;
  const width = Math.min(whole.width, (rightOf(area) - whole.x) & ~1);
  const pane = { scale: SQUARE, box: { ...whole, width, height: Math.min(whole.height, area.height) } };
  return { matrix, grid: pane, aside: asideOf(area, matrix ? [matrix, pane] : [pane], contents.aside) };
}

function centred(layout: PaneLayout, area: Box): PaneLayout {
  const boxes = [layout.matrix?.box, layout.grid?.box, layout.aside].filter((box) => box !== undefined);
  const shift = Math.max(0, rightOf(area) - Math.max(...boxes.map(rightOf))) >> 1;
  const move = (box: Box): Box => ({ ...box, x: box.x + shift });
  const movePane = (pane?: Pane): Pane | undefined => pane && { ...pane, box: move(pane.box) };
  return { matrix: movePane(layout.matrix), grid: movePane(layout.grid), aside: move(layout.aside) };
}

/** Tries each size of matrix with each size of grid, and takes the best that fits. */
export function layOutPanes(area: Box, contents: Contents, canCrop: boolean): PaneLayout {
  const matrixScales = [HUGE, SQUARE, contents.coloured ? HALF_BLOCK : NARROW, undefined];
  const gridScales = [HUGE, ...(contents.odds ? [WIDE] : []), SQUARE, NARROW, undefined];
  const best = matrixScales
    .flatMap((matrix) => gridScales.map((grid) => arrange(area, contents, matrix, grid)))
    .filter((layout) => layout !== undefined)
    .reduce((a, b) => (meritOf(b, contents) > meritOf(a, contents) ? b : a));
  return centred(contents.grid && !best.grid && canCrop ? cropGrid(area, contents, contents.grid) : best, area);
}
