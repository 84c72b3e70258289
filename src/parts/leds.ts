// Frames to a matrix's bytes and back, by whichever kind of display the matrix is.
import type { Frame } from '../core/frame.ts';
import type { Matrix } from '../rig/rig.ts';
import type { DisplayEncoding, Leds } from './kind.ts';
import { KINDS } from './kinds.ts';

export type { Leds };

export function displayOf({ kind }: Matrix): DisplayEncoding {
  const found = KINDS.find(({ encoding, variant }) => encoding && (kind === undefined || kind === variant));
  if (!found?.encoding) throw new Error(`No kind of matrix is called ${kind}.`);
  return found.encoding;
}

/** A frame as the matrix takes it: laid out, dimmed to `brightness` (0 to 1), and held within the current limit. */
export function toLeds(matrix: Matrix, frame: Frame, brightness: number): Leds {
  return displayOf(matrix).encode(matrix, frame, brightness);
}

/** A matrix's bytes as someone facing it sees them. */
export function fromLeds(matrix: Matrix, bytes: Uint8Array): Frame {
  return displayOf(matrix).decode(matrix, bytes);
}
