import type { Command } from 'commander';
import { InputError, messageOf } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import { builtInGame, gameFile, isGameFile } from '../user-games/catalogue.ts';
import type { ListedGame } from '../user-games/game-folder.ts';
import { defineCommand } from './flags.ts';
import { gameNamedBy, readSettingFlags, withGameFlags } from './game-flags.ts';
import { listedGames, type PlayFlags, playOnBoard, printPlayResult, withPlayFlags } from './play-on-board.ts';
import { catchStrayErrors } from './user-games.ts';

const EXAMPLES = [
  'play mines --level intermediate --no-guess',
  'play dragon --width 14 --height 14 --obstacles 6',
  'play mosaic --unique --bench',
  'play dragon --pilot --board avr --seconds 10 --json',
  'play ./my-game.ts --watch',
];

/** Under --watch a file that is broken gives a stand-in, which shows the error until the file is mended. */
async function loadFile(path: string, { watch, json }: PlayFlags): Promise<ListedGame> {
  await catchStrayErrors();
  const source = await gameFile(path);
  source.checkExists();
  try {
    return { game: await source.load(), source };
  } catch (error) {
    if (!watch || json) throw error;
    return { game: source.broken(error), source, error: messageOf(error) };
  }
}

async function run(_: string, flags: PlayFlags, self: Command): Promise<void> {
  const { name, words } = gameNamedBy(self);
  const file = isGameFile(name) ? await loadFile(name, flags) : undefined;
  const listed = await listedGames(flags, file);
  const own = file ?? listed.find(({ game }) => game.id === name);
  const game = own?.game ?? builtInGame(name);
  if (flags.watch && !own) {
    throw new InputError('--watch reloads a game of your own.', 'Give its path, such as ./my-game.ts.');
  }
  const optionsFor = (loaded: Game) => {
    if (flags.pilot && !loaded.pilot) throw new InputError(`${loaded.title} has no pilot.`, 'Leave out --pilot.');
    return readSettingFlags(words, loaded, self);
  };
  const options = own?.error ? {} : optionsFor(game);
  const others = listed.filter((other) => other !== own);
  printPlayResult(flags, await playOnBoard({ game, options, optionsFor, source: own?.source, others, flags }));
}

export function command(): Command {
  return withPlayFlags(withGameFlags(defineCommand('play', 'play one game', EXAMPLES)))
    .option('--pilot', 'let the game play itself')
    .option('--watch', 'reload your own game each time that it is saved')
    .action(run);
}
