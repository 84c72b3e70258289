import type { Cancel, Clock } from '../../core/time.ts';

/** One timer that is set again and again. */
export class Alarm {
  private dueMs = Number.POSITIVE_INFINITY;
  private cancel?: Cancel;

  constructor(
    private readonly clock: Clock,
    private readonly onRing: (dueMs: number) => void,
  ) {}

  /** Sets when the alarm rings. Infinity turns it off. */
  set(dueMs: number): void {
    if (dueMs === this.dueMs) return;
    this.cancel?.();
    this.dueMs = dueMs;
    this.cancel = Number.isFinite(dueMs) ? this.clock.after(dueMs - this.clock.now(), this.ring) : undefined;
  }

  private readonly ring = (): void => {
    const { dueMs } = this;
    this.dueMs = Number.POSITIVE_INFINITY;
    this.cancel = undefined;
    // Rounding can leave the clock a hair short of the time that was asked for.
    this.onRing(Math.max(dueMs, this.clock.now()));
  };
}
