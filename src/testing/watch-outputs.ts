import type { Frame } from '../core/frame.ts';
import { type Cancel, ticksIn } from '../core/time.ts';
import type { Tone } from '../core/tone.ts';
import type { VirtualBoard } from '../virtual/virtual-board.ts';

export interface Outputs {
  /** Each new picture, and each pitch with how long it sounded. */
  gathered(): { frames: Frame[]; tones: Tone[] };
  readonly stop: Cancel;
}

/** Gathers what a virtual board's LEDs and buzzer do. */
export function watchOutputs(board: VirtualBoard): Outputs {
  const frames: Frame[] = [];
  const pitches: { hertz: number; sinceMs: number }[] = [];
  const latched = board.ledBytes();
  const shown = Buffer.alloc(latched.length);
  const stop = board.listen((event) => {
    if (event.type === 'tone') {
      pitches.push({ hertz: Math.round(event.hertz), sinceMs: board.clock.now() });
      return;
    }
    if (shown.equals(board.ledBytes(latched))) return;
    shown.set(latched);
    frames.push(board.leds());
  });
  const tones = (): Tone[] =>
    pitches
      .map(({ hertz, sinceMs }, i) => ({
        hertz,
        ticks: ticksIn(((pitches[i + 1]?.sinceMs ?? board.clock.now()) - sinceMs) / 1000),
      }))
      .filter(({ hertz }) => hertz > 0);
  return { gathered: () => ({ frames: [...frames], tones: tones() }), stop };
}
