import { toRows } from '../../core/grid.ts';
import {
  choice,
  digitalPin,
  ledMap,
  list,
  number,
  optional,
  orElse,
  section,
  share,
  type ValueOf,
  whole,
  yesOrNo,
} from '../../rig/fields.ts';
import { CHAIN_DIRECTIONS, CORNERS, layOut, layoutsOf } from '../../rig/layout.ts';
import { type BoardProfile, pinName } from '../../rig/profiles/profile.ts';
import type { Matrix } from '../../rig/rig.ts';
import { ledCountOf, ledsOf, sizeOf } from './placing.ts';
import { budgetMilliampsOf } from './power.ts';

export const COLOUR_ORDERS = ['GRB', 'RGB', 'BRG', 'RBG', 'GBR', 'BGR'] as const;
const RGBW_ORDERS = COLOUR_ORDERS.map((order) => `${order}W`);
/** The WS2812B-V5 is dark at 1 and 2. */
export const DEFAULT_LEAST_LEVEL = 3;
export const MAX_LEAST_LEVEL = 16;
export const SUPPLY_MILLIAMPS = { min: 100, max: 100_000 } as const;

/** The most LEDs with this colour order that a board has memory for. An RGBW LED takes four bytes in place of three. */
export function mostLeds(maxRgbLeds: number, colourOrder: string): number {
  return Math.floor((3 * maxRgbLeds) / colourOrder.length);
}

export function schema(board: BoardProfile, folder: string) {
  const { maxLeds } = board;
  const side = whole(1, maxLeds);
  const route = {
    start: optional(choice(CORNERS)),
    direction: optional(choice(CHAIN_DIRECTIONS)),
    serpentine: optional(yesOrNo()),
  };
  return section({
    pin: orElse(digitalPin(board), 'D6'),
    width: optional(side),
    height: optional(side),
    ...route,
    tiles: optional(section({ across: orElse(side, 1), down: orElse(side, 1), ...route })),
    skip: optional(list(whole(0, maxLeds - 1), '[0, 17]')),
    map: optional(ledMap(maxLeds - 1, folder)),
    colourOrder: orElse(choice([...COLOUR_ORDERS, ...RGBW_ORDERS]), 'GRB'),
    gamma: orElse(number(1, 3), 1),
    brightness: orElse(share(), 0.25),
    leastLevel: orElse(whole(1, MAX_LEAST_LEVEL), DEFAULT_LEAST_LEVEL),
    supplyMilliamps: optional(whole(SUPPLY_MILLIAMPS.min, SUPPLY_MILLIAMPS.max)),
    driver: orElse(choice(['auto', 'packed', 'node-pixel']), 'auto'),
  });
}

export type Ws2812Spec = ValueOf<ReturnType<typeof schema>>;

export function build(spec: Ws2812Spec): Matrix {
  const { pin, colourOrder, gamma, brightness, leastLevel, supplyMilliamps, driver } = spec;
  const ledCount = ledCountOf(spec);
  return {
    ...sizeOf(spec),
    pin,
    ledCount,
    ledOfPixel: ledsOf(spec),
    colourOrder,
    gamma,
    brightness,
    leastLevel,
    ...(supplyMilliamps && { supplyMilliamps }),
    budgetMilliamps: budgetMilliampsOf({ ledCount, colourOrder }, supplyMilliamps),
    driver,
  };
}

/** The simplest keys that give this matrix its chain. A map is written out in full, so that no other file is needed. */
function layoutKeys(matrix: Matrix): object {
  const { ledCount, ledOfPixel, width, height } = matrix;
  const used = new Set(ledOfPixel);
  const unused = Array.from({ length: ledCount }, (_, led) => led).filter((led) => !used.has(led));
  const skip = unused.length > 0 ? unused : undefined;
  for (const layout of used.has(-1) ? [] : layoutsOf(matrix)) {
    if (layOut({ ...layout, skip }).every((led, pixel) => led === ledOfPixel[pixel])) return { ...layout, skip };
  }
  return { width, height, map: toRows(matrix, ledOfPixel), skip };
}

export function write(matrix: Matrix, board: BoardProfile): object {
  const { colourOrder, gamma, brightness, leastLevel, supplyMilliamps, driver } = matrix;
  return {
    pin: pinName(board, matrix.pin),
    ...layoutKeys(matrix),
    colourOrder,
    brightness: `${Number((brightness * 100).toFixed(6))}%`,
    gamma,
    leastLevel,
    supplyMilliamps,
    driver: driver === 'auto' ? undefined : driver,
  };
}
