// Saves a stretch of the timeline as a sensor log. A wave or a move is marked at the tick in which the controls made
// sure of it. To find it again they must see what led up to it, so the log may start before the stretch does.
import { InputError } from '../core/errors.ts';
import { type Calibration, DEFAULT_STICK, DEFAULT_WAVE } from '../core/sample.ts';
import { counted, listOf } from '../core/text.ts';
import { TICKS_PER_SECOND, ticksIn } from '../core/time.ts';
import { parseLog } from '../traces/log/parse.ts';
import { logsIn } from '../traces/log.ts';
import { findMoves } from '../traces/moves.ts';
import type { Recording } from '../traces/recording-reader.ts';
import { stretchOf } from '../traces/sensor-csv.ts';
import type { SensorLogs } from '../traces/timed-samples.ts';
import { examineWaves } from '../traces/waves.ts';

const LEAD_IN_STEP_TICKS = ticksIn(0.1);
/** The controls settle within this long, so it is the longest lead-in, and later gestures need none. */
const SETTLING_TICKS = ticksIn(2);

/** The waves, as indexes of the distance readings, and the moves, as ticks. */
interface Gestures {
  readonly waves: readonly number[];
  readonly moves: readonly number[];
}

function gesturesIn({ distance, joystick }: SensorLogs, { wave, stick }: Calibration): Gestures {
  return {
    waves: distance ? [...examineWaves(distance, wave ?? DEFAULT_WAVE).waves] : [],
    moves: joystick
      ? Array.from(findMoves(joystick, stick ?? DEFAULT_STICK).events, ({ seconds }) => ticksIn(seconds))
      : [],
  };
}

/** What `pixelrig trace` would find in a saved log. A log that is too short to be read has nothing. */
function gesturesInCsv(csv: () => string, { wave }: Calibration): Gestures {
  try {
    return gesturesIn(logsIn(parseLog(csv(), 'The log', {})), { wave });
  } catch (error) {
    if (error instanceof InputError) return { waves: [], moves: [] };
    throw error;
  }
}

/** A log holds raw readings, and none of the rig's calibration. */
function calibrationWarnings({ wave = DEFAULT_WAVE, stick }: Calibration): string[] {
  const isUsual = wave.nearCm === DEFAULT_WAVE.nearCm && wave.farCm === DEFAULT_WAVE.farCm;
  return isUsual && !stick?.rotation ? [] : ["Read it with this rig's --rig, since a log holds only raw readings."];
}

export function selectedLog(
  { header: { calibration }, entries }: Recording,
  logs: SensorLogs,
  fromTick: number,
  toTick: number,
): { text: string; warnings: string[] } {
  const csvOf = (from: number, to: number): string =>
    stretchOf(logs, from / TICKS_PER_SECOND, to / TICKS_PER_SECOND).csv.toString();
  const settledTick = Math.min(toTick, fromTick + SETTLING_TICKS);
  const earlyOf = (ticks: readonly number[]): number =>
    ticks.filter((tick) => tick >= fromTick && tick <= settledTick).length;
  const readings = entries.filter((entry) => 'sample' in entry && entry.sample.type === 'distance');
  const all = gesturesIn(logs, calibration);
  const [earlyWaves, earlyMoves] = [earlyOf(all.waves.map((i) => readings[i].tick)), earlyOf(all.moves)];
  const keepsAll = (start: number): boolean => {
    const { waves, moves } = gesturesInCsv(() => csvOf(start, settledTick), calibration);
    return waves.length >= earlyWaves && moves.length >= earlyMoves;
  };
  const earliest = Math.max(0, fromTick - SETTLING_TICKS);
  let start = fromTick;
  while (start > earliest && !keepsAll(start)) start = Math.max(earliest, start - LEAD_IN_STEP_TICKS);

  const text = csvOf(start, toTick);
  const { waves, moves } = gesturesInCsv(() => text, calibration);
  const held = [logs.distance && counted(waves.length, 'wave'), logs.joystick && counted(moves.length, 'move')].filter(
    (part) => part !== undefined,
  );
  const leadSeconds = ((fromTick - start) / TICKS_PER_SECOND).toFixed(1);
  const warnings = [
    ...(held.length > 0 ? [`It holds ${listOf(held, 'and')}.`] : []),
    ...(start < fromTick ? [`It starts ${leadSeconds} s early, to keep the first gesture whole.`] : []),
    ...calibrationWarnings(calibration),
  ];
  return { text, warnings };
}
