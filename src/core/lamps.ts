// Drawing for a matrix whose LEDs are only on or off, such as a MAX7219's. With no shades to tell things apart, each
// kind of thing blinks in a rhythm of its own. A rhythm that may cover a large area has at most two flashes a second.
import { BLACK, type Colour, GREEN, WHITE, YELLOW } from './colour.ts';
import { type Frame, setPixel } from './frame.ts';
import { cellAt, contains, type Point, pointOf, type Size } from './grid.ts';
import { TICKS_PER_SECOND, ticksIn } from './time.ts';

/** How many colours of LED a matrix has in each pixel: one, or a red and a green that make yellow together. */
export type ColourCount = 1 | 2;

/** How one kind of thing is shown. */
export interface Lamp {
  /** One character for each tenth of a second, `#` for lit and `.` for dark. The rhythm repeats. */
  readonly rhythm: string;
  /** Its colour on a two-colour matrix: RED, GREEN or YELLOW. */
  readonly colour: Colour;
  /** Its rhythm on a two-colour matrix, where the colour may make blinking needless. */
  readonly bicolourRhythm?: string;
}

export const RHYTHMS = { steady: '#', flicker: '#.', blink: '###..', slowBlink: '#####.....' } as const;
export const DARK: Lamp = { rhythm: '.', colour: GREEN };

const BEAT_TICKS = ticksIn(0.1);
/** The two flickers of `flickering`, with the gap after each. */
const FLICKER_BEATS = 4;

/** A puzzle's wall is a dotted line whose dots change places each second, so that it cannot be taken for cells. */
const DOTTED_WALL: readonly Lamp[] = ['##########..........', '..........##########'].map((rhythm) => ({
  rhythm,
  colour: YELLOW,
}));

/** A cursor that rests shows its cell's digit after a moment, and then again now and then, with the grid in between. */
const RESTING_DIGIT = { fromTick: ticksIn(0.6), toTick: ticksIn(1.4), periodTicks: ticksIn(5) };

function rhythmOf(lamp: Lamp, colours: ColourCount): string {
  return (colours === 2 && lamp.bicolourRhythm) || lamp.rhythm;
}

export function lightOf(lamp: Lamp, tick: number, colours: ColourCount): Colour {
  const rhythm = rhythmOf(lamp, colours);
  if (rhythm[Math.floor(Math.max(0, tick) / BEAT_TICKS) % rhythm.length] !== '#') return BLACK;
  return colours === 2 ? lamp.colour : WHITE;
}

/**
 * A lamp under the cursor: two quick flickers at the start of each second, and the lamp's own light for the rest. The
 * first flicker is the opposite of how the lamp mostly looks, so that a move shows at once.
 */
export function flickering(lamp: Lamp, tick: number, colours: ColourCount): Colour {
  const beat = Math.floor((Math.max(0, tick) % TICKS_PER_SECOND) / BEAT_TICKS);
  if (beat >= FLICKER_BEATS) return lightOf(lamp, tick, colours);
  const rhythm = rhythmOf(lamp, colours);
  const flash = colours === 2 ? YELLOW : WHITE;
  const mostlyLit = rhythm.replaceAll('.', '').length > 0.75 * rhythm.length;
  const startsDark = mostlyLit && (colours === 1 || lamp.colour === flash);
  return (beat % 2 === 0) === startsDark ? BLACK : flash;
}

export function isRestingDigitShown(ticksAtRest: number): boolean {
  const { fromTick, toTick, periodTicks } = RESTING_DIGIT;
  return ticksAtRest % periodTicks >= fromTick && ticksAtRest % periodTicks < toTick;
}

interface LampGrid {
  readonly grid: Size;
  /** The grid cell at the matrix's top left. */
  readonly camera: Point;
  readonly tick: number;
  readonly colours: ColourCount;
  /** Left out, the wall is a dotted line. */
  readonly wall?: Lamp;
  /** The lamp of a cell, given its place in reading order. */
  lampOf(cell: number): Lamp;
  /** `tick` counts from the cursor's last move, and `lamp` is what shows between its flickers. */
  readonly cursor?: { readonly at: Point; readonly tick: number; readonly lamp: Lamp };
}

/**
 * Draws the part of a grid that the camera sees.
 * Where the grid goes on beyond the matrix, that side simply has no wall.
 */
export function drawLamps(frame: Frame, { grid, camera, tick, colours, wall, lampOf, cursor }: LampGrid): void {
  for (let pixel = 0; pixel < frame.pixels.length; pixel++) {
    const onFrame = pointOf(frame, pixel);
    const { x, y } = { x: camera.x + onFrame.x, y: camera.y + onFrame.y };
    if (x < -1 || y < -1 || x > grid.width || y > grid.height) continue;
    const lamp = contains(grid, { x, y })
      ? lampOf(cellAt(grid, { x, y }))
      : (wall ?? DOTTED_WALL[(onFrame.x + onFrame.y) % 2]);
    frame.pixels[pixel] = lightOf(lamp, tick, colours);
  }
  if (!cursor) return;
  const at = { x: cursor.at.x - camera.x, y: cursor.at.y - camera.y };
  setPixel(frame, at, flickering(cursor.lamp, cursor.tick, colours));
}
