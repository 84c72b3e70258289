import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { pace } from '../../src/attach/pace.ts';
import { SimulatedClock } from '../../src/virtual/simulated-clock.ts';

/** A paced clock with a timer each `periodMs`, whose work takes `costMs()` of a wall clock that the test moves. */
function paced(periodMs, costMs = () => 0) {
  const state = { wallMs: 0, wakes: 0, worstLagMs: 0, nap: undefined };
  const wall = {
    now: () => state.wallMs,
    after(delayMs, wake) {
      state.nap = { delayMs, wake };
      return () => {
        state.nap = undefined;
      };
    },
  };
  const clock = new SimulatedClock();
  const work = () => {
    state.worstLagMs = Math.max(state.worstLagMs, state.wallMs - clock.now());
    state.wallMs += costMs();
    clock.after(periodMs, work);
  };
  clock.after(periodMs, work);
  const pacing = pace(clock, { wall });
  const asleep = async () => {
    while (!state.nap) await setImmediate();
  };
  async function runFor(wallMs) {
    const endMs = state.wallMs + wallMs;
    for (await asleep(); state.wallMs < endMs; await asleep()) {
      const { delayMs, wake } = state.nap;
      Object.assign(state, { nap: undefined, wallMs: state.wallMs + delayMs, wakes: state.wakes + 1 });
      wake();
    }
  }
  return { clock, state, pacing, runFor };
}

test('simulated time keeps step with the wall, waking at most 250 times a second', async () => {
  const { clock, state, runFor } = paced(1);
  await runFor(1000);
  expect(clock.now()).toBeCloseTo(state.wallMs);
  expect(state.wakes).toBeLessThanOrEqual(250);
  expect(state.worstLagMs).toBeLessThanOrEqual(4);
});

test('with few timers it sleeps until each is due', async () => {
  const { state, runFor } = paced(10);
  await runFor(1000);
  expect(state).toMatchObject({ wakes: 100, worstLagMs: 0 });
});

test('when the processor cannot keep up, time slows, and is not made up afterwards', async () => {
  let costMs = 2;
  const { clock, state, runFor } = paced(1, () => costMs);
  await runFor(2000);
  expect(clock.now() / state.wallMs).toBeCloseTo(0.5, 1);

  costMs = 0;
  const before = clock.now();
  await runFor(1000);
  expect(clock.now() - before).toBeLessThan(1060);
});

test('an hour of a suspended computer passes as a moment', async () => {
  const { clock, state, runFor } = paced(10);
  await runFor(100);
  state.wallMs += 3_600_000;
  await runFor(100);
  expect(clock.now()).toBeLessThan(300);
});

test('stopping, even in mid-round, leaves no timer behind', async () => {
  const { clock, state, pacing, runFor } = paced(1);
  await runFor(20);
  const stopped = new Promise((resolve) => clock.after(1, () => resolve(pacing.stop())));
  state.wallMs += 4;
  state.nap.wake();
  await stopped;
  expect(state.nap).toBeUndefined();
});
