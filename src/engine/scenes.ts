// Short sequences of pictures that the engine shows on the matrix between games, such as a round's result.
import type { Colour } from '../core/colour.ts';
import { createFrame, type Frame } from '../core/frame.ts';
import type { Icon } from '../core/game.ts';
import { drawLarge, marqueeTicks, textWidth } from '../core/glyphs.ts';
import type { Size } from '../core/grid.ts';
import { ticksIn } from '../core/time.ts';
import { drawIcon, fitsIcon } from './icons.ts';
import { drawTexts } from './menu-drawing.ts';

export interface Scene {
  readonly ticks: number;
  /** Draws on a dark frame. `age` counts from the scene's first tick. */
  draw(frame: Frame, age: number): void;
}

/** Scenes as they are shown, one after another. Whoever shows them adds to `age` at each tick. */
export class Showing {
  age = 0;
  private readonly scenes: readonly Scene[];

  constructor(...scenes: Scene[]) {
    this.scenes = scenes;
  }

  get done(): boolean {
    return this.age >= this.scenes.reduce((sum, { ticks }) => sum + ticks, 0) - 1;
  }

  draw(matrix: Size): Frame {
    const frame = createFrame(matrix);
    let age = this.age;
    for (const { ticks, draw } of this.scenes) {
      if (age >= 0 && age < ticks) draw(frame, age);
      age -= ticks;
    }
    return frame;
  }
}

/** A few characters alone: as large as they fit, or else scrolling by once. */
export function textScene(text: string, colour: Colour, seconds: number, matrix: Size): Scene {
  const ticks = ticksIn(seconds);
  if (textWidth(text) <= matrix.width) return { ticks, draw: (frame) => drawLarge(frame, text, colour) };
  return {
    ticks: Math.max(ticks, marqueeTicks(text)),
    draw: (frame, age) => drawTexts(frame, [{ text, colour }], age),
  };
}

/** An icon that comes in from above or below, and stays. On a matrix too small for it, the scene takes no time. */
export function iconScene(icon: Icon, from: 'above' | 'below', seconds: number, matrix: Size): Scene {
  return {
    ticks: fitsIcon(matrix) ? ticksIn(seconds) : 0,
    draw: (frame, age) => drawIcon(frame, icon, (from === 'above' ? -1 : 1) * Math.max(0, 6 - Math.floor(age / 4))),
  };
}
