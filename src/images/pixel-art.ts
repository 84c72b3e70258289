// Finds pixel art that was saved enlarged, so that it can be shown pixel for pixel and not smeared over the LEDs.
import type { Size } from '../core/grid.ts';
import type { Bitmap } from './read-image.ts';

/** Two values this close, out of 255, count as the same. */
const TOLERANCE = 8;
/** In a narrower cell, too little would be left to check if its edges were passed over. */
const LEAST_BLENDED_PIXELS = 4;

/** The pixel in the middle of one of `cells` cells, along a side of `pixels`. */
const middleOf = (cell: number, cells: number, pixels: number): number => Math.floor(((cell + 0.5) * pixels) / cells);

/** For each pixel along a side, its cell's middle; or -1 next to a cell's edge, which an editor may have blended. */
function middles(cells: number, pixels: number): number[] {
  const cellOf = (pixel: number): number => Math.floor(((pixel + 0.5) * cells) / pixels);
  const mayBeBlended = pixels >= LEAST_BLENDED_PIXELS * cells;
  return Array.from({ length: pixels }, (_, pixel) =>
    mayBeBlended && cellOf(pixel - 1) !== cellOf(pixel + 1) ? -1 : middleOf(cellOf(pixel), cells, pixels),
  );
}

function hasFlatCells({ width, height, data }: Bitmap, grid: Size): boolean {
  const across = middles(grid.width, width);
  const matches = (a: number, b: number): boolean =>
    data[a + 3] + data[b + 3] === 0 || [0, 1, 2, 3].every((i) => Math.abs(data[a + i] - data[b + i]) <= TOLERANCE);
  return middles(grid.height, height).every(
    (midY, y) =>
      midY < 0 || across.every((midX, x) => midX < 0 || matches(4 * (y * width + x), 4 * (midY * width + midX))),
  );
}

function shrunk({ width, height, data }: Bitmap, grid: Size): Bitmap {
  const small = Uint8Array.from({ length: 4 * grid.width * grid.height }, (_, at) => {
    const x = middleOf((at >> 2) % grid.width, grid.width, width);
    const y = middleOf(Math.floor((at >> 2) / grid.width), grid.height, height);
    return data[4 * (y * width + x) + (at & 3)];
  });
  return { ...grid, data: small };
}

/** The bitmaps at the coarsest grid of flat, square cells that they share and the matrix holds; else as they are. */
export function atOwnSize(bitmaps: readonly Bitmap[], matrix: Size): readonly Bitmap[] {
  const [{ width, height }] = bitmaps;
  const leastCell = width > matrix.width || height > matrix.height ? 1 : LEAST_BLENDED_PIXELS;
  for (let across = 1; across <= Math.min(matrix.width, width / leastCell); across++) {
    const grid = { width: across, height: Math.round((across * height) / width) };
    const isSquare = Math.abs((grid.height * width) / across - height) <= 1;
    if (!isSquare || grid.height === 0 || grid.height > matrix.height) continue;
    if (bitmaps.every((bitmap) => hasFlatCells(bitmap, grid))) return bitmaps.map((bitmap) => shrunk(bitmap, grid));
  }
  return bitmaps;
}
