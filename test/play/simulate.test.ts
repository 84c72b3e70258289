import { expect, test, vi } from 'vitest';
import { dragon } from '../../src/games/dragon/game.ts';
import { simulate } from '../../src/play/simulate.ts';
import { toy } from '../engine/toy-game.ts';

const setupOf = (game) => ({ game, options: {}, seed: 1, matrix: { width: 8, height: 8 } });

test('wins and scores are counted', async () => {
  expect(await simulate(setupOf(toy), 3)).toEqual({ games: 3, wins: 3, meanScore: 3, unfinished: 0 });
});

test('progress moves within one long game, and never falls', async () => {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 30));
  const shares = [];
  const options = { width: 6, height: 6, obstacles: 0, speed: 4 };
  await simulate({ ...setupOf(dragon), options }, 1, (share) => shares.push(share));
  clock.mockRestore();
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(new Set(shares.map((share) => Math.floor(share * 5)))).toEqual(new Set([0, 1, 2, 3, 4, 5]));
});
