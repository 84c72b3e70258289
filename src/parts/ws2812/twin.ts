import type { Matrix, Rig } from '../../rig/rig.ts';
import type { Breadboard } from '../twin.ts';
import { decode } from './encoding.ts';
import { hasWhite, MILLIAMPS } from './power.ts';

const FULL_MILLIAMPS: Record<string, number> = {
  R: MILLIAMPS.red,
  G: MILLIAMPS.green,
  B: MILLIAMPS.blue,
  W: MILLIAMPS.white,
};

/**
 * The share of a linear LED's light that a WS2812B-V5 gives at each level. The points up to 20 are read off the plot in
 * cpldcpu's "Does the WS2812 have integrated gamma correction?". Between points we draw straight lines.
 */
const V5_SHARES = [
  { level: 2, share: 0 },
  { level: 3, share: 0.1 },
  { level: 10, share: 0.25 },
  { level: 20, share: 0.4 },
  { level: 255, share: 1 },
];

/** The light of a WS2812B-V5 at a level from 0 to 255, as the level at which a linear LED gives as much. */
export function v5Light(level: number): number {
  const above = V5_SHARES.findIndex((point) => point.level >= level);
  if (above === 0) return 0;
  const [low, high] = [V5_SHARES[above - 1], V5_SHARES[above]];
  return level * (low.share + ((high.share - low.share) * (level - low.level)) / (high.level - low.level));
}

/** An RGBW LED takes four bytes, and its white adds to each colour. */
function shownByRgbw(sent: Uint8Array): Uint8Array {
  return Uint8Array.from({ length: 3 * Math.floor(sent.length / 4) }, (_, place) => {
    const start = 4 * Math.floor(place / 3);
    return Math.min(255, sent[start + (place % 3)] + sent[start + 3]);
  });
}

/**
 * Each LED keeps the first three or four bytes that reach it,
 * so those past the end of what was sent keep their colours.
 */
export function latchInto(leds: Uint8Array, sent: Uint8Array, bytesPerLed = 3): void {
  const length = Math.min(leds.length, sent.length - (sent.length % bytesPerLed));
  leds.set(length === sent.length ? sent : sent.subarray(0, length));
}

function milliampsOf({ colourOrder, ledCount }: Matrix, leds: Uint8Array): number {
  const full = [...colourOrder].map((channel) => FULL_MILLIAMPS[channel]);
  return leds.reduce((sum, byte, place) => sum + (full[place % full.length] * byte) / 255, ledCount * MILLIAMPS.dark);
}

/** A chain of WS2812 LEDs as the rig's matrix. */
export function wireWs2812({ matrix }: Rig, breadboard: Breadboard): void {
  if (matrix.ledCount === 0) return;
  const bytesPerLed = matrix.colourOrder.length;
  const leds = new Uint8Array(bytesPerLed * matrix.ledCount);
  // Rounded up, so that only an LED with no light at all looks dark.
  const light = (): Uint8Array =>
    breadboard.faults('ws2812b-v5').length > 0 ? leds.map((level) => Math.ceil(v5Light(level))) : leds;
  const shown = breadboard.addDisplay({
    bytes: () => leds,
    frame: () => decode(matrix, light()),
    milliamps: () => milliampsOf(matrix, leds),
  });
  breadboard.onPixels(matrix.pin, (sent) => {
    const isMisdescribed = !hasWhite(matrix) && breadboard.faults('rgbw-panel').length > 0;
    latchInto(leds, isMisdescribed ? shownByRgbw(sent) : sent, bytesPerLed);
    shown();
  });
  breadboard.onPowerLoss(() => {
    if (!leds.some((byte) => byte > 0)) return;
    leds.fill(0);
    shown();
  });
}
