// How `doctor` and `calibrate` look a part over: what a part's doctor.ts and calibrate.ts export,
// and what they are given.
import { Problem } from '../core/errors.ts';
import type { Prompts } from '../core/prompts.ts';
import type { BoardProfile } from '../rig/profiles/profile.ts';
import type { Inspection } from '../setup/inspection.ts';
import type { VirtualBoard } from '../virtual/virtual-board.ts';
import type { CheckResult } from './check-result.ts';

export type { Inspection, Prompts };

/** Something that the user is asked to do, such as holding a button, and to keep doing while the rig is read. */
export interface Pose {
  /** The first half of a sentence, such as `Hold the button down`. */
  readonly instruction: string;
  /** Does the same to a virtual board. */
  simulate(board: VirtualBoard): void;
  /** Undoes `simulate`, before the next pose. */
  release?(board: VirtualBoard): void;
}

/** What a kind's doctor.ts exports. */
export interface PartCheck<Part> {
  check(inspection: Inspection, part: Part): Promise<CheckResult>;
  /** For a part that draws enough to reset the board. It runs after every other check. */
  checkPower?(inspection: Inspection, part: Part): Promise<CheckResult>;
}

export interface CalibrationStep {
  readonly inspection: Inspection;
  readonly prompts: Prompts;
  /** Whether a rig file describes the part already. If not, its settings are only the defaults. */
  readonly known: boolean;
}

export interface ProbeContext {
  readonly board: BoardProfile;
  /** The board has refused the first probe, since it holds node-pixel's own firmware. */
  readonly stockFirmware: boolean;
}

/** What a kind's calibrate.ts exports. */
export interface PartCalibration<Part> {
  /** Measures the part, and returns it with its new settings. Undefined if the user says that the rig has none. */
  calibrate(step: CalibrationStep, part: Part): Promise<Part | undefined>;
  /** What to open the board with in the part's place, if its own settings would hide what is to be measured. */
  probe?(part: Part, context: ProbeContext): Part;
  /** The step runs before the others, since the part may do harm until it is set right. */
  readonly urgent?: boolean;
}

/** Finds which free pins a control is on, by watching them as it is moved. Undefined means that the user gave it up. */
export interface PinFinder {
  readonly prompts: Prompts;
  /** `activeHigh` is given where an earlier button of the same part has settled it. */
  button(
    press: Pose,
    activeHigh?: boolean,
  ): Promise<{ readonly pin: string; readonly activeHigh: boolean } | undefined>;
  /** One analog pin for each of `terminals`, such as `VRx`. Each must go from one end of its range to the other. */
  potentiometers(terminals: readonly string[], from: Pose, to: Pose): Promise<string[] | undefined>;
}

/** What a kind's find-pins.ts exports. */
export interface PinSearch {
  /** The part's section of the rig file. Undefined leaves the part out. */
  findPins(finder: PinFinder): Promise<object | undefined>;
}

export type Attempt<Part> = { readonly part: Part | undefined } | Problem;

export function settled<Part>(part: Part | undefined): Attempt<Part> {
  return { part };
}

/** Repeats a measurement until it works, or the user chooses to go on without it. */
export async function untilSettled<Part>(
  prompts: Prompts,
  part: Part,
  attempt: () => Promise<Attempt<Part>>,
): Promise<Part | undefined> {
  for (;;) {
    const result = await attempt();
    if (!(result instanceof Problem)) return result.part;
    await prompts.note(`${result.reason}\n${result.remedy}`);
    const next = await prompts.select('What now?', [
      { value: 'again', label: 'Try again' },
      { value: 'keep', label: 'Go on, and leave its settings as they are' },
      { value: 'drop', label: 'Go on, and leave it out of the rig' },
    ]);
    if (next !== 'again') return next === 'keep' ? part : undefined;
  }
}

/** Asks how many panels or modules there are, from 1 to `most`. It asks nothing if only one can fit. */
export async function askCount(prompts: Prompts, question: string, most: number, usual = 1): Promise<number> {
  if (most === 1) return 1;
  const validate = (typed: string): string | undefined =>
    /^\s*\d+\s*$/.test(typed) && Number(typed) >= 1 && Number(typed) <= most
      ? undefined
      : `Give a whole number from 1 to ${most}: the board can drive no more.`;
  return Number(await prompts.text(question, { fallback: String(Math.min(usual, most)), validate }));
}
