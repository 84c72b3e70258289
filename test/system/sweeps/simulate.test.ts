import { expect, test } from 'vitest';
import { simulate } from '../../../src/play/simulate.ts';
import { toy } from '../../engine/toy-game.ts';

const setupOf = (game) => ({ game, options: {}, seed: 1, matrix: { width: 8, height: 8 } });

test.each([
  ['never scores', () => {}],
  ['scores for ever', (state) => state.score++],
])('a game that %s is stopped, and counted as unfinished', async (_, step) => {
  expect(await simulate(setupOf({ ...toy, step }), 1)).toMatchObject({ wins: 0, unfinished: 1 });
});
