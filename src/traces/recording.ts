import type { Size } from '../core/grid.ts';
import type { Input } from '../core/intent.ts';
import type { ColourCount } from '../core/lamps.ts';
import { ADC_MAX, type Calibration, type Sample } from '../core/sample.ts';
import type { Options } from '../core/settings.ts';
import type { Checkpoint } from './checkpoint.ts';
import type { FieldEdits } from './long-values.ts';
import type { FieldChanges } from './state-fields.ts';

export const RECORDING_FORMAT = 'pixelrig-recording';
/** Version 2 only adds to version 1, so one reader takes both. docs/files.md lists what it adds. */
export const RECORDING_VERSION = 2;
export const MAX_RECORDING_BYTES = 64 * 1024 * 1024;

/** A recording's first line. */
export interface RecordingHeader {
  readonly game: string;
  /** Where a user's game was loaded from. */
  readonly gameFile?: string;
  readonly options: Options;
  readonly seed: number;
  /** Whether the pilot played, so that the rig's samples made no moves. */
  readonly piloted: boolean;
  /** `colours` is set for a matrix whose LEDs are only on or off. Releases up to 1.1 did not write it. */
  readonly rig: { readonly name: string; readonly matrix: Size; readonly colours?: ColourCount };
  readonly calibration: Calibration;
}

/** Each later line. Samples and inputs go into the tick that they name; a checkpoint follows that many ticks. */
export type Entry = { readonly tick: number } & (
  | { readonly sample: Sample }
  | Input
  | {
      readonly checkpoint: Checkpoint;
      readonly changed?: FieldChanges;
      readonly edits?: FieldEdits;
      readonly end?: true;
    }
  /** The game's own code threw this when it was asked for a checkpoint. The recording ends here. */
  | { readonly error: string }
);

/** Whether this is the text of a recording, and not that of a sensor log or the path of a file. */
export function isRecordingText(text: string): boolean {
  return new RegExp(`^\\s*\\{.*"format"\\s*:\\s*"${RECORDING_FORMAT}"`).test(text.slice(0, 100_000));
}

export function headerLine(header: RecordingHeader): string {
  return `${JSON.stringify({ format: RECORDING_FORMAT, version: RECORDING_VERSION, ...header })}\n`;
}

export function entryLine(entry: Entry): string {
  // Most lines are the stick's, and writing one out takes a fraction of the time that JSON.stringify does.
  if ('sample' in entry && entry.sample.type === 'stick' && entry.sample.held === undefined) {
    return `{"tick":${entry.tick},"sample":{"type":"stick","x":${entry.sample.x},"y":${entry.sample.y}}}\n`;
  }
  return `${JSON.stringify(entry)}\n`;
}

const STICK_LINE = /^\{"tick":(0|[1-9]\d{0,8}),"sample":\{"type":"stick","x":(0|[1-9]\d*),"y":(0|[1-9]\d*)\}\}$/;

/** Reads a stick's line quickly, if it is valid and just as `entryLine` writes it. Any other line gives undefined. */
export function stickEntryOn(line: string): Entry | undefined {
  const match = STICK_LINE.exec(line);
  if (!match) return undefined;
  const x = Number(match[2]);
  const y = Number(match[3]);
  return x <= ADC_MAX && y <= ADC_MAX ? { tick: Number(match[1]), sample: { type: 'stick', x, y } } : undefined;
}
