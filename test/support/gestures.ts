import { resolveOptions } from '../../src/core/game.ts';
import { moved, pointOf } from '../../src/core/grid.ts';
import { TICKS_PER_SECOND } from '../../src/core/time.ts';
import { startPilot } from '../../src/engine/pilot.ts';
import { Round } from '../../src/engine/round.ts';
import { Gestures } from '../../src/playback/gestures.ts';
import { builtInGame } from '../../src/user-games/catalogue.ts';

export const MATRIX = { width: 16, height: 16 };

export function roundOf({ game: id, seed, options = {} }) {
  const game = builtInGame(id);
  return new Round({ game, options: resolveOptions(game, options, MATRIX), seed, matrix: MATRIX });
}

function walk(script: Gestures, from, to) {
  return script
    .push(to.x < from.x ? 'left' : 'right', Math.abs(to.x - from.x))
    .push(to.y < from.y ? 'up' : 'down', Math.abs(to.y - from.y));
}

/** The stick, the button and waves, doing what a puzzle's pilot does. */
export function puzzleGestures(setup) {
  const round = roundOf(setup);
  const pilot = startPilot(round, false);
  const cursor = () => round.setup.game.status(round.state).board.cursor;
  let script = new Gestures();
  while (!round.over) {
    const intents = pilot.next().value ?? [];
    if (intents.length === 0) round.tick([]);
    for (const intent of intents) {
      if (intent.type === 'point') script = walk(script, cursor(), intent);
      if (intent.type === 'move') script = script.push(intent.direction);
      if (intent.type === 'act') script = script.wave(0.3);
      if (intent.type === 'mark') script = script.press();
      round.tick([intent]);
      if (round.over) break;
    }
  }
  return script;
}

/** Waves the middle cell open, then walks to a mine and waves again. */
export function losingMinesGestures(setup) {
  const round = roundOf(setup);
  round.tick([{ type: 'act' }]);
  const { cursor, level, field } = round.state;
  return walk(new Gestures().wave(0.3), cursor, pointOf(level, field.layout.indexOf(1))).wave(0.3);
}

/** The stick steering as the dragon's pilot does, until `enough(round)` or the end of the game. */
export function dragonGestures(setup, enough = (_round) => false) {
  const round = roundOf(setup);
  const pilot = startPilot(round, false);
  const start = new Gestures().seconds;
  const cues = [];
  let firstTick: number | undefined;
  let stepTick = 0;
  const secondsAt = (tick: number) => start + (tick - firstTick) / TICKS_PER_SECOND;
  while (!round.over && !enough(round)) {
    const intents = pilot.next().value ?? [];
    for (const { direction } of intents) {
      firstTick ??= round.ticks;
      // The pilot may turn in any tick of a step. A hand, which is less exact, keeps away from both ends.
      const seconds = secondsAt(cues.length === 0 ? firstTick : stepTick + 4);
      cues.push({ seconds, tilt: moved({ x: 0, y: 0 }, direction) }, { seconds: seconds + 0.1, tilt: { x: 0, y: 0 } });
    }
    const [head] = round.state.body;
    round.tick(intents);
    if (round.state.body[0] !== head) stepTick = round.ticks;
  }
  return new Gestures(cues, secondsAt(round.ticks));
}

/** Gives each push and wave half as long again, so that a busy machine does not lose one. */
export function slowly(script) {
  return Object.assign(script.wait(0), { cues: script.timed.map((cue) => ({ ...cue, seconds: cue.seconds * 1.5 })) });
}
