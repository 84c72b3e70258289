import type { Command } from 'commander';
import { InputError, messageOf } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import { builtInGame, gameFile, isGameFile } from '../user-games/catalogue.ts';
import type { ListedGame } from '../user-games/game-folder.ts';
import { catchStrayErrors } from '../user-games/game-guard.ts';
import { defineCommand } from './flags.ts';
import { gameNamedBy, leaveFlagsToGame, readSettingFlags, withGameFlags } from './game-flags.ts';
import { listedGames, type PlayFlags, playOnBoard, printPlayResult, withPlayFlags } from './play-on-board.ts';

const EXAMPLES = [
  'play mines --level intermediate --no-guess',
  'play dragon --width 14 --height 14 --obstacles 6',
  'play mosaic --unique --bench',
  'play dragon --pilot --board avr --seconds 10 --json',
  'play ./my-game.ts --watch',
];

/** The flags that `play` had in release 1.0. */
const FIRST_FLAGS =
  '--json --board --port --rig --seed --seconds --record --force --bench --bench-port --pilot --watch';

type LoadedFile = ListedGame & { readonly failure?: unknown };

/** The game's file is loaded once, though both the reading of the flags and the command itself may ask for it. */
const files = new Map<string, LoadedFile>();

/** A file that is broken gives a stand-in, which under --watch shows the error until the file is mended. */
async function loadFile(path: string): Promise<LoadedFile> {
  catchStrayErrors();
  const source = await gameFile(path);
  source.checkExists();
  const file =
    files.get(path) ??
    (await source.load().then(
      (game) => ({ game, source }),
      (failure: unknown) => ({ game: source.broken(failure), source, error: messageOf(failure), failure }),
    ));
  files.set(path, file);
  return file;
}

async function run(_: string, flags: PlayFlags, self: Command): Promise<void> {
  const { name, words } = gameNamedBy(self);
  const file = isGameFile(name) ? await loadFile(name) : undefined;
  if (file?.error && (!flags.watch || flags.json)) throw file.failure;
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

export async function command(args: readonly string[]): Promise<Command> {
  const play = withPlayFlags(withGameFlags(defineCommand('play', 'play one game', EXAMPLES)))
    .option('--pilot', 'let the game play itself')
    .option('--watch', 'reload your own game each time that it is saved')
    .action(run);
  if (args[0] === 'play')
    await leaveFlagsToGame(play, args, FIRST_FLAGS.split(' '), async (path) => (await loadFile(path)).game);
  return play;
}
