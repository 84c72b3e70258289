// Cuts a log's lines into values, each with its label and unit. In a table those come from the headings. In free text a
// regular expression finds each value, and the words before it are its label.
import { type Dialect, INPUT_HEADING, namesAColumn, splitCells, type Table } from './dialect.ts';
import { type Commas, withPlainNumbers } from './numbers.ts';
import { clockIn, takeStamp } from './stamps.ts';
import {
  HIGH_PATTERN,
  isDistanceUnit,
  LABELS,
  LOW_PATTERN,
  labelOf,
  NO_ECHO_PATTERN,
  PRESSED_PATTERN,
  RELEASED_PATTERN,
  UNIT_PATTERN,
  type Unit,
  unitIn,
  unitNamed,
} from './words.ts';

/** One value on a line. */
export interface LogField {
  /** Identifies the column: all the fields of one column have the same key. */
  readonly key: string;
  /** The value's position on its line, from 1. */
  readonly place: number;
  readonly label: string;
  readonly unit?: Unit;
  /** `level` is true, false and their like; `press` is a button's state in words. Both are 1 or 0. */
  readonly type: 'number' | 'level' | 'press' | 'noEcho' | 'blank';
  readonly value: number;
}

export interface Row {
  readonly clock?: number;
  readonly fields: readonly LogField[];
  /** The line without its time stamp. */
  readonly text?: string;
  /** Set on a later row of headings: the places of the first row's columns that it no longer has. */
  readonly lostColumns?: readonly number[];
  /** Set on a row of pixelrig's own log that holds a named input, and so no distance or stick. */
  readonly isInput?: true;
}

export function isNoEcho({ type }: LogField): boolean {
  return type === 'noEcho';
}

/** Matches a word as a value, unless another value follows it. In `pressed: false` it is only a label. */
const word = (pattern: string): string =>
  `(?<!\\w)(${pattern})(?!\\w|["']?\\s*[:=]\\s*(?:-?\\d|(?:${HIGH_PATTERN}|${LOW_PATTERN})\\b))`;
/** Matches a number. A hyphen or a full stop straight after a word is punctuation, and not part of the number. */
const NUMBER = '((?:(?<![a-z\\d-])[-−])?(?:\\d+(?:\\.\\d+)?|(?<![a-z\\d.])\\.\\d+)(?:e[-+]?\\d+)?)';
const NO_ECHO_SIGN =
  '(<\\s*[\\d.]+(?![\\d.,]*>)|(?<=^|[:,;] ?)>[\\d.]+|#[a-z/0]+[!?]|(?:^|(?<=[:=,;] ?))(?:[-–—]{1,3}|\\?{1,3})(?= ?(?:$|[,;]|cm|mm)))';
const BLANK = '((?<=^|[,;])(?= *[,;])|(?<=[,;:=] *)$)';
const WORDS = [NO_ECHO_PATTERN, RELEASED_PATTERN, PRESSED_PATTERN, LOW_PATTERN, HIGH_PATTERN].map(word);
const VALUE = new RegExp([NUMBER, BLANK, NO_ECHO_SIGN, ...WORDS].join('|'), 'gi');

/** What each of VALUE's groups after the number stands for. */
const MEANINGS: readonly Pick<LogField, 'type' | 'value'>[] = [
  { type: 'blank', value: Number.NaN },
  { type: 'noEcho', value: Number.NaN },
  { type: 'noEcho', value: Number.NaN },
  { type: 'press', value: 0 },
  { type: 'press', value: 1 },
  { type: 'level', value: 0 },
  { type: 'level', value: 1 },
];

/** A unit that follows a value, and is not the label of the next. */
const UNIT_AFTER = new RegExp(
  `[ \\t,;"(]*(${UNIT_PATTERN})(?![\\p{L}/_]|"? *[:=]| +(?:range|front|cm|[\\d.]+ ?[mu]?s\\b))\\)?`,
  'iuy',
);
/** Digits that belong to a label: `d1=`, `Sensor 2:`, `A0 512` and `HC-SR04 distance:`. */
const IN_LABEL = /(?<=\p{L})\d+(?=[^:=,;]*[:=]|\s+\d)|(?<=\p{L} #?)\d+(?= *(?:\(\p{L}+\) *)?[:=]| \p{L}{4,} *[:=])/uy;

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

function meaningOf(match: RegExpExecArray): Pick<LogField, 'type' | 'value'> {
  if (match[1] !== undefined) return { type: 'number', value: Number(match[1].replace('−', '-')) };
  return MEANINGS[match.findLastIndex((group) => group !== undefined) - 2];
}

/**
 * Memoises `work`, since a log repeats a few labels a million times.
 * The cache is bounded, for a log whose labels all differ.
 */
function memoised<T>(work: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    if (known.size > 10_000) known.clear();
    if (!known.has(text)) known.set(text, work(text));
    return known.get(text) as T;
  };
}

/** Lines up to this long, such as bare numbers, repeat so often that their fields are cached. */
const SHORT_LINE = 8;

/** Reads the lines of one log, in order. */
export class RowReader {
  private readonly unitNamed = memoised(unitNamed);
  private readonly naming = memoised((text) => {
    const label = labelOf(this.dialect.numbered ? text.replace(/\d+/g, '') : text);
    return { label, unit: unitIn(label) };
  });

  private readonly shortText = memoised((text) => ({ text, fields: this.readText(text, this.dialect.commas) }));
  /** For each column of the table, the cell that holds it now, or -1. Undefined above the table's headings. */
  private order: readonly number[] | undefined;
  private isReordered = false;

  private readonly inputColumns: readonly number[];

  constructor(private readonly dialect: Dialect) {
    const headings = dialect.table?.headings ?? [];
    const isOwnLog = headings[0] === 'seconds';
    this.inputColumns = headings.flatMap((heading, i) => (isOwnLog && heading.startsWith(INPUT_HEADING) ? i : []));
  }

  read(line: string): Row {
    const { table, commas, commaFractions } = this.dialect;
    if (!table && line.length <= SHORT_LINE && !/[#/:]/.test(line)) return this.shortText(line.trim());
    const { rest, clock } = takeStamp(line, commaFractions);
    const lostColumns = table && this.followHeadings(rest, table);
    if (lostColumns) return { fields: [], lostColumns };
    if (/^\s*(#(?![\dNVD])|\/\/)/.test(rest)) return { fields: [] };
    if (!table) return { clock, text: rest.trim(), fields: this.readText(rest, commas) };
    const written = splitCells(rest, table.delimiter);
    const cells = this.order && this.isReordered ? this.order.map((cell) => written[cell] ?? 'gone') : written;
    if (this.inputColumns.some((i) => cells[i])) return { fields: [], isInput: true };
    const rowClock = (table.clockColumns && clockIn(cells, table.clockColumns)) ?? clock;
    return { clock: rowClock, text: rest.trim(), fields: this.readCells(cells, table) };
  }

  /**
   * Two captures in one file may have their columns in different orders, so each row of headings is followed. For such
   * a row this gives the places of the columns that it lacks, and for any other undefined.
   */
  private followHeadings(line: string, table: Table): number[] | undefined {
    if (/^\W*\d/.test(line) || (!this.order && line !== table.line)) return undefined;
    const [first, cells] = [table.line, line].map((row) =>
      splitCells(row.replace(/^\s*(#|\/\/) /, ''), table.delimiter),
    );
    const [known, labels] = [first, cells].map((row) => row.map((cell) => this.naming(cell).label));
    const holdsValue = cells.some((cell) => cell !== '' && this.readCell(cell, 'separate') !== undefined);
    const namesKnown = labels.filter((label) => label !== '' && known.includes(label)).length;
    const areAllNames = cells.every((cell, i) => labels[i].split(' ').length <= 3 && namesAColumn(cell));
    // A sentence splits at its spaces too, and may hold the name of one column.
    const isEnough = table.delimiter === ' ' ? namesKnown >= 2 : namesKnown >= 1 || areAllNames;
    const isHeadings =
      known.length > 1
        ? isEnough && labels.filter(Boolean).length > 1
        : areAllNames && isDistanceUnit(unitIn(labels[0]));
    if (line !== table.line && (holdsValue || !isHeadings)) return undefined;
    this.order = known.map((label, i) => (labels[i] === label ? i : labels.indexOf(label)));
    this.isReordered = labels.length > known.length || this.order.some((cell, i) => cell !== i);
    return this.order.flatMap((cell, i) => (cell < 0 ? [i + 1] : []));
  }

  /** Free text: each value, with the words before it as its label. */
  private readText(line: string, commas: Commas): LogField[] {
    const text = withPlainNumbers(line, commas).trim();
    const fields: LogField[] = [];
    let labelFrom = 0;
    for (let match = matchAt(VALUE, text, 0); match; ) {
      let end = match.index + match[0].length;
      if (!matchAt(IN_LABEL, text, match.index)) {
        const { label, unit: labelUnit } = this.naming(text.slice(labelFrom, match.index));
        const suffix = matchAt(UNIT_AFTER, text, end);
        const unit = suffix ? this.unitNamed(suffix[1]) : labelUnit;
        const place = fields.length + 1;
        const name = label || unit ? `${label}|${unit}` : undefined;
        const key = name && !fields.some((field) => field.key === name) ? name : `#${place}`;
        const { type, value } = meaningOf(match);
        fields.push({ key, place, label, unit, type, value });
        end += suffix?.[0].length ?? 0;
        labelFrom = end;
      }
      match = matchAt(VALUE, text, Math.max(end, match.index + 1));
    }
    return fields;
  }

  /** A table: a field for each cell that holds one value, with its heading as its label. */
  private readCells(cells: readonly string[], { headings, commas, series, clockColumns }: Table): LogField[] {
    // Anything past the last heading means that cells have slipped, or that two lines ran together.
    if (cells.some((cell, i) => i >= headings.length && /^\d/.test(cell))) return [];
    const fields: LogField[] = [];
    for (let i = 0; i < Math.min(cells.length, headings.length); i++) {
      const cell = this.readCell(cells[i], commas[i]);
      if (!cell || i === series || clockColumns?.includes(i)) continue;
      const isShared = series === undefined || LABELS.time.test(this.naming(headings[i]).label);
      const sensor = isShared ? '' : `${headings[series]} ${cells[series]} `;
      const heading = this.naming(sensor + headings[i]);
      const unit = cell.unit ?? (cells[i + 1]?.length < 7 ? this.unitNamed(cells[i + 1]) : undefined) ?? heading.unit;
      const { type, value } = cell;
      fields.push({ key: `#${sensor}${i + 1}`, place: i + 1, label: heading.label, unit, type, value });
    }
    return fields;
  }

  private readCell(cell: string, commas: Commas): Pick<LogField, 'type' | 'value' | 'unit'> | undefined {
    if (cell === '') return MEANINGS[0];
    if ((commas === 'decimal' ? /^-?\d+$/ : /^-?\d+(\.\d+)?$/).test(cell))
      return { type: 'number', value: Number(cell) };
    const fields = this.readText(cell.replace(/(?<=\d)[ '’](?=\d{3}\b)/g, ''), commas);
    const isValue = fields.length === 1 && fields[0].label === '';
    return fields.find(({ type }) => type === 'noEcho') ?? (isValue ? fields[0] : undefined);
  }
}
