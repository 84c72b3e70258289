// A dot matrix is built of modules of 8×8 LEDs that are only on or off. This folder is no kind of part by itself: it
// holds what the kinds that drive such modules have in common.
// This file says where each module lies, and how it is turned.
import { cellAt, type Point, pointOf, type Size } from '../../core/grid.ts';
import type { ColourCount } from '../../core/lamps.ts';
import { layOut, type Route } from '../../rig/layout.ts';
import { USB_BUDGET_MILLIAMPS } from '../../rig/power.ts';
import type { Matrix } from '../../rig/rig.ts';
import { NO_MATRIX } from '../../rig/rig.ts';

export const MODULE_SIDE = 8;
export const MODULE_LEDS = MODULE_SIDE * MODULE_SIDE;
export const MAX_MODULES = 8;
export const MODULE_ROTATIONS = [0, 90, 180, 270] as const;
export type ModuleRotation = (typeof MODULE_ROTATIONS)[number];

/** How the modules lie. The Route's fields give their order through the matrix, seen from the front. */
export interface Arrangement extends Route {
  /** How far clockwise each module is turned, in the modules' order. */
  readonly rotations: readonly ModuleRotation[];
  /** The modules are of a make that shows the mirror image of what it is sent. */
  readonly mirrored: boolean;
}

/**
 * A matrix of modules. Its LEDs are numbered module by module,
 * and within a module in the order of the chip's rows and columns.
 */
export interface DotMatrix extends Matrix {
  readonly colours: ColourCount;
  readonly arrangement: Arrangement;
}

/** The size of a matrix, counted in modules. */
export function gridOf({ width, height }: Size): Size {
  return { width: width / MODULE_SIDE, height: height / MODULE_SIDE };
}

export function moduleCountOf({ width, height }: Size): number {
  return (width * height) / MODULE_LEDS;
}

/** The top left pixel of each module, in the modules' order. */
export function moduleCorners(size: Size, route: Route): Point[] {
  const grid = gridOf(size);
  const order = layOut({ ...route, ...grid });
  return order.map((_, module) => {
    const { x, y } = pointOf(grid, order.indexOf(module));
    return { x: x * MODULE_SIDE, y: y * MODULE_SIDE };
  });
}

/** Where one of a module's LEDs lies within that module, seen from the front. */
export function placeInModule(led: number, rotation: ModuleRotation, mirrored: boolean): Point {
  const last = MODULE_SIDE - 1;
  const [row, column] = [Math.floor(led / MODULE_SIDE), led % MODULE_SIDE];
  let point = { x: mirrored ? last - column : column, y: row };
  for (let turned = 0; turned < rotation; turned += 90) point = { x: last - point.y, y: point.x };
  return point;
}

/** The fields of a Matrix that follow from its size and from how its modules lie. */
export function arranged({ width, height }: Size, arrangement: Arrangement) {
  const ledOfPixel = new Array<number>(width * height);
  moduleCorners({ width, height }, arrangement).forEach((corner, module) => {
    for (let led = 0; led < MODULE_LEDS; led++) {
      const { x, y } = placeInModule(led, arrangement.rotations[module], arrangement.mirrored);
      ledOfPixel[cellAt({ width, height }, { x: corner.x + x, y: corner.y + y })] = module * MODULE_LEDS + led;
    }
  });
  return { width, height, ledCount: width * height, ledOfPixel, arrangement };
}

export function dotMatrix(size: Size, arrangement: Arrangement, colours: ColourCount, brightness: number): DotMatrix {
  return { ...NO_MATRIX, ...arranged(size, arrangement), colours, brightness, budgetMilliamps: USB_BUDGET_MILLIAMPS };
}
