import { type NearMiss, WaveDetector } from '../controls/wave.ts';
import { InputError } from '../core/errors.ts';
import { DEFAULT_WAVE, SENSOR_RANGE_CM, type WaveRange } from '../core/sample.ts';
import { countOf, type DistanceLog, distanceAt, type SensorLog, secondsAt } from './log.ts';

/** Readings that came close to being a wave. */
export interface MissedWave {
  /** The time of the first reading. */
  readonly seconds: number;
  /** The reading that was nearest to the middle of the wave range. */
  readonly distanceCm: number;
  readonly reason: NearMiss | 'too far' | 'too near';
}

export interface FoundWaves {
  /** For each wave, the index of the reading at which a game would have acted on it. */
  readonly waves: Int32Array;
  /** The first thousand near misses. `nearMissCount` counts them all. */
  readonly nearMisses: readonly MissedWave[];
  readonly nearMissCount: number;
  readonly warnings: readonly string[];
}

const MOST_NEAR_MISSES = 1000;
/** A hand that stays beyond the range, but within this many times its far end, is a near miss. */
const MARGIN = 1.5;

/** The `usual` wave range, with either end replaced if the user gave it. Throws if that is no valid range. */
export function waveRange(
  usual: WaveRange,
  { nearCm = usual.nearCm, farCm = usual.farCm }: Partial<WaveRange>,
): WaveRange {
  if (nearCm >= 0 && nearCm < farCm && farCm <= SENSOR_RANGE_CM.max) return { nearCm, farCm };
  throw new InputError(
    `A wave's range cannot be from ${nearCm} to ${farCm} cm.`,
    `The near end must be less than the far end, and both from 0 to ${SENSOR_RANGE_CM.max}.`,
  );
}

/**
 * Runs the game's own detector over a log. A second detector with a wider range finds the hands that passed just
 * outside the first one's.
 */
export function examineWaves(log: DistanceLog, range: WaveRange): FoundWaves {
  const count = countOf(log);
  const wider = { nearCm: 0, farCm: range.farCm * MARGIN };
  const [detector, widerDetector] = [new WaveDetector(range), new WaveDetector(wider)];
  const isIn = ({ nearCm, farCm }: WaveRange, i: number): boolean =>
    distanceAt(log, i) >= nearCm && distanceAt(log, i) <= farCm;
  const offMiddle = (cm: number): number => Math.abs(cm - (range.nearCm + range.farCm) / 2);
  // A log at the size limit may hold ten million waves. Only the part of this array that is filled takes memory.
  const waves = new Int32Array(count >> 1);
  let waveCount = 0;
  const nearMisses: MissedWave[] = [];
  let nearMissCount = 0;
  /** The last reading that is part of a wave or of a near miss. */
  let explainedTo = -1;
  /** Notes a near miss, for the run of readings within `band` that holds the reading `at`, and lasts until `end`. */
  const miss = (band: WaveRange, at: number, end: number, reason?: NearMiss): void => {
    explainedTo = end;
    if (nearMissCount++ >= MOST_NEAR_MISSES) return;
    let first = at;
    while (isIn(band, first - 1)) first--;
    let distanceCm = distanceAt(log, first);
    for (let i = first; i <= end; i++)
      if (offMiddle(distanceAt(log, i)) < offMiddle(distanceCm)) distanceCm = distanceAt(log, i);
    const outside = distanceCm < range.nearCm ? 'too near' : 'too far';
    nearMisses.push({ seconds: secondsAt(log, first), distanceCm, reason: reason ?? outside });
  };
  let widerArrival = -1;
  // One step past the end stands for the hand leaving, so that a log which ends on a near miss has it reported.
  for (let i = 0; i <= count; i++) {
    const isEnd = i === count;
    const distanceCm = distanceAt(log, i) || null;
    const atMs = log.quick && !isEnd ? secondsAt(log, i) * 1000 : undefined;
    if (detector.feed(distanceCm, atMs) === 'arrived') waves[waveCount++] = i;
    if (detector.handPresent && isIn(range, i)) explainedTo = i;
    if (detector.nearMiss) miss(range, i - 1, i - 1, detector.nearMiss);
    const event = widerDetector.feed(distanceCm, atMs);
    if (event === 'arrived') widerArrival = i;
    const hasLeft = event === 'left' || (isEnd && widerDetector.handPresent);
    // The wider detector's hand is a near miss only if no wave or near miss has covered it. That hand's first reading
    // is the one before its arrival.
    if (hasLeft && explainedTo < widerArrival - 1) miss(wider, widerArrival, i - 1);
  }
  const parked = 'Something is over the sensor as the log starts. That is not a wave: the way must be clear first.';
  const warnings = isIn(range, 0) && isIn(range, 1) ? [parked] : [];
  return { waves: waves.subarray(0, waveCount), nearMisses, nearMissCount, warnings };
}

/** The times of the waves in seconds, rounded to the millisecond. */
export function* waveSeconds(log: DistanceLog, waves: Int32Array): Generator<number> {
  for (const i of waves) yield Math.round(secondsAt(log, i) * 1000) / 1000;
}

/**
 * The time of each wave in a distance log, in seconds. The range is by default that of the rig on which a recording
 * was made, and for other logs 2 to 15 cm.
 */
export function findWaves(log: SensorLog, range: Partial<WaveRange> = {}): number[] {
  if (log?.kind !== 'distance') {
    throw new InputError('findWaves needs a distance log.', 'Give it what `await readLog(path)` returns for one.');
  }
  const { waves } = examineWaves(log, waveRange(log.calibration?.wave ?? DEFAULT_WAVE, range));
  return [...waveSeconds(log, waves)];
}
