import { setTimeout } from 'node:timers';
import { fileURLToPath } from 'node:url';
import { attachVirtual, createBoard } from '../attach/attach-virtual.ts';
import type { AttachedBoard } from '../attach/attached-board.ts';
import { InputError } from '../core/errors.ts';
import type { PartKindName } from '../core/part-state.ts';
import type { Twin } from '../parts/twin.ts';
import { readTraceInput, type TraceInput } from '../playback/trace-input.ts';
import type { Rig } from '../rig/rig.ts';
import { loadRig } from '../rig-file/rig-file.ts';
import type { Part } from '../script-parts/part.ts';
import type { WiredParts } from '../script-parts/wired-parts.ts';
import { checkRigOptions } from '../scripts/attach-rig.ts';
import { checkOptionNames } from '../scripts/programmes.ts';
import type { Traces } from '../scripts/run/play-traces.ts';
import { BARE_RIG, type BoardRequest, delivered, findScript, RunningScript } from '../scripts/run/running-script.ts';
import { SimulatedClock } from '../virtual/simulated-clock.ts';
import type { VirtualBoard } from '../virtual/virtual-board.ts';
import { undimmedRig } from './replay-trace.ts';
import { ScriptRealm } from './script-realm.ts';
import { ROUNDING_MS } from './script-time.ts';

export interface ScriptRunOptions extends TraceInput {
  /** What the script finds in `process.argv`, after its own path. */
  readonly args?: readonly string[];
  /** A rig file, or what `loadRig` gives. Default: every pin is free, or for `openRig` a 16 × 16 on the default pins. */
  readonly rig?: string | Rig;
  /** `virtual`, which is the default, `avr` for the emulated chip, or what `createVirtualBoard` gives. */
  readonly board?: VirtualBoard['kind'] | VirtualBoard;
  /** Twins of your own, which are wired before the script starts. */
  readonly wire?: readonly Twin<unknown>[];
}

/** A script that runs on a virtual board. Time passes for both only during `advance`. */
export interface ScriptRun {
  readonly board: VirtualBoard;
  /** What the script has printed, on standard output and standard error. */
  readonly output: string;
  /** What `pixelrig run` would have told its user, such as that a part has no twin. */
  readonly notices: readonly string[];
  /** The part of this kind. Where there are several, give a pin, such as 2 or `A0`, or an I²C address. */
  part<Kind extends PartKindName>(kind: Kind, pinOrAddress?: number | string): Part<Kind>;
  /** Types a line on standard input, where johnny-five's REPL reads. */
  type(line: string): void;
  /** Lets simulated time pass. It rejects if the script throws or exits. */
  advance(milliseconds: number): Promise<void>;
  /** Emits the board's `exit`, stops the script's timers and releases the pins. It may be called more than once. */
  close(): Promise<void>;
}

const OPTION_NAMES = ['args', 'rig', 'board', 'wire', 'distance', 'joystick', 'recording', 'script'];
/** How long a script may take to ask for its board: first in simulated time, and then in real time, for its files. */
const START_LIMIT_MS = 10_000;
const REAL_START_LIMIT_MS = 1000;

class SimulatedRun implements ScriptRun {
  readonly notices: string[] = [];

  private readonly clock: SimulatedClock;
  private readonly realm: ScriptRealm;
  private readonly script: RunningScript;
  /** Work that takes real time, such as loading a game. The clock stands still until it is done. */
  private readonly loading = new Set<Promise<unknown>>();
  /** Makes `passTime` look at whether it should go on. */
  private wake?: () => void;
  private isReady = false;
  private failure?: { readonly error: unknown; isThrown: boolean };
  private closing?: Promise<void>;

  constructor(
    path: string,
    private readonly options: ScriptRunOptions,
    traces: Traces,
  ) {
    this.clock = typeof options.board === 'object' ? options.board.clock : new SimulatedClock();
    const realm = new ScriptRealm({
      clock: this.clock,
      argv: [path, ...(options.args ?? []).map(String)],
      onError: (error) => this.fail(error),
      exit: (code) => this.exit(code),
    });
    let seed = 0;
    this.realm = realm;
    this.script = new RunningScript(path, {
      context: realm.context,
      builtins: realm.builtins,
      traces,
      wire: options.wire ?? [],
      seed: () => seed++,
      tell: (text) => void this.notices.push(text),
      whileLoading: (work) => this.whileLoading(work),
      attach: (request) => this.attach(request),
      onOpened({ attached, rig }) {
        const { io } = attached.connection.board;
        Object.assign(io, { scriptNow: () => realm.time.now() });
        realm.guardListeners(io);
        if (rig) realm.guardListeners(rig);
      },
      onReady: () => {
        this.isReady = true;
        this.wake?.();
      },
      onError: (error) => this.fail(error),
    });
  }

  get board(): VirtualBoard {
    return this.parts.board;
  }

  get output(): string {
    return this.realm.output;
  }

  private get parts(): WiredParts {
    return this.script.open?.parts as WiredParts;
  }

  async start(): Promise<void> {
    const { script, clock } = this;
    (await script.modules.prepare())().catch((error: unknown) => this.fail(error));
    await this.passTime(START_LIMIT_MS, () => this.isReady || !(this.realm.time.hasTimers || script.asking));
    if (!this.isReady && !script.asking) {
      await new Promise<void>((resolve) => {
        setTimeout(resolve, REAL_START_LIMIT_MS);
        this.wake = resolve;
      });
    }
    await this.passTime(START_LIMIT_MS, () => this.isReady);
    if (!this.isReady || !script.open) throw this.neverReady();
    let isDelivered = false;
    // The script's code after `await openRig()` runs first.
    await clock.advance(0);
    void delivered(script.open.attached).then(() => {
      isDelivered = true;
      this.wake?.();
    });
    await this.passTime(START_LIMIT_MS, () => isDelivered);
  }

  part<Kind extends PartKindName>(kind: Kind, pinOrAddress?: number | string): Part<Kind> {
    return this.parts.find(kind, pinOrAddress);
  }

  type(line: string): void {
    this.realm.stdin.write(`${line}\n`);
  }

  async advance(milliseconds: number): Promise<void> {
    if (!Number.isFinite(milliseconds) || milliseconds < 0) {
      throw new InputError(`advance cannot take ${String(milliseconds)}.`, 'Give a number of milliseconds, 0 or more.');
    }
    if (this.closing) throw new InputError('advance was called on a closed run.', 'Call it before `close`.');
    if (this.wake) throw new InputError('advance was called during another advance.', 'Put `await` before each.');
    await this.passTime(milliseconds);
  }

  close(): Promise<void> {
    this.closing ??= this.shutDown();
    return this.closing;
  }

  /** Runs the clock for this long, or until `isOver`. It throws if the script has failed. */
  private async passTime(durationMs: number, isOver = () => false): Promise<void> {
    let isTimeUp = false;
    const cancel = this.clock.after(durationMs + ROUNDING_MS, () => {
      isTimeUp = true;
      this.wake?.();
    });
    while (!this.failure && (this.loading.size > 0 || !(isTimeUp || isOver()))) {
      const woken = new Promise<void>((resolve) => {
        this.wake = resolve;
      });
      if (this.loading.size > 0) await Promise.allSettled(this.loading);
      else await this.clock.until(woken, Number.POSITIVE_INFINITY).catch((error: unknown) => this.failInTwin(error));
    }
    cancel();
    this.wake = undefined;
    if (!this.failure) return;
    this.failure.isThrown = true;
    throw this.failure.error;
  }

  private whileLoading<T>(work: Promise<T>): Promise<T> {
    const done = work.finally(() => this.loading.delete(done));
    this.loading.add(done);
    this.wake?.();
    return done;
  }

  private async attach(request: BoardRequest): Promise<AttachedBoard> {
    const { board: given = 'virtual', rig: named = request.type === 'rig' ? request.options.rig : undefined } =
      this.options;
    const ownRig = typeof named === 'string' ? await loadRig(named) : named;
    const rig = ownRig ?? (typeof given === 'object' ? given.rig : request.type === 'rig' ? undimmedRig() : BARE_RIG);
    const board = typeof given === 'object' ? given : await createBoard(given, { rig, clock: this.clock });
    const attached = await attachVirtual(board, rig);
    // Its own `close` would run the clock, and that is for `advance` to do.
    return { ...attached, close: () => attached.connection.close() };
  }

  private neverReady(): Error {
    const { script } = this;
    if (script.asking)
      return script.errorFor(Object.assign(script.asking, { message: 'The board never got `ready`.' }));
    const reason = 'The script never gets `ready`, since it asks for no board.';
    return script.errorFor(new InputError(reason, 'Call `new five.Board()`, with no `io` of its own, or `openRig()`.'));
  }

  /** Stops the script where it is. It has ended well only if it has closed its rig, and exits with 0. */
  private exit(code = this.realm.process.exitCode ?? 0): never {
    const error = new InputError(`The script exits, with code ${code}.`, 'A script under test must keep running.');
    if (code === 0 && (this.script.open?.rig?.closed || this.closing)) this.realm.stop();
    else this.fail(error);
    throw error;
  }

  private fail(error: unknown): void {
    if (this.realm.isStopped) return;
    this.failure = { error: this.script.errorFor(error), isThrown: false };
    this.realm.stop();
    this.wake?.();
  }

  /** A twin of the test's own has thrown. That is no mistake of the script's, so its error is passed on as it is. */
  private failInTwin(error: unknown): void {
    this.failure ??= { error, isThrown: false };
    this.realm.stop();
  }

  private async shutDown(): Promise<void> {
    const { realm, script, clock } = this;
    await Promise.allSettled(this.loading);
    realm.call(script.announceExit, script, []);
    await clock.advance(0);
    await realm.close();
    await clock.until(script.close());
    if (this.failure && !this.failure.isThrown) throw this.failure.error;
  }
}

function checkOptions(options: ScriptRunOptions): void {
  checkOptionNames('runScript', options, OPTION_NAMES);
  const { args = [], wire = [], board, rig } = options;
  if (typeof board === 'string' && board !== 'virtual' && board !== 'avr') {
    throw new InputError(
      'runScript needs a virtual board.',
      'Give virtual, avr, or what `createVirtualBoard()` returns.',
    );
  }
  checkRigOptions({ board, rig });
  if (!Array.isArray(args)) throw new InputError('The option "args" is not a list.', "Give one such as ['--fast'].");
  if (!Array.isArray(wire) || wire.some((twin) => typeof twin !== 'function')) {
    throw new InputError(
      'The option "wire" is not a list of twins.',
      'Give a list of functions that take a breadboard.',
    );
  }
}

/**
 * Runs a johnny-five program on a virtual board, in simulated time. It resolves once the script's `ready` has run and
 * what that wrote has reached the board, and rejects with the script's own line if it throws, exits or is never ready.
 */
export async function runScript(path: string | URL, options: ScriptRunOptions = {}): Promise<ScriptRun> {
  checkOptions(options);
  const file = await findScript(String(path).startsWith('file:') ? fileURLToPath(path) : String(path));
  const run = new SimulatedRun(file, options, await readTraceInput(options));
  try {
    await run.start();
    return run;
  } catch (error) {
    await run.close();
    throw error;
  }
}
