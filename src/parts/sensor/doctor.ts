import { Problem } from '../../core/errors.ts';
import { PING_INTERVAL_MS } from '../../protocol/timing.ts';
import type { Sensor } from '../../rig/rig.ts';
import { CALIBRATE, type CheckResult, failed, needsSomeone, passed, STOCK_FIRMWARE } from '../check-result.ts';
import type { Inspection } from '../inspection.ts';
import { disagreement, isSteadyEcho } from './ping-rate.ts';
import { AIM, HANDS_AWAY, handOver, noEcho, readDistances, steadyDistanceCm } from './readings.ts';

/** Twenty slow pings, so that a spike or two is a small share. */
const READ_MS = 20 * PING_INTERVAL_MS;

/** What the sensor read. `hand` is left out if nobody held one over it. */
interface EchoSets {
  readonly hand?: readonly (number | null)[];
  readonly background: readonly (number | null)[];
}

function centimetres(distanceCm: number): string {
  return `${Math.round(distanceCm)} cm`;
}

/** Repeats the readings with slow pings, and fails if they differ. The user's hands must be away when it starts. */
async function compareWithSlowPings(
  inspection: Inspection,
  sensor: Sensor,
  quick: EchoSets,
): Promise<CheckResult | undefined> {
  const setting = `"pingMs: ${PING_INTERVAL_MS}" under sensor in the rig file (sensor.pingMs)`;
  await inspection.reopen({ sensor: { ...sensor, pingMs: PING_INTERVAL_MS } });
  const inBackground = disagreement(quick.background, await readDistances(inspection, READ_MS));
  if (inBackground) return failed(new Problem(inBackground, `${AIM}. If that is no help, put ${setting}.`));
  if (!quick.hand || isSteadyEcho(quick.hand) || !(await inspection.pose(handOver(sensor)))) return undefined;
  const withHand = disagreement(quick.hand, await readDistances(inspection, READ_MS));
  return withHand ? failed(new Problem(withHand, `This sensor cannot be hurried. Put ${setting}.`)) : undefined;
}

function judge(inspection: Inspection, sensor: Sensor, { hand, background }: EchoSets): CheckResult {
  const { nearCm, farCm } = sensor.wave;
  const isWave = (distanceCm: number): boolean => distanceCm >= nearCm && distanceCm <= farCm;
  const range = `the wave's ${nearCm} to ${farCm} cm`;
  const backgroundCm = steadyDistanceCm(background);
  if (backgroundCm !== undefined && isWave(backgroundCm)) {
    const cause = `Something ${centimetres(backgroundCm)} away is within ${range}, so no wave can be seen.`;
    return failed(new Problem(cause, `Move it away. ${AIM}.`));
  }
  if (!hand) {
    return backgroundCm === undefined
      ? needsSomeone(`there is no echo, which may be a fault or only open space. ${AIM}.`)
      : needsSomeone(`it reads ${centimetres(backgroundCm)}, but nobody waved.`);
  }
  const handCm = steadyDistanceCm(hand);
  if (handCm === undefined) return failed(noEcho(inspection.board.rig, sensor));
  const reads = `A hand reads ${centimetres(handCm)}`;
  if (!isWave(handCm)) return failed(new Problem(`${reads}, outside ${range}.`, CALIBRATE));
  const advice = backgroundCm === undefined ? ` With no hand there is no echo. ${AIM}, to catch quick waves.` : '';
  return passed(`${reads}, within ${range}.${advice}`);
}

export async function check(inspection: Inspection, sensor: Sensor): Promise<CheckResult> {
  if (!inspection.abilities().timesEchoes) return STOCK_FIRMWARE;
  const hand = (await inspection.pose(handOver(sensor))) ? await readDistances(inspection, READ_MS) : undefined;
  const isClear = hand !== undefined && (await inspection.pose(HANDS_AWAY));
  if (!isClear && inspection.ui.prompts) return needsSomeone('you skipped it.');
  const samples = await inspection.observe('distance', READ_MS);
  const echoes = { hand, background: samples.map(({ distanceCm }) => distanceCm) };
  // Our earlier firmware always pings slowly, and is recognised by its readings having no time stamp.
  const isHurried = sensor.pingMs === undefined && samples.some(({ atMs }) => atMs !== undefined);
  const ofPingRate = isHurried ? await compareWithSlowPings(inspection, sensor, echoes) : undefined;
  return ofPingRate ?? judge(inspection, sensor, echoes);
}
