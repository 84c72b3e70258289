import { messageOf } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import type { Intent } from '../core/intent.ts';
import { createRandom } from '../core/random.ts';
import { startTicks } from '../core/ticker.ts';
import { type Cancel, ticksIn } from '../core/time.ts';
import { Engine } from '../engine/engine.ts';
import type { Round } from '../engine/round.ts';
import type { Stand } from '../engine/stand.ts';
import type { Recorder } from '../recordings/recorder.ts';
import type { Store } from '../store/store.ts';
import { scoreboardIn } from './high-score.ts';
import { KeyQueue } from './key-queue.ts';
import { Notices } from './notices.ts';
import type { PlayBoard } from './play-board.ts';
import { type RoundEvent, tellOfRound } from './round-news.ts';
import { type RecordingOptions, RoundRecordings } from './round-recordings.ts';

export interface GameLoopOptions extends RecordingOptions {
  readonly games: readonly Game[];
  /** Gives the seed of each round that is not launched with its own. */
  readonly seed: number;
  /** Without it, no settings or scores are read or saved. */
  readonly store?: Store;
  readonly stand?: Stand;
  /** Runs each tick so that an endless loop in a user's game is stopped. Without it, each call is watched alone. */
  guardTick?(game: Game | undefined, tick: () => void, onStopped: (error: unknown) => void): void;
  /** Called when a game's own code throws. It returns the message for the views to show. */
  onError?(error: unknown): string;
  onNotice?(text: string): void;
  onRound?(event: RoundEvent): void;
  /**
   * Called after each tick of the clock, even while the game is waiting, with the intents that the rig's controls made.
   */
  onTick?(fromRig: readonly Intent[]): void;
}

/** Once the board is back, the player sees the picture for this long before the game goes on. */
const GRACE_TICKS = ticksIn(0.25);
/**
 * A game is not stepped in the tick that begins a pause or in the one that ends it,
 * so a single step may take three ticks.
 */
const MOST_TICKS_IN_A_STEP = 3;

/** The game loop of an engine on a board: samples go in, and frames and tones come out, 60 times a second. */
export class GameLoop {
  readonly board: PlayBoard;
  readonly engine: Engine;
  readonly notices: Notices;
  readonly keys = new KeyQueue();
  hertz = 0;
  private readonly recordings: RoundRecordings;
  private graceTicks = 0;
  private readonly stops: Cancel[];

  constructor(private readonly options: GameLoopOptions) {
    const { board, store } = options;
    const { brightness = board.rig.matrix.brightness, ...chosen } = store?.settings() ?? {};
    this.board = board;
    this.notices = new Notices(board, options.onNotice);
    this.recordings = new RoundRecordings(options);
    this.engine = new Engine({
      games: options.games,
      matrix: { width: board.rig.matrix.width, height: board.rig.matrix.height },
      colours: board.rig.matrix.colours,
      controls: board.controls,
      parts: { pad: board.rig.pad !== undefined, button: board.rig.button !== undefined },
      preferences: { muted: false, options: {}, ...chosen, brightness },
      random: createRandom(options.seed),
      stand: options.stand,
      scoreboard: store && scoreboardIn(store),
      observe: (round, start) => {
        const recorder = this.recordings.start(round, start);
        return options.onRound ? tellOfRound(round, options.onRound, recorder) : recorder;
      },
      onPreferences: (change) => store?.saveSettings(change),
      onError: options.onError ?? messageOf,
    });
    for (const text of board.notices) this.notices.add(text);
    this.stops = [this.notices.stop, startTicks(board.clock, () => this.guarded(() => this.tick()))];
  }

  get connected(): boolean {
    return this.board.connection.info() !== undefined;
  }

  /** The round in play, or the last one. The demo's rounds do not count. */
  get lastRound(): Round | undefined {
    return this.recordings.lastRound;
  }

  get recorder(): Recorder | undefined {
    return this.recordings.recorder;
  }

  /** An intent from the keyboard or the bench page. */
  press(intent: Intent): void {
    // While single-stepping, no tick runs to take a pause or a resume from the queue.
    // Either key ends the stepping here.
    if (intent.type === 'pause' || intent.type === 'resume') this.stopStepping();
    if (this.connected || intent.type === 'live') this.keys.press(intent);
  }

  /** Steps the game once, from play or from a pause, and leaves it waiting for the next step. */
  singleStep(): void {
    const { round } = this.engine;
    const before = round?.steps;
    for (let ticks = 0; ticks < MOST_TICKS_IN_A_STEP && round?.steps === before; ticks++) {
      if (!this.engine.startStepping()) return;
      this.guarded(() => this.engine.tick(this.keys.take()));
    }
  }

  /** Goes back from single steps to play. Keys that were pressed for a step that never came are forgotten. */
  stopStepping(): void {
    if (this.engine.mode !== 'stepping') return;
    this.keys.dropPresses();
    this.engine.resume();
  }

  /** Stops the ticks and closes the recording. The board stays attached. */
  stop(): void {
    for (const stop of this.stops) stop();
    this.engine.leave();
  }

  private guarded(tick: () => void): void {
    const { guardTick } = this.options;
    if (guardTick) guardTick(this.engine.round?.setup.game, tick, (error) => this.engine.fail(error));
    else tick();
  }

  private tick(): void {
    this.notices.checkBoard();
    if (!this.connected) this.graceTicks = GRACE_TICKS;
    else if (this.graceTicks > 0) this.graceTicks--;
    const held = this.engine.mode === 'stepping' || this.graceTicks > 0;
    if (held) this.board.controls.dropOldSamples();
    this.engine.thinkWhileStepping();
    const fromRig = held ? [] : this.engine.tick(this.keys.take());
    const hertz = held ? 0 : this.engine.hertz;
    if (hertz !== this.hertz) this.board.connection.tone(hertz);
    this.hertz = hertz;
    this.board.connection.show(this.engine.frame, this.engine.preferences().brightness);
    this.options.onTick?.(fromRig);
  }
}
