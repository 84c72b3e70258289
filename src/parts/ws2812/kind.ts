// A matrix of WS2812 LEDs, also sold as NeoPixels: one chain on one data pin, with three bytes for each LED,
// or four for an RGBW one such as the SK6812.
import type { Matrix } from '../../rig/rig.ts';
import { type PartKind, pinsAt } from '../kind.ts';
import { ws2812Driver } from './driver.ts';
import { decode, encode } from './encoding.ts';
import { build, schema, type Ws2812Spec, write } from './keys.ts';
import { leastMilliamps, mostMilliamps } from './power.ts';
import { problems } from './rules.ts';
import { wireWs2812 } from './twin.ts';

export const WS2812: PartKind<Matrix, Ws2812Spec> = {
  section: 'matrix',
  variant: 'ws2812',
  // `calibrate` finds the real size. This one is within what every board can drive.
  offers: [{ label: 'WS2812 (NeoPixel) LEDs, RGB or RGBW', keys: { width: 8, height: 8 } }],
  keys: { schema, problems, build, write },
  find: ({ matrix }) => (matrix.kind === undefined && matrix.ledCount > 0 ? matrix : undefined),
  pins: (matrix) => pinsAt(matrix, 'pin'),
  encoding: {
    encode,
    decode,
    darkMilliamps: (matrix) => mostMilliamps(matrix, 0),
    leastMilliamps,
  },
  driver: ws2812Driver,
  twin: wireWs2812,
  wiring: () => import('./wiring.ts'),
  doctor: () => import('./doctor.ts'),
  calibrate: () => import('./calibrate.ts'),
};
