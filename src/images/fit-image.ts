// Fits a picture to the matrix. The method is a box filter in linear light: each LED takes the mean of the pixels that
// it covers, after the sRGB curve is undone, because an LED's light is linear in its value and a screen's is not.
import { rgb } from '../core/colour.ts';
import { createFrame, type Frame, setPixel } from '../core/frame.ts';
import type { Point, Size } from '../core/grid.ts';
import type { Bitmap } from './read-image.ts';

/** The light, from 0 to 1, that each of a file's 256 values stands for (IEC 61966-2-1). */
const LIGHT = Float32Array.from({ length: 256 }, (_, value) => {
  const share = value / 255;
  return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
});

/** The pixels under one LED of `leds`, along a side of `pixels`. There is always at least one. */
function span(led: number, leds: number, pixels: number): [first: number, end: number] {
  const first = Math.floor((led * pixels) / leds);
  return [first, Math.max(first + 1, Math.floor(((led + 1) * pixels) / leds))];
}

/** Where a picture lies on the matrix: centred, in its own proportions. A small one grows by whole steps. */
export function placeOn(picture: Size, matrix: Size): Size & { readonly corner: Point } {
  const room = Math.min(matrix.width / picture.width, matrix.height / picture.height);
  const scale = room >= 1 ? Math.floor(room) : room;
  const [width, height] = [picture.width, picture.height].map((side) => Math.max(1, Math.round(side * scale)));
  return { width, height, corner: { x: (matrix.width - width) >> 1, y: (matrix.height - height) >> 1 } };
}

export function fitImage({ width, height, data }: Bitmap, matrix: Size): Frame {
  const { width: columns, height: rows, corner } = placeOn({ width, height }, matrix);
  const frame = createFrame(matrix);
  for (let row = 0; row < rows; row++) {
    const [top, bottom] = span(row, rows, height);
    for (let column = 0; column < columns; column++) {
      const [left, right] = span(column, columns, width);
      let [red, green, blue] = [0, 0, 0];
      for (let y = top; y < bottom; y++) {
        for (let at = 4 * (y * width + left); at < 4 * (y * width + right); at += 4) {
          const opacity = data[at + 3];
          red += LIGHT[data[at]] * opacity;
          green += LIGHT[data[at + 1]] * opacity;
          blue += LIGHT[data[at + 2]] * opacity;
        }
      }
      const mean = (sum: number): number => Math.round(sum / ((bottom - top) * (right - left)));
      setPixel(frame, { x: corner.x + column, y: corner.y + row }, rgb(mean(red), mean(green), mean(blue)));
    }
  }
  return frame;
}
