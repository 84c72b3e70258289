import { InputError } from '../core/errors.ts';
import { logsIn, readLog, readLogs, type SensorLog, type SensorLogs } from '../traces/log.ts';
import { Gestures, type Script } from './gestures.ts';

/** What moves a virtual board's parts. All of it starts at the same moment. */
export interface TraceInput {
  /** A log from `readLog`, the path of a log or a recording, or a recording's text. */
  readonly distance?: SensorLog | string;
  readonly joystick?: SensorLog | string;
  /** A recording or a log, as a path or as a recording's text. It moves each part that the two above do not. */
  readonly recording?: string;
  readonly script?: Script;
}

/** A run goes on for this long after its trace has ended, so that the last gesture takes effect. */
export const TAIL_MS = 500;

async function logOf<Kind extends SensorLog['kind']>(
  kind: Kind,
  given: SensorLog | string | undefined,
): Promise<SensorLogs[Kind]> {
  if (given === undefined) return undefined;
  const read = typeof given === 'string' ? await readLog(given, { kind }) : given;
  const log = read?.kind ? logsIn(read)[kind] : undefined;
  if (log) return log;
  throw new InputError(
    `The option "${kind}" needs a ${kind} log.`,
    'Give it what `await readLog(path)` returns for one.',
  );
}

/**
 * Reads the files that the options name. It checks the options at run time too, since tests are seldom type-checked,
 * and a wrong one would give a run in which nothing happens.
 */
export async function readTraceInput({
  distance,
  joystick,
  recording,
  script,
}: TraceInput): Promise<SensorLogs & { script?: Script }> {
  if (script !== undefined && !(script instanceof Gestures)) {
    throw new InputError('The option "script" needs a script.', 'Make one such as `script().wave()`.');
  }
  if (recording !== undefined && typeof recording !== 'string') {
    throw new InputError(
      'The option "recording" needs a path, or the text of a recording.',
      'Give a log as `distance` or `joystick`.',
    );
  }
  const recorded = recording === undefined ? {} : await readLogs(recording);
  return {
    distance: (await logOf('distance', distance)) ?? recorded.distance,
    joystick: (await logOf('joystick', joystick)) ?? recorded.joystick,
    inputs: recorded.inputs,
    script,
  };
}
