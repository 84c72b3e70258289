import { Problem } from '../../core/errors.ts';
import { DEFAULT_WAVE } from '../../core/sample.ts';
import type { Sensor } from '../../rig/rig.ts';
import { type Attempt, type CalibrationStep, type Inspection, settled, untilSettled } from '../inspection.ts';
import { AIM, HANDS_AWAY, handOver, noEcho, readDistances, steadyDistanceCm } from './readings.ts';

/**
 * The wave's range extends to this multiple of the measured hand's distance, since no two waves are at the same height.
 */
const REACH = 1.5;
const LEAST_REACH_CM = 5;
/** A wall or a shelf must lie well outside the range, or its noise would be waves. */
const CLEARANCE = 0.8;
const MOST_HAND_CM = 60;

async function measureWave(inspection: Inspection, sensor: Sensor): Promise<Attempt<Sensor>> {
  if (!(await inspection.pose(HANDS_AWAY, 'This rig has no distance sensor'))) return settled<Sensor>(undefined);
  const backgroundCm = steadyDistanceCm(await readDistances(inspection)) ?? Number.POSITIVE_INFINITY;
  if (!(await inspection.pose(handOver(sensor), 'Skip the sensor'))) return settled(sensor);
  const handCm = steadyDistanceCm(await readDistances(inspection));
  if (handCm === undefined) return noEcho(inspection.board.rig, sensor);
  const wantedCm = Math.max(handCm * REACH, handCm + LEAST_REACH_CM);
  const farCm = Math.round(Math.min(wantedCm, backgroundCm * CLEARANCE));
  if (handCm > MOST_HAND_CM || handCm < DEFAULT_WAVE.nearCm || farCm <= handCm) {
    const without = Number.isFinite(backgroundCm) ? `, and ${Math.round(backgroundCm)} cm without it` : '';
    return new Problem(
      `The sensor reads ${Math.round(handCm)} cm with your hand there${without}.`,
      'Clear the half metre in front of it, and hold your hand flat, about 10 cm from it.',
    );
  }
  const nearCm = sensor.wave.nearCm < handCm ? sensor.wave.nearCm : DEFAULT_WAVE.nearCm;
  return settled({ ...sensor, wave: { nearCm, farCm } });
}

export async function calibrate({ inspection, prompts }: CalibrationStep, sensor: Sensor): Promise<Sensor | undefined> {
  if (!inspection.abilities().timesEchoes) {
    await prompts.note('This firmware cannot read the distance sensor, so its settings stay as they are.');
    return sensor;
  }
  await prompts.note(`${AIM}.\nIt catches a quick wave best that way.`);
  return untilSettled(prompts, sensor, () => measureWave(inspection, sensor));
}
