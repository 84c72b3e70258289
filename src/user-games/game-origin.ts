// Finds the file and line of a user's own code in a stack trace.
import type { SourceMap } from 'node:module';
import { relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Game } from '../core/game.ts';

/** Where a game's code lies. */
export interface GameOrigin {
  /** The file, or for a game that was given as an object, its title. */
  readonly name: string;
  /** `FILE, line N` for the innermost frame of a stack trace that is the game's own. */
  placeIn(stack: string): string | undefined;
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

let bundles = 0;

/** A name for stack traces to give the bundle of this file, which differs from that of each earlier version. */
export function newBundleName(path: string): string {
  return `${path}.bundle-${++bundles}`;
}

/** Stack traces name the bundle, and its source map leads back to the user's own files. */
export function bundleOrigin(path: string, bundleName: string, map: SourceMap): GameOrigin {
  return {
    name: shortPath(path),
    placeIn(stack) {
      for (const { file, line, column } of framesOf(stack)) {
        if (file !== bundleName) continue;
        const entry = map.findEntry(line - 1, column - 1);
        // esbuild's own helper functions have no place in the user's files.
        if (!('originalLine' in entry) || entry.generatedLine !== line - 1) continue;
        return `${shortPath(resolve(entry.originalSource))}, line ${entry.originalLine + 1}`;
      }
      return undefined;
    },
  };
}

const OWN_CODE = fileURLToPath(new URL('..', import.meta.url));

/** A game that a program gave as an object has no file that we know of, so its code is whatever is not ours. */
export function objectOrigin(game: Partial<Game> | undefined): GameOrigin {
  return {
    name: typeof game?.title === 'string' ? game.title : 'The game',
    placeIn(stack) {
      for (const [depth, { file, line }] of framesOf(stack).entries()) {
        // Below the watchdog's frames lies the program that started the game. The top one is its note of a stall.
        if (depth > 0 && /watchdog\.[jt]s$/.test(file)) return undefined;
        const foreign = file.startsWith(OWN_CODE) || /^node:|<anonymous>|node_modules/.test(file);
        if (!foreign) return `${shortPath(file)}, line ${line}`;
      }
      return undefined;
    },
  };
}

/** Whose code a stack trace passes through: any version of a game's file, or else pixelrig, or else neither. */
export function codeIn(stack: string): 'game' | 'pixelrig' | undefined {
  const files = framesOf(stack).map(({ file }) => file);
  if (files.some((file) => /\.bundle-\d+$/.test(file))) return 'game';
  return files.some((file) => file.startsWith(OWN_CODE)) ? 'pixelrig' : undefined;
}
