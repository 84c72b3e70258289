import { BoardError } from '../core/errors.ts';
import { type Clock, sleep } from '../core/time.ts';
import type { AttachedBoard } from './attached-board.ts';

const RETRY_MS = 1000;

/**
 * Tries `attach` each second until a board opens, and gives nothing if `signal` aborts first. Any failure of a board is
 * waited out, since at boot a port may be missing, then forbidden, then busy. Each new reason is told once.
 */
export async function waitForBoard(
  attach: () => Promise<AttachedBoard>,
  { clock, signal, tell }: { clock: Clock; signal: AbortSignal; tell(text: string): void },
): Promise<AttachedBoard | undefined> {
  let told: string | undefined;
  while (!signal.aborted) {
    try {
      const board = await attach();
      if (!signal.aborted) return board;
      await board.close();
    } catch (error) {
      if (!(error instanceof BoardError)) throw error;
      if (error.message !== told) tell(`Waiting for the board. ${error.message}`);
      told = error.message;
      await sleep(clock, RETRY_MS);
    }
  }
  return undefined;
}
