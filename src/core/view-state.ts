import type { Frame } from './frame.ts';
import type { CitedCell, Odds, Outcome, Status } from './game.ts';
import type { Point } from './grid.ts';
import type { Intent } from './intent.ts';
import type { Live } from './live.ts';
import type { InputKind, WaveRange } from './sample.ts';
import type { Options, Setting } from './settings.ts';
import type { Words } from './words.ts';

export type BoardKind = 'serial' | 'virtual' | 'avr';

export interface MenuLine {
  readonly label: string;
  /** Set on a line that left and right change. */
  readonly value?: string;
}

/** Up and down choose a line, left and right change it, and act or mark takes it. */
export interface MenuView {
  /** Identifies this menu in a `menu` request. Each menu that opens gets a new id. */
  readonly id: number;
  readonly title: string;
  /** In a game's own menu, that game's id. */
  readonly game?: string;
  readonly lines: readonly MenuLine[];
  readonly selected: number;
  /** A sentence about the selected line, or why it was refused. */
  readonly note?: string;
}

export interface RoundView {
  readonly game: string;
  readonly title: string;
  readonly seed: number;
  readonly outcome: Outcome;
  readonly score: number;
  readonly ticks: number;
  readonly piloted: boolean;
  /** There is nothing to play, only to watch. */
  readonly show?: boolean;
  /** The controls as the game sees them. Only a live game has this. */
  readonly live?: Live;
  readonly status: Status;
  /** Whether the game has hints, and odds for an overlay. */
  readonly offers: { readonly hints: boolean; readonly odds: boolean };
  readonly hint?: string;
  /** The cells that the hint's words rest on. */
  readonly cited?: readonly CitedCell[];
  /** Present while the overlay is on, or a hint found nothing to prove. It matches `status.board`. */
  readonly odds?: Odds;
  /** A sentence that says why this round can set no high score. It is absent while the round still can. */
  readonly practice?: string;
  /** Where the score of a round that has ended stands in the tables. */
  readonly places?: Places;
  /** A stand's `turnSeconds` has ended the round, whose `outcome` is still `playing`. */
  readonly timedOut?: boolean;
  /** A puzzle's clock has stopped, so every cell of `status.board` is blank. */
  readonly boardHidden?: boolean;
}

/** A score's places, counted from 1. A table that the score did not get into is left out. */
export interface Places {
  readonly today?: number;
  readonly allTime?: number;
}

/** Three letters being entered for a high score. */
export interface NameEntryView {
  /** Each is a capital, or empty if it has not been chosen. */
  readonly letters: readonly string[];
  /** The index of the letter that up and down change. */
  readonly selected: number;
}

/** One turn of the demo. Outside a stand there are only `game` and `effect` slides. */
export type Slide =
  /** The stand's title and logo. */
  | { readonly type: 'title' }
  /** A game plays itself, and is in `EngineView.round`. */
  | { readonly type: 'game' }
  /** The matrix shows a pattern of lights. At a stand it does that during the `title` slide. */
  | { readonly type: 'effect' }
  /** One game's best scores: today's, or those of all time if nobody has played it today. It is never empty. */
  | {
      readonly type: 'scores';
      readonly title: string;
      readonly period: keyof Places;
      readonly scores: readonly HighScore[];
    };

/** What a visitor should do now. */
export interface HowToPlay {
  /** One sentence, such as the aim of the game. */
  readonly goal?: string;
  /** Such as `{ does: 'Open a cell', rig: 'Wave', keys: 'Space' }`. `rig` is absent if this rig has no such control. */
  readonly controls: readonly { readonly does: string; readonly rig?: string; readonly keys: string }[];
}

/** At a stand the games and their settings are fixed, and `freeze` and `step` do nothing. */
interface StandView {
  readonly title: string;
  /** Whether `ViewModel.logo` gives a picture. */
  readonly hasLogo: boolean;
}

/** What the engine is doing. */
export interface EngineView {
  /**
   * The engine is in exactly one of these. In `stepping` the game moves only by `step` requests, in `naming` the player
   * enters a name for a high score, and `attract` is the demo.
   */
  readonly mode: 'menu' | 'playing' | 'paused' | 'stepping' | 'over' | 'naming' | 'attract';
  /** Absent in `menu`, and on the demo's slides that show no game. */
  readonly round?: RoundView;
  /** Present in `menu` and `paused`, and in `over` once the game's last picture has been shown. */
  readonly menu?: MenuView;
  /** Present in `naming`. */
  readonly nameEntry?: NameEntryView;
  /** Present in `attract`. */
  readonly slide?: Slide;
  /** Present while a stand counts down to its demo. Any control cancels that, and does nothing else. */
  readonly countdownSeconds?: number;
  /** Present while a round is in play at a stand with `turnSeconds`. `warning` is set in its last seconds. */
  readonly turn?: { readonly secondsLeft: number; readonly warning: boolean };
  readonly howToPlay?: HowToPlay;
  /** A game's own code threw: the message, with the file and line. */
  readonly error?: string;
  readonly muted: boolean;
  readonly oddsOn: boolean;
}

/** A part that the rig lacks, or that has not reported yet, is left out. */
export interface Readings {
  /** Raw, 0 to 1023. */
  readonly stick?: Point;
  /** From -1 to 1, after calibration and rotation. */
  readonly tilt?: Point;
  /** Four buttons steer in place of a joystick, and give `stick` and `tilt`. */
  readonly pad?: boolean;
  readonly pressed?: boolean;
  readonly distanceCm?: number | null;
  readonly waveRange?: WaveRange;
  /** The rig's named inputs, in the order of its file. */
  readonly inputs?: readonly { readonly name: string; readonly kind: InputKind; readonly value: number }[];
  /** The number of waves so far. A view can show a wave each time that it rises. */
  readonly waves: number;
  readonly handPresent: boolean;
}

export interface BoardView {
  readonly kind: BoardKind;
  /** Such as `Uno on /dev/ttyACM0` or `Virtual board (no Uno found)`. */
  readonly label: string;
  readonly connected: boolean;
  /** The port of an Uno that has appeared while a virtual board is in use. */
  readonly offer?: string;
  readonly framesPerSecond: number;
  readonly linkErrors: number;
  readonly milliamps: number;
  readonly budgetMilliamps: number;
}

export interface GameChoice {
  readonly id: string;
  readonly title: string;
  readonly settings: readonly Setting[];
  readonly options: Options;
  readonly hasPilot: boolean;
}

export interface HighScore {
  readonly game: string;
  /** The settings that it was played with, in a few words. */
  readonly variant: string;
  readonly score: number;
  readonly outcome: Outcome;
  readonly seconds: number;
  /** ISO 8601. */
  readonly date: string;
  /** Up to three capitals. It is absent if the player gave none. */
  readonly name?: string;
}

/** All that a view shows. */
export interface ViewState {
  readonly screen: EngineView;
  /** The LEDs' values after brightness and the current limit. On a virtual board, what its LEDs received. */
  readonly leds: Frame;
  /**
   * What a view multiplies `leds` by to undo the dimming.
   * A value of 5% is plainly lit on an LED, but black on a screen.
   */
  readonly ledGain: number;
  /** What the buzzer sounds; 0 is silence. */
  readonly hertz: number;
  readonly board: BoardView;
  readonly readings: Readings;
  /** Whether `screen.mode` is `stepping`. Programs that read the page's WebSocket know it by this name. */
  readonly frozen: boolean;
  /** What the user should know now, most recent last. */
  readonly notices: readonly string[];
  readonly games: readonly GameChoice[];
  /** The all-time scores, best first: those of the game and settings in play, of the game whose menu is open, or of all. */
  readonly scores: readonly HighScore[];
  /** The same for today alone, by the local date. */
  readonly scoresToday?: readonly HighScore[];
  readonly stand?: StandView;
  /**
   * A stand's language, unless that is English. The texts in `screen`, `games` and `stand` are in it already, and a view
   * passes its own through `say`.
   */
  readonly words?: Words;
  /** Whether `ViewModel.recording` gives one now. */
  readonly hasRecording?: boolean;
  /** The answer to the last `start` request that had an `id`. With no `refusal`, the game has started. */
  readonly startReply?: { readonly id: string; readonly refusal?: string };
  readonly benchUrl?: string;
}

/** What a view may ask for. Any request that a player makes ends the demo, and cancels a countdown. */
export type ViewRequest =
  | { readonly type: 'intent'; readonly intent: Intent }
  | { readonly type: 'hint' }
  | { readonly type: 'odds'; readonly on: boolean }
  | { readonly type: 'mute'; readonly on: boolean }
  /** Someone is there. This ends the demo or cancels a countdown, and does nothing else. */
  | { readonly type: 'wake' }
  /** Takes a line of the menu with this id, or changes its value `by` a step. If that menu has gone, nothing happens. */
  | { readonly type: 'menu'; readonly menu: number; readonly line: number; readonly by?: -1 | 1 }
  /** Types one letter of a name, of any alphabet. An empty one rubs out the last. */
  | { readonly type: 'letter'; readonly letter: string }
  /** With an `id`, the answer comes in `startReply`. Without one, settings that the game refuses come back as a notice. */
  | {
      readonly type: 'start';
      readonly game: string;
      readonly options: Options;
      readonly pilot: boolean;
      readonly id?: string;
    }
  /** Enters or leaves `stepping`. The intent `resume` leaves it too. */
  | { readonly type: 'freeze'; readonly on: boolean }
  /** Enters `stepping`, from play or from a pause, and steps the game once. */
  | { readonly type: 'step' }
  /** These three move a virtual board's parts. The stick's tilt runs from -1 to 1, as the player sees it. */
  | { readonly type: 'hand'; readonly distanceCm: number | null }
  | { readonly type: 'stick'; readonly x: number; readonly y: number }
  | { readonly type: 'button'; readonly pressed: boolean }
  /** Sets one of the rig's named inputs, on any board, until that input next reports. */
  | { readonly type: 'input'; readonly name: string; readonly value: number }
  /** The terminal's own: serve the bench page, take up `board.offer`, and leave. */
  | { readonly type: 'bench' }
  | { readonly type: 'switchBoard' }
  | { readonly type: 'quit' };

/**
 * All that a view knows of the game loop. A view reads the state whenever it wants to draw, so a slow view never slows
 * the game.
 */
export interface ViewModel {
  state(): ViewState;
  request(request: ViewRequest): void;
  /** The game on screen as a recording, or in the menu the last one played. The demo and the shows have none. */
  recording(): { readonly fileName: string; readonly text: string } | undefined;
  /** A stand's logo, as its file holds it. */
  logo?(): { readonly mediaType: string; readonly bytes: Uint8Array } | undefined;
}
