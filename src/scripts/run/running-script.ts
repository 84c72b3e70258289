// What `pixelrig run` and `runScript` share: a script is loaded, and given a board with twins of its parts.
import { realpathSync } from 'node:fs';
import type { Context } from 'node:vm';
import type { AttachedBoard } from '../../attach/attached-board.ts';
import { explainRefusalsOf } from '../../board/pins/five-errors.ts';
import { InputError, Problem } from '../../core/errors.ts';
import { onceEach } from '../../core/text.ts';
import { type Cancel, sleep } from '../../core/time.ts';
import { readTextFile } from '../../files/text-file.ts';
import * as pixelrig from '../../index.ts';
import type { Twin } from '../../parts/twin.ts';
import { NO_MATRIX, type Rig } from '../../rig/rig.ts';
import { watchScript } from '../../script-parts/watch-script.ts';
import { WiredParts } from '../../script-parts/wired-parts.ts';
import { checkRigOptions, type OpenRigOptions } from '../attach-rig.ts';
import { type RigOnBoard, rigOn, type ScriptOptions } from '../rig-on.ts';
import { tellOfIdleListeners } from './idle-listeners.ts';
import { makeNewOptional } from './optional-new.ts';
import { type BoardClass, isBoardClass, type ScriptBoard, StandIns } from './own-board.ts';
import { playTraces, type Traces } from './play-traces.ts';
import { type ScriptError, scriptError } from './script-error.ts';
import { type LoadedModule, ScriptModules } from './script-modules.ts';

/** The rig of a script that makes its own `five.Board` and is given no rig file. It leaves every pin free. */
export const BARE_RIG: Rig = { name: 'Bare board', baudRate: 500_000, matrix: NO_MATRIX };

const MAX_SCRIPT_BYTES = 10 * 1024 * 1024;
/** johnny-five itself gives a script's last writes this long. */
const DELIVERY_LIMIT_MS = 1000;

/** What a script asked for: `openRig` with these options, or `new five.Board` with this port. */
export type BoardRequest =
  { readonly type: 'rig'; readonly options: OpenRigOptions } | { readonly type: 'board'; readonly port: unknown };

export interface OpenBoard {
  readonly attached: AttachedBoard;
  /** Only a virtual board has twins. */
  readonly parts?: WiredParts;
  readonly rig?: RigOnBoard;
}

/** Where a script runs: in this process and in real time, or under a test in simulated time. */
export interface ScriptHost extends ScriptOptions {
  readonly context?: Context;
  /** The modules that the script gets in place of Node's. */
  readonly builtins: Readonly<Record<string, unknown>>;
  readonly traces: Traces;
  readonly wire: readonly Twin<unknown>[];
  tell(text: string): void;
  attach(request: BoardRequest): Promise<AttachedBoard>;
  /** Called before the script gets the board. */
  onOpened(open: OpenBoard, request: BoardRequest): Promise<void> | void;
  /** Called once `ready` has run, or as `openRig` resolves. */
  onReady(): void;
  onError(error: unknown): void;
}

/** The path of a script's file, with links followed as Node would. It rejects if that is no readable text file. */
export async function findScript(path: string): Promise<string> {
  await readTextFile(path, { what: 'a script', maxBytes: MAX_SCRIPT_BYTES });
  return realpathSync(path);
}

/** Resolves once the board has confirmed all that johnny-five has written, or has had long enough to. */
export async function delivered({ clock, connection }: AttachedBoard): Promise<void> {
  const endMs = clock.now() + DELIVERY_LIMIT_MS;
  while (Reflect.get(connection.board.io, 'pending') > 0 && clock.now() < endMs) await sleep(clock, 1);
}

export class RunningScript {
  readonly modules: ScriptModules;
  /** The board that the script opened last. */
  open?: OpenBoard;
  /** Made where the script asked for its board, for its stack trace. It is undefined while the script has none. */
  asking?: Error;

  /** The Board class of each copy of johnny-five that the script has loaded, with its file. */
  private readonly boardClasses = new Map<BoardClass, string>();
  /** The script's own `five.Board`, from `ready` until `exit`. */
  private board?: ScriptBoard;
  private readonly stops: Cancel[] = [];
  private readonly substitutes: Readonly<Record<string, unknown>>;
  private readonly standIns = new StandIns({
    open: async (port) => (await this.openBoard({ type: 'board', port })).attached.connection.board,
    boards: () => [...this.boardClasses.keys()].flatMap(({ cache }) => cache),
    onReady: (board) => {
      this.board = board.once('exit', () => {
        this.board = undefined;
      });
      this.noteReady();
    },
    onError: (error) => this.host.onError(error),
    tell: (text) => this.host.tell(text),
  });

  constructor(
    private readonly path: string,
    private readonly host: ScriptHost,
  ) {
    this.substitutes = {
      ...host.builtins,
      ...this.standIns.plugins,
      pixelrig,
      'pixelrig/rig': { openRig: (options?: OpenRigOptions) => this.openRig(options) },
    };
    this.modules = new ScriptModules(path, {
      context: host.context,
      substitute: (name, parent) => this.substitute(name, parent),
      onLoaded: (module) => this.noteModule(module),
    });
  }

  /** An error that names the script's own line. */
  errorFor(thrown: unknown): ScriptError {
    const frames = this.modules.framesOf(String(Object(thrown).stack));
    return scriptError(thrown, this.path, frames, [...this.boardClasses.values()]);
  }

  /** Tells the script's `five.Board` that the program is ending, unless johnny-five has done so. */
  announceExit(): void {
    this.board?.emit('exit');
  }

  /** Darkens and frees the board. */
  async close(): Promise<void> {
    const { rig, attached } = this.open ?? {};
    if (rig) return void (await rig.close());
    const closed = await attached?.close();
    if (closed?.notice) this.host.tell(closed.notice);
  }

  private substitute(name: string, { exports }: LoadedModule): unknown {
    const own = isBoardClass(exports) ? this.standIns.forJohnnyFive : {};
    return [own, this.substitutes].find((modules) => Object.hasOwn(modules, name))?.[name];
  }

  private noteModule({ exports, filename }: LoadedModule): void {
    if (isBoardClass(exports) && !this.boardClasses.has(exports)) {
      this.boardClasses.set(exports, filename);
      explainRefusalsOf(exports);
      this.adopt(exports);
    } else if (this.boardClasses.has(Object.getOwnPropertyDescriptor(Object(exports), 'Board')?.value)) {
      makeNewOptional(exports as Record<string, unknown>, this.tellOfMissingNew);
    }
  }

  private readonly tellOfMissingNew = onceEach((name) => {
    const reason = `${name} is called without \`new\`, which pixelrig allows and johnny-five 2 does not.`;
    this.host.tell(this.errorFor(new Problem(reason, 'Add it before you run the script with node.')).message);
  });

  /** Makes a copy of johnny-five wire its components' twins, and take an open rig's board as its default. */
  private adopt(boardClass: BoardClass): void {
    if (!this.open || !this.asking) return;
    const { attached, parts, rig } = this.open;
    const { board } = attached.connection;
    if (parts) this.stops.push(watchScript(boardClass, board.io, (plan) => parts.add(plan)));
    if (!rig) return;
    boardClass.cache.unshift(board);
    this.stops.push(() => void boardClass.cache.splice(boardClass.cache.indexOf(board), 1));
  }

  private async openRig(options: OpenRigOptions = {}): Promise<RigOnBoard | undefined> {
    checkRigOptions(options);
    const { rig } = await this.openBoard({ type: 'rig', options });
    // A rig's board can be used without johnny-five's components, and its parts must still be seen.
    if (this.boardClasses.size === 0) this.modules.require('johnny-five/lib/board.js');
    this.noteReady();
    return rig;
  }

  private noteReady(): void {
    const { host, stops } = this;
    const { clock, connection } = (this.open as OpenBoard).attached;
    const components = Reflect.get(connection.board, 'register');
    // By then the code that follows `await openRig()` has run too.
    stops.push(
      clock.after(0, () => stops.push(tellOfIdleListeners(components, this.modules.sources, clock, host.tell))),
    );
    host.onReady();
  }

  private async openBoard(request: BoardRequest): Promise<OpenBoard> {
    if (this.asking)
      throw new InputError('This is a second board, and pixelrig gives a script one.', 'Run it with node.');
    const asking = new Error();
    this.asking = asking;
    try {
      return await (this.host.whileLoading?.(this.attach(request)) ?? this.attach(request));
    } catch (error) {
      this.asking = undefined;
      // A problem with the board is placed where the script asked for it. Any other error, such as a twin's, has its own place.
      throw error instanceof Problem ? Object.assign(error, { stack: asking.stack }) : error;
    }
  }

  private async attach(request: BoardRequest): Promise<OpenBoard> {
    const { host } = this;
    const found = await host.attach(request);
    const close = (): ReturnType<AttachedBoard['close']> => {
      for (const stop of this.stops.splice(0).reverse()) stop();
      this.asking = undefined;
      return found.close();
    };
    const attached = { ...found, close };
    const parts = found.virtual && new WiredParts(found.virtual, host.tell);
    const rig = request.type === 'rig' ? rigOn(attached, host) : undefined;
    const open = { attached, parts, rig };
    this.open = open;
    for (const notice of found.notices) host.tell(notice);
    if (!rig) this.stops.push(tellOfConnection(attached, host.tell));
    for (const twin of host.wire) parts?.wire(twin);
    for (const boardClass of this.boardClasses.keys()) this.adopt(boardClass);
    await host.onOpened(open, request);
    if (parts) this.stops.push(playTraces(host.traces, parts, rig && attached.controls, host.tell));
    return open;
  }
}

function tellOfConnection({ connection }: AttachedBoard, tell: (text: string) => void): Cancel {
  return connection.listen((event) => {
    if (event.type === 'notice') tell(event.text);
    if (event.type === 'lost')
      tell('The board is lost. The script goes on, and its pins are put back when it returns.');
    if (event.type === 'ready') tell('The board is back.');
  });
}
