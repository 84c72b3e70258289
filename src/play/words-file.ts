// Reads a file of the words that a stand's visitors see. The languages that pixelrig ships are such files, in words/.
import * as z from 'zod/mini';
import { InputError } from '../core/errors.ts';
import { listOf, quote } from '../core/text.ts';
import { ENGLISH_ALPHABET, PLACEHOLDER, type Words } from '../core/words.ts';
import { packagePath } from '../files/package-path.ts';
import { choice, named, optional, scalar, section } from '../rig/fields.ts';
import type { KeyProblem } from '../rig/rig-error.ts';
import { readVersionedYaml } from './versioned-yaml.ts';

const VERSION = 1;
const SHIPPED = ['hu', 'ro', 'sr'];
/** Each further placeholder multiplies the ways in which a text might match. */
const MOST_PLACEHOLDERS = 5;

const FORMAT = {
  noun: 'file of words',
  subject: 'The file',
  version: VERSION,
  maxBytes: 256 * 1024,
  schema: section({
    version: choice([VERSION]),
    language: scalar('Give its code, such as de or pt-BR.', (text) => /^[a-z]{2,3}(-\w{2,8})*$/i.exec(text)?.[0]),
    alphabet: optional(
      scalar('Give up to 100 letters, and nothing else.', (text) => {
        return /^\p{L}{1,100}$/u.exec(text.normalize().replace(/\s/g, ''))?.[0].toUpperCase();
      }),
    ),
    words: named(z.nullable(scalar('Give text, in quotes if it starts with a {placeholder}.', (text) => text))),
  }),
};

function phraseProblems([english, translation]: [string, string]): KeyProblem[] {
  const problem = (cause: string, remedy: string) => [{ path: ['words', english], cause, remedy }];
  const placeholders: string[] = english.match(PLACEHOLDER) ?? [];
  if (placeholders.length > MOST_PLACEHOLDERS || english.includes('}{') || english === placeholders[0]) {
    const remedy = `Use up to ${MOST_PLACEHOLDERS} placeholders, each beside some text.`;
    return problem(`${quote(english)} could match too many texts.`, remedy);
  }
  const unknown = translation.match(PLACEHOLDER)?.find((placeholder) => !placeholders.includes(placeholder));
  if (unknown === undefined) return [];
  return problem(`The English ${quote(english)} has no ${quote(unknown)}.`, 'Keep its placeholders as they are.');
}

/** `base` gives what the file leaves out or leaves empty, for the language that the file names. */
async function readWords(path: string, base?: (language: string) => Promise<Words | undefined>): Promise<Words> {
  const { contents, refuse } = await readVersionedYaml(path, FORMAT);
  const given = Object.entries(contents.words).filter((entry): entry is [string, string] => Boolean(entry[1]));
  const problems = given.flatMap(phraseProblems);
  if (problems.length > 0) throw refuse(problems);
  const { language } = contents;
  const { alphabet = ENGLISH_ALPHABET, phrases } = (await base?.(language)) ?? {};
  return {
    language,
    alphabet: [...new Set(contents.alphabet ?? alphabet)].join(''),
    phrases: { ...phrases, ...Object.fromEntries(given) },
  };
}

async function shippedWords(language: string): Promise<Words | undefined> {
  const code = language.toLowerCase();
  return SHIPPED.includes(code) ? readWords(packagePath(`words/${code}.yaml`)) : undefined;
}

/** The words of a stand's `language`, which is a code or else the file at `path`. English needs none. */
export async function loadWords(language: string, path: string): Promise<Words | undefined> {
  if (/[./\\]/.test(language)) return readWords(path, shippedWords);
  const words = await shippedWords(language);
  if (words || language.toLowerCase() === 'en') return words;
  throw new InputError(
    `There are no words for the language ${quote(language)}.`,
    `Choose ${listOf(['en', ...SHIPPED], 'or')}, or give the path of a file of words, such as ./de.yaml.`,
  );
}
