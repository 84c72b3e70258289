// Drives HT16K33s through johnny-five's Led.Matrix, which starts them, clears them and sets their brightness. Its own
// `row` sends the chip's whole memory once for each LED, so a row that has changed is written through its `io` instead.
import { emptyBytes, percentOfLevel } from '../dot-matrix/encoding.ts';
import { createLedMatrix, type LedMatrix } from '../dot-matrix/led-matrix.ts';
import { MODULE_SIDE } from '../dot-matrix/modules.ts';
import type { DisplayWriter, PartHost } from '../driver.ts';
import { columnBits, type Ht16k33, placesOfRow } from './chip.ts';

/** What a Led.Matrix for the HT16K33 has beyond its published types. */
interface Backpacks extends LedMatrix {
  addresses: readonly number[];
  readonly io: { i2cWrite(address: number, bytes: number[]): void };
  /** With `false` it turns the display on, steadily. */
  blink(device: number, rate: false): void;
}

export function openHt16k33(matrix: Ht16k33, host: PartHost): DisplayWriter {
  // Led.Matrix's constructor takes each address once for the life of the process, and throws when it is named again, as
  // it must be after a replug. So it is given none, and is told of them afterwards.
  const leds = createLedMatrix(host, { controller: 'HT16K33', addresses: [] }) as Backpacks;
  leds.addresses = matrix.addresses;
  const bits = columnBits(matrix);
  const shown = emptyBytes(matrix);
  let level: number | undefined;
  for (const chip of matrix.addresses.keys()) {
    leds.on(chip);
    // The memory holds noise after power-up, so it is cleared before the display is turned on.
    leds.clear(chip);
    leds.blink(chip, false);
  }

  function inChipOrder(row: number): number {
    return bits.reduce((byte, bit, column) => (row & (0x80 >> column) ? byte | bit : byte), 0);
  }

  function writeRow(chip: number, row: number, bytes: Uint8Array): void {
    const halves = placesOfRow(matrix, chip, row).map((place) => inChipOrder(bytes[place]));
    leds.io.i2cWrite(matrix.addresses[chip], [2 * row, ...halves]);
  }

  /** Each chip's oscillator is started before its memory is written, and its display is switched on after. */
  function* refreshes(): Generator<void> {
    for (;;) {
      for (const chip of matrix.addresses.keys()) leds.on(chip);
      for (let row = 0; row < MODULE_SIDE; row++) {
        for (const chip of matrix.addresses.keys()) writeRow(chip, row, shown);
        yield;
      }
      for (const chip of matrix.addresses.keys()) {
        leds.brightness(chip, percentOfLevel(shown[0]));
        leds.blink(chip, false);
      }
    }
  }

  const refreshing = refreshes();
  return {
    refresh: () => void refreshing.next(),
    write(bytes) {
      for (const chip of matrix.addresses.keys()) {
        if (bytes[0] !== level) leds.brightness(chip, percentOfLevel(bytes[0]));
        for (let row = 0; row < MODULE_SIDE; row++) {
          if (placesOfRow(matrix, chip, row).some((place) => bytes[place] !== shown[place])) writeRow(chip, row, bytes);
        }
      }
      level = bytes[0];
      shown.set(bytes);
    },
  };
}
