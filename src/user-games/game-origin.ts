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

/** Stack traces name the bundle, and its source map leads back to the user's own files. */
export function bundleOrigin(path: string, { filename, map }: Bundle): GameOrigin {
  const name = shortPath(path);
  /** The line and the column count from 0. esbuild's own helper functions have no place in the user's files. */
  function placeAt(line: number, column: number): string | undefined {
    const entry = map.findEntry(line, column);
    if (!('originalLine' in entry) || entry.generatedLine !== line) return undefined;
    const source = fileURLToPath(new URL(entry.originalSource, pathToFileURL(filename)));
    return `${shortPath(source)}, line ${entry.originalLine + 1}`;
  }
  return {
    name,
    placeIn: (stack) =>
      framesOf(stack)
        .flatMap(({ file, line, column }) => (file === filename && placeAt(line - 1, column - 1)) || [])
        .at(0) ?? name,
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
    placeIn(stack) {
      // Below the watchdog's frame lies the program that started the game.
      const [inside] = stack.split(new RegExp(`at (?:\\S+\\.)?${watched.name} \\(`));
      const frame = framesOf(inside).find(({ file }) => !isOurs(file));
      return frame ? `${shortPath(frame.file)}, line ${frame.line}` : name;
    },
  };
}
