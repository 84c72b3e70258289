import type { AttachedBoard } from '../attach/attached-board.ts';
import type { Frame } from '../core/frame.ts';
import type { Intent } from '../core/intent.ts';
import { startTicks } from '../core/ticker.ts';
import type { Cancel } from '../core/time.ts';
import type { RoundView, ViewModel, ViewRequest, ViewState } from '../core/view-state.ts';
import { BoardViewModel } from '../play/board-view.ts';
import { Notices } from '../play/notices.ts';

interface Script {
  output(): { readonly frame: Frame; readonly hertz: number };
  onIntent(intent: Intent): void;
  tell?(text: string): void;
}

/** The views show a script as they do a picture: there is nothing to play, and no score. */
const SCRIPT_VIEW: RoundView = {
  game: 'script',
  title: 'Your script',
  show: true,
  seed: 0,
  outcome: 'playing',
  score: 0,
  ticks: 0,
  piloted: false,
  status: {},
  offers: { hints: false, odds: false },
};

/** A script's rig while no game has it: the controls' intents go to the script, and the views show its frame. */
export class BetweenGames implements ViewModel {
  private readonly view: BoardViewModel;
  private readonly notices: Notices;
  private readonly stopTicks: Cancel;

  constructor(
    board: AttachedBoard,
    private readonly script: Script,
  ) {
    this.view = new BoardViewModel(board);
    this.notices = new Notices(board, script.tell);
    board.controls.startAfresh();
    this.stopTicks = startTicks(board.clock, () => {
      this.notices.checkBoard();
      for (const intent of board.controls.tick().intents) script.onIntent(intent);
    });
  }

  state(): ViewState {
    return {
      ...this.view.state({ ...this.script.output(), notices: this.notices.current() }),
      screen: { mode: 'playing', round: SCRIPT_VIEW, muted: false, oddsOn: false },
      frozen: false,
      games: [],
      scores: [],
    };
  }

  request(request: ViewRequest): void {
    this.view.moveControl(request);
  }

  recording(): undefined {
    return undefined;
  }

  stop(): void {
    this.stopTicks();
    this.notices.stop();
  }
}
