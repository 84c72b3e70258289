import * as z from 'zod';
import { InputError } from '../core/errors.ts';
import { SOURCES } from '../core/intent.ts';
import { flag, intentSchema, share } from '../core/intent-schema.ts';
import { MAX_SEED } from '../core/random.ts';
import { ADC_MAX } from '../core/sample.ts';
import { TICKS_PER_SECOND } from '../core/time.ts';
import { nameOf, readTextFile } from '../files/text-file.ts';
import { FRAME_RUNS } from './checkpoint.ts';
import {
  type Entry,
  isRecordingText,
  MAX_RECORDING_BYTES,
  RECORDING_FORMAT,
  RECORDING_VERSION,
  type RecordingHeader,
  stickEntryOn,
} from './recording.ts';

export interface Recording {
  readonly fileName: string;
  readonly header: RecordingHeader;
  /** In order of tick. */
  readonly entries: readonly Entry[];
  /** Whether the recording lacks its closing checkpoint, because the program was killed or the file was cut. */
  readonly cutOff: boolean;
}

const MAX_SIDE = 512;
/** Even a pause has a checkpoint each minute, so a longer gap than this is damage. Replaying it could take hours. */
const MAX_GAP_TICKS = 600 * TICKS_PER_SECOND;
/** A week. */
const MAX_TICKS = 7 * 86_400 * TICKS_PER_SECOND;

const side = z.int().min(1).max(MAX_SIDE);
const reading = z.number().min(0).max(ADC_MAX);
const axis = z.object({ min: reading, centre: reading.optional(), settled: flag, max: reading });
const tick = z.int().min(0);

const headerSchema: z.ZodType<RecordingHeader> = z.object({
  game: z.string().max(100),
  gameFile: z.string().optional(),
  options: z.record(z.string(), z.union([z.number(), z.string(), z.boolean()])),
  seed: z.int().min(0).max(MAX_SEED),
  piloted: z.boolean(),
  rig: z.object({
    name: z.string(),
    matrix: z.object({ width: side, height: side }),
    colours: z.literal([1, 2]).optional(),
  }),
  calibration: z.object({
    stick: z.object({ x: axis, y: axis, rotation: z.literal([0, 90, 180, 270]) }).optional(),
    wave: z.object({ nearCm: z.number(), farCm: z.number() }).optional(),
    inputs: z.record(z.string(), z.enum(['analog', 'button'])).optional(),
  }),
});

/** A line is known by which of these keys it has. */
const ENTRY_KEYS = ['sample', 'intent', 'error', 'checkpoint'] as const;

const ENTRY_SCHEMAS: Record<(typeof ENTRY_KEYS)[number], z.ZodType<Entry>> = {
  sample: z.object({
    tick,
    sample: z.discriminatedUnion('type', [
      z.object({ type: z.literal('stick'), x: reading, y: reading, held: flag }),
      z.object({ type: z.literal('button'), pressed: z.boolean() }),
      z.object({ type: z.literal('distance'), distanceCm: z.number().nullable(), atMs: z.number().optional() }),
      z.object({ type: z.literal('input'), name: z.string().regex(/^[\p{L}\d_]+$/u), value: share }),
    ]),
  }),
  intent: z.object({ tick, from: z.enum(SOURCES), intent: intentSchema }),
  error: z.object({ tick, error: z.string() }),
  checkpoint: z.object({
    tick,
    changed: z.record(z.string(), z.string().nullable()).optional(),
    edits: z.record(z.string(), z.tuple([z.int().min(0), z.string(), z.int().min(0)])).optional(),
    end: flag,
    checkpoint: z.object({
      outcome: z.enum(['playing', 'won', 'lost']),
      score: z.number(),
      state: z.string(),
      frame: z.string().max(100_000).regex(FRAME_RUNS),
    }),
  }),
};

function objectOn(line: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(line);
    return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}

function damaged(fileName: string, lineNumber: number, cause: string): InputError {
  const remedy = 'Mend that line, or delete it and all after it to replay the game that far.';
  return new InputError(`${fileName}, line ${lineNumber}: ${cause}.`, remedy);
}

function causeOf({ issues: [issue] }: z.ZodError): string {
  return `${issue.path.join('.')} is wrong (${issue.message.toLowerCase()})`;
}

function readHeader(line: string, fileName: string, lineNumber: number): RecordingHeader {
  const header = objectOn(line);
  if (header?.format !== RECORDING_FORMAT) {
    throw new InputError(
      `${fileName} is not a pixelrig recording: ${line.trim() ? `line ${lineNumber} is not its header` : 'it is empty'}.`,
      'Make one with `pixelrig play GAME --record FILE`. For a sensor log, use `pixelrig trace`.',
    );
  }
  if (typeof header.version === 'number' && header.version > RECORDING_VERSION) {
    throw new InputError(
      `${fileName} is a recording of version ${header.version}, newer than the version ${RECORDING_VERSION} that this pixelrig reads.`,
      'Update pixelrig.',
    );
  }
  const parsed = headerSchema.safeParse(header);
  if (parsed.success && (header.version === 1 || header.version === RECORDING_VERSION)) return parsed.data;
  const cause = parsed.success ? 'the version is missing or wrong' : causeOf(parsed.error);
  throw new InputError(`${fileName}, line ${lineNumber}: ${cause}.`, 'Mend the header, or record the game again.');
}

/** Gives undefined for a line that is not a JSON object, and throws for an object that is not a valid entry. */
function entryOn(line: string, fileName: string, lineNumber: number): Entry | undefined {
  const written = objectOn(line);
  if (!written) return undefined;
  const parsed = ENTRY_SCHEMAS[ENTRY_KEYS.find((key) => key in written) ?? 'checkpoint'].safeParse(written);
  if (!parsed.success) throw damaged(fileName, lineNumber, causeOf(parsed.error));
  // Most lines are samples, and JSON.parse's own objects take less memory than zod's copies of them.
  return 'sample' in written ? (written as unknown as Entry) : parsed.data;
}

/** The lines that are not blank, one at a time, since an array of a million would double the memory that is needed. */
function* linesIn(text: string): Generator<{ line: string; number: number; isLast: boolean }, void> {
  const end = text.trimEnd().length;
  for (let from = 0, number = 1; from < end; number++) {
    const lineFeed = text.indexOf('\n', from);
    const to = lineFeed < 0 ? end : lineFeed;
    const line = text.slice(from, to);
    if (line.trim() !== '') yield { line, number, isLast: to >= end };
    from = to + 1;
  }
}

export function parseRecording(text: string, fileName: string): Recording {
  const lines = linesIn(text);
  const first = lines.next().value;
  const header = readHeader(first?.line ?? '', fileName, first?.number ?? 1);
  const entries: Entry[] = [];
  for (const { line, number, isLast } of lines) {
    const entry = stickEntryOn(line) ?? entryOn(line, fileName, number);
    if (!entry && isLast) break;
    if (!entry) throw damaged(fileName, number, 'this is not a JSON object');
    const before = entries.at(-1)?.tick ?? 0;
    if (entry.tick < before || entry.tick > Math.min(before + MAX_GAP_TICKS, MAX_TICKS)) {
      throw damaged(fileName, number, `tick ${entry.tick} cannot follow tick ${before}`);
    }
    entries.push(entry);
  }
  const last = entries.at(-1);
  return { fileName, header, entries, cutOff: !(last && 'checkpoint' in last && last.end) };
}

/** `source` is the path of a recording, `-` for standard input, or a recording's own text. */
export async function readRecording(source: string): Promise<Recording> {
  if (isRecordingText(source)) return parseRecording(source, 'The recording');
  const text = await readTextFile(source, { what: 'a recording', maxBytes: MAX_RECORDING_BYTES });
  return parseRecording(text, nameOf(source));
}
