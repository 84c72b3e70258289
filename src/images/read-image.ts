// Reads a user's PNG or GIF, with pngjs and omggif. An image's size is read from its header and checked before any of
// it is decoded, since a small file can declare a picture that would fill the memory.
import { createReadStream } from 'node:fs';
import { inflateSync } from 'node:zlib';
import { GifReader } from 'omggif';
import { PNG } from 'pngjs';
import { rgb } from '../core/colour.ts';
import { InputError, messageOf } from '../core/errors.ts';
import { createFrame, type Frame } from '../core/frame.ts';
import type { Size } from '../core/grid.ts';
import { printable } from '../core/text.ts';
import { fileError, nameOf } from '../files/text-file.ts';

const MOST_MEGABYTES = 32;
const MOST_PIXELS = 4096 * 4096;
const MOST_GIF_FRAMES = 2000;
/** Each of a GIF's frames is fitted to the matrix as a whole, so the work is its size times its number of frames. */
const MOST_GIF_PIXELS = 200_000_000;
/** Browsers show a frame whose delay is under 20 ms for 100 ms, and GIFs are made to look right in them. */
const LEAST_DELAY_MS = 20;
const USUAL_DELAY_MS = 100;

/** Red, green, blue and opacity for each pixel, in reading order, as the file holds them. */
export interface Bitmap extends Size {
  readonly data: Uint8Array;
}

/** One picture of an animation, or with no `delayMs` the only picture of a still image. */
export interface Still<Picture> {
  readonly picture: Picture;
  readonly delayMs?: number;
}

async function readBytes(path: string): Promise<Buffer> {
  const most = MOST_MEGABYTES * 1024 * 1024;
  const chunks: Buffer[] = [];
  try {
    for await (const chunk of createReadStream(path, { end: most })) chunks.push(chunk);
  } catch (error) {
    throw fileError('read', path, error);
  }
  const bytes = Buffer.concat(chunks);
  if (bytes.length <= most) return bytes;
  throw new InputError(`${nameOf(path)} is over ${MOST_MEGABYTES} MB, the limit for an image.`, 'Save a smaller copy.');
}

function checkSize(path: string, { width, height }: Size, mostPixels: number): void {
  if (width * height === 0) throw new Error('it has no pixels');
  if (width * height <= mostPixels) return;
  const side = Math.sqrt(mostPixels);
  throw new InputError(
    `${nameOf(path)} is ${width} × ${height}, and the limit is as many pixels as ${side} × ${side}.`,
    'Scale it down: the matrix needs only a pixel for each LED.',
  );
}

function damaged(path: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const cause = printable(messageOf(error)).replace(/\.$/, '');
  return new InputError(`${nameOf(path)} is damaged (${cause}).`, 'Save it again from an image editor.');
}

const isPng = (bytes: Buffer): boolean => bytes.toString('latin1', 0, 8) === '\x89PNG\r\n\x1a\n';
const isGif = (bytes: Buffer): boolean => /^GIF8[79]a/.test(bytes.toString('latin1', 0, 6));

/** After its signature a PNG is a list of chunks: a length, a four-letter type, the data and a checksum. */
function pngChunks(bytes: Buffer): { readonly type: string; readonly data: Buffer; readonly end: number }[] {
  const chunks = [];
  for (let at = 8; at + 12 <= bytes.length; ) {
    const type = bytes.toString('latin1', at + 4, at + 8);
    const end = at + 12 + bytes.readUInt32BE(at);
    chunks.push({ type, data: bytes.subarray(at + 8, end - 4), end });
    if (type === 'IEND') return chunks;
    at = end;
  }
  throw new Error('it stops before its end');
}

function decodePng(path: string, bytes: Buffer, mostPixels: number): Bitmap {
  try {
    const chunks = pngChunks(bytes);
    const [header, ...more] = chunks.filter(({ type }) => type === 'IHDR');
    if (header?.data.length !== 13 || more.length > 0) throw new Error('its header is wrong');
    const size = { width: header.data.readUInt32BE(0), height: header.data.readUInt32BE(4) };
    checkSize(path, size, mostPixels);
    if (header.data[12] !== 0) {
      // pngjs inflates an interlaced image with no limit. A pixel takes at most 8 bytes, and a row of a pass 1 more.
      const packed = Buffer.concat(chunks.filter(({ type }) => type === 'IDAT').map(({ data }) => data));
      inflateSync(packed, { maxOutputLength: 9 * size.width * size.height });
    }
    // Some programs leave bytes after the last chunk, which pngjs would refuse.
    return PNG.sync.read(bytes.subarray(0, chunks.at(-1)?.end));
  } catch (error) {
    throw damaged(path, error);
  }
}

/** A GIF's frame is drawn over what the frame before left. These are the ways in which one may tidy up after itself. */
const DISPOSAL = { clear: 2, restore: 3 };

function decodeGif<Picture>(path: string, bytes: Buffer, convert: (bitmap: Bitmap) => Picture): Still<Picture>[] {
  const gif = new GifReader(bytes);
  const { width, height } = gif;
  const count = gif.numFrames();
  checkSize(path, gif, MOST_PIXELS);
  if (count === 0) throw new Error('it has no frames');
  if (count > MOST_GIF_FRAMES || count * width * height > MOST_GIF_PIXELS) {
    throw new InputError(
      `${nameOf(path)} has ${count} frames of ${width} × ${height}, and the limit is ${MOST_GIF_FRAMES} frames and ${MOST_GIF_PIXELS / 1e6} million pixels in all.`,
      'Scale it down, or shorten it.',
    );
  }
  let data = new Uint8Array(4 * width * height);
  return Array.from({ length: count }, (_, index) => {
    const frame = gif.frameInfo(index);
    if (frame.x + frame.width > width || frame.y + frame.height > height) {
      throw new Error(`frame ${index + 1} lies outside the picture`);
    }
    const before = frame.disposal === DISPOSAL.restore ? data.slice() : data;
    gif.decodeAndBlitFrameRGBA(index, data);
    const picture = convert({ width, height, data });
    data = before;
    for (let y = frame.y; frame.disposal === DISPOSAL.clear && y < frame.y + frame.height; y++) {
      data.fill(0, 4 * (y * width + frame.x), 4 * (y * width + frame.x + frame.width));
    }
    const delayMs = 10 * frame.delay < LEAST_DELAY_MS ? USUAL_DELAY_MS : 10 * frame.delay;
    return count > 1 ? { picture, delayMs } : { picture };
  });
}

/** A PNG or a GIF, whatever its name. `convert` gets each picture in turn, so that only one is ever held at full size. */
export async function readImageFile<Picture>(
  path: string,
  convert: (bitmap: Bitmap) => Picture,
): Promise<{ stills: Still<Picture>[]; mediaType: 'image/png' | 'image/gif'; bytes: Uint8Array }> {
  const bytes = await readBytes(path);
  if (isPng(bytes))
    return { stills: [{ picture: convert(decodePng(path, bytes, MOST_PIXELS)) }], mediaType: 'image/png', bytes };
  if (!isGif(bytes)) throw new InputError(`${nameOf(path)} is not a PNG or a GIF.`, 'Save it as one of those.');
  try {
    return { stills: decodeGif(path, bytes, convert), mediaType: 'image/gif', bytes };
  } catch (error) {
    throw damaged(path, error);
  }
}

/** A PNG as a frame of its own size, with the file's colour values. What is transparent is dark. */
export async function readPng(path: string, mostPixels: number): Promise<Frame> {
  const bytes = await readBytes(path);
  if (!isPng(bytes)) throw new InputError(`${nameOf(path)} is not a PNG.`, 'Save it as one.');
  const { data, ...size } = decodePng(path, bytes, mostPixels);
  const frame = createFrame(size);
  for (let cell = 0; cell < frame.pixels.length; cell++) {
    const channel = (index: number): number => Math.round((data[4 * cell + index] * data[4 * cell + 3]) / 255);
    frame.pixels[cell] = rgb(channel(0), channel(1), channel(2));
  }
  return frame;
}
