import { createFrame, type Frame } from '../core/frame.ts';
import type { Cue, Game, GameState } from '../core/game.ts';
import type { Size } from '../core/grid.ts';
import type { Intent } from '../core/intent.ts';
import type { ColourCount } from '../core/lamps.ts';
import { AT_REST, changedLive, type Live } from '../core/live.ts';
import { copyRandom, createRandom, type Random } from '../core/random.ts';
import type { Options } from '../core/settings.ts';
import { ticksIn } from '../core/time.ts';
import { LOSS_MELODY, type Melody, WIN_MELODY } from '../core/tone.ts';
import { Speaker } from './speaker.ts';

const LEAST_LAST_PICTURE_TICKS = ticksIn(0.5);

/** What a game gets as `tick.live` if it did not ask for it: reading any control throws, and says what to add. */
const NOT_LIVE = Object.defineProperties(
  {} as Live,
  Object.fromEntries(Object.keys(AT_REST).map((control) => [control, { get: refuseLive }])),
);

function refuseLive(): never {
  throw new Error('To read the live controls, the game needs `live: true` beside its id');
}

export interface RoundSetup {
  readonly game: Game;
  /** The game's settings, checked and with the defaults filled in. */
  readonly options: Options;
  readonly seed: number;
  readonly matrix: Size;
}

/** One game, from its start to its end. The setup and each tick's intents decide all of it, so it can be replayed. */
export class Round {
  readonly state: GameState;
  readonly speaker: Speaker;
  paused = false;
  /** Where the controls are. They are followed during a pause too. */
  live = AT_REST;
  /** Ticks up to the end of the game, paused ones included. A recording counts in these. */
  ticks = 0;
  /** The ticks in which the game was stepped. */
  steps = 0;
  ticksSinceOver = 0;
  /** A stand has ended the round, while the game itself would have gone on. */
  timedOut = false;
  /** Whether the game got an intent, scored or started a melody in the last tick. */
  eventful = false;
  /** The cues that the game gave in the last tick. */
  readonly cues: Cue[] = [];
  private readonly random: Random;
  /** Set if the hand left the sensor during a pause. The game gets its `waveEnd` when play resumes. */
  private waveEndedInPause = false;

  /** With an `original`, the round goes on from where that one is; see `copy`. */
  constructor(
    readonly setup: RoundSetup,
    original?: Round,
  ) {
    const { game, options, matrix, seed } = setup;
    this.random = original ? copyRandom(original.random) : createRandom(seed);
    this.speaker = original?.speaker.copy() ?? new Speaker();
    this.state = original ? structuredClone(original.state) : game.start({ options, matrix, random: this.random });
  }

  /** A round that goes on from here without touching this one. It throws for a state that cannot be cloned. */
  copy(): Round {
    const { paused, live, ticks, steps, ticksSinceOver, eventful, waveEndedInPause } = this;
    const progress = { paused, live, ticks, steps, ticksSinceOver, eventful, waveEndedInPause };
    return Object.assign(new Round(this.setup, this), progress);
  }

  get over(): boolean {
    return this.state.outcome !== 'playing' || this.timedOut;
  }

  /** Whether the game is over, its last picture has been shown for a moment, and its last melody has ended. */
  get finished(): boolean {
    return this.ticksSinceOver >= LEAST_LAST_PICTURE_TICKS && !this.speaker.playing;
  }

  tick(given: readonly Intent[]): void {
    this.eventful = false;
    if (this.cues.length > 0) this.cues.length = 0;
    if (this.over) {
      this.ticksSinceOver++;
    } else {
      this.ticks++;
      const intents = this.followLive(given);
      if (!this.holdsBack(intents)) this.step(intents);
    }
    this.speaker.tick();
  }

  /** With `colours`, the picture is for a matrix whose LEDs are only on or off. `frame` must be black. */
  draw(colours?: ColourCount, frame = createFrame(this.setup.matrix)): Frame {
    const { game } = this.setup;
    const tick = this.steps + this.ticksSinceOver;
    if (colours && game.drawOnOff) game.drawOnOff(this.state, frame, tick, colours);
    else game.draw(this.state, frame, tick);
    return frame;
  }

  /** Applies the intents that move the live controls, and gives the others. */
  private followLive(intents: readonly Intent[]): readonly Intent[] {
    if (intents.length === 0) return intents;
    for (const intent of intents) if (intent.type === 'live') this.live = changedLive(this.live, intent);
    return intents.filter(({ type }) => type !== 'live');
  }

  /**
   * Follows `pause` and `resume`, and tells whether to skip this tick's step. A pause's first and last ticks are
   * skipped too.
   */
  private holdsBack(intents: readonly Intent[]): boolean {
    let held = this.paused;
    for (const { type } of intents) {
      if (type !== 'pause' && type !== 'resume') continue;
      this.paused = type === 'pause';
      held = true;
    }
    if (held && intents.some(({ type }) => type === 'waveEnd')) this.waveEndedInPause = true;
    return held;
  }

  private readonly play = (melody: Melody): void => {
    this.eventful = true;
    this.speaker.play(melody);
  };

  private readonly cue = (name: string, value?: number): void => {
    this.cues.push(value === undefined ? { name } : { name, value });
  };

  private step(given: readonly Intent[]): void {
    const intents: readonly Intent[] = this.waveEndedInPause ? [{ type: 'waveEnd' }, ...given] : given;
    this.waveEndedInPause = false;
    const { score } = this.state;
    // The game gets a copy, so that it cannot change what later ticks see.
    const live = this.setup.game.live ? changedLive(this.live, {}) : NOT_LIVE;
    this.setup.game.step(this.state, {
      count: this.steps++,
      intents,
      live,
      random: this.random,
      play: this.play,
      cue: this.cue,
    });
    this.eventful ||= intents.length > 0 || this.state.score !== score;
    if (this.over && !this.setup.game.show) this.play(this.state.outcome === 'won' ? WIN_MELODY : LOSS_MELODY);
  }
}
