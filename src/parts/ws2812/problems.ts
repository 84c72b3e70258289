// What can be wrong with a panel, as both `calibrate` and `doctor` say it.
import { Problem } from '../../core/errors.ts';
import { pinNameOn } from '../../rig/profiles/profiles.ts';
import type { Matrix, Rig } from '../../rig/rig.ts';
import { hasWhite } from './power.ts';

export function darkMatrix(rig: Rig): Problem {
  const pin = pinNameOn(rig, rig.matrix.pin);
  return new Problem(
    'The matrix stays dark.',
    `Check that ${pin} goes to the panel's DIN, not its DOUT, and that it has 5 V and shares the board's GND.`,
  );
}

/** The problem behind stripes: the LEDs take a different number of bytes each than they are being sent. */
export function stripedMatrix(matrix: Matrix): Problem {
  const [kind, order] = hasWhite(matrix)
    ? ['an RGB panel, such as a WS2812B', matrix.colourOrder.replace('W', '')]
    : ['an RGBW panel, such as an SK6812', `${matrix.colourOrder}W`];
  return new Problem(
    `Stripes mean ${kind}, but the rig's colourOrder is ${matrix.colourOrder}.`,
    `Run \`pixelrig calibrate\`, or put "colourOrder: ${order}" in the rig file.`,
  );
}
