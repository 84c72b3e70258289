import { Problem } from '../../core/errors.ts';
import { DEFAULT_WAVE } from '../../core/sample.ts';
import { pinNameOn } from '../../rig/profiles/profiles.ts';
import type { Rig, Sensor } from '../../rig/rig.ts';
import type { CalibrationStep, Inspection } from '../inspection.ts';
import { isSteadyEcho } from './ping-rate.ts';
import { AIM, HANDS_AWAY, handOver, noEcho, steadyDistanceCm } from './readings.ts';

/**
 * The wave's range extends to this multiple of the measured hand's distance, since no two waves are at the same height.
 */
const REACH = 1.5;
const LEAST_REACH_CM = 5;
/** A wall or a shelf must lie well outside the range, or its noise would be waves. */
const CLEARANCE = 0.8;
const MOST_HAND_CM = 60;
/** A distance counts once it has held for this many looks, which is 0.6 s. */
const STEADY_LOOKS = 30;
const PINS_MS = 100;

/** A sensor with four pins is first read as two buttons, which drives neither pin. */
export function probe(sensor: Sensor): Partial<Rig> {
  const { triggerPin, echoPin } = sensor;
  if (triggerPin === echoPin) return { sensor };
  return { inputs: { trigger: { kind: 'button', pin: triggerPin }, echo: { kind: 'button', pin: echoPin } } };
}

/** At rest a sensor holds its Echo low, and leaves its Trig to the chip's pull-up. So swapped wires can be seen. */
async function withTrueWires({ inspection, prompts }: CalibrationStep, sensor: Sensor): Promise<Sensor> {
  const lowPins = (await inspection.observe('input', PINS_MS)).flatMap(({ name, value }) => (value === 1 ? name : []));
  if (!lowPins.includes('trigger') || lowPins.includes('echo')) return sensor;
  const swapped = { ...sensor, triggerPin: sensor.echoPin, echoPin: sensor.triggerPin };
  const [trigger, echo] = [swapped.triggerPin, swapped.echoPin].map((pin) => pinNameOn(inspection.board.rig, pin));
  const question = `The sensor's wires look swapped, with Trig on ${trigger} and Echo on ${echo}. Use them that way?`;
  return (await prompts.confirm(question)) ? swapped : sensor;
}

/** The nearest and the farthest distance that held steady, in either order. Infinity is no echo. */
async function watchForHand(inspection: Inspection, sensor: Sensor): Promise<{ handCm: number; backgroundCm: number }> {
  const { simulate } = handOver(sensor);
  const instruction = 'Hold your hand over the sensor for a second, where you would wave, and take it away';
  const gesture = { instruction, moves: [HANDS_AWAY.simulate, simulate, HANDS_AWAY.simulate] };
  const recent: (number | null)[] = [];
  let [handCm, backgroundCm] = [Number.POSITIVE_INFINITY, 0];
  await inspection.watch(gesture, 'distance', (samples) => {
    if (recent.push(...samples.map(({ distanceCm }) => distanceCm)) < STEADY_LOOKS) return false;
    const steadyCm = steadyDistanceCm(recent);
    const cm = steadyCm ?? Number.POSITIVE_INFINITY;
    const isSteady = steadyCm === undefined || isSteadyEcho(recent);
    recent.shift();
    if (!isSteady) return false;
    [handCm, backgroundCm] = [Math.min(handCm, cm), Math.max(backgroundCm, cm)];
    return handCm <= MOST_HAND_CM && handCm < cm * CLEARANCE;
  });
  return { handCm, backgroundCm };
}

export async function calibrate(step: CalibrationStep, base: Sensor): Promise<Sensor | Problem> {
  const { inspection, prompts } = step;
  if (!inspection.abilities().timesEchoes) {
    await prompts.note('This firmware cannot read the distance sensor, so its settings stay as they are.');
    return base;
  }
  const sensor = await withTrueWires(step, base);
  if (!inspection.board.rig.sensor) await inspection.reopen({ inputs: undefined, sensor });
  const { handCm, backgroundCm } = await watchForHand(inspection, sensor);
  if (!Number.isFinite(handCm)) return noEcho(inspection.board.rig, sensor);
  const wantedCm = Math.max(handCm * REACH, handCm + LEAST_REACH_CM);
  const farCm = Math.round(Math.min(wantedCm, backgroundCm * CLEARANCE));
  if (handCm > MOST_HAND_CM || handCm < DEFAULT_WAVE.nearCm || farCm <= handCm) {
    const without = Number.isFinite(backgroundCm) ? `, and ${Math.round(backgroundCm)} cm without it` : '';
    return new Problem(
      `The sensor reads ${Math.round(handCm)} cm with your hand there${without}.`,
      'Clear the half metre in front of it, and hold your hand flat, about 10 cm from it.',
    );
  }
  const advice = Number.isFinite(backgroundCm) ? '' : `\n${AIM}, to catch quick waves.`;
  await prompts.note(`Your hand was at ${Math.round(handCm)} cm, so a wave is within ${farCm} cm.${advice}`);
  const nearCm = sensor.wave.nearCm < handCm ? sensor.wave.nearCm : DEFAULT_WAVE.nearCm;
  return { ...sensor, wave: { nearCm, farCm } };
}
