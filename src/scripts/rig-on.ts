import { EventEmitter } from 'node:events';
import type { Board } from 'johnny-five';
import type { AttachedBoard } from '../attach/attached-board.ts';
import type { ConnectionEvent } from '../board/connection.ts';
import { useAsDefaultBoard } from '../board/pins/rig-pins.ts';
import type { ControlState } from '../controls/control-state.ts';
import { InputError } from '../core/errors.ts';
import { createFrame, type Frame } from '../core/frame.ts';
import type { Game } from '../core/game.ts';
import { clamp } from '../core/grid.ts';
import type { Intent } from '../core/intent.ts';
import { INPUT_NAME_RULE, isInputName, type Sample } from '../core/sample.ts';
import { quote } from '../core/text.ts';
import { type Cancel, sleep, TICK_MS } from '../core/time.ts';
import type { ViewModel, ViewRequest } from '../core/view-state.ts';
import type { GameLoop } from '../play/game-loop.ts';
import { freshSeed } from '../play/seeds.ts';
import type { Store } from '../store/store.ts';
import { closeGames } from '../user-games/game-guard.ts';
import type { VirtualBoard } from '../virtual/virtual-board.ts';
import { BetweenGames } from './between-games.ts';
import { HostedLoop } from './hosted-loop.ts';
import type { MenuOptions, OpenedRig, RigEvents, RoundOptions, RoundResult, StandOptions } from './opened-rig.ts';
import { type LoadedProgramme, menuOf, oneRound, standOf } from './programmes.ts';

export interface ScriptOptions {
  /** Without it, no setting is read and no score or recording is saved. */
  readonly store?: Store;
  /** Gets what the user should know, such as that nothing answers at an I²C address. */
  tell?(text: string): void;
  /** Gives the seed of a round that has none. Default: a new one each time. */
  seed?(): number;
  /** Wraps each wait for the disk, so that a simulated clock can stand still meanwhile. */
  whileLoading?<T>(work: Promise<T>): Promise<T>;
}

/**
 * Stops the timers of johnny-five's components, which would keep a script from ending. Some offer no way to do that.
 */
function stopComponents(board: Board): void {
  const { register } = board as Board & { readonly register: { stop?(): void; disable?(): void }[] };
  for (const component of register) {
    try {
      component.stop?.();
      component.disable?.();
    } catch {
      // A component whose constructor threw is listed too, half made, and has no timer to stop.
    }
  }
}

/** The rig as a script sees it. The script drives the matrix and the buzzer, except while a game has them. */
export class RigOnBoard extends EventEmitter<RigEvents> implements OpenedRig {
  readonly board: Board;
  readonly controls: ControlState;
  /** For the bench page. It follows the rig from game to game. */
  readonly viewModel: ViewModel = {
    state: () => this.view.state(),
    recording: () => this.view.recording(),
    logo: () => this.view.logo?.(),
    request: (request) => this.takeRequest(request),
  };

  /** What runs the ticks now. */
  private view: ViewModel & { stop(): void };
  private hertz = 0;
  private frame: Frame;
  private lastFrameId = 0;
  private unlit: { readonly frameId: number; resolve(): void }[] = [];
  /** The named inputs that have been set outside their range, which is told once. */
  private readonly clipped = new Set<string>();
  private closing?: ReturnType<OpenedRig['close']>;
  private readonly stops: Cancel[];

  constructor(
    private readonly attached: AttachedBoard,
    private readonly options: ScriptOptions,
  ) {
    super();
    this.board = attached.connection.board;
    this.frame = this.createFrame();
    this.stops = [useAsDefaultBoard(this.board), attached.connection.listen((event) => this.receive(event))];
    this.view = this.betweenGames();
    this.controls = attached.controls;
    const announceSample = (sample: Sample): void => this.announce(() => this.emit('sample', sample));
    this.controls.onSample = announceSample;
    this.controls.latest.switches().forEach(announceSample);
  }

  get virtual(): VirtualBoard | undefined {
    return this.attached.virtual;
  }

  get closed(): boolean {
    return this.closing !== undefined;
  }

  createFrame(): Frame {
    return createFrame(this.attached.rig.matrix);
  }

  async show(frame: Frame): Promise<void> {
    this.checkFree('show');
    const { clock, connection, rig } = this.attached;
    const { width, height, ledCount } = rig.matrix;
    if (frame?.width !== width || frame.height !== height || frame.pixels?.length !== width * height) {
      throw new InputError(`rig.show needs a frame of ${width}×${height}.`, 'Make one with `rig.createFrame()`.');
    }
    this.frame = { width, height, pixels: Uint32Array.from(frame.pixels) };
    if (ledCount === 0) return sleep(clock, TICK_MS);
    const frameId = ++this.lastFrameId;
    connection.show(this.frame, this.brightness(), frameId);
    return new Promise((resolve) => this.unlit.push({ frameId, resolve }));
  }

  tone(hertz: number): void {
    this.checkFree('tone');
    if (!Number.isFinite(hertz) || hertz < 0) {
      throw new InputError(`A tone cannot be ${String(hertz)} Hz.`, 'Give a pitch such as 440, or 0 for silence.');
    }
    this.hertz = hertz;
    this.attached.connection.tone(hertz);
  }

  setInput(name: string, given: number | boolean): void {
    if (typeof name !== 'string' || !isInputName(name)) {
      throw new InputError(`An input cannot be named ${quote(String(name))}.`, INPUT_NAME_RULE);
    }
    if (typeof given !== 'boolean' && !Number.isFinite(given)) {
      throw new InputError(
        `The input ${name} cannot be ${String(given)}.`,
        'Give a number from 0 to 1, true or false.',
      );
    }
    const value = clamp(Number(given), 0, 1);
    if (value !== Number(given) && this.clipped.size < this.clipped.add(name).size) {
      this.options.tell?.(
        `The input ${name} was set to ${given}. An input runs from 0 to 1, so it is held within that.`,
      );
    }
    this.controls.addInput(name, typeof given === 'boolean' ? 'button' : 'analog');
    if (this.controls.latest.input(name)?.value !== value) this.controls.feed({ type: 'input', name, value });
  }

  async play(name: string | Game, given: RoundOptions = {}): Promise<RoundResult> {
    const programme = await this.load(oneRound(name, given, () => this.newSeed()));
    const { lastRound } = await this.host('play', programme);
    const { outcome = 'playing', score = 0 } = lastRound?.state ?? {};
    return { outcome, score, seed: lastRound?.setup.seed ?? programme.seed };
  }

  async menu(given: MenuOptions = {}): Promise<void> {
    await this.host('menu', await this.load(menuOf(given, this.newSeed())), given.signal);
  }

  async stand(file?: string, given: StandOptions = {}): Promise<void> {
    const programme = await this.load(standOf(file, given, this.attached.rig.matrix, this.newSeed()));
    await this.host('stand', programme, given.signal);
  }

  close(): ReturnType<OpenedRig['close']> {
    this.closing ??= this.shutDown();
    return this.closing;
  }

  /** Gives the matrix and the buzzer to a game loop, and resolves once that has been left. */
  private async host(method: string, programme: LoadedProgramme, signal?: AbortSignal): Promise<GameLoop> {
    this.checkFree(method);
    for (const warning of programme.warnings ?? []) this.options.tell?.(warning);
    this.tone(0);
    // The game's frames are newer than any of the script's.
    this.noteLit(this.lastFrameId);
    this.view.stop();
    const games = programme.games.map(({ game }) => game);
    const hosted = new HostedLoop(this.attached, programme, {
      store: this.options.store,
      tell: this.options.tell,
      onIntent: (intent) => this.announceIntent(intent),
      onRound: (event) => this.announce(() => this.emit('game', event)),
    });
    this.view = hosted;
    signal?.addEventListener('abort', hosted.stop);
    if (signal?.aborted) hosted.stop();
    try {
      await hosted.left;
      const errors = closeGames(games);
      if (programme.launch && errors.length > 0) throw errors[0];
      for (const { message } of errors) this.options.tell?.(message);
      return hosted.loop;
    } finally {
      signal?.removeEventListener('abort', hosted.stop);
      hosted.stop();
      closeGames(games);
      this.frame = hosted.loop.engine.frame;
      this.attached.connection.tone(0);
      if (!this.closing) this.view = this.betweenGames();
    }
  }

  private betweenGames(): BetweenGames {
    return new BetweenGames(this.attached, {
      output: () => ({ frame: this.frame, hertz: this.hertz }),
      onIntent: (intent) => this.announceIntent(intent),
      tell: this.options.tell,
    });
  }

  private newSeed(): number {
    return (this.options.seed ?? freshSeed)();
  }

  private load<T>(work: Promise<T>): Promise<T> {
    return this.options.whileLoading?.(work) ?? work;
  }

  private brightness(): number {
    return this.options.store?.settings().brightness ?? this.attached.rig.matrix.brightness;
  }

  private takeRequest(request: ViewRequest): void {
    this.view.request(request);
    if (request.type === 'intent') this.announceIntent(request.intent);
  }

  private checkFree(method: string): void {
    if (this.closing)
      throw new InputError(`rig.${method} was called on a closed rig.`, 'Call it before `rig.close()`.');
    if (!(this.view instanceof HostedLoop)) return;
    throw new InputError(
      `rig.${method} was called during a game, which has the matrix and the buzzer.`,
      'Wait for `rig.play`, `rig.menu` or `rig.stand` to resolve first.',
    );
  }

  private receive(event: ConnectionEvent): void {
    if (event.type === 'shown') this.noteLit(event.frameId);
    if (event.type === 'lost' || event.type === 'ready') this.announce(() => this.emit(event.type));
  }

  private noteLit(frameId: number): void {
    const firstUnlit = this.unlit.findIndex((waiting) => waiting.frameId > frameId);
    for (const { resolve } of this.unlit.splice(0, firstUnlit < 0 ? this.unlit.length : firstUnlit)) resolve();
  }

  private announceIntent(intent: Intent): void {
    if (intent.type !== 'live') this.announce(() => this.emit('intent', intent));
  }

  /** Calls a script's listeners from outside the link, so that one that throws is an ordinary uncaught exception. */
  private announce(emit: () => void): void {
    process.nextTick(() => this.closing || emit());
  }

  private async shutDown(): ReturnType<OpenedRig['close']> {
    this.view.stop();
    for (const stop of this.stops) stop();
    const { undelivered, notice } = await this.attached.close();
    if (notice) this.options.tell?.(notice);
    stopComponents(this.board);
    this.noteLit(this.lastFrameId);
    return { undelivered };
  }
}

/** Makes a script's rig from a board that is attached already. Only its `close` advances the board's clock. */
export function rigOn(attached: AttachedBoard, options: ScriptOptions = {}): RigOnBoard {
  return new RigOnBoard(attached, options);
}
