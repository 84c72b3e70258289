// What the timeline page shows. Times are in ticks. The game "at" a tick is the game after that many ticks, as in a
// checkpoint, so what happens in a tick shows one step later.
import type { Outcome, Status } from '../../core/game.ts';
import type { WaveRange } from '../../core/sample.ts';
import type { Picture } from '../web/picture.ts';

export type LedPicture = Picture['leds'];

/** A value over time. `values[i]` holds from `ticks[i]` until the next of the ticks. */
export interface Series<Value = number> {
  readonly ticks: number[];
  readonly values: Value[];
}

/** A line in the list of events, and a mark on the axis. */
export interface TimelineMark {
  readonly tick: number;
  readonly kind: 'intent' | 'tone' | 'score' | 'cue' | 'miss' | 'difference';
  readonly text: string;
  /** For an intent or a cue: what stands for it on the axis. */
  readonly sign?: string;
  /** For a tone: how long it lasts, and its pitch. */
  readonly ticks?: number;
  readonly hertz?: number;
  /** For a difference that began between two checkpoints: the tick of the earlier one. */
  readonly sinceTick?: number;
  /** For a difference: what differs, with the recorded and the replayed value. */
  readonly sides?: readonly (readonly [what: string, recorded: string, replayed: string])[];
  readonly pictures?: readonly [recorded: LedPicture, replayed: LedPicture];
}

/** The whole recording, which the page fetches once. */
export interface Overview {
  readonly title: string;
  readonly fileName: string;
  readonly ticks: number;
  readonly verdict: { readonly mood: 'good' | 'warning' | 'bad'; readonly text: string };
  readonly waveRange?: WaveRange;
  /** In centimetres; null is no echo. */
  readonly distance: Series<number | null>;
  /** Raw readings, 0 to 1023. */
  readonly stickX: Series;
  readonly stickY: Series;
  readonly button: Series<boolean>;
  /** The named inputs, from 0 to 1. */
  readonly inputs: Readonly<Record<string, Series>>;
  readonly score: Series;
  /** In order of tick. */
  readonly marks: readonly TimelineMark[];
}

/** The game at one tick. */
export interface TickView {
  readonly tick: number;
  readonly outcome: Outcome;
  readonly score: number;
  readonly paused: boolean;
  readonly leds: LedPicture;
  readonly status: Status;
  /** Every field of the state. `before` is its value a tick earlier, if that was another. */
  readonly fields: readonly { readonly path: string; readonly text: string; readonly before?: string }[];
  /** The game threw this when it was asked to draw. */
  readonly error?: string;
}

export interface Download {
  readonly fileName: string;
  readonly text: string;
  /** Sentences for the user on what the file holds or lacks. */
  readonly warnings: readonly string[];
}

/** What the server asks of a recording. Each may throw a Problem, which the page shows. */
export interface Timeline {
  readonly overview: Overview;
  viewAt(tick: number): TickView;
  ledsAt(tick: number): LedPicture;
  /** The samples between two ticks, as a CSV log. */
  log(fromTick: number, toTick: number): Download;
  test(): Promise<Download>;
  /** This timeline, or a new one if the game is in a file, which may have been edited. */
  reload(): Promise<Timeline>;
}
