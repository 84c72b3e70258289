import type { Clock } from '../core/time.ts';

/** Long enough for the board to read a part, for a tick to see it, and for the button's debouncing. */
const LEAST_MS = 60;
/** A press that would wait longer than this for its turn is dropped, so that a flood of them leaves no backlog. */
const LONGEST_WAIT_MS = 1000;

/**
 * Moves one part of a virtual board as a hand would. A page's clicks can be quicker than the board reads the part, or
 * reach us in a bunch, so each press and each release is given some time on the board's clock.
 */
export class PartPacer {
  private held = false;
  /** When the part was last pressed or released, or will be. */
  private changeAtMs = Number.NEGATIVE_INFINITY;
  private waiting = 0;

  constructor(private readonly clock: Clock) {}

  /** `held` tells whether `move` takes the part away from its rest. */
  pace(held: boolean, move: () => void): void {
    const nowMs = this.clock.now();
    const atMs = Math.max(nowMs, this.changeAtMs + (held === this.held ? 0 : LEAST_MS));
    if (held && !this.held && atMs - nowMs > LONGEST_WAIT_MS) return;
    if (held !== this.held) this.changeAtMs = atMs;
    this.held = held;
    if (atMs === nowMs && this.waiting === 0) {
      move();
      return;
    }
    this.waiting++;
    this.clock.after(atMs - nowMs, () => {
      this.waiting--;
      move();
    });
  }
}
