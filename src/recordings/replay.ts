import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../core/errors.ts';
import type { Frame } from '../core/frame.ts';
import type { Game, GameState } from '../core/game.ts';
import type { AxisCalibration, Calibration } from '../core/sample.ts';
import { quote } from '../core/text.ts';
import { calibrationOf } from '../parts/kinds.ts';
import type { Rig } from '../rig/rig.ts';
import { isRecordingText } from '../traces/recording.ts';
import { type Recording, readRecording } from '../traces/recording-reader.ts';
import { GAMES, gameFrom } from '../user-games/catalogue.ts';
import { closeGames } from '../user-games/game-guard.ts';
import { type GameEvent, GameEvents } from './game-events.ts';
import { describeReplay, type ReplayResult } from './replay-result.ts';
import { Replayer } from './replayer.ts';

export interface ReplayOptions<State extends GameState = GameState> {
  /** Derive the rig's intents afresh from the raw samples, through today's controls. */
  readonly fromSamples?: boolean;
  /** With `fromSamples`: the rig whose wave range and stick are used in place of the recorded ones. */
  readonly rig?: Rig;
  /** Your own game, or its path. By default it is loaded from where it was when the recording was made. */
  readonly game?: Game<State> | string;
  /** Compare only what a player would see: the pictures, the score and the outcome. The game may have any id. */
  readonly pictures?: boolean;
}

/** What `replay` gives a test: the verdict, and the game as the replay left it. */
export interface ReplayRun<State extends GameState = GameState> extends ReplayResult {
  /** The verdict in words, as `pixelrig replay` prints it. It makes a good message for an assertion. */
  readonly report: string;
  readonly state: State;
  /** The last picture. */
  readonly frame: Frame;
  readonly events: readonly GameEvent[];
}

/** The file of the recorded game, or the id of one of ours. */
function recordedGame(path: string, { header, fileName }: Recording): string {
  if (header.gameFile === undefined) {
    if (GAMES.some(({ id }) => id === header.game)) return header.game;
    throw new InputError(
      `There is no game called ${quote(header.game)}, and ${fileName} does not say where its file is.`,
      'Name the file with --game, or in a test pass the game as the option "game".',
    );
  }
  const besideRecording = join(dirname(path), basename(header.gameFile.replaceAll('\\', '/')));
  const found = [header.gameFile, besideRecording].find((file) => existsSync(file));
  if (found) return found;
  throw new InputError(
    `${fileName} is a recording of the game in ${quote(header.gameFile, 200)}, which is not there.`,
    'Put that file beside the recording, or name it with --game.',
  );
}

/** A rig file seldom fixes the stick's centre, so the centre that had been learnt when the game began is kept. */
function recalibrated(recorded: Calibration, rig: Rig): Calibration {
  const { stick, ...rest } = calibrationOf(rig);
  const axis = (own: AxisCalibration, learnt?: AxisCalibration): AxisCalibration =>
    own.centre === undefined || own.centre === learnt?.centre
      ? { ...own, centre: learnt?.centre, settled: learnt?.settled }
      : own;
  const { x, y } = recorded.stick ?? {};
  return { ...rest, stick: stick && { ...stick, x: axis(stick.x, x), y: axis(stick.y, y) } };
}

export interface OpenRecording {
  /**
   * With the option `rig`, the header holds that rig's calibration if `fromSamples` is set, and its kind of LEDs if the
   * recording names none.
   */
  readonly recording: Recording;
  readonly game: Game;
  /** The file that a user's game was loaded from. */
  readonly gameFile?: string;
  /** Starts a new replay at the first tick. */
  start(fromSamples?: boolean): Replayer;
  /** Runs a whole replay. An error in the game's own code becomes a Problem that names the line. */
  check(fromSamples?: boolean): ReplayRun;
  /** The same recording, with its game loaded afresh from `gameFile`. The caller must close that game. */
  reopen(): Promise<OpenRecording>;
}

async function withGame(recording: Recording, named: Game | string, options: ReplayOptions): Promise<OpenRecording> {
  const { header, fileName } = recording;
  const { game, source } = await gameFrom(named);
  if (game.id !== header.game && !options.pictures) {
    throw new InputError(
      `${fileName} is a recording of ${quote(header.game)}, not of "${game.id}".`,
      'Name that game, or compare only what a player would see, with --pictures.',
    );
  }
  const start = (fromSamples = options.fromSamples): Replayer =>
    new Replayer(recording, game, { fromSamples, pictures: options.pictures });
  const check = (fromSamples?: boolean): ReplayRun => {
    const replayer = start(fromSamples);
    const { round } = replayer;
    const events = new GameEvents(round);
    const result = replayer.finish(() => events.ticked(replayer.inputs.map(({ intent }) => intent)));
    return {
      ...result,
      report: describeReplay(result, options.pictures),
      state: round.state,
      frame: round.draw(),
      events: events.list,
    };
  };
  const reopen = (): Promise<OpenRecording> => withGame(recording, named, options);
  return { recording, game, gameFile: source?.path, start, check, reopen };
}

/** Reads a recording, from its path or its text, and finds its game. */
export async function openRecording(pathOrText: string, options: ReplayOptions = {}): Promise<OpenRecording> {
  const read = await readRecording(pathOrText);
  const { header } = read;
  const { rig, fromSamples } = options;
  const calibration = rig && fromSamples ? recalibrated(header.calibration, rig) : header.calibration;
  const colours = header.rig.colours ?? rig?.matrix.colours;
  const recording = { ...read, header: { ...header, calibration, rig: { ...header.rig, colours } } };
  const path = isRecordingText(pathOrText) ? '.' : pathOrText;
  return withGame(recording, options.game ?? recordedGame(path, recording), options);
}

/**
 * Runs `work`, and then stops whatever a user's game has left running, such as a timer. If the game left anything, that
 * is thrown as an error, unless `work` threw first.
 */
export async function closingGame<T>(game: Game, work: () => Promise<T>): Promise<T> {
  const result = await work().catch((error: unknown) => {
    closeGames([game]);
    throw error;
  });
  const [error] = closeGames([game]);
  if (error) throw error;
  return result;
}

/**
 * Plays a recording again with no board, and says whether the game still goes the same way. `recording` is the path of
 * a file, or a recording's text, such as `run.recording`.
 */
export async function replay<State extends GameState = GameState>(
  recording: string,
  options: ReplayOptions<State> = {},
): Promise<ReplayRun<State>> {
  if (options.rig && !options.fromSamples) {
    throw new InputError('The option "rig" only changes what is made of the samples.', 'Add `fromSamples: true`.');
  }
  const { game, check } = await openRecording(recording, options);
  return closingGame(game, async () => check() as ReplayRun<State>);
}
