import { InputError } from '../../core/errors.ts';
import { clamp } from '../../core/grid.ts';
import { median } from '../../core/median.ts';
import { ADC_MAX } from '../../core/sample.ts';
import type { Column } from './columns.ts';

export interface Travel {
  readonly min: number;
  readonly max: number;
}

/**
 * The ranges that a logged stick may have: an Uno's, other boards' ADCs',
 * and those to which sketches often map a reading.
 */
const TRAVELS: readonly Travel[] = [
  [0, ADC_MAX],
  [0, 4095],
  [0, 16383],
  [0, 65535],
  [0, 1],
  [0, 3.3],
  [0, 5],
  [0, 100],
  [0, 180],
  [0, 255],
  [1000, 2000],
  [-1, 1],
  [-100, 100],
  [-128, 128],
  [-255, 255],
  [-512, 512],
  [-32768, 32767],
].map(([min, max]) => ({ min, max }));

/** Readings that stay closer to 0 than this may be noise, so they are never taken for the ends of the travel. */
const LEAST_FULL_TILT = 10;

/**
 * A sketch may map its stick to any range about 0, such as -30 to 30. That shows in readings which stop at the same
 * value in both directions, and stay there.
 */
function narrowed(travel: Travel, values: readonly number[]): Travel {
  const max = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const staysAt = (end: number): boolean => values.some((value, i) => value === end && values[i + 1] === end);
  const isFullTilt = max >= LEAST_FULL_TILT && max < travel.max / 2 && staysAt(max) && staysAt(-max);
  return isFullTilt ? { min: -max, max } : travel;
}

/**
 * Guesses a stick's range: the first that holds both axes' readings, and near whose middle an axis rests. Failing that
 * it is the Uno's, since a stick with a loose wire rests nowhere near the middle.
 */
export function travelOf(axes: readonly Column[], fileName: string): Travel {
  const values = axes.flatMap((axis) => axis.values);
  const holds = ({ min, max }: Travel): boolean =>
    values.filter((value) => value < min || value > max).length <= Math.max(1, values.length / 50);
  const offCentre = ({ min, max }: Travel): number =>
    Math.min(...axes.map((axis) => Math.abs((median(axis.values) - min) / (max - min) - 0.5)));
  const fitting = TRAVELS.filter((other) => holds(other) && (other.min >= 0 || values.some((value) => value < 0)));
  const travel =
    [TRAVELS[0]].find((uno) => holds(uno) && median(values) > 255) ??
    fitting.find((other) => offCentre(other) < 0.08) ??
    fitting.find((other) => offCentre(other) < 0.2) ??
    TRAVELS.slice(0, 2).find(holds);
  if (travel) return travel.min < 0 ? narrowed(travel, values) : travel;
  throw new InputError(
    `The readings in ${fileName} are not those of a joystick, which run from 0 to ${ADC_MAX}.`,
    'Check that it is the right file, or name the axes with --column X,Y and their ends with --range MIN,MAX.',
  );
}

export function toAdc(values: Float32Array, { min, max }: Travel): Uint16Array {
  return new Uint16Array(values.length).map((_, i) =>
    clamp(Math.round(((values[i] - min) / (max - min)) * ADC_MAX), 0, ADC_MAX),
  );
}

/** A button may read 0 or 1 when it is down, so the level that it shows most is taken as up. */
export function toPresses(values: Float32Array, { type }: Column): Uint8Array {
  // Some sketches read the button with analogRead, and its low is then not quite 0.
  const half = values.reduce((most, value) => Math.max(most, value || 0), 0) / 2;
  const highs = values.reduce((count, value) => count + Number(value > half), 0);
  const lows = values.reduce((count, value) => count + Number(value <= half), 0);
  const pressedIsLow = type !== 'press' && highs >= lows;
  return new Uint8Array(values.length).map((_, i) => Number(pressedIsLow ? values[i] <= half : values[i] > half));
}
