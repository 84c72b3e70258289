// At StandardFirmata's 57,600 baud, messages reach the board spaced as the script wrote them, and drivers count on it.
// The BMP180's driver starts a measurement, waits 5 ms and reads the result. Our link could carry both in one batch.
import { encodeSysex, isSysex, SYSEX, septets } from '../../protocol/firmata.ts';
import { I2C_ACTION, i2cActionOf } from './i2c-state.ts';
import type { PinWrite } from './write-queue.ts';

/** A driver's first write is often a reset. This is longer than the next message would take at 57,600 baud. */
const AFTER_FIRST_WRITE_MS = 2;
/** The firmware itself leaves this long between a write and a read that follows at once. */
const LEAST_GAP_MS = 1.5;
const LONGEST_GAP_MS = 1000;
const LONGEST_PAUSE_MICROS = 2 ** 14 - 1;

/** firmata-io sends the pause of `i2cConfig` as two whole bytes, where Firmata has two septets. This mends that. */
export function withSeptetPause(message: Uint8Array): Uint8Array {
  if (!isSysex(message, SYSEX.i2cConfig)) return message;
  const [low = 0, high = 0] = message.subarray(2, -1);
  const micros = Math.min(low | (high << 8), LONGEST_PAUSE_MICROS);
  return encodeSysex(SYSEX.i2cConfig, ...septets(micros));
}

/** Marks a script's I²C requests with the waits that the write queue must keep. */
export class I2cPauses {
  /** By address. */
  private readonly lastWrites = new Map<number, { readonly write: PinWrite; readonly atMs: number }>();
  private readonly heldReads = new Map<number, PinWrite>();

  note(request: PinWrite, nowMs: number): void {
    if (!isSysex(request.message, SYSEX.i2cRequest)) return;
    const address = request.message[2];
    const last = this.lastWrites.get(address);
    if (i2cActionOf(request.message) === I2C_ACTION.write) {
      if (!last) request.pauseAfterMs = AFTER_FIRST_WRITE_MS;
      this.lastWrites.set(address, { write: request, atMs: nowMs });
      return;
    }
    if (!last || nowMs - last.atMs < LEAST_GAP_MS) return;
    // A script that reads again before its last read has reached the board would fall ever further behind.
    const held = this.heldReads.get(address);
    this.heldReads.delete(address);
    if (held && held.confirmedMs === undefined) return;
    request.follows = { write: last.write, gapMs: Math.min(nowMs - last.atMs, LONGEST_GAP_MS) };
    this.heldReads.set(address, request);
  }
}
