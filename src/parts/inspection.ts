// How `doctor` and `calibrate` look a part over: what a part's doctor.ts and calibrate.ts export,
// and what they are given.
import type JohnnyFive from 'johnny-five';
import { Problem } from '../core/errors.ts';
import type { Frame } from '../core/frame.ts';
import type { Prompts } from '../core/prompts.ts';
import type { Sample, SampleOf } from '../core/sample.ts';
import type { Clock } from '../core/time.ts';
import type { OtherBoard } from '../rig/profiles/firmata.ts';
import type { BoardProfile } from '../rig/profiles/profile.ts';
import type { Rig } from '../rig/rig.ts';
import type { CheckResult } from './check-result.ts';

export type { Prompts };

/** A virtual board's parts, which a check can move and read with no help from the user. */
export interface VirtualParts {
  readonly rig: Rig;
  setStick(x: number, y: number): void;
  setButton(pressed: boolean): void;
  setDistance(distanceCm: number | null): void;
  setInput(name: string, value: number): void;
  ledBytes(): Uint8Array;
  leds(): Frame;
  hertz(): number;
  heating(): boolean;
}

/** The open board, as far as a part's check may use it. */
interface InspectedBoard {
  readonly rig: Rig;
  readonly clock: Clock;
  readonly virtual?: VirtualParts;
  readonly connection: {
    readonly board: JohnnyFive.Board;
    tone(hertz: number): void;
    stats(): { readonly milliamps: number };
  };
}

/** What the board's firmware can do. */
export interface Abilities {
  readonly timesEchoes: boolean;
  readonly holdsTones: boolean;
  readonly drivesWs2812: boolean;
  readonly drivesRgbw: boolean;
  /** Set for a board that pixelrig must not flash. */
  readonly otherBoard?: OtherBoard;
}

/** A board that `calibrate` or `doctor` is looking over, one step at a time. */
export interface Inspection {
  readonly board: InspectedBoard;
  /** `prompts` is left out if there is no user to ask. */
  readonly ui: { readonly prompts?: Prompts };
  /** Why the board was lost, each time that it was, oldest first. `garbled` is a noisy line. */
  readonly losses: readonly string[];
  abilities(): Abilities;
  /** Opens the board again with some of the rig changed, for settings that the firmware takes only at its start. */
  reopen(changes: Partial<Rig>): Promise<void>;
  /** Resolves once the board has confirmed the frame, has been lost, or has had long enough. */
  show(frame: Frame, brightness: number): Promise<void>;
  /** Shows a frame that the user will be asked about. */
  display(frame: Frame, brightness: number): Promise<void>;
  /**
   * Asks the user to do something, such as hold the stick left, or does it for them on a virtual board. Returns false
   * if it was skipped, or there is no user to ask.
   */
  pose(pose: Pose): Promise<boolean>;
  /**
   * Asks for a gesture, and hands `follow` the current samples of one type, 50 times a second, until it returns true or
   * the user says that they have finished. Returns false if it was skipped, or there is no user to ask.
   */
  watch<Type extends Sample['type']>(
    gesture: Gesture,
    type: Type,
    follow: (samples: SampleOf<Type>[], nowMs: number) => boolean,
  ): Promise<boolean>;
  /** The samples of one type over a while, starting with those that were current as it began. */
  observe<Type extends Sample['type']>(type: Type, durationMs: number): Promise<SampleOf<Type>[]>;
}

/** Something that the user is asked to do, such as holding a button, and to keep doing while the rig is read. */
export interface Pose {
  /** The first half of a sentence, such as `Hold the button down`. */
  readonly instruction: string;
  /** Does the same to a virtual board. */
  simulate(board: VirtualParts): void;
  /** Undoes `simulate`, before the next pose. */
  release?(board: VirtualParts): void;
}

/** A movement that the user is asked to make. The board sees it happen, so no key need be pressed. */
export interface Gesture {
  /** A sentence without its full stop. */
  readonly instruction: string;
  /** Does the same to a virtual board, one position after another. */
  readonly moves: readonly ((board: VirtualParts) => void)[];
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

/** The user's answers about a part cannot all be right, so another try starts from its first question. */
export class Contradiction extends Problem {}

/** What a kind's calibrate.ts exports. */
export interface PartCalibration<Part> {
  /**
   * Measures the part, and returns it with its new settings, or what went wrong. Undefined leaves it out of the rig.
   * To go back or to resume, it is run again with the earlier answers, so it must ask the same questions each time.
   */
  calibrate(step: CalibrationStep, part: Part): Promise<Part | Problem | undefined>;
  /** What to open the board with in the part's place, if its own settings would hide what is to be measured. */
  probe?(part: Part, context: ProbeContext): Partial<Rig>;
}

/** Finds which free pins a control is on, by watching them as it is moved. */
export interface PinFinder {
  readonly prompts: Prompts;
  /** `activeHigh` is given where an earlier button of the same part has settled it. */
  button(press: Pose, activeHigh?: boolean): Promise<{ readonly pin: string; readonly activeHigh: boolean }>;
  /** One analog pin for each of `terminals`, such as `VRx`. The gesture must take each to both ends of its range. */
  potentiometers(terminals: readonly string[], gesture: Gesture): Promise<string[]>;
}

/** What a kind's find-pins.ts exports. */
export interface PinSearch {
  /** Returns the part's section of the rig file. */
  findPins(finder: PinFinder): Promise<object>;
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
