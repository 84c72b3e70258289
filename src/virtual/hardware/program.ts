import type { ActiveFaults } from './active-faults.ts';
import type { Flash } from './flash.ts';
import type { BoardModel } from './models.ts';
import type { SerialLine } from './serial-line.ts';
import type { Wires } from './wires.ts';

/** Optiboot waits for a flasher after an `external` reset, and starts the sketch at once after the others. */
export type ResetCause = 'external' | 'watchdog' | 'brown-out';

/**
 * What the chip runs from one reset to the next, modelled or emulated. It lags behind the clock, and is brought up to
 * date before anything around it is changed or looked at, so it never sees a change early or late.
 */
export interface Program {
  runTo(endMs: number): void;
  /** The time by which the program must be run again, so that its output is seen on time. */
  wakeMs(): number;
  /** Stops the program for good. This may be called from within `runTo`. */
  stop(): void;
}

/** The hardware around the chip that a program can reach. */
export interface Surroundings {
  readonly profile: BoardModel;
  readonly wires: Wires;
  readonly flash: Flash;
  readonly faults: ActiveFaults;
  readonly incoming: SerialLine;
  /** `endMs` is when the last of the bytes has left the chip. */
  send(bytes: ArrayLike<number>, endMs: number, baudRate: number): void;
  reset(cause: ResetCause, atMs: number): void;
}

/** What a board runs after a reset. This is all that the fast model and the emulated chip differ in. */
export type Boot = (surroundings: Surroundings, startMs: number, cause: ResetCause) => Program;
