import { DIRECTIONS, type Direction, moved, type Point } from '../core/grid.ts';
import type { Intent } from '../core/intent.ts';
import type { AxisCalibration, StickCalibration } from '../core/sample.ts';
import { Axis } from './axis.ts';

const ENGAGE_TILT = 0.5;
const RELEASE_TILT = 0.3;
/** How far another direction must lead the held one to take over, so that a diagonal does not chatter. */
const TAKEOVER_TILT = 0.2;
const FIRST_REPEAT_MS = 350;
const REPEAT_MS = 120;

export type Move = Extract<Intent, { type: 'move' }>;

function rotate(point: Point, clockwiseDegrees: number): Point {
  return clockwiseDegrees % 360 === 0 ? point : rotate({ x: 0 - point.y, y: point.x }, clockwiseDegrees - 90);
}

function tiltTowards(tilt: Point, direction: Direction): number {
  const unit = moved({ x: 0, y: 0 }, direction);
  return tilt.x * unit.x + tilt.y * unit.y;
}

/** The raw reading that gives this tilt. It is used to move a virtual board's stick. */
export function readingOf(tilt: Point, calibration: StickCalibration): Point {
  const along = ({ min, max, centre = (min + max) / 2 }: AxisCalibration, share: number): number =>
    Math.round(centre + share * (share < 0 ? centre - min : max - centre));
  const { x, y } = rotate(tilt, 360 - calibration.rotation);
  return { x: along(calibration.x, x), y: along(calibration.y, y) };
}

/**
 * Turns joystick readings into moves. It has hysteresis between engaging and releasing, and repeats as a held key does.
 */
export class Stick {
  private readonly axes: { readonly x: Axis; readonly y: Axis };
  private held: { readonly direction: Direction; repeatAtMs: number } | undefined;

  constructor(private readonly start: StickCalibration) {
    this.axes = { x: new Axis(start.x), y: new Axis(start.y) };
  }

  /** From -1 to 1, as the player sees it. */
  tilt(): Point {
    return rotate({ x: this.axes.x.tilt, y: this.axes.y.tilt }, this.start.rotation);
  }

  /** The axes that rest at a rail, as a loose wire does. They give no moves. */
  stuckAxes(): ('x' | 'y')[] {
    return (['x', 'y'] as const).filter((name) => this.axes[name].stuck);
  }

  /** The calibration, with each axis's centre as it has been learnt so far. */
  calibration(): StickCalibration {
    return { ...this.start, x: this.axes.x.calibration(), y: this.axes.y.calibration() };
  }

  feed(reading: Point & { readonly held?: boolean }, nowMs: number): Move | undefined {
    this.axes.x.feed(reading.x, nowMs, reading.held);
    this.axes.y.feed(reading.y, nowMs, reading.held);
    const direction = this.direction();
    if (direction === undefined) {
      this.held = undefined;
    } else if (direction !== this.held?.direction) {
      this.held = { direction, repeatAtMs: nowMs + FIRST_REPEAT_MS };
      return { type: 'move', direction };
    } else if (nowMs >= this.held.repeatAtMs) {
      this.held.repeatAtMs = Math.max(this.held.repeatAtMs + REPEAT_MS, nowMs);
      return { type: 'move', direction, repeat: true };
    }
    return undefined;
  }

  private direction(): Direction | undefined {
    const tilt = this.tilt();
    if (!this.held && Math.abs(tilt.x) < ENGAGE_TILT && Math.abs(tilt.y) < ENGAGE_TILT) return undefined;
    const strongest = DIRECTIONS.reduce((a, b) => (tiltTowards(tilt, b) > tiltTowards(tilt, a) ? b : a));
    const push = tiltTowards(tilt, strongest);
    const hold = this.held ? tiltTowards(tilt, this.held.direction) : 0;
    if (hold > RELEASE_TILT) return push >= hold + TAKEOVER_TILT ? strongest : this.held?.direction;
    return push >= ENGAGE_TILT ? strongest : undefined;
  }
}
