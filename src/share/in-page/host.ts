// The start of a shared file's script: it runs the game loop that the bench page then shows.
import { messageOf } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import { GameLoop } from '../../play/game-loop.ts';
import { LoopViewModel } from '../../play/view-model.ts';
import { GAMES } from '../../user-games/built-in-games.ts';
import { GameError, type Guard } from '../../user-games/guard.ts';
import { checkGame } from '../../user-games/user-game-check.ts';
import { type PageRig, pageBoard } from './page-board.ts';
import { serve } from './server.ts';

/** One of our games by its id, or a user's by its module and its file's name. */
type SharedGame = string | { readonly module: { readonly default?: unknown }; readonly fileName: string };

/** A browser cannot stop an endless loop, or find a line in the bundle, so this guard only names the file. */
function guardFor(name: string): Guard {
  const call = <T>(what: string, work: () => T): T => {
    try {
      return work();
    } catch (error) {
      throw new GameError(`${name}: ${what} failed (${messageOf(error)}).`, 'Tell whoever sent you this game.');
    }
  };
  return { name, call, read: call, warn: console.warn, placeOf: () => name };
}

export function host(shared: readonly SharedGame[], rig: PageRig): void {
  const fileNames = new Map<Game, string>();
  const games = shared.flatMap((entry) => {
    if (typeof entry === 'string') return GAMES.filter(({ id }) => id === entry);
    const game = checkGame(entry.module.default ?? entry.module, guardFor(entry.fileName));
    fileNames.set(game, entry.fileName);
    return [game];
  });
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const loop = new GameLoop({ board: pageBoard(rig), games, seed, fileOf: (game) => fileNames.get(game) });
  serve(new LoopViewModel(loop));
}
