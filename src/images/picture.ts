// A user's picture as frames for one matrix, with a warning for whatever could not be kept.
import { BLACK } from '../core/colour.ts';
import type { Frame } from '../core/frame.ts';
import { contains, pointOf, type Size } from '../core/grid.ts';
import { nameOf } from '../files/text-file.ts';
import { toLeds } from '../parts/leds.ts';
import type { Matrix } from '../rig/rig.ts';
import { fitImage, placeOn } from './fit-image.ts';
import { keepShape, luminanceOf } from './keep-shape.ts';
import { atOwnSize } from './pixel-art.ts';
import { type Bitmap, type ImageFile, readImageFile } from './read-image.ts';

/** An sRGB value below this gives too little light to see. */
const DARK_VALUE = 64;
/** A picture that keeps less than this share of the variance in lightness that it has at `FINE` has lost its shape. */
const LEAST_DETAIL = 0.4;
const FINE: Size = { width: 128, height: 128 };

const isOpaque = (data: Uint8Array, at: number): boolean => data[at + 3] >= 128;
const isDark = (data: Uint8Array, at: number): boolean => Math.max(data[at], data[at + 1], data[at + 2]) < DARK_VALUE;

/** On a transparent ground, the share of the drawing that is near black. The matrix's own ground is black too. */
function darkInkShare({ data }: Bitmap): number {
  let [opaque, dark] = [0, 0];
  for (let at = 0; at < data.length; at += 4) {
    if (isOpaque(data, at)) opaque++;
    if (isOpaque(data, at) && isDark(data, at)) dark++;
  }
  return opaque > 0 && opaque < (0.95 * data.length) / 4 ? dark / opaque : 0;
}

function withWhiteInk(bitmap: Bitmap): Bitmap {
  const data = Uint8Array.from(bitmap.data);
  for (let at = 0; at < data.length; at += 4) if (isDark(data, at)) data.fill(255, at, at + 3);
  return { ...bitmap, data };
}

/** Returns a function that is true for the pixels of the matrix that the picture covers. */
function coverOf(picture: Size, matrix: Size): (pixel: number) => boolean {
  const { corner, ...size } = placeOn(picture, matrix);
  return (pixel) => {
    const { x, y } = pointOf(matrix, pixel);
    return contains(size, { x: x - corner.x, y: y - corner.y });
  };
}

/** The variance in lightness that a picture has when it is fitted to `room`. */
function varianceOn(bitmap: Bitmap, room: Size): number {
  const isCovered = coverOf(bitmap, room);
  const lights = Array.from(fitImage(bitmap, room).pixels, luminanceOf).filter((_, pixel) => isCovered(pixel));
  const mean = lights.reduce((sum, light) => sum + light, 0) / lights.length;
  return lights.reduce((sum, light) => sum + (light - mean) ** 2, 0) / lights.length;
}

/** What keeps the picture from being legible, if anything does, as the end of a sentence and a remedy. */
function flawOf(first: Bitmap, frames: readonly Frame[], matrix: Matrix): string | undefined {
  const detail = varianceOn(first, FINE);
  if (detail > 1 && varianceOn(first, matrix) < LEAST_DETAIL * detail) {
    return `has detail too fine for ${matrix.width}×${matrix.height} LEDs. Use a bolder picture, or crop it to its symbol.`;
  }
  if (frames.every(({ pixels }) => pixels.every((colour) => colour === BLACK))) {
    return 'lights no LED, since it is all dark or transparent. Use a lighter picture.';
  }
  if (matrix.ledCount > 0 && frames.some((frame) => toLeds(matrix, frame, matrix.brightness).needsSupply)) {
    return 'lights more LEDs than the current limit can show well. Give it a black ground, or the matrix a larger supply.';
  }
  return undefined;
}

export interface Picture extends Omit<ImageFile, 'bitmaps'> {
  readonly frames: readonly Frame[];
}

export async function loadPicture(path: string, matrix: Matrix): Promise<Picture> {
  const { bitmaps: read, ...file } = await readImageFile(path);
  const darkShare = darkInkShare(read[0]);
  const bitmaps = atOwnSize(darkShare > 0.5 ? read.map(withWhiteInk) : read, matrix);
  const inside = coverOf(bitmaps[0], matrix);
  const fitted = bitmaps.map((bitmap) => fitImage(bitmap, matrix));
  const frames = matrix.ledCount > 0 ? fitted.map((frame) => keepShape(frame, matrix, inside)) : fitted;
  const flaws = [
    flawOf(bitmaps[0], frames, matrix),
    darkShare > 0.25 && darkShare <= 0.5
      ? 'has black parts on a transparent ground, which stay dark. Lighten them to have them show.'
      : undefined,
  ];
  const warnings = flaws.flatMap((flaw) => (flaw ? `${nameOf(path)} ${flaw}` : []));
  return { ...file, frames, warnings: [...file.warnings, ...warnings] };
}
