/** The top of a stick sample's scale, on every board. A driver scales its own ADC's readings to this. */
export const ADC_MAX = 1023;

/** A raw reading from the rig. */
export type Sample =
  /**
   * Both axes, 0 to 1023. On an unturned module x grows to the right and y grows downwards. `held` is set while a view
   * holds a virtual stick over, so that a long rest at the end of its travel is not taken for a loose wire.
   */
  | { readonly type: 'stick'; readonly x: number; readonly y: number; readonly held?: true }
  | { readonly type: 'button'; readonly pressed: boolean }
  /** One of the rig's named inputs: from 0 to 1, or exactly 0 or 1 for a button. It need only report changes. */
  | { readonly type: 'input'; readonly name: string; readonly value: number }
  /**
   * `distanceCm` is null when no echo came back. `atMs` is when the ping was sent, on the board's own clock, which
   * starts again after a reset. The earlier firmware does not give it.
   */
  | { readonly type: 'distance'; readonly distanceCm: number | null; readonly atMs?: number };

export type SampleOf<Type extends Sample['type']> = Extract<Sample, { type: Type }>;

/** ADC readings of one axis: at both ends of its travel, and at rest. */
export interface AxisCalibration {
  readonly min: number;
  /** Left out, it is learnt from the first steady readings. */
  readonly centre?: number;
  /**
   * Set when `centre` comes from the round just ended. A stick that is away from it is then being held, not resting.
   */
  readonly settled?: true;
  readonly max: number;
}

export interface StickCalibration {
  readonly x: AxisCalibration;
  readonly y: AxisCalibration;
  /** Degrees clockwise by which the module is mounted: at 90, a push that reads as up is a push to the right. */
  readonly rotation: 0 | 90 | 180 | 270;
}

/** The distances that the HC-SR04 can measure, by its datasheet. Some units report more than this to mean "nothing". */
export const SENSOR_RANGE_CM = { min: 2, max: 400 } as const;

/** A hand between these distances is a wave. */
export interface WaveRange {
  readonly nearCm: number;
  readonly farCm: number;
}

export type InputKind = 'analog' | 'button';

export const INPUT_NAME_RULE =
  'Use up to 16 letters, digits and underscores, starting with a letter, such as dial or fire2.';

/** A game writes the name as `live.inputs.dial`, so it cannot be one that every object has, such as `toString`. */
export function isInputName(name: string): boolean {
  return /^\p{L}[\p{L}\d_]{0,15}$/u.test(name) && !(name in Object.prototype);
}

/** All that turns samples into intents. With no `wave`, the button stands in for it. */
export interface Calibration {
  readonly stick?: StickCalibration;
  readonly wave?: WaveRange;
  /** The rig's named inputs. A live game sees each as 0 until its first sample. */
  readonly inputs?: Readonly<Record<string, InputKind>>;
}

export const DEFAULT_STICK: StickCalibration = {
  x: { min: 0, max: ADC_MAX },
  y: { min: 0, max: ADC_MAX },
  rotation: 0,
};

export const DEFAULT_WAVE: WaveRange = { nearCm: 2, farCm: 15 };

/**
 * Distance readings at least this far apart are independent: no echo of the first can be taken for the second. The wave
 * detector weighs closer readings by their times.
 */
export const INDEPENDENT_PING_MS = 45;
