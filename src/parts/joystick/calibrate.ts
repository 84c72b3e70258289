import { Problem } from '../../core/errors.ts';
import type { Joystick } from '../../rig/rig.ts';
import { type CalibrationStep, settled, untilSettled } from '../inspection.ts';
import { letGo, measureStick } from './measure.ts';

export function calibrate({ inspection, prompts }: CalibrationStep, joystick: Joystick): Promise<Joystick | undefined> {
  return untilSettled<Joystick>(prompts, joystick, async () => {
    if (!(await inspection.pose(letGo(joystick), 'This rig has no joystick'))) return settled(undefined);
    const measurement = await measureStick(inspection, joystick);
    if (measurement instanceof Problem) return measurement;
    return settled(measurement.type === 'measured' ? measurement.joystick : joystick);
  });
}
