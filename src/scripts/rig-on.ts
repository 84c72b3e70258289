import { EventEmitter } from 'node:events';
import type { Board } from 'johnny-five';
import type { AttachedBoard } from '../attach/attached-board.ts';
import type { Connection, ConnectionEvent } from '../board/connection.ts';
import { useAsDefaultBoard } from '../board/pins/rig-pins.ts';
import { Controls } from '../controls/controls.ts';
import { InputError, messageOf } from '../core/errors.ts';
import { createFrame, type Frame } from '../core/frame.ts';
import type { Game } from '../core/game.ts';
import type { Intent } from '../core/intent.ts';
import type { Sample } from '../core/sample.ts';
import { listOf, nearestWord, quote } from '../core/text.ts';
import { type Cancel, sleep, TICK_MS } from '../core/time.ts';
import type { ViewModel, ViewRequest } from '../core/view-state.ts';
import { GameLoop, type GameLoopOptions } from '../play/game-loop.ts';
import { checkSeed, freshSeed } from '../play/seeds.ts';
import { LoopViewModel } from '../play/view-model.ts';
import type { Store } from '../store/store.ts';
import { gameFrom } from '../user-games/catalogue.ts';
import { closeGames } from '../user-games/game-guard.ts';
import type { VirtualBoard } from '../virtual/virtual-board.ts';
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
}

/** The same connection, but what is shown or sounded on it goes nowhere. */
function muted(connection: Connection): Connection {
  return Object.assign(Object.create(connection), { show() {}, tone() {} });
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

/**
 * The rig as a script sees it. A game loop is always running, as that is what makes intents and feeds the bench page.
 * Between games it runs a stand-in that only mirrors the script's frame, and the script alone drives the board.
 */
export class RigOnBoard extends EventEmitter<RigEvents> implements OpenedRig {
  readonly board: Board;
  /** For the bench page. It follows the rig from game to game. */
  readonly viewModel: ViewModel = {
    state: () => this.view.state(),
    recording: () => this.view.recording(),
    request: (request) => this.takeRequest(request),
  };

  /** What the script gets in place of each sample from the board. A test that plays a distance log sets it. */
  samplesFor?: (sample: Sample) => readonly Sample[];

  private loop: GameLoop;
  private view: LoopViewModel;
  private frame: Frame;
  private lastFrameId = 0;
  private unlit: { readonly frameId: number; resolve(): void }[] = [];
  /** Named inputs report only changes, so each new game loop is given the last of each. */
  private readonly inputs = new Map<string, Sample>();
  private endRound?: () => void;
  private closing?: Promise<void>;
  private readonly stops: Cancel[];

  constructor(
    private readonly attached: AttachedBoard,
    private readonly options: ScriptOptions,
  ) {
    super();
    this.board = attached.connection.board;
    this.frame = this.createFrame();
    this.stops = [useAsDefaultBoard(this.board), attached.connection.listen((event) => this.receive(event))];
    this.loop = this.standIn();
    this.view = this.viewOf(this.loop);
  }

  get virtual(): VirtualBoard | undefined {
    return this.attached.virtual;
  }

  get closed(): boolean {
    return this.closing !== undefined;
  }

  /** Hands a sample to the game loop and to the script's listeners. */
  feed(sample: Sample): void {
    if (sample.type === 'input') this.inputs.set(sample.name, sample);
    this.loop.feed(sample);
    this.announce(() => this.emit('sample', sample));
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
    connection.show(this.frame, this.loop.engine.preferences().brightness, frameId);
    return new Promise((resolve) => this.unlit.push({ frameId, resolve }));
  }

  tone(hertz: number): void {
    this.checkFree('tone');
    if (!Number.isFinite(hertz) || hertz < 0) {
      throw new InputError(`A tone cannot be ${String(hertz)} Hz.`, 'Give a pitch such as 440, or 0 for silence.');
    }
    this.attached.connection.tone(hertz);
  }

  async play(name: string | Game, given: RoundOptions = {}): Promise<RoundResult> {
    checkOptionNames('rig.play', given, ['seed', 'options', 'pilot']);
    const { seed = freshSeed(), options = {}, pilot = false } = given;
    checkSeed(seed);
    const { game } = await gameFrom(name);
    if (pilot && !game.pilot) throw new InputError(`${game.title} has no pilot.`, 'Leave out `pilot`.');
    this.checkFree('play');
    this.attached.connection.tone(0);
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
      this.frame = this.loop.engine.frame;
      this.attached.connection.tone(0);
      if (!this.closing) this.switchTo(this.standIn());
    }
  }

  close(): Promise<void> {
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
      const loop = this.createLoop(this.attached, game, {
        onError(error) {
          reject(error);
          return messageOf(error);
        },
        // With no round, the player has left it through the pause menu.
        onTick: () => (loop.engine.round?.finished ?? true) && end(),
      });
      this.switchTo(loop);
      this.endRound = end;
      loop.engine.launch({ game, options, seed, piloted: pilot });
    });
  }

  private standIn(): GameLoop {
    const game: Game = {
      id: 'script',
      title: 'Your script',
      show: true,
      start: () => ({ outcome: 'playing', score: 0 }),
      step() {},
      draw: (_, frame) => frame.pixels.set(this.frame.pixels),
    };
    const board = { ...this.attached, connection: muted(this.attached.connection) };
    // A pause is the script's to interpret, so the pause menu is closed as soon as it opens.
    const loop: GameLoop = this.createLoop(board, game, { onTick: () => loop.engine.resume() });
    loop.engine.launch({ game, options: {}, piloted: false });
    return loop;
  }

  private createLoop(
    board: AttachedBoard,
    game: Game,
    hooks: Pick<GameLoopOptions, 'onError'> & { onTick(): void },
  ): GameLoop {
    const loop = new GameLoop({
      board: { ...board, notices: [] },
      games: [game],
      seed: freshSeed(),
      store: this.options.store,
      // The samples come through `feed`.
      samplesFor: () => [],
      onNotice: this.options.tell,
      onError: hooks.onError,
      onTick: (fromRig) => {
        for (const intent of fromRig) this.announceIntent(intent);
        hooks.onTick();
      },
    });
    // The stick's centre is carried over, since a game may well end, or start, with the stick held to one side.
    if (this.loop) loop.engine.controls = new Controls(this.loop.engine.controls.calibration());
    for (const sample of this.inputs.values()) loop.feed(sample);
    return loop;
  }

  private switchTo(loop: GameLoop): void {
    this.loop.stop();
    this.loop = loop;
    this.view = this.viewOf(loop);
  }

  private viewOf(loop: GameLoop): LoopViewModel {
    return new LoopViewModel(loop, {
      store: this.options.store,
      onRequest: ({ type }) => type === 'quit' && this.endRound?.(),
    });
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
    if (event.type !== 'sample') return;
    for (const sample of this.samplesFor?.(event.sample) ?? [event.sample]) this.feed(sample);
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

  private async shutDown(): Promise<void> {
    this.endRound?.();
    this.loop.stop();
    for (const stop of this.stops) stop();
    await this.attached.close();
    stopComponents(this.board);
    this.noteLit(this.lastFrameId);
  }
}

/** Makes a script's rig from a board that is attached already. Only its `close` advances the board's clock. */
export function rigOn(attached: AttachedBoard, options: ScriptOptions = {}): RigOnBoard {
  return new RigOnBoard(attached, options);
}
