import type { Command } from 'commander';
import { listOf, printable } from '../core/text.ts';
import { checkWritable, writeOutput } from '../files/output-file.ts';
import { nameOf } from '../files/text-file.ts';
import { type FoundGame, sharedPage } from '../share/share.ts';
import { chooseRig } from '../store/saved-rig.ts';
import { findGame } from '../user-games/catalogue.ts';
import { closeGames } from '../user-games/game-guard.ts';
import { defineCommand } from './flags.ts';
import { type JsonFlag, print, warn } from './output.ts';

interface Flags extends JsonFlag {
  readonly out: string;
  readonly rig?: string;
  readonly force?: boolean;
}

/** pixelrig's own part of the file is well under this. */
const USUAL_BYTES = 500_000;

async function run(names: string[], flags: Flags): Promise<void> {
  const output = { path: flags.out, overwrite: flags.force ?? false, inputs: [...names, flags.rig] };
  checkWritable(output);
  const { rig } = await chooseRig(flags.rig);
  const games: FoundGame[] = [];
  for (const name of names) {
    const { game, source } = await findGame(name);
    games.push({ game, path: source?.path });
    closeGames([game]);
  }
  const page = await sharedPage(games, rig);
  writeOutput(output, page);
  const bytes = Buffer.byteLength(page);
  if (bytes > USUAL_BYTES) warn("Warning: the games' own code and pictures take the file over 500 KB.");
  const titles = games.map(({ game }) => printable(game.title));
  const written = `${nameOf(flags.out)} (${Math.round(bytes / 1000)} KB) plays ${listOf(titles, 'and')}. Open it in a browser.`;
  print(flags, { bytes, games: games.map(({ game }) => game.id) }, () => written);
}

export function command(): Command {
  return defineCommand('share', 'write one HTML file that plays games in any browser', [
    'share dragon mines --out games.html',
    'share ./my-game.ts --out my-game.html',
  ])
    .argument('<games...>', 'built-in games, or the paths of your own')
    .requiredOption('--out <file>', 'the file to write')
    .option('--rig <file>', "take the matrix's size and the named inputs from this rig; else from the calibrated one")
    .option('--force', 'overwrite the file')
    .action(run);
}
