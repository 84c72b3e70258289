import { expect, test } from 'vitest';
import { startTicks } from '../../src/core/ticker.ts';
import { SimulatedClock } from '../../src/virtual/simulated-clock.ts';

async function ticksIn(durationMs: number, lateMs: (wake: number) => number) {
  const clock = new SimulatedClock();
  let [ticks, wakes] = [0, 0];
  const late = {
    now: () => clock.now(),
    after: (delayMs, callback) => clock.after(delayMs + lateMs(wakes++), callback),
  };
  startTicks(late, () => ticks++);
  await clock.advance(durationMs);
  return ticks;
}

test('timers that fire late cost no ticks', async () => {
  expect(await ticksIn(9_995, (wake) => (wake < 300 ? wake % 25 : 0))).toBe(600);
});

test('after a long stall the game does not rush through the lost time', async () => {
  expect(await ticksIn(9_995, (wake) => (wake === 60 ? 8_000 : 0))).toBe(120 + 15);
});
