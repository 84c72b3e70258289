// Groups the values on a log's first lines into columns, by their label or else by their place on the line. Labels that
// are too rare to be readings, such as a start-up banner's, are dropped.
import { InputError } from '../../core/errors.ts';
import { median } from '../../core/median.ts';
import { listOf, quote } from '../../core/text.ts';
import type { LogField, Row } from './fields.ts';
import { isDistanceUnit, LABELS, labelOf } from './words.ts';

/** The fields that share a key in the first lines of a log. */
export interface Column extends Pick<LogField, 'key' | 'place' | 'label' | 'unit' | 'type'> {
  readonly values: readonly number[];
  /** How many values there are on a typical line that has this column. */
  readonly rowWidth: number;
  /** How many of those values are numbers. */
  readonly rowNumbers: number;
  /** The rows that hold it, counted from 0. */
  readonly rows: readonly number[];
  /** The column's own key, and the keys of any other labels that the same reading has on other lines. */
  readonly keys: readonly string[];
}

/**
 * A label that occurs less than this share as often as the commonest is from a banner or a broken line, and is dropped.
 */
const LEAST_SHARE = 0.25;
const LEAST_SHARE_IN_COLUMNS = 0.6;
const MOST_LINES_PER_READING = 8;

/** Counts the values on a line. Words such as `on` are left out, since sketches add them to some lines only. */
export function widthOf({ fields }: Row): number {
  return fields.reduce((count, { type }) => count + Number(type !== 'level' && type !== 'press'), 0);
}

export function numbersIn({ fields }: Row): number {
  return fields.reduce((count, { type }) => count + Number(type === 'number'), 0);
}

/**
 * Whether `alert` is the `usual` reading with words put before it now and then, as in `Too near! Distance: 4`. A second
 * sensor is told apart by coming about as often as the first.
 */
function isAlertOf(alert: Column, usual: Column): boolean {
  const ratio = alert.values.length / usual.values.length;
  return alert.label.endsWith(` ${usual.label}`) && alert.unit === usual.unit && (ratio < 0.8 || ratio > 1.25);
}

/**
 * Whether `other` is the `usual` reading under a second label, as when a sketch prints `Near: 8` or `Far: 60`. Such a
 * label comes in runs, and its values have a range of their own. A second sensor would alternate with the first.
 */
function isOtherNameOf(other: Column, usual: Column): boolean {
  if (other === usual || other.type !== 'number' || other.unit !== usual.unit || other.key.startsWith('#'))
    return false;
  const [own, usuals] = [other, usual].map(({ values }) => values.filter((value) => value > 0));
  if (Math.max(...own) > Math.min(...usuals) && Math.min(...own) < Math.max(...usuals)) return false;
  const usualRows = new Set(usual.rows);
  const order = [...other.rows, ...usual.rows].sort((a, b) => a - b).map((row) => usualRows.has(row));
  // What only comes first or last is a banner, such as a countdown.
  if (order.filter((isUsual, i) => i > 0 && isUsual !== order[i - 1]).length < 2) return false;
  const inRuns = order.filter((isUsual, i) => !isUsual && order[i + 1] === false).length;
  return inRuns >= other.rows.length / 3 && !LABELS.smoothed.test(other.label);
}

/** A column for each key that ever has a value, the commonest first. */
function everyColumn(rows: readonly Row[]): Column[] {
  const found = new Map<string, { field: LogField; values: number[]; rows: number[] }>();
  rows.forEach(({ fields }, row) => {
    for (const field of fields) {
      const column = found.get(field.key) ?? { field, values: [], rows: [] };
      found.set(field.key, column);
      column.rows.push(row);
      if (Number.isNaN(field.value)) continue;
      column.field = field;
      column.values.push(field.value);
    }
  });
  const [widths, numbers] = [rows.map(widthOf), rows.map(numbersIn)];
  return [...found.values()]
    .filter(({ values }) => values.length > 0)
    .map(({ field, ...column }) => ({
      ...field,
      ...column,
      keys: [field.key],
      rowWidth: median(column.rows.map((row) => widths[row])),
      rowNumbers: median(column.rows.map((row) => numbers[row])),
    }))
    .sort((a, b) => b.rows.length - a.rows.length);
}

function withOtherNamesJoined(columns: readonly Column[]): readonly Column[] {
  const usual = columns.find(({ unit }) => isDistanceUnit(unit)) ?? columns.at(0);
  if (!usual || usual.key.startsWith('#')) return columns;
  const names = [usual, ...columns.filter((column) => column.rows.length > 1 && isOtherNameOf(column, usual))];
  const joined = {
    ...usual,
    keys: names.map(({ key }) => key),
    values: names.flatMap(({ values }) => values),
    rows: names.flatMap(({ rows }) => rows).sort((a, b) => a - b),
  };
  return [joined, ...columns.filter((column) => !names.includes(column))];
}

export function columnsOf(rows: readonly Row[]): Column[] {
  const all = withOtherNamesJoined(everyColumn(rows));
  const commonest = all.reduce((most, column) => Math.max(most, column.rows.length), 0);
  // Some sketches speak of the button only when it is pressed.
  const columns = all.filter((column) => column.rows.length > commonest * LEAST_SHARE || column.type === 'press');
  return columns
    .filter((column) => !columns.some((other) => isAlertOf(column, other)))
    .sort((a, b) => a.place - b.place || a.rows[0] - b.rows[0]);
}

/**
 * Whether enough of the numbers fall in columns.
 * Prose and source code hold numbers too, but few, and under ever new labels.
 */
export function looksLikeLog(rows: readonly Row[], columns: readonly Column[]): boolean {
  const fields = rows.flatMap((row) => row.fields);
  const lengths = columns.filter(({ type }) => type === 'number').map(({ values }) => values.length);
  const longest = Math.max(0, ...lengths);
  const lost = fields.filter(({ type }) => type === 'noEcho' || type === 'blank').length;
  const inColumns = lengths.reduce((sum, length) => sum + length, 0);
  return (
    longest >= Math.max(1, Math.min(2, rows.length)) &&
    longest + lost >= rows.length / MOST_LINES_PER_READING &&
    inColumns >= fields.filter(({ type }) => type === 'number').length * LEAST_SHARE_IN_COLUMNS
  );
}

export function columnName({ label, unit, place }: Column): string {
  if (label === '') return unit ? `column ${place} (${unit})` : `column ${place}`;
  return quote(label);
}

export function isSwitch({ type, values }: Column): boolean {
  return type !== 'number' || values.every((value) => value === 0 || value === 1);
}

export function listColumns(columns: readonly Column[]): string {
  const names = columns
    .slice(0, 8)
    .map((column) => `${column.place}${column.label ? ` (${quote(column.label)})` : ''}`);
  return listOf(columns.length > names.length ? [...names, 'more'] : names, 'and');
}

/** The column that a user asked for, by name or by number. */
export function findColumn(columns: readonly Column[], wanted: string, fileName: string): Column {
  const label = labelOf(wanted);
  const ways: ((column: Column) => boolean)[] = [
    (column) => String(column.place) === label,
    (column) => column.label === label,
    (column) => `${column.label} ${column.unit}`.trim() === label,
    (column) => /\p{L}/u.test(label) && `${column.label} ${column.unit ?? ''}`.includes(label),
  ];
  const matches = ways.map((way) => columns.filter(way)).find(({ length }) => length > 0) ?? [];
  if (matches.length === 1) return matches[0];
  throw new InputError(
    `${fileName} has ${matches.length === 0 ? 'no' : 'more than one'} column of readings called ${quote(wanted)}.`,
    `Give --column a number or a name. The columns are ${listColumns(columns)}.`,
  );
}
