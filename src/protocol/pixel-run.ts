// node-pixel's messages, and the pixel run that our firmware adds to them. A run sets neighbouring LEDs of a Strip at
// 3.4 bytes each, where node-pixel's own message takes 10. Its colours, each 0xRRGGBB, form one stream of bits, lowest
// first, in septets.
import { encodeSysex, joinSeptets, SYSEX, septets } from './firmata.ts';

/** The third byte of one of node-pixel's messages. */
export const STRIP_COMMAND = { config: 1, show: 2, setPixel: 3, setStrip: 4, shift: 5 } as const;
/** The bits of a `shift` message's one byte. */
export const SHIFT = { ledCount: 0x1f, forward: 0x20, wrap: 0x40 } as const;
/** The third byte of a pixel run. */
export const PIXEL_RUN = 6;
/** A run of this length and a show fit in one transfer beside a matrix. */
export const MAX_RUN_LEDS = 64;

export interface PixelRun {
  readonly first: number;
  readonly colours: readonly number[];
}

/** The strips that a `config` message sets up. `order` is node-pixel's number for the order of their colours. */
export function stripsIn(config: Uint8Array): { pin: number; order: number; ledCount: number }[] {
  const strips = [];
  for (let i = 3; i + 3 < config.length; i += 3) {
    strips.push({ pin: config[i] & 0x1f, order: config[i] >> 5, ledCount: joinSeptets(config, i + 1) });
  }
  return strips;
}

/** The colour in one of node-pixel's own messages, which takes four septets. */
export function colourAt(bytes: Uint8Array, place: number): number {
  return (joinSeptets(bytes, place) | (joinSeptets(bytes, place + 2) << 14)) & 0xffffff;
}

/** Cuts a stream of bits into numbers of another width. Bits that are left over make a last, short number. */
function regroup(values: Iterable<number>, fromBits: number, toBits: number): number[] {
  const groups: number[] = [];
  let [bits, count] = [0, 0];
  for (const value of values) {
    bits |= value << count;
    for (count += fromBits; count >= toBits; count -= toBits) {
      groups.push(bits & ((1 << toBits) - 1));
      bits >>= toBits;
    }
  }
  return count > 0 ? [...groups, bits] : groups;
}

export function encodePixelRun({ first, colours }: PixelRun): Uint8Array {
  return encodeSysex(SYSEX.nodePixel, PIXEL_RUN, ...septets(first), ...regroup(colours, 24, 7));
}

/** `data` is what lies between the sysex id and END_SYSEX. */
export function decodePixelRun(data: Uint8Array): PixelRun {
  const stream = data.subarray(3);
  return {
    first: joinSeptets(data, 1),
    colours: regroup(stream, 7, 24).slice(0, Math.floor((7 * stream.length) / 24)),
  };
}
