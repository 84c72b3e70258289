import { attachVirtual } from '../attach/attach-virtual.ts';
import { InputError, messageOf } from '../core/errors.ts';
import type { Frame } from '../core/frame.ts';
import type { Game, GameState, Outcome } from '../core/game.ts';
import type { Intent } from '../core/intent.ts';
import type { Options } from '../core/settings.ts';
import { ticksIn } from '../core/time.ts';
import type { Tone } from '../core/tone.ts';
import { calibrationOf } from '../parts/kinds.ts';
import { GameLoop } from '../play/game-loop.ts';
import { checkSeed } from '../play/seeds.ts';
import { applyCue, cuesOf, driveParts } from '../playback/drive-parts.ts';
import { readTraceInput, TAIL_MS, type TraceInput } from '../playback/trace-input.ts';
import { type GameEvent, GameEvents } from '../recordings/game-events.ts';
import { closingGame } from '../recordings/replay.ts';
import type { Rig } from '../rig/rig.ts';
import { rigFrom } from '../rig-file/rig-file.ts';
import { gameFrom } from '../user-games/catalogue.ts';
import { guardOf } from '../user-games/game-guard.ts';
import { guardTickSoon } from '../user-games/tick-guard.ts';
import { createModelBoard } from '../virtual/model/model-board.ts';
import type { Firmware, VirtualBoard } from '../virtual/virtual-board.ts';
import { watchOutputs } from './watch-outputs.ts';

export interface TraceOptions<State extends GameState = GameState> extends TraceInput {
  /** `dragon`, `mines`, `mosaic`, or your own game or its path. */
  readonly game: string | Game<State>;
  /** Default: 0. */
  readonly seed?: number;
  readonly options?: Options;
  /** Default: a new `createVirtualBoard()`. */
  readonly board?: VirtualBoard;
  /** Stop after this long. By default the run stops half a second after the logs and the script, or at game over. */
  readonly seconds?: number;
}

export interface TraceRun<State extends GameState = GameState> {
  readonly outcome: Outcome;
  readonly score: number;
  readonly ticks: number;
  /** The game's state at the end. */
  readonly state: State;
  /** The intents, the game's tones and the changes of score, in order, each with its tick. */
  readonly events: readonly GameEvent[];
  /** What the controls made of the samples. */
  readonly intents: readonly Intent[];
  /** Each new picture that the LEDs showed. */
  readonly frames: readonly Frame[];
  /** Each pitch that the buzzer sounded. */
  readonly tones: readonly Tone[];
  /** What a player would have been told, such as that the board was lost. */
  readonly notices: readonly string[];
  /** The text of a recording, for `replay`. */
  readonly recording: string;
}

/** 16 × 16 on the default pins, with power to spare, so that the LEDs show a game's colours undimmed. */
export function undimmedRig(): Rig {
  const matrix = { width: 16, height: 16, serpentine: true, brightness: '100%', supplyMilliamps: 15_000 };
  return rigFrom({ matrix, joystick: {}, button: {}, sensor: {}, buzzer: {} });
}

/** The fast model of an Uno with its parts, on a simulated clock of its own. */
export function createVirtualBoard(options: { readonly rig?: Rig; readonly firmware?: Firmware } = {}): VirtualBoard {
  return createModelBoard({ rig: options.rig ?? undimmedRig(), firmware: options.firmware });
}

/** A notice for each log that was given for a part that the rig lacks. */
function unusedLogs({ distance, joystick }: TraceInput, rig: Rig): string[] {
  const { wave, stick } = calibrationOf(rig);
  return [
    ...(distance && !wave ? ['The distance log moves nothing, since the rig has no sensor.'] : []),
    ...(joystick && !stick ? ['The joystick log moves no stick, since the rig has none.'] : []),
  ];
}

async function playGame(
  game: Game,
  gameFile: string | undefined,
  options: Omit<TraceOptions, 'game'>,
): Promise<TraceRun> {
  const { seed = 0, seconds, board = createVirtualBoard() } = options;
  const input = await readTraceInput(options);
  // The parts start where the logs do, so that the controls never see a rest that the logs do not hold.
  for (const log of [input.distance, input.joystick]) {
    const [first] = log ? cuesOf(log, board) : [];
    if (first) applyCue(first, board);
  }
  const attached = await attachVirtual(board, board.rig);
  const outputs = watchOutputs(board);
  const parts = driveParts(input, board, (sample) => attached.controls.feed(sample));
  attached.controls.samplesFor = parts.samplesFor;
  const intents: Intent[] = [];
  const notices = unusedLogs(options, board.rig);
  const errors: unknown[] = [];
  let afterTick: ((fromRig: readonly Intent[]) => void) | undefined;
  const loop: GameLoop = new GameLoop({
    board: attached,
    games: [game],
    seed,
    fileOf: () => gameFile,
    guardTick: guardTickSoon,
    onNotice: (text) => notices.push(text),
    onTick: (fromRig) => {
      intents.push(...fromRig);
      afterTick?.(fromRig);
    },
    onError: (error) => {
      errors.push(error);
      return messageOf(error);
    },
  });
  try {
    loop.engine.launch({ game, options: options.options ?? {}, seed, piloted: false });
    const round = loop.lastRound;
    if (!round) throw errors[0];
    const events = new GameEvents(round);
    let ticksLeft = ticksIn(seconds ?? Number.POSITIVE_INFINITY);
    // After game over the run waits for the last melody to end, unless the board is lost and so would never play it.
    const isQuiet = (): boolean => (round.over ? !loop.connected : seconds === undefined && parts.idleMs() >= TAIL_MS);
    const played = new Promise<void>((resolve) => {
      afterTick = (fromRig) => {
        events.ticked(fromRig);
        if (round.over) parts.stop();
        if (--ticksLeft <= 0 || errors.length > 0 || round.finished || isQuiet()) resolve();
      };
    });
    await board.clock.until(played, Number.POSITIVE_INFINITY);
    if (errors.length > 0) throw errors[0];
    const { state } = round;
    const { outcome, score } = state;
    const recording = loop.recorder?.text() ?? '';
    return {
      outcome,
      score,
      ticks: round.ticks,
      state,
      events: events.list,
      intents,
      ...outputs.gathered(),
      notices: [...(guardOf(game)?.warnings ?? []), ...notices],
      recording,
    };
  } finally {
    loop.stop();
    parts.stop();
    outputs.stop();
    await attached.close();
  }
}

/** Plays a game from sensor logs or a script, on a virtual board, through the whole link, in simulated time. */
export async function replayTrace<State extends GameState = GameState>(
  options: TraceOptions<State>,
): Promise<TraceRun<State>> {
  const { seed = 0, seconds = 0 } = options;
  checkSeed(seed);
  if (!(seconds >= 0))
    throw new InputError(`The option "seconds" cannot be ${seconds}.`, 'Give a number of 0 or more.');
  const { game, source } = await gameFrom(options.game);
  return closingGame(game, () => playGame(game, source?.path, options) as Promise<TraceRun<State>>);
}
