// Reads a puzzle's board from text, as people really save one: packed rows, rows split by spaces or by a spreadsheet's
// separators, or JSON. Titles, comments, a size line and a spreadsheet's padding are passed over. It also checks a board that a
// program gives as an array.
import { InputError } from './errors.ts';
import { counted, quote } from './text.ts';

interface RowFormat<T> {
  /** The file's name, as an error should give it. */
  readonly fileName: string;
  readonly maxSide: number;
  /** What each character stands for, in either case. The key '' gives a meaning to an empty cell or a space. */
  readonly symbols: Readonly<Record<string, T>>;
  /** The symbol that JSON's null stands for. */
  readonly nullSymbol: string;
  /** The symbols in words, to follow "Use": `0 to 9, or . for no clue`. */
  readonly expected: string;
}

interface GridFormat {
  /** The argument's name, such as `clues`. */
  readonly name: string;
  readonly maxSide: number;
  /** A cell is null, or a whole number from 0 to this. */
  readonly maxValue: number;
}

interface ParsedRows<T> {
  readonly rows: T[][];
  /** Guesses that were made in reading, which the user should check. */
  readonly warnings: readonly string[];
}

/** A row of the board as it was written. Rows from JSON have no line number. */
interface WrittenRow {
  readonly number?: number;
  readonly cells: readonly string[];
}

interface Line {
  readonly number: number;
  readonly text: string;
  readonly fields: readonly string[];
}

/**
 * Matches a word, as in a title: three different letters together. A row typed with a wrong symbol, such as `xxx12`,
 * has none.
 */
function isProse(text: string): boolean {
  return /(\p{L})(?!\1)(\p{L})(?!\1|\2)\p{L}/iu.test(text);
}

function isRemark(text: string): boolean {
  return text.trim() === '' || /^\s*```/.test(text) || /^\s*(#+|\/\/) \p{L}{2}/u.test(text);
}

/** Unicode's compatibility forms undo a word processor's work, such as turning three dots into an ellipsis. */
function linesOf(text: string): string[] {
  return text
    .replaceAll('\ufeff', '')
    .normalize('NFKC')
    .split(/\r\n?|\n/);
}

/** The lines of the board, without the title above it, the notes below it, comments or blank lines. */
function boardLines(texts: readonly string[], isSymbol: (cell: string) => boolean): Line[] {
  const lines = texts.flatMap((text, index) =>
    isRemark(text) ? [] : { number: index + 1, text, fields: fieldsOf(text), prose: isProse(text) },
  );
  const plainLines = lines.filter(({ fields, prose }) => !prose && fields.some(Boolean));
  const sample = plainLines.at(plainLines.length >> 1);
  const width = sample && cellsOf(sample.fields).length;
  // A row with a stray word in it must be refused, not passed over as a title.
  const hasStrayWord = ({ text, fields }: Line): boolean => {
    const cells = cellsOf(fields);
    const isOneWord = cells.length > 1 && new Set(cells).size === 1;
    const fillsRow = cells.length === width && (isOneWord || cells.filter(Boolean).some(isSymbol));
    return fillsRow || (/^\s*[-\d.]/.test(text) && marksIn(text) === width);
  };
  const isRow = (line: (typeof lines)[number]): boolean =>
    line.prose ? hasStrayWord(line) : line.fields.some(Boolean);
  const [first, last] = [lines.findIndex(isRow), lines.findLastIndex(isRow)];
  const kept = lines.filter(({ prose }, index) => !prose || (index >= first && index <= last));
  // So must a board in a notation that we do not know, whose rows all look like titles.
  const alike = lines.filter((line) => !kept.includes(line) && marksIn(line.text) > 1);
  const areRows = alike.length > Math.max(1, kept.length) && new Set(alike.map(({ text }) => marksIn(text))).size === 1;
  const isOnlySize = kept.length === 1 && SIZE_LINE.test(kept[0].text) && kept[0] !== lines.at(-1);
  return areRows || isOnlySize ? lines : kept;
}

/** Warns of a line that touches the board and could be read either way: as one of its rows, or as a heading or a note. */
function edgeWarnings(texts: readonly string[], lines: readonly Line[], fileName: string): string[] {
  const [first, last] = [lines[0], lines[lines.length - 1]];
  const cells = cellsOf(first.fields);
  const mayBeRow = (text = ''): boolean =>
    !isRemark(text) &&
    isProse(text) &&
    (cellsOf(fieldsOf(text)).filter(Boolean).length === cells.length || marksIn(text) === cells.length);
  const numbers = cells.filter(Boolean).map(Number);
  const countsColumns =
    first.fields.length > 2 &&
    numbers.length > 2 &&
    numbers[0] < 2 &&
    numbers.every((number, i) => number === numbers[0] + i);
  return [
    ...[first.number - 1, last.number + 1]
      .filter((number) => mayBeRow(texts[number - 1]))
      .map((number) => `${fileName}, line ${number} was read as a title or a note, and not as a row.`),
    ...(countsColumns
      ? [`${fileName}, line ${first.number} was read as a row. If it only numbers the columns, remove it.`]
      : []),
  ];
}

/** Counts what could be cells on a line: its digits and dots, with -1 as one. */
function marksIn(text: string): number {
  return text.match(/-1|[\d.]/g)?.length ?? 0;
}

/** A first line such as `9 9`, `16x30` or `5`, as many puzzle programs write above the board. */
const SIZE_LINE = /^[\s",;]*([1-9]\d*)(?:[\s",;x×]+([1-9]\d*))?[\s",;]*$/i;

/** The lines without their size line, if they have one. A line that could also be a row is one only if it fits. */
function withoutSize(lines: readonly Line[], fileName: string): readonly Line[] {
  const [, across, down = across] = SIZE_LINE.exec(lines[0]?.text ?? '') ?? [];
  const rows = withoutPadding(lines.slice(1));
  if (across === undefined || rows.length < 2) return lines;
  const width = cellsOf(rows[0].fields).length;
  const size = [Number(across), Number(down)];
  const fits = (side: number): boolean => [`${side},${rows.length}`, `${rows.length},${side}`].includes(String(size));
  const [first] = withoutPadding(lines);
  // Where a space is a blank cell, a row is as wide as its text.
  const hasBlanks = rows.some(({ text }) => /^[\d ]*$/.test(text) && / {2}|^ |\d\d |\d \d\d/.test(text));
  const isSize = fits(width) || (hasBlanks && fits(Math.max(...rows.map(({ text }) => text.length))));
  if (isSize) return lines.slice(1);
  const looksLikeRow =
    /^\d+$/.test(first.text.trim()) ||
    (first.text.length === rows[0].text.length && rows.some(({ text }) => text.includes(' '))) ||
    cellsOf(first.fields).length === width;
  if (looksLikeRow || hasBlanks) return lines;
  throw new InputError(
    `${fileName}, line ${first.number} gives the size as ${size.join(' × ')}, but the rows below make ${width} × ${rows.length}.`,
    'Check that no row is missing, or remove that line.',
  );
}

function fieldsOf(line: string): string[] {
  const separator = [';', ',', '\t'].find((candidate) => line.includes(candidate));
  return (separator ? line.split(separator) : [line]).map((field) =>
    field
      .trim()
      .replace(/^"(.*)"$/, '$1')
      .trim(),
  );
}

/** A spreadsheet pads a table with empty rows and columns. */
function withoutPadding(lines: readonly Line[]): Line[] {
  const filled = lines.filter(({ fields }) => fields.some(Boolean));
  const left = filled.reduce((least, { fields }) => Math.min(least, fields.findIndex(Boolean)), Infinity);
  const right = filled.reduce((most, { fields }) => Math.max(most, fields.findLastIndex(Boolean)), 0);
  return filled.map(({ number, text, fields }) => ({ number, text, fields: fields.slice(left, right + 1) }));
}

/** On a board that leaves its blank cells empty, what looks like padding may be a row or a column of them. */
function isPaddingInDoubt(padded: readonly Line[], lines: readonly Line[]): boolean {
  const [all, kept] = [padded, lines].map((rows) => rows.flatMap(({ fields }) => fields));
  const spellsBlanks = kept.some((field) => /^\D|\d\d/.test(field));
  return kept.length < all.length && !spellsBlanks && (kept.includes('') || kept.length * 3 < all.length);
}

function cellsOf(fields: readonly string[]): readonly string[] {
  // A table with gaps in it is often saved with its numbers as 3.0.
  if (fields.length > 1) return fields.map((field) => field.replace(/^(\d)[.,]0+$/, '$1'));
  return /\s/.test(fields[0]) ? fields[0].split(/\s+/) : [...fields[0]];
}

/**
 * Whether the spaces in rows of digits are blank cells, as in `4   1` above ` 5 3 `, or separators. The answer is
 * undefined where there is no doubt: a board that writes its blank cells as dots, or digits in even columns.
 */
function guessSpaces(rows: readonly string[]): 'blank cell' | 'separator' | undefined {
  if (!rows.every((row) => /^[\d ]*$/.test(row))) return undefined;
  const filled = rows.filter((row) => /\d/.test(row));
  const shapes = new Set(filled.map((row) => row.trimEnd().replace(/\d/g, '0')));
  const gaps = filled.flatMap((row) => row.trim().match(/ +/g) ?? []);
  const hasRun = filled.some((row) => /\d\d/.test(row));
  const isRectangle = rows.every((row) => row === '' || row.length === filled[0].length);
  if (shapes.size === 1) {
    const hasBlankRow = isRectangle && rows.some((row) => /^ +$/.test(row));
    return hasBlankRow || new Set(gaps).size > 1 || (hasRun && gaps.length > 0) ? 'blank cell' : undefined;
  }
  if (isRectangle) return 'blank cell';
  // The rows differ in length. Either an editor has cut the spaces off their ends, or a row was typed carelessly.
  const wideGaps = gaps.filter((gap) => gap.length > 1).length;
  const indents = new Set(filled.map((row) => row.search(/\d/)));
  if (gaps.length === 0 || (wideGaps === 0 && indents.size === 1)) return undefined;
  const counts = new Set(filled.map((row) => row.replaceAll(' ', '').length));
  return hasRun || counts.size > 1 || 2 * wideGaps > gaps.length ? 'blank cell' : 'separator';
}

/** The lines from the board's first row to its last, with any row that is all spaces, and the first one's number. */
function spanOf(texts: readonly string[], lines: readonly Line[], width: number): { rows: string[]; from: number } {
  let [first, end] = [lines[0].number - 1, lines[lines.length - 1].number];
  const isBlankRow = (index: number): boolean => texts[index] === ' '.repeat(width);
  while (isBlankRow(first - 1)) first--;
  while (isBlankRow(end)) end++;
  return { rows: texts.slice(first, end), from: first + 1 };
}

/** The rows of a JSON array of strings or of arrays, which may be the `clues` or `cells` of an object. */
function rowsOfJson(text: string, nullSymbol: string): WrittenRow[] | undefined {
  let value: unknown;
  try {
    // Python prints a list in the same way, but for its quotes and its word for null.
    value = /^\s*[[{]/.test(text) && JSON.parse(text.replaceAll("'", '"').replaceAll('None', 'null'));
  } catch {
    return undefined;
  }
  const { clues, cells } = Object(value) as { clues?: unknown; cells?: unknown };
  const rows = clues ?? cells ?? value;
  if (!Array.isArray(rows) || rows.length === 0) return undefined;
  const symbolOf = (cell: unknown): string =>
    cell === null ? nullSymbol : typeof cell === 'object' ? 'a list' : String(cell).trim();
  return rows.map((row: unknown) => ({
    cells: (Array.isArray(row) ? row : typeof row === 'string' ? [...row] : [row]).map(symbolOf),
  }));
}

function checkSide(name: string, count: number, unit: 'rows' | 'cells', maxSide: number): void {
  if (count <= maxSide) return;
  throw new InputError(`${name} has ${count} ${unit}.`, `Give a board of at most ${maxSide} × ${maxSide}.`);
}

/** Takes the commonest length for the board's width, so that a short first row is blamed and not the second. */
function checkShape(name: string, lengths: readonly number[], maxSide: number, place: (row: number) => string): void {
  checkSide(name, lengths.length, 'rows', maxSide);
  const rowsWith = (length: number): number => lengths.filter((other) => other === length).length;
  const width = lengths.reduce((best, length) => (rowsWith(length) > rowsWith(best) ? length : best));
  lengths.forEach((length, row) => {
    checkSide(place(row), length, 'cells', maxSide);
    if (length === 0) throw new InputError(`${place(row)} is empty.`, 'Give each row at least one cell.');
    if (length === width) return;
    throw new InputError(
      `${place(row)} has ${counted(length, 'cell')}, but other rows have ${width}.`,
      'Make every row the same length.',
    );
  });
}

function rowsOfText(
  texts: readonly string[],
  { fileName, maxSide, expected }: RowFormat<unknown>,
  isSymbol: (cell: string) => boolean,
): { readonly written: readonly WrittenRow[]; readonly warnings: readonly string[] } {
  const found = boardLines(texts, isSymbol);
  const padded = withoutSize(found, fileName);
  const lines = withoutPadding(padded);
  if (lines.length === 0) {
    throw new InputError(`${fileName} holds no board.`, `Write a row on each line. Use ${expected}.`);
  }
  checkSide(fileName, lines.length, 'rows', maxSide);
  if (isSymbol('') && isPaddingInDoubt(padded, lines)) {
    throw new InputError(
      `${fileName} has an empty row or column, which may or may not be part of the board.`,
      `Fill in every cell of the board. Use ${expected}.`,
    );
  }
  const guesses = [
    ...(padded === found
      ? []
      : [`${fileName}, line ${found[0].number} was read as the board's size, and not as a row.`]),
    ...edgeWarnings(texts, lines, fileName),
  ];
  const split = lines.map(({ number, fields }) => ({ number, cells: cellsOf(fields) }));
  const width = Math.max(...lines.map(({ text }) => text.length));
  const { rows, from } = spanOf(texts, lines, Math.min(width, maxSide));
  const spaces = isSymbol('') && Math.max(width, rows.length) <= maxSide ? guessSpaces(rows) : undefined;
  if (!spaces) return { written: split, warnings: guesses };
  const byPosition = (row: string, y: number): WrittenRow => ({
    number: from + y,
    cells: [...row.padEnd(width)].map((cell) => cell.trim()),
  });
  const written = spaces === 'separator' ? split : rows.map(byPosition);
  const reading = `${written[0].cells.length} × ${written.length}, with each space a ${spaces}`;
  return { written, warnings: [...guesses, `${fileName} was read as ${reading}. If that is wrong, use ${expected}.`] };
}

/** Reads a board of one-character cells. */
export function parseRows<T>(text: string, format: RowFormat<T>): ParsedRows<T> {
  const { fileName, maxSide, symbols, nullSymbol, expected } = format;
  const meanings = new Map(Object.entries(symbols).map(([symbol, value]) => [symbol.toLowerCase(), value]));
  const isSymbol = (cell: string): boolean => meanings.has(cell.toLowerCase());
  const texts = linesOf(text);
  const json = rowsOfJson(texts.join('\n'), nullSymbol);
  const { written, warnings } = json ? { written: json, warnings: [] } : rowsOfText(texts, format, isSymbol);
  const place = (row: number): string => {
    const { number } = written[row];
    return `${fileName}${number === undefined ? '' : `, line ${number}`}: row ${row + 1}`;
  };
  const rows = written.map(({ cells }, row) =>
    cells.map((cell, column) => {
      if (isSymbol(cell)) return meanings.get(cell.toLowerCase()) as T;
      const found = cell === '' ? 'nothing' : quote(cell);
      throw new InputError(`${place(row)} has ${found} in column ${column + 1}.`, `Use ${expected}.`);
    }),
  );
  checkShape(
    fileName,
    rows.map((row) => row.length),
    maxSide,
    place,
  );
  return { rows, warnings };
}

/** Checks an array of rows that came from a caller's own code. */
export function checkGrid(grid: unknown, { name, maxSide, maxValue }: GridFormat): asserts grid is (number | null)[][] {
  if (!Array.isArray(grid) || grid.length === 0) {
    throw new InputError(`${name} has no rows.`, 'Give an array of rows, each an array of cells.');
  }
  checkSide(name, grid.length, 'rows', maxSide);
  const place = (y: number): string => `Row ${y + 1} (${name}[${y}])`;
  const rows = Array.from(grid, (row: unknown, y): unknown[] => {
    if (Array.isArray(row)) return row;
    throw new InputError(`${place(y)} is not an array.`, 'Give each row as an array of cells.');
  });
  checkShape(
    name,
    rows.map((row) => row.length),
    maxSide,
    place,
  );
  const isCell = (cell: unknown): boolean =>
    cell === null || (typeof cell === 'number' && Number.isInteger(cell) && cell >= 0 && cell <= maxValue);
  rows.forEach((row, y) => {
    const x = row.findIndex((cell) => !isCell(cell));
    if (x < 0) return;
    const found = typeof row[x] === 'string' ? `the text ${quote(row[x])}` : quote(String(row[x]));
    throw new InputError(
      `${place(y)} has ${found} in column ${x + 1}.`,
      `Use null, or a whole number from 0 to ${maxValue}.`,
    );
  });
}
