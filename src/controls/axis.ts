// Turns one joystick axis's raw readings into a tilt from -1 to 1. Cheap modules rest well off the middle, so the
// centre is learnt from steady readings, follows slow drift by an exponential moving average, and each half of the
// travel is scaled separately. A "rail" is either end of the ADC's range, where an axis with a loose wire also reads.
import { clamp } from '../core/grid.ts';
import type { AxisCalibration } from '../core/sample.ts';

/** Readings this close together, in ADC steps, count as standing still. */
const STEADY_STEPS = 16;
/** This share of the travel at each end counts as the rail. */
const RAIL_SHARE = 0.04;
/** How long the axis must stand still for its reading to become the centre: at first, and to replace a known centre. */
const LEARN_MS = 100;
const RELEARN_MS = 1000;
/**
 * How long the axis may stay at a rail before that counts as a loose wire. In play, a player may be holding it there.
 */
const LOOSE_AT_START_MS = 1000;
const LOOSE_IN_PLAY_MS = 15_000;
/** Within this tilt the stick is at rest, and the centre follows its drift. */
const REST_TILT = 0.2;
const DRIFT_MS = 2000;

export class Axis {
  /** From -1 to 1. It stays 0 until the axis has been seen at rest, and while it is stuck. */
  tilt = 0;
  /** Whether the axis has stayed at a rail for so long that its wire is probably loose. */
  stuck = false;
  private centre: number | undefined;
  /** Whether this object has seen the axis at rest. Until then its tilt is 0. */
  private trusted = false;
  /**
   * Whether the axis has been seen at rest in this round or the one before. A round can start with the stick still
   * pushed, and that position must not be learnt as the centre.
   */
  private settled: boolean;
  private steady = { reading: Number.NaN, sinceMs: 0 };
  private lastMs = 0;

  constructor(private readonly travel: AxisCalibration) {
    this.centre = travel.centre;
    this.settled = travel.settled ?? false;
  }

  calibration(): AxisCalibration {
    const centre = this.centre === undefined ? undefined : Math.round(this.centre);
    return { ...this.travel, centre, settled: this.settled || undefined };
  }

  /** `held` says that a view is holding a virtual stick over, so that a long stay at a rail is no loose wire. */
  feed(reading: number, nowMs: number, held = false): void {
    if (!(Math.abs(reading - this.steady.reading) <= STEADY_STEPS)) this.steady = { reading, sinceMs: nowMs };
    // 1 ms is added so that a log's rounded time stamps do not make the wait last one reading longer.
    const steadyMs = nowMs - this.steady.sinceMs + 1;
    const { min, max } = this.travel;
    if (Math.min(reading - min, max - reading) > (max - min) * RAIL_SHARE) {
      this.findCentre(reading, steadyMs, nowMs - this.lastMs);
    } else if (held) {
      this.steady.sinceMs = nowMs;
    } else if (steadyMs >= (this.settled ? LOOSE_IN_PLAY_MS : LOOSE_AT_START_MS)) {
      this.stuck = true;
      this.trusted = this.settled = false;
    }
    if (this.trusted) {
      this.stuck = false;
      this.settled = true;
    }
    this.lastMs = nowMs;
    this.tilt = this.trusted && this.centre !== undefined ? this.scale(reading, this.centre) : 0;
  }

  private findCentre(reading: number, steadyMs: number, elapsedMs: number): void {
    const { centre } = this;
    if (centre !== undefined && Math.abs(this.scale(reading, centre)) < REST_TILT) {
      if (this.trusted) this.centre = centre + (reading - centre) * Math.min(1, elapsedMs / DRIFT_MS);
      this.trusted = true;
    } else if (!this.settled && steadyMs >= (centre === undefined ? LEARN_MS : RELEARN_MS)) {
      this.centre = reading;
      this.trusted = true;
    } else if (centre !== undefined && steadyMs >= RELEARN_MS && this.isPlausibleRest(reading, centre)) {
      // The stick was being pushed while its centre was learnt, and has now been let go.
      this.centre = reading;
    }
  }

  private isPlausibleRest(reading: number, centre: number): boolean {
    const middle = (this.travel.min + this.travel.max) / 2;
    return Math.abs(reading - middle) < Math.abs(centre - middle) / 4;
  }

  private scale(reading: number, centre: number): number {
    const half = reading < centre ? centre - this.travel.min : this.travel.max - centre;
    return clamp((reading - centre) / Math.max(1, half), -1, 1);
  }
}
