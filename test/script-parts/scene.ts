import { createRequire } from 'node:module';
import { onTestFinished, vi } from 'vitest';
import { attachVirtual } from '../../src/attach/attach-virtual.ts';
import { NO_MATRIX } from '../../src/rig/rig.ts';
import { watchScript } from '../../src/script-parts/watch-script.ts';
import { WiredParts } from '../../src/script-parts/wired-parts.ts';
import { BOARDS, rigOf } from '../board/link/fixture.ts';

const require = createRequire(import.meta.url);

/** johnny-five never frees the address of an expander or an HT16K33, so each scene loads those modules afresh. */
function freshJohnnyFive() {
  require('johnny-five');
  const shared = Object.entries(require.cache).filter(([path]) => /johnny-five[\\/]lib/.test(path));
  for (const [path] of shared) delete require.cache[path];
  onTestFinished(() => void Object.assign(require.cache, Object.fromEntries(shared)));
  return require('johnny-five');
}

/** A virtual board whose parts wire themselves. By default it has no rig, so every pin is free. */
export async function scene(kind = 'virtual', rig = undefined) {
  rig ??= { name: 'Bare', baudRate: rigOf(8, 8).baudRate, matrix: NO_MATRIX };
  const virtual = BOARDS[kind]({ rig });
  const { connection } = await attachVirtual(virtual, rig);
  const told: string[] = [];
  connection.listen((event) => event.type === 'notice' && told.push(event.text));
  const five = freshJohnnyFive();
  five.Board.cache.push(connection.board);
  const parts = new WiredParts(virtual, (text) => told.push(text));
  watchScript(five.Board, connection.board.io, (plan) => parts.add(JSON.parse(JSON.stringify(plan))));
  // johnny-five debounces by Date, so a press would be missed where simulated time outran the real clock.
  vi.useFakeTimers({ toFake: ['setTimeout', 'setInterval', 'clearTimeout', 'clearInterval', 'Date'] });
  onTestFinished(() => void vi.useRealTimers());
  /** Moves the board and the components' timers. */
  async function pass(durationMs: number) {
    for (let passedMs = 0; passedMs < durationMs; passedMs += 10) {
      await virtual.clock.advance(10);
      vi.advanceTimersByTime(10);
    }
  }
  return {
    five,
    virtual,
    parts,
    told,
    board: connection.board,
    state: (partKind, where = undefined) => parts.find(partKind, where).state,
    pass,
    /** Waits for the writes so far, whose pauses the link takes from real time, and then for `durationMs` more. */
    async settle(durationMs: number) {
      while (connection.board.io.pending > 0) await virtual.clock.advance(10);
      await pass(durationMs);
    },
  };
}
