import { BLACK, GREEN, RED, YELLOW } from '../core/colour.ts';
import { InputError } from '../core/errors.ts';
import { drawImage, type Frame, sameFrame } from '../core/frame.ts';
import type { Game, GameState } from '../core/game.ts';
import type { ColourCount } from '../core/lamps.ts';
import { lightsOf } from '../core/lights.ts';
import { ticksIn } from '../core/time.ts';
import type { Round } from '../engine/round.ts';
import type { OpenRecording } from './replay.ts';
import type { Replayer } from './replayer.ts';

const LAST_PICTURE_TICKS = ticksIn(2.5);
/** The largest matrix that is drawn. A rig has at most 512 LEDs, but its map may leave gaps between them. */
const MAX_PIXELS = 128 * 128;

/** The colour of each of `lightsOf`'s values. A one-colour matrix is shown in red, as most are. */
const LIGHT_COLOURS = { 1: [BLACK, RED], 2: [BLACK, GREEN, RED, YELLOW] };

/** What a matrix shows of a round. `colours` is set for one whose LEDs are only on or off. */
export function shownOf(round: Round, colours: ColourCount | undefined): Frame {
  const frame = round.draw(colours);
  if (colours) frame.pixels.set(Array.from(lightsOf(frame, colours), (light) => LIGHT_COLOURS[colours][light]));
  return frame;
}

/** Refuses a recording whose matrix is so large that drawing each of its ticks would take hours. */
export function checkDrawable({ recording: { header, fileName } }: OpenRecording): void {
  const { width, height } = header.rig.matrix;
  if (width * height <= MAX_PIXELS) return;
  throw new InputError(
    `${fileName} has a matrix of ${width} × ${height}, and at most ${MAX_PIXELS} pixels can be drawn.`,
    'Check the width and height in its first line.',
  );
}

/** Runs a replay, and yields at each tick that is to be shown. Pauses are left out, and the last picture is held. */
function* watch(replay: Replayer): Generator<void, void, void> {
  const { round } = replay;
  while (!round.over && replay.advance()) if (!round.paused) yield;
  for (let tick = 0; tick < LAST_PICTURE_TICKS; tick++) {
    if (round.over) round.tick([]);
    yield;
  }
}

/** Each picture of a replay, with how long it stays, for at most `seconds`. */
export function* picturesOf(
  replay: Replayer,
  seconds: number,
  colours?: ColourCount,
): Generator<{ frame: Frame; ticks: number }, void, void> {
  let picture = { frame: shownOf(replay.round, colours), ticks: 0 };
  let ticksLeft = ticksIn(seconds);
  for (const _ of watch(replay)) {
    const frame = shownOf(replay.round, colours);
    if (!sameFrame(frame, picture.frame)) {
      if (picture.ticks > 0) yield picture;
      picture = { frame, ticks: 0 };
    }
    picture.ticks++;
    if (--ticksLeft <= 0) break;
  }
  yield picture;
}

function drawCentred(recorded: Frame, frame: Frame): void {
  drawImage(frame, recorded, { x: (frame.width - recorded.width) >> 1, y: (frame.height - recorded.height) >> 1 });
}

interface ShowState extends GameState {
  readonly replay: Replayer;
  readonly ticks: Generator<void, void, void>;
}

/** A replay as something to watch on a board. On a matrix of another size it is centred. */
export function showOf({ recording, start }: OpenRecording): Game<ShowState> {
  return {
    id: 'replay',
    title: `Replay of ${recording.header.game}`,
    show: true,
    start() {
      const replay = start();
      return { outcome: 'playing', score: replay.round.state.score, replay, ticks: watch(replay) };
    },
    step(state, tick) {
      const { round } = state.replay;
      if (state.ticks.next().done) state.outcome = round.state.outcome === 'lost' ? 'lost' : 'won';
      state.score = round.state.score;
      tick.play([{ hertz: round.speaker.hertz, ticks: 1 }]);
    },
    draw: ({ replay }, frame) => drawCentred(replay.round.draw(), frame),
    drawOnOff: ({ replay }, frame, _tick, colours) => drawCentred(replay.round.draw(colours), frame),
    status: ({ replay: { round } }) => round.setup.game.status?.(round.state) ?? {},
  };
}
