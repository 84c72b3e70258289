// A dot matrix's bytes. The first is the chips' brightness level. Then comes one block of 8 rows for each module, with
// column 0 in each row's highest bit. A two-colour module has two blocks: its green LEDs, and then its red ones.
import { rgb } from '../../core/colour.ts';
import { createFrame, type Frame } from '../../core/frame.ts';
import { lightsOf } from '../../core/lights.ts';
import type { Matrix } from '../../rig/rig.ts';
import type { DisplayEncoding, Leds } from '../kind.ts';
import { MODULE_LEDS, MODULE_SIDE, moduleCountOf } from './modules.ts';

export const TOP_LEVEL = 15;

/** How a driver chip lights its LEDs. */
export interface ChipRating {
  /** The share of the time for which an LED is on, at a level from 0 to TOP_LEVEL. */
  duty(level: number): number;
  /** The mean current of one LED that is on for all of its row's turn. */
  readonly ledMilliamps: number;
  /** What the chip draws for each module with nothing lit. */
  readonly idleMilliamps: number;
}

/** The bytes of a dark matrix. */
export function emptyBytes({ ledCount, colours = 1 }: Matrix): Uint8Array {
  return new Uint8Array(1 + (ledCount * colours) / MODULE_SIDE);
}

/** The place of one row of one block among the bytes. */
export function rowAt(block: number, row: number): number {
  return 1 + block * MODULE_SIDE + row;
}

/** `plane` is 0 for a module's first block, and 1 for its second. */
function bitOf({ colours = 1 }: Matrix, led: number, plane: number): [place: number, mask: number] {
  const block = Math.floor(led / MODULE_LEDS) * colours + plane;
  return [rowAt(block, Math.floor(led / MODULE_SIDE) % MODULE_SIDE), 0x80 >> (led % MODULE_SIDE)];
}

function milliampsAt(chip: ChipRating, matrix: Matrix, level: number, litCount: number): number {
  return moduleCountOf(matrix) * chip.idleMilliamps + litCount * chip.ledMilliamps * chip.duty(level);
}

export function fullMilliamps(chip: ChipRating, matrix: Matrix, level: number): number {
  return milliampsAt(chip, matrix, level, matrix.ledCount * (matrix.colours ?? 1));
}

export function milliampsOf(chip: ChipRating, matrix: Matrix, bytes: Uint8Array): number {
  let litCount = 0;
  for (const row of bytes.subarray(1)) for (let bits = row; bits > 0; bits &= bits - 1) litCount++;
  return milliampsAt(chip, matrix, bytes[0], litCount);
}

/**
 * The highest level that is no brighter than asked, and at which every LED may be lit within the current limit. It
 * does not depend on the picture, or the whole matrix would pulse with every blink.
 */
export function levelFor(chip: ChipRating, matrix: Matrix, brightness: number): number {
  const isTooHigh = (level: number): boolean =>
    chip.duty(level) > brightness || fullMilliamps(chip, matrix, level) > matrix.budgetMilliamps;
  let level = TOP_LEVEL;
  while (level > 0 && isTooHigh(level)) level--;
  return level;
}

/** The percentage that Led.Matrix's `brightness` rounds down to this level. */
export function percentOfLevel(level: number): number {
  return Math.ceil((100 * level) / TOP_LEVEL);
}

function encode(chip: ChipRating, matrix: Matrix, frame: Frame, brightness: number): Leds {
  const { colours = 1, ledOfPixel } = matrix;
  const bytes = emptyBytes(matrix);
  bytes[0] = levelFor(chip, matrix, brightness);
  const lights = brightness > 0 ? lightsOf(frame, colours) : [];
  lights.forEach((light, pixel) => {
    for (let plane = 0; plane < colours; plane++) {
      const [place, mask] = bitOf(matrix, ledOfPixel[pixel], plane);
      if (light & (1 << plane)) bytes[place] |= mask;
    }
  });
  return { bytes, milliamps: milliampsOf(chip, matrix, bytes), gain: 1 / chip.duty(bytes[0]), needsSupply: false };
}

/** A one-colour matrix is shown in red, as most are. */
export function decode(chip: ChipRating, matrix: Matrix, bytes: Uint8Array): Frame {
  const frame = createFrame(matrix);
  const value = Math.floor(255 * chip.duty(bytes[0]));
  matrix.ledOfPixel.forEach((led, pixel) => {
    const channelOf = (plane: number): number => {
      const [place, mask] = bitOf(matrix, led, plane);
      return bytes[place] & mask ? value : 0;
    };
    frame.pixels[pixel] = matrix.colours === 2 ? rgb(channelOf(1), channelOf(0), 0) : rgb(channelOf(0), 0, 0);
  });
  return frame;
}

export function encodingFor(chip: ChipRating): DisplayEncoding {
  return {
    encode: (matrix, frame, brightness) => encode(chip, matrix, frame, brightness),
    decode: (matrix, bytes) => decode(chip, matrix, bytes),
    darkMilliamps: (matrix) => milliampsAt(chip, matrix, 0, 0),
    leastMilliamps: (matrix) => Math.ceil(fullMilliamps(chip, matrix, 0)),
  };
}
