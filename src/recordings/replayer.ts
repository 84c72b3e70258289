import { isDeepStrictEqual } from 'node:util';
import { Controls } from '../controls/controls.ts';
import { toHex } from '../core/colour.ts';
import { InputError } from '../core/errors.ts';
import { type Game, resolveOptions } from '../core/game.ts';
import { pointOf } from '../core/grid.ts';
import type { Input, Intent } from '../core/intent.ts';
import type { Sample } from '../core/sample.ts';
import { quote } from '../core/text.ts';
import { TICKS_PER_SECOND } from '../core/time.ts';
import { Round } from '../engine/round.ts';
import { type Checkpoint, frameFromRuns } from '../traces/checkpoint.ts';
import { longValuesAfter, longValuesOf, narrowed } from '../traces/long-values.ts';
import type { Recording } from '../traces/recording-reader.ts';
import { type FieldDifference, fieldDifferences, fieldsAfter, fieldsOf } from '../traces/state-fields.ts';
import { GAMES } from '../user-games/catalogue.ts';
import { batchCalls } from '../user-games/game-guard.ts';
import { checkpointOf, snapshotOf } from './checkpoint.ts';
import { type Difference, type IntentDifference, type Moment, type ReplayResult, timeOf } from './replay-result.ts';

const MOST_INTENT_DIFFERENCES = 1000;
const RECORD_AGAIN = 'Record the game again.';

/** The outcome, the score and each pixel that differs, in the form of fields. */
function visibleDifferences(recorded: Moment, replayed: Moment): FieldDifference[] {
  const [then, now] = [recorded, replayed].map(({ outcome, score, frame }) => {
    const pixels = [...frame.pixels].map((colour, cell): [string, string] => {
      const { x, y } = pointOf(frame, cell);
      return [`pixel ${x},${y}`, `#${toHex(colour)}`];
    });
    return new Map([...fieldsOf({ outcome, score }), ...pixels]);
  });
  return fieldDifferences(then, now);
}

/** Plays a recording's game again, tick by tick, and compares it with the recording's checkpoints. */
export class Replayer {
  readonly round: Round;
  /** The intents that went into the last tick. */
  inputs: readonly Input[] = [];
  readonly intentDifferences: IntentDifference[] = [];
  private readonly controls: Controls | undefined;
  /** The index of the last checkpoint among the recording's entries. */
  private readonly lastCheckpoint: number;
  private tick = 0;
  private nextEntry = 0;
  private checkpoints = 0;
  /**
   * Whether to compare the checkpoints between whole seconds too. That is done only to find the tick of a difference.
   */
  private checksEveryCheckpoint = false;
  private lastSameTick: number | undefined;
  private difference: Difference | undefined;
  private drawingDifference: Difference | undefined;
  private unchecked: string | undefined;

  constructor(
    private readonly recording: Recording,
    private readonly game: Game,
    private readonly mode: { readonly fromSamples?: boolean; readonly pictures?: boolean } = {},
  ) {
    const { options, seed, rig, calibration, piloted } = recording.header;
    try {
      this.round = new Round({ game, options: resolveOptions(game, options, rig.matrix), seed, matrix: rig.matrix });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`${recording.fileName}, in its header: ${error.reason}`, error.remedy);
    }
    this.lastCheckpoint = recording.entries.findLastIndex((entry) => 'checkpoint' in entry);
    this.controls = mode.fromSamples && !piloted ? new Controls(calibration, game.live) : undefined;
  }

  /** Runs the next tick; false once the recording has none left. */
  advance(): boolean {
    const { entries } = this.recording;
    const samples: Sample[] = [];
    const recorded: Input[] = [];
    for (; entries[this.nextEntry]?.tick === this.tick; this.nextEntry++) {
      const entry = entries[this.nextEntry];
      if ('sample' in entry) {
        samples.push(entry.sample);
      } else if ('intent' in entry) {
        recorded.push(entry);
      } else if ('error' in entry) {
        this.meetError(entry.error);
      } else if (
        this.checksEveryCheckpoint ||
        this.mode.pictures ||
        entry.tick % TICKS_PER_SECOND === 0 ||
        this.nextEntry === this.lastCheckpoint
      ) {
        this.check(entry.checkpoint);
      }
    }
    if (this.nextEntry >= entries.length && samples.length + recorded.length === 0) return false;
    if (this.nextEntry > this.lastCheckpoint) this.missCheckpoint();
    this.inputs = this.controls ? this.derive(this.controls.step(samples), recorded) : recorded;
    this.round.tick(this.inputs.map(({ intent }) => intent));
    this.tick++;
    return true;
  }

  /** Runs what is left, calling `afterTick` as it goes. If anything differed, it runs again to name the tick. */
  finish(afterTick?: () => void): ReplayResult {
    const { round, game } = this;
    // A user's game may throw in any one picture. Our own are tested, and drawing them would take most of the time.
    const drawsEachTick = !GAMES.includes(game);
    batchCalls(game, () => {
      while (this.advance()) {
        if (drawsEachTick) {
          round.draw();
          game.status?.(round.state);
        }
        afterTick?.();
      }
    });
    const again = this.difference || this.drawingDifference ? this.rerunToFindTick() : undefined;
    const difference = this.difference && (again?.difference ?? this.difference);
    const drawingDifference = this.drawingDifference && (again?.drawingDifference ?? this.drawingDifference);
    const { header, entries, cutOff } = this.recording;
    const checkedNothing = cutOff && !(entries[this.lastCheckpoint]?.tick > 0);
    const unchecked =
      this.unchecked ??
      (checkedNothing ? `The recording is cut off before any play that could be checked. ${RECORD_AGAIN}` : undefined);
    return {
      game: header.game,
      outcome: round.state.outcome,
      score: round.state.score,
      ticks: round.ticks,
      matches: difference === undefined && unchecked === undefined,
      checkpoints: this.checkpoints,
      difference,
      drawingDifference,
      intentDifference: this.intentDifferences.at(0),
      unchecked,
      cutOff,
    };
  }

  /** Puts what today's controls made of the samples in place of the rig's recorded intents. */
  private derive(intents: readonly Intent[], recorded: readonly Input[]): readonly Input[] {
    if (intents.length + recorded.length === 0) return recorded;
    // Pauses are taken as recorded: what ended each one was a choice in a menu, which no recording holds.
    const isDerived = ({ from, intent }: Input): boolean => from === 'rig' && intent.type !== 'pause';
    const derived = intents.map((intent): Input => ({ intent, from: 'rig' })).filter(isDerived);
    const [then, now] = [recorded.filter(isDerived), derived].map((inputs) => inputs.map(({ intent }) => intent));
    // The pause menu took most of the rig's intents for itself, so the recording lacks them.
    const inMenu = this.round.paused || recorded.some(({ intent }) => intent.type === 'pause');
    const hasRoom = this.intentDifferences.length < MOST_INTENT_DIFFERENCES;
    if (!inMenu && hasRoom && !isDeepStrictEqual(then, JSON.parse(JSON.stringify(now)))) {
      this.intentDifferences.push({ tick: this.tick, recorded: then, replayed: now });
    }
    return [...derived, ...recorded.filter((input) => !isDerived(input))];
  }

  /**
   * Handles an error that the game threw while it was recorded.
   * If the game still throws, today's error is reported instead.
   */
  private meetError(message: string): void {
    checkpointOf(this.round);
    this.unchecked = `The game threw ${quote(message, 200)} at ${timeOf(this.tick)} while it was recorded, so its end cannot be checked. ${RECORD_AGAIN}`;
  }

  /**
   * Notes a second of play that has no checkpoint. Version 1 stopped writing them, with no error, if the game threw.
   */
  private missCheckpoint(): void {
    const last = this.recording.entries[this.lastCheckpoint]?.tick ?? 0;
    if (this.tick % TICKS_PER_SECOND !== 0 || this.tick === last || this.round.paused) return;
    this.unchecked ??= `The checkpoints stop at ${timeOf(last)} although the game goes on, so the rest cannot be checked. ${RECORD_AGAIN}`;
  }

  private rerunToFindTick(): Replayer {
    const again = new Replayer(this.recording, this.game, this.mode);
    again.checksEveryCheckpoint = true;
    batchCalls(this.game, () => {
      while (!again.difference && again.advance());
    });
    return again;
  }

  private check(recorded: Checkpoint): void {
    this.checkpoints++;
    if (this.difference) return;
    const replayed = checkpointOf(this.round);
    const moment = ({ outcome, score, frame }: Checkpoint): Moment => ({
      outcome,
      score,
      frame: frameFromRuns(frame, this.round.setup.matrix),
    });
    const { tick, lastSameTick } = this;
    const difference = (fields: FieldDifference[]): Difference => ({
      tick,
      lastSameTick,
      recorded: moment(recorded),
      replayed: moment(replayed),
      fields,
    });
    this.lastSameTick = tick;
    if (this.mode.pictures) {
      const differs = (['outcome', 'score', 'frame'] as const).some((key) => recorded[key] !== replayed[key]);
      if (differs) this.difference = difference(visibleDifferences(moment(recorded), moment(replayed)));
    } else if ((['outcome', 'score', 'state'] as const).some((key) => recorded[key] !== replayed[key])) {
      this.difference = difference(this.differingFields(recorded, replayed));
    } else if (recorded.frame !== replayed.frame) {
      this.drawingDifference ??= difference([]);
    }
  }

  private differingFields(recorded: Checkpoint, replayed: Checkpoint): FieldDifference[] {
    const lines = this.recording.entries.slice(0, this.nextEntry + 1).filter((entry) => 'checkpoint' in entry);
    const changes = lines.flatMap(({ changed }) => (changed ? [changed] : []));
    const snapshot = snapshotOf(this.round);
    // A game's snapshot may leave out the outcome and the score.
    const results = [recorded, replayed].map(({ outcome, score }) => fieldsOf({ outcome, score }));
    const states = changes.length > 0 ? [fieldsAfter(changes), fieldsOf(snapshot)] : [[], []];
    const [then, now] = states.map((fields, side) => new Map([...fields, ...results[side]]));
    const [longThen, longNow] = [
      longValuesAfter(lines.flatMap(({ edits }) => (edits ? [edits] : []))),
      longValuesOf(snapshot),
    ];
    return fieldDifferences(then, now).flatMap((field) => narrowed(field, longThen, longNow));
  }
}
