import type { Frame } from '../core/frame.ts';
import { frameToText } from '../core/frame-text.ts';
import { type Choice, Escaped, type Prompts, Stopped } from '../core/prompts.ts';
import { isInteractive, type JsonFlag, printableLines } from './output.ts';

// Most runs ask nothing, so the libraries load with the first question.
const clack = (): Promise<typeof import('@clack/prompts')> => import('@clack/prompts');

/** Wraps a note to the terminal's width, which clack does only for questions. Its margin takes three columns. */
function folded(text: string): string {
  const width = Math.max(20, (process.stdout.columns || 80) - 3);
  return text.replace(new RegExp(`(?=.{${width + 1}})(.{1,${width}}) `, 'g'), '$1\n');
}

/** Waits for an answer. clack gives the same symbol for Escape as for Ctrl+C, so the last key tells them apart. */
async function answerTo<T>(asking: Promise<T>): Promise<Exclude<T, symbol>> {
  let lastKey: string | undefined;
  function noteKey(_: unknown, key?: { name?: string }): void {
    lastKey = key?.name;
  }
  process.stdin.prependListener('keypress', noteKey);
  const answer = await asking.finally(() => process.stdin.off('keypress', noteKey));
  if (typeof answer === 'symbol') throw lastKey === 'escape' ? new Escaped() : new Stopped();
  return answer as Exclude<T, symbol>;
}

function optionsOf(choices: readonly Choice<unknown>[]): { value: number; label: string; hint?: string }[] {
  return choices.map(({ label, hint }, value) => ({
    value,
    label: printableLines(label),
    hint: hint && printableLines(hint),
  }));
}

/** Every text is made printable, since questions quote port and firmware names, which a device chose. */
const onTerminal: Prompts = {
  async confirm(question, suggested = true) {
    return answerTo((await clack()).confirm({ message: printableLines(question), initialValue: suggested }));
  },

  async select(question, choices, done) {
    const { select } = await clack();
    if (done?.aborted) return choices[0].value;
    // clack's own `signal` would leave the question on the screen as if it were still open.
    const pressEnter = (): boolean => process.stdin.emit('keypress', '\r', { name: 'return' });
    done?.addEventListener('abort', pressEnter);
    const answer = await answerTo(select({ message: printableLines(question), options: optionsOf(choices) })).finally(
      () => done?.removeEventListener('abort', pressEnter),
    );
    return choices[done?.aborted ? 0 : answer].value;
  },

  async multiselect(question, choices, ticked) {
    const initialValues = choices.flatMap(({ value }, index) => (ticked.includes(value) ? index : []));
    const asked = { message: printableLines(question), options: optionsOf(choices), initialValues, required: false };
    const answer = await answerTo((await clack()).multiselect(asked));
    return choices.filter((_, index) => answer.includes(index)).map(({ value }) => value);
  },

  async text(question, { fallback = '', validate } = {}) {
    return answerTo(
      (await clack()).text({
        message: printableLines(question),
        placeholder: fallback,
        defaultValue: fallback,
        validate: (typed) => validate?.(typed || fallback),
      }),
    );
  },

  async note(text) {
    (await clack()).log.info(folded(printableLines(text)));
  },

  async progress(label, work) {
    const { SingleBar, Presets } = (await import('cli-progress')).default;
    // With `linewrap` the bar is cut to fit. Without it, Ctrl+C would leave the terminal's wrapping switched off.
    const options = { format: `${printableLines(label)} {bar} {percentage}%`, barsize: 30, linewrap: true };
    const bar = new SingleBar(options, Presets.shades_classic);
    bar.start(1, 0);
    try {
      return await work((share) => bar.update(share));
    } finally {
      bar.stop();
    }
  },
};

/** Prompts on the terminal. Undefined if there is no terminal, or --json was given. */
export function terminalPrompts(flags: JsonFlag): Prompts | undefined {
  return isInteractive(flags) ? onTerminal : undefined;
}

/** The foreground code for each of frameToText's letters. An unlit LED is grey, so that the panel's edges show. */
const CODES: Record<string, number> = { '.': 90, r: 91, o: 33, y: 93, g: 92, c: 96, b: 94, v: 35, m: 95, w: 97 };
const TO_BACKGROUND = 10;

/** Draws two rows of LEDs on each line, so that a 16×16 and its question fit one screen. */
function inColour(rows: readonly string[]): string[] {
  return rows.flatMap((row, y) => {
    if (y % 2 === 1) return [];
    const cells = [...row].map((letter, x) => {
      const below = rows[y + 1] ? `;${CODES[rows[y + 1][x]] + TO_BACKGROUND}` : '';
      return `\x1b[${CODES[letter]}${below}m▀`;
    });
    return `${cells.join('')}\x1b[0m`;
  });
}

/** Prints a virtual board's LEDs, each at full strength, above the question that is about to be asked. */
export function printLeds(leds: Frame): void {
  const rows = frameToText(leds).toLowerCase().split('\n');
  const lines = process.stdout.hasColors?.() ? inColour(rows) : rows.map((row) => [...row.toUpperCase()].join(' '));
  process.stdout.write(`│\n${lines.map((line) => `│  ${line}\n`).join('')}`);
}
