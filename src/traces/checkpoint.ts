import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { toHex } from '../core/colour.ts';
import { createFrame, type Frame } from '../core/frame.ts';
import type { Outcome } from '../core/game.ts';
import type { Size } from '../core/grid.ts';

/** What a game was like at one tick. */
export interface Checkpoint {
  readonly outcome: Outcome;
  readonly score: number;
  /** A digest of the game's snapshot. */
  readonly state: string;
  /** The picture, as `frameToRuns` writes it. */
  readonly frame: string;
}

/** A value as JSON. Keys are sorted, so that the order in which a game happens to build its state does not count. */
export function canonical(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? 'null';
  if (Array.isArray(value) && value.every((item) => typeof item !== 'object')) return JSON.stringify(value);
  if (Symbol.iterator in value) return `[${Array.from(value as Iterable<unknown>, canonical).join()}]`;
  const fields: string[] = [];
  for (const key of Object.keys(value).sort()) {
    const field = (value as Record<string, unknown>)[key];
    if (field !== undefined) fields.push(`${JSON.stringify(key)}:${canonical(field)}`);
  }
  return `{${fields.join()}}`;
}

export function digestOf(snapshot: unknown): string {
  return bytesToHex(sha256(utf8ToBytes(canonical(snapshot)))).slice(0, 16);
}

export const FRAME_RUNS = /^[0-9a-f]{6}(\*\d{1,6})?( [0-9a-f]{6}(\*\d{1,6})?)*$/;

/** Runs of colour in reading order, such as `000000*17 ff0000 000000*46`. */
export function frameToRuns({ pixels }: Frame): string {
  const runs: string[] = [];
  for (let start = 0, end = 0; start < pixels.length; start = end) {
    while (pixels[end] === pixels[start]) end++;
    runs.push(toHex(pixels[start] & 0xffffff) + (end - start > 1 ? `*${end - start}` : ''));
  }
  return runs.join(' ');
}

export function frameFromRuns(packed: string, size: Size): Frame {
  const frame = createFrame(size);
  let start = 0;
  for (const run of packed.split(' ')) {
    const [colour, length = '1'] = run.split('*');
    frame.pixels.fill(Number.parseInt(colour, 16), start, start + Number(length));
    start += Number(length);
  }
  return frame;
}
