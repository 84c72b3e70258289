import { type Colour, rgb, WHITE } from '../../core/colour.ts';
import { USB_BUDGET_MILLIAMPS } from '../../rig/power.ts';
import type { Matrix } from '../../rig/rig.ts';

/**
 * What an LED draws for each channel at 255, and for its own circuit even when dark. Only an RGBW LED has a white
 * channel. We have no measurement of it, so it is given the 20 mA that is usually allowed for one channel.
 */
export const MILLIAMPS = { red: 16, green: 11, blue: 15, white: 20, dark: 1 } as const;

/** Some LEDs draw more than we estimate, and a cheap supply sags before its rating, so a fifth is kept in reserve. */
const USABLE_SHARE = 0.8;

/** What a chain's draw depends on. */
type Chain = Pick<Matrix, 'ledCount' | 'colourOrder'>;

export function hasWhite({ colourOrder }: Pick<Chain, 'colourOrder'>): boolean {
  return colourOrder.includes('W');
}

/**
 * The colour that draws the most. An RGBW LED makes white with its white channel alone,
 * which draws less than two others.
 */
export function hungriestColour(chain: Chain): { name: string; colour: Colour; milliamps: number } {
  const { red, green, blue } = MILLIAMPS;
  return hasWhite(chain)
    ? { name: 'magenta', colour: rgb(255, 0, 255), milliamps: red + blue }
    : { name: 'white', colour: WHITE, milliamps: red + green + blue };
}

/** The draw of a chain that is all in its hungriest colour, at a `level` from 0 to 255. */
export function mostMilliamps(chain: Chain, level: number): number {
  return chain.ledCount * (MILLIAMPS.dark + (hungriestColour(chain).milliamps * level) / 255);
}

/** The least current on which every LED can be sent a value above 0, in any colour. A rig with less is refused. */
export function leastMilliamps(chain: Chain): number {
  // At a value of 1, a pale magenta lights an RGBW LED's white as well.
  const white = hasWhite(chain) ? (chain.ledCount * MILLIAMPS.white) / 255 : 0;
  return Math.ceil(mostMilliamps(chain, 1) + white);
}

/** The current limit on a supply of this rating, or on USB. A supply that is barely enough gives up its reserve. */
export function budgetMilliampsOf(chain: Chain, supplyMilliamps: number | undefined): number {
  if (supplyMilliamps === undefined) return USB_BUDGET_MILLIAMPS;
  return Math.max(Math.floor(USABLE_SHARE * supplyMilliamps), leastMilliamps(chain));
}

/** The rating of the smallest supply that gives this current with its reserve intact. */
export function supplyMilliampsFor(milliamps: number): number {
  return milliamps / USABLE_SHARE;
}
