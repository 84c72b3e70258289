import { Problem } from '../../core/errors.ts';
import type { AxisCalibration } from '../../core/sample.ts';
import type { Joystick } from '../../rig/rig.ts';
import { CALIBRATE, type CheckResult, failed, needsSomeone, passed } from '../check-result.ts';
import type { Inspection } from '../inspection.ts';
import { measureStick } from './measure.ts';

/** The share of its expected travel that a stick must have. A move needs half, so this leaves a margin. */
const ENOUGH_TRAVEL = 0.6;

function fallsShort({ min, centre = 0, max }: AxisCalibration, expected: AxisCalibration): boolean {
  return (
    centre - min < ENOUGH_TRAVEL * (centre - expected.min) || max - centre < ENOUGH_TRAVEL * (expected.max - centre)
  );
}

function compareSticks(measured: Joystick, rigs: Joystick): CheckResult {
  const { x, y, rotation } = measured.calibration;
  if (measured.xPin !== rigs.xPin) {
    return failed(new Problem('It reads as in a mirror, as when VRx and VRy are crossed.', CALIBRATE));
  }
  if (rotation !== rigs.calibration.rotation) {
    return failed(
      new Problem(`It is mounted at ${rotation}°, and the rig says ${rigs.calibration.rotation}°.`, CALIBRATE),
    );
  }
  const travel = `x from ${x.min} to ${x.max} and y from ${y.min} to ${y.max}`;
  if (fallsShort(x, rigs.calibration.x) || fallsShort(y, rigs.calibration.y)) {
    return failed(new Problem(`It reads ${travel}, which is less than the rig expects.`, CALIBRATE));
  }
  return passed(`It moves all four ways: ${travel}.`);
}

export async function check(inspection: Inspection, joystick: Joystick): Promise<CheckResult> {
  const measurement = await measureStick(inspection, joystick);
  if (measurement instanceof Problem) return failed(measurement);
  if (measurement.type === 'measured') return compareSticks(measurement.joystick, joystick);
  return needsSomeone(`it rests at ${measurement.rest.x}, ${measurement.rest.y}, but nobody moved it.`);
}
