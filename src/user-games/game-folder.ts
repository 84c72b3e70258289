import { readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { InputError, messageOf } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import { fileError } from '../files/text-file.ts';
import { isGameFile } from './catalogue.ts';
import { tellApart } from './shared-ids.ts';
import { UserGame } from './user-game.ts';

const MOST_GAMES = 100;
/** Files that lie beside games without being one: hidden files, tests, type declarations and tools' settings. */
const NOT_A_GAME = /^\.|\.(test|spec|d|config)\.[cm]?[jt]s$/i;

/** One file of those that `--games` names. If it is broken, `game` is a stand-in that shows the `error`. */
export interface ListedGame {
  readonly game: Game;
  readonly source: UserGame;
  readonly error?: string;
}

function filesAt(path: string): string[] {
  let names: string[] | undefined;
  try {
    names = statSync(path).isDirectory() ? readdirSync(path) : undefined;
  } catch (error) {
    throw fileError('read', path, error);
  }
  const files = names?.filter((name) => !NOT_A_GAME.test(name)).map((name) => join(path, name)) ?? [path];
  const games = files.filter(isGameFile).sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  if (games.length > 0) return games;
  throw new InputError(
    `${path} ${names ? 'holds no' : 'is not a'} TypeScript or JavaScript game.`,
    'Give --games a game file, or the folder that such files lie in.',
  );
}

async function list(path: string): Promise<ListedGame> {
  const source = new UserGame(path);
  try {
    return { game: await source.load(), source };
  } catch (error) {
    return { game: source.broken(error), source, error: messageOf(error) };
  }
}

/**
 * Loads each of these game files, and each game in these folders, in order of name. `loaded` is a game that is in the
 * menu already. A file that another imports, and that is no game itself, is left out.
 */
export async function loadGames(paths: readonly string[], loaded?: ListedGame): Promise<ListedGame[]> {
  const files = new Set(paths.flatMap(filesAt).map((file) => resolve(file)));
  if (files.size > MOST_GAMES) {
    throw new InputError(`--games names ${files.size} files, and the limit is ${MOST_GAMES}.`, 'Name fewer.');
  }
  const all = loaded ? [loaded] : [];
  for (const file of files) if (file !== loaded?.source.path) all.push(await list(file));
  tellApart(all);
  const imported = all.flatMap(({ source }) => source.files.filter((file) => file !== source.path));
  return all.filter((listed) => listed !== loaded && !(listed.error && imported.includes(listed.source.path)));
}
