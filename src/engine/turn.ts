// A stand's limit on the length of a round. Its last seconds tick on the buzzer and along the top of the matrix.
import { BLACK, rgb } from '../core/colour.ts';
import type { Frame } from '../core/frame.ts';
import type { ColourCount } from '../core/lamps.ts';
import { TICKS_PER_SECOND, ticksIn } from '../core/time.ts';
import type { EngineView } from '../core/view-state.ts';
import { drawIcon, fitsIcon, ICONS } from './icons.ts';
import type { Round } from './round.ts';

const LONGEST_WARNING_TICKS = ticksIn(10);
const BAR = { colour: rgb(255, 60, 0), ticks: ticksIn(0.3) };
const BEEP = { hertz: 1568, ticks: 4 };

/** Pauses count towards a turn, since the queue waits through them too. */
export class Turn {
  private readonly limitTicks: number;
  private readonly warningTicks: number;

  constructor(
    private readonly round: Round,
    seconds: number,
  ) {
    this.limitTicks = ticksIn(seconds);
    this.warningTicks = Math.min(LONGEST_WARNING_TICKS, this.limitTicks / 2);
  }

  get ticksLeft(): number {
    return this.limitTicks - this.round.ticks;
  }

  get hertz(): number {
    return this.warnsWithin(BEEP.ticks) ? BEEP.hertz : 0;
  }

  view(): EngineView['turn'] {
    if (this.round.over) return undefined;
    return { secondsLeft: Math.ceil(this.ticksLeft / TICKS_PER_SECOND), warning: this.warnsWithin(TICKS_PER_SECOND) };
  }

  /**
   * Draws over the game's picture. The warning is a bar that is shorter each second, and shows only briefly since the
   * game goes on beneath it. When the time is up, an hourglass takes the picture's place.
   */
  draw(frame: Frame, colours?: ColourCount): void {
    if (this.round.timedOut && fitsIcon(frame)) {
      frame.pixels.fill(BLACK);
      drawIcon(frame, ICONS.hourglass);
    }
    if (!this.warnsWithin(BAR.ticks)) return;
    const length = Math.ceil((frame.width * this.ticksLeft) / this.warningTicks);
    for (let x = 0; x < length; x++) frame.pixels[x] = colours === 1 && frame.pixels[x] !== BLACK ? BLACK : BAR.colour;
  }

  /** Whether this is one of the first `ticks` of one of the last seconds. */
  private warnsWithin(ticks: number): boolean {
    const warnedTicks = this.warningTicks - this.ticksLeft;
    return !this.round.over && warnedTicks >= 0 && warnedTicks % TICKS_PER_SECOND < ticks;
  }
}
