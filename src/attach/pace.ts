import { realClock } from '../core/real-clock.ts';
import type { Cancel, Clock } from '../core/time.ts';
import type { SimulatedClock } from '../virtual/simulated-clock.ts';

/**
 * The longest sleep. A key press or a drag may set a timer on the simulated clock meanwhile, and that does not wake us.
 */
const LONGEST_SLEEP_MS = 16;
/**
 * The most that the clock advances in one round. Any more real time is dropped, so that the simulation does not race to
 * catch up after a slow spell or a laptop's sleep.
 */
const LONGEST_STEP_MS = 50;

interface Pace {
  /** Stops pacing. Once it resolves, other code may advance the clock. */
  stop(): Promise<void>;
}

interface PaceOptions {
  /** The shortest sleep. Waking up costs more than running a timer, so timers this close together run as one batch. */
  readonly batchMs?: number;
  readonly wall?: Clock;
}

/** Runs a simulated clock at the rate of `wall`, or as near to it as the processor can. */
export function pace(clock: SimulatedClock, { batchMs = 4, wall = realClock }: PaceOptions = {}): Pace {
  let lastMs = wall.now();
  let stopped = false;
  let cancelSleep: Cancel | undefined;

  async function catchUp(): Promise<void> {
    const startMs = wall.now();
    const stepMs = Math.min(startMs - lastMs, LONGEST_STEP_MS);
    lastMs = startMs;
    // `advance` yields to the event loop between timers, so keys are heard however far behind we are.
    await clock.advance(stepMs);
    if (stopped) return;
    const quietMs = (clock.nextDue() ?? Number.POSITIVE_INFINITY) - clock.now();
    const sleepMs = Math.max(Math.min(quietMs, LONGEST_SLEEP_MS), batchMs) - (wall.now() - startMs);
    cancelSleep = wall.after(Math.max(0, sleepMs), () => {
      round = catchUp();
    });
  }

  let round = catchUp();
  return {
    stop() {
      stopped = true;
      cancelSleep?.();
      return round;
    },
  };
}
