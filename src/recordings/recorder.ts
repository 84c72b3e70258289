import { messageOf, Problem } from '../core/errors.ts';
import { type Point, samePoint } from '../core/grid.ts';
import type { Input } from '../core/intent.ts';
import type { Sample } from '../core/sample.ts';
import { TICKS_PER_SECOND, ticksIn } from '../core/time.ts';
import type { RoundObserver } from '../engine/match.ts';
import type { Round } from '../engine/round.ts';
import { editsBetween, longValuesOf } from '../traces/long-values.ts';
import { entryLine, headerLine, MAX_RECORDING_BYTES, type RecordingHeader } from '../traces/recording.ts';
import { changesBetween, fieldsOf, type StateFields } from '../traces/state-fields.ts';
import { checkpointOf, snapshotOf } from './checkpoint.ts';

export interface RecordingSink {
  write(text: string): void;
  /** `full` if the recording stops because it has reached the size limit. */
  close(full: boolean): void;
}

const FLUSH_TICKS = ticksIn(0.25);
/** Checkpoints are this far apart in a pause, in which nothing changes and which may last all night. */
const PAUSED_CHECKPOINT_TICKS = ticksIn(60);
/**
 * A changed rule first shows in a tick with an intent, a sound or a point scored. So each such tick has a checkpoint,
 * up to this many in a second.
 */
const EVENT_CHECKPOINTS = 10;
/**
 * The characters that edits to long values may take: this many at once, and more with each tick. Beyond that a
 * checkpoint has only their digests, so that a large state which keeps changing does not fill the recording.
 */
const EDIT_BUDGET = { first: 200_000, perTick: 64 };

/** What the checkpoints so far have said of the state. */
interface WrittenState {
  readonly fields: StateFields;
  readonly longValues: StateFields;
  /** The characters that the edits to `longValues` have taken. */
  readonly editsLength: number;
}

/** Writes one round's recording while it is played. */
export class Recorder implements RoundObserver {
  private readonly written: string[] = [];
  private bytes = 0;
  private readonly unwritten: string[] = [];
  private state: WrittenState = { fields: new Map(), longValues: new Map(), editsLength: 0 };
  private lastStick: Point | undefined;
  private eventCheckpoints = 0;
  private closed = false;

  constructor(
    private readonly round: Round,
    readonly header: RecordingHeader,
    private readonly sink?: RecordingSink,
  ) {
    this.unwritten.push(headerLine(header));
    this.writeCheckpoint();
    this.flush();
  }

  /** The recording so far, closed with a checkpoint of this moment. */
  text(): string {
    return [...this.written, ...this.unwritten, this.closed ? '' : this.checkpoint(true).line].join('');
  }

  ticked(samples: readonly Sample[], inputs: readonly Input[]): void {
    if (this.closed) return;
    const { ticks } = this.round;
    const tick = ticks - 1;
    for (const sample of samples) {
      if (sample.type === 'stick') {
        if (this.lastStick && samePoint(this.lastStick, sample)) continue;
        this.lastStick = sample;
      }
      this.unwritten.push(entryLine({ tick, sample }));
    }
    for (const { intent, from } of inputs) this.unwritten.push(entryLine({ tick, intent, from }));
    if (this.takesCheckpoint()) this.writeCheckpoint();
    if (ticks % FLUSH_TICKS === 0) this.flush();
  }

  ended(): void {
    if (!this.closed) this.writeCheckpoint(true);
  }

  private takesCheckpoint(): boolean {
    const { ticks, paused, over, eventful } = this.round;
    if (over) return false;
    if (ticks % TICKS_PER_SECOND !== 0) return eventful && this.eventCheckpoints++ < EVENT_CHECKPOINTS;
    this.eventCheckpoints = 0;
    return !paused || ticks % PAUSED_CHECKPOINT_TICKS === 0;
  }

  /** This moment's line: a checkpoint, or else the error that the game's own code threw. */
  private checkpoint(end?: true): { line: string; state?: WrittenState } {
    const { round, state: before } = this;
    try {
      const snapshot = snapshotOf(round);
      const [checkpoint, fields] = [checkpointOf(round, snapshot), fieldsOf(snapshot)];
      const changed = changesBetween(before.fields, fields);
      const hasBudget = before.editsLength < EDIT_BUDGET.first + EDIT_BUDGET.perTick * round.ticks;
      const longValues = hasBudget ? longValuesOf(snapshot) : before.longValues;
      const edits = editsBetween(before.longValues, longValues);
      const editsLength = before.editsLength + (edits ? JSON.stringify(edits).length : 0);
      const line = entryLine({ tick: round.ticks, checkpoint, changed, edits, end });
      return { line, state: { fields, longValues, editsLength } };
    } catch (error) {
      return {
        line: entryLine({ tick: round.ticks, error: error instanceof Problem ? error.reason : messageOf(error) }),
      };
    }
  }

  /** The recording ends at an error, since nothing after it could be checked. */
  private writeCheckpoint(end?: true): void {
    const { line, state } = this.checkpoint(end);
    this.unwritten.push(line);
    if (state) this.state = state;
    if (state && !end) return;
    this.flush();
    this.close(false);
  }

  private flush(): void {
    const text = this.unwritten.splice(0).join('');
    this.bytes += new TextEncoder().encode(text).length;
    if (this.bytes > MAX_RECORDING_BYTES) {
      this.close(true);
    } else if (text) {
      this.written.push(text);
      this.sink?.write(text);
    }
  }

  private close(full: boolean): void {
    if (!this.closed) this.sink?.close(full);
    this.closed = true;
  }
}
