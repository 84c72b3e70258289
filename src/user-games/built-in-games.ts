import type { Game } from '../core/game.ts';
import type { Size } from '../core/grid.ts';
import type { Calibration } from '../core/sample.ts';
import { dragon } from '../games/dragon/game.ts';
import flight from '../games/flight/game.ts';
import { mines } from '../games/mines/game.ts';
import { mosaic } from '../games/mosaic/game.ts';
import { mosaicShow } from '../games/mosaic/show.ts';
import pong from '../games/pong/game.ts';

/** In the menu's order. */
export const GAMES: readonly Game[] = [dragon, mines, mosaic, pong, flight, mosaicShow];

const LEAST_LIVE_SIDE = 7;

/** Pong and Flight are played on the matrix itself, so they need its room. Pong needs a stick, and Flight a sensor. */
export function suitsRig(game: Game, { width, height }: Size, { stick, wave }: Calibration): boolean {
  if (game !== pong && game !== flight) return true;
  return Math.min(width, height) >= LEAST_LIVE_SIDE && (game === pong ? stick : wave) !== undefined;
}
