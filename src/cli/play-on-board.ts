import { type Command, Option } from 'commander';
import type { Game } from '../core/game.ts';
import type { Options } from '../core/settings.ts';
import { type PlayOptions, type PlayResult, play } from '../play/play.ts';
import { freshSeed } from '../play/seeds.ts';
import { askingWith } from '../setup/first-run.ts';
import type { ListedGame } from '../user-games/game-folder.ts';
import { catchStrayErrors, exitSoon } from '../user-games/game-guard.ts';
import { type BoardFlags, readPort, secondsOption, seedOption, withBoardFlags } from './flags.ts';
import { isInteractive, type JsonFlag, print, warn } from './output.ts';
import { terminalPrompts } from './prompts.ts';
import { untilSignal } from './signals.ts';

export interface PlayFlags extends BoardFlags, JsonFlag {
  readonly seed?: number;
  readonly seconds?: number;
  readonly pilot?: boolean;
  readonly record?: string;
  readonly force?: boolean;
  readonly bench?: boolean;
  readonly benchPort?: number;
  readonly watch?: boolean;
  readonly wait?: boolean;
  readonly games?: readonly string[];
}

export function gamesOption(): Option {
  const help = 'add a game file, or a folder of them, to the menu; it may be repeated';
  return new Option('--games <path>', help).argParser((path, before: string[] = []) => [...before, path]);
}

/** The flags that the menu and `play` share. */
export function withPlayFlags(command: Command): Command {
  withBoardFlags(command)
    .addOption(seedOption())
    .addOption(secondsOption('stop after this long'))
    .addOption(gamesOption())
    .option('--record <file>', 'record the game; later ones go to FILE-2, FILE-3 and so on')
    .option('--force', 'let --record overwrite its file');
  return withBenchFlags(command);
}

export function withBenchFlags(command: Command): Command {
  return command
    .option('--bench', 'serve the bench page')
    .option('--bench-port <n>', 'serve it on this port; 0 takes a free one', readPort);
}

export function wantsBench({ bench, benchPort }: PlayFlags): boolean {
  return bench || benchPort !== undefined;
}

/** The games that --games names, other than one that is `loaded` already. */
export async function listedGames({ games }: PlayFlags, loaded?: ListedGame): Promise<ListedGame[]> {
  if (!games) return [];
  catchStrayErrors();
  return (await import('../user-games/game-folder.ts')).loadGames(games, loaded);
}

/** Plays a game, or shows the menu, until the user leaves or a signal comes. It prints no result. */
export function playOnBoard(
  what: { game?: Game; options?: Options; flags: PlayFlags } & Pick<
    PlayOptions,
    'source' | 'others' | 'optionsFor' | 'stand'
  >,
): Promise<PlayResult> {
  const { game, options = {}, flags, ...userGames } = what;
  const terminal = isInteractive(flags);
  const bench = wantsBench(flags);
  return play({
    attach: { board: flags.board, port: flags.port, rig: flags.rig, ...askingWith(terminalPrompts(flags)) },
    launch: game && { game, options, piloted: flags.pilot ?? false },
    ...userGames,
    watch: flags.watch,
    wait: flags.wait,
    seed: flags.seed ?? freshSeed(),
    seconds: flags.seconds,
    once: (Boolean(flags.json) && !what.stand) || (game !== undefined && !terminal && !bench && !flags.watch),
    record: flags.record === undefined ? undefined : { path: flags.record, overwrite: flags.force ?? false },
    terminal,
    bench,
    benchPort: flags.benchPort,
    interruptible: untilSignal,
    tell: warn,
  }).finally(exitSoon);
}

export function printPlayResult(flags: PlayFlags, result: PlayResult): void {
  const { game, outcome, score, seed, recordings } = result;
  const played = `${game}: ${outcome === 'playing' ? 'stopped' : outcome} with a score of ${score} (seed ${seed}).`;
  const lines = [game === null ? 'No game was played.' : played, ...recordings.map((path) => `Recorded in ${path}`)];
  print(flags, result, () => lines.join('\n'));
}
