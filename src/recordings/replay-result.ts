// What a replay finds, and how it is put in words.
import type { Frame } from '../core/frame.ts';
import { frameToText } from '../core/frame-text.ts';
import type { Outcome } from '../core/game.ts';
import type { Intent } from '../core/intent.ts';
import { counted, listOf } from '../core/text.ts';
import { TICKS_PER_SECOND } from '../core/time.ts';
import type { FieldDifference } from '../traces/state-fields.ts';

export interface Moment {
  readonly outcome: Outcome;
  readonly score: number;
  readonly frame: Frame;
}

/** The first checkpoint at which a replay and its recording differ. */
export interface Difference {
  readonly tick: number;
  /** The checkpoint before, at which they were still the same. Absent if they differ from the start. */
  readonly lastSameTick?: number;
  readonly recorded: Moment;
  readonly replayed: Moment;
  /**
   * The fields of the state that differ, or the cells of a long one. A recording of version 1 can only name the outcome
   * and the score. With `pictures` they are the outcome, the score and the pixels.
   */
  readonly fields: readonly FieldDifference[];
}

/** A tick in which today's controls make other intents of the samples than the rig made then. */
export interface IntentDifference {
  readonly tick: number;
  readonly recorded: readonly Intent[];
  readonly replayed: readonly Intent[];
}

export interface ReplayResult {
  readonly game: string;
  readonly outcome: Outcome;
  readonly score: number;
  readonly ticks: number;
  /** The state, or with `pictures` the picture, and the score and outcome were as recorded, each second and at the end. */
  readonly matches: boolean;
  readonly checkpoints: number;
  readonly difference?: Difference;
  /** The state was the same but was drawn differently, which does not count against `matches`. */
  readonly drawingDifference?: Difference;
  /** With `fromSamples`, the first tick whose intents differ. `matches` stays true unless the state differs too. */
  readonly intentDifference?: IntentDifference;
  /** Why the recording, or its last part, could not be checked. Such a replay does not match. */
  readonly unchecked?: string;
  /** The file stops before the game's end, and was replayed as far as it goes. */
  readonly cutOff: boolean;
}

const MOST_FIELDS = 8;

export function timeOf(tick: number): string {
  return `tick ${tick} (${(tick / TICKS_PER_SECOND).toFixed(1)} s)`;
}

/** Such as `move left`, `wave` or `point 3,4`. */
export function intentText(intent: Intent): string {
  const { type, ...rest } = intent;
  switch (intent.type) {
    case 'move':
      return `move ${intent.direction}${intent.repeat ? ' (held)' : ''}`;
    case 'act':
      return intent.wave ? 'wave' : 'act';
    case 'waveEnd':
      return 'hand away';
    case 'point':
      return `point ${intent.x},${intent.y}`;
    case 'live':
      return `live ${JSON.stringify(rest)}`;
    default:
      return type;
  }
}

export function intentsText(intents: readonly Intent[]): string {
  return intents.length === 0 ? 'nothing' : listOf(intents.map(intentText), 'and');
}

function sideBySide({ recorded, replayed }: Difference): string[] {
  const [left, right] = Object.entries({ Recorded: recorded, Replayed: replayed }).map(([name, moment]) => [
    `${name}: ${moment.outcome}, score ${moment.score}`,
    ...frameToText(moment.frame).split('\n'),
  ]);
  const width = Math.max(...left.map((line) => line.length));
  return left.map((line, row) => `  ${line.padEnd(width)}   ${right[row]}`);
}

/** The last tick that was the same, if the difference may have begun in any of several ticks after it. */
export function gapBefore({ tick, lastSameTick }: Difference): number | undefined {
  return lastSameTick !== undefined && tick - lastSameTick > 1 ? lastSameTick : undefined;
}

function placeOf(difference: Difference): string {
  const [since, time] = [gapBefore(difference), timeOf(difference.tick)];
  return since === undefined ? time : `${time}; the checkpoint before it is at tick ${since}`;
}

function fieldLines({ fields }: Difference): string[] {
  if (fields.length === 0)
    return ['  The state differs, but this recording holds only its digest, and not its fields.'];
  const lines = fields
    .slice(0, MOST_FIELDS)
    .map(({ path, recorded, replayed }) => `  ${path} was ${recorded ?? 'absent'}, and is now ${replayed ?? 'absent'}`);
  return fields.length > MOST_FIELDS
    ? [...lines, `  and ${counted(fields.length - MOST_FIELDS, 'more field')}`]
    : lines;
}

export function describeReplay(result: ReplayResult, pictures = false): string {
  const { game, outcome, score, ticks, checkpoints, difference, drawingDifference, intentDifference } = result;
  const lines = [
    `${game}: ${outcome === 'playing' ? 'still playing' : outcome} with a score of ${score} at ${timeOf(ticks)}.`,
  ];
  const compared = pictures ? 'What a player sees' : 'The game';
  if (result.unchecked) lines.push(result.unchecked);
  else if (result.cutOff) lines.push('The recording is cut off, and was replayed as far as it goes.');
  if (intentDifference) {
    const { tick, recorded, replayed } = intentDifference;
    lines.push(
      `The intents first differ at ${timeOf(tick)}: the rig made ${intentsText(recorded)}, and now makes ${intentsText(replayed)}.`,
    );
  }
  if (difference) {
    lines.push(
      `${compared} first differs at ${placeOf(difference)}:`,
      ...fieldLines(difference),
      ...sideBySide(difference),
    );
  }
  if (result.matches) lines.push(`${compared} matches, second by second (${counted(checkpoints, 'checkpoint')}).`);
  if (drawingDifference) {
    lines.push(
      `The same state is drawn differently at ${placeOf(drawingDifference)}:`,
      ...sideBySide(drawingDifference),
    );
  }
  return lines.join('\n');
}
