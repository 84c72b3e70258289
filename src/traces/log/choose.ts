// Decides which of a log's columns are the distance, the stick's axes, the button and the time, unless --column names
// them. It goes by their labels and units first, and by how their values behave where there are no labels.
import { InputError } from '../../core/errors.ts';
import { median } from '../../core/median.ts';
import { ADC_MAX } from '../../core/sample.ts';
import { type Column, findColumn, isSwitch, listColumns } from './columns.ts';
import type { LogOptions } from './sensor-log.ts';
import { isCounter, timeColumns } from './time-columns.ts';
import { isDistanceUnit, LABELS } from './words.ts';

/** The columns to read. */
export type ChosenColumns = { readonly time?: Column } & (
  | { readonly kind: 'distance'; readonly distance: Column }
  | { readonly kind: 'joystick'; readonly x: Column; readonly y: Column; readonly button?: Column }
);

/** Which unit to prefer when a log gives one distance in several. Sketches usually print centimetres most precisely. */
const UNIT_ORDER = ['cm', 'mm', undefined, 'm', 'in', 'ft', 'us'];

/** The columns that pass a test, or all of them if none does. */
function preferring(columns: readonly Column[], passes: (column: Column) => boolean): readonly Column[] {
  return columns.some(passes) ? columns.filter(passes) : columns;
}

export function namesDistance({ label, unit }: Column): boolean {
  return LABELS.distance.test(label) || LABELS.echo.test(label) || isDistanceUnit(unit);
}

function distanceColumns(columns: readonly Column[], { unit }: LogOptions): readonly Column[] {
  const rank = (column: Column): number =>
    UNIT_ORDER.indexOf(column.unit ?? (LABELS.echo.test(column.label) ? 'us' : undefined));
  const isOtherwise = ({ label }: Column): boolean =>
    [LABELS.foreign, LABELS.button, LABELS.time].some((pattern) => pattern.test(label));
  const possible = columns.filter(
    (column) => column.type === 'number' && rank(column) >= 0 && (namesDistance(column) || !isOtherwise(column)),
  );
  const likely = [
    namesDistance,
    (column: Column) => !LABELS.smoothed.test(column.label),
    (column: Column) => unit !== undefined && column.unit === unit,
    // A sketch for the Serial Plotter often prints two fixed numbers, to hold the scale still.
    (column: Column) => namesDistance(column) || (!isSwitch(column) && new Set(column.values).size > 1),
    (column: Column) => namesDistance(column) || LABELS.reading.test(column.label),
  ].reduce(preferring, possible);
  const best = Math.min(...likely.map(rank));
  return likely.filter((column) => rank(column) === best);
}

/** Whether a column only repeats the echoes of `first`, perhaps rounded. Two sensors would differ more. */
function repeats({ values }: Column, first: Column): boolean {
  const [own, usual] = [values, first.values].map((all) => all.filter((value) => value > 0));
  const rounding = own.every(Number.isInteger) === usual.every(Number.isInteger) ? 0.005 : 1;
  const differs = (value: number, i: number): boolean => Math.abs(value - usual[i]) > value * 0.02 + rounding;
  return Math.abs(own.length - usual.length) <= 1 && !own.some(differs);
}

function buttonAmong(columns: readonly Column[], x: Column): Column | undefined {
  const frequent = columns.filter(({ values }) => values.length >= x.values.length / 2);
  return (
    frequent.find(({ label, type }) => type === 'press' || LABELS.button.test(label)) ??
    columns.find(({ type }) => type === 'press') ??
    frequent.find((column) => column.label === '' && isSwitch(column))
  );
}

/** Two axes by name, or two unnamed columns. Unless a stick is expected, those must rest as a stick does. */
function stickColumns(columns: readonly Column[], expected: boolean): ChosenColumns | undefined {
  const numbers = columns.filter((column) => column.type === 'number' && !namesDistance(column));
  const named = [LABELS.x, LABELS.y].flatMap((pattern) => {
    const axes = numbers.filter(({ label }) => pattern.test(label));
    // Two sticks, or one before and after mapping, give an axis twice.
    const moving = preferring(axes, ({ values }) => new Set(values).size > 1);
    const best = preferring(
      moving,
      ({ label }) => !/map|norm|scal|percent/.test(label) && !LABELS.smoothed.test(label),
    );
    return best.length === 1 ? best : [];
  });
  const unnamed = numbers.filter(
    (column) => !isSwitch(column) && !LABELS.button.test(column.label) && !LABELS.foreign.test(column.label),
  );
  const rests = ({ values }: Column): boolean =>
    median(values) > ADC_MAX / 3 && values.every((value) => Number.isInteger(value) && value <= ADC_MAX);
  const isNamed = named.length === 2 && named[0] !== named[1];
  if (!isNamed && !(unnamed.length === 2 && (expected || unnamed.every(rests)))) return undefined;
  const isYFirst = /\by\b.*\bx\b/.test(unnamed[0]?.label ?? '');
  const [x, y] = isNamed ? named : isYFirst ? unnamed.toReversed() : unnamed;
  const others = columns.filter((column) => column !== x && column !== y);
  return { kind: 'joystick', x, y, button: buttonAmong(others, x) };
}

function chooseAsAsked(columns: readonly Column[], options: LogOptions, fileName: string): ChosenColumns {
  const wanted = String(options.column);
  const kind = options.kind ?? (wanted.includes(',') ? 'joystick' : 'distance');
  if (kind === 'distance') return { kind, distance: findColumn(columns, wanted, fileName) };
  const [x, y, button] = wanted.split(',').map((name) => findColumn(columns, name, fileName));
  if (y && y !== x) return { kind, x, y, button };
  throw new InputError('A joystick has two axes.', 'Give --column both, and the button if you like: --column 2,3,4.');
}

function chooseStick(columns: readonly Column[], options: LogOptions, fileName: string): ChosenColumns {
  const stick = stickColumns(columns, true);
  if (stick) return stick;
  if (columns.some(namesDistance) || (columns.length === 1 && distanceColumns(columns, options).length === 1)) {
    throw new InputError(`${fileName} looks like a distance log, not a joystick log.`, 'Read it with `trace waves`.');
  }
  throw new InputError(
    `Cannot tell which columns of ${fileName} are the stick's x and y. It has ${listColumns(columns)}.`,
    'Name them with --column X,Y or --column X,Y,BUTTON.',
  );
}

function chooseReadings(columns: readonly Column[], options: LogOptions, fileName: string): ChosenColumns {
  if (options.kind === 'joystick') return chooseStick(columns, options, fileName);
  const stick = columns.some(namesDistance) ? undefined : stickColumns(columns, false);
  if (stick && options.kind === undefined) return stick;
  if (stick) {
    throw new InputError(
      `${fileName} looks like a joystick log, not a distance log.`,
      'Read it with `trace moves`, or name its column of distances with --column.',
    );
  }
  const distances = distanceColumns(columns, options);
  if (distances.length > 0 && distances.every((column) => repeats(column, distances[0])))
    return { kind: 'distance', distance: distances[0] };
  throw new InputError(
    distances.length === 0
      ? `${fileName} does not look like a distance log: none of its columns, ${listColumns(columns)}, names a distance.`
      : `Cannot tell which column of ${fileName} is the distance. It could be any of ${listColumns(distances)}.`,
    'Check that it is the right file, and give --column a number or a name.',
  );
}

export function chooseColumns(columns: readonly Column[], options: LogOptions, fileName: string): ChosenColumns {
  if (options.column !== undefined) {
    const choice = chooseAsAsked(columns, options, fileName);
    const taken: unknown[] = Object.values(choice);
    return { ...choice, time: timeColumns(columns).find((column) => !taken.includes(column)) };
  }
  const times = timeColumns(columns);
  const others = columns.filter((column) => !times.includes(column));
  if (others.length === 0) {
    throw new InputError(
      `${fileName} has time stamps in column ${listColumns(times)}, but no column of readings.`,
      'Check that it is the right file, or give --column.',
    );
  }
  const readings = preferring(others, (column) => namesDistance(column) || !isCounter(column));
  return { ...chooseReadings(readings, options, fileName), time: times[0] };
}
