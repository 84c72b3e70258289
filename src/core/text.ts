import leven from 'leven';
import { pointOf, type Size } from './grid.ts';

/** Users' text with its control and direction characters made visible, so that it cannot drive a terminal. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, '\ufffd');
}

/** Users' text, short and in quotes, for an error. */
export function quote(text: string, maxLength = 40): string {
  return `"${printable(text.length > maxLength ? `${text.slice(0, maxLength)}…` : text)}"`;
}

/** Joins items as in a sentence: `a`, `a or b`, `a, b or c`. */
export function listOf(items: readonly (string | number)[], joiner: 'and' | 'or'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${joiner} ${items.at(-1)}`;
}

/** A count with its noun: `1 mine`, `2 mines`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** A cell's place in words, with rows and columns counted from 1. */
export function placeOf(size: Size, cell: number): string {
  const { x, y } = pointOf(size, cell);
  return `row ${y + 1}, column ${x + 1}`;
}

/** The known word that `word` is probably a typing mistake for, by Levenshtein distance. */
export function nearestWord(word: string, known: readonly string[]): string | undefined {
  const typed = word.slice(0, 64).toLowerCase();
  const ranked = known
    .map((candidate) => {
      const lower = candidate.toLowerCase();
      const related = typed.length > 2 && (lower.startsWith(typed) || typed.startsWith(lower));
      return { candidate, distance: Math.min(leven(typed, lower), related ? 2 : Infinity) };
    })
    .sort((a, b) => a.distance - b.distance);
  return ranked[0]?.distance <= Math.max(2, typed.length / 3) ? ranked[0].candidate : undefined;
}

/** A time in minutes and whole seconds, such as `1:05`. */
export function durationText(seconds: number): string {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}

/** Wraps `tell` so that it gets each text only the first time. */
export function onceEach(tell: (text: string) => void): (text: string) => void {
  const told = new Set<string>();
  return (text) => {
    if (!told.has(text)) tell(text);
    told.add(text);
  };
}

/** A regular expression's source that matches this text literally. */
export function literalPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}
