// A message that our firmware adds to node-pixel's. It sets neighbouring LEDs of a Strip at 3.4 bytes each, where
// node-pixel's own message takes 10. The colours, each 0xRRGGBB, form one stream of bits, lowest first, in septets.
import { END_SYSEX, joinSeptets, START_SYSEX, SYSEX, septets } from './firmata.ts';

/** The message's third byte. node-pixel's own commands end at 5. */
export const PIXEL_RUN = 6;
/** A run of this length and a show fit in one transfer beside a matrix. */
export const MAX_RUN_LEDS = 64;

export interface PixelRun {
  readonly first: number;
  readonly colours: readonly number[];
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
  return Uint8Array.of(
    START_SYSEX,
    SYSEX.nodePixel,
    PIXEL_RUN,
    ...septets(first),
    ...regroup(colours, 24, 7),
    END_SYSEX,
  );
}

/** `data` is what lies between the sysex id and END_SYSEX. */
export function decodePixelRun(data: Uint8Array): PixelRun {
  const stream = data.subarray(3);
  return {
    first: joinSeptets(data, 1),
    colours: regroup(stream, 7, 24).slice(0, Math.floor((7 * stream.length) / 24)),
  };
}
