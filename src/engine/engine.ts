// The state machine between the controls and the matrix. It is always in exactly one state, which holds all that
// belongs to it, so a pause, single steps and the demo can never be on together.

import type { ControlState } from '../controls/control-state.ts';
import { InputError, messageOf } from '../core/errors.ts';
import type { Frame } from '../core/frame.ts';
import { type Game, resolveOptions, type Status } from '../core/game.ts';
import type { Size } from '../core/grid.ts';
import type { Input, Intent } from '../core/intent.ts';
import type { ColourCount } from '../core/lamps.ts';
import type { Random } from '../core/random.ts';
import type { Calibration, Sample } from '../core/sample.ts';
import { type Options, withLabels } from '../core/settings.ts';
import { ticksIn } from '../core/time.ts';
import type { EngineView, HowToPlay, ViewRequest } from '../core/view-state.ts';
import { Demo } from './demo.ts';
import { HandLesson } from './hand-lesson.ts';
import { howToChoose, howToName, howToPlay, rigControls } from './how-to-play.ts';
import { ICONS } from './icons.ts';
import { IdleTimer } from './idle-timer.ts';
import { Match, type PracticeReason, type RoundObserver, type Scoreboard } from './match.ts';
import { Menu, type MenuPlan } from './menu.ts';
import { VALUE_COLOUR } from './menu-drawing.ts';
import { errorMenu, gameOverMenu, type MenuHost, mainMenu, pauseMenu } from './menus.ts';
import { NameEntry } from './name-entry.ts';
import { Painter } from './painter.ts';
import type { Preferences } from './preferences.ts';
import { Round } from './round.ts';
import { iconScene, Showing, textScene } from './scenes.ts';
import { type Stand, titleAt } from './stand.ts';
import type { State } from './state.ts';
import { Turn } from './turn.ts';
import { viewIn } from './view-words.ts';

interface EngineOptions {
  readonly games: readonly Game[];
  readonly matrix: Size;
  /** Set if the matrix's LEDs are only on or off. It changes the picture, and nothing that a recording holds. */
  readonly colours?: ColourCount;
  readonly controls: ControlState;
  /** What the calibration does not say of the rig, for how to play. Left out, it has a joystick and a button. */
  readonly parts?: { readonly pad: boolean; readonly button: boolean };
  readonly preferences: Preferences;
  /** Gives each new round its seed. */
  readonly random: Random;
  readonly stand?: Stand;
  readonly scoreboard?: Scoreboard;
  /** Called as each round starts, except for the demo's. */
  observe?(round: Round, start: { piloted: boolean; calibration: Calibration }): RoundObserver | undefined;
  /** Saves what the player has changed in the menus. It is never called at a stand. */
  onPreferences?(change: Partial<Preferences>): void;
  /** Called when a game's own code throws. It returns the message for the views to show. */
  onError(error: unknown): string;
}

export interface Launch {
  readonly game: Game;
  readonly options: Options;
  readonly piloted: boolean;
  readonly seed?: number;
  /** The round was chosen on the matrix, so the player may have no screen to learn the controls from. */
  readonly taught?: boolean;
}

/**
 * A game's last picture stays this long before the score. A press ends either sooner, but not in its first second,
 * when the player may still be making a move.
 */
const LAST_PICTURE_TICKS = ticksIn(3);
const IGNORE_PRESSES_TICKS = ticksIn(1);
const SCORE_SECONDS = 2.5;
/** A click on the board arrives as a `point` and then an `act` or a `mark`, at most this far apart. */
const CLICK_TICKS = ticksIn(0.5);

export class Engine implements MenuHost {
  games: readonly Game[];
  oddsOn = false;
  /** The round that was last started, other than by the demo. */
  last: (Launch & { readonly seed: number }) | undefined;
  /** The rounds that players have started, how many gave way to the demo unfinished, and how many ran out of time. */
  readonly tally = { rounds: 0, abandoned: 0, timedOut: 0 };
  private state: State;
  private chosen: Preferences;
  /** The match of the `last` launch. */
  private lastMatch: Match | undefined;
  private readonly demo: Demo;
  private readonly idle: IdleTimer;
  private readonly painter: Painter;
  private lesson: HandLesson;
  /** Inputs for the round's next tick. */
  private pending: Input[] = [];
  /** Counts down after a click's `point` that no game got. The click's `act` or `mark` is then dropped too. */
  private strayClickTicks = 0;

  constructor(private readonly options: EngineOptions) {
    this.games = options.games;
    this.chosen = options.preferences;
    this.demo = new Demo(options);
    this.idle = new IdleTimer(options.stand?.idleSeconds);
    this.painter = new Painter(options, this.demo, this.idle);
    this.lesson = new HandLesson(options.colours !== undefined);
    this.state = { mode: 'menu', menu: new Menu(mainMenu(this)) };
    if (options.stand) this.startDemo();
  }

  get mode(): EngineView['mode'] {
    return this.state.mode;
  }

  get frame(): Frame {
    return this.painter.frame;
  }

  get matrix(): Size {
    return this.options.matrix;
  }

  get stand(): Stand | undefined {
    return this.options.stand;
  }

  get round(): Round | undefined {
    return this.match?.round;
  }

  /** The last match, if its high score still has no name. At a stand the next visitor must not give it one. */
  get unnamed(): Match | undefined {
    return !this.stand && this.lastMatch?.saved && !this.lastMatch.named ? this.lastMatch : undefined;
  }

  /** The game whose own menu is open. */
  get menuGame(): Game | undefined {
    return this.menu?.plan.game;
  }

  get hertz(): number {
    return this.chosen.muted || this.mode === 'attract' ? 0 : this.turn?.hertz || (this.round?.speaker.hertz ?? 0);
  }

  private get match(): Match | undefined {
    const { state } = this;
    return state.mode === 'attract' ? this.demo.match : 'match' in state ? state.match : undefined;
  }

  private get turn(): Turn | undefined {
    const seconds = this.stand?.turnSeconds;
    return seconds && 'match' in this.state ? new Turn(this.state.match.round, seconds) : undefined;
  }

  private get menu(): Menu | undefined {
    return 'menu' in this.state ? this.state.menu : undefined;
  }

  /** Runs one tick, and gives the intents that the rig's controls made in it, except moves of the live controls. */
  tick(keys: readonly Intent[]): Intent[] {
    const { samples, intents: fromRig } = this.options.controls.tick();
    const { match } = this;
    this.guarded(() => {
      for (const intent of fromRig) this.take({ intent, from: 'rig' }, match);
      for (const intent of keys) this.take({ intent, from: 'keys' }, match);
      // A round that began in this tick starts with the next one, and never sees the press that began it.
      if (match && match === this.match) this.tickMatch(match, samples);
      this.moveOn();
      this.countIdleTime();
      this.painter.paint(this.state, this.round, this.turn, this.lesson);
    });
    return fromRig.filter(({ type }) => type !== 'live');
  }

  /** What the views show. It changes nothing, even if the game's `status` throws. */
  screen(): EngineView {
    const { state, match, oddsOn } = this;
    let error = state.mode === 'menu' ? state.error : undefined;
    let status: Status = {};
    try {
      status = match?.round.setup.game.status?.(match.round.state) ?? {};
    } catch (thrown) {
      error = messageOf(thrown);
    }
    return viewIn(this.stand?.words, {
      mode: state.mode,
      round: match && { ...match.view(status), title: titleAt(this.stand, match.round.setup) },
      menu: this.menu?.view(),
      nameEntry: state.mode === 'naming' ? state.entry.view() : undefined,
      slide: state.mode === 'attract' ? this.demo.slide : undefined,
      countdownSeconds: this.idle.countdownSeconds,
      turn: this.turn?.view(),
      howToPlay: this.howToPlay(),
      error,
      muted: this.chosen.muted,
      oddsOn,
    });
  }

  /** Throws an InputError, and changes nothing, if the game refuses the options. */
  launch(launch: Launch): void {
    const { matrix, random, scoreboard, observe, controls } = this.options;
    const { game, piloted } = launch;
    const options = resolveOptions(game, launch.options, matrix);
    const last = { ...launch, options, seed: launch.seed ?? random.seed() };
    // The odds make a round practice, so they stay on only for a player who goes straight on with the same game.
    const keepsOdds = this.oddsOn && !this.stand && this.round?.setup.game === game;
    this.home();
    this.oddsOn = keepsOdds;
    this.last = last;
    this.lastMatch = undefined;
    this.tally.rounds++;
    controls.startAfresh(game.live);
    const calibration = controls.calibration();
    this.guarded(() => {
      const round = new Round({ game, options, seed: last.seed, matrix });
      const scoring = game.show ? undefined : scoreboard;
      const seen = scoring?.notePlayed(round) === 'seen';
      const practice: PracticeReason | undefined = piloted ? 'pilot' : seen ? 'seen' : undefined;
      const observer = observe?.(round, { piloted, calibration });
      this.lastMatch = new Match(round, { piloted, practice, observer, scoreboard: scoring });
      this.state = { mode: 'playing', match: this.lastMatch };
    });
  }

  /** Shows an error in place of the game, and leaves the rig running. */
  fail(thrown: unknown): void {
    const error = this.options.onError(thrown);
    if (this.mode !== 'attract') {
      this.leave();
      this.state = { mode: 'menu', menu: new Menu(this.last ? errorMenu(this) : mainMenu(this)), error };
      return;
    }
    this.demo.dropGame();
    // A stand's demo goes on, as there is nobody to read the error.
    if (this.stand) return;
    this.home();
    if (this.menu) this.menu.problem = error;
  }

  /**
   * Notes that someone has touched a control.
   * This ends the demo or cancels a countdown, and returns whether it did either.
   */
  wake(): boolean {
    const counting = this.idle.countdownSeconds !== undefined;
    const inDemo = this.mode === 'attract';
    this.idle.restart();
    if (inDemo) this.home();
    if (counting && this.mode === 'playing') this.tellRound('resume');
    return counting || inDemo;
  }

  /** Takes or changes a line of a menu, if that menu is still the open one. */
  choose({ menu, line, by }: Extract<ViewRequest, { type: 'menu' }>): void {
    if (menu === this.menu?.id && !this.wake()) this.guarded(() => this.menu?.choose(line, by));
  }

  typeLetter(letter: string): void {
    if (!this.wake() && this.state.mode === 'naming') this.state.entry.type(letter);
  }

  /** Enters `stepping` from play or from a pause, and tells whether the engine is now in it. The caller then ticks. */
  startStepping(): boolean {
    if (this.wake() || this.stand) return false;
    this.resume();
    const { state } = this;
    if (state.mode !== 'playing') return false;
    state.match.noteHelp('steps');
    this.state = { mode: 'stepping', match: state.match };
    return true;
  }

  preferences(): Preferences {
    return this.chosen;
  }

  prefer(change: Partial<Preferences>): void {
    this.chosen = { ...this.chosen, ...change };
    if (!this.stand) this.options.onPreferences?.(change);
  }

  open(plan: MenuPlan): void {
    this.leave();
    this.state = { mode: 'menu', menu: new Menu(plan) };
  }

  home(): void {
    this.open(mainMenu(this));
  }

  start(game: Game, options: Options, piloted: boolean): void {
    try {
      this.launch({ game, options, piloted, taught: !piloted });
      this.prefer({ game: game.id });
    } catch (error) {
      if (!(error instanceof InputError && this.menu)) throw error;
      this.menu.problem = withLabels(error.message, game.settings);
    }
  }

  again(board: 'new' | 'same'): void {
    const { last, round } = this;
    if (!last) return;
    const opening = board === 'same' && round && !last.piloted ? last.game.sameBoard?.(round.state) : undefined;
    this.launch({ ...last, seed: board === 'same' ? last.seed : undefined });
    if (board === 'same') this.match?.noteHelp('seen');
    for (const intent of opening ?? []) this.pending.push({ intent, from: 'hint' });
  }

  /** Goes back to play, from a pause or from single steps. */
  resume(): void {
    const { state } = this;
    if (state.mode !== 'paused' && state.mode !== 'stepping') return;
    if (state.mode === 'paused') this.tellRound('resume');
    this.state = { mode: 'playing', match: state.match };
  }

  hint(): void {
    if (this.wake() || !this.match?.hasHints) return;
    if (this.mode === 'paused') this.resume();
    this.guarded(() => this.match?.askForHint());
  }

  /** Only a round in play that has odds takes this, or it would make a later round practice unseen. */
  showOdds(on: boolean): void {
    if (!this.wake()) this.oddsOn = on && this.round?.over === false && this.round.setup.game.odds !== undefined;
  }

  /** Works on the hint and the odds for one tick's time, while the game waits for its next single step. */
  thinkWhileStepping(): void {
    if (this.mode === 'stepping') this.guarded(() => this.match?.think(this.oddsOn));
  }

  enterName(): void {
    const match = this.lastMatch;
    if (match) this.state = { mode: 'naming', match, entry: new NameEntry(this.stand?.words) };
  }

  /** Ends the round in play, and keeps any letters of a name that were being entered. */
  leave(): void {
    const { state } = this;
    this.pending = [];
    this.oddsOn = false;
    this.idle.restart();
    this.lesson.showing = undefined;
    if (state.mode === 'naming') state.match.giveName(state.entry.name);
    if ('match' in state) state.match.end();
  }

  private tickMatch(match: Match, samples: readonly Sample[]): void {
    const inputs = this.pending.splice(0);
    match.tick(samples, inputs, this.oddsOn);
    if (this.mode === 'playing' && this.last?.taught && this.options.controls.given.wave)
      this.lesson.follow(match, inputs);
    else this.lesson.showing = undefined;
    if (match.round.over || !this.turn || this.turn.ticksLeft > 0) return;
    match.timeOut();
    this.tally.timedOut++;
    this.state = { mode: 'over', match };
  }

  private tellRound(type: 'pause' | 'resume'): void {
    this.pending.push({ intent: { type }, from: 'keys' });
  }

  private routeLive(input: Input): void {
    if (this.mode === 'attract' || !this.round?.setup.game.live) return;
    if (this.idle.isTouch(input.intent)) this.wake();
    this.pending.push(input);
  }

  private route(input: Input): void {
    const { intent } = input;
    // The touch that ends the demo or a countdown does nothing else. Otherwise it might open a mine, or select a menu
    // line that the player has not seen.
    const waking = this.idle.isTouch(intent) && this.wake();
    const { state } = this;
    const inPlay = state.mode === 'playing' || state.mode === 'stepping';
    const endsStrayClick = this.strayClickTicks > 0 && (intent.type === 'act' || intent.type === 'mark');
    this.strayClickTicks = intent.type === 'point' && (waking || !inPlay) ? CLICK_TICKS : 0;
    if (waking || endsStrayClick) return;
    if (intent.type === 'waveEnd') {
      if ('match' in state) this.pending.push(input);
    } else if (this.idle.countdownSeconds !== undefined) {
      return;
    } else if (intent.type === 'resume') {
      this.resume();
    } else if (inPlay) {
      const { match } = state;
      if (intent.type === 'pause') this.state = { mode: 'paused', match, menu: new Menu(pauseMenu(this, match)) };
      this.pending.push(input);
    } else if (state.mode === 'naming') {
      state.entry.handle(intent);
    } else if (state.mode === 'over' && !state.menu) {
      const shownTicks = state.result?.age ?? state.match.round.ticksSinceOver;
      if (intent.type === 'move' || shownTicks < IGNORE_PRESSES_TICKS) return;
      if (state.result) this.enterName();
      else this.showScore(state.match);
    } else {
      if (state.mode === 'over') this.state = { ...state, result: undefined };
      this.menu?.handle(intent);
    }
  }

  /** The changes of state that follow from the game's end, or from time alone. */
  private moveOn(): void {
    const { state } = this;
    if (this.strayClickTicks > 0) this.strayClickTicks--;
    if (state.mode === 'attract') {
      this.demo.moveOn();
    } else if (state.mode === 'naming') {
      state.entry.tick();
      if (state.entry.done || (this.stand && state.entry.left)) this.takeName(state.match, state.entry.name);
    } else if (state.mode === 'over' && state.result) {
      if (!state.result.done) state.result.age++;
      else if (state.menu) this.state = { ...state, result: undefined };
      else this.enterName();
    } else if (this.menu) {
      this.menu.age++;
    } else if (state.mode !== 'menu' && state.match.round.over) {
      if (state.mode !== 'over') this.state = { mode: 'over', match: state.match };
      if (state.match.round.ticksSinceOver >= LAST_PICTURE_TICKS) this.showScore(state.match);
    }
  }

  /** A high score gets a cup, and a stand then asks for a name. Elsewhere a line of the game-over menu offers that. */
  private showScore(match: Match): void {
    const { matrix } = this;
    const score = textScene(match.scoreText, VALUE_COLOUR, SCORE_SECONDS, matrix);
    const cup = match.saved ? [iconScene(ICONS.cup, 'below', 1, matrix)] : [];
    const result = match.round.setup.game.show ? undefined : new Showing(score, ...cup);
    const menu = this.stand && match.saved ? undefined : new Menu(gameOverMenu(this, match));
    this.state = { mode: 'over', match, result, menu };
  }

  private takeName(match: Match, name: string): void {
    match.giveName(name);
    const result = name ? new Showing(textScene(name, VALUE_COLOUR, 1.5, this.matrix)) : undefined;
    this.state = { mode: 'over', match, result, menu: new Menu(gameOverMenu(this, match)) };
  }

  /**
   * Starts the demo when nobody has touched a control for a while. At a stand that happens in any state. Elsewhere it
   * happens only in a menu, and not in the pause menu or while an error is shown.
   */
  private countIdleTime(): void {
    const { state, idle } = this;
    const waiting = state.mode === 'menu' ? !state.error : state.mode === 'over' && state.menu !== undefined;
    if (state.mode === 'attract' || !(this.stand || waiting)) return;
    const wasCounting = idle.countdownSeconds !== undefined;
    idle.tick();
    // The countdown covers the board, so the game waits.
    if (!wasCounting && idle.countdownSeconds !== undefined && state.mode === 'playing') this.tellRound('pause');
    if (idle.expired && this.demo.isPossible(this.games)) this.startDemo();
  }

  private startDemo(): void {
    if (this.round && !this.round.over) this.tally.abandoned++;
    this.leave();
    if (this.stand) {
      this.chosen = this.options.preferences;
      this.lesson = new HandLesson(this.options.colours !== undefined);
    }
    this.state = { mode: 'attract' };
    this.demo.begin(this.games);
  }

  private howToPlay(): HowToPlay {
    const rig = rigControls(this.options.controls.given, this.options.parts);
    if (this.mode === 'naming') return howToName(rig);
    return this.round && !this.menu ? howToPlay(this.round.setup.game, rig) : howToChoose(rig);
  }

  /**
   * Passes an input on. A move of the live controls is dropped unless `match`, which was in play when the tick began,
   * still is.
   */
  private take(input: Input, match: Match | undefined): void {
    if (input.intent.type !== 'live') this.route(input);
    else if (match === this.match) this.routeLive(input);
  }

  private guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.fail(error);
    }
  }
}
