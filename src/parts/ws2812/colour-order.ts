import { type Colour, GREEN, RED } from '../../core/colour.ts';
import { BoardError, Problem } from '../../core/errors.ts';
import type { Inspection, Prompts } from '../inspection.ts';
import { lightRuns } from './chain.ts';
import { darkMatrix } from './problems.ts';

/** Green comes first, as it does on most panels. */
const CHANNELS = [
  { value: 'G', label: 'Green' },
  { value: 'R', label: 'Red' },
  { value: 'B', label: 'Blue' },
];

/** Three-byte pixels show as stripes on an RGBW panel. This many lit LEDs are enough to see the stripes repeat. */
const LIT_LEDS = 24;

const OTHER_SIGHTS = [
  { value: 'stripes', label: 'Several colours, in stripes' },
  { value: 'dark', label: 'Nothing is lit' },
];

const UNKNOWN_LEDS = new Problem(
  'The LEDs show stripes with three bytes each and with four, so they are neither RGB nor RGBW.',
  'Check the data wire and the shared GND. LEDs with five channels, or with a clock wire, do not work.',
);

/** Lights each LED's first byte and then its second. Stripes mean that an LED has a fourth byte, which is its white. */
export async function findColourOrder(inspection: Inspection, prompts: Prompts): Promise<string | Problem> {
  for (const white of ['', 'W']) {
    const light = (colour: Colour): Promise<void> =>
      lightRuns(inspection, `RGB${white}`, [{ first: 0, count: LIT_LEDS, colour }]);
    await light(RED);
    const first = await prompts.select('Some LEDs are lit. What colour are they?', [...CHANNELS, ...OTHER_SIGHTS]);
    if (first === 'dark') return darkMatrix(inspection.board.rig);
    if (first !== 'stripes') {
      await light(GREEN);
      const others = CHANNELS.filter(({ value }) => value !== first);
      const second = await prompts.select('What colour are they now?', others);
      return `${first}${second}${others.find(({ value }) => value !== second)?.value}${white}`;
    }
    if (white) break;
    const cause = 'Stripes mean an RGBW panel, such as an SK6812';
    if (!inspection.abilities().drivesRgbw) {
      throw new BoardError(
        `${cause}, which the board's firmware cannot drive.`,
        'Use an Uno or a Nano, and run `pixelrig flash` first. Or use an RGB panel, such as a WS2812B.',
      );
    }
    await prompts.note(`${cause}. It takes four bytes for each LED, so here is another try.`);
  }
  return UNKNOWN_LEDS;
}
