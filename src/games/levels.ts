// The levels that Minesweeper and Mosaic share: three classic sizes, and one that fits the matrix.
import type { Size } from '../core/grid.ts';
import type { Options, Setting } from '../core/settings.ts';

export interface Level extends Size {
  readonly mines: number;
}

export const LEVELS = {
  beginner: { width: 9, height: 9, mines: 10 },
  intermediate: { width: 16, height: 16, mines: 40 },
  advanced: { width: 30, height: 16, mines: 99 },
} as const satisfies Record<string, Level>;

export const LEVEL_NAMES = ['beginner', 'intermediate', 'advanced', 'fit'] as const;
export type LevelName = (typeof LEVEL_NAMES)[number];

/** A named level, with any of its figures overridden. */
export type LevelChoice = {
  readonly level: LevelName;
  readonly width?: number;
  readonly height?: number;
  readonly mines?: number;
};

/** The settings that give a LevelChoice. */
export function levelSettings(maxSide: number, maxMines: number): Setting[] {
  const help = "in place of the level's";
  return [
    {
      key: 'level',
      label: 'Level',
      help: '9×9 with 10 mines, 16×16 with 40, 30×16 with 99, or the size of the matrix',
      type: 'choice',
      choices: LEVEL_NAMES,
      default: 'beginner',
    },
    { key: 'width', label: 'Width', help, type: 'number', min: 1, max: maxSide, overrides: 'level' },
    { key: 'height', label: 'Height', help, type: 'number', min: 1, max: maxSide, overrides: 'level' },
    { key: 'mines', label: 'Mines', help, type: 'number', min: 1, max: maxMines, overrides: 'level' },
  ];
}

const FIT_CELLS_PER_MINE = 7;
/** A board that fits a smaller matrix than this is over too soon to be worth watching. */
const LEAST_DEMO_SIDE = 8;

/** The demo fills the matrix, so that the board does not scroll. */
export function demoLevel({ width, height }: Size): Partial<LevelChoice> {
  return Math.min(width, height) >= LEAST_DEMO_SIDE ? { level: 'fit' } : {};
}

/** On a matrix smaller than the beginner's board, that board would scroll, so the menu offers the one that fits. */
export function menuLevel({ width, height }: Size): Partial<LevelChoice> {
  const scrolls = width < LEVELS.beginner.width || height < LEVELS.beginner.height;
  return scrolls && width * height >= 2 ? { level: 'fit' } : {};
}

/** A new size keeps the level's density unless `mines` is given. On a long strip, `fit` is cut to `maxSide`. */
export function resolveLevel(choice: LevelChoice, matrix: Size, maxSide: number): Level {
  const fit = { width: Math.min(matrix.width, maxSide), height: Math.min(matrix.height, maxSide) };
  const base =
    choice.level === 'fit' ? { ...fit, mines: (fit.width * fit.height) / FIT_CELLS_PER_MINE } : LEVELS[choice.level];
  const { width = base.width, height = base.height } = choice;
  const scaled = Math.round((base.mines * width * height) / (base.width * base.height));
  return { width, height, mines: choice.mines ?? Math.max(1, scaled) };
}

/** Whether these options choose the level whose size is the matrix's. */
export function fitsMatrix({ level }: Options): boolean {
  return level === 'fit';
}

/**
 * How a table of scores names a level: by the name alone, even if it is the default, and with the size if that is the
 * matrix's. This gives undefined for any setting but a choice with the key `level`.
 */
export function levelText({ key, type }: Setting, options: Options, matrix: Size): string | undefined {
  if (key !== 'level' || type !== 'choice') return undefined;
  return fitsMatrix(options) ? `fit ${matrix.width}×${matrix.height}` : String(options.level);
}
