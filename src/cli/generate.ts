import { type Command, InvalidArgumentError, Option } from 'commander';
import { InputError } from '../core/errors.ts';
import type { Point } from '../core/grid.ts';
import { createRandom } from '../core/random.ts';
import { listOf, quote } from '../core/text.ts';
import { LEVEL_NAMES, type Level, type LevelName, resolveLevel } from '../games/levels.ts';
import { generateMines } from '../games/mines/generate.ts';
import { MAX_SIDE as MAX_MINES_SIDE } from '../games/mines/layout.ts';
import { generateMosaic } from '../games/mosaic/generate.ts';
import { MAX_SIDE as MAX_MOSAIC_SIDE } from '../games/mosaic/puzzle.ts';
import { freshSeed } from '../play/seeds.ts';
import { defineCommand, numberFrom, seedOption } from './flags.ts';
import { type JsonFlag, print, warn } from './output.ts';

interface Flags extends JsonFlag, Partial<Level> {
  readonly level: LevelName;
  readonly seed?: number;
  readonly unique?: boolean;
  /** Commander sets this to false for --no-guess. */
  readonly guess: boolean;
  readonly first?: Point;
  readonly rig?: string;
}

const EXAMPLES = [
  'generate mosaic --unique --width 20 --height 12 > puzzle.txt',
  'generate mines --level advanced --no-guess --first 3,4 --seed 7 --json',
];

function parsePoint(text: string): Point {
  const match = /^\s*(\d+)\s*[,;]\s*(\d+)\s*$/.exec(text);
  if (!match) throw new InvalidArgumentError('Give X,Y, counted from 0 at the top left, such as 3,4.');
  return { x: Number(match[1]), y: Number(match[2]) };
}

function parseLevel(text: string): LevelName {
  const level = LEVEL_NAMES.find((name) => name === text.trim().toLowerCase());
  if (!level) throw new InvalidArgumentError(`Choose ${listOf(LEVEL_NAMES, 'or')}.`);
  return level;
}

async function levelOf(flags: Flags, maxSide: number): Promise<Level> {
  refuse(flags.rig !== undefined && flags.level !== 'fit', '--rig', 'any level but fit');
  // Only `fit` needs the rig, which is slow to load.
  if (flags.level !== 'fit') return resolveLevel(flags, { width: 0, height: 0 }, maxSide);
  const { chooseRig } = await import('../store/saved-rig.ts');
  return resolveLevel(flags, (await chooseRig(flags.rig)).rig.matrix, maxSide);
}

function refuse(given: boolean, flag: string, what: string): void {
  if (given) throw new InputError(`${flag} does not apply to ${what}.`, 'Leave it out.');
}

function rowsOf(clues: readonly (number | null)[][], blank: string): string {
  return clues.map((row) => row.map((clue) => clue ?? blank).join('')).join('\n');
}

async function generate(game: string, flags: Flags): Promise<void> {
  const seed = flags.seed ?? freshSeed();
  const request = {
    level: await levelOf(flags, game === 'mines' ? MAX_MINES_SIDE : MAX_MOSAIC_SIDE),
    random: createRandom(seed),
  };
  if (game === 'mines') {
    refuse(flags.unique === true, '--unique', 'mines, which has --no-guess');
    const board = generateMines({ ...request, noGuess: !flags.guess, first: flags.first });
    print(flags, { ...board, seed }, () => rowsOf(board.clues, '*'));
    if (!flags.json) warn(`Seed ${seed}. Open ${board.first.x},${board.first.y} first; * is a mine.`);
  } else if (game === 'mosaic') {
    refuse(!flags.guess, '--no-guess', 'mosaic, which has --unique');
    refuse(flags.first !== undefined, '--first', 'mosaic');
    refuse(flags.unique === true && flags.mines !== undefined, '--mines', '--unique, which fills about half the cells');
    const board = generateMosaic({ ...request, unique: flags.unique ?? false });
    print(flags, { ...board, seed }, () => rowsOf(board.clues, '.'));
    if (!flags.json) warn(`Seed ${seed}.`);
  } else {
    throw new InputError(`There is no generator for ${quote(game)}.`, 'Choose mines or mosaic.');
  }
}

export function command(): Command {
  const count = numberFrom(1, 1_000_000, 'whole number');
  return defineCommand('generate', 'make a Minesweeper or Mosaic board', EXAMPLES)
    .argument('<game>', 'mines or mosaic')
    .addOption(
      new Option('--level <name>', 'its size and mines').choices(LEVEL_NAMES).argParser(parseLevel).default('beginner'),
    )
    .option('--width <n>', "in place of the level's", count)
    .option('--height <n>', "in place of the level's", count)
    .option('--mines <n>', "in place of the level's", count)
    .addOption(seedOption())
    .option('--unique', 'mosaic: a puzzle with few clues and one layout, which logic reaches')
    .option('--no-guess', 'mines: a board that logic alone solves from the first cell')
    .option('--first <x,y>', 'mines: the cell that is opened first; by default the middle one', parsePoint)
    .option('--rig <file>', 'the rig whose matrix --level fit fills')
    .action((game: string, flags: Flags) => generate(game.toLowerCase(), flags));
}
