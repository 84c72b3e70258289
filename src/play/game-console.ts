// What a user's game prints would be drawn over the terminal view. So it is shown as notices while the view is open,
// and is printed in full once the view has closed.
import { Console } from 'node:console';
import { Writable } from 'node:stream';
import { counted } from '../core/text.ts';

const MOST_KEPT = 1000;
const LONGEST_KEPT = 10_000;
const LONGEST_NOTICE = 300;
/** Earlier lines stay before the newest one while they fit in a row of the terminal. */
const ROW_LENGTH = 76;
const BETWEEN_LINES = ' │ ';

interface NoticeBoard {
  add(text: string): void;
  remove(text: string): void;
}

function cut(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

/**
 * Takes over `console`. The function that it gives puts it back, and returns what was printed. The newest lines of
 * `console.log` share one notice, so that they stay in order and do not push out a warning.
 */
export function divertConsole(notices: NoticeBoard): () => string[] {
  const before = globalThis.console;
  const kept: { readonly text: string; readonly isWarning: boolean }[] = [];
  let dropped = 0;
  const row: string[] = [];

  function addToRow(line: string): void {
    notices.remove(row.join(BETWEEN_LINES));
    row.push(line);
    while (row.length > 1 && row.join(BETWEEN_LINES).length > ROW_LENGTH) row.shift();
    notices.add(row.join(BETWEEN_LINES));
  }

  /** Warnings are dropped last, since a game that logs in every step would otherwise lose them within seconds. */
  function makeRoom(): void {
    kept.splice(
      Math.max(
        0,
        kept.findIndex(({ isWarning }) => !isWarning),
      ),
      1,
    );
    dropped++;
  }

  const stream = (isWarning: boolean): Writable =>
    new Writable({
      write(printed: Buffer, _, done) {
        const text = cut(String(printed).trimEnd(), LONGEST_KEPT);
        if (kept.push({ text, isWarning }) > MOST_KEPT) makeRoom();
        const line = cut(text.replace(/\s+/g, ' ').trim(), LONGEST_NOTICE);
        if (isWarning) notices.add(line);
        else addToRow(line);
        done();
      },
    });
  globalThis.console = new Console(stream(false), stream(true));
  return () => {
    globalThis.console = before;
    const note = dropped > 0 ? [`The game's output is cut short by ${counted(dropped, 'earlier line')}.`] : [];
    return [...note, ...kept.map(({ text }) => text)];
  };
}
