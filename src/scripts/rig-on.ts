import { EventEmitter } from 'node:events';
import type { Board } from 'johnny-five';
import type { AttachedBoard } from '../attach/attached-board.ts';
import type { ConnectionEvent } from '../board/connection.ts';
import { useAsDefaultBoard } from '../board/pins/rig-pins.ts';
import type { ControlState } from '../controls/control-state.ts';
import { InputError, messageOf } from '../core/errors.ts';
import { createFrame, type Frame } from '../core/frame.ts';
import type { Game } from '../core/game.ts';
import type { Intent } from '../core/intent.ts';
import type { Sample } from '../core/sample.ts';
import { listOf, nearestWord, quote } from '../core/text.ts';
import { type Cancel, sleep, TICK_MS } from '../core/time.ts';
import type { ViewModel, ViewRequest } from '../core/view-state.ts';
import { GameLoop } from '../play/game-loop.ts';
import { checkSeed, freshSeed } from '../play/seeds.ts';
import { LoopViewModel } from '../play/view-model.ts';
import type { Store } from '../store/store.ts';
import { gameFrom } from '../user-games/catalogue.ts';
import { closeGames } from '../user-games/game-guard.ts';
import { guardTick } from '../user-games/tick-guard.ts';
import type { VirtualBoard } from '../virtual/virtual-board.ts';
import { BetweenGames } from './between-games.ts';
import type { OpenedRig, RigEvents, RoundOptions, RoundResult } from './opened-rig.ts';

/** Throws for an unknown option. Scripts are seldom type-checked, so a misspelt option would otherwise be ignored. */
export function checkOptionNames(caller: string, options: unknown, names: readonly string[]): void {
  const takes = `It takes ${listOf(names, 'and')}.`;
  if (typeof options !== 'object' || options === null)
    throw new InputError(`${caller} takes an object of options.`, takes);
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown === undefined) return;
  const near = nearestWord(unknown, names);
  throw new InputError(`${caller} has no option ${quote(unknown)}.`, near ? `Did you mean ${near}?` : takes);
}

interface ScriptOptions {
  /** Without it, no setting is read and no score is saved. */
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
    request: (request) => this.takeRequest(request),
  };

  /** What runs the ticks now: a game loop, or `BetweenGames`. */
  private turn: { stop(): void };
  private view: ViewModel;
  private hertz = 0;
  private frame: Frame;
  private lastFrameId = 0;
  private unlit: { readonly frameId: number; resolve(): void }[] = [];
  private endRound?: () => void;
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
    this.turn = this.view = this.betweenGames();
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

  async play(name: string | Game, given: RoundOptions = {}): Promise<RoundResult> {
    checkOptionNames('rig.play', given, ['seed', 'options', 'pilot']);
    const { seed = this.newSeed(), options = {}, pilot = false } = given;
    checkSeed(seed);
    const { game } = await this.load(gameFrom(name));
    if (pilot && !game.pilot) throw new InputError(`${game.title} has no pilot.`, 'Leave out `pilot`.');
    this.checkFree('play');
    this.tone(0);
    // The game's frames are newer than any of the script's.
    this.noteLit(this.lastFrameId);
    try {
      const result = await this.playRound(game, { seed, options, pilot });
      const [error] = closeGames([game]);
      if (error) throw error;
      return result;
    } finally {
      closeGames([game]);
      this.endRound = undefined;
      this.attached.connection.tone(0);
      this.turn.stop();
      if (!this.closing) this.turn = this.view = this.betweenGames();
    }
  }

  close(): ReturnType<OpenedRig['close']> {
    this.closing ??= this.shutDown();
    return this.closing;
  }

  private playRound(game: Game, { seed, options, pilot }: Required<RoundOptions>): Promise<RoundResult> {
    return new Promise((resolve, reject) => {
      const end = (): void => {
        loop.stop();
        const round = loop.lastRound;
        const { outcome = 'playing', score = 0 } = round?.state ?? {};
        resolve({ outcome, score, seed: round?.setup.seed ?? seed });
      };
      const { store, tell } = this.options;
      this.turn.stop();
      const loop: GameLoop = new GameLoop({
        board: { ...this.attached, notices: [] },
        games: [game],
        seed,
        store,
        guardTick,
        onNotice: tell,
        onError(error) {
          reject(error);
          return messageOf(error);
        },
        onTick: (fromRig) => {
          this.frame = loop.engine.frame;
          for (const intent of fromRig) this.announceIntent(intent);
          // With no round, the player has left it through the pause menu.
          if (loop.engine.round?.finished ?? true) end();
        },
      });
      this.turn = loop;
      this.view = new LoopViewModel(loop, { store, onRequest: ({ type }) => type === 'quit' && end() });
      this.endRound = end;
      loop.engine.launch({ game, options, seed, piloted: pilot });
    });
  }

  private betweenGames(): BetweenGames {
    return new BetweenGames(this.attached, {
      output: () => ({ frame: this.frame, brightness: this.brightness(), hertz: this.hertz }),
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
    if (!this.endRound) return;
    throw new InputError(
      `rig.${method} was called during a game, which has the matrix and the buzzer.`,
      'Wait for `rig.play` to resolve first.',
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
    this.endRound?.();
    this.turn.stop();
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
