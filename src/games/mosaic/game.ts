import type { Game } from '../../core/game.ts';
import { demoLevel, menuLevel } from '../levels.ts';
import { draw, heldDigit } from './draw.ts';
import { drawOnOff } from './draw-on-off.ts';
import { hint } from './hint.ts';
import { pilot } from './pilot.ts';
import { type MosaicState, snapshot, start, step } from './rules.ts';
import { checkOptions, type MosaicOptions, SETTINGS } from './settings.ts';
import { status } from './status.ts';

export const mosaic: Game<MosaicState, MosaicOptions> = {
  id: 'mosaic',
  title: 'Mosaic',
  icon: ['MM.BB.YY', 'MM.BB.YY', '........', 'BB.YY.GG', 'BB.YY.GG', '........', 'YY.GG.MM', 'YY.GG.MM'],
  instructions: {
    goal: 'Mark mines so that each number counts those in its 3 × 3 block.',
    move: 'Choose a cell',
    act: 'Mark it clear',
    mark: 'Mark a mine',
  },
  settings: SETTINGS,
  check: checkOptions,
  menuDefaults: menuLevel,
  demoOptions: demoLevel,
  start,
  step,
  draw,
  drawOnOff,
  heldDigit,
  status,
  snapshot,
  position: ({ sheet }) => sheet.clues.map((clue, cell) => `${clue} ${sheet.marks[cell]}`),
  hint,
  pilot,
  clockTicks: ({ ticksPlayed }) => ticksPlayed,
};
