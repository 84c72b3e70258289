// Takes home folders and serial numbers out of a text that its user will publish. What this computer is known to have
// is removed by name, in each spelling that a log may hold. The rest, such as a board that was unplugged last week, is
// removed by the patterns that Linux, macOS and Windows use.
import { literalPattern } from '../../core/text.ts';

export interface PrivateFacts {
  /** Each folder, and the words to put in its place. */
  readonly folders: readonly (readonly [path: string, standIn: string])[];
  readonly userName?: string;
  readonly serialNumbers: readonly string[];
}

const HOME = '<home>';
const SERIAL = '<serial>';
/** A slash, a backslash that JSON may have doubled, or either as a URL has it. */
const SEPARATOR = String.raw`(?:[\\/]|%2F|%5C)+`;
const NOT_IN_A_WORD = String.raw`(?![\p{L}\p{N}])`;
/** A shorter serial number, such as 0001, is removed only where it stands alone, since it may occur by chance. */
const DISTINCTIVE_LENGTH = 6;
/** A serial number such as 0 tells nobody anything, and removing it would spoil every figure. */
const SHORTEST_SERIAL = 3;

const PATTERNS: readonly (readonly [RegExp, string])[] = [
  [
    new RegExp(String.raw`(?:\b[A-Z]:)?${SEPARATOR}(?:home|Users|Documents and Settings)${SEPARATOR}[^\\/"\n]+`, 'giu'),
    HOME,
  ],
  [/(\/dev\/serial\/by-id\/)[^\s",]+/g, `$1${SERIAL}`],
  [/(usbserial-?|usbmodem)[\w-]+/gi, `$1${SERIAL}`],
  [/("serialNumber":\s*")[^"]+/g, `$1${SERIAL}`],
  [/(VID_\w{4}[&+]PID_\w{4}[\\+]+)[^\s"]+/gi, `$1${SERIAL}`],
];

/** A pattern for a name as it is, with its accents composed or not, and as JSON or a URL would spell it. */
function spellingsOf(name: string): string {
  const spellings = [name.normalize('NFC'), name.normalize('NFD')].flatMap((text) => [
    text,
    JSON.stringify(text).slice(1, -1),
    encodeURI(text),
    encodeURIComponent(text),
  ]);
  return `(?:${[...new Set(spellings)].map(literalPattern).join('|')})`;
}

function folderRule([path, standIn]: PrivateFacts['folders'][number]): [RegExp, string][] {
  const names = path.split(/[\\/]/).filter((name) => name !== '' && !/^[A-Z]:$/i.test(name));
  if (names.length === 0) return [];
  const pattern = names.map((name) => SEPARATOR + spellingsOf(name)).join('');
  return [[new RegExp(String.raw`(?:\b[A-Z]:)?${pattern}${NOT_IN_A_WORD}`, 'giu'), standIn]];
}

function serialRule(serialNumber: string): [RegExp, string] {
  const pattern = spellingsOf(serialNumber);
  const alone = String.raw`(?<![\p{L}\p{N}:])${pattern}${NOT_IN_A_WORD}`;
  return [new RegExp(serialNumber.length < DISTINCTIVE_LENGTH ? alone : pattern, 'giu'), SERIAL];
}

export function redact(text: string, { folders, userName, serialNumbers }: PrivateFacts): string {
  const rules = [
    // Longer paths are replaced first, since one folder may lie inside another.
    ...folders.toSorted(([a], [b]) => b.length - a.length).flatMap(folderRule),
    ...PATTERNS,
    ...serialNumbers.filter(({ length }) => length >= SHORTEST_SERIAL).map(serialRule),
  ];
  // Paths outside the home folder may name the user too, as /media/NAME does.
  if (userName) rules.push([new RegExp(`(${SEPARATOR})${spellingsOf(userName)}(?=${SEPARATOR})`, 'giu'), '$1<user>']);
  return rules.reduce((redacted, [pattern, standIn]) => redacted.replace(pattern, standIn), text);
}
