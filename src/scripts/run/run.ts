// `pixelrig run`: a script in real time. It has this process for its own, as it would under `node`.
import { Console } from 'node:console';
import { basename } from 'node:path';
import repl, { type REPLServer, type ReplOptions } from 'node:repl';
import { PassThrough } from 'node:stream';
import type { AttachedBoard } from '../../attach/attached-board.ts';
import { InputError } from '../../core/errors.ts';
import type { BoardKind } from '../../core/view-state.ts';
import type { Twin } from '../../parts/twin.ts';
import { printChanges } from '../../script-parts/print-changes.ts';
import type { WiredParts } from '../../script-parts/wired-parts.ts';
import { openStore } from '../../store/store.ts';
import { tellOfUno } from '../attach-rig.ts';
import { scriptHandlesCrashes } from '../close-on-exit.ts';
import { servePages } from '../script-pages.ts';
import { attachForRun, type RunBoardOptions } from './attach-for-run.ts';
import type { Traces } from './play-traces.ts';
import { type BoardRequest, delivered, findScript, type OpenBoard, RunningScript } from './running-script.ts';
import { STACK_FRAMES } from './script-error.ts';

export interface RunOptions extends Omit<RunBoardOptions, 'store'> {
  readonly args: readonly string[];
  /** How long to run, from `ready`. */
  readonly seconds?: number;
  readonly bench?: boolean;
  readonly benchPort?: number;
  /** A module whose default export is a list of twins. */
  readonly wire?: string;
  readonly traces: Traces;
  /** Whether to print the parts' changes, if there is no page to show them. */
  readonly printsChanges: boolean;
  /** What the script gets as `console`. */
  readonly console: Console;
  tell(text: string): void;
}

export interface RunResult {
  /** It is null if the script asked for no board. */
  readonly board: BoardKind | null;
  /** The parts as they were just before the board was closed. */
  readonly parts: ReturnType<WiredParts['toJSON']>;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** `process.exit` must not return, yet the board has still to be closed. So it throws this. */
const EXITING = new Error('The script is exiting.');
const SILENT = new Console(new PassThrough().resume());
const CLEAR_LINE = '\r\x1b[K';

function twinsIn(exported: unknown, path: string): Twin<unknown>[] {
  const twins: unknown = Object(exported).default ?? exported;
  if (Array.isArray(twins) && twins.every((twin) => typeof twin === 'function')) return twins;
  throw new InputError(`${path} does not export a list of twins.`, 'End it with `export default [myTwin]`.');
}

class LiveRun {
  private readonly script: RunningScript;
  private readonly wire: Twin<unknown>[] = [];
  private result?: RunResult;
  private repl?: REPLServer;
  private timeLimit?: NodeJS.Timeout;
  /** What ends with the board: its pages, or the printing of its changes. */
  private readonly closers: (() => unknown)[] = [];
  private end?: () => void;
  private failure?: Error;

  constructor(
    private readonly path: string,
    private readonly options: RunOptions,
  ) {
    const tell = (text: string): void => this.tell(text);
    const store = openStore(tell);
    this.script = new RunningScript(path, {
      store,
      tell,
      traces: options.traces,
      wire: this.wire,
      builtins: { repl: Object.assign(Object.create(repl), { start: this.startRepl.bind(this) }) },
      attach: async (request) => {
        clearTimeout(this.timeLimit);
        const attached = await attachForRun(request, { ...options, store });
        return { ...attached, close: () => this.closeBoard(attached) };
      },
      onOpened: (open, request) => this.show(open, request),
      onReady: () => this.startTimeLimit(),
      onError: (error) => this.fail(error),
    });
  }

  async run(): Promise<RunResult> {
    const { script, options } = this;
    const start = await script.modules.prepare();
    if (options.wire !== undefined) await this.loadTwins(options.wire);
    await new Promise<void>((resolve) => {
      this.end = () => {
        this.end = undefined;
        if (this.repl?.terminal) process.stdout.write(CLEAR_LINE);
        // The script's timers and `catch` blocks run on while the board closes, as they would not have under node.
        globalThis.console = SILENT;
        resolve();
      };
      this.takeProcess();
      this.startTimeLimit();
      start().catch((error: unknown) => this.end && this.fail(error));
    });
    if (script.open && script.asking) await this.noteResult(script.open.attached);
    this.announceExit();
    await script.close();
    if (this.failure) throw this.failure;
    if (!this.result) this.tell('The script opened no board. It gets one from `new five.Board()` or `openRig()`.');
    return this.result ?? { board: null, parts: [] };
  }

  private async loadTwins(path: string): Promise<void> {
    const file = await findScript(path);
    let exported: unknown;
    try {
      exported = this.script.modules.require(file);
    } catch (error) {
      throw this.script.errorFor(error);
    }
    this.wire.push(...twinsIn(exported, path));
  }

  private takeProcess(): void {
    const own = { exit: process.exit, reallyExit: Reflect.get(process, 'reallyExit') };
    Error.stackTraceLimit = STACK_FRAMES;
    globalThis.console = this.options.console;
    process.argv = [process.execPath, this.path, ...this.options.args];
    process.exit = (code) => {
      if (this.end) process.exitCode = code ?? process.exitCode;
      this.end?.();
      throw EXITING;
    };
    // johnny-five leaves by this undocumented call, after Ctrl-C or the REPL's `.exit`.
    Object.assign(process, { reallyExit: () => this.end?.() });
    process.once('exit', () => {
      Object.assign(process, own);
      globalThis.console = this.options.console;
    });
    process.once('beforeExit', () => this.end?.());
    const onCrash = (error: unknown): void => {
      if (this.end && !scriptHandlesCrashes(onCrash)) this.fail(error);
    };
    process.on('uncaughtException', onCrash);
    // A signal that the script listens for is the script's to act on.
    for (const signal of SIGNALS) process.once(signal, () => process.listenerCount(signal) === 0 && this.end?.());
  }

  /** johnny-five exits when its REPL's input ends, which for a pipe or a service would be at once. */
  private startRepl(given: ReplOptions | string = {}): REPLServer {
    const { stdin, stdout } = process;
    const options = typeof given === 'string' ? { prompt: given } : given;
    const input = stdin.isTTY ? stdin : stdin.pipe(new PassThrough(), { end: false });
    this.repl = repl.start({ input, output: stdout, ...options, ...(!stdin.isTTY && { prompt: '', terminal: false }) });
    return this.repl;
  }

  private startTimeLimit(): void {
    const { seconds } = this.options;
    if (seconds !== undefined) this.timeLimit = setTimeout(() => this.end?.(), seconds * 1000).unref();
  }

  private fail(error: unknown): void {
    if (error !== EXITING) this.failure ??= this.script.errorFor(error);
    this.end?.();
  }

  /** Says something without breaking into the line that the user is typing at the REPL. */
  private tell(text: string): void {
    const isTyping = this.repl?.terminal && this.end;
    if (isTyping) process.stdout.write(CLEAR_LINE);
    this.options.tell(text);
    if (isTyping) this.repl?.displayPrompt(true);
  }

  private async show({ attached, parts, rig }: OpenBoard, request: BoardRequest): Promise<void> {
    const tell = (text: string): void => this.tell(text);
    const { bench, benchPort } = { ...(request.type === 'rig' && request.options), ...this.options };
    tellOfUno(attached, tell);
    if (bench || benchPort !== undefined) {
      const title = basename(this.path);
      this.closers.push(await servePages({ parts, viewModel: rig?.viewModel, port: benchPort, title, tell }));
    } else if (parts && this.options.printsChanges) {
      this.closers.push(printChanges(parts, tell));
    }
  }

  /** Notes what the parts show, once the script's last writes have reached them. */
  private async noteResult(attached: AttachedBoard): Promise<void> {
    await delivered(attached);
    this.result = { board: attached.kind, parts: this.script.open?.parts?.toJSON() ?? [] };
  }

  private announceExit(): void {
    globalThis.console = this.options.console;
    try {
      this.script.announceExit();
    } catch (error) {
      this.fail(error);
    }
    globalThis.console = SILENT;
  }

  private async closeBoard(attached: AttachedBoard): ReturnType<AttachedBoard['close']> {
    await (this.end ? this.noteResult(attached) : delivered(attached));
    await Promise.all(this.closers.splice(0).map((close) => close()));
    return attached.close();
  }
}

/**
 * Runs a script until it exits, fails, is interrupted or has had its time, and then closes its board. The caller must
 * then end the process, with the `process.exit` from before this call, since the script's timers are still running.
 */
export async function runLive(path: string, options: RunOptions): Promise<RunResult> {
  return new LiveRun(await findScript(path), options).run();
}
