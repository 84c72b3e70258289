// Checks and loads what a script asks its rig to play.
import { InputError } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import { listOf, nearestWord, quote } from '../core/text.ts';
import { checkSeed } from '../play/seeds.ts';
import { loadStand } from '../play/stand-file.ts';
import type { Matrix } from '../rig/rig.ts';
import { gameFrom } from '../user-games/catalogue.ts';
import type { Programme } from './hosted-loop.ts';
import type { MenuOptions, RoundOptions, StandOptions } from './opened-rig.ts';

/** A programme, with what the script's author should be told of it. */
export type LoadedProgramme = Programme & { readonly warnings?: readonly string[] };

/** Throws for an unknown option. Scripts are seldom type-checked, so a misspelt option would otherwise be ignored. */
export function checkOptionNames(caller: string, options: unknown, names: readonly string[]): void {
  const takes = `It takes ${listOf(names, 'and')}.`;
  if (typeof options !== 'object' || options === null)
    throw new InputError(`${caller} takes an object of options.`, takes);
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown === undefined) return;
  const near = nearestWord(unknown, names);
  throw new InputError(`${caller} has no option ${quote(unknown)}.`, near ? `Did you mean ${near}?` : takes);
}

export async function oneRound(
  name: string | Game,
  given: RoundOptions,
  newSeed: () => number,
): Promise<LoadedProgramme> {
  checkOptionNames('rig.play', given, ['seed', 'options', 'pilot']);
  const { seed = newSeed(), options = {}, pilot = false } = given;
  checkSeed(seed);
  const found = await gameFrom(name);
  const { game } = found;
  if (pilot && !game.pilot) throw new InputError(`${game.title} has no pilot.`, 'Leave out `pilot`.');
  return { games: [found], launch: { game, options, seed, piloted: pilot }, seed };
}

export async function menuOf(given: MenuOptions, seed: number): Promise<LoadedProgramme> {
  checkOptionNames('rig.menu', given, ['games', 'signal']);
  if (given.games === undefined) return { games: [], seed };
  if (!Array.isArray(given.games) || given.games.length === 0) {
    throw new InputError('The option "games" needs a list of games.', "Give one such as ['dragon', './my-game.ts'].");
  }
  const games = [];
  for (const name of given.games) games.push(await gameFrom(name));
  return { games, seed };
}

export async function standOf(
  file: string | undefined,
  given: StandOptions,
  matrix: Matrix,
  seed: number,
): Promise<LoadedProgramme> {
  checkOptionNames('rig.stand', given, ['signal']);
  if (file !== undefined && typeof file !== 'string') {
    throw new InputError("rig.stand takes a stand file's path.", 'Leave it out for a stand of the built-in games.');
  }
  const { stand, userGames, warnings } = await loadStand(file, matrix);
  return { games: userGames, stand, seed, warnings };
}
