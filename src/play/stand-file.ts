// Reads a stand file, and loads the games, the logo and the words that it names.

import { dirname, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod/mini';
import { InputError } from '../core/errors.ts';
import { fontWarnings } from '../core/font.ts';
import { type Game, resolveOptions } from '../core/game.ts';
import type { Size } from '../core/grid.ts';
import { flagOf, type Options, readOptions, type Setting } from '../core/settings.ts';
import { listOf, nearestWord, quote } from '../core/text.ts';
import { say, type Words } from '../core/words.ts';
import type { Stand, StandGame } from '../engine/stand.ts';
import { nameOf } from '../files/text-file.ts';
import { loadPicture } from '../images/picture.ts';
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
  scalar,
  section,
} from '../rig/fields.ts';
import type { Matrix } from '../rig/rig.ts';
import type { KeyPath, KeyProblem } from '../rig/rig-error.ts';
import { builtInGame, gameFile, isGameFile, withBuiltInGames } from '../user-games/catalogue.ts';
import type { ListedGame } from '../user-games/game-folder.ts';
import { tellApart } from '../user-games/shared-ids.ts';
import { variantOf } from './high-score.ts';
import { readVersionedYaml } from './versioned-yaml.ts';
import { loadWords } from './words-file.ts';

const VERSION = 1;
const MOST_GAMES = 30;
const DEFAULT_TITLE = 'Come and play';

export interface LoadedStand {
  readonly stand: Stand;
  /** Those of its games that came from the user's own files. */
  readonly userGames: readonly ListedGame[];
  /** What the organiser should know, such as text that the matrix cannot draw. */
  readonly warnings: readonly string[];
}

/** A line of the menu, with a title only if the file gives one. `given` holds the file's own options. */
type Offer = Omit<StandGame, 'title'> & { readonly title?: string; readonly given: Options };

const gameSection = section({
  game: line(1000),
  title: optional(line(60)),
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
  title: optional(line(60)),
  language: orElse(line(1000), 'en'),
  logo: optional(line(1000)),
  idleSeconds: orElse(number(2, 3600), 45),
  turnSeconds: optional(number(1, 3600)),
  games: optional(list(z.pipe(z.transform(asGameSection), gameSection), '[dragon, mines]')),
});

const FORMAT = { noun: 'stand file', subject: 'The stand', version: VERSION, maxBytes: 64 * 1024, schema: SCHEMA };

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

/** The options win over the game's defaults for the matrix. If the game refuses the mix, those give way, last first. */
function offer(game: Game, given: Options, matrix: Size): Offer {
  const defaults = Object.entries(game.menuDefaults?.(matrix) ?? {});
  for (;;) {
    try {
      return { game, given, options: resolveOptions(game, { ...Object.fromEntries(defaults), ...given }, matrix) };
    } catch (error) {
      if (!(error instanceof InputError && defaults.pop())) throw error;
    }
  }
}

/**
 * A file may list a game once with `noGuess: true`, say, and once without. If the defaults for the matrix make the two
 * lines alike, the second takes the game's plain default for that option.
 */
function apartFromTwin(offered: Offer, offers: readonly Offer[], matrix: Size): Offer {
  const { game, given, options } = offered;
  const twins = offers.filter((other) => other.game === game && isDeepStrictEqual(other.options, options));
  const plainDefaults = twins.flatMap((twin) => Object.keys(twin.given)).map((key) => [key, undefined]);
  return { ...offered, options: offer(game, { ...Object.fromEntries(plainDefaults), ...given }, matrix).options };
}

/** Where a stand offers a game more than once under its own title, its settings tell the lines apart. */
function withTitles(offers: readonly Offer[], matrix: Size, words?: Words): StandGame[] {
  return offers.map((offered) => {
    const twice = offers.some((other) => other !== offered && other.game === offered.game && !other.title);
    const parts = [offered.game.title, ...(twice ? variantOf({ ...offered, matrix }).split(', ') : [])];
    const { game, options, byDefault } = offered;
    return { game, options, byDefault, title: offered.title || parts.map((part) => say(words, part)).join(', ') };
  });
}

/** Loads what a stand file names, and gathers the problems so that all of them can be told at once. */
class StandLoader {
  readonly problems: KeyProblem[] = [];
  readonly warnings: string[] = [];
  readonly userGames: ListedGame[];
  /** The games that the file has named so far. */
  private readonly named: Game[] = [];

  constructor(
    private readonly folder: string,
    private readonly matrix: Matrix,
    others: readonly ListedGame[],
  ) {
    this.userGames = [...others];
  }

  logo(name: string): Promise<Stand['logo']> {
    return this.at(['logo'], undefined, async () => {
      const { frames, forPage, warnings } = await loadPicture(this.pathOf(name), this.matrix);
      this.warnings.push(...warnings);
      return { frame: frames[0], ...forPage };
    });
  }

  words(language: string): Promise<Words | undefined> {
    return this.at(['language'], undefined, () => loadWords(language, this.pathOf(language)));
  }

  async games(listed: readonly z.output<typeof gameSection>[]): Promise<Offer[]> {
    if (listed.length === 0 || listed.length > MOST_GAMES) {
      const remedy = `List from 1 to ${MOST_GAMES}, or leave games out to offer the built-in ones.`;
      this.problems.push({ path: ['games'], cause: `The stand has ${listed.length} games.`, remedy });
      return [];
    }
    const offers: Offer[] = [];
    for (const [index, { game, title, options = {} }] of listed.entries()) {
      const offered = await this.game(index, game, options);
      if (offered) offers.push({ ...offered, title });
    }
    return offers.map((offered) => apartFromTwin(offered, offers, this.matrix));
  }

  private async game(index: number, name: string, written: Record<string, string>): Promise<Offer | undefined> {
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
    const own = this.userGames.map(({ game }) => game);
    const game = isGameFile(name)
      ? await this.load(name)
      : (own.find(({ id }) => id === name.toLowerCase()) ?? builtInGame(name));
    const taken = this.named.some((other) => other !== game && other.id === game.id);
    this.named.push(game);
    if (!taken) return game;
    throw new InputError(
      `${nameOf(name)} has the id "${game.id}", and so has a built-in game above it.`,
      'Choose another, so that their scores are kept apart.',
    );
  }

  private async load(name: string): Promise<Game> {
    const source = await gameFile(this.pathOf(name));
    const loaded = this.userGames.find((other) => other.source.path === source.path);
    if (loaded) return loaded.game;
    const game = await source.load();
    this.userGames.push({ game, source });
    tellApart(this.userGames);
    return game;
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

/** The games that a file lists, or else ours, with the user's `own` that are not among them. Theirs win a shared id. */
function allOffers(listed: readonly Offer[] | undefined, own: readonly Game[], matrix: Size): Offer[] {
  const unlisted = listed
    ? own.filter((game) => !listed.some((offered) => offered.game === game))
    : withBuiltInGames(own);
  const added = unlisted.filter((game) => !game.show || own.includes(game));
  return [...(listed ?? []), ...added.map((game) => ({ ...offer(game, {}, matrix), byDefault: true }))];
}

function warningsOf({ title, games, words }: Stand): string[] {
  const letters = [words?.alphabet, ...Object.values(words?.phrases ?? {})].join('').replace(/\P{L}/gu, '');
  return [
    ...fontWarnings("the stand's title", title),
    ...games.flatMap((offered) => fontWarnings(`the title ${quote(offered.title)}`, offered.title)),
    ...fontWarnings('the file of words', letters),
  ];
}

/**
 * Loads the stand of this file, or with no file that of the built-in games. `others` are more of the user's games, of
 * which any that are broken are left out. Paths in the file start from its own folder. It throws an InputError that
 * gives the line of each problem.
 */
export async function loadStand(
  path: string | undefined,
  matrix: Matrix,
  others: readonly ListedGame[] = [],
): Promise<LoadedStand> {
  const file = path === undefined ? undefined : await readVersionedYaml(path, FORMAT);
  const {
    title,
    language,
    logo: logoName,
    games: listed,
    ...limits
  } = file?.contents ?? z.parse(SCHEMA, { version: VERSION });
  const working = others.filter(({ error }) => !error);
  const loader = new StandLoader(dirname(path ?? '.'), matrix, working);
  const logo = logoName === undefined ? undefined : await loader.logo(logoName);
  const words = await loader.words(language);
  const loaded = listed && (await loader.games(listed));
  if (file && loader.problems.length > 0) throw file.refuse(loader.problems);

  const own = working.map(({ game }) => game);
  const games = withTitles(allOffers(loaded, own, matrix), matrix, words);
  const { idleSeconds, turnSeconds } = limits;
  const stand = { title: title || say(words, DEFAULT_TITLE), logo, idleSeconds, turnSeconds, words, games };
  return {
    stand,
    userGames: [...new Set([...others, ...loader.userGames])],
    warnings: [...loader.warnings, ...warningsOf(stand)],
  };
}
