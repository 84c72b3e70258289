// Our own two additions to Firmata's messages, for work that johnny-five would otherwise do one pin write at a time.
import { encodeSysex, SYSEX, septets } from './firmata.ts';

/** The longest duration that a note's message can carry. */
export const LONGEST_NOTE_MS = 16_383;

/** A pitch of 0 ends the pin's note, and a duration of 0 has no end. */
export function encodeNote(pin: number, hertz: number, durationMs = 0): Uint8Array {
  return encodeSysex(SYSEX.note, pin, ...septets(hertz), ...septets(durationMs));
}

/** The board clocks each byte out with its highest bit first. */
export function encodeShiftOut(dataPin: number, clockPin: number, bytes: readonly number[]): Uint8Array {
  const data = bytes.flatMap((byte) => septets(byte & 0xff));
  return encodeSysex(SYSEX.shiftOut, dataPin, clockPin, ...data);
}
