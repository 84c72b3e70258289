// The globals of a script under test. They are a V8 context of its own, so that its timers, its `process` and any
// variable that it leaks touch neither the test runner nor another script.
import { Console } from 'node:console';
import { EventEmitter } from 'node:events';
import perfHooks from 'node:perf_hooks';
import { createInterface } from 'node:readline';
import { PassThrough, Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { inspect } from 'node:util';
import { type Context, createContext, runInContext } from 'node:vm';
import { createRandom } from '../core/random.ts';
import type { Cancel, Clock } from '../core/time.ts';
import { STACK_FRAMES } from '../scripts/run/script-error.ts';
import { type Callback, ScriptTime } from './script-time.ts';
import { claimUnhandledErrors } from './unhandled-errors.ts';

interface RealmOptions {
  readonly clock: Clock;
  readonly argv: readonly string[];
  /** Gets what the script has thrown and not caught. */
  onError(error: unknown): void;
  exit(code?: number): void;
}

/** Node's own modules make these, so the script's must be the same classes for `instanceof` to hold. */
const SHARED_CLASSES = { ArrayBuffer, Uint8Array };

export class ScriptRealm {
  readonly context: Context = createContext(Object.assign({}, SHARED_CLASSES));
  readonly time: ScriptTime;
  readonly stdin = new PassThrough();
  /** The modules that the script gets in place of Node's. */
  readonly builtins: Readonly<Record<string, unknown>>;
  readonly process: NodeJS.Process;
  /** All that the script has written to standard output and standard error. */
  output = '';
  isStopped = false;

  private isCalling = false;
  private readonly restoreProcess: Cancel;
  private readonly globals: typeof globalThis = runInContext('globalThis', this.context);

  constructor(private readonly options: RealmOptions) {
    this.time = new ScriptTime(options.clock, this.call);
    this.process = this.createProcess();
    const { timers, promises, read, dateNow } = this.time;
    const console = new Console(this.process.stdout);
    const { mark, measure } = perfHooks.performance;
    const marks = { mark: mark.bind(perfHooks.performance), measure: measure.bind(perfHooks.performance) };
    const performance = { ...marks, now: read, timeOrigin: dateNow() };
    this.builtins = {
      timers: { ...timers, promises },
      'timers/promises': promises,
      perf_hooks: { ...perfHooks, performance },
      repl: { start: () => this.startRepl(console) },
      process: this.process,
      console: Object.assign(console, { Console }),
    };
    this.setGlobals({
      ...timers,
      console,
      performance,
      process: this.process,
      global: this.globals,
      Date: dateOn(this.globals.Date, dateNow),
      queueMicrotask: (callback: Callback) => queueMicrotask(() => this.call(callback, undefined, [])),
    });
    Error.stackTraceLimit = Math.max(Error.stackTraceLimit, STACK_FRAMES);
    this.globals.Error.stackTraceLimit = STACK_FRAMES;
    this.restoreProcess = claimUnhandledErrors((event, values) => {
      // The script's errors and promises are those that were made in its context.
      const isOwn = values.some((value) => value instanceof this.globals.Object);
      if (isOwn) this.report(values[0], event);
      return isOwn;
    });
  }

  /** Runs one of the script's callbacks, unless the script has been stopped. */
  readonly call = (callback: Callback, self: unknown, args: unknown[]): unknown => {
    if (this.isStopped) return undefined;
    // Inside another callback, an error is still the script's to catch.
    if (this.isCalling) return callback.apply(self, args);
    this.isCalling = true;
    try {
      return callback.apply(self, args);
    } catch (error) {
      return this.report(error, 'uncaughtException');
    } finally {
      this.isCalling = false;
    }
  };

  /** Makes what the script's listeners throw the script's own error, and not that of the code which emits. */
  guardListeners(emitter: Pick<EventEmitter, 'emit'>): void {
    const emit = emitter.emit as Callback;
    emitter.emit = (...args) => this.call(emit, emitter, args) === true;
  }

  stop(): void {
    this.isStopped = true;
    this.time.stop();
    this.stdin.destroy();
  }

  /** Stops the script, and takes its last errors, which Node reports only after the present task. */
  async close(): Promise<void> {
    this.stop();
    await setImmediate();
    this.restoreProcess();
  }

  /** Offers an unhandled error to the script's own listeners first, as Node would. */
  private report(error: unknown, event: string): void {
    const own: EventEmitter = this.process;
    try {
      if (!own.emit(event, error) && !own.emit('uncaughtException', error)) this.options.onError(error);
    } catch (next) {
      this.options.onError(next);
    }
  }

  /**
   * What johnny-five needs of a REPL. Node's own would evaluate lines outside this context, and its use of `domain`
   * would slow every promise of the test runner from then on.
   */
  private startRepl(console: Console): EventEmitter {
    const context = {};
    const evaluate = runInContext('(scope, line) => { with (scope) return eval(line); }', this.context);
    const answer = (line: unknown): void => console.log(inspect(evaluate(context, line)));
    createInterface(this.stdin).on('line', (line) => this.call(answer, undefined, [line]));
    return Object.assign(new EventEmitter(), { context });
  }

  private createProcess(): NodeJS.Process {
    const stdout = new Writable({
      write: (chunk, _, done) => {
        this.output += chunk;
        done();
      },
    });
    const own = {
      argv: [process.execPath, ...this.options.argv],
      env: { ...process.env },
      stdin: Object.assign(this.stdin, { setRawMode: () => this.stdin }),
      stdout,
      stderr: stdout,
      emit: EventEmitter.prototype.emit,
      exit: this.options.exit,
      reallyExit: this.options.exit,
      exitCode: undefined,
      hrtime: this.time.hrtime,
      uptime: () => this.time.read() / 1000,
      nextTick: (callback: Callback, ...args: unknown[]) => process.nextTick(this.call, callback, undefined, args),
    };
    const facade = Object.create(process, Object.getOwnPropertyDescriptors(own));
    // This gives it listeners of its own.
    Reflect.apply(EventEmitter, facade, []);
    return facade;
  }

  private setGlobals(own: object): void {
    const { context, globals } = this;
    Object.assign(context, own);
    // Many of Node's globals, such as `fetch`, load their code when they are first read.
    for (const name of Object.getOwnPropertyNames(globalThis).filter((name) => !(name in globals))) {
      const set = (value: unknown) => void Object.defineProperty(context, name, { value, writable: true });
      Object.defineProperty(context, name, { get: () => Reflect.get(globalThis, name), set, configurable: true });
    }
    const random = createRandom(0);
    globals.Math.random = () => random.seed() / 2 ** 32;
    Object.defineProperty(globals.Error, Symbol.hasInstance, {
      value(this: ErrorConstructor, value: object): boolean {
        return (
          Object.prototype.isPrototypeOf.call(this.prototype, value) ||
          (this === globals.Error && value instanceof Error)
        );
      },
    });
  }
}

/** `Date`, with `now` as its clock. */
function dateOn(date: DateConstructor, now: () => number): DateConstructor {
  date.now = now;
  return new Proxy(date, {
    apply: () => new date(now()).toString(),
    construct: (_, args, newTarget) => Reflect.construct(date, args.length > 0 ? args : [now()], newTarget),
  });
}
