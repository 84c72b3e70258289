import { InputError } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import { listOf, nearestWord, quote } from '../core/text.ts';
import { GAMES, suitsRig } from './built-in-games.ts';
import { guardOf } from './game-guard.ts';
import type { UserGame } from './user-game.ts';

export { GAMES, suitsRig };

const BUILT_IN_IDS = GAMES.map(({ id }) => id);

export function isGameFile(name: string): boolean {
  return /\.[cm]?[jt]s$/i.test(name);
}

/** One of our own games, by its id or its title. */
export function builtInGame(name: string): Game {
  const wanted = name.toLowerCase();
  const game = GAMES.find(({ id, title }) => id === wanted || title.toLowerCase() === wanted);
  if (game) return game;
  const near = nearestWord(name, BUILT_IN_IDS);
  const choices = `Choose ${listOf(BUILT_IN_IDS, 'or')}, or give the path of your own game, such as ./my-game.ts.`;
  throw new InputError(`There is no game called ${quote(name)}.`, near ? `Did you mean ${near}? ${choices}` : choices);
}

/** A menu's games: the user's own, then each of ours whose id none of theirs has. */
export function withBuiltInGames(own: readonly Game[]): Game[] {
  const isFree = ({ id, title }: Game): boolean => {
    const winner = own.find((game) => game.id === id);
    const guard = guardOf(winner);
    guard?.warn(
      `${guard.name} has the id "${id}", so it takes the place of the built-in ${title}, and shares its scores.`,
    );
    return !winner;
  };
  return [...own, ...GAMES.filter(isFree)];
}

/** A user's game file, not yet loaded. The loader is imported only now, since it brings in esbuild. */
export async function gameFile(path: string): Promise<UserGame> {
  const { UserGame } = await import('./user-game.ts');
  return new UserGame(path);
}

/** What a user typed for a game: one of ours, or the path of their own. */
export async function findGame(name: string): Promise<{ game: Game; source?: UserGame }> {
  if (!isGameFile(name)) return { game: builtInGame(name) };
  const source = await gameFile(name);
  return { game: await source.load(), source };
}

/** A game as a program names it: by its id, by its path, or as the object itself. A user's is checked and guarded. */
export async function gameFrom(game: Game | string): Promise<{ game: Game; source?: UserGame }> {
  if (typeof game === 'string') return findGame(game);
  if (GAMES.includes(game) || guardOf(game)) return { game };
  const { guardedObject } = await import('./user-game.ts');
  return { game: guardedObject(game) };
}
