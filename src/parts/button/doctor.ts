import { Problem } from '../../core/errors.ts';
import { pinNameOn } from '../../rig/profiles/profiles.ts';
import type { PushButton, Rig } from '../../rig/rig.ts';
import { type CheckResult, failed, needsSomeone, passed } from '../check-result.ts';
import type { Inspection, Pose } from '../inspection.ts';

export const READ_MS = 100;

export const PRESS: Pose = {
  instruction: 'Hold the button down (or press the stick in)',
  simulate: (board) => board.setButton(true),
  release: (board) => board.setButton(false),
};

/** What to do about any button that reads as pressed when it is left alone. */
export function stuckRemedy(rig: Rig, { pin, activeHigh }: PushButton): string {
  const name = pinNameOn(rig, pin);
  return activeHigh
    ? `If it joins ${name} to GND when pressed, take "activeHigh" out of the rig file. If not, check its GND and its wire to ${name}.`
    : `Look for a short from ${name} to GND. If it is a module that is high when pressed, put "activeHigh: true" in the rig file.`;
}

/** What to do about any button whose press is not seen. */
export function deadRemedy(rig: Rig, { pin, activeHigh }: PushButton): string {
  const name = pinNameOn(rig, pin);
  return activeHigh
    ? `Check its wires to ${name}, 5V and GND. If it joins ${name} to GND when pressed, take "activeHigh" out of the rig file.`
    : `Check its wires to ${name} and GND.`;
}

/** Whether any reading showed the button pressed. One is enough, since a floating pin reads both ways. */
async function isPressed(inspection: Inspection): Promise<boolean> {
  return (await inspection.observe('button', READ_MS)).some(({ pressed }) => pressed);
}

export async function check(inspection: Inspection, button: PushButton): Promise<CheckResult> {
  const { rig } = inspection.board;
  if (await isPressed(inspection)) {
    return failed(new Problem('It reads as pressed when left alone.', stuckRemedy(rig, button)));
  }
  if (!(await inspection.pose(PRESS))) return needsSomeone('it reads as released, but nobody pressed it.');
  if (await isPressed(inspection)) return passed('It reads as released, and as pressed.');
  return failed(new Problem('A press made no difference.', deadRemedy(rig, button)));
}
