import { GREEN, RED } from '../../core/colour.ts';
import { Problem } from '../../core/errors.ts';
import { Contradiction, type Inspection, type Prompts } from '../inspection.ts';
import { lightRuns } from './chain.ts';
import { darkMatrix } from './problems.ts';

const COLOUR_NAMES: Readonly<Record<string, string>> = { R: 'red', G: 'green', B: 'blue' };

/** The order of most panels comes first. */
const SIGHTS = [
  ...['GRB', 'RGB', 'BRG', 'RBG', 'GBR', 'BGR'].map((value) => ({
    value,
    label: `One is ${COLOUR_NAMES[value[0]]}, and the rest are ${COLOUR_NAMES[value[1]]}`,
  })),
  { value: 'stripes', label: 'Three or more colours, in stripes' },
  { value: 'dark', label: 'Nothing is lit' },
];

/** Three-byte pixels show as stripes on an RGBW panel. This many lit LEDs are enough to see the stripes repeat. */
const LIT_LEDS = 24;

const UNKNOWN_LEDS = new Contradiction(
  'The LEDs show stripes with three bytes each and with four, so they are neither RGB nor RGBW.',
  'Check the data wire and the shared GND. LEDs with five channels, or with a clock wire, do not work.',
);

/** Lights one LED's first byte, and the others' second. Stripes mean that an LED has a fourth, which is its white. */
export async function findColourOrder(inspection: Inspection, prompts: Prompts): Promise<string | Problem> {
  for (const white of ['', 'W']) {
    await lightRuns(inspection, `RGB${white}`, [
      { first: 0, count: 1, colour: RED },
      { first: 1, count: LIT_LEDS - 1, colour: GREEN },
    ]);
    const sight = await prompts.select('Some LEDs are lit. What colours are they?', SIGHTS);
    if (sight === 'dark') return darkMatrix(inspection.board.rig);
    if (sight !== 'stripes') return `${sight}${white}`;
    if (white) break;
    const cause = 'Stripes mean an RGBW panel, such as an SK6812';
    if (!inspection.abilities().drivesRgbw) {
      return new Problem(
        `${cause}, which the board's firmware cannot drive.`,
        'Use an Uno or a Nano, and run `pixelrig flash` first. Or use an RGB panel, such as a WS2812B.',
      );
    }
    await prompts.note(`${cause}. It takes four bytes for each LED, so here is another try.`);
  }
  return UNKNOWN_LEDS;
}
