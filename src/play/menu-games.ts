import type { AttachedBoard } from '../attach/attached-board.ts';
import type { Game } from '../core/game.ts';
import type { Stand } from '../engine/stand.ts';
import { suitsRig, withBuiltInGames } from '../user-games/catalogue.ts';

/**
 * What the menu offers on this board: a stand's games, or else the user's `own` and ours. One of ours that the rig
 * cannot play is left out, unless a stand's file names it.
 */
export function menuOn(board: AttachedBoard, own: readonly Game[], stand?: Stand): { games: Game[]; stand?: Stand } {
  const suits = (game: Game): boolean => suitsRig(game, board.rig.matrix, board.controls.given);
  if (!stand) return { games: withBuiltInGames(own).filter(suits) };
  const offered = stand.games.filter(({ game, byDefault }) => !byDefault || suits(game));
  return { games: [...new Set(offered.map(({ game }) => game))], stand: { ...stand, games: offered } };
}
