import { Problem } from '../../core/errors.ts';
import type { Joystick } from '../../rig/rig.ts';
import type { CalibrationStep } from '../inspection.ts';
import { measureStick } from './measure.ts';

export async function calibrate({ inspection }: CalibrationStep, joystick: Joystick): Promise<Joystick | Problem> {
  const measurement = await measureStick(inspection, joystick);
  if (measurement instanceof Problem) return measurement;
  return measurement.type === 'measured' ? measurement.joystick : joystick;
}
