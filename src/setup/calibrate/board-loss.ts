// Handles a board that is unplugged or restarts during calibration. To the user that looks like dark LEDs or a dead
// stick, so an answer is used only if the board stayed connected throughout its question.
import type { LossCause } from '../../board/link.ts';
import { BoardError } from '../../core/errors.ts';
import type { Prompts } from '../../core/prompts.ts';
import { type Clock, sleep } from '../../core/time.ts';
import type { BoardInspection } from '../inspection.ts';

/** Time for news of an unplug to arrive, in case it came just before an answer. */
const NOTICE_MS = 20;
/** Time to find the port again, and for the board to start. */
const RETURN_LIMIT_MS = 10_000;
const RETURN_POLL_MS = 100;

const CAUSES: Record<LossCause, readonly [cause: string, remedy: string]> = {
  unplugged: ['The board was unplugged.', 'Plug its USB cable in again.'],
  reset: ['The board restarted.', 'Unless you pressed its reset button, look for a short or a loose power wire.'],
  silent: ['The board stopped answering.', 'Check its USB cable, and look for a short or a loose power wire.'],
  garbled: ['The link to the board kept failing.', 'Try a shorter USB cable, with no hub.'],
};

class BoardLost extends BoardError {}

/** The same prompts, with `check` called before anything is said and after every answer. */
function guarded(prompts: Prompts, clock: Clock, check: () => void): Prompts {
  async function between<T>(ask: () => Promise<T>): Promise<T> {
    check();
    const answer = await ask();
    await sleep(clock, NOTICE_MS);
    check();
    return answer;
  }
  return {
    confirm: (...question) => between(() => prompts.confirm(...question)),
    select: (...question) => between(() => prompts.select(...question)),
    text: (...question) => between(() => prompts.text(...question)),
    note: (text) => between(() => prompts.note(text)),
    progress: (...work) => between(() => prompts.progress(...work)),
  };
}

async function waitForReturn({ board: { clock, connection } }: BoardInspection): Promise<void> {
  const limitMs = clock.now() + RETURN_LIMIT_MS;
  while (!connection.info() && clock.now() < limitMs) await sleep(clock, RETURN_POLL_MS);
}

/** Runs one step of a calibration. If the board is lost during it, it says so and offers to start the step again. */
export async function despiteLosses<T>(
  inspection: BoardInspection,
  prompts: Prompts,
  step: (prompts: Prompts) => Promise<T>,
): Promise<T> {
  for (;;) {
    const lossesBefore = inspection.losses.length;
    const check = (): void => {
      if (inspection.losses.length === lossesBefore && inspection.board.connection.info()) return;
      throw new BoardLost(...CAUSES[inspection.losses.at(-1) ?? 'unplugged']);
    };
    try {
      const result = await step(guarded(prompts, inspection.board.clock, check));
      check();
      return result;
    } catch (error) {
      if (!(error instanceof BoardLost)) throw error;
      await prompts.note(`${error.reason}\n${error.remedy}`);
      if (!(await prompts.confirm('Is it ready to try this step again?'))) throw error;
      await waitForReturn(inspection);
    }
  }
}
