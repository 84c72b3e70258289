// Closes open rigs when a script is interrupted or crashes, so that the LEDs and the buzzer do not stay on. Our
// firmware's watchdog would do that after 2 s, but node-pixel's firmware has none. If the script has its own listener
// for the signal, or for uncaught exceptions, closing is left to the script.
import { setTimeout } from 'node:timers/promises';
import type { Cancel } from '../core/time.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** How long to wait for the boards to close. One that takes longer is unplugged, or will be stopped by its watchdog. */
const CLOSE_LIMIT_MS = 2000;

const closers = new Set<() => Promise<void>>();
let leaving = false;

async function closeAll(): Promise<void> {
  leaving = true;
  await Promise.race([Promise.allSettled([...closers].map((close) => close())), setTimeout(CLOSE_LIMIT_MS)]);
}

async function onSignal(signal: NodeJS.Signals): Promise<void> {
  if (process.listenerCount(signal) > 1) return;
  // With no listener, a second Ctrl-C ends the script at once.
  process.off(signal, onSignal);
  await closeAll();
  process.kill(process.pid, signal);
}

/** johnny-five loads Node's `domain` module, which adds a listener of its own beside any other, and handles nothing. */
function scriptHandlesCrashes(): boolean {
  const listeners = process.listeners('uncaughtException');
  return listeners.some((listener) => listener !== onCrash && listener.name !== 'domainUncaughtExceptionClear');
}

async function onCrash(error: unknown): Promise<void> {
  if (scriptHandlesCrashes() || leaving) return;
  console.error(error);
  await closeAll();
  process.exit(1);
}

function listen(method: 'on' | 'off'): void {
  for (const signal of SIGNALS) process[method](signal, onSignal);
  process[method]('uncaughtException', onCrash);
}

export function closeOnExit(close: () => Promise<void>): Cancel {
  if (closers.size === 0) listen('on');
  closers.add(close);
  return () => {
    if (closers.delete(close) && closers.size === 0 && !leaving) listen('off');
  };
}
