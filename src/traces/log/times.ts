// Turns a log's time stamps into seconds that start at 0 and never go back. It infers their unit, repairs single
// garbled stamps, joins the parts either side of a reset, and spreads out readings that share a stamp.
import { median } from '../../core/median.ts';
import { INDEPENDENT_PING_MS } from '../../core/sample.ts';
import type { Unit } from './words.ts';

const SECONDS_PER = {
  days: 86_400,
  minutes: 60,
  seconds: 1,
  milliseconds: 1e-3,
  microseconds: 1e-6,
  nanoseconds: 1e-9,
};
type TimeUnit = keyof typeof SECONDS_PER;

const NAMED: Partial<Record<Unit, TimeUnit>> = {
  min: 'minutes',
  s: 'seconds',
  ms: 'milliseconds',
  us: 'microseconds',
  ns: 'nanoseconds',
};

/** The seconds after which a time of day wraps: an hour if it has no hours, 12 hours with no am and pm, else a day. */
const CLOCK_PERIODS = [3600, 43_200, 86_400];

/** The usual step from one reading to the next, allowing for stamps that repeat. 0 if they never move on. */
function usualStep(stamps: Float64Array): number {
  const steps: number[] = [];
  for (let from = 0, i = 1; i < stamps.length && steps.length < 1000; i++) {
    if (stamps[i] === stamps[from]) continue;
    if (stamps[i] > stamps[from]) steps.push((stamps[i] - stamps[from]) / (i - from));
    from = i;
  }
  return steps.length > 0 ? median(steps) : 0;
}

/** Stamps since 1970 show their unit by their size. Others show it by their step: sensors are read 1 to 200 times a second. */
export function timeUnitOf(stamps: Float64Array, named: Unit | undefined): TimeUnit {
  const [size, step] = [stamps[stamps.length >> 1], usualStep(stamps)];
  const unit = named && NAMED[named];
  if (unit) return unit;
  if (size > 1e17 || step > 5e6) return 'nanoseconds';
  if (size > 1e14) return 'microseconds';
  if (size > 1e11) return 'milliseconds';
  if (size > 1e9 && step < 1000) return 'seconds';
  // A spreadsheet counts days.
  if (step < 1e-4) return 'days';
  if (step <= 2) return 'seconds';
  return step < 5000 ? 'milliseconds' : 'microseconds';
}

export function isNewestFirst(stamps: Float64Array): boolean {
  let falls = 0;
  for (let i = 1; i < stamps.length; i++) falls += Math.sign(stamps[i - 1] - stamps[i]);
  return falls > 1;
}

/** Replaces each stamp that is out of line with its two neighbours by their mean. Returns how many it replaced. */
function mendStrays(stamps: Float64Array): number {
  let mended = 0;
  for (let i = 1; i < stamps.length - 1; i++) {
    const [before, after] = [stamps[i - 1], stamps[i + 1]];
    if (before > after || (stamps[i] >= before && stamps[i] <= after)) continue;
    stamps[i] = (before + after) / 2;
    mended++;
  }
  return mended;
}

/**
 * Repairs the first and the last stamp, which may be cut short or be two run together. Returns how many it repaired.
 */
function mendEnds(stamps: Float64Array, step: number): number {
  const leaps = (i: number): boolean =>
    stamps[i] > 0 && stamps[i + 1] >= 10 * stamps[i] && stamps[i + 1] - stamps[i] > 20 * step;
  const last = stamps.length - 1;
  const [isFirstCut, isLastLong] = [leaps(0), last > 1 && leaps(last - 1)];
  if (isFirstCut) stamps[0] = stamps[1] - step;
  if (isLastLong) stamps[last] = stamps[last - 1] + step;
  return Number(isFirstCut) + Number(isLastLong);
}

/** Readings that share a stamp are spread out towards the next one, but not across a pause. */
function spreadRepeats(seconds: Float64Array, step: number): void {
  for (let from = 0, to = 1; from < seconds.length; from = to++) {
    while (seconds[to] === seconds[from]) to++;
    const even = to < seconds.length ? (seconds[to] - seconds[from]) / (to - from) : step;
    for (let i = from + 1; i < to; i++) seconds[i] += (i - from) * (even > 2 * step ? step : even);
  }
}

/** What was odd about a log's stamps. */
export interface StampDefects {
  /** How often they went back and started again. */
  readonly restarts: number;
  readonly mended: number;
  /** A gap, in seconds, that is so much longer than all the rest of the log that it may be a garbled stamp. */
  readonly leap?: number;
}

/**
 * Turns stamps, in place, into seconds from the first that never go back. `unit` is left out for times of day. It gives
 * undefined if they never move on.
 */
export function toSeconds(stamps: Float64Array, unit: TimeUnit | undefined): StampDefects | undefined {
  const scale = SECONDS_PER[unit ?? 'seconds'];
  let mended = mendStrays(stamps);
  const step = usualStep(stamps) * scale;
  if (step === 0 && stamps.length > 1) return undefined;
  if (unit) mended += mendEnds(stamps, step / scale);
  let [restarts, longestGap] = [0, 0];
  let previous = stamps[0];
  stamps[0] = 0;
  for (let i = 1; i < stamps.length; i++) {
    let gap = (stamps[i] - previous) * scale;
    if (gap < 0 && !unit) gap += CLOCK_PERIODS.find((period) => gap + period >= 0 && gap + period < period / 12) ?? 0;
    if (gap < 0) restarts++;
    longestGap = Math.max(longestGap, gap);
    previous = stamps[i];
    stamps[i] = stamps[i - 1] + (gap < 0 ? step : gap);
  }
  spreadRepeats(stamps, step);
  for (let i = 0; i < stamps.length; i++) stamps[i] = Math.round(stamps[i] * 1e6) / 1e6;
  const isLeap = longestGap > 1000 * step && longestGap > 0.99 * stamps[stamps.length - 1];
  return { restarts, mended, leap: isLeap ? longestGap : undefined };
}

const QUICK_SECONDS = INDEPENDENT_PING_MS / 1000;

/**
 * Whether readings come quickly enough to be weighed by time.
 * `times` is the log's times in seconds, or its readings a second.
 */
export function isQuick(times: Float64Array | number): boolean {
  return (typeof times === 'number' ? 1 / times : usualStep(times) || QUICK_SECONDS) < QUICK_SECONDS;
}
