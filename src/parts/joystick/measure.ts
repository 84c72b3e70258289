// Reads the stick at rest and pushed each way, for both `doctor` and `calibrate`.

import { readingOf } from '../../controls/stick.ts';
import { Problem } from '../../core/errors.ts';
import { DIRECTIONS, type Direction, moved, type Point, turn } from '../../core/grid.ts';
import { median } from '../../core/median.ts';
import { ADC_MAX, type AxisCalibration, type StickCalibration } from '../../core/sample.ts';
import { pinNameOn } from '../../rig/profiles/profiles.ts';
import type { Joystick, Rig } from '../../rig/rig.ts';
import type { Gesture, Inspection } from '../inspection.ts';
import { LEAST_TRAVEL } from './kind.ts';

type StickMeasurement =
  | { readonly type: 'measured'; readonly joystick: Joystick }
  /** The stick rests where it should, but nobody pushed it. */
  | { readonly type: 'unmoved'; readonly rest: Point }
  | Problem;

type Pushes = Record<Direction, Point>;

const READ_MS = 300;
/** The share of the way from its rest to the ADC's end that a push must go, for the gesture to end by itself. */
const FULL_PUSH = 0.4;
/** A push is timed by when it first gets this far, as a share of its furthest, so that a wobble is not taken for it. */
const NEARLY_FURTHEST = 0.8;
/** A stick at rest wavers by a few steps. A pin with nothing on it wanders far more. */
const MOST_WAVER = 80;
const AXES = ['x', 'y'] as const;
const ROTATIONS = [0, 90, 180, 270] as const;

const CENTRE: Point = { x: 0, y: 0 };

function pushEachWay({ calibration }: Joystick): Gesture {
  const tilts = [...DIRECTIONS.map((direction) => moved(CENTRE, direction)), CENTRE];
  return {
    instruction: 'Push the stick fully up (away from you), then right, down and left, and let go',
    moves: tilts
      .map((tilt) => readingOf(tilt, calibration))
      .map(
        ({ x, y }) =>
          (board) =>
            board.setStick(x, y),
      ),
  };
}

/** How far the stick has gone in one direction of its own axes, and when. */
class Reach {
  /** Each time that the stick went further than before. */
  private readonly records: { readonly steps: number; readonly atMs: number }[] = [];
  private readonly way: Point;

  constructor(
    direction: Direction,
    private readonly rest: Point,
  ) {
    this.way = moved(CENTRE, direction);
  }

  get steps(): number {
    return this.records.at(-1)?.steps ?? 0;
  }

  note(reading: Point, atMs: number): void {
    const steps = this.stepsTo(reading);
    if (steps > this.steps) this.records.push({ steps, atMs });
  }

  isFull(): boolean {
    const end = this.way.x + this.way.y > 0 ? ADC_MAX : 0;
    return this.steps >= Math.max(LEAST_TRAVEL, FULL_PUSH * this.stepsTo({ x: end, y: end }));
  }

  pushedMs(): number {
    return this.records.find(({ steps }) => steps >= NEARLY_FURTHEST * this.steps)?.atMs ?? 0;
  }

  furthest(): Point {
    return { x: this.rest.x + this.way.x * this.steps, y: this.rest.y + this.way.y * this.steps };
  }

  private stepsTo({ x, y }: Point): number {
    return (x - this.rest.x) * this.way.x + (y - this.rest.y) * this.way.y;
  }
}

function wireOf(axis: 'x' | 'y', joystick: Joystick, rig: Rig): string {
  return `VR${axis} on ${pinNameOn(rig, joystick[`${axis}Pin`])}`;
}

function middleOf(readings: readonly Point[]): Point {
  return { x: median(readings.map(({ x }) => x)), y: median(readings.map(({ y }) => y)) };
}

function restProblem(readings: readonly Point[], joystick: Joystick, rig: Rig): Problem | undefined {
  if (readings.length === 0) return new Problem('The board sent no readings of the stick.', 'Check the USB cable.');
  for (const axis of AXES) {
    const values = readings.map((reading) => reading[axis]);
    const [rest, least, most] = [median(values), Math.min(...values), Math.max(...values)];
    const remedy = `Let go of it, and check the wire from ${wireOf(axis, joystick, rig)}, and the stick's 5V and GND.`;
    if (Math.min(rest, ADC_MAX - rest) < LEAST_TRAVEL) {
      return new Problem(`The ${axis} axis rests at ${rest}, the end of its range, as a loose wire does.`, remedy);
    }
    if (most - least > MOST_WAVER)
      return new Problem(`The ${axis} axis wanders from ${least} to ${most} at rest.`, remedy);
  }
  return undefined;
}

/** The direction of a push, if the stick were mounted with no rotation. */
function readsAs(push: Point, rest: Point): Direction | undefined {
  const [x, y] = [push.x - rest.x, push.y - rest.y];
  if (Math.max(Math.abs(x), Math.abs(y)) < LEAST_TRAVEL) return undefined;
  if (Math.abs(x) > Math.abs(y)) return x > 0 ? 'right' : 'left';
  return y > 0 ? 'down' : 'up';
}

function calibrationFrom(rest: Point, pushes: Pushes): StickCalibration | undefined {
  const fits = (degrees: number): boolean =>
    DIRECTIONS.every((direction) => readsAs(pushes[direction], rest) === turn(direction, -degrees / 90));
  const rotation = ROTATIONS.find(fits);
  const travel = (axis: 'x' | 'y'): AxisCalibration => {
    const ends = DIRECTIONS.map((direction) => pushes[direction][axis]);
    return { min: Math.min(...ends), centre: rest[axis], max: Math.max(...ends) };
  };
  return rotation === undefined ? undefined : { rotation, x: travel('x'), y: travel('y') };
}

function conclude(rest: Point, pushes: Pushes, joystick: Joystick): StickMeasurement {
  const { xPin, yPin } = joystick;
  const straight = calibrationFrom(rest, pushes);
  if (straight) return { type: 'measured', joystick: { xPin, yPin, calibration: straight } };

  // Crossed wires or a backward axis give a mirror image, which no rotation can undo. Swapping the two pins does.
  const swap = ({ x, y }: Point): Point => ({ x: y, y: x });
  const { up, right, down, left } = pushes;
  const mirrored = calibrationFrom(swap(rest), {
    up: swap(up),
    right: swap(right),
    down: swap(down),
    left: swap(left),
  });
  if (mirrored) return { type: 'measured', joystick: { xPin: yPin, yPin: xPin, calibration: mirrored } };

  return new Problem('The pushes did not go round in order.', 'Push up, right, down and left, in that order.');
}

/** Reads the stick at rest and then pushed each way, for its centre, its range and how it is mounted. */
export async function measureStick(inspection: Inspection, joystick: Joystick): Promise<StickMeasurement> {
  const { rig } = inspection.board;
  const resting = await inspection.observe('stick', READ_MS);
  const atRest = restProblem(resting, joystick, rig);
  if (atRest) return atRest;
  const rest = middleOf(resting);
  const reaches = DIRECTIONS.map((direction) => new Reach(direction, rest));
  let movedMs = 0;
  const isMade = await inspection.watch(pushEachWay(joystick), 'stick', ([reading], nowMs) => {
    for (const reach of reaches) reach.note(reading, nowMs);
    if (readsAs(reading, rest)) movedMs = nowMs;
    return reaches.every((reach) => reach.isFull()) && nowMs - movedMs >= READ_MS;
  });
  if (!isMade) return { type: 'unmoved', rest };
  const felt = reaches.filter(({ steps }) => steps >= LEAST_TRAVEL).sort((a, b) => a.pushedMs() - b.pushedMs());
  if (felt.length < reaches.length) {
    const wires = `${wireOf('x', joystick, rig)} and ${wireOf('y', joystick, rig)}`;
    return new Problem(`The board felt ${felt.length} of the 4 pushes.`, `Check the wires from ${wires}.`);
  }
  const [up, right, down, left] = felt.map((reach) => reach.furthest());
  return conclude(rest, { up, right, down, left }, joystick);
}
