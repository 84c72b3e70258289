import type { Command } from 'commander';
import { InputError } from '../core/errors.ts';
import { counted } from '../core/text.ts';
import { type LoadedStand, loadStand } from '../play/stand-file.ts';
import { chooseRig } from '../store/saved-rig.ts';
import { catchStrayErrors, exitSoon } from '../user-games/game-guard.ts';
import { defineCommand, secondsOption, seedOption, withBoardFlags } from './flags.ts';
import { print, warn } from './output.ts';
import { gamesOption, listedGames, type PlayFlags, playOnBoard, withBenchFlags } from './play-on-board.ts';

async function chooseStand(file: string | undefined, flags: PlayFlags): Promise<LoadedStand> {
  const { matrix } = (await chooseRig(flags.rig)).rig;
  if (file !== undefined) catchStrayErrors();
  return loadStand(file, matrix, await listedGames(flags)).catch((error: unknown) => {
    // A game that had loaded before the mistake was found may have left a timer running.
    exitSoon();
    throw error;
  });
}

async function run(file: string | undefined, flags: PlayFlags): Promise<void> {
  if (flags.wait && (flags.board === 'virtual' || flags.board === 'avr')) {
    throw new InputError(
      `--wait waits for a real board, and --board ${flags.board} is not one.`,
      'Leave one of them out.',
    );
  }
  const { stand, userGames, warnings } = await chooseStand(file, flags);
  for (const warning of warnings) warn(warning);
  const { tally = { rounds: 0, abandoned: 0, timedOut: 0 } } = await playOnBoard({ stand, others: userGames, flags });
  const timedOut = stand.turnSeconds ? ` Time ran out in ${tally.timedOut}.` : '';
  print(
    flags,
    tally,
    () => `Visitors started ${counted(tally.rounds, 'round')}, and abandoned ${tally.abandoned}.${timedOut}`,
  );
}

export function command(): Command {
  const examples = ['stand --bench', 'stand open-day.yaml --bench --wait'];
  return withBenchFlags(
    withBoardFlags(defineCommand('stand', 'run unattended, with a demo between visitors', examples)),
  )
    .argument('[file]', 'a stand file, with a title, a logo and the games to offer; else the built-in games')
    .addOption(seedOption())
    .addOption(secondsOption('stop after this long; else at Ctrl+C'))
    .addOption(gamesOption())
    .option('--wait', 'wait for a real board, as at boot; else a missing one gives a virtual board')
    .action(run);
}
