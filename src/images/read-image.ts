// Reads a user's picture with sharp, whose decoders refuse a damaged file at once. The size is checked from the header
// before anything is decoded, since a small file can declare a picture that would fill the memory.
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import type { Metadata, Sharp, SharpOptions } from 'sharp';
import { rgb } from '../core/colour.ts';
import { InputError, messageOf } from '../core/errors.ts';
import { createFrame, type Frame } from '../core/frame.ts';
import type { Size } from '../core/grid.ts';
import { printable } from '../core/text.ts';
import { fileError, nameOf } from '../files/text-file.ts';

const MOST_MEGABYTES = 32;
const MOST_PIXELS = 7200 * 7200;
const LONGEST_SIDE = 16_384;
const MOST_FRAMES = 2000;
const MOST_ANIMATED_PIXELS = 200_000_000;
/** An SVG's filters can take any length of time. */
const MOST_SECONDS = 10;
/** A larger picture is sampled down to this on reading, which still leaves many pixels for each LED. */
const SAMPLED = { side: 512, pixelsInAll: 16_000_000 };
/** Browsers show a frame whose delay is under 20 ms for 100 ms, and GIFs are made to look right in them. */
const LEAST_DELAY_MS = 20;
const USUAL_DELAY_MS = 100;
const FORMATS = ['png', 'gif', 'jpeg', 'webp', 'svg'];

/** Red, green, blue and opacity for each pixel, in reading order, in sRGB. */
export interface Bitmap extends Size {
  readonly data: Uint8Array;
}

export interface ImageFile {
  readonly bitmaps: readonly Bitmap[];
  /** How long each bitmap of an animation is shown. A still picture has none. */
  readonly delaysMs: readonly number[];
  readonly warnings: readonly string[];
  /** The picture for a web page. An SVG can hold scripts, so it is given as a PNG. */
  readonly forPage: { readonly mediaType: string; readonly bytes: Uint8Array };
}

async function readBytes(path: string): Promise<Buffer> {
  const most = MOST_MEGABYTES * 1024 * 1024;
  const bytes = await buffer(createReadStream(path, { end: most })).catch((error: unknown) => {
    throw fileError('read', path, error);
  });
  if (bytes.length <= most) return bytes;
  throw new InputError(`${nameOf(path)} is over ${MOST_MEGABYTES} MB, the limit for an image.`, 'Save a smaller copy.');
}

function checkSize(path: string, { width, height, pages = 1 }: Metadata, mostPixels: number): void {
  const size = `${width} × ${height}`;
  const side = Math.sqrt(mostPixels);
  if (width * height > mostPixels || Math.max(width, height) > LONGEST_SIDE) {
    throw new InputError(
      `${nameOf(path)} is ${size}, and the limit is as many pixels as ${side} × ${side}, with no side over ${LONGEST_SIDE}.`,
      'Scale it down: the matrix needs only a pixel for each LED.',
    );
  }
  if (pages <= MOST_FRAMES && pages * width * height <= MOST_ANIMATED_PIXELS) return;
  throw new InputError(
    `${nameOf(path)} has ${pages} frames of ${size}, and the limit is ${MOST_FRAMES} frames and ${MOST_ANIMATED_PIXELS / 1e6} million pixels in all.`,
    'Scale it down, or shorten it.',
  );
}

/** Checks a file's header, and has `decode` read it. Whatever sharp refuses becomes an error that names the file. */
async function decoding<T>(
  path: string,
  mostPixels: number,
  decode: (open: (options: SharpOptions) => Sharp, metadata: Metadata, bytes: Buffer) => Promise<T>,
): Promise<T> {
  const bytes = await readBytes(path);
  const { default: sharp } = await import('sharp');
  const open = (options: SharpOptions): Sharp =>
    sharp(bytes, { limitInputPixels: false, ...options }).timeout({ seconds: MOST_SECONDS });
  const unknown = new InputError(`${nameOf(path)} is not a PNG, GIF, JPEG, WebP or SVG.`, 'Save it as one of those.');
  try {
    const metadata = await open({}).metadata();
    if (!FORMATS.includes(metadata.format)) throw unknown;
    checkSize(path, metadata, mostPixels);
    return await decode(open, metadata, bytes);
  } catch (error) {
    if (error instanceof InputError) throw error;
    if (bytes.length === 0 || /unsupported image format/.test(messageOf(error))) throw unknown;
    const cause = printable(messageOf(error).split('\n')[0]).replace(/[.:\s]+$/, '');
    throw new InputError(`${nameOf(path)} is damaged (${cause}).`, 'Save it again from an image editor.');
  }
}

/** Reads a picture or an animation, whatever the file's name. */
export function readImageFile(path: string): Promise<ImageFile> {
  return decoding(path, MOST_PIXELS, async (open, { format, pages = 1, delay = [] }, bytes) => {
    const isSvg = format === 'svg';
    const side = Math.min(SAMPLED.side, Math.floor(Math.sqrt(SAMPLED.pixelsInAll / pages)));
    const sampled = open({ animated: true, autoOrient: pages === 1 })
      .resize(side, side, { fit: 'inside', kernel: 'nearest', withoutEnlargement: !isSvg })
      .toColourspace('srgb')
      .ensureAlpha();
    const { data, info } = await sampled.clone().raw().toBuffer({ resolveWithObject: true });
    const length = data.length / pages;
    // An animated PNG announces itself with this chunk, before its first frame.
    const isAnimatedPng = format === 'png' && bytes.subarray(0, bytes.indexOf('IDAT')).includes('acTL');
    return {
      bitmaps: Array.from({ length: pages }, (_, page) => ({
        width: info.width,
        height: info.height / pages,
        data: data.subarray(page * length, (page + 1) * length),
      })),
      delaysMs: pages > 1 ? delay.map((ms) => (ms < LEAST_DELAY_MS ? USUAL_DELAY_MS : ms)) : [],
      warnings: isAnimatedPng
        ? [`${nameOf(path)} is an animated PNG, and only its first frame is shown. Save it as a GIF to have it move.`]
        : [],
      forPage: isSvg
        ? { mediaType: 'image/png', bytes: await sampled.png().toBuffer() }
        : { mediaType: `image/${format}`, bytes },
    };
  });
}

/** A PNG as a frame of its own size, with the file's colour values. What is transparent is dark. */
export function readPng(path: string, mostPixels: number): Promise<Frame> {
  return decoding(path, mostPixels, async (open, { format, width, height, depth }) => {
    if (format !== 'png') throw new InputError(`${nameOf(path)} is not a PNG.`, 'Save it as one.');
    // sharp would cut 16 bits down to 8, where they should be rounded.
    const isDeep = depth === 'ushort';
    const data = await open({ ignoreIcc: true })
      .toColourspace(isDeep ? 'rgb16' : 'srgb')
      .ensureAlpha()
      .raw({ depth: isDeep ? 'ushort' : 'uchar' })
      .toBuffer();
    const value = (at: number): number => (isDeep ? Math.round(data.readUInt16LE(2 * at) / 257) : data[at]);
    const frame = createFrame({ width, height });
    for (let cell = 0; cell < frame.pixels.length; cell++) {
      const channel = (index: number): number => Math.round((value(4 * cell + index) * value(4 * cell + 3)) / 255);
      frame.pixels[cell] = rgb(channel(0), channel(1), channel(2));
    }
    return frame;
  });
}
