import { isSysex, SET_DIGITAL_PIN, SYSEX } from '../../protocol/firmata.ts';
import type { PinWrite } from './write-queue.ts';

/** johnny-five's shortest wait that matters is 1 ms. Two writes with no wait between them are microseconds apart. */
const LEAST_PAUSE_MS = 1;
/** By the HD44780 datasheet, no command keeps an LCD busy for longer than 4.1 ms. */
const LONGEST_PAUSE_MS = 5;

/**
 * Groups a script's writes into bursts: all that it writes without giving way to the event loop.
 *
 * johnny-five's LCD blocks for some milliseconds after a slow command, and counts on its next write coming that much
 * later. Sent in one request, the two would arrive together and the LCD would lose the second. So each wait inside a
 * burst is noted on the write before it. It is measured on the clock that johnny-five spins on, not on the port's.
 */
export class BurstTimer {
  burstId = 0;
  private last?: { readonly write: PinWrite; readonly atMs: number };

  constructor(private readonly now: () => number) {}

  note(write: PinWrite): void {
    if (this.last) this.notePause();
    else queueMicrotask(this.endBurst);
    this.last = { write, atMs: this.now() };
  }

  private readonly endBurst = (): void => {
    this.notePause();
    this.last = undefined;
    this.burstId++;
  };

  private notePause(): void {
    if (!this.last) return;
    const { write, atMs } = this.last;
    const mayBeForLcd = write.message[0] === SET_DIGITAL_PIN || isSysex(write.message, SYSEX.i2cRequest);
    const gapMs = this.now() - atMs;
    if (mayBeForLcd && gapMs >= LEAST_PAUSE_MS) write.pauseAfterMs = Math.min(Math.ceil(gapMs), LONGEST_PAUSE_MS);
  }
}
