import { BLACK } from '../core/colour.ts';
import type { GridCell } from '../core/game.ts';
import type { EngineView } from '../core/view-state.ts';

const COVERED: GridCell = { colour: BLACK, symbol: '·', art: 'raised' };

/**
 * What a view may show. While a puzzle's clock has stopped, in a pause or a stand's countdown, its board is covered, or
 * the player could solve it at leisure. A puzzle is a game whose board has a cursor.
 */
export function coverWhilePaused(screen: EngineView): EngineView {
  const { mode, round, countdownSeconds } = screen;
  const board = round?.status.board;
  const stopped = mode === 'paused' || (mode === 'playing' && countdownSeconds !== undefined);
  if (!stopped || !board?.cursor || !round || round.show) return screen;
  const { width, height, numbered, cursor } = board;
  const covered = { width, height, numbered, cursor, cells: board.cells.map(() => COVERED) };
  const status = { ...round.status, board: covered, message: undefined };
  return {
    ...screen,
    round: { ...round, status, boardHidden: true, hint: undefined, cited: undefined, odds: undefined },
  };
}
