import type { Game } from '../../core/game.ts';
import { demoLevel, type LevelChoice, levelSettings, menuLevel, resolveLevel } from '../levels.ts';
import { draw, heldDigit } from './draw.ts';
import { drawOnOff } from './draw-on-off.ts';
import { hint, odds } from './hint.ts';
import { checkLevel, MAX_SIDE } from './layout.ts';
import { checkNoGuess, LEAST_NO_GUESS_SIDE } from './no-guess.ts';
import { pilot } from './pilot.ts';
import { sameBoard, startGame, step } from './rules.ts';
import type { MinesState } from './state.ts';
import { status } from './status.ts';

type MinesOptions = LevelChoice & {
  readonly noGuess: boolean;
  readonly colours: 'counts' | 'plain';
};

export const mines: Game<MinesState, MinesOptions> = {
  id: 'mines',
  title: 'Minesweeper',
  icon: ['.....O.Y', '....w.Y.', '..RRR...', '.RRRRR..', '.R.RRR..', '.RRRRR..', '..RRR...'],
  instructions: {
    goal: 'Open every cell that has no mine.',
    move: 'Choose a cell',
    act: 'Open a cell',
    mark: 'Flag a mine',
  },
  settings: [
    ...levelSettings(MAX_SIDE, MAX_SIDE ** 2 - 1),
    { key: 'noGuess', label: 'No guess', help: 'lay a board that logic alone solves', type: 'switch', default: false },
    {
      key: 'colours',
      label: 'Colours',
      help: 'a colour for each count, or green for every safe cell',
      type: 'choice',
      choices: ['counts', 'plain'],
      default: 'counts',
    },
  ],
  check(options, matrix) {
    const level = resolveLevel(options, matrix, MAX_SIDE);
    checkLevel(level);
    if (options.noGuess) checkNoGuess(level);
  },
  menuDefaults: (matrix) => ({
    ...menuLevel(matrix),
    noGuess: Math.min(matrix.width, matrix.height) >= LEAST_NO_GUESS_SIDE,
  }),
  demoOptions: demoLevel,
  start: ({ options, matrix, random }) =>
    startGame({
      level: resolveLevel(options, matrix, MAX_SIDE),
      noGuess: options.noGuess,
      plain: options.colours === 'plain',
      matrix,
      seed: random.seed(),
    }),
  step,
  draw,
  drawOnOff,
  heldDigit,
  status,
  pilot,
  position: ({ cells }) => cells,
  hint,
  odds,
  sameBoard,
  clockTicks: ({ clockTicks }) => clockTicks,
  snapshot: ({ outcome, score, cells, cursor, field }) => ({
    outcome,
    score,
    cursor,
    cells: cells.join(),
    layout: field.type === 'laid' ? field.layout.join('') : null,
  }),
};
