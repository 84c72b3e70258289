// Reads a YAML file that a user wrote, and finds the line of any key in it, so that a problem can be shown where it is.
import {
  type Document,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Pair,
  parseDocument,
  visit,
  type YAMLError,
  type YAMLMap,
} from 'yaml';
import { InputError, messageOf } from '../core/errors.ts';
import { plain } from '../rig/fields.ts';
import { type KeyPath, type KeyProblem, RigError } from '../rig/rig-error.ts';

interface YamlFile {
  readonly data: unknown;
  /** The same problems in the order of their lines, each cause starting with the file's name and the line. */
  place(problems: readonly KeyProblem[]): KeyProblem[];
  refuse(problems: readonly KeyProblem[]): RigError;
}

const LINE_REMEDY = 'Write each line as "key: value", and indent the keys of one part alike.';

const SYNTAX_PROBLEMS: Partial<Record<YAMLError['code'], readonly [cause: string, remedy: string]>> = {
  TAB_AS_INDENT: ['This line is indented with a tab.', 'Indent with spaces.'],
  MULTIPLE_DOCS: ['A second document starts here.', 'Keep one document to a file.'],
};

function syntaxProblem(error: YAMLError): readonly [cause: string, remedy: string] {
  return SYNTAX_PROBLEMS[error.code] ?? [`This is not valid YAML (${error.message}).`, LINE_REMEDY];
}

/** For each section of a file, its key-value pairs by their normalised keys. */
type KeyIndex = Map<YAMLMap, Map<string, Pair>>;

/**
 * Indexes every key. `at` words the file and line of an offset.
 * It throws for a key that is given twice, or is not a word.
 */
function indexKeys(document: Document, at: (offset: number) => string): KeyIndex {
  const index: KeyIndex = new Map();
  visit(document, {
    Pair(_, pair, path) {
      const { key } = pair;
      const place = (): string => at(isNode(key) ? (key.range?.[0] ?? 0) : 0);
      // Turning a nested key into text would take the library minutes.
      if (isCollection(key)) throw new InputError(`${place()} A key cannot be a list or a section.`, LINE_REMEDY);
      const section = path.at(-1);
      if (!isScalar(key) || !isMap(section)) return;
      const pairs = index.get(section) ?? new Map<string, Pair>();
      if (pairs.has(plain(key.value)))
        throw new InputError(`${place()} This key is given twice.`, 'Remove one of the two.');
      index.set(section, pairs.set(plain(key.value), pair));
    },
  });
  return index;
}

/** Where a key is written; for one that is missing, where the section that should hold it is. */
function offsetOf(document: Document, index: KeyIndex, path: KeyPath): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const key of path) {
    const pair = isMap(node) ? index.get(node)?.get(plain(key)) : undefined;
    node = isSeq(node) ? node.items[Number(key)] : pair?.value;
    const written = pair?.key ?? node;
    if (isNode(written) && written.range) offset = written.range[0];
  }
  return offset;
}

function dataOf(document: Document, fileName: string): unknown {
  try {
    return document.toJS();
  } catch (error) {
    throw new InputError(`${fileName}: ${messageOf(error)}.`, 'Write the values out in full.');
  }
}

/** Lines that were copied from a web page may have no-break spaces in their indent, and after their key. */
function withPlainSpaces(text: string): string {
  return text.replace(/^[ \u00a0]*(\w+:[ \u00a0]*)?/gm, (start) => start.replaceAll('\u00a0', ' '));
}

/** It throws an InputError for text that is not YAML, or that gives a key twice. */
export function parseYaml(text: string, fileName: string): YamlFile {
  const lineCounter = new LineCounter();
  const document = parseDocument(withPlainSpaces(text), {
    lineCounter,
    prettyErrors: false,
    logLevel: 'error',
    // The library compares every key with every other, which takes seconds for thousands. indexKeys checks instead.
    uniqueKeys: false,
  });
  const at = (offset: number): string => `${fileName}, line ${lineCounter.linePos(offset).line}:`;
  if (document.errors.length > 0) {
    const [cause, remedy] = syntaxProblem(document.errors[0]);
    throw new InputError(`${at(document.errors[0].pos[0])} ${cause}`, remedy);
  }
  const index = indexKeys(document, at);
  const place = (problems: readonly KeyProblem[]): KeyProblem[] =>
    problems
      .map((problem) => ({ problem, offset: offsetOf(document, index, problem.path) }))
      .sort((a, b) => a.offset - b.offset)
      .map(({ problem, offset }) => ({ ...problem, cause: `${at(offset)} ${problem.cause}` }));
  return { data: dataOf(document, fileName), place, refuse: (problems) => new RigError(place(problems)) };
}
