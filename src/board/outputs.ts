import { createFrame, type Frame, sameFrame } from '../core/frame.ts';
import { clamp } from '../core/grid.ts';
import { fromLeds, type Leds, toLeds } from '../parts/leds.ts';
import { MAX_HERTZ, MIN_HERTZ } from '../protocol/timing.ts';
import type { Matrix } from '../rig/rig.ts';

export interface LinkStats {
  /** Frames that the board has confirmed. */
  readonly frames: number;
  /** Refused frames, time-outs and damaged messages. */
  readonly errors: number;
  /** The estimated draw of the last frame sent. */
  readonly milliamps: number;
}

/** The newest frame and pitch, which wait here for a link to carry them. They outlive every link, as the totals do. */
export class Outputs {
  readonly totals = { frames: 0, errors: 0, milliamps: 0 };
  frameId = 0;
  frameWaiting = false;
  hertz = 0;
  toneWaiting = false;
  onChange?: () => void;

  /** `leds` is worked out only when it is first wanted, so a frame that is overtaken, or repeated, costs little. */
  private newest?: { readonly frame: Frame; readonly brightness: number; leds?: Leds };

  constructor(private driven: Matrix) {}

  /** The matrix as `show` drives it: the rig's, with a lower current limit once bright frames have reset the board. */
  matrix(): Matrix {
    return this.driven;
  }

  /**
   * Offers a frame, in place of any that is still waiting.
   * The layout, `brightness` (0 to 1) and current limit are applied.
   */
  show(frame: Frame, brightness: number, frameId = 0): void {
    if (this.driven.ledCount === 0) return;
    if (this.newest?.brightness !== brightness || !sameFrame(frame, this.newest.frame)) {
      this.newest = { frame: createFrame(frame), brightness };
      this.newest.frame.pixels.set(frame.pixels);
    }
    this.frameId = frameId;
    this.frameWaiting = true;
    this.onChange?.();
  }

  /** The newest frame as the matrix takes it, dimmed and within the current limit. Undefined before the first. */
  leds(): Leds | undefined {
    const { newest } = this;
    if (newest) newest.leds ??= toLeds(this.driven, newest.frame, newest.brightness);
    return newest?.leds;
  }

  /** What someone who faces the matrix sees once it has taken these LEDs' bytes. */
  decode({ bytes }: Leds): Frame {
    return fromLeds(this.driven, bytes);
  }

  /** Holds a pitch; 0 is silence. */
  tone(hertz: number): void {
    const held = hertz > 0 ? clamp(Math.round(hertz), MIN_HERTZ, MAX_HERTZ) : 0;
    if (held === this.hertz) return;
    this.hertz = held;
    this.toneWaiting = true;
    this.onChange?.();
  }

  stats(): LinkStats {
    return { ...this.totals };
  }

  limitCurrent(budgetMilliamps: number): void {
    this.driven = { ...this.driven, budgetMilliamps };
    if (this.newest) this.newest.leds = undefined;
  }

  takeWaitingFrame(): Leds | undefined {
    const leds = this.frameWaiting ? this.leds() : undefined;
    this.frameWaiting = false;
    if (leds) this.totals.milliamps = leds.milliamps;
    return leds;
  }

  /** Marks the frame and the pitch to be sent again, since the board may not have them. */
  repeat(): void {
    this.frameWaiting = this.newest !== undefined;
    this.toneWaiting = this.hertz > 0;
  }
}
