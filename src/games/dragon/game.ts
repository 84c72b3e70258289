import { InputError } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import type { Size } from '../../core/grid.ts';
import { draw } from './draw.ts';
import { drawOnOff } from './draw-on-off.ts';
import { mostObstacles } from './obstacles.ts';
import { pilot } from './pilot/pilot.ts';
import { start, step } from './rules.ts';
import type { DragonOptions, DragonState } from './state.ts';
import { status } from './status.ts';

const DEFAULT_SIDE = 10;
const LEAST_FITTED_SIDE = 5;
const MAX_SIDE = 64;
/** With Greed this is a step in every tick. Any faster, and not even a pilot could steer between two steps. */
const MAX_SPEED = 40;

/** The usual arena, cut down to a matrix that it would scroll on. On a strip no arena that fits is worth playing. */
function arenaThatFits({ width, height }: Size): Partial<DragonOptions> {
  if (Math.min(width, height) < LEAST_FITTED_SIDE) return {};
  return { width: Math.min(width, DEFAULT_SIDE), height: Math.min(height, DEFAULT_SIDE) };
}

function check(options: DragonOptions): void {
  const { width, height, obstacles } = options;
  if (obstacles <= mostObstacles(options)) return;
  throw new InputError(
    `${obstacles} obstacles do not fit in an arena of ${width} × ${height}, since the entrance and the cell ahead stay free.`,
    `Give --obstacles ${mostObstacles(options)} or fewer, or a larger --width or --height.`,
  );
}

export const dragon: Game<DragonState, DragonOptions> = {
  id: 'dragon',
  title: 'Dragon Warrior',
  icon: ['...Y.Y..', '...GGGG.', '...G.GGG', 'Y..GGG.R', 'G..GG...', 'GG.GGG..', '.GGGG...'],
  instructions: { goal: 'Collect scrolls to grow, and do not hit anything.', move: 'Steer' },
  settings: [
    {
      key: 'width',
      label: 'Width',
      help: 'cells across',
      type: 'number',
      min: 2,
      max: MAX_SIDE,
      default: DEFAULT_SIDE,
    },
    {
      key: 'height',
      label: 'Height',
      help: 'cells down',
      type: 'number',
      min: 2,
      max: MAX_SIDE,
      default: DEFAULT_SIDE,
    },
    {
      key: 'obstacles',
      label: 'Obstacles',
      help: 'how many cells are blocked',
      type: 'number',
      min: 0,
      max: mostObstacles({ width: MAX_SIDE, height: MAX_SIDE }),
      default: 2,
    },
    {
      key: 'speed',
      label: 'Speed',
      help: 'cells a second',
      type: 'number',
      min: 1,
      max: MAX_SPEED,
      default: 4,
      fractions: true,
    },
  ],
  check,
  menuDefaults: arenaThatFits,
  demoOptions: arenaThatFits,
  start,
  step,
  draw,
  drawOnOff,
  status,
  snapshot: ({ arena, body, heading, turns, growthOwed, scroll, effect, waiting, restTicks, progress }) => ({
    obstacles: arena.obstacles,
    body,
    heading,
    turns,
    growthOwed,
    scroll,
    effect,
    waiting,
    restTicks,
    progress,
  }),
  pilot,
};
