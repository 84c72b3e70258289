import { InputError } from '../core/errors.ts';
import { listOf, quote } from '../core/text.ts';
import { nameOf, readTextFile } from '../files/text-file.ts';
import { parseLog } from './log/parse.ts';
import type { DistanceUnit, LogOptions, SensorLog } from './log/sensor-log.ts';
import { CM_PER_UNIT, isDistanceUnit, unitNamed } from './log/words.ts';
import { isRecordingText } from './recording.ts';
import { inputsInCsv } from './sensor-csv.ts';
import { logsOf, type SensorLogs } from './timed-samples.ts';

export {
  countOf,
  type DistanceLog,
  distanceAt,
  type JoystickLog,
  type LogOptions,
  type SensorLog,
  secondsAt,
} from './log/sensor-log.ts';
export { type SensorLogs, samplesOf } from './timed-samples.ts';

export const MAX_LOG_BYTES = 100 * 1024 * 1024;
export const MIN_RATE = 0.01;
export const MAX_RATE = 10_000;

/** The text of a log or a recording, and how the user asked for it to be read. */
interface LogText {
  readonly text: string;
  readonly fileName: string;
  readonly options: LogOptions;
}

/** A unit as a user spelt it. */
function readUnit(text: string): DistanceUnit {
  const unit = unitNamed(String(text).trim());
  if (isDistanceUnit(unit)) return unit;
  throw new InputError(
    `--unit cannot be ${quote(String(text))}.`,
    `Choose ${listOf(Object.keys(CM_PER_UNIT), 'or')}, which is the echo time in microseconds.`,
  );
}

/** Checks the options, and reads the file unless `path` is itself the text of a recording. */
async function openLogText(path: string, options: LogOptions): Promise<LogText> {
  const { rate, range } = options;
  if (rate !== undefined && !(rate >= MIN_RATE && rate <= MAX_RATE)) {
    throw new InputError(`--rate cannot be ${quote(String(rate))}.`, `Give a number from ${MIN_RATE} to ${MAX_RATE}.`);
  }
  if (range !== undefined && !(range.length === 2 && range.every(Number.isFinite) && range[0] < range[1])) {
    throw new InputError(
      `--range cannot be ${quote(String(range))}.`,
      'Give the least reading and then the greatest, such as 0,4095.',
    );
  }
  if (isRecordingText(path)) return { text: path, fileName: 'The recording', options };
  const unit = options.unit === undefined ? undefined : readUnit(options.unit);
  const text = await readTextFile(path, { what: 'a sensor log', maxBytes: MAX_LOG_BYTES });
  return { text, fileName: nameOf(path), options: { ...options, unit } };
}

async function logsOfRecording({ text, fileName, options }: LogText): Promise<SensorLogs> {
  // The recording reader is slow to load, and most logs do not need it.
  const recording = (await import('./recording-reader.ts')).parseRecording(text, fileName);
  const ignored = (['rate', 'unit', 'column', 'range'] as const)
    .filter((key) => options[key] !== undefined)
    .map((key) => `--${key} is ignored, since a recording says what its samples are and when they were taken.`);
  const warned = <Log extends SensorLog>(log: Log | undefined): Log | undefined =>
    log && { ...log, warnings: [...log.warnings, ...ignored] };
  const { distance, joystick, inputs } = logsOf(recording);
  return { distance: warned(distance), joystick: warned(joystick), inputs };
}

function noSamples({ fileName, options }: LogText): InputError {
  return new InputError(
    `${fileName} has no ${options.kind ?? 'distance or joystick'} samples.`,
    'Record a game on a rig that has that part.',
  );
}

/**
 * Reads a distance or joystick log, as a serial monitor, a script or a spreadsheet saved it, or the samples of a
 * recording. `path` may also be `-` for standard input, or the text of a recording. Where the file could mean two
 * things, it rejects with an error that names the option to give.
 */
export async function readLog(path: string, options: LogOptions = {}): Promise<SensorLog> {
  const trace = await openLogText(path, options);
  if (!isRecordingText(trace.text)) return parseLog(trace.text, trace.fileName, trace.options);
  const logs = await logsOfRecording(trace);
  const { distance, joystick } = logs;
  const log = options.kind ? logs[options.kind] : distance ? { ...distance, joystick } : joystick;
  if (!log) throw noSamples(trace);
  return log;
}

/** Reads a file as `readLog` does, but gives every part that it holds, named inputs included. */
export async function readLogs(path: string, options: Omit<LogOptions, 'kind'> = {}): Promise<SensorLogs> {
  const trace = await openLogText(path, options);
  if (isRecordingText(trace.text)) {
    const logs = await logsOfRecording(trace);
    if (!Object.values(logs).some(Boolean)) throw noSamples(trace);
    return logs;
  }
  // --column picks one part, and --rate replaces the times by which the inputs line up with the other parts.
  const own = (options.column ?? options.rate) === undefined ? inputsInCsv(trace.text, trace.fileName) : undefined;
  return { ...(!own?.areAll && logsIn(parseLog(trace.text, trace.fileName, trace.options))), inputs: own?.inputs };
}

/** The distance and the joystick of one file, whichever it has. */
export function logsIn(log: SensorLog): SensorLogs {
  return log.kind === 'distance' ? { distance: log, joystick: log.joystick } : { joystick: log };
}
