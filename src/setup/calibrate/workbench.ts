// Keeps the board open between the steps of a calibration, and notices when it is unplugged or restarts. To the user
// that looks like dark LEDs or a dead stick, so an answer counts only if the board stayed throughout its question.
import type { FoundBoard } from '../../attach/attached-board.ts';
import type { LossCause } from '../../board/link.ts';
import { BoardError } from '../../core/errors.ts';
import { sleep } from '../../core/time.ts';
import type { Rig } from '../../rig/rig.ts';
import { BoardInspection, type InspectionUi } from '../inspection.ts';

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
  stalled: ['The computer was too busy to keep the board going.', 'Close other programs, and keep it awake.'],
};

export class BoardLost extends BoardError {}

export class Workbench {
  private inspection?: BoardInspection;
  private lossesKnown = 0;

  constructor(private readonly found: FoundBoard) {}

  /** Gives the board, open with this rig. Opening resets an Uno, so a board that has the rig already is left open. */
  async open(rig: Rig, ui: InspectionUi): Promise<BoardInspection> {
    await this.check();
    if (this.inspection && JSON.stringify(this.inspection.board.rig) === JSON.stringify(rig)) return this.inspection;
    await this.close();
    this.inspection = await BoardInspection.open(this.found, rig, ui);
    return this.inspection;
  }

  /** Throws BoardLost if the board is away, or has been since it was last asked for. */
  async check(): Promise<void> {
    if (!this.inspection) return;
    const { board, losses } = this.inspection;
    await sleep(board.clock, NOTICE_MS);
    if (losses.length > this.lossesKnown || !board.connection.info()) {
      throw new BoardLost(...CAUSES[losses.at(-1) ?? 'unplugged']);
    }
  }

  async close(): Promise<void> {
    await this.inspection?.board.close();
    this.inspection = undefined;
    this.lossesKnown = 0;
  }

  /** Gives a lost board time to come back, and forgets the loss if it does. */
  async waitForReturn(): Promise<void> {
    if (!this.inspection) return;
    const { clock, connection } = this.inspection.board;
    const limitMs = clock.now() + RETURN_LIMIT_MS;
    while (!connection.info() && clock.now() < limitMs) await sleep(clock, RETURN_POLL_MS);
    this.lossesKnown = this.inspection.losses.length;
  }
}
