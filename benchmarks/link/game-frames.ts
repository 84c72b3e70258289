import { ControlState } from '../../src/controls/control-state.ts';
import { type Frame, sameFrame } from '../../src/core/frame.ts';
import type { Game } from '../../src/core/game.ts';
import type { Size } from '../../src/core/grid.ts';
import { createRandom } from '../../src/core/random.ts';
import type { Options } from '../../src/core/settings.ts';
import { Engine } from '../../src/engine/engine.ts';
import { dragon } from '../../src/games/dragon/game.ts';
import { mines } from '../../src/games/mines/game.ts';
import { mosaic } from '../../src/games/mosaic/game.ts';

/** Each game on its default board, and on one that is large enough to scroll. */
const MATCHES: readonly { readonly game: Game; readonly options: Options }[] = [
  { game: dragon, options: {} },
  { game: dragon, options: { width: 40, height: 30, obstacles: 30 } },
  { game: mines, options: {} },
  { game: mines, options: { level: 'advanced' } },
  { game: mosaic, options: {} },
  { game: mosaic, options: { level: 'advanced' } },
];

/** For each match, the first `count` frames that its pilot brings about. Frames that change nothing are left out. */
export function gameFrames({ width, height }: Size, count: number): Frame[][] {
  return MATCHES.map((match, seed) => {
    const engine = new Engine({
      games: [match.game],
      matrix: { width, height },
      controls: new ControlState({}),
      preferences: { brightness: 1, muted: true, options: {} },
      random: createRandom(seed),
      onError(error) {
        throw error;
      },
    });
    const frames: Frame[] = [];
    while (frames.length < count) {
      if (engine.round?.over ?? true) engine.launch({ ...match, piloted: true });
      engine.tick([]);
      const { frame } = engine;
      if (frames.length === 0 || !sameFrame(frame, frames[frames.length - 1])) {
        frames.push({ ...frame, pixels: frame.pixels.slice() });
      }
    }
    return frames;
  });
}
