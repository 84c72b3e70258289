// Facts from Holtek's datasheet for the HT16K33. The chip scans 8 rows of 16 LEDs, and holds each row in two bytes.
import { type ChipRating, rowAt } from '../dot-matrix/encoding.ts';
import { type DotMatrix, MODULE_SIDE, moduleCountOf } from '../dot-matrix/modules.ts';

/** One or more backpacks, each with one chip that drives one 8×8 module, two of them, or one in two colours. */
export interface Ht16k33 extends DotMatrix {
  readonly kind: 'ht16k33';
  /** Each chip's I²C address, in the modules' order. */
  readonly addresses: readonly number[];
  /**
   * The first column is on the chip's eighth output, and the others one place early, as on Adafruit's one-colour 8×8s.
   */
  readonly wrapColumns: boolean;
}

/** The I²C addresses that a backpack's three solder pads choose among. With no pad bridged it has the first. */
export const ADDRESSES: readonly number[] = [0x70, 0x71, 0x72, 0x73, 0x74, 0x75, 0x76, 0x77];

/**
 * An output gives about 25 mA, and each row is lit for one turn in nine, since the chip spends one on scanning keys.
 */
export const HT16K33_RATING: ChipRating = { duty: (level) => (level + 1) / 16, ledMilliamps: 25 / 9, idleMilliamps: 2 };

/** Where one row of one chip lies among the matrix's bytes: a place for each of the row's two bytes that has LEDs. */
export function placesOfRow(matrix: Ht16k33, chip: number, row: number): number[] {
  const blocksPerChip = (moduleCountOf(matrix) * matrix.colours) / matrix.addresses.length;
  return Array.from({ length: blocksPerChip }, (_, half) => rowAt(chip * blocksPerChip + half, row));
}

/** For each column of a module, its bit in the chip's memory. */
export function columnBits({ wrapColumns }: Ht16k33): number[] {
  return Array.from({ length: MODULE_SIDE }, (_, column) => 1 << (wrapColumns ? (column + 7) % MODULE_SIDE : column));
}
