// The visitors' language. As with gettext, the code speaks English and each English phrase is the key of its translation.
// Phrases are matched against finished text, so a game, the user's own included, needs no code to be translated.
import { literalPattern } from './text.ts';

export interface Words {
  /** A BCP 47 tag, such as `hu`. */
  readonly language: string;
  /** The letters that the stick offers for a name. */
  readonly alphabet: string;
  /** By their English, in any letter case. A `{placeholder}` stands for a number, or for another of the phrases. */
  readonly phrases: Readonly<Record<string, string>>;
}

export const ENGLISH_ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
export const PLACEHOLDER = /\{[^{}]*\}/g;
const MAX_CACHED_TEXTS = 512;

type Translate = (english: string) => string | undefined;

function patternOf([english, translation]: [string, string]) {
  const literals = english.split(PLACEHOLDER).map(literalPattern);
  const placeholders: string[] = english.match(PLACEHOLDER) ?? [];
  return { regExp: new RegExp(`^${literals.join('(.+?)')}$`, 'i'), placeholders, translation };
}

function translator({ phrases }: Words): Translate {
  const entries = Object.entries(phrases);
  const exact = new Map(entries.map(([english, translation]) => [english.toLowerCase(), translation]));
  // Of two phrases that match, the later wins.
  const patterns = entries
    .toReversed()
    .map(patternOf)
    .filter(({ placeholders }) => placeholders.length > 0);
  const cache = new Map<string, string | undefined>();

  function byPattern(english: string): string | undefined {
    for (const { regExp, placeholders, translation } of patterns) {
      const parts = regExp.exec(english)?.slice(1).map(translate);
      if (!parts || parts.includes(undefined)) continue;
      return translation.replace(PLACEHOLDER, (placeholder) => parts[placeholders.indexOf(placeholder)] ?? placeholder);
    }
    return undefined;
  }

  function translate(english: string): string | undefined {
    if (!/\p{L}/u.test(english)) return english;
    if (cache.has(english)) return cache.get(english);
    const found = exact.get(english.toLowerCase()) ?? byPattern(english);
    const translation = /^\p{Lu}/u.test(english) ? found?.replace(/^./u, (first) => first.toUpperCase()) : found;
    if (cache.size >= MAX_CACHED_TEXTS) cache.clear();
    cache.set(english, translation);
    return translation;
  }

  return translate;
}

const translators = new WeakMap<Words, Translate>();

/** English text in the visitors' language. With no `words`, or none for all of this text, it stays in English. */
export function say(words: Words | undefined, english: string): string {
  if (!words) return english;
  const translate = translators.get(words) ?? translator(words);
  translators.set(words, translate);
  return translate(english) ?? english;
}
