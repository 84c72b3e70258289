// Reads the stick at rest and pushed each way, for both `doctor` and `calibrate`.

import { readingOf } from '../../controls/stick.ts';
import { Problem } from '../../core/errors.ts';
import { DIRECTIONS, type Direction, moved, type Point, turn } from '../../core/grid.ts';
import { median } from '../../core/median.ts';
import { ADC_MAX, type AxisCalibration, type StickCalibration } from '../../core/sample.ts';
import { pinNameOn } from '../../rig/profiles/profiles.ts';
import type { Joystick, Rig } from '../../rig/rig.ts';
import type { Inspection, Pose } from '../inspection.ts';
import { LEAST_TRAVEL } from './kind.ts';

type StickMeasurement =
  | { readonly type: 'measured'; readonly joystick: Joystick }
  /** The stick rests where it should, but nobody pushed it. */
  | { readonly type: 'unmoved'; readonly rest: Point }
  | Problem;

type Pushes = Record<Direction, Point>;

const READ_MS = 300;
/** A stick at rest wavers by a few steps. A pin with nothing on it wanders far more. */
const MOST_WAVER = 80;
const AXES = ['x', 'y'] as const;
const ROTATIONS = [0, 90, 180, 270] as const;

const CENTRE: Point = { x: 0, y: 0 };
const PUSH_WORDS: Record<Direction, string> = {
  up: 'up, away from you',
  right: 'right',
  down: 'down, towards you',
  left: 'left',
};

function tilted(instruction: string, tilt: Point, { calibration }: Joystick): Pose {
  const { x, y } = readingOf(tilt, calibration);
  const rest = readingOf(CENTRE, calibration);
  return { instruction, simulate: (board) => board.setStick(x, y), release: (board) => board.setStick(rest.x, rest.y) };
}

export function letGo(joystick: Joystick): Pose {
  return tilted('Let go of the stick', CENTRE, joystick);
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
    const remedy = `Check the wire from ${wireOf(axis, joystick, rig)}, and the stick's 5V and GND.`;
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

function conclude(rest: Point, pushes: Pushes, joystick: Joystick, rig: Rig): StickMeasurement {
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

  const unfelt = DIRECTIONS.find((direction) => readsAs(pushes[direction], rest) === undefined);
  if (!unfelt)
    return new Problem(
      'The four pushes did not read as four directions.',
      'Push straight, and hold until the next step.',
    );
  const wires = `${wireOf('x', joystick, rig)} and ${wireOf('y', joystick, rig)}`;
  return new Problem(
    `A push ${unfelt} made no difference.`,
    `Hold it until the next step, and check the wires from ${wires}.`,
  );
}

/** Reads the stick at rest and then pushed each way, for its centre, its range and how it is mounted. */
export async function measureStick(inspection: Inspection, joystick: Joystick): Promise<StickMeasurement> {
  const { rig } = inspection.board;
  const resting = await inspection.observe('stick', READ_MS);
  const atRest = restProblem(resting, joystick, rig);
  if (atRest) return atRest;
  const rest = middleOf(resting);
  const pushes = { up: rest, right: rest, down: rest, left: rest };
  for (const direction of DIRECTIONS) {
    const push = tilted(`Hold the stick fully ${PUSH_WORDS[direction]}`, moved(CENTRE, direction), joystick);
    if (!(await inspection.pose(push, 'Skip the stick'))) return { type: 'unmoved', rest };
    pushes[direction] = middleOf(await inspection.observe('stick', READ_MS));
  }
  return conclude(rest, pushes, joystick, rig);
}
