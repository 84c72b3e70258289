import { type Sample, SENSOR_RANGE_CM } from '../core/sample.ts';

type DistanceSample = Extract<Sample, { type: 'distance' }>;

/** A measured distance within this of a logged one is taken to be that reading. The rig's own error is far less. */
const SAME_CM = 1;
/** A sample reaches the host within this long of its ping, so older readings are forgotten. */
const MEMORY_MS = 150;

interface Reading {
  readonly sample: DistanceSample;
  readonly sinceMs: number;
  counted: boolean;
}

function isSame(a: number | null, b: number | null): boolean {
  return a === null || b === null ? a === b : Math.abs(a - b) < SAME_CM;
}

/**
 * Makes each reading of a distance log count once, although the rig pings at a pace of its own. Otherwise a lone spike
 * in a slow log would be read several times, which is a wave, and a burst of quick readings would be thinned out.
 */
export class LoggedSensor {
  /** The log's last two readings, and any others within MEMORY_MS. */
  private readings: Reading[] = [];

  /** Takes the log's next reading, and gives what the virtual sensor should see. */
  next(logged: DistanceSample, nowMs: number): number | null {
    const cm = logged.distanceCm;
    const distanceCm = cm !== null && cm >= SENSOR_RANGE_CM.min && cm <= SENSOR_RANGE_CM.max ? cm : null;
    const { readings } = this;
    while (readings.length > 1 && readings[0].sinceMs < nowMs - MEMORY_MS) readings.shift();
    readings.push({ sample: { ...logged, distanceCm }, sinceMs: nowMs, counted: false });
    return distanceCm;
  }

  /** The log is over, and every sample counts again. */
  end(): void {
    this.readings = [];
  }

  /**
   * What the controls get for a sample from the rig: nothing if it repeats a reading, and otherwise that reading, after
   * any that the rig's pings skipped. They carry the log's own times, or none if it is a slow log.
   */
  samplesFor(sample: Sample): Sample[] {
    const { readings } = this;
    if (sample.type !== 'distance' || readings.length === 0) return [sample];
    const place = readings.findLastIndex((reading) => isSame(reading.sample.distanceCm, sample.distanceCm));
    // A fault made the sensor see something else than the log says.
    if (place < 0) return [{ ...readings[readings.length - 1].sample, distanceCm: sample.distanceCm }];
    const due = readings.slice(0, place + 1).filter(({ counted }) => !counted);
    for (const reading of due) reading.counted = true;
    // When the rig gets no echo, a fault may be the cause, so logged echoes that it skipped are not passed on.
    return due.map((reading) => reading.sample).filter((own) => sample.distanceCm !== null || own.distanceCm === null);
  }
}
