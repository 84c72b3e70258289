// Closes open rigs when a script is interrupted or crashes, so that the LEDs and the buzzer do not stay on. Our
// firmware's watchdog would do that after 2 s, but node-pixel's firmware has none. If the script has its own listener
// for the signal, or for uncaught exceptions, closing is left to the script.

import { setTimeout } from 'node:timers/promises';
import { onExit } from 'signal-exit';
import type { Cancel } from '../core/time.ts';

/** How long to wait for the boards to close. One that takes longer is unplugged, or will be stopped by its watchdog. */
const CLOSE_LIMIT_MS = 2000;

const closers = new Set<() => Promise<void>>();
let leaving = false;

async function closeAll(): Promise<void> {
  leaving = true;
  await Promise.race([Promise.allSettled([...closers].map((close) => close())), setTimeout(CLOSE_LIMIT_MS)]);
}

/** signal-exit calls this only if the script has no listener of its own, and lets a second Ctrl-C end it at once. */
function onSignal(_: unknown, signal: NodeJS.Signals | null): true | undefined {
  if (!signal) return undefined;
  void closeAll().then(() => process.kill(process.pid, signal));
  return true;
}

/** johnny-five loads Node's `domain` module, which adds a listener of its own beside any other, and handles nothing. */
export function scriptHandlesCrashes(ourListener: unknown): boolean {
  const listeners = process.listeners('uncaughtException');
  return listeners.some((listener) => listener !== ourListener && listener.name !== 'domainUncaughtExceptionClear');
}

async function onCrash(error: unknown): Promise<void> {
  if (scriptHandlesCrashes(onCrash) || leaving) return;
  console.error(error);
  await closeAll();
  process.exit(1);
}

export function closeOnExit(close: () => Promise<void>): Cancel {
  if (closers.size === 0) process.on('uncaughtException', onCrash);
  closers.add(close);
  const forgetSignals = onExit(onSignal);
  return () => {
    forgetSignals();
    if (closers.delete(close) && closers.size === 0 && !leaving) process.off('uncaughtException', onCrash);
  };
}
