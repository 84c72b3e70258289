// Reads a sensor log whose format is not known beforehand. The format is inferred from the first lines, by heuristics,
// in three steps, and the whole file is then read in one pass.
//
// dialect.ts finds how the text is written: its separator, its headings, and what a comma in a number means. fields.ts
// then cuts each line into labelled values, which columns.ts groups into columns. choose.ts and format.ts decide which
// columns hold the readings and their times. readings.ts collects those from every line. Last, times.ts, distances.ts
// and stick-readings.ts convert them to seconds, centimetres and ADC readings. Where a guess could be wrong the log
// gets a warning, and where there is no safe guess the error names the option to give.
import { InputError } from '../../core/errors.ts';
import { ADC_MAX } from '../../core/sample.ts';
import { counted, listOf } from '../../core/text.ts';
import { type Column, columnName } from './columns.ts';
import { dialectOf } from './dialect.ts';
import { guessUnit, statedUnit, toHundredths } from './distances.ts';
import { RowReader } from './fields.ts';
import { formatOf, type LogFormat, noReadings } from './format.ts';
import { countLines, headOf, isCutShort, linesOf, unfolded } from './lines.ts';
import { refuseOtherFiles } from './other-files.ts';
import { ReadingCollector } from './readings.ts';
import { type DistanceUnit, type JoystickLog, type LogOptions, type SensorLog, withCompactForm } from './sensor-log.ts';
import { takeStamp } from './stamps.ts';
import { toAdc, toPresses } from './stick-readings.ts';
import { isNamedTime, isSteady } from './time-columns.ts';
import { isNewestFirst, isQuick, type StampDefects, timeUnitOf, toSeconds } from './times.ts';
import { isDistanceUnit, LABELS } from './words.ts';

/** Readings a second, where neither the log nor the user says. */
const USUAL_RATE = { distance: 10, joystick: 20 };

/**
 * A sketch may print a few lines of other text with each reading. A file with more such lines than this for each
 * reading is not taken for a log.
 */
const MOST_SKIPPED_PER_READING = 5;

/** A log with fewer readings gets a warning. It cannot hold a wave, and may be some other small file of numbers. */
const FEWEST_READINGS = 5;

const COMMA_WARNING = 'Each comma is read as a decimal point. If it divides two columns, give --column 1 or 2.';

/** What every step of reading one log needs, and the warnings that the steps add to. */
interface ParseContext {
  readonly fileName: string;
  readonly options: LogOptions;
  /** The first lines, from which the format is judged. */
  readonly head: readonly string[];
  readonly warnings: string[];
}

/** A later row of headings may drop or rename a column, but not one that is being read. */
function checkColumnsKept(
  lost: readonly number[],
  line: number,
  { choice, stamps }: LogFormat,
  fileName: string,
): void {
  const read = choice.kind === 'distance' ? [choice.distance, stamps] : [choice.x, choice.y, choice.button, stamps];
  const gone = read.find((column) => typeof column === 'object' && lost.includes(column.place));
  if (typeof gone !== 'object') return;
  throw new InputError(
    `${fileName}, line ${line}: the headings change, and ${columnName(gone)} is no longer among them.`,
    'Split the file at that line, and read each part by itself.',
  );
}

function collectReadings(text: string, context: ParseContext): { format: LogFormat; readings: ReadingCollector } {
  const { head, fileName, options, warnings } = context;
  refuseOtherFiles(head, fileName);
  const dialect = dialectOf(head, options);
  if (dialect.commasInDoubt) warnings.push(COMMA_WARNING);
  const [headReader, reader] = [new RowReader(dialect), new RowReader(dialect)];
  const rows = head.map((line) => headReader.read(line)).filter((row) => !row.isInput);
  const format = formatOf(rows, options, fileName);
  const readings = new ReadingCollector(format, countLines(text));
  // A serial monitor stamps blank lines too.
  const isBlank = (line: string): boolean => takeStamp(line, dialect.commaFractions).rest.trim() === '';
  for (const line of linesOf(text)) {
    const row = reader.read(line.plain);
    if (row.isInput) continue;
    if (row.lostColumns) checkColumnsKept(row.lostColumns, line.number, format, fileName);
    else if ((isCutShort(line) || !readings.add(row)) && !isBlank(line.plain)) readings.skip(line.number, line.text);
  }
  if (readings.count <= readings.skipped.count / MOST_SKIPPED_PER_READING) throw noReadings(fileName);
  if (readings.skipped.count > Math.max(10, readings.count / 10)) {
    warnings.push(`${readings.skipped.count} lines were skipped. Check that they held no readings.`);
  }
  if (readings.count < FEWEST_READINGS) warnings.push('That is very few readings. Check that it is the right file.');
  return { format, readings };
}

function stampWarnings({ restarts, mended, leap }: StampDefects, stamps: 'clock' | Column): string[] {
  const isGuess = stamps !== 'clock' && !isNamedTime(stamps) && (stamps.label !== '' || !isSteady(stamps));
  return [
    isGuess &&
      `Nothing names a time, but ${columnName(stamps)} rises, so it is taken for one. If it is not, give --rate.`,
    restarts > 0 &&
      `The time stamps go back, as after a reset. The ${restarts + 1} parts are joined end to end. If only a part of each stamp was understood, give --rate.`,
    mended > 0 &&
      `${counted(mended, 'time stamp')} out of line with the rest, and taken to be garbled, had to be estimated.`,
    leap !== undefined &&
      `The time stamps leap by ${Math.round(leap)} s at one place. If that is a garbled stamp, mend it or give --rate.`,
  ].filter((warning) => warning !== false);
}

/** A log's times, and where they came from in words. */
interface Times {
  readonly timing: string;
  /** Readings a second. Set only if the times do not come from the log's own stamps. */
  readonly rate?: number;
}

/** Turns the time stamps into seconds in place. If there are none to use, it gives a rate of readings instead. */
function timesOf(seconds: Float64Array, { stamps, choice }: LogFormat, { options, warnings }: ParseContext): Times {
  if (stamps && options.rate === undefined) {
    const unit = stamps === 'clock' ? undefined : timeUnitOf(seconds, stamps.unit);
    const defects = toSeconds(seconds, unit);
    if (defects) {
      warnings.push(...stampWarnings(defects, stamps));
      return { timing: stamps === 'clock' ? 'the time of day on each line' : `${columnName(stamps)}, in ${unit}` };
    }
  }
  const rate = options.rate ?? USUAL_RATE[choice.kind];
  if (options.rate === undefined) {
    warnings.push(
      `There are no time stamps to go by, so ${rate} readings a second are assumed. Give --rate to change that.`,
    );
  } else if (stamps) warnings.push('The time stamps are ignored, since --rate was given.');
  return { rate, timing: `${rate} readings a second` };
}

/** The stick of a log that was read for its distance, if it has columns for one. */
function stickBeside(
  text: string,
  { columns }: LogFormat,
  { fileName, options }: ParseContext,
): JoystickLog | undefined {
  const hasAxes = [LABELS.x, LABELS.y].every((axis) => columns.some(({ label }) => axis.test(label)));
  if (!hasAxes || options.kind !== undefined || options.column !== undefined) return undefined;
  try {
    return parseLog(text, fileName, { ...options, kind: 'joystick' }) as JoystickLog;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function unitOf(
  values: Float32Array,
  column: Column,
  { fileName, options, head, warnings }: ParseContext,
): DistanceUnit {
  const named = isDistanceUnit(column.unit) ? column.unit : undefined;
  const unit = options.unit ?? named ?? statedUnit(head) ?? guessUnit(values, column, fileName);
  if (named && named !== unit) warnings.push(`The log says ${named}, but is read as ${unit}, since --unit was given.`);
  if (!(named ?? options.unit))
    warnings.push(`The readings have no unit, so ${unit} is assumed. Give --unit to change that.`);
  return unit;
}

export function parseLog(saved: string, fileName: string, options: LogOptions): SensorLog {
  const text = unfolded(saved);
  const context: ParseContext = { fileName, options, head: headOf(text), warnings: [] };
  const { format, readings } = collectReadings(text, context);
  const { choice, travel } = format;
  const { stamps, series } = readings.arrays();
  if (isNewestFirst(stamps)) for (const array of [stamps, ...series]) array.reverse();
  const { timing, rate } = timesOf(stamps, format, context);
  const notes = { timing, skipped: readings.skipped, warnings: context.warnings, ...(!rate && { seconds: stamps }) };
  if (choice.kind === 'distance') {
    const unit = unitOf(series[0], choice.distance, context);
    const hundredths = toHundredths(series[0], unit);
    if (hundredths.every(Number.isNaN))
      context.warnings.push(`No reading is an echo from within 4 m, read as ${unit}.`);
    const [quick, joystick] = [isQuick(rate ?? stamps), stickBeside(text, format, context)];
    const log = { kind: choice.kind, column: columnName(choice.distance), unit, quick, joystick, ...notes };
    return withCompactForm(log, { rate, hundredths });
  }
  const { min = 0, max = ADC_MAX } = travel ?? {};
  if (!options.range && (min !== 0 || max !== ADC_MAX)) {
    context.warnings.push(`The stick is taken to run from ${min} to ${max}. Give --range to change that.`);
  }
  const columns = [choice.x, choice.y, choice.button].filter((column) => column !== undefined);
  const [x, y, button] = series;
  const log = {
    kind: choice.kind,
    column: listOf(columns.map(columnName), 'and'),
    x: toAdc(x, { min, max }),
    y: toAdc(y, { min, max }),
    pressed: choice.button && toPresses(button, choice.button),
    ...notes,
  };
  return withCompactForm(log, { rate });
}
