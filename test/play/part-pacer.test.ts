import { expect, test } from 'vitest';
import { PartPacer } from '../../src/play/part-pacer.ts';
import { SimulatedClock } from '../../src/virtual/simulated-clock.ts';

/** Asks for all of these poses at once, and gives each that was taken with its time. 0 is the part's rest. */
async function taken(poses: number[]) {
  const clock = new SimulatedClock();
  const pacer = new PartPacer(clock);
  const moves: number[][] = [];
  for (const pose of poses) pacer.pace(pose !== 0, () => moves.push([pose, clock.now()]));
  await clock.advance(5000);
  return moves;
}

test('presses and releases that come in a bunch are spread out, and a held part moves at once', async () => {
  expect((await taken([1, 2, 0, 1, 2, 0])).join(' ')).toBe('1,0 2,0 0,60 1,120 2,120 0,180');
});

test('a flood of presses is cut short after a second, with the part at rest', async () => {
  const moves = await taken(Array.from({ length: 400 }, (_, i) => 1 - (i % 2)));
  expect(moves.at(-1)).toEqual([0, 1020]);
});
