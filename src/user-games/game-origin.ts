// Finds the file and line of a user's own code in a stack trace.
import type { SourceMap } from 'node:module';
import { relative } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Game } from '../core/game.ts';
import { packagePath } from '../files/package-path.ts';
import { watched } from './watchdog.ts';

/** Where a game's code lies. */
export interface GameOrigin {
  /** The file, or for a game that was given as an object, its title. */
  readonly name: string;
  /** `FILE, line N` for the innermost frame of a stack trace that is the game's own, or else `name`. */
  placeIn(stack: string): string;
  /** The same for the function that has this text. */
  placeOf(text: string): string;
}

/** A game's file, with the files that it imports, as one script. */
export interface Bundle {
  readonly code: string;
  /** What stack traces and debuggers call the script. */
  readonly filename: string;
  readonly map: SourceMap;
}

export function shortPath(path: string): string {
  const near = relative('.', path);
  return near.startsWith('..') ? path : near;
}

/** A line of a V8 stack trace, with the file, line and column that it names. */
const STACK_FRAME = /^\s+at (?:async )?(?:.*? \()?(.+?):(\d+):(\d+)\)?$/;

function framesOf(stack: string): { file: string; line: number; column: number }[] {
  return stack.split('\n').flatMap((text) => {
    const [, file, line, column] = STACK_FRAME.exec(text) ?? [];
    return file
      ? [{ file: file.startsWith('file:') ? fileURLToPath(file) : file, line: Number(line), column: Number(column) }]
      : [];
  });
}

function sourcePlace({ filename }: Bundle, source: string, line: number): string {
  return `${shortPath(fileURLToPath(new URL(source, pathToFileURL(filename))))}, line ${line}`;
}

/** A `let` or a `var` at the start of a line, or a `const` that holds something empty, which is there to be filled. */
const TOP_LEVEL_VARIABLE = /^(export )?(let |var |const .*= *(\[\]|\{\}|new (Map|Set)\b))/;

/** The place of the first top-level variable that seems meant to change. */
export function topLevelVariableIn(bundle: Bundle): string | undefined {
  const { sources, sourcesContent } = bundle.map.payload;
  const lines = sourcesContent.map((text) => text.split('\n').findIndex((line) => TOP_LEVEL_VARIABLE.test(line)));
  const file = lines.findIndex((line) => line >= 0);
  return file < 0 ? undefined : sourcePlace(bundle, sources[file], lines[file] + 1);
}

/** Stack traces name the bundle, and its source map leads back to the user's own files. */
export function bundleOrigin(path: string, bundle: Bundle): GameOrigin {
  const { code, filename, map } = bundle;
  const name = shortPath(path);
  /** The line and the column count from 0. esbuild's own helper functions have no place in the user's files. */
  function placeAt(line: number, column: number): string | undefined {
    const entry = map.findEntry(line, column);
    if (!('originalLine' in entry) || entry.generatedLine !== line) return undefined;
    return sourcePlace(bundle, entry.originalSource, entry.originalLine + 1);
  }
  return {
    name,
    placeIn: (stack) =>
      framesOf(stack)
        .flatMap(({ file, line, column }) => (file === filename && placeAt(line - 1, column - 1)) || [])
        .at(0) ?? name,
    placeOf(text) {
      const [before, after] = code.split(text, 2);
      const lines = before.split('\n');
      return (after !== undefined && placeAt(lines.length - 1, lines[lines.length - 1].length)) || name;
    },
  };
}

const OWN_CODE = [packagePath('src/'), packagePath('dist/')];

/** A game that a program gave as an object has no file that we know of, so its code is whatever is not ours. */
export function objectOrigin(game: Partial<Game> | undefined): GameOrigin {
  const name = typeof game?.title === 'string' ? game.title : 'The game';
  const isOurs = (file: string): boolean =>
    OWN_CODE.some((folder) => file.startsWith(folder)) || /^node:|<anonymous>|node_modules/.test(file);
  return {
    name,
    placeOf: () => name,
    placeIn(stack) {
      // Below the watchdog's frame lies the program that started the game.
      const [inside] = stack.split(new RegExp(`at (?:\\S+\\.)?${watched.name} \\(`));
      const frame = framesOf(inside).find(({ file }) => !isOurs(file));
      return frame ? `${shortPath(frame.file)}, line ${frame.line}` : name;
    },
  };
}
