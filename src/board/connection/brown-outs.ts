import { displayOf } from '../../parts/leds.ts';
import type { Matrix } from '../../rig/rig.ts';

/** A reset is noticed within this long of the frame that caused it, so an older frame is not blamed. */
const BLAME_MS = 2500;

interface Draw {
  readonly sinceMs: number;
  readonly milliamps: number;
}

function isOld(draw: Draw | undefined, nowMs: number): draw is Draw {
  return draw !== undefined && nowMs - draw.sinceMs > BLAME_MS;
}

/**
 * Tells a brown-out, caused by a weak power supply, from a press of the reset button. The supply is blamed when two
 * resets in a row each follow a frame that drew more current than any that the board survived between them.
 */
export class BrownOuts {
  /** The currents that frames have drawn in the last BLAME_MS, oldest first. */
  private recent: Draw[] = [];
  private survivedMilliamps = 0;
  /** The highest current just before the last reset. */
  private suspectMilliamps = 0;

  noteDraw(nowMs: number, milliamps: number): void {
    if (this.recent.at(-1)?.milliamps !== milliamps) this.recent.push({ sinceMs: nowMs, milliamps });
    this.age(nowMs);
  }

  /** Notes a reset. If the supply is to blame, this returns the current that it could not give. */
  noteReset(nowMs: number): number | undefined {
    this.age(nowMs);
    const peakMilliamps = Math.max(0, ...this.recent.map(({ milliamps }) => milliamps));
    const fatalMilliamps = Math.min(peakMilliamps, this.suspectMilliamps);
    const guilty = fatalMilliamps > this.survivedMilliamps;
    this.noteOtherLoss();
    this.suspectMilliamps = peakMilliamps;
    return guilty ? fatalMilliamps : undefined;
  }

  noteOtherLoss(): void {
    this.recent = [];
    this.survivedMilliamps = 0;
    this.suspectMilliamps = 0;
  }

  private age(nowMs: number): void {
    for (let oldest = this.recent[0]; isOld(oldest, nowMs); oldest = this.recent[0]) {
      this.survivedMilliamps = Math.max(this.survivedMilliamps, oldest.milliamps);
      // The newest of the old frames was still lit within the last BLAME_MS, so it is kept.
      if (!isOld(this.recent[1], nowMs)) return;
      this.recent.shift();
    }
  }
}

/**
 * A new current limit after a brown-out, half-way between the fatal current and that of the dark matrix. It is never
 * too low to light every pixel. Returns undefined if no such limit is below the fatal current.
 */
export function saferBudget(matrix: Matrix, fatalMilliamps: number): number | undefined {
  const display = displayOf(matrix);
  const halved = Math.floor((fatalMilliamps + display.darkMilliamps(matrix)) / 2);
  const budgetMilliamps = Math.max(halved, display.leastMilliamps(matrix));
  return budgetMilliamps < fatalMilliamps ? budgetMilliamps : undefined;
}
