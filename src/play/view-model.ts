import { readingOf } from '../controls/stick.ts';
import { InputError } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import type { Point } from '../core/grid.ts';
import { withLabels } from '../core/settings.ts';
import type { BoardView, GameChoice, Readings, ViewModel, ViewRequest, ViewState } from '../core/view-state.ts';
import { preferredOptions } from '../engine/preferences.ts';
import { calibrationOf } from '../parts/kinds.ts';
import { fromLeds, toLeds } from '../parts/leds.ts';
import type { Store } from '../store/store.ts';
import type { GameLoop } from './game-loop.ts';
import { scoreboardIn } from './high-score.ts';

type ProgramRequest = Extract<ViewRequest, { type: 'bench' | 'switchBoard' | 'quit' }>;

const RATE_WINDOW_MS = 1000;
/** The notice about the power supply stays up for this long, so that a blinking picture does not make it flicker. */
const SUPPLY_NOTICE_MS = 4000;

/** A game loop as the views see it. */
export class LoopViewModel implements ViewModel {
  benchUrl: string | undefined;
  /** The port of an Uno that the user may switch to. */
  offer: string | undefined;
  private startReply: ViewState['startReply'];
  /** The notice that refused the last `start` request. It goes as soon as another comes. */
  private refusalNotice: string | undefined;
  private supplyNoticeUntilMs = Number.NEGATIVE_INFINITY;
  private rate: { readonly atMs: number; readonly frames: number; readonly perSecond: number } | undefined;

  constructor(
    private readonly loop: GameLoop,
    private readonly options: { readonly store?: Store; onRequest?(request: ProgramRequest): void } = {},
  ) {}

  state(): ViewState {
    const { board, engine, hertz, notices } = this.loop;
    const { leds, gain, needsSupply } = this.ledView();
    return {
      screen: engine.screen(),
      leds,
      ledGain: gain,
      hertz: board.virtual?.hertz() ?? hertz,
      board: this.boardView(),
      readings: this.readings(),
      frozen: engine.mode === 'stepping',
      notices: [...this.supplyNotice(needsSupply), ...notices.current()],
      games: engine.games.map((game) => this.choiceOf(game)),
      ...this.scores(),
      stand: engine.stand && { title: engine.stand.title, hasLogo: engine.stand.logo !== undefined },
      hasRecording: this.recorder() !== undefined,
      startReply: this.startReply,
      benchUrl: this.benchUrl,
    };
  }

  request(request: ViewRequest): void {
    const { loop } = this;
    const { engine, board } = loop;
    switch (request.type) {
      case 'intent':
        loop.press(request.intent);
        break;
      case 'hint':
        engine.hint();
        break;
      case 'odds':
        if (!engine.wake()) engine.oddsOn = request.on;
        break;
      case 'mute':
        engine.wake();
        engine.prefer({ muted: request.on });
        break;
      case 'start':
        this.start(request);
        break;
      case 'freeze':
        if (request.on) engine.startStepping();
        else loop.stopStepping();
        break;
      case 'step':
        loop.singleStep();
        break;
      case 'hand':
        board.virtual?.setDistance(request.distanceCm);
        break;
      case 'stick':
        this.tiltStick(request);
        break;
      case 'button':
        board.virtual?.setButton(request.pressed);
        break;
      case 'input':
        this.setInput(request);
        break;
      case 'wake':
        engine.wake();
        break;
      case 'menu':
        engine.choose(request);
        break;
      case 'letter':
        engine.typeLetter(request.letter);
        break;
      default:
        this.options.onRequest?.(request);
    }
  }

  recording(): { fileName: string; text: string } | undefined {
    const recorder = this.recorder();
    return recorder && { fileName: `${recorder.header.game}-${recorder.header.seed}.jsonl`, text: recorder.text() };
  }

  logo(): ReturnType<NonNullable<ViewModel['logo']>> {
    return this.loop.engine.stand?.logo;
  }

  private recorder(): GameLoop['recorder'] {
    return this.loop.engine.mode === 'attract' ? undefined : this.loop.recorder;
  }

  private choiceOf(game: Game): GameChoice {
    const { engine } = this.loop;
    const { id, title, settings = [] } = game;
    if (engine.stand) return { id, title, settings: [], options: {}, hasPilot: false };
    // The demo's settings are not the player's, so they are never offered.
    const inPlay = engine.mode !== 'attract' && engine.round?.setup.game === game ? engine.round : undefined;
    const options = inPlay?.setup.options ?? preferredOptions(engine.preferences(), game, engine.matrix);
    return { id, title, settings, options, hasPilot: game.pilot !== undefined };
  }

  private start(request: Extract<ViewRequest, { type: 'start' }>): void {
    const { engine, notices } = this.loop;
    engine.wake();
    if (this.refusalNotice) notices.remove(this.refusalNotice);
    const refusal = this.tryToStart(request);
    this.refusalNotice = request.id === undefined ? refusal : undefined;
    if (this.refusalNotice) notices.add(this.refusalNotice);
    if (request.id !== undefined) this.startReply = { id: request.id, refusal };
  }

  /** Gives the reason if the game cannot be started. A stand takes its own settings, whatever the request's are. */
  private tryToStart({ game: id, options, pilot }: Extract<ViewRequest, { type: 'start' }>): string | undefined {
    const { engine, queue } = this.loop;
    const game = engine.games.find((candidate) => candidate.id === id);
    if (!game) return 'That game is not in the menu.';
    const fixed = engine.stand?.games.find((offered) => offered.game === game)?.options;
    try {
      engine.launch({ game, options: fixed ?? options, piloted: !fixed && pilot && game.pilot !== undefined });
      queue.dropPresses();
      engine.prefer({ game: id, options: { ...engine.preferences().options, [id]: options } });
    } catch (error) {
      if (error instanceof InputError) return withLabels(error.message, game.settings);
      engine.fail(error);
    }
    return undefined;
  }

  /** What the LEDs show. With no matrix, or a firmware that cannot drive it, that is the game's own frame. */
  private ledView(): { leds: ViewState['leds']; gain: number; needsSupply: boolean } {
    const { board, engine } = this.loop;
    const matrix = board.connection.matrix();
    if (matrix.ledCount === 0 || board.connection.info()?.driver === 'none') {
      return { leds: structuredClone(engine.frame), gain: 1, needsSupply: false };
    }
    // The link has encoded the frame already, unless the board is lost or has not been offered one yet.
    const { bytes, gain, needsSupply } =
      board.connection.leds() ?? toLeds(matrix, engine.frame, engine.preferences().brightness);
    return { leds: board.virtual?.leds() ?? fromLeds(matrix, bytes), gain, needsSupply };
  }

  private supplyNotice(needsSupply: boolean): string[] {
    const { clock, rig } = this.loop.board;
    if (needsSupply) this.supplyNoticeUntilMs = clock.now() + SUPPLY_NOTICE_MS;
    if (clock.now() >= this.supplyNoticeUntilMs) return [];
    return rig.matrix.supplyMilliamps === undefined
      ? ['This picture needs more current than USB gives. Give the matrix a 5 V supply.']
      : ['This picture needs a larger supply.'];
  }

  private tiltStick(tilt: Point): void {
    const { rig, virtual } = this.loop.board;
    const { stick } = calibrationOf(rig);
    if (!stick) return;
    this.loop.queue.stickHeld = tilt.x !== 0 || tilt.y !== 0;
    const { x, y } = readingOf(tilt, stick);
    virtual?.setStick(x, y);
  }

  private setInput({ name, value }: Extract<ViewRequest, { type: 'input' }>): void {
    const input = this.readings().inputs?.find((candidate) => candidate.name === name);
    if (input) this.loop.feed({ type: 'input', name, value: input.kind === 'button' ? Math.round(value) : value });
  }

  private boardView(): BoardView {
    const { board, connected } = this.loop;
    const { frames, errors, milliamps } = board.connection.stats();
    const atMs = board.clock.now();
    this.rate ??= { atMs, frames, perSecond: 0 };
    if (atMs - this.rate.atMs >= RATE_WINDOW_MS) {
      this.rate = { atMs, frames, perSecond: ((frames - this.rate.frames) * 1000) / (atMs - this.rate.atMs) };
    }
    return {
      kind: board.kind,
      label: board.label(),
      connected,
      offer: this.offer,
      framesPerSecond: this.rate.perSecond,
      linkErrors: errors,
      milliamps,
      budgetMilliamps: board.connection.matrix().budgetMilliamps,
    };
  }

  private readings(): Readings {
    const { queue, waves, engine } = this.loop;
    const { latest, named } = queue;
    const { controls } = engine;
    const { wave, inputs: kinds } = controls.calibration();
    return {
      stick: latest.stick && { x: latest.stick.x, y: latest.stick.y },
      tilt: latest.stick && controls.stick?.tilt(),
      pressed: latest.button?.pressed,
      distanceCm: latest.distance?.distanceCm,
      waveRange: wave,
      inputs: kinds && Object.entries(kinds).map(([name, kind]) => ({ name, kind, value: named.get(name) ?? 0 })),
      waves,
      handPresent: controls.wave?.handPresent ?? false,
    };
  }

  private scores(): Pick<ViewState, 'scores' | 'scoresToday'> {
    const { store } = this.options;
    const { round, stand, matrix } = this.loop.engine;
    if (!store) return { scores: [], scoresToday: [] };
    const setups = round ? [round.setup] : stand?.games.map((offered) => ({ ...offered, matrix }));
    if (!setups) return { scores: store.scores('allTime'), scoresToday: store.scores('today') };
    const tables = setups.map(scoreboardIn(store).tables);
    return { scores: tables.flatMap(({ allTime }) => allTime), scoresToday: tables.flatMap(({ today }) => today) };
  }
}
