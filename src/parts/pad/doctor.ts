import { Problem } from '../../core/errors.ts';
import { DIRECTIONS, type Direction } from '../../core/grid.ts';
import { deadRemedy, READ_MS, stuckRemedy } from '../button/doctor.ts';
import { CALIBRATE, type CheckResult, failed, needsSomeone, passed } from '../check-result.ts';
import type { Inspection, Pose } from '../inspection.ts';
import { buttonOf, leansTowards, type Pad, readingFor } from './pad.ts';

export function pressOf(direction: Direction): Pose {
  const [pressed, atRest] = [readingFor([direction]), readingFor([])];
  return {
    instruction: `Hold only the pad's ${direction} button`,
    simulate: (board) => board.setStick(pressed.x, pressed.y),
    release: (board) => board.setStick(atRest.x, atRest.y),
  };
}

async function pressedButtons(inspection: Inspection): Promise<Direction[]> {
  const readings = await inspection.observe('stick', READ_MS);
  return DIRECTIONS.filter((direction) => readings.some((reading) => leansTowards(reading, direction)));
}

export async function check(inspection: Inspection, pad: Pad): Promise<CheckResult> {
  const { rig } = inspection.board;
  const [stuck] = await pressedButtons(inspection);
  if (stuck) {
    const cause = `The ${stuck} button reads as pressed when left alone.`;
    return failed(new Problem(cause, stuckRemedy(rig, buttonOf(pad, stuck))));
  }
  for (const direction of DIRECTIONS) {
    if (!(await inspection.pose(pressOf(direction)))) {
      return needsSomeone(`its buttons read as released, but nobody pressed ${direction}.`);
    }
    const pressed = await pressedButtons(inspection);
    const wrong = pressed.find((other) => other !== direction);
    if (wrong) return failed(new Problem(`A press of ${direction} reads as ${wrong}.`, CALIBRATE));
    if (pressed.length === 0) {
      const cause = `A press of ${direction} made no difference.`;
      return failed(new Problem(cause, deadRemedy(rig, buttonOf(pad, direction))));
    }
  }
  return passed('Each of its four buttons reads as released, and as pressed.');
}
