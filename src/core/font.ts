// The matrix's font: capitals 5 pixels high, with accents drawn above or below them. Text is split into letters and
// accents by Unicode's own decomposition (NFKD), so one table of accents serves every language that uses them.
import { quote } from './text.ts';

/** Each glyph is five rows, top first. Most are 3 wide; M, N and W need more to be told apart. */
const GLYPHS: Record<string, string> = {
  A: '.#. #.# ### #.# #.#',
  B: '##. #.# ##. #.# ##.',
  C: '.## #.. #.. #.. .##',
  D: '##. #.# #.# #.# ##.',
  E: '### #.. ##. #.. ###',
  F: '### #.. ##. #.. #..',
  G: '.## #.. #.# #.# .##',
  H: '#.# #.# ### #.# #.#',
  I: '### .#. .#. .#. ###',
  J: '..# ..# ..# #.# .#.',
  K: '#.# #.# ##. #.# #.#',
  L: '#.. #.. #.. #.. ###',
  M: '#...# ##.## #.#.# #...# #...#',
  N: '#..# ##.# #.## #..# #..#',
  O: '.#. #.# #.# #.# .#.',
  P: '##. #.# ##. #.. #..',
  Q: '.#. #.# #.# ##. .##',
  R: '##. #.# ##. #.# #.#',
  S: '.## #.. .#. ..# ##.',
  T: '### .#. .#. .#. .#.',
  U: '#.# #.# #.# #.# ###',
  V: '#.# #.# #.# #.# .#.',
  W: '#...# #...# #.#.# ##.## #...#',
  X: '#.# #.# .#. #.# #.#',
  Y: '#.# #.# .#. .#. .#.',
  Z: '### ..# .#. #.. ###',
  0: '### #.# #.# #.# ###',
  1: '.#. ##. .#. .#. ###',
  2: '### ..# ### #.. ###',
  3: '### ..# .## ..# ###',
  4: '#.# #.# ### ..# ..#',
  5: '### #.. ### ..# ###',
  6: '### #.. ### #.# ###',
  7: '### ..# ..# .#. .#.',
  8: '### #.# ### #.# ###',
  9: '### #.# ### ..# ###',
  ' ': '. . . . .',
  '.': '. . . . #',
  ':': '. # . # .',
  '!': '# # # . #',
  "'": '# # . . .',
  '-': '.. .. ## .. ..',
  '+': '... .#. ### .#. ...',
  '%': '#.# ..# .#. #.. #.#',
  '?': '##. ..# .#. ... .#.',
  Æ: '.#### #.#.. ##### #.#.. #.###',
  Œ: '.#### #.#.. #.### #.#.. .####',
  Ø: '.##.# #..#. #.#.# .#..# #.##.',
  Ð: '.##. .#.# ##.# .#.# .##.',
  Ł: '.#.. .##. ##.. .#.. .###',
  Þ: '#.. ##. #.# ##. #..',
  Ħ: '.#.#. ##### .###. .#.#. .#.#.',
  Б: '### #.. ##. #.# ##.',
  Г: '### #.. #.. #.. #..',
  Ґ: '..# ### #.. #.. #..',
  Д: '..##. .#.#. .#.#. ##### #...#',
  Ђ: '###. .#.. .### .#.# ..#.',
  Є: '.### #... ###. #... .###',
  Ж: '#.#.# #.#.# .###. #.#.# #.#.#',
  З: '##. ..# .#. ..# ##.',
  И: '#..# #..# #.## ##.# #..#',
  Л: '.## #.# #.# #.# #.#',
  Љ: '.##.. #.#.. #.### #.#.# #.###',
  Њ: '#.#.. #.#.. ##### #.#.# #.###',
  П: '### #.# #.# #.# #.#',
  Ћ: '###. .#.. .### .#.# .#.#',
  У: '#.# #.# .## ..# ##.',
  Ф: '.###. #.#.# #.#.# .###. ..#..',
  Ц: '#.#. #.#. #.#. #### ...#',
  Ч: '#.# #.# .## ..# ..#',
  Џ: '#.# #.# #.# ### .#.',
  Ш: '#.#.# #.#.# #.#.# #.#.# #####',
  Щ: '#.#.# #.#.# #.#.# ##### ....#',
  Ъ: '##.. .#.. .##. .#.# .##.',
  Ы: '#...# #...# ##..# #.#.# ##..#',
  Ь: '#.. #.. ##. #.# ##.',
  Э: '###. ...# .### ...# ###.',
  Ю: '#..#. #.#.# ###.# #.#.# #..#.',
  Я: '.## #.# .## #.# #.#',
  ',': '.. .. .. .# #.',
  ';': '.. .# .. .# #.',
  '"': '#.# #.# ... ... ...',
  '`': '#. .# .. .. ..',
  '&': '.#.. #.#. .#.. #.#. .#.#',
  '/': '..# ..# .#. #.. #..',
  '\\': '#.. #.. .#. ..# ..#',
  '(': '.# #. #. #. .#',
  ')': '#. .# .# .# #.',
  '[': '## #. #. #. ##',
  ']': '## .# .# .# ##',
  '{': '.## .#. ##. .#. .##',
  '}': '##. .#. .## .#. ##.',
  '<': '..# .#. #.. .#. ..#',
  '>': '#.. .#. ..# .#. #..',
  '=': '... ### ... ### ...',
  '*': '#.# .#. #.# ... ...',
  _: '... ... ... ... ###',
  '|': '# # # # #',
  '^': '.#. #.# ... ... ...',
  '~': '.... .#.# #.#. .... ....',
  '#': '.#.#. ##### .#.#. ##### .#.#.',
  '@': '.###. #...# #.### #.##. .#...',
  $: '.#### #.#.. .###. ..#.# ####.',
  '£': '.##. #... ###. .#.. ####',
  '€': '..## .#.. ###. .#.. ..##',
  '¡': '# . # # #',
  '¿': '.#. ... .#. #.. .##',
  '°': '### #.# ### ... ...',
  '×': '... #.# .#. #.# ...',
  '·': '. . # . .',
  '♥': '.#.#. ##### ##### .###. ..#..',
};

/** Characters that are drawn as another is. */
const ALIASES: Record<string, string> = {
  ...Object.fromEntries([...'АВЕЅІЈКМНОРСТХ'].map((cyrillic, index) => [cyrillic, 'ABESIJKMHOPCTX'[index]])),
  Đ: 'Ð',
  Ŋ: 'N',
  Ŧ: 'T',
  ẞ: 'B',
  '‘': "'",
  '’': "'",
  '‚': ',',
  '“': '"',
  '”': '"',
  '„': '"',
  '«': '<',
  '»': '>',
  '‐': '-',
  '–': '-',
  '—': '-',
  '−': '-',
  '⁄': '/',
  '•': '·',
  '❤': '♥',
};

/** Unicode's combining accents, top row first. Where only one row fits above a letter, the first is drawn. */
const ACCENTS_ABOVE: Record<string, string> = {
  '\u0300': '#.. .#.', // grave
  '\u0301': '..# .#.', // acute
  '\u0302': '.#. #.#', // circumflex
  '\u0303': '.## ##.', // tilde
  '\u0304': '###', // macron
  '\u0306': '#.# ###', // breve
  '\u0307': '.#.', // dot
  '\u0308': '#.#', // diaeresis
  '\u030a': '.## .##', // ring
  '\u030b': '#.# #.#', // double acute
  '\u030c': '#.# .#.', // caron
};

const ACCENTS_BELOW: Record<string, string> = {
  '\u0323': '.#.', // dot
  '\u0326': '.#. #..', // comma
  '\u0327': '.#. ##.', // cedilla
  '\u0328': '.#. .##', // ogonek
};

/** One character's shape, as rows in which `#` is lit. */
interface Glyph {
  readonly rows: readonly string[];
  readonly above?: readonly string[];
  readonly below?: readonly string[];
}

const rowsOf = (table: Record<string, string>): Map<string, string[]> =>
  new Map(Object.entries(table).map(([character, rows]) => [character, rows.split(' ')]));

const [LETTERS, ABOVE, BELOW] = [GLYPHS, ACCENTS_ABOVE, ACCENTS_BELOW].map(rowsOf);
const UNKNOWN = GLYPHS['?'].split(' ');

function lookUpGlyphs(text: string): Glyph[] {
  const glyphs: Glyph[] = [];
  for (const character of text.normalize('NFKD').toUpperCase().replace(/\s/g, ' ')) {
    const letter = !LETTERS.has(character) && /\p{M}/u.test(character) ? glyphs.pop() : undefined;
    glyphs.push(
      letter
        ? { ...letter, above: ABOVE.get(character) ?? letter.above, below: BELOW.get(character) ?? letter.below }
        : { rows: LETTERS.get(ALIASES[character] ?? character) ?? UNKNOWN },
    );
  }
  return glyphs;
}

/** The characters of a text that the font lacks, each once. */
export function undrawable(text: string): string[] {
  const lacks = (character: string): boolean => lookUpGlyphs(character).some(({ rows }) => rows === UNKNOWN);
  return [...new Set(text)].filter((character) => !/\p{M}/u.test(character) && lacks(character));
}

/** A warning for a text that is meant for the matrix, if the font lacks any of it. `what` says which text it is. */
export function fontWarnings(what: string, text: string): string[] {
  const lacking = undrawable(text);
  if (lacking.length === 0) return [];
  return [
    `The matrix shows ? for ${quote(lacking.join(' '))} in ${what}. Its font has only Latin and Cyrillic letters.`,
  ];
}

export function isDrawable(text: string): boolean {
  return glyphsOf(text).every(({ rows }) => rows !== UNKNOWN);
}

/** The same few texts are drawn in every tick, so their glyphs are kept. The cache is emptied when it is full. */
const glyphCache = new Map<string, readonly Glyph[]>();
const MAX_CACHED_TEXTS = 64;

/** Small letters are drawn as capitals, and a character that the font lacks as a question mark. */
export function glyphsOf(text: string): readonly Glyph[] {
  let glyphs = glyphCache.get(text);
  if (!glyphs) {
    glyphs = lookUpGlyphs(text);
    if (glyphCache.size === MAX_CACHED_TEXTS) glyphCache.clear();
    glyphCache.set(text, glyphs);
  }
  return glyphs;
}
