import { expect, test } from 'vitest';
import { resolveOptions } from '../../src/core/game.ts';
import { variantOf } from '../../src/play/high-score.ts';
import { builtInGame } from '../../src/user-games/catalogue.ts';

test.each([
  ['dragon', {}, 'standard'],
  ['dragon', { width: 14, speed: 5 }, 'width 14, speed 5'],
  ['mines', {}, 'beginner'],
  ['mines', { level: 'fit', noGuess: true }, 'fit 32×8, no guess'],
  ['mosaic', { level: 'advanced', width: 20, unique: true }, 'advanced, width 20, unique'],
])('the scores of %s with %o are filed under the words that stored scores have', (id, given, words) => {
  const [game, matrix] = [builtInGame(id), { width: 32, height: 8 }];
  expect(variantOf({ game, options: resolveOptions(game, given, matrix), matrix })).toBe(words);
});
