import { Stick } from '../controls/stick.ts';
import { DIRECTIONS, type Direction } from '../core/grid.ts';
import type { StickCalibration } from '../core/sample.ts';
import { type JoystickLog, secondsAt } from './log.ts';

export interface TimedMove {
  readonly seconds: number;
  readonly direction: Direction;
}

/** What the controls make of a log, and why they may have made less of it than the user expects. */
export interface FoundMoves {
  readonly count: number;
  readonly events: Iterable<TimedMove>;
  readonly warnings: readonly string[];
}

/** A tilt beyond this is a hand on the stick, and not noise. */
const HANDLED_TILT = 0.1;

/** Runs the game's own stick controls over a log. The moves that a held stick repeats are left out. */
export function findMoves(log: JoystickLog, calibration: StickCalibration): FoundMoves {
  const stick = new Stick(calibration);
  // A log at the size limit may hold millions of moves, too many to keep as objects. So each reading gets a byte: 0 for
  // no move, or else its direction's place in DIRECTIONS, from 1.
  const moves = new Uint8Array(log.x.length);
  let count = 0;
  const stuckAxes = new Map<string, string>();
  let mostTilt = 0;
  log.x.forEach((x, i) => {
    const [at, reading] = [secondsAt(log, i), { x, y: log.y[i] }];
    const move = stick.feed(reading, at * 1000);
    if (move && !move.repeat) {
      moves[i] = DIRECTIONS.indexOf(move.direction) + 1;
      count++;
    }
    if (count === 0) mostTilt = Math.max(mostTilt, ...Object.values(stick.tilt()).map(Math.abs));
    for (const axis of stick.stuckAxes()) {
      if (stuckAxes.has(axis)) continue;
      stuckAxes.set(
        axis,
        `The ${axis} axis rests at ${reading[axis]}, the end of its range, which is likely a wiring fault: a loose wire. ` +
          `Check the joystick's VR${axis}, GND and 5V wires.`,
      );
    }
  });
  const tooSlight =
    `The stick goes only ${Math.round(mostTilt * 100)}% of the way to an end, which is too little for a move. ` +
    'If that is all of its travel, give its least and greatest readings as --range MIN,MAX.';
  function* events(): Generator<TimedMove> {
    for (let i = 0; i < moves.length; i++)
      if (moves[i] > 0) yield { seconds: secondsAt(log, i), direction: DIRECTIONS[moves[i] - 1] };
  }
  return {
    count,
    events: { [Symbol.iterator]: events },
    warnings: [...stuckAxes.values(), ...(count === 0 && mostTilt > HANDLED_TILT ? [tooSlight] : [])],
  };
}
