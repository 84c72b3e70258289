import type { Board } from 'johnny-five';
import type { Frame } from '../core/frame.ts';
import type { Game, Outcome } from '../core/game.ts';
import type { Intent } from '../core/intent.ts';
import type { Sample } from '../core/sample.ts';
import type { Options } from '../core/settings.ts';
import type { RoundEvent } from '../play/round-news.ts';

export interface RoundOptions {
  /** The round's seed. Default: a new one. */
  readonly seed?: number;
  /** The game's settings, such as `{ level: 'beginner' }`. */
  readonly options?: Options;
  /** Let the game play itself. */
  readonly pilot?: boolean;
}

export interface RoundResult {
  /** `playing` if the player quit, or the rig was closed. */
  readonly outcome: Outcome;
  readonly score: number;
  readonly seed: number;
}

export interface StandOptions {
  /** Aborting it leaves the stand or the menu. */
  readonly signal?: AbortSignal;
}

export interface MenuOptions extends StandOptions {
  /** The games to offer: ours by id, and your own by path or as objects. Default: all of ours that the rig can play. */
  readonly games?: readonly (string | Game)[];
}

/** Each event's name, and what its listener is given. */
export interface RigEvents {
  /** A move, a press or a wave, as a game would get it. */
  intent: [intent: Intent];
  /** A raw reading of the stick, the button, the distance sensor or a named input. */
  sample: [sample: Sample];
  /** A round started, scored, gave a cue or ended, under `play`, `menu` or `stand`. */
  game: [event: RoundEvent];
  /** The board was unplugged or reset, or this program was blocked for 2 s. The rig goes on looking for it. */
  lost: [];
  /** The board is back, and its picture, tone and pins are being put back. */
  ready: [];
}

/** A rig that a script holds open. */
export interface OpenedRig {
  /** Ready for johnny-five's components, and the board that they take when they name none. */
  readonly board: Board;
  /** A dark frame of the matrix's size. */
  createFrame(): Frame;
  /** Resolves once this frame, or a newer one, is lit. The frame may be drawn on again at once. */
  show(frame: Frame): Promise<void>;
  /** Holds a pitch until the next call. 0 is silence. */
  tone(hertz: number): void;
  on<Name extends keyof RigEvents>(name: Name, listener: (...values: RigEvents[Name]) => void): this;
  once<Name extends keyof RigEvents>(name: Name, listener: (...values: RigEvents[Name]) => void): this;
  off<Name extends keyof RigEvents>(name: Name, listener: (...values: RigEvents[Name]) => void): this;
  /** Plays one round of a built-in game by its id, or of your own game or its path. It has the matrix until it ends. */
  play(game: string | Game, options?: RoundOptions): Promise<RoundResult>;
  /** Shows the menu, until the player holds the button in it, `signal` is aborted or the rig is closed. */
  menu(options?: MenuOptions): Promise<void>;
  /** Runs a stand file, or a stand of the built-in games, until `signal` is aborted or the rig is closed. */
  stand(file?: string, options?: StandOptions): Promise<void>;
  /** Sets what a live game reads as `live.inputs[name]`, from 0 to 1. It is recorded, and needs no line in the rig file. */
  setInput(name: string, value: number | boolean): void;
  /**
   * Sends the writes that wait, darkens the LEDs, stops the buzzer, releases the pins and frees the port. It may be
   * called more than once. `undelivered` counts the writes that never reached the board.
   */
  close(): Promise<{ readonly undelivered: number }>;
}
