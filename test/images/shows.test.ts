import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { GifWriter } from 'omggif';
import { PNG } from 'pngjs';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { createFrame } from '../../src/core/frame.ts';
import { frameToText } from '../../src/core/frame-text.ts';
import { loadPicture } from '../../src/images/picture.ts';
import { readPng } from '../../src/images/read-image.ts';
import { pictureShow, textShow } from '../../src/images/shows.ts';
import { fromLeds, toLeds } from '../../src/parts/leds.ts';
import { NO_MATRIX } from '../../src/rig/rig.ts';
import { shippedRig } from '../../src/rig-file/rig-file.ts';
import { replayTrace } from '../../src/testing.ts';
import { scratchFolder } from '../support/cli.ts';
import { pngOf } from './png.ts';

function saved(bytes) {
  const path = join(scratchFolder(), 'picture');
  writeFileSync(path, bytes);
  return path;
}

async function shown(bytes, matrix = { width: 4, height: 4 }) {
  const game = pictureShow('picture', await loadPicture(saved(bytes), { ...NO_MATRIX, ...matrix }), {
    matrix,
    endless: true,
  });
  return (tick = 0) => {
    const frame = createFrame(matrix);
    game.draw({}, frame, tick);
    return frame;
  };
}

function gifOf(size, frames) {
  const bytes = Buffer.alloc(100_000);
  const gif = new GifWriter(bytes, size.width, size.height, { palette: [0xff0000, 0x0000ff] });
  for (const { x, colour, ...options } of frames) gif.addFrame(x, 0, 1, 1, [colour], options);
  return bytes.subarray(0, gif.end());
}

test('a small picture grows by whole steps, is centred, and is dark where it is transparent', async () => {
  const frame = (await shown(Buffer.concat([pngOf('R.'), Buffer.from('junk')]), { width: 5, height: 4 }))();
  expect(frameToText(frame).split('\n')).toEqual(['.....', 'RR...', 'RR...', '.....']);
});

test('a large picture is averaged as light, so a fine chessboard is half as bright and a mid-grey far dimmer', async () => {
  expect([...(await shown(pngOf('Wkww', 'kWww'), { width: 2, height: 1 }))().pixels]).toEqual([0x808080, 0x373737]);
});

test("a GIF keeps its frames' delays and disposal, and goes round", async () => {
  const frames = [
    { x: 0, colour: 0, delay: 50 },
    { x: 1, colour: 1, delay: 0, disposal: 2, transparent: 0 },
    { x: 0, colour: 1, delay: 20, disposal: 3 },
    { x: 2, colour: 1, delay: 20 },
  ];
  const at = await shown(gifOf({ width: 3, height: 1 }, frames), { width: 3, height: 1 });
  expect([29, 31, 37, 49, 61].map((tick) => frameToText(at(tick)))).toEqual(['R..', 'RB.', 'B..', 'R.B', 'R..']);
});

/** A PNG of one pixel, whose header claims another size. */
function claiming(width, height) {
  const bytes = pngOf('R');
  bytes.writeUInt32BE(width, 16);
  bytes.writeUInt32BE(height, 20);
  bytes.writeUInt32BE(crc32(bytes.subarray(12, 29)), 29);
  return bytes;
}

test.each([
  ['a huge PNG', claiming(60_000, 60_000), /is 60000 × 60000, and the limit/],
  ['a very tall PNG', claiming(1, 16_777_216), /is 1 × 16777216, and the limit/],
  ['a PNG with too few rows', claiming(1, 9), /is damaged/],
  ['a huge GIF', gifOf({ width: 60_000, height: 1 }, [{ x: 59_999, colour: 0 }]), /is 60000 × 1/],
  ['a GIF of many frames', gifOf({ width: 1, height: 1 }, Array(2001).fill({ x: 0, colour: 0 })), /has 2001 frames/],
  ['a PNG that is cut off', pngOf('RRRR').subarray(0, 50), /is damaged/],
  ['a text', 'hello', /is not a PNG, GIF, JPEG, WebP or SVG/],
  ['an empty file', '', /is not a PNG, GIF/],
])('%s is refused', async (_, bytes, message) => {
  await expect(shown(bytes)).rejects.toThrow(message);
});

test('a GIF with any one bit flipped is shown or refused, and never hangs', async () => {
  const whole = gifOf(
    { width: 3, height: 1 },
    [0, 1].map((x) => ({ x, colour: x })),
  );
  const path = saved('');
  let refused = 0;
  for (let at = 10; at < whole.length; at++) {
    writeFileSync(
      path,
      whole.map((byte, i) => (i === at ? byte ^ (1 << (at % 8)) : byte)),
    );
    await loadPicture(path, NO_MATRIX).catch((error) => {
      expect(error.name).toBe('InputError');
      refused++;
    });
  }
  expect(refused).toBeGreaterThan(0);
});

const RING = ['..####..', '.##..##.', '.#....#.', '.#....#.', '.##..##.', '..####..'];
const ring = (ink, ground, stroke = 16) =>
  Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100"><rect width="100" height="100" fill="${ground}"/>
    <circle cx="50" cy="50" r="32" fill="none" stroke="${ink}" stroke-width="${stroke}"/></svg>`);

/** What the LEDs of a shipped rig show for a picture, after dimming. */
async function onLeds(bytes, rigName) {
  const { matrix } = shippedRig(rigName);
  const { frames, warnings } = await loadPicture(saved(bytes), matrix);
  const { pixels } = fromLeds(matrix, toLeds(matrix, frames[0], matrix.brightness).bytes);
  const rows = [...pixels]
    .map((colour) => (colour ? '#' : '.'))
    .join('')
    .match(new RegExp(`.{${matrix.width}}`, 'g'));
  return { pixels, rows, warnings };
}

test.each([
  ['navy on white', '#1a3c8c', '#fff'],
  ['grey on white', '#bbb', '#fff'],
  ['red on white', '#e00', '#fff'],
  ['white on near-black', '#fff', '#181820'],
  ['black on transparent', '#000', 'none'],
])('a logo of %s keeps its shape on USB, and in one colour', async (_, ink, ground) => {
  const { pixels } = await onLeds(ring(ink, ground), 'uno-16x16');
  const [corner, middle, onRing] = [0, 8 * 16 + 8, 8 * 16 + 2].map((pixel) => pixels[pixel]);
  expect([corner === middle, corner === onRing]).toEqual([true, false]);
  const { rows } = await onLeds(ring(ink, ground), 'uno-max7219');
  const inked = rows.map((row) => [...row].map((led) => (led === rows[0][0] ? '.' : '#')).join(''));
  expect(inked.slice(1, 7)).toEqual(RING);
});

test('a JPEG is read, and turned as its camera was', async () => {
  const jpeg = await sharp(pngOf('WWkk'))
    .resize(32, 8, { kernel: 'nearest' })
    .withMetadata({ orientation: 6 })
    .jpeg()
    .toBuffer();
  expect((await onLeds(jpeg, 'uno-max7219')).rows).toEqual([
    ...Array(4).fill('...##...'),
    ...Array(4).fill('........'),
  ]);
});

test.each([14, 21, 300])('pixel art that was saved at %i px is shown pixel for pixel', async (side) => {
  const art = ['WkWkWkW', 'kWkkkWk', 'WkkWkkW', 'kkWWWkk', 'WkkWkkW', 'kWkkkWk', 'WkWkWkW'];
  const enlarged = await sharp(pngOf(...art))
    .resize(side, side, { kernel: 'nearest' })
    .png()
    .toBuffer();
  const lit = art.map((row) => `${row.replaceAll('W', '#').replaceAll('k', '.')}.`);
  expect((await onLeds(enlarged, 'uno-max7219')).rows.slice(0, 7)).toEqual(lit);
});

test('a wide picture that is too fine for the matrix gets a warning', async () => {
  const bars = pngOf(...Array(90).fill('WWWWWWWWkkkk'.repeat(42)));
  expect((await onLeds(bars, 'uno-max7219')).warnings).toEqual([expect.stringContaining('too fine for 8×8')]);
});

function animatedPng() {
  const chunk = Buffer.from('\0\0\0\x08acTL\0\0\0\x03\0\0\0\0....', 'latin1');
  chunk.writeUInt32BE(crc32(chunk.subarray(4, 16)), 16);
  const bytes = pngOf('Rk');
  return Buffer.concat([bytes.subarray(0, 33), chunk, bytes.subarray(33)]);
}

test.each([
  ['thin lines', ring('#000', '#fff', 1), 'has detail too fine for 16×16 LEDs'],
  ['nothing to light', pngOf('kk', 'kk'), 'lights no LED'],
  ['too much white for USB', pngOf('W'), 'lights more LEDs than the current limit can show well'],
  ['some black on a transparent ground', pngOf('.kRR.'), 'has black parts on a transparent ground'],
  ['the frames of an animated PNG', animatedPng(), 'only its first frame is shown'],
])('a picture with %s gets a warning', async (_, bytes, warning) => {
  expect((await onLeds(bytes, 'uno-16x16')).warnings).toEqual([expect.stringContaining(warning)]);
});

test.each([
  ['8-bit colour', { colorType: 6 }],
  ['grey', { colorType: 0 }],
  ['grey with opacity', { colorType: 4 }],
  ['16-bit colour', { colorType: 6, bitDepth: 16 }],
])("a game's PNG in %s has the pixels that release 1.1's decoder gave", async (_, format) => {
  const data = Buffer.from(Array.from({ length: 16 * 16 * 8 }, (_, i) => (i * 37) % 251));
  const bytes = PNG.sync.write({ width: 16, height: 16, data, gamma: 1 }, format);
  const old = PNG.sync.read(bytes).data;
  const channel = (cell, index) => Math.round((old[4 * cell + index] * old[4 * cell + 3]) / 255);
  const pixels = Array.from(
    { length: 256 },
    (_, cell) => (channel(cell, 0) << 16) | (channel(cell, 1) << 8) | channel(cell, 2),
  );
  expect([...(await readPng(saved(bytes), 256)).pixels]).toEqual(pixels);
});

test('with nobody watching, a long text scrolls past once and ends', async () => {
  const game = textShow('Sárkány & co', 0xff0000, { matrix: { width: 16, height: 16 }, endless: false });
  const run = await replayTrace({ game, seconds: 60 });
  expect(run.outcome).toBe('won');
  expect(run.frames.length).toBeGreaterThan(45);
});
