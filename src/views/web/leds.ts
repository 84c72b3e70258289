import { BLACK, type Colour, channels } from '../../core/colour.ts';
import { pointOf } from '../../core/grid.ts';
import { coreOf, PANEL, UNLIT } from '../light.ts';
import { css, freshContext } from './dom.ts';
import type { Picture } from './picture.ts';

/** In pitches: the panel's rim, and the radii of an LED's white-hot core, its lens and its glow. */
export const RIM = 0.4;
const CORE = 0.24;
const LENS = 0.36;
const GLOW = 1.25;

const MAX_SPRITES = 1024;

interface Sprite {
  readonly glow: OffscreenCanvas;
  readonly lens: OffscreenCanvas;
}

function disc(radius: number, stops: readonly (readonly [at: number, colour: string])[]): OffscreenCanvas {
  const middle = Math.ceil(radius) + 1;
  const canvas = new OffscreenCanvas(2 * middle, 2 * middle);
  const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  const gradient = context.createRadialGradient(middle, middle, 0, middle, middle, radius);
  for (const [at, colour] of stops) gradient.addColorStop(at, colour);
  context.fillStyle = gradient;
  context.arc(middle, middle, radius, 0, 2 * Math.PI);
  context.fill();
  return canvas;
}

function spriteOf(seen: Colour, pitch: number): Sprite {
  const strength = Math.max(...channels(seen)) / 255;
  const fading = [0, 0.3, 0.45, 0.6, 0.8, 1].map((at) => [at, css(seen, strength * (1 - at) ** 2.3)] as const);
  const lens = seen || UNLIT;
  return {
    glow: disc(GLOW * pitch, fading),
    lens: disc(LENS * pitch, [
      [0, css(coreOf(lens))],
      [CORE / LENS, css(lens)],
    ]),
  };
}

/** Gradients are slow to fill and games have few colours, so each colour is drawn once and then stamped. */
const sprites = new Map<string, Sprite>();

function cachedSprite(seen: Colour, pitch: number): Sprite {
  const key = `${seen} ${pitch}`;
  if (sprites.size > MAX_SPRITES) sprites.clear();
  const sprite = sprites.get(key) ?? spriteOf(seen, pitch);
  sprites.set(key, sprite);
  return sprite;
}

export function drawLeds(canvas: HTMLCanvasElement, leds: Picture['leds']): void {
  const context = freshContext(canvas);
  const pitch = canvas.width / (leds.width + 2 * RIM);
  const stamp = (image: OffscreenCanvas, cell: number): void => {
    const { x, y } = pointOf(leds, cell);
    const corner = (place: number): number => Math.round((place + RIM + 0.5) * pitch - image.width / 2);
    context.drawImage(image, corner(x), corner(y));
  };
  context.fillStyle = css(PANEL);
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.globalCompositeOperation = 'screen';
  for (const [cell, seen] of leds.pixels.entries()) if (seen !== BLACK) stamp(cachedSprite(seen, pitch).glow, cell);
  context.globalCompositeOperation = 'source-over';
  for (const [cell, seen] of leds.pixels.entries()) stamp(cachedSprite(seen, pitch).lens, cell);
}
