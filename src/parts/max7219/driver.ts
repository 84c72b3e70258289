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

/** johnny-five's published types ask for Pin objects where its `shiftOut` takes numbers. The link's also takes a list. */
type ShiftingBoard = PartHost['board'] & {
  shiftOut(dataPin: number, clockPin: number, bytes: number | number[]): void;
};

/**
 * The board, made thrifty with messages. Bytes to shift out are kept until the next pin write, which is the rise of CS,
 * and then go as one list. A write that changes nothing is left out, which saves a quarter where bits go one by one.
 */
function thrifty(board: ShiftingBoard, { dataPin, clockPin }: Max7219): ShiftingBoard {
  const levels = new Map<number, number>();
  const waiting: number[] = [];
  function digitalWrite(pin: number, level: number): void {
    if (levels.get(pin) === level) return;
    if (waiting.length > 0) board.shiftOut.call(wrapped, dataPin, clockPin, waiting.splice(0));
    board.io.digitalWrite(pin, level);
    levels.set(pin, level);
  }
  const shiftOut = (_dataPin: number, _clockPin: number, byte: number): void => void waiting.push(byte);
  const io = Object.create(board.io, { digitalWrite: { value: digitalWrite } });
  const wrapped = Object.create(board, { io: { value: io }, shiftOut: { value: shiftOut } });
  return wrapped;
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
  const board = thrifty(host.board as ShiftingBoard, matrix);
  const leds = createLedMatrix({ ...host, board }, { pins: { data: dataPin, clock: clockPin, cs: csPin }, devices: 1 });
  // Each word of the set-up moves one chip along with every later word, so a few no-ops take it to the last chip.
  for (let module = 1; module < moduleCount; module++) leds.send(0, REGISTER.noOp, 0);
  const shown = emptyBytes(matrix);
  let level: number | undefined;

  /** The farthest chip's word goes first. The first chip's own must follow, which raises CS. */
  function shiftAhead(register: number, dataFor: (module: number) => number): void {
    // A MAX7221, unlike a MAX7219, shifts only while CS is low.
    board.io.digitalWrite(csPin, 0);
    for (let module = moduleCount - 1; module > 0; module--) {
      board.shiftOut(dataPin, clockPin, register);
      board.shiftOut(dataPin, clockPin, dataFor(module));
    }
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
