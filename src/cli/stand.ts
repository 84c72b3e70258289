import type { Command } from 'commander';
import { counted } from '../core/text.ts';
import { defaultStand, type LoadedStand, loadStand } from '../play/stand-file.ts';
import { chooseRig } from '../store/saved-rig.ts';
import { defineCommand, secondsOption, seedOption, withBoardFlags } from './flags.ts';
import { print } from './output.ts';
import { type PlayFlags, playOnBoard, withBenchFlags } from './play-on-board.ts';
import { catchStrayErrors, exitSoon } from './user-games.ts';

async function chooseStand(file: string | undefined, flags: PlayFlags): Promise<LoadedStand> {
  const { width, height } = (await chooseRig(flags.rig)).rig.matrix;
  if (file === undefined) return { stand: defaultStand({ width, height }), userGames: [] };
  await catchStrayErrors();
  return loadStand(file, { width, height }).catch((error: unknown) => {
    // A game that had loaded before the mistake was found may have left a timer running.
    exitSoon();
    throw error;
  });
}

async function run(file: string | undefined, flags: PlayFlags): Promise<void> {
  const { stand, userGames } = await chooseStand(file, flags);
  const { tally: { rounds, abandoned } = { rounds: 0, abandoned: 0 } } = await playOnBoard({
    stand,
    others: userGames,
    flags,
  });
  print(
    flags,
    { rounds, abandoned },
    () => `Visitors started ${counted(rounds, 'round')}, and abandoned ${abandoned}.`,
  );
}

export function command(): Command {
  const examples = ['stand --bench', 'stand open-day.yaml --bench'];
  return withBenchFlags(
    withBoardFlags(defineCommand('stand', 'run unattended, with a demo between visitors', examples)),
  )
    .argument('[file]', 'a stand file, with a title, a logo and the games to offer; else the built-in games')
    .addOption(seedOption())
    .addOption(secondsOption('stop after this long; else at Ctrl+C'))
    .action(run);
}
