import type { Pilot, Status } from '../core/game.ts';
import type { Input } from '../core/intent.ts';
import { AT_REST } from '../core/live.ts';
import type { Sample } from '../core/sample.ts';
import { ticksIn } from '../core/time.ts';
import { melody } from '../core/tone.ts';
import type { HighScore, Places, RoundView } from '../core/view-state.ts';
import { Adviser } from './adviser.ts';
import { differsClearly } from './idle-timer.ts';
import { startPilot } from './pilot.ts';
import type { Round, RoundSetup } from './round.ts';

/** Something that is told of each tick of one round, such as a recorder. */
export interface RoundObserver {
  /** Called after each tick up to the end of the game, with all that went into the tick. */
  ticked(samples: readonly Sample[], inputs: readonly Input[]): void;
  /** Called once, when the game is over or the player has left it. */
  ended(): void;
}

/** A score that has been saved and has got into a table. */
interface SavedScore {
  readonly places: Places;
  setName(name: string): void;
}

/** The high scores, and the grids that have been played. Both are kept when pixelrig exits. */
export interface Scoreboard {
  /** Remembers the grid that a round starts with, and tells whether it had been played before. */
  notePlayed(round: Round): 'fresh' | 'seen';
  /** Saves the score of a round that is over. It gives nothing for a score that got into neither table. */
  add(round: Round): SavedScore | undefined;
  /** The best scores of a game with these settings, best first. */
  tables(setup: Omit<RoundSetup, 'seed'>): Record<keyof Places, readonly HighScore[]>;
}

/** A high score is a fresh board played unaided. Any of these makes a round practice. */
const PRACTICE_REASONS = {
  pilot: 'it is played by the pilot',
  seen: 'this board has been played before',
  hint: 'a hint was used',
  odds: 'the odds were shown',
  steps: 'it was stepped a tick at a time',
  untouched: 'no control was touched',
};

export type PracticeReason = keyof typeof PRACTICE_REASONS;

interface MatchOptions {
  readonly piloted: boolean;
  readonly practice?: PracticeReason;
  readonly observer?: RoundObserver;
  readonly scoreboard?: Scoreboard;
}

/** A live round begins with the stick or the hand that chose it still letting go. That is not yet play. */
const LETTING_GO_TICKS = ticksIn(1);
const TIME_UP_MELODY = melody([1568, 30], [0, 4], [784, 20]);

const isPauseOrResume = ({ intent }: Input): boolean => intent.type === 'pause' || intent.type === 'resume';

/** A round as it is played live: with its pilot, its hints, its recorder and, if it was played unaided, its score. */
export class Match {
  readonly piloted: boolean;
  /** The first reason why this round can set no high score. */
  practice: PracticeReason | undefined;
  saved: SavedScore | undefined;
  /** The player has given the saved score a name. */
  named = false;
  /** The player has used a control in this round. */
  touched = false;
  /** Where the live controls were when they last moved clearly. */
  private lastLive = AT_REST;
  private readonly pilot: Pilot | undefined;
  private readonly adviser: Adviser;
  /** The move to a hint's cell that waits for the next single step. The views show the cursor there already. */
  private pointing: Input | undefined;
  /** The observer and the scoreboard are dropped when the match ends, so that each is told of the end only once. */
  private observer: RoundObserver | undefined;
  private scoreboard: Scoreboard | undefined;
  /** What went into the tick that is being run. If the game fails in it, `end` still tells the observer. */
  private unreported: Parameters<RoundObserver['ticked']> | undefined;

  constructor(
    readonly round: Round,
    { piloted, practice, observer, scoreboard }: MatchOptions,
  ) {
    this.piloted = piloted;
    this.practice = practice;
    this.observer = observer;
    this.scoreboard = scoreboard;
    this.pilot = piloted ? startPilot(round, true) : undefined;
    this.adviser = new Adviser(round);
  }

  get hasHints(): boolean {
    return !this.piloted && this.round.setup.game.hint !== undefined;
  }

  /** The score as a player is shown it. */
  get scoreText(): string {
    const { setup, state } = this.round;
    return setup.game.status?.(state).scoreText ?? String(state.score);
  }

  /** The player has had help. Help that comes after the end of the game does not count. */
  noteHelp(reason: PracticeReason): void {
    if (!this.piloted && !this.round.over && !this.round.setup.game.show) this.practice ??= reason;
  }

  askForHint(): void {
    if (!this.hasHints || this.round.over) return;
    this.noteHelp('hint');
    this.adviser.askForHint();
  }

  giveName(name: string): void {
    if (!name) return;
    this.named = true;
    this.saved?.setName(name);
  }

  tick(samples: readonly Sample[], given: readonly Input[], oddsWanted: boolean): void {
    const { round } = this;
    const inputs = given.filter((input) => !this.piloted || isPauseOrResume(input));
    if (oddsWanted && round.setup.game.odds) this.noteHelp('odds');
    if (round.over) this.end();
    else if (!round.paused && !inputs.some(isPauseOrResume)) {
      for (const intent of this.pilot?.next().value ?? []) inputs.push({ intent, from: 'pilot' });
      if (this.pointing) inputs.unshift(this.pointing);
      this.pointing = undefined;
      const pointing = this.adviser.thinkOfHint();
      if (pointing) inputs.push(pointing);
    }
    this.unreported = [samples, inputs];
    round.tick(inputs.map(({ intent }) => intent));
    this.unreported = undefined;
    this.observer?.ticked(samples, inputs);
    this.touched ||= inputs.some((input) => this.isTouch(input));
    if (round.over) this.end();
    else this.adviser.follow(inputs, oddsWanted);
  }

  /** Does a tick's work on the hint and the odds, and leaves the round as it is. */
  think(oddsWanted: boolean): void {
    this.pointing = this.adviser.thinkOfHint() ?? this.pointing;
    this.adviser.follow([], oddsWanted);
  }

  /** Ends the round where it is. Its score counts like any other. */
  timeOut(): void {
    this.round.timedOut = true;
    this.round.speaker.play(TIME_UP_MELODY);
    this.end();
  }

  end(): void {
    const { observer, scoreboard, unreported, round } = this;
    this.observer = this.scoreboard = undefined;
    try {
      // The tick in which a game fails is the one that a recording most needs.
      if (unreported) observer?.ticked(...unreported);
    } catch {
      // A checkpoint of the game that has just failed may fail too. The first error is the one to show.
    }
    observer?.ended();
    if (!scoreboard || !round.over) return;
    if (!this.touched) this.practice ??= 'untouched';
    // The score is saved at once and named later, so that it outlasts a player who leaves and a power cut.
    if (!this.practice && round.state.score !== 0) this.saved = scoreboard.add(round);
  }

  view(given: Status): RoundView {
    const to = this.pointing?.intent;
    const pointed = to?.type === 'point' && given.board?.cursor && { ...given.board, cursor: { x: to.x, y: to.y } };
    const status = pointed ? { ...given, board: pointed } : given;
    const { setup, state, steps, over, timedOut } = this.round;
    const { game } = setup;
    return {
      game: game.id,
      title: game.title,
      seed: setup.seed,
      outcome: state.outcome,
      score: state.score,
      ticks: steps,
      piloted: this.piloted,
      show: game.show,
      live: game.live ? this.round.live : undefined,
      status,
      timedOut: timedOut || undefined,
      offers: { hints: this.hasHints, odds: game.odds !== undefined },
      practice: this.practice && `Practice, with no high score: ${PRACTICE_REASONS[this.practice]}.`,
      places: this.saved?.places,
      ...(over ? {} : this.adviser.advice(status.board?.cursor)),
    };
  }

  /** A sensor that trembles is no touch, and nor is a control that returns to its rest. */
  private isTouch({ intent, from }: Input): boolean {
    const { live, ticks, setup } = this.round;
    const lettingGo = setup.game.live && from === 'rig' && ticks < LETTING_GO_TICKS;
    if (intent.type !== 'live') return !lettingGo && ['move', 'act', 'mark', 'point'].includes(intent.type);
    if (!differsClearly(live, this.lastLive)) return false;
    const atRest = { ...AT_REST, inputs: this.lastLive.inputs };
    this.lastLive = live;
    return !lettingGo && differsClearly(live, atRest);
  }
}
