import { InputError } from '../../core/errors.ts';
import { median } from '../../core/median.ts';
import { type ChosenColumns, chooseColumns, namesDistance } from './choose.ts';
import { type Column, columnsOf, looksLikeLog } from './columns.ts';
import { isNoEcho, type Row } from './fields.ts';
import type { LogOptions } from './sensor-log.ts';
import { type Travel, travelOf } from './stick-readings.ts';
import { LABELS } from './words.ts';

export interface LogFormat {
  readonly columns: readonly Column[];
  readonly choice: ChosenColumns;
  /** Where the readings' times are, if anywhere. */
  readonly stamps: 'clock' | Column | undefined;
  /** The stick's range. A line with a reading outside it is taken to be garbled. */
  readonly travel?: Travel;
  /** Lines that read like a lost echo, such as `---` or `No object`, but are no readings. */
  readonly remarks: ReadonlySet<Row['text']>;
  /** Set if the distance has rows of its own, apart from the stick's or the button's: a column of the part not read. */
  readonly otherSensor?: Column;
}

/**
 * Lost echoes are irregular. So a line that comes after nearly every reading, or after most and only the far ones, is a
 * divider or a remark, as are signs that come after every few. `values` has one for each of the rows with a number.
 */
function remarksAmong(rows: readonly Row[], { keys, values }: Column): Set<Row['text']> {
  const linesAfter: Row['text'][][] = [];
  for (const { fields, text } of rows) {
    if (fields.some(({ key, value }) => keys.includes(key) && !Number.isNaN(value))) linesAfter.push([]);
    else if (fields.some(isNoEcho)) linesAfter.at(-1)?.push(text);
  }
  const isRemark = (text: Row['text']): boolean => {
    const remarked = values.filter((_, i) => linesAfter[i]?.includes(text));
    const others = values.filter((value, i) => value > 0 && i < values.length - 1 && !linesAfter[i]?.includes(text));
    const isRegular = new Set(linesAfter.map((lines) => lines.filter((line) => line === text).length || 1)).size === 1;
    const [isSigns, first] = [/^\W+$/.test(text ?? ''), linesAfter.findIndex((lines) => lines.includes(text))];
    const isPeriodic = linesAfter.every((lines, i) => lines.includes(text) === ((i + 1) % (first + 1) === 0));
    if (isSigns && isPeriodic && remarked.length > 3) return true;
    if (remarked.length < Math.max(3, others.length) || !(isRegular || isSigns)) return false;
    const limit = others.length <= values.length / 10 ? 0 : median(others);
    return remarked.every((value) => value > limit || value <= 0);
  };
  return new Set([...new Set(linesAfter.flat())].filter(isRemark));
}

function otherSensorOf(rows: readonly Row[], columns: readonly Column[], choice: ChosenColumns): Column | undefined {
  const own = choice.kind === 'distance' ? choice.distance : choice.x;
  const isStickOrButton = ({ label, type }: Column): boolean =>
    LABELS.x.test(label) || (label === 'button' && type === 'press');
  const other = columns.find(choice.kind === 'distance' ? isStickOrButton : namesDistance);
  const hasValue = (row: Row, column: Column): boolean =>
    row.fields.some(({ key, type }) => key === column.key && type !== 'blank');
  return other && !rows.some((row) => hasValue(row, own) && hasValue(row, other)) ? other : undefined;
}

export function noReadings(fileName: string): InputError {
  return new InputError(
    `${fileName} is not a sensor log: no readings run down its lines.`,
    'A log has a reading on each line, such as "Distance: 42 cm" or "512,498". If it is garbled, check the baud rate.',
  );
}

/** Works out what a log's columns are, and which to read, from its first rows. */
export function formatOf(rows: readonly Row[], options: LogOptions, fileName: string): LogFormat {
  const columns = columnsOf(rows);
  if (!looksLikeLog(rows, columns)) throw noReadings(fileName);
  const choice = chooseColumns(columns, options, fileName);
  const readings = (choice.kind === 'distance' ? choice.distance : choice.x).values.length;
  const hasClock = rows.filter(({ clock }) => clock !== undefined).length >= readings * 0.8;
  // The sketch's own time stamps are preferred to a serial monitor's, which it adds in bursts as the lines arrive.
  const ownStamps = hasClock && choice.time?.label === '' ? undefined : choice.time;
  const stamps = ownStamps ?? (hasClock ? 'clock' : undefined);
  const given = options.range && { min: options.range[0], max: options.range[1] };
  const travel = choice.kind === 'joystick' ? (given ?? travelOf([choice.x, choice.y], fileName)) : undefined;
  const remarks = choice.kind === 'distance' ? remarksAmong(rows, choice.distance) : new Set<string>();
  return { columns, choice, stamps, travel, remarks, otherSensor: otherSensorOf(rows, columns, choice) };
}
