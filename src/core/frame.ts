import { BLACK, type Colour } from './colour.ts';
import { cellAt, contains, type Point, type Size } from './grid.ts';

/** One picture for the matrix, as the player sees it: a colour for each pixel, in reading order. */
export interface Frame extends Size {
  readonly pixels: Uint32Array;
}

export function createFrame({ width, height }: Size): Frame {
  return { width, height, pixels: new Uint32Array(width * height) };
}

function nearestPixel({ x, y }: Point): Point {
  return { x: Math.round(x), y: Math.round(y) };
}

/** A point off the frame is ignored, so that a drawing needs no clipping. One between pixels goes to the nearest. */
export function setPixel(frame: Frame, point: Point, colour: Colour): void {
  const pixel = nearestPixel(point);
  if (contains(frame, pixel)) frame.pixels[cellAt(frame, pixel)] = colour;
}

export function getPixel(frame: Frame, point: Point): Colour {
  const pixel = nearestPixel(point);
  return contains(frame, pixel) ? frame.pixels[cellAt(frame, pixel)] : BLACK;
}

/** Fills a rectangle whose top left is `at`. Whatever lies off the frame is left out. */
export function fillRect(frame: Frame, at: Point, { width, height }: Size, colour: Colour): void {
  const { x, y } = nearestPixel(at);
  const right = Math.min(frame.width, x + Math.round(width));
  const bottom = Math.min(frame.height, y + Math.round(height));
  for (let row = Math.max(0, y); row < bottom; row++) {
    for (let column = Math.max(0, x); column < right; column++) frame.pixels[row * frame.width + column] = colour;
  }
}

/** Draws a picture with its top left at `at`. Its black pixels are see-through. */
export function drawImage(frame: Frame, image: Frame, at: Point = { x: 0, y: 0 }): void {
  const corner = nearestPixel(at);
  for (let y = Math.max(0, corner.y); y < Math.min(frame.height, corner.y + image.height); y++) {
    for (let x = Math.max(0, corner.x); x < Math.min(frame.width, corner.x + image.width); x++) {
      const colour = image.pixels[(y - corner.y) * image.width + x - corner.x];
      if (colour !== BLACK) frame.pixels[y * frame.width + x] = colour;
    }
  }
}

export function sameFrame(a: Frame, b: Frame): boolean {
  if (a.width !== b.width || a.height !== b.height) return false;
  for (let i = 0; i < a.pixels.length; i++) if (a.pixels[i] !== b.pixels[i]) return false;
  return true;
}
