import type { LedMap } from '../../rig/led-map.ts';
import { USB_BUDGET_MILLIAMPS } from '../../rig/power.ts';
import type { BoardProfile } from '../../rig/profiles/profile.ts';
import { MAX_NODE_PIXEL_LEDS } from '../../rig/rig.ts';
import type { KeyPath, KeyProblem } from '../../rig/rig-error.ts';
import type { RuleContext } from '../kind.ts';
import { mostLeds, type Ws2812Spec } from './keys.ts';
import { ledCountOf, ledsOf, sizeOf } from './placing.ts';
import { hasWhite, leastMilliamps } from './power.ts';

function problem(path: KeyPath, cause: string, remedy: string): KeyProblem {
  return { path, cause, remedy };
}

/** A map may be mostly gaps, so the number of LEDs does not limit its size. */
const MAX_PIXELS = 4096;

function nameOf({ file }: LedMap): string {
  return file ?? 'matrix.map';
}

function* mapSizeProblems(spec: Ws2812Spec, map: LedMap): Generator<KeyProblem> {
  const size = sizeOf(spec);
  const { width, height } = size;
  const values = map.type === 'rows' ? map.rows.flat() : map.values;
  const leastLit = map.type === 'gaps' ? 1 : 0;
  if (width * height > MAX_PIXELS || !values.some((value) => value >= leastLit)) {
    const remedy = `Give up to ${MAX_PIXELS} numbers, with at least one LED among them.`;
    return yield problem(['map'], `${nameOf(map)} is empty or too large.`, remedy);
  }
  if (map.type === 'rows') {
    for (const [y, row] of map.rows.entries()) {
      if (row.length === width) continue;
      const cause = `${map.file ? `Row ${y + 1} of ${map.file}` : 'This row of the map'} is ${row.length} long, and the first is ${width}.`;
      yield problem(['map', y], cause, 'Make the rows the same length, with -1 where there is no LED.');
    }
  } else if (width === 0) {
    const remedy = `Count the pixels across, and add a line such as "width: 16", or "width: ${values.length}" for a strip.`;
    return yield problem(['map'], `${nameOf(map)} is a flat list, and gives no width.`, remedy);
  } else {
    const fillsRows = Number.isInteger(width) && Number.isInteger(height);
    const mayBeShort = map.type === 'list' && map.file !== undefined;
    if (!fillsRows || values.length > width * height || (values.length < width * height && !mayBeShort)) {
      const wanted = fillsRows
        ? `a ${width}×${height} matrix has ${width * height} pixels`
        : 'they do not fill whole rows';
      const cause = `${nameOf(map)} has ${values.length} numbers, but ${wanted}.`;
      return yield problem(['map'], cause, 'Check the width and the height, and give one number for each pixel.');
    }
  }
  for (const side of ['width', 'height'] as const) {
    if ((spec[side] ?? size[side]) === size[side]) continue;
    const cause = `matrix.${side} is ${spec[side]}, but the map's is ${size[side]}.`;
    yield problem([side], cause, `Mend the map, or remove ${side}.`);
  }
}

/** Checks a map that gives each pixel's LED: no route key may stand beside it, and no LED may be listed twice. */
function* placeProblems(spec: Ws2812Spec, map: LedMap): Generator<KeyProblem> {
  for (const key of ['start', 'direction', 'serpentine', 'tiles'] as const) {
    if (spec[key] === undefined) continue;
    yield problem([key], `matrix.${key} has no effect, since matrix.map places every LED.`, 'Remove one of the two.');
  }
  const seen = new Set(spec.skip);
  const leds = ledsOf(spec);
  const twice = leds.findIndex((led) => led >= 0 && seen.size === seen.add(led).size);
  if (twice < 0) return;
  if (map.type === 'list' && twice >= map.values.length) {
    const cause = `${nameOf(map)} ends after ${map.values.length} pixels, and pixel ${twice} cannot keep LED ${twice}, which is taken.`;
    return yield problem(['map'], cause, 'Give one number for each pixel, with -1 where there is no LED.');
  }
  const path = ['map', map.type === 'rows' ? Math.floor(twice / sizeOf(spec).width) : twice];
  yield problem(path, `LED ${leds[twice]} is listed twice${map.file ? ` in ${map.file}` : ''}.`, 'List each LED once.');
}

function* memoryProblems(spec: Ws2812Spec, board: BoardProfile): Generator<KeyProblem> {
  const { map, skip = [], colourOrder } = spec;
  const ledCount = ledCountOf(spec);
  const most = mostLeds(board.maxLeds, colourOrder);
  if (ledCount <= most) return;
  const { width, height } = sizeOf(spec);
  const grid = `A ${width}×${height} matrix${skip.length > 0 ? ` with ${skip.length} skipped` : ''}`;
  const room = `the ${board.name} has memory for ${most}${hasWhite(spec) ? ' RGBW ones' : ''}`;
  const remedy = map ? 'Use fewer LEDs.' : `Use a smaller size, such as ${Math.floor(most / 16)}×16.`;
  yield problem([map ? 'map' : 'width'], `${map ? nameOf(map) : grid} has ${ledCount} LEDs, and ${room}.`, remedy);
}

function* gridProblems(spec: Ws2812Spec): Generator<KeyProblem> {
  const { tiles, skip = [] } = spec;
  for (const [side, count] of [
    ['width', 'across'],
    ['height', 'down'],
  ] as const) {
    const length = sizeOf(spec)[side];
    if (length === 0) {
      yield problem([], `matrix.${side} is missing.`, `Count the LEDs ${count}, and add a line such as "${side}: 16".`);
    } else if (tiles && length % tiles[count] !== 0) {
      const cause = `A ${side} of ${length} does not divide into ${tiles[count]} tiles ${count}.`;
      yield problem(['tiles', count], cause, `Give the ${side} of all the tiles together.`);
    }
  }
  const ledCount = ledCountOf(spec);
  const seen = new Set<number>();
  for (const [i, led] of skip.entries()) {
    if (seen.size === seen.add(led).size)
      yield problem(['skip', i], `LED ${led} is skipped twice.`, 'List each LED once.');
    else if (led >= ledCount) {
      const cause = `LED ${led} cannot be skipped: the chain ends at ${ledCount - 1}.`;
      yield problem(['skip', i], cause, 'Count from 0 at the data input, skipped LEDs included.');
    }
  }
}

function* powerProblems(spec: Ws2812Spec): Generator<KeyProblem> {
  const ledCount = ledCountOf(spec);
  const least = leastMilliamps({ ...spec, ledCount });
  const need = `${ledCount} LEDs need ${least} mA at their very dimmest`;
  if (spec.supplyMilliamps === undefined && least > USB_BUDGET_MILLIAMPS) {
    const remedy =
      'Give the matrix a 5 V supply of its own, and add its rating under matrix, as "supplyMilliamps: 2000".';
    yield problem([], `${need}, and USB can spare ${USB_BUDGET_MILLIAMPS}.`, remedy);
  } else if (spec.supplyMilliamps !== undefined && least > spec.supplyMilliamps) {
    const cause = `${need}, and the supply gives ${spec.supplyMilliamps}.`;
    yield problem(['supplyMilliamps'], cause, 'Use a larger supply.');
  }
}

function* driverProblems(spec: Ws2812Spec): Generator<KeyProblem> {
  if (spec.driver !== 'node-pixel') return;
  const ledCount = ledCountOf(spec);
  if (hasWhite(spec)) {
    yield problem(['driver'], 'The node-pixel driver cannot drive RGBW LEDs.', 'Choose auto or packed.');
  } else if (ledCount > MAX_NODE_PIXEL_LEDS) {
    const cause = `The node-pixel driver takes at most ${MAX_NODE_PIXEL_LEDS} LEDs, and this matrix has ${ledCount}.`;
    yield problem(['driver'], cause, 'Choose auto or packed.');
  }
}

/** The first group of problems that the matrix has. Each group of checks assumes that those before it have passed. */
export function problems(spec: Ws2812Spec, { board }: RuleContext): KeyProblem[] {
  const { map } = spec;
  const steps = [
    () => (map ? mapSizeProblems(spec, map) : []),
    () => (map && map.type !== 'gaps' ? placeProblems(spec, map) : gridProblems(spec)),
    () => memoryProblems(spec, board),
    () => [...powerProblems(spec), ...driverProblems(spec)],
  ];
  return steps.reduce<KeyProblem[]>((found, step) => (found.length > 0 ? found : [...step()]), []);
}
