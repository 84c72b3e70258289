// A matrix never turns a lit pixel off as it dims, which suits a game. But on USB's current, or on LEDs that are only
// on or off, a picture's near-black would then be as bright as its white. So the darkest pixels are put out first.
import { BLACK, type Colour, channels } from '../core/colour.ts';
import type { Frame } from '../core/frame.ts';
import { fromLeds, toLeds } from '../parts/leds.ts';
import type { Matrix } from '../rig/rig.ts';

/** The shares of the brightest pixel below which to try putting pixels out. The last leaves nothing to mend. */
const CUTOFFS = [0, 1 / 64, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2];
/** A picture whose darkest and lightest parts differ by less than this, out of 255, is a plain one. */
const LEAST_CONTRAST = 16;

const peakOf = (colour: Colour): number => Math.max(...channels(colour));

/** How light a colour looks, from 0 to 255 (ITU-R BT.709). */
export function luminanceOf(colour: Colour): number {
  const [red, green, blue] = channels(colour);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function only(frame: Frame, keeps: (colour: Colour) => boolean): Frame {
  return { ...frame, pixels: frame.pixels.map((colour) => (keeps(colour) ? colour : BLACK)) };
}

function asShown(frame: Frame, matrix: Matrix): Colour[] {
  return [...fromLeds(matrix, toLeds(matrix, frame, matrix.brightness).bytes).pixels];
}

/** Whether no pixel is shown more than twice as bright, beside the brightest, as the picture has it. */
function isFaithful(frame: Frame, matrix: Matrix): boolean {
  const [wanted, shown] = [[...frame.pixels], asShown(frame, matrix)].map((colours) => colours.map(peakOf));
  const [mostWanted, mostShown] = [Math.max(...wanted), Math.max(...shown)];
  return shown.every((peak, pixel) => peak * mostWanted <= 2 * wanted[pixel] * mostShown);
}

/** The frame, with those pixels put out that would spoil its shape on this matrix. `inside` picks the picture's own. */
export function keepShape(frame: Frame, matrix: Matrix, inside: (pixel: number) => boolean): Frame {
  const brightest = Math.max(...frame.pixels.map(peakOf));
  let kept = frame;
  for (const cutoff of CUTOFFS) {
    kept = only(frame, (colour) => peakOf(colour) >= cutoff * brightest);
    if (isFaithful(kept, matrix)) break;
  }
  // Red on white is all one colour on a one-colour matrix, and so is grey on white on USB. There the darker half goes.
  const shown = new Set(asShown(kept, matrix).filter((_, pixel) => inside(pixel)));
  const lights = [...frame.pixels].filter((_, pixel) => inside(pixel)).map(luminanceOf);
  const [least, most] = [Math.min(...lights), Math.max(...lights)];
  if (shown.size > 1 || most - least < LEAST_CONTRAST) return kept;
  return only(frame, (colour) => luminanceOf(colour) > (least + most) / 2);
}
