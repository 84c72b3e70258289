import { toHex } from '../core/colour.ts';
import { toRows } from '../core/grid.ts';
import { type KindAndState, registerWords, stateWords, titleOf } from '../core/part-state.ts';
import { printable } from '../core/text.ts';
import type { Cancel } from '../core/time.ts';
import type { ShownPart } from './part.ts';
import type { WiredParts } from './wired-parts.ts';

/** A state that two looks in a row have found is printed. */
const LOOK_MS = 20;
/** A part that never holds still, such as a fading LED, is printed this often. */
const MOVING_MS = 250;
const MOST_STRIP_LEDS = 12;

interface Printed {
  /** What the last look found. */
  seen: string;
  printed?: string;
  /** When the part last showed what has been printed. */
  agreedMs: number;
}

/** The words for a state, and then the rows of its picture if it has one. `before` is the JSON of the last one printed. */
function describe(part: ShownPart, shown: KindAndState, before?: string): string[] {
  if (part.isCustom) return [stateWords(shown)];
  const { kind, state } = shown;
  if (kind === 'i2c') return [registerWords(state.registers, before && JSON.parse(before).registers)];
  if (kind === 'strip') {
    const more = state.pixels.length > MOST_STRIP_LEDS ? ['…'] : [];
    return [[...state.pixels.slice(0, MOST_STRIP_LEDS).map(toHex), ...more].join(' ')];
  }
  if (kind !== 'matrix') return [stateWords(shown)];
  const width = part.look()?.columns ?? 1;
  const dots = state.pixels.map((colour) => (colour ? '#' : '.'));
  return [stateWords(shown), ...toRows({ width, height: dots.length / width }, dots).map((row) => row.join(' '))];
}

/**
 * Writes a line whenever one of a script's parts changes, by the board's clock. The rig's own parts are left out, since a
 * game changes its matrix all the time.
 */
export function printChanges(parts: WiredParts, write: (line: string) => void): Cancel {
  const { clock } = parts.board;
  const startMs = clock.now();
  const history = new WeakMap<ShownPart, Printed>();

  function look(isLast: boolean): void {
    const nowMs = clock.now();
    for (const part of parts.list.filter(({ isRigs }) => !isRigs)) {
      const shown = { kind: part.kind, state: part.state, isCustom: part.isCustom } as KindAndState;
      const seen = JSON.stringify(shown.state);
      const last = history.get(part) ?? { seen: '', agreedMs: nowMs };
      history.set(part, last);
      const isDue = isLast || seen === last.seen || nowMs - last.agreedMs >= MOVING_MS;
      if (isDue && seen !== last.printed) {
        const time = `${((nowMs - startMs) / 1000).toFixed(2).padStart(7)} s`;
        const [words, ...picture] = describe(part, shown, last.printed);
        write(printable(`${time}  ${titleOf(part)}: ${words}`));
        for (const row of picture) write(`${' '.repeat(time.length)}  ${row}`);
        last.printed = seen;
      }
      last.seen = seen;
      if (seen === last.printed) last.agreedMs = nowMs;
    }
  }

  function lookOn(): void {
    look(false);
    cancel = clock.after(LOOK_MS, lookOn);
  }
  let cancel = clock.after(LOOK_MS, lookOn);
  return () => {
    cancel();
    look(true);
  };
}
