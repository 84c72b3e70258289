// Stops a call that never returns, on the thread that made it, and leaves the rest of the program running.
//
// The method is a watchdog thread. Each watched call counts a heartbeat in shared memory. When the count stands still
// inside a call, the thread uses V8's inspector to pause this one, note where it is, and terminate its JavaScript.
//
// A termination passes every `catch` and `finally`, and V8 ends one in only two places that we can use:
// - At the inspector's own `Runtime.evaluate`. So a watched call is made from inside one, which costs less than half of
//   what the `timeout` of node:vm does, and many calls can share it.
// - At the end of a microtask. That is free, but the caller cannot wait for it, so only `batchSoon` uses it.
import { executionAsyncId } from 'node:async_hooks';
import { url as debuggerUrl, Session } from 'node:inspector';
import { Script } from 'node:vm';
import { isMainThread, Worker } from 'node:worker_threads';

export const LIMIT_MS = 1000;
/** The thread counts its polls and not the clock, so that a laptop's sleep or Ctrl-Z is not taken for a stall. */
const POLL_MS = 100;

/** How the inspector and node:vm, which take source text, reach this module. */
const HOOKS_KEY = `pixelrig.watchdog ${import.meta.url}`;
const HOOKS = `globalThis[Symbol.for(${JSON.stringify(HOOKS_KEY)})]`;

/** Plain JavaScript in a string, so that the thread needs no TypeScript loader in a checkout. */
const THREAD = `
const { Session } = require('node:inspector');
const { workerData: { heartbeat, hooks } } = require('node:worker_threads');
let seen = 0;
let polls = 0;
setInterval(() => {
  const beat = Atomics.load(heartbeat, 0);
  polls = beat !== 0 && beat === seen ? polls + 1 : 0;
  seen = beat;
  if (polls === ${LIMIT_MS / POLL_MS}) stop(beat);
}, ${POLL_MS});

function stop(beat) {
  const session = new Session();
  const leave = () => session.disconnect();
  let asked = false;
  session.connectToMainThread();
  session.once('Debugger.paused', () => {
    // A pause that we did not ask for is a debugger's, and its user may stay in that call for as long as they like.
    if (!asked || Atomics.load(heartbeat, 0) !== beat) return leave();
    session.post('Runtime.evaluate', { expression: hooks + '.notePlace()' }, (_, { result }) => {
      const inMicrotask = result.value;
      if (inMicrotask) session.post('Runtime.terminateExecution', leave);
      session.post('Debugger.resume', { terminateOnResume: !inMicrotask }, inMicrotask ? undefined : leave);
    });
  });
  // V8 reports a pause that is already under way before it answers this.
  session.post('Debugger.enable', (left) => {
    asked = !left;
    if (asked) session.post('Debugger.pause');
  });
}`;

/** Hears that a call was stopped, with a stack trace of the place, and gives the error to throw. It may not throw. */
type OnStopped = (stack: string) => Error;

/** Holds 0 between calls, and during one a number of its own. */
const heartbeat = new Int32Array(new SharedArrayBuffer(4));
let beats = 0;
let session: Session | undefined;
/** Whether the running code was entered through our own evaluation or microtask, where a termination would end. */
let stoppable = false;
let onMicrotaskStopped: ((error: Error) => void) | undefined;
/** That of the watched call which is running. */
let current: OnStopped | undefined;
let where: Error | undefined;

const hooks = {
  run(): void {},
  /** Runs while this thread is paused, just before the termination. It is true if that will end a microtask. */
  notePlace(): boolean {
    where = new Error();
    const onStopped = onMicrotaskStopped;
    if (onStopped) process.nextTick(() => onStopped(afterTermination()));
    return onStopped !== undefined;
  },
};
Object.defineProperty(globalThis, Symbol.for(HOOKS_KEY), { value: hooks, configurable: true });
const RUN = `${HOOKS}.run()`;

function startThread(): Session {
  new Worker(THREAD, { eval: true, execArgv: [], env: {}, workerData: { heartbeat, hooks: HOOKS } }).unref();
  const started = new Session();
  started.connect();
  return started;
}

function evaluate(): void {
  if (isMainThread) {
    session ??= startThread();
    session.post('Runtime.evaluate', { expression: RUN });
    return;
  }
  // The inspector reaches only the main thread. On another, such as a test runner's, node:vm keeps the limit, but
  // cannot tell a debugger's pause from a loop.
  try {
    new Script(RUN).runInThisContext({ timeout: debuggerUrl() ? undefined : LIMIT_MS });
  } catch {
    // The only error is the time-out, which the caller knows by the lack of a result.
  }
}

function endCall(): void {
  Atomics.store(heartbeat, 0, 0);
  current = undefined;
}

/** Does what the skipped `finally` blocks would have done, and gives the error for the call that was stopped. */
function afterTermination(): Error {
  const onStopped = current;
  stoppable = false;
  onMicrotaskStopped = undefined;
  endCall();
  return onStopped?.(where?.stack ?? '') ?? new Error('The game was stopped, as it took too long.');
}

function stoppably<T>(work: () => T): T {
  if (stoppable) return work();
  let result = undefined as { value: T } | { error: unknown } | undefined;
  hooks.run = () => {
    try {
      result = { value: work() };
    } catch (error) {
      result = { error };
    }
  };
  stoppable = true;
  where = undefined;
  evaluate();
  stoppable = false;
  if (!result) throw afterTermination();
  if ('error' in result) throw result.error;
  return result.value;
}

/** Runs `work`, and stops it if it has not returned after `LIMIT_MS`. A call within another counts as part of that. */
export function watched<T>(work: () => T, onStopped: OnStopped): T {
  if (current) return work();
  return stoppably(() => {
    current = onStopped;
    beats = (beats % 0x7fff_ffff) + 1;
    Atomics.store(heartbeat, 0, beats);
    try {
      return work();
    } finally {
      endCall();
    }
  });
}

/**
 * Makes the watched calls within `work` nearly free. `work` itself may take any time. If one of the calls is stopped,
 * all of `work` ends there, without running its `catch` and `finally` blocks, and this function throws.
 */
export function batchWatched<T>(work: () => T): T {
  return isMainThread ? stoppably(work) : work();
}

/**
 * As `batchWatched`, at no cost, but `work` runs in a microtask, and `onStopped` gets the error. Stopping it also drops
 * every other microtask that is waiting, so call this only as the last act of a timer or an immediate.
 */
export function batchSoon(work: () => void, onStopped: (error: Error) => void): void {
  void Promise.resolve().then(() => {
    // Where async hooks follow promises, Node aborts if a promise's callback never ends. The usual way is safe there.
    if (!isMainThread || executionAsyncId() !== 0) return work();
    session ??= startThread();
    stoppable = true;
    onMicrotaskStopped = onStopped;
    try {
      work();
    } finally {
      stoppable = false;
      onMicrotaskStopped = undefined;
    }
  });
}
