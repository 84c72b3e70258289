// Sniffs how a log is written, as a CSV reader does: whether it is a table with headings or free text, what separates
// its cells, and whether a comma between digits is a decimal mark.
import { type Commas, commasInColumn, hasDecimalCommas, isNumeric } from './numbers.ts';
import type { LogOptions } from './sensor-log.ts';
import { type ClockColumns, clockColumnsAmong, takeStamp } from './stamps.ts';
import { LABELS, labelOf, unitIn, unitNamed } from './words.ts';

interface Headings {
  readonly delimiter: string;
  readonly headings: readonly string[];
  /** The row of headings itself. */
  readonly line: string;
}

export interface Table extends Headings {
  /** What a comma between digits means, for each column. */
  readonly commas: readonly Commas[];
  /** The column that says which sensor a row is from, where they take a row each. */
  readonly series?: number;
  /** The columns over which a time of day is spread, where each part has its own. */
  readonly clockColumns?: ClockColumns;
}

/** How a log is written. */
export interface Dialect {
  /** Present when there is a row of headings. Without one, each line is free text. */
  readonly table?: Table;
  readonly commas: Commas;
  /** Set if commas are taken for decimal marks, but could as well divide two columns. */
  readonly commasInDoubt: boolean;
  /** Whether time stamps are written as 12:00:00,250. */
  readonly commaFractions: boolean;
  /** Whether labels count the readings, as in `Reading 17:`, so that their digits mean nothing. */
  readonly numbered: boolean;
}

/** In pixelrig's own logs, the heading of a named input is this and then its name. */
export const INPUT_HEADING = 'input:';

const DELIMITERS = [';', '\t', '|', ',', ' '];
/** The most sensors that a log may have. More labels than this that differ only in a number count its readings. */
const MOST_SENSORS = 9;

export function splitCells(line: string, delimiter: string): string[] {
  // A unit in brackets stays with its heading.
  if (delimiter === ' ') return line.trim().split(/\s+(?![\s([])/);
  if (!line.includes('"')) return line.split(delimiter).map((cell) => cell.trim());
  const cells = [''];
  line.split('"').forEach((part, i) => {
    const [first, ...others] = i % 2 === 1 ? [part] : part.split(delimiter);
    cells[cells.length - 1] += first;
    cells.push(...others);
  });
  return cells.map((cell) => cell.trim());
}

function most<T>(items: readonly T[], holds: (item: T) => boolean): boolean {
  return items.filter(holds).length > items.length / 2;
}

export function namesAColumn(heading: string): boolean {
  const label = labelOf(heading);
  return (
    unitIn(label) !== undefined ||
    Object.values(LABELS).some(
      (pattern) => pattern !== LABELS.series && pattern !== LABELS.reading && pattern.test(label),
    )
  );
}

/** The headings nearest above the data, with a row of units beneath them joined on. */
function headingsAmong(above: readonly string[], delimiter: string, width: number): Headings | undefined {
  const rows = above
    .map((line) => ({ delimiter, line, headings: splitCells(line.replace(/^\s*(#|\/\/) /, ''), delimiter) }))
    .filter(({ headings }) => headings.filter((cell) => /\p{L}/u.test(cell)).length >= Math.max(2, width / 2))
    .filter(({ headings }) => (delimiter === ' ' ? headings.length === width : headings.length >= width));
  const named = rows.filter(({ headings }) => headings.some(namesAColumn));
  // Any line of text splits at its spaces, so those divide headings only if one names a known column.
  if (named.length === 0) return delimiter === ' ' ? undefined : rows.at(-1);
  const [last, before] = [named[named.length - 1], named.at(-2)];
  const isUnits = last.headings.every((cell) => cell.length < 3 || unitNamed(labelOf(cell)));
  if (!isUnits || !before) return last;
  return { ...before, headings: before.headings.map((cell, i) => `${cell} ${last.headings[i] ?? ''}`) };
}

function headingsBy(delimiter: string, lines: readonly string[]): Headings | undefined {
  const rows = lines.map((line) => splitCells(line, delimiter));
  const numbersIn = (cells: readonly string[]): number => cells.filter(isNumeric).length;
  const data = rows.filter((cells) => cells.length > 1 && numbersIn(cells) > 0);
  if (data.length <= lines.filter((line) => /\d/.test(line)).length / 3) return undefined;
  // Values that carry their own labels need no headings.
  if (most(data, (cells) => cells.some((cell) => /\p{L} ?[:=] *(-?\d|$)/u.test(cell)))) return undefined;
  // A title may hold a number too, so the data starts at the first row with as many numbers as is usual.
  const usual = data[data.length >> 1];
  const width = usual.findLastIndex((cell) => cell !== '') + 1;
  const first = rows.findIndex((cells) => cells.length >= width && numbersIn(cells) >= numbersIn(usual));
  const above = lines.slice(0, first).filter((_, i) => numbersIn(rows[i]) === 0);
  return headingsAmong(above, delimiter, width);
}

/** One column of bare numbers, under a heading that names a distance or its unit. */
function loneHeading(lines: readonly string[]): Headings | undefined {
  const isBare = (line: string): boolean => /^\s*"?-?\d+([.,]\d+)?"?\s*$/.test(line);
  const line = lines.slice(0, Math.max(0, lines.findIndex(isBare))).findLast(namesAColumn);
  if (line === undefined || !most(lines, (other) => isBare(other) || !/\d/.test(other))) return undefined;
  const label = labelOf(line);
  const isHeading = unitIn(label) !== undefined || label.split(' ').length <= 2;
  // A spreadsheet drops a fraction's last zeros, so its 60,25 and 60,5 are decimals, and not pairs.
  const isTrimmed = !lines.some((other) => /,\d*0$/.test(other));
  const holdsPairs = most(lines, (other) => /^\d+,\d/.test(other)) && !hasDecimalCommas(lines) && !isTrimmed;
  return isHeading && !holdsPairs ? { delimiter: '\t', headings: [line], line } : undefined;
}

function commasByColumn(lines: readonly string[], delimiter: string): Commas[] {
  const rows = lines.map((line) => splitCells(line, delimiter));
  const width = Math.max(...rows.map(({ length }) => length));
  return Array.from({ length: width }, (_, i) => commasInColumn(rows.map((cells) => cells[i] ?? '')));
}

function seriesColumn({ delimiter, headings, line }: Headings, lines: readonly string[]): number | undefined {
  const column = headings.findIndex((heading) => LABELS.series.test(labelOf(heading)));
  const rows = lines.slice(lines.indexOf(line) + 1).map((row) => splitCells(row, delimiter));
  const names = rows.flatMap((cells) => cells[column] ?? []);
  // A column headed `Sensor` may hold the readings themselves. It names sensors only if another column has readings.
  const hasReadings = headings.some((heading, i) => i > column && !LABELS.time.test(labelOf(heading)));
  const sensors = new Set(names).size;
  const takeTurns = most([...names.keys()], (i) => names[i] !== names[i + 1]);
  const areNames = !names.some(isNumeric) || (takeTurns && sensors > 1 && names.every((name) => /^\d$/.test(name)));
  return column >= 0 && hasReadings && sensors <= MOST_SENSORS && areNames ? column : undefined;
}

function findTable(lines: readonly string[], isPair: boolean): Table | undefined {
  const found = DELIMITERS.map((mark) => headingsBy(mark, lines)).find(Boolean) ?? (!isPair && loneHeading(lines));
  if (!found) return undefined;
  const clockColumns = clockColumnsAmong(found.headings.map(labelOf));
  return { ...found, commas: commasByColumn(lines, found.delimiter), series: seriesColumn(found, lines), clockColumns };
}

function commasInText(lines: readonly string[]): Commas | 'either' {
  const delimiter = [';', '\t'].find((mark) => most(lines, (line) => line.includes(mark)));
  const inCells = delimiter && commasByColumn(lines, delimiter).find((commas) => commas !== 'separate');
  if (inCells) return inCells;
  const isQuoted = lines.some((line) => /"\d+,\d+"/.test(line));
  const isSpaced = most(lines, (line) => /^\s*\d+,\d+ +\d+,\d+\s*$/.test(line));
  if (!isQuoted && !isSpaced && !hasDecimalCommas(lines)) return 'separate';
  // No number is written with a 0 before its other digits, and a unit would not follow a pair.
  return isQuoted || isSpaced || lines.some((line) => /\d,(0\d|\d+ ?\p{L})/u.test(line)) ? 'decimal' : 'either';
}

/** 12:00:00,512,498 is a stick's two axes, and 12:00:00,250,61.5 a fraction and a distance. */
function hasCommaFraction(line: string): boolean {
  return /:\d\d,(\d{3}|\d{6})([ "\];\t]|,\d)/.test(line) && !/:\d\d,\d+,\d+(,[01])?$/.test(line);
}

/** The dialect of a log, judged from its first lines that are not blank, and from the columns that the user expects. */
export function dialectOf(head: readonly string[], { column, kind }: LogOptions): Dialect {
  const commaFractions = most(head, hasCommaFraction);
  const lines = head.map((line) => takeStamp(line, commaFractions).rest);
  const counts = new Set(lines.map((line) => /^\W*\p{L}+ ?#?(\d+) *[:=]/u.exec(line)?.[1]));
  const numbered = counts.size > Math.min(MOST_SENSORS, lines.length / 2 + 1);
  const isPair = String(column) === '2' && most(lines, (line) => /^\D*\d+,\d+\D*$/.test(line));
  const [table, found] = [findTable(lines, isPair), isPair ? 'separate' : commasInText(lines)];
  const hasColumns = column !== undefined || kind === 'joystick';
  const commas = found !== 'either' ? found : hasColumns ? 'separate' : 'decimal';
  const isTitled = table?.headings.length === 1 && !unitIn(labelOf(table.line));
  const commasInDoubt = found === 'either' && (!table || isTitled) && !hasColumns;
  return { table, commas, commasInDoubt, commaFractions, numbered };
}
