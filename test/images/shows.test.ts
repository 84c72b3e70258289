import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { GifWriter } from 'omggif';
import { expect, test } from 'vitest';
import { createFrame } from '../../src/core/frame.ts';
import { frameToText } from '../../src/core/frame-text.ts';
import { imageShow, textShow } from '../../src/images/shows.ts';
import { replayTrace } from '../../src/testing.ts';
import { scratchFolder } from '../support/cli.ts';
import { pngOf } from './png.ts';

function saved(bytes) {
  const path = join(scratchFolder(), 'picture');
  writeFileSync(path, bytes);
  return path;
}

async function shown(bytes, matrix = { width: 4, height: 4 }) {
  const game = await imageShow(saved(bytes), { matrix, endless: true });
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
    { x: 1, colour: 1, delay: 0, disposal: 2 },
    { x: 0, colour: 1, delay: 20, disposal: 3 },
    { x: 2, colour: 1, delay: 20 },
  ];
  const at = await shown(gifOf({ width: 3, height: 1 }, frames), { width: 3, height: 1 });
  expect([29, 31, 37, 49, 61].map((tick) => frameToText(at(tick)))).toEqual(['R..', 'RB.', 'B..', 'R.B', 'R..']);
});

function hugePng() {
  const bytes = pngOf('R');
  for (const at of [16, 20]) bytes.writeUInt32BE(60_000, at);
  return bytes;
}

/** One interlaced pixel, followed by a megabyte of zeros that deflate to almost nothing. */
function overfullPng() {
  const bytes = pngOf('R');
  bytes[28] = 1;
  const data = deflateSync(Buffer.alloc(1e6));
  const head = Buffer.from('....IDAT');
  head.writeUInt32BE(data.length);
  return Buffer.concat([bytes.subarray(0, 33), head, data, Buffer.alloc(4), bytes.subarray(-12)]);
}

test.each([
  ['a huge PNG', hugePng(), /is 60000 × 60000, and the limit/],
  ['a PNG that holds more than it declares', overfullPng(), /is damaged .*larger than 9 bytes/],
  ['a huge GIF', gifOf({ width: 60_000, height: 60_000 }, [{ x: 0, colour: 0 }]), /is 60000 × 60000/],
  [
    'a GIF of many large frames',
    gifOf({ width: 4000, height: 4000 }, Array(20).fill({ x: 0, colour: 0 })),
    /has 20 frames/,
  ],
  ['a PNG that is cut off', pngOf('RRRR').subarray(0, 50), /is damaged/],
  ['a JPEG', Buffer.from([0xff, 0xd8, 0xff, 0xe0]), /is not a PNG or a GIF/],
  ['an empty file', '', /is not a PNG or a GIF/],
])('%s is refused', async (_, bytes, message) => {
  await expect(shown(bytes)).rejects.toThrow(message);
});

test('with nobody watching, a long text scrolls past once and ends', async () => {
  const game = textShow('Sárkány & co', 0xff0000, { matrix: { width: 16, height: 16 }, endless: false });
  const run = await replayTrace({ game, seconds: 60 });
  expect(run.outcome).toBe('won');
  expect(run.frames.length).toBeGreaterThan(45);
});
