// The games' art is lists of SVG paths, in hundredths of a cell, painted on a canvas at any size.
import { BLACK, type Colour, mix, WHITE } from '../../../core/colour.ts';
import { css } from '../dom.ts';

export interface Shape {
  readonly path: string;
  readonly fill?: Colour;
  readonly stroke?: Colour;
  /** Of the stroke. */
  readonly width?: number;
  readonly opacity?: number;
}

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export const CELL = 100;
export const OUTLINE: Colour = 0x12101a;
export const GOLD: Colour = 0xffc93c;

export const darker = (colour: Colour, share: number): Colour => mix(colour, BLACK, share);
export const lighter = (colour: Colour, share: number): Colour => mix(colour, WHITE, share);

export function oval(x: number, y: number, across: number, down = across): string {
  return `M${x - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0a${across} ${down} 0 1 0 ${-2 * across} 0z`;
}

/** A rectangle with round corners. */
export function box(x: number, y: number, width: number, height: number, radius: number): string {
  const corner = (right: number, down: number): string =>
    `a${radius} ${radius} 0 0 1 ${right * radius} ${down * radius}`;
  const [across, down] = [width - 2 * radius, height - 2 * radius];
  return `M${x + radius} ${y}h${across}${corner(1, 1)}v${down}${corner(-1, 1)}h${-across}${corner(-1, -1)}v${-down}${corner(1, -1)}z`;
}

export function star(x: number, y: number, outer: number, inner: number, points: number): string {
  const corners = Array.from({ length: 2 * points }, (_, i) => {
    const [angle, radius] = [(Math.PI * i) / points, i % 2 ? inner : outer];
    return `${x + radius * Math.sin(angle)} ${y - radius * Math.cos(angle)}`;
  });
  return `M${corners.join('L')}z`;
}

/** The flash of an explosion or a crash. */
export function burst(x: number, y: number, radius: number): Shape[] {
  return [
    { path: star(x, y, radius, 0.6 * radius, 11), fill: 0xff7a1a },
    { path: star(x, y, 0.78 * radius, 0.46 * radius, 9), fill: 0xffe45c },
    { path: star(x, y, 0.42 * radius, 0.26 * radius, 7), fill: WHITE },
  ];
}

/** The art has few paths, and a dragon paints some of them hundreds of times in a frame. */
const parsed = new Map<string, Path2D>();

export function paint(context: Context, shapes: readonly Shape[]): void {
  context.lineCap = context.lineJoin = 'round';
  for (const { path, fill, stroke, width = 3, opacity } of shapes) {
    const outline = parsed.get(path) ?? new Path2D(path);
    parsed.set(path, outline);
    if (fill !== undefined) {
      context.fillStyle = css(fill, opacity);
      context.fill(outline);
    }
    if (stroke !== undefined) {
      context.strokeStyle = css(stroke, opacity);
      context.lineWidth = width;
      context.stroke(outline);
    }
  }
}
