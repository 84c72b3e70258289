import type { AttachedBoard } from '../attach/attached-board.ts';
import { messageOf } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import type { Intent } from '../core/intent.ts';
import type { ViewModel, ViewRequest, ViewState } from '../core/view-state.ts';
import type { Launch } from '../engine/engine.ts';
import type { Stand } from '../engine/stand.ts';
import { GameLoop } from '../play/game-loop.ts';
import { menuOn } from '../play/menu-games.ts';
import type { RoundEvent } from '../play/round-news.ts';
import { LoopViewModel } from '../play/view-model.ts';
import { RecordingFiles } from '../recordings/recording-files.ts';
import type { Store } from '../store/store.ts';
import { guardTick } from '../user-games/tick-guard.ts';

/** What a script has asked for: one round if there is a `launch`, else the `stand`, else the menu. */
export interface Programme {
  /** The games that the script or its stand file named. With none, the menu has ours. */
  readonly games: readonly { readonly game: Game; readonly source?: { readonly path: string } }[];
  readonly launch?: Launch;
  readonly stand?: Stand;
  readonly seed: number;
}

interface Host {
  /** Without it, nothing is saved: no setting, score or recording. */
  readonly store?: Store;
  tell?(text: string): void;
  onIntent(intent: Intent): void;
  onRound(event: RoundEvent): void;
}

/** A game loop that a script runs on its rig, from its start until it is left. */
export class HostedLoop implements ViewModel {
  readonly loop: GameLoop;
  private readonly view: LoopViewModel;
  /** It rejects only for one round, if the game's own code throws. A menu or a stand tells of that and goes on. */
  readonly left: Promise<void>;
  readonly stop: () => void;
  private readonly homeTitle: string | undefined;
  private wasAtHome = false;

  constructor(board: AttachedBoard, { games, launch, stand, seed }: Programme, host: Host) {
    const { store, tell = () => {} } = host;
    const own = games.map(({ game }) => game);
    let fail: (error: unknown) => void = () => {};
    const loop: GameLoop = new GameLoop({
      board: { ...board, notices: [] },
      ...(stand || own.length === 0 ? menuOn(board, own, stand) : { games: own }),
      seed,
      store,
      guardTick,
      recordingFiles: store && new RecordingFiles(undefined, tell),
      fileOf: (game) => games.find((listed) => listed.game === game)?.source?.path,
      onNotice: tell,
      onRound: host.onRound,
      onError(error) {
        if (launch) fail(error);
        else tell(messageOf(error));
        return messageOf(error);
      },
      onTick: (fromRig) => {
        fromRig.forEach(host.onIntent);
        // With no round, the player has left it through the pause menu.
        if (launch && (loop.engine.round?.finished ?? true)) this.stop();
        for (const intent of fromRig) this.leaveOnPause(intent);
        this.wasAtHome = loop.engine.mode === 'menu' && loop.engine.screen().menu?.title === this.homeTitle;
      },
    });
    this.loop = loop;
    this.view = new LoopViewModel(loop, { store });
    this.homeTitle = launch || stand ? undefined : loop.engine.screen().menu?.title;
    let leave: () => void;
    this.left = new Promise((resolve, reject) => {
      [leave, fail] = [resolve, reject];
    });
    this.stop = () => {
      loop.stop();
      leave();
    };
    try {
      if (launch) loop.engine.launch(launch);
    } catch (error) {
      fail(error);
    }
  }

  state(): ViewState {
    return this.view.state();
  }

  recording(): ReturnType<ViewModel['recording']> {
    return this.view.recording();
  }

  logo(): ReturnType<LoopViewModel['logo']> {
    return this.view.logo();
  }

  request(request: ViewRequest): void {
    if (request.type === 'intent') this.leaveOnPause(request.intent);
    this.view.request(request);
  }

  /** Holding the button, or Escape, goes back a menu. In the first menu it goes back to the script. */
  private leaveOnPause({ type }: Intent): void {
    if (type === 'pause' && this.wasAtHome) this.stop();
  }
}
