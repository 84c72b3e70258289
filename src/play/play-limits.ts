import { BoardError } from '../core/errors.ts';
import { ticksIn } from '../core/time.ts';
import type { GameLoop } from './game-loop.ts';

/** Why a game loop ended: a port to switch to, or an error, or neither. */
export interface Ending {
  readonly switchTo?: string;
  readonly error?: unknown;
}

/** With `once`, nobody is expected to plug a lost board back in, so the command fails after this long. */
const LOST_FOR_GOOD_TICKS = ticksIn(30);

/** Decides when to stop if nobody quits: after --seconds, or with `once` after the first game. */
export class PlayLimits {
  private ticks = 0;
  private lostTicks = 0;

  constructor(private readonly limits: { readonly seconds?: number; readonly once: boolean }) {}

  afterTick(loop: GameLoop): Ending | undefined {
    const { seconds = Number.POSITIVE_INFINITY, once } = this.limits;
    const timeIsUp = ++this.ticks >= ticksIn(seconds);
    this.lostTicks = loop.connected ? 0 : this.lostTicks + 1;
    if (!loop.connected && (timeIsUp || (once && this.lostTicks >= LOST_FOR_GOOD_TICKS))) {
      return {
        error: new BoardError('The board was lost and did not come back.', 'Check the USB cable and the power.'),
      };
    }
    return timeIsUp || (once && loop.lastRound?.finished) ? {} : undefined;
  }
}
