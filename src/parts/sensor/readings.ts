// What `doctor` and `calibrate` both do with the sensor.
import { Problem } from '../../core/errors.ts';
import { median } from '../../core/median.ts';
import { pinNameOn } from '../../rig/profiles/profiles.ts';
import type { Rig, Sensor } from '../../rig/rig.ts';
import type { Inspection, Pose } from '../inspection.ts';

/** With no echo, a sensor waits 38 to 250 ms before it can ping again, and a quick hand passes unseen. */
export const AIM = 'Aim the sensor at a wall or ceiling within 3 m, not at open space';

export const HANDS_AWAY: Pose = {
  instruction: 'Keep your hands away from the distance sensor',
  simulate: (board) => board.setDistance(null),
};

export function handOver({ wave }: Sensor): Pose {
  return {
    instruction: 'Hold your hand over the sensor, where you would wave',
    simulate: (board) => board.setDistance((wave.nearCm + wave.farCm) / 2),
    release: (board) => board.setDistance(null),
  };
}

/** A reading is null for a ping with no echo. */
export async function readDistances(inspection: Inspection, durationMs: number): Promise<(number | null)[]> {
  return (await inspection.observe('distance', durationMs)).map(({ distanceCm }) => distanceCm);
}

/** The distance that most pings agree on, or undefined if most had no echo. */
export function steadyDistanceCm(distancesCm: readonly (number | null)[]): number | undefined {
  const echoes = distancesCm.filter((distanceCm) => distanceCm !== null);
  return echoes.length > distancesCm.length / 2 ? median(echoes) : undefined;
}

/** The board reports a wire that is off and an echo pin that is stuck high alike, as pings with no echo. */
export function noEcho(rig: Rig, { triggerPin, echoPin }: Sensor): Problem {
  const echo = triggerPin === echoPin ? 'SIG' : 'Echo';
  const trigger = triggerPin === echoPin ? '' : `Trig on ${pinNameOn(rig, triggerPin)}, `;
  return new Problem(
    'The sensor gives no echo from a hand.',
    `Check ${trigger}${echo} on ${pinNameOn(rig, echoPin)}, VCC and GND. ` +
      `If they are right, ${echo} may be stuck high: unplug the board for a moment, or try another sensor.`,
  );
}
