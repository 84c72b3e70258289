import { PNG } from 'pngjs';

const RGBA = {
  R: [255, 0, 0, 255],
  B: [0, 0, 255, 255],
  W: [255, 255, 255, 255],
  w: [128, 128, 128, 255],
  k: [0, 0, 0, 255],
  '.': [255, 255, 255, 0],
};

/** A PNG from rows of letters: Red, Blue, White, w for grey, k for black, and a dot for transparent. */
export function pngOf(...rows: string[]) {
  const png = new PNG({ width: rows[0].length, height: rows.length });
  png.data = Buffer.from([...rows.join('')].flatMap((letter) => RGBA[letter]));
  return PNG.sync.write(png);
}
