import type { Command } from 'commander';
import { resolveOptions } from '../core/game.ts';
import { fitsMatrix } from '../games/levels.ts';
import { freshSeed } from '../play/seeds.ts';
import { simulate } from '../play/simulate.ts';
import { closingGame } from '../recordings/replay.ts';
import { chooseRig } from '../store/saved-rig.ts';
import { exitSoon } from '../user-games/game-guard.ts';
import { defineCommand, numberFrom, seedOption, warnIgnored } from './flags.ts';
import { readGameFlags, withGameFlags } from './game-flags.ts';
import { type JsonFlag, print } from './output.ts';
import { terminalPrompts } from './prompts.ts';

interface Flags extends JsonFlag {
  readonly games: number;
  readonly seed?: number;
  readonly rig?: string;
}

const EXAMPLES = ['simulate mines --level advanced --games 1000', 'simulate dragon --obstacles 0 --seed 1 --json'];

export function command(): Command {
  return withGameFlags(defineCommand('simulate', 'let the pilot play many games, with no board', EXAMPLES))
    .option('--games <n>', 'how many', numberFrom(1, 10_000_000, 'whole number'), 100)
    .addOption(seedOption())
    .option('--rig <file>', 'the rig whose matrix --level fit fills')
    .action(async (_: string, flags: Flags, self: Command) => {
      const { game, source, options } = await readGameFlags(self);
      const { matrix } = (await chooseRig(flags.rig)).rig;
      const seed = flags.seed ?? freshSeed();
      const setup = { game, options: resolveOptions(game, options, matrix), seed, matrix };
      // A user's own game may depend on the matrix in any way. A built-in one does so only at the level that fits it.
      if (!source && !fitsMatrix(setup.options)) warnIgnored(flags, ['rig'], 'without --level fit');
      const work = (report?: (share: number) => void) => simulate(setup, flags.games, report);
      const withProgress = () => terminalPrompts(flags)?.progress(game.title, work) ?? work();
      const result = await closingGame(game, withProgress).finally(exitSoon);
      const { games, wins, meanScore, unfinished } = result;
      print(flags, { game: game.id, ...result, seed }, () =>
        [
          `${game.title}: won ${wins} of ${games} (${((100 * wins) / games).toFixed(1)}%).`,
          `Mean score ${meanScore.toFixed(1)}.`,
          ...(unfinished > 0 ? [`${unfinished} did not finish.`] : []),
          `Seed ${seed}.`,
        ].join(' '),
      );
    });
}
