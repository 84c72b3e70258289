import type { ChosenColumns } from './choose.ts';
import { type Column, numbersIn, widthOf } from './columns.ts';
import { isNoEcho, type LogField, type Row } from './fields.ts';
import type { LogFormat } from './format.ts';
import type { SensorLog } from './sensor-log.ts';
import { CM_PER_UNIT, isDistanceUnit } from './words.ts';

const MOST_LISTED = 100;

/**
 * A row's value for a column. A number with no label is known only by its place, so the row must have the usual width.
 */
function fieldIn(row: Row, { key, keys, label, rowWidth, rowNumbers }: Column): LogField | undefined {
  const field = row.fields.find((candidate) => keys.includes(candidate.key));
  if (!field || label !== '' || !key.startsWith('#')) return field;
  return widthOf(row) === rowWidth || numbersIn(row) === rowNumbers || row.fields.some(isNoEcho) ? field : undefined;
}

/** Whether a column has a line to itself, below the reading that it belongs to. */
function trails(column: Column | 'clock' | undefined, choice: ChosenColumns): column is Column {
  const reading = choice.kind === 'distance' ? choice.distance : choice.y;
  if (typeof column !== 'object' || column.rowWidth > 1 || column.rows[0] <= reading.rows[0]) return false;
  const readingRows = new Set(reading.rows);
  return !column.rows.some((row) => readingRows.has(row));
}

/** Whether words such as `Out of range` stand in for the distance, and do not belong to another column. */
function isLostEcho(field: LogField, column: Column, others: readonly Column[]): boolean {
  if (field.label !== '' && field.label === column.label) return !field.unit || field.unit === column.unit;
  const owns = ({ key, label }: Column): boolean =>
    label === '' ? key === field.key && field.place > 1 : label === field.label;
  return isNoEcho(field) && !others.some(owns);
}

/**
 * Whether a field is the distance written differently, as `Too near! Distance: 4 cm` or `Distance: 1.2 m` may be among
 * lines of `Distance: 60 cm`.
 */
function isSameDistance(field: LogField, column: Column, others: readonly Column[]): boolean {
  const own = others.find(({ key }) => key === field.key);
  // The same reading again, in a second unit, comes as often as the first.
  if (own && (own.label !== column.label || Math.abs(own.values.length - column.values.length) <= 1)) return false;
  const sameLabel = field.label.endsWith(column.label) && !column.key.startsWith('#');
  return sameLabel && (field.unit === column.unit || (isDistanceUnit(field.unit) && isDistanceUnit(column.unit)));
}

/** Gathers a log's readings, line by line, as the file gives them. One reading may take several lines. */
export class ReadingCollector {
  count = 0;
  readonly skipped: { count: number; lines: SensorLog['skipped']['lines'][number][] } = { count: 0, lines: [] };
  /** Empty for a log with no stamps. */
  private readonly stamps: Float64Array;
  /** The distance; or x, y and any button. Floats have digits enough, and take half the memory of doubles. */
  private readonly series: Float32Array[];
  /** The words that reported the last reading, if it was a lost echo. */
  private lostEcho: LogField | undefined;
  /** What is known so far of the next reading: its time stamp, and the stick's x, y and button. */
  private stamp: number | undefined;
  private readonly stick: (number | undefined)[] = [undefined, undefined, Number.NaN];

  /** The columns that are printed on a line below their reading, each with the array that holds its values. */
  private readonly trailing: { readonly column: Column; readonly array: Float64Array | Float32Array }[] = [];
  /** Set if the log never says `released`, so the button is up wherever it says nothing. */
  private readonly tellsOnlyPresses: boolean;

  constructor(
    private readonly format: LogFormat,
    capacity: number,
  ) {
    const { stamps, choice } = format;
    const button = choice.kind === 'joystick' ? choice.button : undefined;
    this.stamps = new Float64Array(stamps ? capacity : 0);
    const length = choice.kind === 'distance' ? 1 : button ? 3 : 2;
    this.series = Array.from({ length }, () => new Float32Array(capacity));
    this.tellsOnlyPresses = button?.type === 'press' && !button.values.includes(0);
    if (trails(stamps, choice)) this.trailing.push({ column: stamps, array: this.stamps });
    if (trails(button, choice)) this.trailing.push({ column: button, array: this.series[2] });
  }

  arrays(): { stamps: Float64Array; series: Float32Array[] } {
    const { stamps, series, count } = this;
    return { stamps: stamps.subarray(0, count), series: series.map((array) => array.subarray(0, count)) };
  }

  skip(line: number, text: string): void {
    if (this.skipped.count++ < MOST_LISTED) this.skipped.lines.push({ line, text: text.slice(0, 80) });
  }

  /** Gives the last reading any time stamp or button that this row holds for it. */
  private takeTrailing(row: Row): void {
    const { stamps } = this.format;
    for (const { column, array } of this.trailing) {
      const value = fieldIn(row, column)?.value ?? Number.NaN;
      if (Number.isNaN(value)) continue;
      if (this.count > 0) array[this.count - 1] = value;
      if (column !== stamps && !this.tellsOnlyPresses) this.stick[2] = value;
    }
  }

  /** Takes the next row. Returns false if it was of no use, and so should be counted as skipped. */
  add(row: Row): boolean {
    const { choice, stamps, columns, otherSensor, remarks } = this.format;
    if (remarks.size > 0 && remarks.has(row.text)) return false;
    if (otherSensor && (fieldIn(row, otherSensor)?.type ?? 'blank') !== 'blank') return true;
    this.takeTrailing(row);
    const stamp = stamps === 'clock' ? row.clock : stamps && fieldIn(row, stamps)?.value;
    const isStamped = stamp !== undefined && !Number.isNaN(stamp);
    if (isStamped) this.stamp = stamp;
    const values = choice.kind === 'distance' ? this.distanceIn(row, choice.distance) : this.stickIn(row, choice);
    if (values) return values.length === 0 || this.store(values);
    // A row with no reading is still of use if it holds part of one, or another sensor's. But a row that has as many
    // values as a reading's row, and yet lacks the reading, is broken.
    const width = (choice.kind === 'distance' ? choice.distance : choice.x).rowWidth;
    const isPart = columns.some((column) => fieldIn(row, column) && (column.rowWidth !== width || width === 1));
    // A time stamp applies to the lines below it only if it has a line to itself.
    if (isStamped && !isPart && row.fields.length > 0) this.stamp = undefined;
    return isPart;
  }

  private store(values: readonly number[]): boolean {
    const isStampDue = this.format.stamps && this.trailing[0]?.array !== this.stamps;
    if (isStampDue && this.stamp === undefined) return false;
    if (this.format.stamps) this.stamps[this.count] = this.stamp ?? this.stamps[this.count - 1] ?? 0;
    for (let i = 0; i < this.series.length; i++) this.series[i][this.count] = values[i];
    this.count++;
    this.stamp = undefined;
    return true;
  }

  /** The row's distance, as a list of one. The list is empty if the row only repeats the lost echo before it. */
  private distanceIn(row: Row, column: Column): number[] | undefined {
    const field = fieldIn(row, column) ?? row.fields.find((other) => this.standsIn(other, column));
    if (!field || field.type === 'level' || field.type === 'press') return undefined;
    // One lost echo may be reported twice over, in different words: ESPHome says `timed out` and then sends `nan`.
    const isRepeat = isNoEcho(field) && this.lostEcho !== undefined && field.label !== this.lostEcho.label;
    this.lostEcho = isNoEcho(field) && !isRepeat ? field : undefined;
    if (isRepeat) return [];
    if (!isDistanceUnit(field.unit) || !isDistanceUnit(column.unit)) return [field.value];
    return [field.value * (CM_PER_UNIT[field.unit] / CM_PER_UNIT[column.unit])];
  }

  private standsIn(field: LogField, column: Column): boolean {
    const others = this.format.columns.filter((other) => other !== column);
    return (Number.isNaN(field.value) ? isLostEcho : isSameDistance)(field, column, others);
  }

  private stickIn(row: Row, { x, y, button }: ChosenColumns & { kind: 'joystick' }): number[] | undefined {
    const { stick } = this;
    const { min = 0, max = 0 } = this.format.travel ?? {};
    const axes = [x, y].map((column) => fieldIn(row, column)?.value);
    // If x and y share a line, the x of one broken line must not be paired with the y of another.
    if (x.rowWidth > 1 && x.place !== y.place && axes.some((value) => value !== undefined)) stick.fill(undefined, 0, 2);
    axes.forEach((value, i) => {
      if (value !== undefined) stick[i] = value >= min && value <= max ? value : undefined;
    });
    if (button && this.trailing.at(-1)?.column !== button) stick[2] = fieldIn(row, button)?.value ?? stick[2];
    if (stick.includes(undefined)) return undefined;
    const values = [...stick] as number[];
    stick.fill(undefined, 0, 2);
    if (this.tellsOnlyPresses) stick[2] = 0;
    return values;
  }
}
