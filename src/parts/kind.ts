// What a kind of part provides. Each kind has a folder beside this file and a line in kinds.ts, and
// docs/adding-a-part.md walks through adding one.
import type { Frame } from '../core/frame.ts';
import type { Calibration } from '../core/sample.ts';
import type { Field } from '../rig/fields.ts';
import type { BoardProfile } from '../rig/profiles/profile.ts';
import type { Matrix, Pin, Rig } from '../rig/rig.ts';
import type { KeyProblem } from '../rig/rig-error.ts';
import type { PartDriver } from './driver.ts';
import type { PartCalibration, PartCheck, PinSearch } from './inspection.ts';
import type { Breadboard } from './twin.ts';
import type { PartWiring } from './wiring.ts';

/** One pin that a part takes. */
export interface PinUse {
  /** The keys that lead to it in the part's section of the rig file, such as `['xPin']`. */
  readonly keys: readonly string[];
  readonly pin: Pin;
  /** Set if the pin is read by the ADC. Any other must be a digital pin. */
  readonly isAnalog?: boolean;
  /** A bus that other parts may be on too, with the same pin. */
  readonly bus?: 'i2c';
}

/** The rest of the rig file, as far as one section's rules need it. */
export interface RuleContext {
  readonly board: BoardProfile;
  /** The sections that the file has. */
  readonly sections: readonly string[];
}

/** A part's section of the rig file. `Spec` is what the section says, and `Part` is what the Rig holds. */
export interface PartKeys<Part, Spec = Part> {
  /** The keys, each with its range and default. A file that a key names is looked for in `folder`. */
  schema(board: BoardProfile, folder: string): Field<Spec>;
  /** Values that are each allowed, but impossible together. A problem's path starts inside the section. */
  problems?(spec: Spec, context: RuleContext): Iterable<KeyProblem>;
  /** Makes the part from its section. It is called only for a section with no problems. */
  build(spec: Spec): Part;
  /** The reverse of `build`: the section of a rig file that describes this part. */
  write(part: Part, board: BoardProfile): object;
}

/** A frame as a display takes it. */
export interface Leds {
  /** In the display's own encoding. */
  readonly bytes: Uint8Array;
  /** The estimated draw. */
  readonly milliamps: number;
  /** What to multiply the decoded colours by to undo the dimming. */
  readonly gain: number;
  /** The current limit left some lit pixels too dim to see, or to tell apart. More power would mend that. */
  readonly needsSupply: boolean;
}

/** How a matrix turns frames into light, and what that costs. */
export interface DisplayEncoding {
  /** Lays a frame out, dims it to `brightness` (0 to 1), and holds it within the matrix's current limit. */
  encode(matrix: Matrix, frame: Frame, brightness: number): Leds;
  /** What someone who faces the matrix sees once it has taken these bytes. */
  decode(matrix: Matrix, bytes: Uint8Array): Frame;
  /** What the matrix draws with nothing lit. */
  darkMilliamps(matrix: Matrix): number;
  /** The lowest current limit at which the matrix can still show every frame. */
  leastMilliamps(matrix: Matrix): number;
}

/** One answer that `calibrate` offers when it asks which parts a rig has. */
export interface Offer {
  readonly label: string;
  /** The section of the rig file to start from. `calibrate` then asks for its pins, or finds them. */
  readonly keys: Readonly<Record<string, unknown>>;
}

/**
 * One kind of part. Its plain members are loaded by every command.
 * Those that return a promise import their file on demand.
 */
export interface PartKind<Part = unknown, Spec = Part> {
  /** The part's section in a rig file, and its field in a Rig. */
  readonly section: string;
  /** Where several kinds share a section, what its `kind:` says for this one. The first in the table is the default. */
  readonly variant?: string;
  /** The name of the part's check in `doctor`. Default: its section. */
  readonly checkName?: string;
  /** For a kind that does another's job, the other's section. `calibrate` and `doctor` treat the two as one choice. */
  readonly inPlaceOf?: string;
  /** How `calibrate` offers the kind to someone who has no rig file. There is at least one. */
  readonly offers: readonly Offer[];
  readonly keys: PartKeys<Part, Spec>;
  /** The rig's part, if it has one of this kind. */
  find(rig: Rig): Part | undefined;
  pins(part: Part, board: BoardProfile): PinUse[];
  /** The calibration with which the controls turn the part's samples into intents. */
  controls?(part: Part): Calibration;
  /** How frames become the display's bytes. Only a kind of `matrix` has this. */
  readonly encoding?: DisplayEncoding;
  /** Sets the part up on a board, and reads it or draws on it. */
  readonly driver: PartDriver;
  /** Wires the part's virtual copy to a virtual board. */
  twin(rig: Rig, breadboard: Breadboard): void;
  wiring(): Promise<PartWiring<Part>>;
  doctor(): Promise<PartCheck<Part>>;
  /** Left out if there is nothing to measure. */
  calibrate?(): Promise<PartCalibration<Part>>;
  /** For a control whose pins can be found by moving it. `calibrate` asks for the pins of any other part. */
  findPins?(): Promise<PinSearch>;
}

/** Implements `pins` for the usual part, whose pin fields have the same names as its keys in the rig file. */
export function pinsAt<Key extends string>(part: Readonly<Record<Key, Pin>>, ...keys: Key[]): PinUse[] {
  return keys.map((key) => ({ keys: [key], pin: part[key] }));
}
