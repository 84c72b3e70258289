import { BLUE, type Colour, GREEN, hsv, RED, rgb, WHITE } from '../../core/colour.ts';
import { createFrame, type Frame, setPixel } from '../../core/frame.ts';
import { pointOf, type Size } from '../../core/grid.ts';
import type { Random } from '../../core/random.ts';

export interface Pattern {
  /** What a rig that is wired as its file says will show. */
  readonly looks: string;
  /** The same, for a matrix whose LEDs are only on or off. */
  readonly looksOnOff: string;
  draw(size: Size, moment: { readonly seconds: number; readonly random: Random }): Frame;
}

const WALKER: Colour = rgb(255, 160, 0);
const WALKER_PIXELS_PER_SECOND = 8;
const RAINBOW_SECONDS = 4;
const COLOUR_COUNT = 2 ** 24;

function paint(size: Size, colourOf: (pixel: number) => Colour): Frame {
  const frame = createFrame(size);
  for (let pixel = 0; pixel < frame.pixels.length; pixel++) frame.pixels[pixel] = colourOf(pixel);
  return frame;
}

export const PATTERNS = {
  corners: {
    looks:
      'Red is at the top left, green at the top right, blue at the bottom left and white at the bottom right. ' +
      'An amber dot walks along each row from left to right, starting with the top one.',
    looksOnOff: 'The four corners are lit. A dot walks along each row from left to right, starting with the top one.',
    draw(size, { seconds }) {
      const frame = createFrame(size);
      const [right, bottom] = [size.width - 1, size.height - 1];
      setPixel(frame, pointOf(size, Math.floor(seconds * WALKER_PIXELS_PER_SECOND) % frame.pixels.length), WALKER);
      setPixel(frame, { x: right, y: bottom }, WHITE);
      setPixel(frame, { x: 0, y: bottom }, BLUE);
      setPixel(frame, { x: right, y: 0 }, GREEN);
      setPixel(frame, { x: 0, y: 0 }, RED);
      return frame;
    },
  },
  rainbow: {
    looks: 'Smooth diagonal bands of colour drift towards the top left.',
    looksOnOff: 'Diagonal bands drift towards the top left.',
    draw: (size, { seconds }) =>
      paint(size, (pixel) => {
        const { x, y } = pointOf(size, pixel);
        return hsv(360 * ((x + y) / (size.width + size.height) + seconds / RAINBOW_SECONDS));
      }),
  },
  noise: {
    looks: 'Every pixel takes a random colour in every frame, which is the hardest work for the link.',
    looksOnOff: 'Every pixel changes at random in every frame, which is the hardest work for the link.',
    draw: (size, { random }) => paint(size, () => random.below(COLOUR_COUNT)),
  },
} as const satisfies Record<string, Pattern>;
