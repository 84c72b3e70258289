import { clamp } from './grid.ts';

/** 0xRRGGBB: LED values, before brightness and the current limit. */
export type Colour = number;

export function rgb(red: number, green: number, blue: number): Colour {
  return ((red & 0xff) << 16) | ((green & 0xff) << 8) | (blue & 0xff);
}

export function channels(colour: Colour): [red: number, green: number, blue: number] {
  return [(colour >> 16) & 0xff, (colour >> 8) & 0xff, colour & 0xff];
}

/** `from` at share 0, `to` at share 1. */
export function mix(from: Colour, to: Colour, share: number): Colour {
  const channel = (shift: number): number => {
    const start = (from >> shift) & 0xff;
    return Math.round(start + (((to >> shift) & 0xff) - start) * share);
  };
  return rgb(channel(16), channel(8), channel(0));
}

/** `hue` is in degrees, with red at 0, green at 120 and blue at 240, and wraps round. The others run from 0 to 1. */
export function hsv(hue: number, saturation = 1, value = 1): Colour {
  const [vivid, bright] = [clamp(saturation, 0, 1), clamp(value, 0, 1)];
  // A channel is full within 60 degrees of its own hue, and fades out over the next 60.
  const channel = (ownHue: number): number => {
    const away = Math.abs(((((hue - ownHue) % 360) + 540) % 360) - 180);
    return Math.round(255 * bright * (1 - vivid * clamp(away / 60 - 1, 0, 1)));
  };
  return rgb(channel(0), channel(120), channel(240));
}

const HEX_OF_BYTE = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));

/** Six hex digits, with no `#`. */
export function toHex(colour: Colour): string {
  return HEX_OF_BYTE[(colour >> 16) & 0xff] + HEX_OF_BYTE[(colour >> 8) & 0xff] + HEX_OF_BYTE[colour & 0xff];
}

export const BLACK: Colour = 0x000000;
export const WHITE: Colour = 0xffffff;
export const RED: Colour = 0xff0000;
export const GREEN: Colour = 0x00ff00;
export const BLUE: Colour = 0x0000ff;
export const YELLOW: Colour = 0xffff00;
export const CYAN: Colour = 0x00ffff;
export const MAGENTA: Colour = 0xff00ff;
export const ORANGE: Colour = 0xff8000;
export const PURPLE: Colour = 0x8000ff;
export const PINK: Colour = 0xff60a0;
export const GREY: Colour = 0x808080;
