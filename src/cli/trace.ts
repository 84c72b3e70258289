import { Command } from 'commander';
import { InputError } from '../core/errors.ts';
import { type Calibration, DEFAULT_STICK, DEFAULT_WAVE, SENSOR_RANGE_CM } from '../core/sample.ts';
import { counted, quote } from '../core/text.ts';
import { checkWritable, writeOutput } from '../files/output-file.ts';
import { nameOf } from '../files/text-file.ts';
import { calibrationOf } from '../parts/kinds.ts';
import {
  countOf,
  type DistanceLog,
  distanceAt,
  type JoystickLog,
  type LogOptions,
  MAX_RATE,
  MIN_RATE,
  readLog,
  readLogs,
  type SensorLog,
} from '../traces/log.ts';
import { findMoves } from '../traces/moves.ts';
import { stretchOf } from '../traces/sensor-csv.ts';
import { plotMoves, plotWaves } from '../traces/trace-plot.ts';
import { examineWaves, type MissedWave, waveRange, waveSeconds } from '../traces/waves.ts';
import { defineCommand, numberFrom, rangeOption, secondsOption, warnIgnored, withBoardFlags } from './flags.ts';
import { type JsonFlag, print, warn } from './output.ts';
import type { RecordFlags } from './trace-record.ts';

interface Flags extends JsonFlag, LogOptions {
  readonly rig?: string;
  readonly near?: number;
  readonly far?: number;
}

interface CutFlags extends JsonFlag, LogOptions {
  readonly from?: number;
  readonly to?: number;
  readonly out: string;
  readonly force?: boolean;
}

const MISS_REASONS: Record<MissedWave['reason'], string> = {
  'too brief': 'too brief to tell from a spike',
  'not clear first': 'the way had not been clear for long enough before it',
  'too far': 'too far; a larger --far would take it',
  'too near': 'too near; a smaller --near would take it',
};

/** The text lists at most this many events and skipped lines. --json gives more of both. */
const MOST_EVENTS = 40;
const MOST_SKIPPED = 5;

/**
 * The part of the calibration that --rig gives, or else the one that a recording was made with. The saved rig is not
 * used: a log is often from another rig, and should read the same on every machine.
 */
async function calibrationFor<Part extends 'wave' | 'stick'>(
  part: Part,
  log: SensorLog,
  flags: Flags,
): Promise<Calibration[Part]> {
  const recorded = log.calibration?.[part];
  if (flags.rig === undefined) return recorded;
  const { loadRig } = await import('../rig-file/rig-file.ts');
  const own = calibrationOf(await loadRig(flags.rig))[part];
  if (!own) warnIgnored(flags, ['rig'], `here, since that rig has no ${part === 'wave' ? 'sensor' : 'joystick'}`);
  return own ?? recorded;
}

function listed(heading: string, count: number, lines: readonly string[]): string[] {
  const more = count > lines.length ? [`and ${count - lines.length} more`] : [];
  return [`${heading}${count > 0 ? ':' : '.'}`, ...[...lines, ...more].map((line) => `  ${line}`)];
}

function timed<Event extends { seconds: number }>(events: Iterable<Event>, textOf: (event: Event) => string): string[] {
  const lines: string[] = [];
  for (const event of events) {
    if (lines.push(`${event.seconds.toFixed(2).padStart(7)} s  ${textOf(event)}`) === MOST_EVENTS) break;
  }
  return lines;
}

function report(flags: Flags, log: SensorLog, result: { warnings: readonly string[] }, body: () => string[]): void {
  const { column, timing, skipped } = log;
  const samples = countOf(log);
  const warnings = [...log.warnings, ...result.warnings];
  const lines = skipped.lines.slice(0, MOST_SKIPPED).map(({ line, text }) => `line ${line}: ${quote(text, 60)}`);
  print(flags, { samples, ...result, column, timing, skipped, warnings }, () =>
    [
      `Took ${counted(samples, 'reading')} from ${column}${log.kind === 'distance' ? `, in ${log.unit}` : ''}.`,
      `Times: ${timing}.`,
      ...(skipped.count > 0 ? listed(`Skipped ${counted(skipped.count, 'line')}`, skipped.count, lines) : []),
      '',
      ...body(),
    ].join('\n'),
  );
  for (const warning of warnings) warn(`Warning: ${warning}`);
}

function plotWidth(): number {
  return process.stdout.columns || 80;
}

async function traceWaves(file: string, flags: Flags): Promise<void> {
  const log = (await readLog(file, { ...flags, kind: 'distance' })) as DistanceLog;
  const range = waveRange((await calibrationFor('wave', log, flags)) ?? DEFAULT_WAVE, {
    nearCm: flags.near,
    farCm: flags.far,
  });
  const found = examineWaves(log, range);
  const { waves, nearMissCount, warnings } = found;
  const nearMisses = found.nearMisses.map((miss) => ({ ...miss, seconds: Number(miss.seconds.toFixed(3)) }));
  const first = Array.from(waveSeconds(log, waves.subarray(0, MOST_EVENTS)), (seconds, i) => ({
    seconds,
    distanceCm: distanceAt(log, waves[i]),
  }));
  const at = ({ distanceCm }: { distanceCm: number }): string => `at ${distanceCm.toFixed(1)} cm`;
  const heading = `${counted(waves.length, 'wave')} between ${range.nearCm} and ${range.farCm} cm`;
  const missHeading = `${nearMissCount} near miss${nearMissCount === 1 ? '' : 'es'}`;
  const missLines = timed(nearMisses, (miss) => `${at(miss)}: ${MISS_REASONS[miss.reason]}`);
  const result = { waves: waveSeconds(log, waves), nearMisses, nearMissCount, unit: log.unit, warnings };
  report(flags, log, result, () => [
    plotWaves(log, waveSeconds(log, waves), range, plotWidth()),
    '',
    ...listed(heading, waves.length, timed(first, at)),
    ...(nearMissCount > 0 ? listed(missHeading, nearMissCount, missLines) : []),
  ]);
}

async function traceMoves(file: string, flags: Flags): Promise<void> {
  const log = (await readLog(file, { ...flags, kind: 'joystick' })) as JoystickLog;
  const calibration = (await calibrationFor('stick', log, flags)) ?? DEFAULT_STICK;
  const { count, events, warnings } = findMoves(log, calibration);
  function* directions(): Generator<string> {
    for (const { direction } of events) yield direction;
  }
  const result = { moves: directions(), warnings };
  report(flags, log, result, () => [
    plotMoves(log, events, plotWidth()),
    '',
    ...listed(
      counted(count, 'move'),
      count,
      timed(events, ({ direction }) => direction),
    ),
  ]);
}

async function traceCut(file: string, flags: CutFlags): Promise<void> {
  const { from = 0, to = Number.POSITIVE_INFINITY } = flags;
  if (from >= to) throw new InputError(`--from ${from} is not before --to ${to}.`, 'Give the earlier time first.');
  const output = { path: flags.out, overwrite: flags.force ?? false };
  checkWritable(output);
  const logs = await readLogs(file, flags);
  if (!logs.distance) warnIgnored(flags, ['unit'], 'for a joystick log');
  if (!logs.joystick) warnIgnored(flags, ['range'], 'for a distance log');
  const { samples, seconds, csv } = stretchOf(logs, from, to);
  writeOutput(output, csv);
  const warnings = new Set([logs.distance, logs.joystick].flatMap((log) => log?.warnings ?? []));
  if (logs.joystick?.calibration?.stick?.rotation) {
    warnings.add("The stick was mounted turned, and a log holds its raw readings. Read the log with that rig's --rig.");
  }
  print(
    flags,
    { samples, seconds },
    () => `Kept ${counted(samples, 'reading')}, over ${seconds} s, in ${nameOf(flags.out)}.`,
  );
  for (const warning of warnings) warn(`Warning: ${warning}`);
}

function logCommand(name: string, description: string, examples: readonly string[]): Command {
  return defineCommand(name, description, examples)
    .argument('<file>', 'a log or a recording, or - for standard input')
    .option('--rate <n>', 'readings a second, for a log with no time stamps', numberFrom(MIN_RATE, MAX_RATE));
}

const UNIT_HELP = 'cm, mm, m, in, ft, or us for the echo time in microseconds';

export function command(): Command {
  const centimetres = numberFrom(0, SENSOR_RANGE_CM.max);
  const seconds = numberFrom(0, 1e9);
  const waves = logCommand('waves', 'find the waves in a distance log or a recording', [
    'trace waves hand.csv',
    'trace waves game.jsonl --near 3 --far 25',
    'trace waves monitor.txt --rate 10 --unit mm',
    'trace waves two-sensors.csv --column left --json',
  ])
    .option('--near <cm>', 'try this near end of the wave range', centimetres)
    .option('--far <cm>', 'try this far end of the wave range', centimetres)
    .option('--unit <unit>', UNIT_HELP)
    .option('--column <column>', 'the distance, by name or by number from 1')
    .option('--rig <file>', "take the wave range from a rig file; else a recording's own, else 2 to 15 cm")
    .action(traceWaves);
  const moves = logCommand('moves', 'find the moves in a joystick log or a recording', [
    'trace moves stick.txt --rate 20',
    'trace moves stick.csv --column 2,3 --rig my-rig.yaml',
  ])
    .option('--column <columns>', 'x, y and perhaps the button, by name or by number from 1')
    .addOption(rangeOption())
    .option('--rig <file>', "take the stick's range and rotation from a rig file")
    .action(traceMoves);
  const recordExamples = ['trace record hand.csv', 'trace record hand.csv --seconds 20 --force'];
  const record = withBoardFlags(defineCommand('record', "log the rig's sensors as CSV, with no game", recordExamples))
    .argument('<file>', 'where to write the log')
    .addOption(secondsOption('stop after this long; else at Ctrl-C'))
    .option('--force', 'overwrite the file')
    .action(async (file: string, flags: RecordFlags) => (await import('./trace-record.ts')).traceRecord(file, flags));
  const cut = logCommand('cut', "keep a stretch of a log, or of a recording's samples, as CSV", [
    'trace cut game.jsonl --from 12 --to 15.5 --out missed-wave.csv',
  ])
    .option('--from <seconds>', 'where the stretch starts; by default at the start', seconds)
    .option('--to <seconds>', 'where it ends; by default at the end', seconds)
    .requiredOption('--out <file>', 'where to write it')
    .option('--force', 'let --out overwrite its file')
    .option('--unit <unit>', UNIT_HELP)
    .option('--column <columns>', 'the distance, or x, y and perhaps the button, by name or by number from 1')
    .addOption(rangeOption())
    .action(traceCut);
  const trace = new Command('trace').description('log the sensors, and see what the controls make of a log');
  return [waves, moves, record, cut].reduce((parent, child) => parent.addCommand(child), trace);
}
