// The flags with which sensor logs move a virtual board's parts.
import type { Command } from 'commander';
import { counted } from '../core/text.ts';
import { type LogOptions, MAX_RATE, MIN_RATE, readLog, type SensorLog } from '../traces/log.ts';
import { numberFrom, rangeOption, warnIgnored } from './flags.ts';
import { warn } from './output.ts';

export interface LogFlags extends Pick<LogOptions, 'rate' | 'unit' | 'column' | 'range'> {
  readonly distance?: string;
  readonly joystick?: string;
}

export function withLogFlags(command: Command): Command {
  return command
    .option('--distance <log>', 'show the distance sensor what this log or recording says')
    .option('--joystick <log>', 'move the stick and its button as this log says')
    .option('--rate <n>', 'readings a second, for a log with no time stamps', numberFrom(MIN_RATE, MAX_RATE))
    .option('--unit <unit>', "the distance log's unit: cm, mm, m, in, ft, or us for the echo time")
    .addOption(rangeOption())
    .option('--column <column>', "the log's columns, as for `trace`; with two logs, the distance log's");
}

async function readLogAt(path: string | undefined, options: LogOptions): Promise<SensorLog | undefined> {
  if (path === undefined) return undefined;
  const log = await readLog(path, options);
  for (const warning of log.warnings) warn(`Warning: ${path}: ${warning}`);
  if (log.skipped.count > 0) warn(`Warning: ${path}: skipped ${counted(log.skipped.count, 'line')} with no reading.`);
  return log;
}

export async function readLogFlags(flags: LogFlags): Promise<{ distance?: SensorLog; joystick?: SensorLog }> {
  const { rate, unit, column, range } = flags;
  if (flags.distance === undefined) warnIgnored(flags, ['unit'], 'without --distance');
  if (flags.joystick === undefined) warnIgnored(flags, ['range'], 'without --joystick');
  if ((flags.distance ?? flags.joystick) === undefined) warnIgnored(flags, ['rate', 'column'], 'without a log');
  return {
    distance: await readLogAt(flags.distance, { kind: 'distance', rate, unit, column }),
    joystick: await readLogAt(flags.joystick, {
      kind: 'joystick',
      range,
      rate,
      ...(flags.distance === undefined && { column }),
    }),
  };
}
