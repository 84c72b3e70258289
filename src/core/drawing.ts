// The drawing calls as `pixelrig` exports them. Their callers may have no type checker, so each takes a colour in any
// usual form, and warns of an argument that it can make nothing of. Our own games use the plain calls beneath these.

import colourString from 'color-string';
import * as colours from './colour.ts';
import { BLACK, type Colour, GREEN, ORANGE, PINK, PURPLE } from './colour.ts';
import { warnOfMistake } from './drawing-mistakes.ts';
import { isDrawable, undrawable } from './font.ts';
import type { Frame } from './frame.ts';
import * as plain from './frame.ts';
import * as glyphs from './glyphs.ts';
import type { Point, Size } from './grid.ts';
import { printable } from './text.ts';

/** A colour as `0xRRGGBB`, a CSS colour such as `'red'` or `'#00ff00'`, or `[red, green, blue]`, each from 0 to 255. */
export type AnyColour = Colour | string | readonly number[];

/** What a wrong argument is, in words that stay the same while its numbers change. */
function kindOf(value: unknown): string {
  if (value === undefined || value === null || Number.isNaN(value)) return String(value);
  if (typeof value === 'string') return `'${printable(value.slice(0, 20))}'`;
  return Array.isArray(value) ? 'an array' : typeof value === 'object' ? 'an object' : `a ${typeof value}`;
}

/** These names give the exported colours, which suit LEDs. CSS's own green, for one, is only half lit. */
const OWN_NAMES = new Map(Object.entries({ GREEN, ORANGE, PURPLE, PINK }));

const colourOfText = new Map<string, Colour | undefined>();
const MOST_CACHED_TEXTS = 1000;

function readColourText(text: string): Colour | undefined {
  const channels = colourString.get.rgb(text.toLowerCase())?.slice(0, 3);
  return OWN_NAMES.get(text.toUpperCase()) ?? readColour(channels ?? Number(text || Number.NaN));
}

/** Gives undefined for a value that is no colour. */
export function readColour(value: unknown): Colour | undefined {
  if (typeof value === 'number') return value >= 0 && value <= 0xffffff ? value : undefined;
  if (Array.isArray(value)) {
    const isColour = value.length === 3 && value.every((channel) => channel >= 0 && channel < 256);
    return isColour ? colours.rgb(value[0], value[1], value[2]) : undefined;
  }
  if (typeof value !== 'string') return undefined;
  if (colourOfText.size === MOST_CACHED_TEXTS) colourOfText.clear();
  if (!colourOfText.has(value)) colourOfText.set(value, readColourText(value.trim()));
  return colourOfText.get(value);
}

function colourFor(call: string, given: AnyColour): Colour {
  return typeof given === 'number' && given >= 0 && given <= 0xffffff ? given : otherColour(call, given);
}

function otherColour(call: string, given: AnyColour): Colour {
  const colour = readColour(given);
  if (colour !== undefined) return colour;
  const kind = typeof given === 'number' && !Number.isNaN(given) ? 'a number outside 0 to 0xffffff' : kindOf(given);
  const forms = "Give a colour such as RED, 'red', '#ff0000', 0xff0000 or [255, 0, 0].";
  warnOfMistake(
    `${call} got ${kind} as its colour.`,
    given === undefined ? `Check that its name exists. ${forms}` : forms,
  );
  return Number(given);
}

function isNumber(call: string, name: string, value: number): boolean {
  if (!Number.isNaN(Number(value))) return true;
  const cause = value === undefined ? "Check that name's spelling." : 'Arithmetic on a missing value gives NaN.';
  warnOfMistake(`${call} got ${kindOf(value)} as its ${name}.`, `Give a number. ${cause}`);
  return false;
}

function checkNumbers(call: string, values: Record<string, number>): void {
  for (const [name, value] of Object.entries(values)) isNumber(call, name, value);
}

/** Whether `value` is an object with a number under each of the two keys. `what` is `point` or `size`. */
function isPair<Key extends string>(call: string, what: string, value: Record<Key, number>, a: Key, b: Key): boolean {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) {
    return isNumber(call, a, value[a]) && isNumber(call, b, value[b]);
  }
  warnOfMistake(
    `${call} got ${kindOf(value)} as its ${what}.`,
    `Give the ${what} as one object, such as { ${a}: 2, ${b}: 1 }.`,
  );
  return false;
}

function isFrame(call: string, what: string, frame: Frame): boolean {
  if (frame?.pixels !== undefined) return true;
  warnOfMistake(
    `${call} got ${kindOf(frame)} as its ${what}, which has no pixels.`,
    'Check the order of the arguments.',
  );
  return false;
}

function isPlace(call: string, frame: Frame, at: Point): boolean {
  return isFrame(call, 'frame', frame) && isPair(call, 'point', at, 'x', 'y');
}

// The calls below may run for every pixel of every frame. So each first makes one quick test, that the sum of its
// numbers is a number, and looks into its arguments only if that fails.

/** A point off the frame is ignored, so that a drawing needs no clipping. One between pixels goes to the nearest. */
export function setPixel(frame: Frame, point: Point, colour: AnyColour): void {
  const x = Math.round(point?.x);
  const y = Math.round(point?.y);
  if (x >= 0 && y >= 0 && x < frame.width && y < frame.height) {
    frame.pixels[y * frame.width + x] = colourFor('setPixel', colour);
  } else if (Number.isNaN(x + y + frame.width)) {
    isPlace('setPixel', frame, point);
  }
}

export function getPixel(frame: Frame, point: Point): Colour {
  if (Number.isNaN(point?.x + point?.y + frame.width) && !isPlace('getPixel', frame, point)) return BLACK;
  return plain.getPixel(frame, point);
}

/** Fills a rectangle whose top left is `at`. Whatever lies off the frame is left out. */
export function fillRect(frame: Frame, at: Point, size: Size, colour: AnyColour): void {
  if (Number.isNaN(at?.x + at?.y + size?.width + size?.height + frame.width)) {
    if (!isPlace('fillRect', frame, at) || !isPair('fillRect', 'size', size, 'width', 'height')) return;
  }
  plain.fillRect(frame, at, size, colourFor('fillRect', colour));
}

/** Draws a picture with its top left at `at`. Its black pixels are see-through. */
export function drawImage(frame: Frame, image: Frame, at: Point = { x: 0, y: 0 }): void {
  // A test runner imports a PNG as its address, where pixelrig's own loader gives a Frame.
  if (typeof image === 'string') {
    throw new Error(
      "drawImage got a file's name. In a test, give replayTrace the game's path, so that pixelrig loads its PNGs",
    );
  }
  if (isPlace('drawImage', frame, at) && isFrame('drawImage', 'picture', image)) plain.drawImage(frame, image, at);
}

function textFor(call: string, given: string | number): string {
  const text = String(given);
  if (isDrawable(text)) return text;
  const lacking = printable(undrawable(text).slice(0, 5).join(' '));
  warnOfMistake(
    `${call} shows ? for ${lacking}.`,
    'The font has only Latin and Cyrillic letters, digits and some signs.',
  );
  return text;
}

/** Draws in capitals 5 pixels high, with their top left at `at`. Accents take up to 3 rows above and 2 below. */
export function drawText(frame: Frame, text: string | number, at: Point, colour: AnyColour, scale = 1): void {
  if (!isPlace('drawText', frame, at) || !isNumber('drawText', 'scale', scale)) return;
  glyphs.drawText(frame, textFor('drawText', text), at, colourFor('drawText', colour), scale);
}

/** A line of text at row `y`: centred if it fits, else scrolling round. `tick` counts from when it appeared. */
export function drawMarquee(frame: Frame, text: string | number, y: number, colour: AnyColour, tick: number): void {
  if (!isFrame('drawMarquee', 'frame', frame) || !isNumber('drawMarquee', 'y', y)) return;
  // A line that fits stands still, and needs no tick.
  if (Number.isNaN(+tick) && glyphs.textWidth(String(text)) > frame.width) isNumber('drawMarquee', 'tick', tick);
  glyphs.drawMarquee(frame, textFor('drawMarquee', text), y, colourFor('drawMarquee', colour), tick);
}

/** `from` at share 0, `to` at share 1. */
export function mix(from: AnyColour, to: AnyColour, share: number): Colour {
  if (Number.isNaN(+share)) isNumber('mix', 'share', share);
  return colours.mix(colourFor('mix', from), colourFor('mix', to), share);
}

export function rgb(red: number, green: number, blue: number): Colour {
  if (Number.isNaN(red + green + blue)) checkNumbers('rgb', { red, green, blue });
  return colours.rgb(red, green, blue);
}

/** `hue` is in degrees, with red at 0, green at 120 and blue at 240, and wraps round. The others run from 0 to 1. */
export function hsv(hue: number, saturation = 1, value = 1): Colour {
  if (Number.isNaN(hue + saturation + value)) checkNumbers('hsv', { hue, saturation, value });
  return colours.hsv(hue, saturation, value);
}
