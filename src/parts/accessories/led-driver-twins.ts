// Twins of a script's LED matrices and seven-segment displays. The chips are the same twins that a rig's matrix uses.
import { GREEN, RED } from '../../core/colour.ts';
import type { Point, Size } from '../../core/grid.ts';
import { NO_MATRIX, type Pin } from '../../rig/rig.ts';

import { rowAt } from '../dot-matrix/encoding.ts';
import { type DotMatrix, MODULE_SIDE } from '../dot-matrix/modules.ts';
import type { Ht16k33 } from '../ht16k33/chip.ts';
import { wireHt16k33 } from '../ht16k33/twin.ts';
import type { Max7219 } from '../max7219/chip.ts';
import { wireMax7219 } from '../max7219/twin.ts';
import type { Breadboard, VirtualDisplay } from '../twin.ts';
import type { PartTwin } from './readout.ts';

/** A chain of MAX7219s on data, clock and CS pins, or an HT16K33 at each address. */
export type LedDrivers =
  { readonly pins: readonly Pin[]; readonly count: number } | { readonly addresses: readonly number[] };

/** Whether one output of one chip is lit. A MAX7219 has 8 columns, and an HT16K33 has 16. */
type IsLit = (chip: number, row: number, column: number) => boolean;

const chipCountOf = (drivers: LedDrivers): number => ('pins' in drivers ? drivers.count : drivers.addresses.length);

/** Returns a function that takes a snapshot of the chips' outputs. */
function wireDrivers(drivers: LedDrivers, breadboard: Breadboard): () => IsLit {
  const blocksPerChip = 'pins' in drivers ? 1 : 2;
  const width = MODULE_SIDE * blocksPerChip * chipCountOf(drivers);
  // Only the chips' bytes are read, so the modules need no arrangement.
  const modules = { ...NO_MATRIX, width, height: MODULE_SIDE, ledCount: width * MODULE_SIDE, colours: 1 } as DotMatrix;
  let display: VirtualDisplay | undefined;
  const beside: Breadboard = Object.create(breadboard);
  beside.addDisplay = (added) => {
    display = added;
    return () => {};
  };
  if ('pins' in drivers) {
    const [dataPin, clockPin, csPin] = drivers.pins;
    wireMax7219({ ...modules, kind: 'max7219', dataPin, clockPin, csPin } satisfies Max7219, beside);
  } else wireHt16k33({ ...modules, ...drivers, kind: 'ht16k33', wrapColumns: false } satisfies Ht16k33, beside);
  return () => {
    const bytes = display?.bytes() ?? [];
    return (chip, row, column) =>
      (bytes[rowAt(chip * blocksPerChip + (column >> 3), row)] & (0x80 >> (column & 7))) > 0;
  };
}

/** One module of a matrix, as johnny-five's options describe it. */
export interface MatrixModule extends Size {
  /** How many quarter turns lie between the picture and an HT16K33's rows. */
  readonly rotation: number;
  readonly isBicolor: boolean;
}

/** Where a pixel of a backpack lies among its HT16K33's rows and columns. */
function placeOnBackpack({ x, y }: Point, { width, height, rotation, isBicolor }: MatrixModule): Point {
  const turned = [
    { x, y },
    { x: height - 1 - y, y: x },
    { x: width - 1 - x, y: height - 1 - y },
    { x: y, y: width - 1 - x },
  ][rotation % 4];
  // Adafruit's one-colour 8×8 has its first column on the chip's eighth output.
  const isWrapped = !isBicolor && width === MODULE_SIDE && height === MODULE_SIDE;
  return isWrapped ? { x: (turned.x + MODULE_SIDE - 1) % MODULE_SIDE, y: turned.y } : turned;
}

/** The modules lie side by side, with the first on the left. One-colour LEDs are red. */
export function ledMatrix(drivers: LedDrivers, module: MatrixModule): PartTwin<'matrix'> {
  return (breadboard) => {
    const snapshot = wireDrivers(drivers, breadboard);
    const columns = module.width * chipCountOf(drivers);
    const colourOf = (isLit: IsLit, pixel: number): number => {
      const chip = Math.floor((pixel % columns) / module.width);
      const place = { x: pixel % module.width, y: Math.floor(pixel / columns) };
      const { x, y } = 'pins' in drivers ? place : placeOnBackpack(place, module);
      if (!module.isBicolor) return isLit(chip, y, x) ? RED : 0;
      return (isLit(chip, y, x) ? GREEN : 0) | (isLit(chip, y, x + MODULE_SIDE) ? RED : 0);
    };
    return {
      kind: 'matrix',
      state() {
        const isLit = snapshot();
        return { pixels: Array.from({ length: columns * module.height }, (_, pixel) => colourOf(isLit, pixel)) };
      },
      look: () => ({ columns }),
    };
  };
}

/** The lit segments of each sign. Where a digit and a letter look alike, only the digit is listed. */
// biome-ignore format: a table
const SIGNS = new Map(Object.entries({
  0: 'abcdef', 1: 'bc', 2: 'abdeg', 3: 'abcdg', 4: 'bcfg', 5: 'acdfg', 6: 'acdefg', 7: 'abc', 8: 'abcdefg', 9: 'abcdfg',
  ' ': '', '-': 'g', _: 'd', '°': 'abfg', A: 'abcefg', a: 'abcdeg', b: 'cdefg', C: 'adef', c: 'deg', d: 'bcdeg',
  E: 'adefg', e: 'abdefg', F: 'aefg', G: 'acdef', H: 'bcefg', h: 'cefg', i: 'c', J: 'bcde', j: 'bcd', L: 'def', l: 'ef',
  M: 'aceg', n: 'ceg', o: 'cdeg', P: 'abefg', q: 'abcfg', r: 'eg', T: 'aef', t: 'defg', U: 'bcdef', u: 'cde', V: 'befg',
  v: 'bfg', W: 'bcdefg', w: 'bdfg', X: 'beg', Y: 'bcdfg',
}).map(([sign, lit]) => [[...lit].reduce((bits, name) => bits | (1 << 'abcdefg'.indexOf(name)), 0), sign]));
const POINT = 0x80;
/** For the segments A to G and the point, the column that each is on. */
const MAX7219_COLUMNS = [1, 2, 3, 4, 5, 6, 7, 0];
const HT16K33_COLUMNS = [0, 1, 2, 3, 4, 5, 6, 7];
/** An HT16K33's backpack has four digits, and a colon on the second output of the row between them. */
const BACKPACK = { digitRows: [0, 1, 3, 4], colonRow: 2, colonColumn: 1 };

/** A MAX7219 has `digitCount` digits, of which its first row is the rightmost. */
export function ledDigits(drivers: LedDrivers, digitCount: number): PartTwin<'digits'> {
  return (breadboard) => {
    const snapshot = wireDrivers(drivers, breadboard);
    const isBackpack = 'addresses' in drivers;
    const rows = isBackpack ? BACKPACK.digitRows : Array.from({ length: digitCount }, (_, i) => digitCount - 1 - i);
    const columns = isBackpack ? HT16K33_COLUMNS : MAX7219_COLUMNS;
    const digits = () => {
      const isLit = snapshot();
      return Array.from({ length: chipCountOf(drivers) }).flatMap((_, chip) =>
        rows.map((row) => ({
          segments: columns.reduce((bits, column, segment) => bits | (Number(isLit(chip, row, column)) << segment), 0),
          hasColon: isBackpack && row === BACKPACK.colonRow - 1 && isLit(chip, BACKPACK.colonRow, BACKPACK.colonColumn),
        })),
      );
    };
    return {
      kind: 'digits',
      state() {
        const signs = digits().map(({ segments, hasColon }) =>
          [SIGNS.get(segments & ~POINT) ?? '▒', segments & POINT ? '.' : '', hasColon ? ':' : ''].join(''),
        );
        return { text: signs.join('').trimEnd() };
      },
      look: () => ({ segments: digits().map(({ segments }) => segments) }),
    };
  };
}
