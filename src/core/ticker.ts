import { type Cancel, type Clock, TICK_MS } from './time.ts';

/**
 * The most lost time that is made up. After a longer stall, such as a laptop's sleep, the game must not run on unseen.
 */
const MAX_CATCH_UP_MS = 250;

/** A fixed-timestep loop: it calls `tick` 60 times for each second of the clock, with no drift. */
export function startTicks(clock: Clock, tick: () => void): Cancel {
  let dueMs = clock.now();
  let stopped = false;
  let cancel = clock.after(0, wake);

  function wake(): void {
    dueMs = Math.max(dueMs, clock.now() - MAX_CATCH_UP_MS);
    do {
      tick();
      dueMs += TICK_MS;
    } while (!stopped && dueMs <= clock.now());
    if (!stopped) cancel = clock.after(dueMs - clock.now(), wake);
  }

  return () => {
    stopped = true;
    cancel();
  };
}
