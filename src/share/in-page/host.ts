// The start of a shared file's script: it runs the game loop that the bench page then shows.

import { messageOf } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import * as pixelrig from '../../index.ts';
import { GameLoop } from '../../play/game-loop.ts';
import { LoopViewModel } from '../../play/view-model.ts';
import { GAMES } from '../../user-games/built-in-games.ts';
import { GameError, type Guard } from '../../user-games/guard.ts';
import { checkGame } from '../../user-games/user-game-check.ts';
import { type PageRig, pageBoard } from './page-board.ts';
import { serve } from './server.ts';

/** A user's game, bundled as a CommonJS module whose only import is `pixelrig`. */
interface GameFile {
  readonly fileName: string;
  run(module: object, exports: object, require: () => object): void;
}

function exportOf(file: GameFile): unknown {
  const module = { exports: {} as { default?: unknown } };
  file.run(module, module.exports, () => pixelrig);
  return module.exports.default ?? module.exports;
}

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

/** A game of ours is given by its id. */
export function host(shared: readonly (string | GameFile)[], rig: PageRig): void {
  const fileNames = new Map<Game, string>();
  const games = shared.flatMap((entry) => {
    if (typeof entry === 'string') return GAMES.filter(({ id }) => id === entry);
    const game = checkGame(exportOf(entry), guardFor(entry.fileName), () => exportOf(entry));
    fileNames.set(game, entry.fileName);
    return [game];
  });
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const loop = new GameLoop({ board: pageBoard(rig), games, seed, fileOf: (game) => fileNames.get(game) });
  serve(new LoopViewModel(loop));
}
