import { Problem } from '../../core/errors.ts';
import { listOf } from '../../core/text.ts';
import { pinNameOn } from '../../rig/profiles/profiles.ts';
import { deadRemedy, stuckRemedy } from '../button/doctor.ts';
import { type CheckResult, failed, needsSomeone, passed } from '../check-result.ts';
import type { Inspection, Pose } from '../inspection.ts';
import type { NamedInput, NamedInputs } from './kind.ts';

const READ_MS = 300;
/** An input that is held still stays within this share of its range. A pin with nothing on it wanders further. */
const MOST_WAVER = 0.1;
/** An input must move through this share of its range to pass. The share is low, since a light sensor covers little. */
const LEAST_TRAVEL = 0.2;

function poseAt(instruction: string, name: string, value: number): Pose {
  return { instruction, simulate: (board) => board.setInput(name, value), release: (board) => board.setInput(name, 0) };
}

export function pressOf(name: string): Pose {
  return poseAt(`Hold down the button named ${name}`, name, 1);
}

export function endsOf(name: string): [Pose, Pose] {
  return [poseAt(`Move ${name} to one end`, name, 0), poseAt(`Move ${name} to its other end`, name, 1)];
}

async function valuesOf(inspection: Inspection, name: string): Promise<number[]> {
  return (await inspection.observe('input', READ_MS)).flatMap((sample) => (sample.name === name ? sample.value : []));
}

async function checkButton(inspection: Inspection, name: string, button: NamedInput): Promise<CheckResult> {
  const { rig } = inspection.board;
  if ((await valuesOf(inspection, name)).includes(1)) {
    return failed(new Problem(`${name} reads as pressed when left alone.`, stuckRemedy(rig, button)));
  }
  if (!(await inspection.pose(pressOf(name)))) return needsSomeone(`nobody pressed ${name}.`);
  if ((await valuesOf(inspection, name)).includes(1)) return passed(`${name} reads as released and as pressed`);
  return failed(new Problem(`A press of ${name} made no difference.`, deadRemedy(rig, button)));
}

async function checkAnalog(inspection: Inspection, name: string, { pin }: NamedInput): Promise<CheckResult> {
  const remedy = `Check its wires to ${pinNameOn(inspection.board.rig, pin)}, 5V and GND.`;
  const ends: number[] = [];
  for (const pose of endsOf(name)) {
    const isHeld = await inspection.pose(pose);
    const values = await valuesOf(inspection, name);
    if (values.length === 0) return failed(new Problem(`The board sent no readings of ${name}.`, remedy));
    const [least, most] = [Math.min(...values), Math.max(...values)];
    if (most - least > MOST_WAVER)
      return failed(new Problem(`${name} wanders from ${least} to ${most} at rest.`, remedy));
    if (!isHeld) return needsSomeone(`${name} reads ${most}, but nobody moved it.`);
    ends.push(most);
  }
  const travel = `from ${Math.min(...ends)} to ${Math.max(...ends)}`;
  if (Math.abs(ends[0] - ends[1]) >= LEAST_TRAVEL) return passed(`${name} goes ${travel}`);
  return failed(new Problem(`${name} goes only ${travel}.`, remedy));
}

export async function check(inspection: Inspection, inputs: NamedInputs): Promise<CheckResult> {
  const results: CheckResult[] = [];
  for (const [name, input] of Object.entries(inputs)) {
    const result = await (input.kind === 'analog' ? checkAnalog : checkButton)(inspection, name, input);
    if (result.ok === false) return result;
    results.push(result);
  }
  const details = results.map(({ detail }) => detail);
  return results.find(({ ok }) => ok === null) ?? passed(`${listOf(details, 'and')}.`);
}
