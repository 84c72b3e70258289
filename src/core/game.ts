import type { Colour } from './colour.ts';
import type { Frame } from './frame.ts';
import type { Direction, Point, Size } from './grid.ts';
import type { Intent } from './intent.ts';
import type { ColourCount } from './lamps.ts';
import type { Live } from './live.ts';
import type { Random } from './random.ts';
import { type Options, readOptions, type Setting } from './settings.ts';
import type { Thinking } from './thinking.ts';
import type { Melody } from './tone.ts';

export type Outcome = 'playing' | 'won' | 'lost';

/** A game's state is plain data, as JSON could hold it. */
export interface GameState {
  outcome: Outcome;
  score: number;
}

export interface Start<O extends Options = Options> {
  readonly options: O;
  readonly matrix: Size;
  readonly random: Random;
}

/** One sixtieth of a second. */
export interface Tick {
  /** Steps taken before this one. A pause does not count. */
  readonly count: number;
  readonly intents: readonly Intent[];
  /** Where the controls are now. Only a game that sets `live: true` may read it. */
  readonly live: Live;
  readonly random: Random;
  /** Starts a melody in place of the one that is sounding. The engine plays those for a win and a loss. */
  play(melody: Melody): void;
  /** Tells a script beside the game that something has happened, as in `cue('rumble', 0.5)`. It changes nothing else. */
  cue(name: string, value?: number): void;
}

export interface Cue {
  readonly name: string;
  readonly value?: number;
}

interface Swatch {
  readonly colour: Colour;
  readonly label: string;
}

/** The pictures that a page can draw in a cell. The last six are the dragon's scrolls. */
export const CELL_ARTS = [
  'raised',
  'sunken',
  'flag',
  'wrongFlag',
  'mine',
  'blast',
  'floor',
  'rock',
  'wisdom',
  'mirrors',
  'reversal',
  'greed',
  'laziness',
  'gluttony',
] as const;

export type CellArt = (typeof CELL_ARTS)[number];

/** One cell as the terminal and the bench page show it. Unlike an LED, they have room for a digit. */
export interface GridCell {
  readonly colour: Colour;
  /** One character, one column wide. It must tell the cell apart with no colour at all. */
  readonly symbol?: string;
  /** A number to draw at full size in place of `symbol`, in a view that has room to show `mark` and `broken` beside it. */
  readonly clue?: number;
  /** What the player has marked the cell as. */
  readonly mark?: 'mine' | 'clear';
  /** The marks round this cell's clue contradict it. */
  readonly broken?: boolean;
  /** A page draws this in place of the plain square and `symbol`, with any `clue` on top. */
  readonly art?: CellArt;
}

/** A dragon with a joined body, which the views draw over a board's cells. */
export interface Dragon {
  /** Head first. */
  readonly body: readonly Point[];
  readonly heading: Direction;
  readonly colour: Colour;
  /** The colour of its mane and spines. They are gold without it. */
  readonly crest?: Colour;
  /** Cells a second. With this, it glides from cell to cell on a page. */
  readonly speed?: number;
  /** It has hit what lies ahead. */
  readonly crashed?: boolean;
}

export interface WholeGrid extends Size {
  /** In reading order. */
  readonly cells: readonly GridCell[];
  readonly cursor?: Point;
  /** Messages name cells by row and column, counted from 1, so the views number the rows and columns. */
  readonly numbered?: boolean;
  readonly dragon?: Dragon;
}

/** What the terminal and the bench page show beside the matrix. */
export interface Status {
  readonly board?: WholeGrid;
  /** Shown in place of the score, such as `3 : 2`. */
  readonly scoreText?: string;
  readonly facts?: readonly { readonly label: string; readonly value: string }[];
  /** A power-up or the like, such as the scroll in effect. */
  readonly effect?: Swatch & { readonly secondsLeft?: number };
  readonly message?: string;
  /** What each colour and symbol in `board` means. */
  readonly legend?: readonly (Swatch & GridCell)[];
}

/** The chance of a mine in each cell, in reading order; null where there is nothing to say. */
export type Odds = readonly (number | null)[];

/** A cell that a hint's words rest on. The views highlight it, so that the player can check the hint on the board. */
export interface CitedCell extends Point {
  /** `clue` is a number that the hint names, `mine` a marked mine that it counts, and `undecided` a cell that it reasons about. */
  readonly role: 'clue' | 'mine' | 'undecided';
}

export interface Hint {
  /** Where the cursor goes. */
  readonly at?: Point;
  readonly text: string;
  readonly cited?: readonly CitedCell[];
  readonly odds?: Odds;
}

/** An automatic player. Each `yield` lasts one tick, and gives that tick's intents, or nothing while it is thinking. */
export type Pilot = Generator<readonly Intent[] | undefined, void, void>;

export interface PilotStart {
  /** A random generator of the pilot's own, so that the game draws the same numbers with or without a pilot. */
  readonly random: Random;
  /** Someone is watching: move at a pace that they can follow. */
  readonly watched: boolean;
}

/** How to play, in a few words, for a visitor to a stand. A control that the game does not use is left out. */
export interface Instructions {
  /** One sentence. */
  readonly goal: string;
  /** What each intent does, such as `Steer` or `Open a cell`. */
  readonly move?: string;
  readonly act?: string;
  readonly mark?: string;
  /** What the height of a hand does, in a live game. */
  readonly hand?: string;
}

/** Up to 8 rows of up to 8 letters, as `frameToText` writes them: R, O, Y, G, C, B, V, M or W, small for dim, `.` for dark. */
export type Icon = readonly string[];

export interface HeldDigit {
  readonly digit: number;
  readonly colour: Colour;
}

/** A game is state, a step and a drawing. It takes time from ticks and chance from `random`, and from nowhere else. */
export interface Game<State extends GameState = GameState, O extends Options = Options> {
  /** Small letters, digits and hyphens. Scores and recordings are filed under it. */
  readonly id: string;
  readonly title: string;
  /** Its picture in the matrix's menu. */
  readonly icon?: Icon;
  readonly settings?: readonly Setting[];
  readonly instructions?: Instructions;
  /** There is nothing to play, only to watch: it gets no high score and no recording. */
  readonly show?: boolean;
  /** The game reads `tick.live`. As it may want the button held, pausing from the rig takes a longer hold. */
  readonly live?: boolean;
  /** Throws an InputError for settings that are each allowed but impossible together. */
  check?(options: O, matrix: Size): void;
  /** Settings that suit this matrix better than their defaults. The menu offers them until the player chooses others. */
  menuDefaults?(matrix: Size): Partial<O>;
  /** The settings that the demo plays with, in place of the defaults. */
  demoOptions?(matrix: Size): Partial<O>;
  start(start: Start<O>): State;
  /** Changes `state` in place. It is not called once the outcome is `won` or `lost`. */
  step(state: State, tick: Tick): void;
  /** Draws on a dark frame, and changes no state. `tick` counts steps taken, and runs on after the game is over. */
  draw(state: State, frame: Frame, tick: number): void;
  /**
   * Takes the place of `draw` on a matrix whose LEDs are only on or off, in one colour or in red and green. Without it,
   * such a matrix lights the brighter pixels of `draw`. Recordings always hold the picture that `draw` makes.
   */
  drawOnOff?(state: State, frame: Frame, tick: number, colours: ColourCount): void;
  /** The digit that the game would show large if a hand were held over the sensor now. The rig then teaches that. */
  heldDigit?(state: State): HeldDigit | undefined;
  status?(state: State): Status;
  /** The part of the state that a recording's checkpoints hold. Without this they hold all of it. */
  snapshot?(state: State): unknown;
  /** The ticks on the game's own clock, which a high score is timed by. Without this, every step counts. */
  clockTicks?(state: State): number;
  /** For a board that depends on the first move: the intents that bring a new round with the same seed to this board. */
  sameBoard?(state: State): readonly Intent[];
  /** `state` is the round's own, and changes as the game goes on. A pilot reads from it only what a player can see. */
  pilot?(state: State, start: PilotStart): Pilot;
  /**
   * What the player knows of each cell, as one value a cell in reading order. A hint and the odds are dropped when this
   * or the score changes. Without it, they are dropped at the player's next move.
   */
  position?(state: State): readonly (number | string | boolean | null)[];
  /**
   * Works out a hint. Both this and `odds` must copy what they need from `state` before they first yield, since the
   * game goes on meanwhile.
   */
  hint?(state: State): Thinking<Hint>;
  odds?(state: State): Thinking<Odds>;
}

/** A game's options, complete and checked. */
export function resolveOptions(game: Game, given: Options, matrix: Size): Options {
  const options = readOptions(game.settings ?? [], given);
  game.check?.(options, matrix);
  return options;
}
