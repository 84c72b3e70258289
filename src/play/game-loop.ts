import type { AttachedBoard } from '../attach/attached-board.ts';
import type { ConnectionEvent } from '../board/connection.ts';
import { messageOf } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import type { Intent } from '../core/intent.ts';
import { createRandom } from '../core/random.ts';
import type { Sample } from '../core/sample.ts';
import { startTicks } from '../core/ticker.ts';
import { type Cancel, ticksIn } from '../core/time.ts';
import { Engine } from '../engine/engine.ts';
import type { Round } from '../engine/round.ts';
import type { Stand } from '../engine/stand.ts';
import { calibrationOf } from '../parts/kinds.ts';
import type { Recorder } from '../recordings/recorder.ts';
import type { Store } from '../store/store.ts';
import { batchCalls, GameError, guardOf } from '../user-games/game-guard.ts';
import { batchSoon } from '../user-games/watchdog.ts';
import { scoreboardIn } from './high-score.ts';
import { InputQueue } from './input-queue.ts';
import { Notices } from './notices.ts';
import { type RecordingOptions, RoundRecordings } from './round-recordings.ts';

export interface GameLoopOptions extends RecordingOptions {
  readonly games: readonly Game[];
  /** Gives the seed of each round that is not launched with its own. */
  readonly seed: number;
  /** Without it, no settings or scores are read or saved. */
  readonly store?: Store;
  readonly stand?: Stand;
  /**
   * Set if the clock is a simulated one that runs as fast as it can,
   * and that settles promises after each of its timers.
   */
  readonly flatOut?: boolean;
  /** Replaces a sample from the board with those that the controls should get. */
  samplesFor?(sample: Sample): readonly Sample[];
  /** Called when a game's own code throws. It returns the message for the views to show. */
  onError?(error: unknown): string;
  onNotice?(text: string): void;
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

const LOST = 'The board is lost, and the game waits. Check the USB cable: play goes on when it is back.';

/** The game loop of an engine on a board: samples go in, and frames and tones come out, 60 times a second. */
export class GameLoop {
  readonly board: AttachedBoard;
  readonly engine: Engine;
  readonly notices: Notices;
  readonly queue = new InputQueue();
  waves = 0;
  hertz = 0;
  private readonly recordings: RoundRecordings;
  private graceTicks = 0;
  private readonly stops: Cancel[];

  constructor(private readonly options: GameLoopOptions) {
    const { board, store } = options;
    const { brightness = board.rig.matrix.brightness, ...chosen } = store?.settings() ?? {};
    const calibration = calibrationOf(board.rig);
    this.board = board;
    this.notices = new Notices(board.clock, options.onNotice);
    this.recordings = new RoundRecordings(options);
    this.engine = new Engine({
      games: options.games,
      matrix: { width: board.rig.matrix.width, height: board.rig.matrix.height },
      colours: board.rig.matrix.colours,
      // Only our firmware can read the distance sensor, so on any other the button stands in for the wave.
      calibration:
        (board.connection.info()?.firmware ?? 'pixelrig') === 'pixelrig'
          ? calibration
          : { ...calibration, wave: undefined },
      preferences: { muted: false, options: {}, ...chosen, brightness },
      random: createRandom(options.seed),
      stand: options.stand,
      scoreboard: store && scoreboardIn(store),
      observe: (round, start) => this.recordings.start(round, start),
      onPreferences: (change) => store?.saveSettings(change),
      onError: options.onError ?? messageOf,
    });
    for (const text of board.notices) this.notices.add(text);
    this.stops = [
      board.connection.listen((event) => this.receive(event)),
      startTicks(board.clock, () => this.tickWhenDue()),
    ];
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
    if (this.connected || intent.type === 'live') this.queue.press(intent);
  }

  /** A sample for the next tick: from the board, or from a view or a script that stands in for a named input. */
  feed(sample: Sample): void {
    this.queue.feed(sample);
  }

  /** Steps the game once, from play or from a pause, and leaves it waiting for the next step. */
  singleStep(): void {
    const { round } = this.engine;
    const before = round?.steps;
    for (let ticks = 0; ticks < MOST_TICKS_IN_A_STEP && round?.steps === before; ticks++) {
      if (!this.engine.startStepping()) return;
      this.step();
    }
  }

  /** Goes back from single steps to play. Keys that were pressed for a step that never came are forgotten. */
  stopStepping(): void {
    if (this.engine.mode !== 'stepping') return;
    this.queue.dropPresses();
    this.engine.resume();
  }

  /** Stops the ticks and closes the recording. The board stays attached. */
  stop(): void {
    for (const stop of this.stops) stop();
    this.engine.leave();
  }

  private step(): Intent[] {
    const fromRig = this.tickEngine();
    this.waves += fromRig.filter((intent) => intent.type === 'act' && intent.wave).length;
    for (const axis of this.engine.controls.stick?.stuckAxes() ?? []) {
      this.notices.add(`The stick's ${axis} axis rests at the end of its travel, so it is ignored. Check its wires.`);
    }
    return fromRig;
  }

  private tickEngine(): Intent[] {
    const { engine } = this;
    try {
      return batchCalls(engine.round?.setup.game, () => engine.tick(...this.queue.take()));
    } catch (error) {
      // Stopping an endless loop also skips the engine's own handling of errors.
      if (!(error instanceof GameError)) throw error;
      engine.fail(error);
      return [];
    }
  }

  /**
   * Runs a tick. On a clock that runs flat out, the usual guard round a user's game would take a third of the time, so
   * the tick runs in a microtask, which is free to guard.
   */
  private tickWhenDue(): void {
    if (this.options.flatOut && guardOf(this.engine.round?.setup.game)) {
      batchSoon(
        () => this.tick(),
        (error) => this.engine.fail(error),
      );
    } else {
      this.tick();
    }
  }

  private tick(): void {
    if (!this.connected) {
      this.graceTicks = GRACE_TICKS;
      this.notices.add(LOST);
    } else if (this.graceTicks > 0) {
      this.graceTicks--;
    }
    const held = this.engine.mode === 'stepping' || this.graceTicks > 0;
    if (held) this.queue.dropOldSamples();
    const fromRig = held ? [] : this.step();
    const hertz = held ? 0 : this.engine.hertz;
    if (hertz !== this.hertz) this.board.connection.tone(hertz);
    this.hertz = hertz;
    this.board.connection.show(this.engine.frame, this.engine.preferences().brightness);
    this.options.onTick?.(fromRig);
  }

  private receive(event: ConnectionEvent): void {
    if (event.type === 'sample') {
      for (const sample of this.options.samplesFor?.(event.sample) ?? [event.sample]) this.feed(sample);
    } else if (event.type === 'notice') {
      this.notices.add(event.text);
    } else if (event.type === 'ready') {
      this.notices.remove(LOST);
    }
  }
}
