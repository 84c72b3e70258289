import { Console } from 'node:console';
import { Writable } from 'node:stream';
import type { Cancel } from '../core/time.ts';

const LONGEST_LINE = 200;

/** Sends whatever is printed through `console` to `onLine`, each call as one short line, until it is cancelled. */
export function divertConsole(onLine: (line: string) => void): Cancel {
  const before = globalThis.console;
  const lines = new Writable({
    write(printed: Buffer, _, done) {
      onLine(String(printed).replace(/\s+/g, ' ').trim().slice(0, LONGEST_LINE));
      done();
    },
  });
  globalThis.console = new Console(lines);
  return () => {
    globalThis.console = before;
  };
}
