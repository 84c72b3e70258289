// What `pixelrig display` puts on the matrix. Each is a game with nothing to play, so that it gets the brightness, the
// current limit, both views and recovery from an unplug as any game does.
import { basename } from 'node:path';
import type { Colour } from '../core/colour.ts';
import { drawImage } from '../core/frame.ts';
import type { Game } from '../core/game.ts';
import { drawMarquee, GLYPH_HEIGHT, marqueeTicks, textWidth } from '../core/glyphs.ts';
import type { Size } from '../core/grid.ts';
import { TICK_MS, ticksIn } from '../core/time.ts';
import type { Picture } from './picture.ts';

/** How long a picture that does not move is shown, where nobody is there to end it. */
const STILL_TICKS = ticksIn(3);

/** An `endless` show goes round until it is stopped. Any other ends once all of it has been seen. */
export interface ShowOptions {
  readonly matrix: Size;
  readonly endless: boolean;
}

function show(title: string, ticks: number, { endless }: ShowOptions, draw: Game['draw']): Game {
  return {
    id: 'display',
    title,
    show: true,
    start: () => ({ outcome: 'playing', score: 0 }),
    step(state, { count }) {
      if (!endless && count >= ticks) state.outcome = 'won';
    },
    draw,
  };
}

export function textShow(text: string, colour: Colour, options: ShowOptions): Game {
  const { width, height } = options.matrix;
  const ticks = textWidth(text) > width ? marqueeTicks(text) : STILL_TICKS;
  // The spare row of an odd remainder goes above the text, where most accents are.
  const y = Math.max(0, Math.ceil((height - GLYPH_HEIGHT) / 2));
  return show('Text', ticks, options, (_, frame, tick) => drawMarquee(frame, text, y, colour, tick));
}

export function pictureShow(path: string, { frames, delaysMs }: Picture, options: ShowOptions): Game {
  let totalMs = 0;
  const stills = frames.map((picture, index) => {
    totalMs += delaysMs[index] ?? STILL_TICKS * TICK_MS;
    return { picture, untilMs: totalMs };
  });
  return show(basename(path), totalMs / TICK_MS, options, (_, frame, tick) => {
    const atMs = (tick * TICK_MS) % totalMs;
    drawImage(frame, (stills.find(({ untilMs }) => atMs < untilMs) ?? stills[0]).picture);
  });
}
