// Drives a chain of MAX7219s through johnny-five's Led.Matrix and the board's `shiftOut`, which our firmware carries out
// by itself. On any other firmware each bit takes up to three pin writes.
//
// The chain is one long shift register, and every chip takes the word that it holds when CS rises. Told of the whole
// chain, Led.Matrix addresses one chip at a time and pads each word with no-ops for the others, so a picture on four
// modules would cost sixteen times as much as on one. It is therefore told of the first chip only, and the words for
// the others are shifted out just ahead of its own.
import { PIN_MODE } from '../../protocol/firmata.ts';
import { emptyBytes, percentOfLevel, rowAt } from '../dot-matrix/encoding.ts';
import { createLedMatrix } from '../dot-matrix/led-matrix.ts';
import { MODULE_SIDE, moduleCountOf } from '../dot-matrix/modules.ts';
import type { DisplayWriter, PartHost } from '../driver.ts';
import { type Max7219, REGISTER } from './chip.ts';

/** The link's `shiftOut` takes several bytes at once. */
type ShiftingBoard = PartHost['board'] & { shiftOut(dataPin: number, clockPin: number, bytes: number[]): void };

/**
 * johnny-five writes the data pin for every bit. Leaving out writes that change nothing saves a quarter of the bytes.
 */
function withoutRepeats(board: PartHost['board']): ShiftingBoard {
  const levels = new Map<number, number>();
  function digitalWrite(pin: number, level: number): void {
    if (levels.get(pin) !== level) board.io.digitalWrite(pin, level);
    levels.set(pin, level);
  }
  const io = Object.create(board.io, { digitalWrite: { value: digitalWrite } });
  return Object.create(board, { io: { value: io } });
}

/** What a refresh writes after the rows and the brightness. The chips are switched on last, once the rest is right. */
const SET_UP = [
  [REGISTER.displayTest, 0],
  [REGISTER.decodeMode, 0],
  [REGISTER.scanLimit, MODULE_SIDE - 1],
  [REGISTER.shutdown, 1],
] as const;

export function openMax7219(matrix: Max7219, host: PartHost): DisplayWriter {
  const { dataPin, clockPin, csPin } = matrix;
  const moduleCount = moduleCountOf(matrix);
  const board = withoutRepeats(host.board);
  const leds = createLedMatrix({ ...host, board }, { pins: { data: dataPin, clock: clockPin, cs: csPin }, devices: 1 });
  // Each word of the set-up moves one chip along with every later word, so a few no-ops take it to the last chip.
  for (let module = 1; module < moduleCount; module++) leds.send(0, REGISTER.noOp, 0);
  const shown = emptyBytes(matrix);
  let level: number | undefined;

  /** The farthest chip's word goes first. The first chip's own must follow, which raises CS. */
  function shiftAhead(register: number, dataFor: (module: number) => number): void {
    // A MAX7221, unlike a MAX7219, shifts only while CS is low.
    board.io.digitalWrite(csPin, 0);
    const words: number[] = [];
    for (let module = moduleCount - 1; module > 0; module--) words.push(register, dataFor(module));
    board.shiftOut(dataPin, clockPin, words);
  }

  function hasChanged(bytes: Uint8Array, row: number): boolean {
    const places = Array.from({ length: moduleCount }, (_, module) => rowAt(module, row));
    return places.some((place) => bytes[place] !== shown[place]);
  }

  function writeRegister(register: number, dataFor: (module: number) => number): void {
    shiftAhead(register, dataFor);
    leds.send(0, register, dataFor(0));
  }

  function* refreshes(): Generator<void> {
    for (;;) {
      for (let row = 0; row < MODULE_SIDE; row++) {
        yield writeRegister(REGISTER.firstRow + row, (module) => shown[rowAt(module, row)]);
      }
      yield writeRegister(REGISTER.intensity, () => shown[0]);
      for (const [register, data] of SET_UP) yield writeRegister(register, () => data);
    }
  }

  const refreshing = refreshes();
  return {
    refresh: () => void refreshing.next(),
    // With CS floating, a chip latches noise, which may switch on its display test and so light every LED.
    release: () => host.board.io.pinMode(csPin, PIN_MODE.pullUp),
    write(bytes) {
      if (bytes[0] !== level) {
        shiftAhead(REGISTER.intensity, () => bytes[0]);
        leds.brightness(0, percentOfLevel(bytes[0]));
        level = bytes[0];
      }
      for (let row = 0; row < MODULE_SIDE; row++) {
        if (!hasChanged(bytes, row)) continue;
        shiftAhead(REGISTER.firstRow + row, (module) => bytes[rowAt(module, row)]);
        leds.row(0, row, bytes[rowAt(0, row)]);
      }
      shown.set(bytes);
    },
  };
}
