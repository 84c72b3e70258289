// Works out which LED each pixel has, from whichever keys describe the layout: a grid, or one of the forms of `map`.
// WLED's files mean here what they mean in its source (`deserializeMap` and `setUpMatrix`).
import type { Size } from '../../core/grid.ts';
import { layOut, type Route } from '../../rig/layout.ts';
import type { Matrix } from '../../rig/rig.ts';
import type { Ws2812Spec } from './keys.ts';

/**
 * The matrix's size. A side is 0 if no key gives it,
 * and a fraction if a flat list does not fill it. rules.ts refuses both.
 */
export function sizeOf({ map, width, height }: Ws2812Spec): Size {
  if (!map) return { width: width ?? 0, height: height ?? 0 };
  if (map.type === 'rows') return { width: map.rows[0]?.length ?? 0, height: map.rows.length };
  const own = map.type === 'list' ? map : undefined;
  const [across, down] = [own?.width ?? width, own?.height ?? height];
  const otherSide = (side?: number): number => (side ? map.values.length / side : 0);
  return { width: across ?? otherSide(down), height: down ?? otherSide(across) };
}

function routeOf({ start = 'top-left', direction = 'rows', serpentine = false }: Partial<Route>): Route {
  return { start, direction, serpentine };
}

function gridOf(spec: Ws2812Spec): number[] {
  const tiles = spec.tiles && { ...spec.tiles, ...routeOf(spec.tiles) };
  return layOut({ ...sizeOf(spec), ...routeOf(spec), tiles, skip: spec.skip });
}

/** The chain follows the grid's route, but has no LED at a pixel marked -1, so those after it move up. */
function withGaps(grid: readonly number[], gaps: readonly number[]): number[] {
  const missing = grid.filter((_, pixel) => gaps[pixel] < 0);
  return grid.map((place, pixel) => (gaps[pixel] > 0 ? place - missing.filter((gap) => gap < place).length : -1));
}

/** For each pixel in reading order, its LED's place on the chain, or -1. */
export function ledsOf(spec: Ws2812Spec): Matrix['ledOfPixel'] {
  const { map } = spec;
  if (!map) return gridOf(spec);
  if (map.type === 'rows') return map.rows.flat();
  if (map.type === 'gaps') return withGaps(gridOf(spec), map.values);
  const { width, height } = sizeOf(spec);
  // As in WLED, a pixel past the end of a ledmap keeps its own number.
  return Array.from({ length: width * height }, (_, pixel) => map.values[pixel] ?? pixel);
}

export function ledCountOf(spec: Ws2812Spec): number {
  const { map, skip = [] } = spec;
  const { width, height } = sizeOf(spec);
  if (!map) return width * height + skip.length;
  if (map.type === 'gaps') return map.values.filter((gap) => gap >= 0).length + skip.length;
  return [...ledsOf(spec), ...skip].reduce((last, led) => Math.max(last, led), -1) + 1;
}
