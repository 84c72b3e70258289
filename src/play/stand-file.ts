// Reads a stand file, and loads the games and the logo that it names. It has a rig file's syntax and kinds of value.

import { dirname, resolve } from 'node:path';
import * as z from 'zod/mini';
import { InputError } from '../core/errors.ts';
import { type Game, resolveOptions } from '../core/game.ts';
import type { Size } from '../core/grid.ts';
import { flagOf, type Options, readOptions, type Setting } from '../core/settings.ts';
import { listOf, nearestWord, quote } from '../core/text.ts';
import type { Stand, StandGame } from '../engine/stand.ts';
import { nameOf, readTextFile } from '../files/text-file.ts';
import { fitImage } from '../images/fit-image.ts';
import { readImageFile } from '../images/read-image.ts';
import {
  choice,
  isSection,
  line,
  list,
  named,
  number,
  optional,
  orElse,
  plain,
  problemsIn,
  scalar,
  section,
  valueAt,
} from '../rig/fields.ts';
import type { KeyPath, KeyProblem } from '../rig/rig-error.ts';
import { parseYaml } from '../rig-file/yaml-file.ts';
import { builtInGame, GAMES, gameFile, isGameFile } from '../user-games/catalogue.ts';
import type { ListedGame } from '../user-games/game-folder.ts';
import { variantOf } from './high-score.ts';

const STAND_FILE = { what: 'a stand file', maxBytes: 64 * 1024 };
const VERSION = 1;
const MOST_GAMES = 30;
const DEFAULTS = { title: 'Come and play', idleSeconds: 45 };

export interface LoadedStand {
  readonly stand: Stand;
  /** Those of its games that came from the user's own files. */
  readonly userGames: readonly ListedGame[];
}

const gameSection = section({
  game: line(1000),
  options: optional(named(scalar('Give a number, a word, true or false.', (text) => text))),
});

/** A game with no options may be given by its name alone, and `options` may be left empty. */
function asGameSection(written: unknown): unknown {
  if (typeof written === 'string') return { game: written };
  return isSection(written)
    ? Object.fromEntries(Object.entries(written).filter(([, value]) => value !== null))
    : written;
}

const SCHEMA = section({
  version: choice([VERSION]),
  title: orElse(line(60), DEFAULTS.title),
  logo: optional(line(1000)),
  idleSeconds: orElse(number(2, 3600), DEFAULTS.idleSeconds),
  games: optional(list(z.pipe(z.transform(asGameSection), gameSection), '[dragon, mines]')),
});

/**
 * Checks the file's version. That is done first,
 * since a newer file's keys would otherwise be reported as typing problems.
 */
function versionProblem(data: unknown): KeyProblem | undefined {
  const remedy = `A stand file starts with "version: ${VERSION}".`;
  if (!isSection(data))
    return { path: [], cause: data === null ? 'The file is empty.' : 'This is not a stand file.', remedy };
  const version = valueAt(data, 'version');
  if (version === undefined) return { path: [], cause: 'There is no version.', remedy };
  if (!(Number(version) > VERSION)) return undefined;
  const cause = `This stand file is version ${Number(version)}, and this pixelrig reads version ${VERSION}.`;
  return { path: ['version'], cause, remedy: 'Update pixelrig.' };
}

/** The games check their settings in the words of the command line, and a stand file has keys in place of flags. */
function withKeys(text: string, settings: readonly Setting[] = []): string {
  return text.replace(/--[a-z-]+/g, (flag) => settings.find(({ key }) => flagOf(key) === flag)?.key ?? flag);
}

function readSetting({ title, settings = [] }: Game, written: string, text: string): Options {
  const setting = settings.find(({ key }) => plain(key) === plain(written));
  if (setting) {
    const value =
      setting.type === 'switch' ? text.replace(/^(yes|on)$/i, 'true').replace(/^(no|off)$/i, 'false') : text;
    return readOptions([setting], { [setting.key]: value });
  }
  const keys = settings.map(({ key }) => key);
  const near = nearestWord(written, keys);
  const known = keys.length > 0 ? `It takes ${listOf(keys, 'and')}.` : 'It has no settings.';
  throw new InputError(`${title} has no setting ${quote(written)}.`, near ? `Did you mean ${near}?` : known);
}

function offer(game: Game, options: Options, matrix: Size): StandGame {
  return {
    game,
    options: resolveOptions(game, { ...game.menuDefaults?.(matrix), ...options }, matrix),
    title: game.title,
  };
}

/** Where a stand offers a game more than once, its settings tell the lines apart. */
function withDistinctTitles(games: readonly StandGame[], matrix: Size): StandGame[] {
  return games.map((offered) =>
    games.some((other) => other !== offered && other.game === offered.game)
      ? { ...offered, title: `${offered.title}, ${variantOf({ ...offered, matrix })}` }
      : offered,
  );
}

/** Loads what a stand file names, and gathers the problems so that all of them can be told at once. */
class StandLoader {
  readonly problems: KeyProblem[] = [];
  readonly userGames: ListedGame[] = [];

  constructor(
    private readonly folder: string,
    private readonly matrix: Size,
  ) {}

  logo(name: string): Promise<Stand['logo']> {
    return this.at(['logo'], undefined, async () => {
      const { stills, ...file } = await readImageFile(this.pathOf(name), (bitmap) => fitImage(bitmap, this.matrix));
      return { frame: stills[0].picture, ...file };
    });
  }

  async game(index: number, name: string, written: Readonly<Record<string, string>>): Promise<StandGame | undefined> {
    const game = await this.at(['games', index], undefined, () => this.find(name));
    if (!game) return undefined;
    const options: Options = {};
    for (const [key, text] of Object.entries(written)) {
      Object.assign(options, await this.at(['games', index, 'options', key], game, () => readSetting(game, key, text)));
    }
    return this.at(['games', index], game, () => offer(game, options, this.matrix));
  }

  /** A file that was written on Windows may have backslashes. */
  private pathOf(name: string): string {
    return resolve(this.folder, name.replaceAll('\\', '/'));
  }

  private async find(name: string): Promise<Game> {
    if (!isGameFile(name)) return builtInGame(name);
    const source = await gameFile(this.pathOf(name));
    const loaded = this.userGames.find((other) => other.source.path === source.path);
    if (loaded) return loaded.game;
    const game = await source.load();
    const taken = this.userGames.some((other) => other.game.id === game.id);
    this.userGames.push({ game, source });
    if (!taken) return game;
    throw new InputError(
      `${nameOf(name)} has the id "${game.id}", and so has a game above it.`,
      'Choose another, so that their scores are kept apart.',
    );
  }

  /** Notes an InputError from `work` as a problem at this place in the file. */
  private async at<T>(path: KeyPath, game: Game | undefined, work: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const [cause, remedy] = [error.reason, error.remedy].map((text) => withKeys(text, game?.settings));
      this.problems.push({ path, cause, remedy });
      return undefined;
    }
  }
}

/** The stand that runs with no file: the built-in games, with the settings that suit the matrix. */
export function defaultStand(matrix: Size): Stand {
  return { ...DEFAULTS, games: GAMES.filter(({ show }) => !show).map((game) => offer(game, {}, matrix)) };
}

/** Paths in the file start from its own folder. It throws an InputError that gives the line of each problem. */
export async function loadStand(path: string, matrix: Size): Promise<LoadedStand> {
  const { data, refuse } = parseYaml(await readTextFile(path, STAND_FILE), nameOf(path));
  const wrongVersion = versionProblem(data);
  if (wrongVersion) throw refuse([wrongVersion]);
  const parsed = z.safeParse(SCHEMA, data, { reportInput: true });
  if (!parsed.success) {
    const problems = parsed.error.issues.flatMap(problemsIn);
    throw refuse(problems.map((problem) => ({ ...problem, cause: problem.cause.replace(/^The rig/, 'The stand') })));
  }
  const { title, idleSeconds, logo: logoName, games: listed } = parsed.data;
  if (listed && (listed.length === 0 || listed.length > MOST_GAMES)) {
    const remedy = `List from 1 to ${MOST_GAMES}, or leave games out to offer the built-in ones.`;
    throw refuse([{ path: ['games'], cause: `The stand has ${listed.length} games.`, remedy }]);
  }

  const loader = new StandLoader(dirname(path), matrix);
  const logo = logoName === undefined ? undefined : await loader.logo(logoName);
  const loaded: StandGame[] = [];
  for (const [index, { game, options = {} }] of (listed ?? []).entries()) {
    const offered = await loader.game(index, game, options);
    if (offered) loaded.push(offered);
  }
  if (loader.problems.length > 0) throw refuse(loader.problems);
  const games = listed ? withDistinctTitles(loaded, matrix) : defaultStand(matrix).games;
  return { stand: { title: title || DEFAULTS.title, logo, idleSeconds, games }, userGames: loader.userGames };
}
