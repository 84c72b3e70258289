import { UNIT_PATTERN } from './words.ts';

/**
 * What a comma between two digits is: a decimal mark as in 12,5, a thousands mark as in 1,200, or a separator as in
 * 512,510. Where it is a decimal mark, points group thousands.
 */
export type Commas = 'decimal' | 'thousands' | 'separate';

const NUMERIC_CELL = new RegExp(`^[-+−]?\\.?\\d[\\d.,'’\\s]*(e[-+]?\\d+)?\\s*(${UNIT_PATTERN})?$`, 'i');

export function isNumeric(cell: string): boolean {
  return NUMERIC_CELL.test(cell);
}

/** The text with its numbers as JavaScript writes them. */
export function withPlainNumbers(text: string, commas: Commas): string {
  if (commas === 'separate') return text;
  const groups =
    commas === 'decimal' ? /(?<=\b[1-9]\d{0,2})\.(?=\d{3}\b)|(?<=\.\d{3})\.(?=\d{3}\b)/g : /(?<=\d),(?=\d{3}\b)/g;
  return text.replace(groups, '').replace(/(?<=\d),(?=\d)/g, '.');
}

/**
 * Whether `mark` groups thousands in a column. 1,200 alone could be a decimal, but not beside 950,
 * 1,200.5 or 1,200,000.
 */
function groupsThousands(numbers: readonly string[], mark: ',' | '.'): boolean {
  const marked = numbers.filter((cell) => cell.includes(mark));
  const grouped = new RegExp(`^-?[1-9]\\d{0,2}([${mark}]\\d{3})+(?![\\d${mark}])`);
  if (marked.length === 0 || !marked.every((cell) => grouped.test(cell))) return false;
  return numbers.some((cell) => (cell.includes(mark) ? /[.,].*[.,]/ : /^[1-9]\d{1,2}\b/).test(cell));
}

export function commasInColumn(cells: readonly string[]): Commas {
  const numbers = cells.filter(isNumeric);
  if (groupsThousands(numbers, ',')) return 'thousands';
  return groupsThousands(numbers, '.') || numbers.some((cell) => cell.includes(',')) ? 'decimal' : 'separate';
}

/** With nothing else between values, 60,5 is one number only if what follows each comma behaves like a fraction. */
export function hasDecimalCommas(lines: readonly string[]): boolean {
  const pairs = lines.flatMap((line) => [...line.matchAll(/(?<![\d.])([\d.]+),([\d.,]*\d)/g)]);
  if (pairs.length === 0 || pairs.some(([both, , after]) => both.includes('.') || after.includes(','))) return false;
  if (pairs.some(([, , after]) => /^0\d/.test(after))) return true;
  const wholes = pairs.map(([, before]) => Number(before));
  const rises = wholes.every((whole, i) => i === 0 || whole >= wholes[i - 1]) && wholes[0] !== wholes.at(-1);
  return !rises && pairs.every(([, , after]) => after.length <= 2 && after.length === pairs[0][2].length);
}
