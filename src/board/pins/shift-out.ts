// johnny-five's shiftOut writes to a pin three times for each bit, which is 72 bytes on the wire for each byte. Our
// firmware can clock a byte out by itself.
import type { Board } from 'johnny-five';
import { PIN_MODE } from '../../protocol/firmata.ts';
import { encodeShiftOut } from '../../protocol/pin-messages.ts';
import type { CheckedIo } from './checked-io.ts';

/** As well as johnny-five's one byte, `shiftOut` takes a list of them. */
type Bytes = number | readonly number[];
type Arguments = [dataPin: number, clockPin: number, ...([bytes: Bytes] | [isBigEndian: boolean, bytes: Bytes])];

function reversed(byte: number): number {
  let result = 0;
  for (let bit = 0; bit < 8; bit++) result = (result << 1) | ((byte >> bit) & 1);
  return result;
}

/** Gives the board a `shiftOut` that sends one message, whenever `canShift` says that the firmware can take it. */
export function shiftInFirmware(board: Board, io: CheckedIo, canShift: (pins: number[]) => boolean): void {
  // johnny-five's published types ask for Pin objects where its `shiftOut` takes numbers.
  const bitByBit = board.shiftOut as unknown as (...given: Arguments) => void;
  function shiftOut(this: Board, ...given: Arguments): void {
    const [dataPin, clockPin] = given;
    const pins = [dataPin, clockPin].map(Number);
    const bytes = given.length === 3 ? [given[2]].flat() : [given[3]].flat().map(given[2] ? Number : reversed);
    // johnny-five's own writes give a pin its mode, or throw if the pin cannot be used.
    if (!canShift(pins) || pins.some((pin) => io.pins[pin]?.mode !== PIN_MODE.output)) {
      for (const byte of bytes) bitByBit.call(this, dataPin, clockPin, byte);
    } else if (bytes.length > 0) {
      io.transport.write(encodeShiftOut(pins[0], pins[1], bytes));
      io.pins[dataPin].value = bytes[bytes.length - 1] & 1;
      io.pins[clockPin].value = 1;
    }
  }
  Object.assign(board, { shiftOut });
}
