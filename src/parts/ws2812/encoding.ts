import { BLACK, channels, rgb, WHITE } from '../../core/colour.ts';
import { createFrame, type Frame } from '../../core/frame.ts';
import type { Matrix } from '../../rig/rig.ts';
import type { Leds } from '../kind.ts';
import { dim, type Palette } from './dimming.ts';
import { DEFAULT_LEAST_LEVEL } from './keys.ts';
import { MILLIAMPS } from './power.ts';

/** A frame as a palette, with each pixel's place in it. A pixel that is dark, or has no LED, has -1. */
interface IndexedFrame extends Palette {
  readonly colourOfPixel: Int16Array;
}

// Frames come 60 times a second and each is done with before the next, so one workspace serves them all.
let workspace: IndexedFrame | undefined;
const placeOfColour = new Map<number, number>();

function corrected(share: number, gamma: number): number {
  return gamma === 1 ? share : share ** gamma;
}

/**
 * Moves the part of a colour that red, green and blue have in common to the white channel, as WLED's "accurate" mode
 * does. Greys then light the white LED alone, and pure hues do not light it at all.
 */
function takeOutWhite({ peak, shares }: Palette, colour: number): void {
  const own = shares.subarray(4 * colour, 4 * colour + 4);
  const white = Math.min(own[0], own[1], own[2]);
  const strongest = Math.max(white, 1 - white);
  for (let channel = 0; channel < 3; channel++) own[channel] = (own[channel] - white) / strongest;
  own[3] = white / strongest;
  peak[colour] *= strongest;
}

function indexed({ ledOfPixel, gamma, colourOrder }: Matrix, { pixels }: Frame): IndexedFrame {
  const size = ledOfPixel.length;
  if (!workspace || workspace.count.length < size) {
    workspace = {
      size: 0,
      channelCount: 3,
      count: new Uint16Array(size),
      peak: new Float64Array(size),
      shares: new Float64Array(4 * size),
      values: new Uint8Array(4 * size),
      colourOfPixel: new Int16Array(size),
    };
  }
  const { count, peak, shares, colourOfPixel } = workspace;
  const channelCount = colourOrder.length;
  workspace.channelCount = channelCount;
  placeOfColour.clear();
  for (let pixel = 0; pixel < size; pixel++) {
    const colour = ledOfPixel[pixel] < 0 ? BLACK : pixels[pixel] & WHITE;
    let place = colour === BLACK ? -1 : placeOfColour.get(colour);
    if (place === undefined) {
      place = placeOfColour.size;
      placeOfColour.set(colour, place);
      const [red, green, blue] = channels(colour);
      const strongest = Math.max(red, green, blue);
      count[place] = 0;
      peak[place] = gamma === 1 ? strongest : 255 * (strongest / 255) ** gamma;
      shares[channelCount * place] = corrected(red / strongest, gamma);
      shares[channelCount * place + 1] = corrected(green / strongest, gamma);
      shares[channelCount * place + 2] = corrected(blue / strongest, gamma);
      if (channelCount === 4) takeOutWhite(workspace, place);
    }
    colourOfPixel[pixel] = place;
    if (place >= 0) count[place]++;
  }
  workspace.size = placeOfColour.size;
  return workspace;
}

/** Where each channel lies among an LED's bytes. `white` is -1 for an LED that has none. */
function offsetsOf(order: string): [red: number, green: number, blue: number, white: number] {
  return [order.indexOf('R'), order.indexOf('G'), order.indexOf('B'), order.indexOf('W')];
}

/**
 * Encodes a frame as three or four bytes for each LED, in chain and colour order.
 * Only a brightness of 0 darkens everything.
 */
export function encode(matrix: Matrix, frame: Frame, brightness: number): Leds {
  // A Rig that a script put together itself may have no leastLevel.
  const { ledCount, ledOfPixel, budgetMilliamps, leastLevel = DEFAULT_LEAST_LEVEL } = matrix;
  const channelCount = matrix.colourOrder.length;
  const bytes = new Uint8Array(channelCount * ledCount);
  const darkMilliamps = ledCount * MILLIAMPS.dark;
  const palette = indexed(matrix, frame);
  const limits = { brightness: Math.min(1, brightness), leastLevel, milliamps: budgetMilliamps - darkMilliamps };
  const dimmed = brightness > 0 ? dim(palette, limits) : undefined;
  if (!dimmed) return { bytes, milliamps: darkMilliamps, gain: 1, needsSupply: brightness > 0 };
  const { values, colourOfPixel } = palette;
  const offsets = offsetsOf(matrix.colourOrder);
  let brightest = 1;
  for (let pixel = 0; pixel < ledOfPixel.length; pixel++) {
    if (colourOfPixel[pixel] < 0) continue;
    const first = channelCount * colourOfPixel[pixel];
    const white = channelCount === 4 ? values[first + 3] : 0;
    for (let channel = 0; channel < channelCount; channel++) {
      const value = values[first + channel];
      bytes[channelCount * ledOfPixel[pixel] + offsets[channel]] = value;
      if (channel < 3 && value + white > brightest) brightest = value + white;
    }
  }
  const gain = Math.min(1 / dimmed.scale, 255 / brightest);
  return { bytes, milliamps: darkMilliamps + dimmed.milliamps, gain, needsSupply: !dimmed.legible };
}

/** A chain's bytes as someone facing the matrix sees them. LEDs past the last byte are dark. */
export function decode(matrix: Matrix, bytes: Uint8Array): Frame {
  const frame = createFrame(matrix);
  const [red, green, blue, white] = offsetsOf(matrix.colourOrder);
  const channelCount = matrix.colourOrder.length;
  for (let pixel = 0; pixel < frame.pixels.length; pixel++) {
    const first = channelCount * matrix.ledOfPixel[pixel];
    if (first < 0 || first + channelCount > bytes.length) continue;
    const added = white < 0 ? 0 : bytes[first + white];
    frame.pixels[pixel] = rgb(
      Math.min(255, bytes[first + red] + added),
      Math.min(255, bytes[first + green] + added),
      Math.min(255, bytes[first + blue] + added),
    );
  }
  return frame;
}
