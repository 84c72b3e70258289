import { InputError } from '../core/errors.ts';
import { type Direction, moved, type Point } from '../core/grid.ts';
import type { Sample } from '../core/sample.ts';
import type { Fault } from '../virtual/faults.ts';

/** Something that happens to the virtual rig, at some seconds from the start of the game. */
export type TimedGesture = { readonly seconds: number } & (
  | { readonly sample: Sample }
  | { readonly tilt: Point }
  | { readonly fault: Fault; readonly lastsSeconds?: number }
);

/** A player's gestures, one after another. Each call returns a longer script, and leaves this one as it was. */
export interface Script {
  /** Pushes the stick and lets it go. */
  push(direction: Direction, times?: number): Script;
  /** Holds a hand over the sensor, by default for a quick wave, and takes it away. */
  wave(seconds?: number): Script;
  /** Presses the button; a second or more is a hold, which pauses. */
  press(seconds?: number): Script;
  /** Holds a hand at this height. null takes it away. This and the next three take no time, and hold until changed. */
  hand(distanceCm: number | null): Script;
  /** Tilts the stick, from -1 to 1 on each axis, with x to the right and y downwards. */
  tilt(x: number, y: number): Script;
  button(down: boolean): Script;
  /** Sets a named input, from 0 to 1. */
  input(name: string, value: number | boolean): Script;
  wait(seconds: number): Script;
  /** Starts a fault and goes straight on. It is mended after `seconds`, if that is given. */
  fault(fault: Fault, seconds?: number): Script;
}

/** A script starts with this wait, since the controls must first see the stick at rest and the sensor clear. */
const LEAD_IN_SECONDS = 0.4;
const PUSH_SECONDS = 0.1;
/** How long the sensor must be clear before the next wave: three readings, and a margin. */
const REARM_SECONDS = 0.3;

/**
 * Checks an argument at run time. Tests are seldom type-checked,
 * and a wrong value would give a run in which nothing happens.
 */
function within(value: number, min: number, max: number, what: string): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  const range = max === Number.POSITIVE_INFINITY ? `of ${min} or more` : `from ${min} to ${max}`;
  throw new InputError(`A script's ${what} cannot be ${value}.`, `Give a number ${range}.`);
}

export class Gestures implements Script {
  constructor(
    readonly timed: readonly TimedGesture[] = [],
    readonly seconds = LEAD_IN_SECONDS,
  ) {}

  push(direction: Direction, times = 1): Gestures {
    const { x, y } = moved({ x: 0, y: 0 }, direction);
    let script: Gestures = this;
    for (let pushes = 0; pushes < times; pushes++) {
      script = script.tilt(x, y).wait(PUSH_SECONDS).tilt(0, 0).wait(PUSH_SECONDS);
    }
    return script;
  }

  wave(seconds = 0.2): Gestures {
    return this.hand(8).wait(seconds).hand(null).wait(REARM_SECONDS);
  }

  press(seconds = 0.1): Gestures {
    return this.button(true).wait(seconds).button(false).wait(PUSH_SECONDS);
  }

  hand(distanceCm: number | null): Gestures {
    return this.set({
      type: 'distance',
      distanceCm: distanceCm === null ? null : within(distanceCm, 0, 400, 'distance'),
    });
  }

  tilt(x: number, y: number): Gestures {
    return this.add({ seconds: this.seconds, tilt: { x: within(x, -1, 1, 'tilt'), y: within(y, -1, 1, 'tilt') } });
  }

  button(down: boolean): Gestures {
    return this.set({ type: 'button', pressed: Boolean(down) });
  }

  input(name: string, value: number | boolean): Gestures {
    const level = typeof value === 'boolean' ? Number(value) : value;
    return this.set({ type: 'input', name, value: within(level, 0, 1, 'input') });
  }

  wait(seconds: number): Gestures {
    return new Gestures(this.timed, this.seconds + within(seconds, 0, Number.POSITIVE_INFINITY, 'wait'));
  }

  fault(fault: Fault, seconds?: number): Gestures {
    return this.add({ seconds: this.seconds, fault, lastsSeconds: seconds });
  }

  private set(sample: Sample): Gestures {
    return this.add({ seconds: this.seconds, sample });
  }

  private add(gesture: TimedGesture): Gestures {
    return new Gestures([...this.timed, gesture], this.seconds);
  }
}

/** Starts a script: `script().push('right', 2).wave()`. */
export function script(): Script {
  return new Gestures();
}
