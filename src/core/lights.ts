// Turns any picture into LEDs that are only on or off. A picture that was drawn for such LEDs passes through unchanged.
import { BLACK, type Colour, channels, WHITE } from './colour.ts';
import type { Frame } from './frame.ts';
import type { ColourCount } from './lamps.ts';

/** Which of a pixel's LEDs are lit, as bits. A one-colour matrix has only the first. */
export const LIGHT = { dark: 0, first: 1, red: 2, both: 3 } as const;

/** A picture in which more than this share of the pixels would be lit alike is taken to have a background. */
const CROWDED_SHARE = 0.75;

/** Reds and purples are red, greens and blues are green, and yellows and whites are both together. */
function nearestOfTwo(colour: Colour): number {
  const [red, green, blue] = channels(colour);
  if (2 * red < Math.max(green, blue)) return LIGHT.first;
  return 2 * green < red ? LIGHT.red : LIGHT.both;
}

/** The weights are those of ITU-R BT.601. */
function lumaOf(colour: Colour): number {
  const [red, green, blue] = channels(colour);
  return 0.299 * red + 0.587 * green + 0.114 * blue;
}

/**
 * Chooses which of the pixels that would look alike to leave dark, so that the others stand out. They are split halfway
 * between the darkest and the brightest. The darker ones are the background, unless the brighter ones fill the picture.
 */
function backgroundAmong(alike: readonly number[], { pixels }: Frame): number[] {
  const lumas = alike.map((pixel) => lumaOf(pixels[pixel]));
  const middle = (Math.min(...lumas) + Math.max(...lumas)) / 2;
  const brighter = alike.filter((_, i) => lumas[i] > middle);
  if (brighter.length === 0) return [];
  return brighter.length > CROWDED_SHARE * pixels.length ? brighter : alike.filter((_, i) => lumas[i] <= middle);
}

/** One of LIGHT for each pixel. Every pixel that is not black is lit, except for a background. */
export function lightsOf(frame: Frame, colours: ColourCount): Uint8Array {
  const lights = Uint8Array.from(frame.pixels, (colour) => {
    if ((colour & WHITE) === BLACK) return LIGHT.dark;
    return colours === 1 ? LIGHT.first : nearestOfTwo(colour);
  });
  for (const light of [LIGHT.first, LIGHT.red, LIGHT.both]) {
    const alike = [...lights.keys()].filter((pixel) => lights[pixel] === light);
    if (alike.length <= CROWDED_SHARE * lights.length) continue;
    for (const pixel of backgroundAmong(alike, frame)) lights[pixel] = LIGHT.dark;
  }
  return lights;
}
