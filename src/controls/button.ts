import type { Intent } from '../core/intent.ts';

/** Contacts bounce for a few milliseconds, so a release counts only once it has lasted this long. */
const DEBOUNCE_MS = 15;
const HOLD_MS = 700;
/** A live game may want the button held, so there it takes this long to pause. */
export const LIVE_HOLD_MS = 3000;
const DOUBLE_PRESS_MS = 300;

/**
 * Turns the button's presses into intents.
 * A press marks when it is released, so that a hold, which pauses, never marks.
 */
export class Button {
  private press: { sinceMs: number; releasedMs?: number; held: boolean } | undefined;
  /** When a single press ended that may yet become a double one. */
  private singleMs: number | undefined;

  /** `standsInForWave` is for a rig with no sensor. There a single press acts, and a double press marks. */
  constructor(
    private readonly standsInForWave: boolean,
    private readonly live = false,
  ) {}

  /** Counts the hold from now, since the player has shown that they are still playing. */
  restartHold(nowMs: number): void {
    if (this.press) this.press.sinceMs = nowMs;
  }

  feed(pressed: boolean, nowMs: number): void {
    if (pressed) {
      this.press ??= { sinceMs: nowMs, held: false };
      this.press.releasedMs = undefined;
    } else if (this.press) {
      this.press.releasedMs ??= nowMs;
    }
  }

  /** Call this every tick, since a hold and a single press are recognised only by the time that has passed. */
  poll(nowMs: number): Intent | undefined {
    const { press } = this;
    if (!press) {
      if (this.singleMs === undefined || nowMs - this.singleMs < DOUBLE_PRESS_MS) return undefined;
      this.singleMs = undefined;
      return { type: 'act' };
    }
    if (press.releasedMs === undefined) {
      if (press.held || nowMs - press.sinceMs < (this.live ? LIVE_HOLD_MS : HOLD_MS)) return undefined;
      press.held = true;
      this.singleMs = undefined;
      return { type: 'pause' };
    }
    if (nowMs - press.releasedMs < DEBOUNCE_MS) return undefined;
    this.press = undefined;
    return press.held ? undefined : this.click(press.releasedMs);
  }

  private click(releasedMs: number): Intent | undefined {
    const first = this.standsInForWave && this.singleMs === undefined;
    this.singleMs = first ? releasedMs : undefined;
    return first ? undefined : { type: 'mark' };
  }
}
