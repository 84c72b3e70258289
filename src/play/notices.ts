import { Console } from 'node:console';
import { Writable } from 'node:stream';
import type { Cancel, Clock } from '../core/time.ts';

const SHOWN_MS = 12_000;
const MOST = 4;
const LONGEST_LINE = 200;

/** The latest notices for the user. Each is shown for some seconds, and then expires. */
export class Notices {
  private shown: { readonly text: string; readonly untilMs: number }[] = [];

  constructor(
    private readonly clock: Clock,
    private readonly onNotice?: (text: string) => void,
  ) {}

  add(text: string): void {
    if (!this.current().includes(text)) this.onNotice?.(text);
    const others = this.shown.filter((notice) => notice.text !== text);
    this.shown = [...others, { text, untilMs: this.clock.now() + SHOWN_MS }].slice(-MOST);
  }

  remove(text: string): void {
    this.shown = this.shown.filter((notice) => notice.text !== text);
  }

  current(): string[] {
    return this.shown.filter(({ untilMs }) => untilMs > this.clock.now()).map(({ text }) => text);
  }
}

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
