import type { CitedCell, Odds, WholeGrid } from '../../core/game.ts';
import type { Size } from '../../core/grid.ts';
import type { ViewRequest, ViewState } from '../../core/view-state.ts';
import { coverWhilePaused } from '../covered-board.ts';
import { asSeen } from '../light.ts';

/**
 * A view state as the page gets it. Each message is a JSON object of those parts that the tab does not have yet, so what is
 * large and seldom changes is a part of its own.
 */
export interface Picture extends Omit<ViewState, 'leds' | 'ledGain' | 'benchUrl'> {
  /** Screen colours, in reading order. */
  readonly leds: Size & { readonly pixels: readonly number[] };
  readonly wholeBoard: WholeGrid | null;
  readonly odds: Odds | null;
  readonly cited: readonly CitedCell[];
}

/** What a page may say. `seen` answers each message, and no other is sent until it has. */
export type PageMessage = Exclude<ViewRequest, { type: 'bench' | 'switchBoard' | 'quit' }> | { readonly type: 'seen' };

export function pictureOf({ leds, ledGain, benchUrl: _, screen: uncovered, ...rest }: ViewState): Picture {
  const screen = coverWhilePaused(uncovered);
  const { round } = screen;
  return {
    ...rest,
    screen: {
      ...screen,
      round: round && { ...round, odds: undefined, cited: undefined, status: { ...round.status, board: undefined } },
    },
    leds: { width: leds.width, height: leds.height, pixels: Array.from(leds.pixels, (led) => asSeen(led, ledGain)) },
    wholeBoard: round?.status.board ?? null,
    odds: round?.odds ?? null,
    cited: round?.cited ?? [],
  };
}
