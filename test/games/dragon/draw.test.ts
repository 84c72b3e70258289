import { expect, test } from 'vitest';
import { BLACK } from '../../../src/core/colour.ts';
import { frameToText } from '../../../src/core/frame-text.ts';
import { HEAD, OBSTACLE, PLAIN_BODY } from '../../../src/games/dragon/draw.ts';
import { dragon } from '../../../src/games/dragon/game.ts';
import { SCROLLS } from '../../../src/games/dragon/scrolls.ts';
import { confusablePairs } from '../../support/colour-vision.ts';
import { gameOf, newGame } from './arena-text.ts';

const SMALL = { width: 8, height: 8 };
const overASecond = (game) => Array.from({ length: 60 }, (_, tick) => game.frame(tick).pixels);

test('every colour stays apart from every other, under each colour blindness', () => {
  const scrolls = Object.fromEntries(Object.values(SCROLLS).map(({ name, colour }) => [name, colour]));
  expect(confusablePairs({ ...scrolls, HEAD, OBSTACLE, PLAIN_BODY, BLACK })).toEqual([]);
});

test('a small arena is centred inside a dim wall', () => {
  const game = gameOf(['...$', 'ba>.', '.#..', '....'], {}, SMALL);
  expect(frameToText(game.frame()).split('\n')).toEqual([
    '........',
    '.wwwwww.',
    '.w...Yw.',
    '.wrrW.w.',
    '.w.w..w.',
    '.w....w.',
    '.wwwwww.',
    '........',
  ]);
});

test.each(Object.keys(SCROLLS))('%s in effect is shown by name, and by colour in an arena past the matrix', (kind) => {
  for (const growthOwed of [0, 3]) {
    const game = newGame({ width: 30, height: 30, obstacles: 0 }, 1, SMALL);
    Object.assign(game.state, { waiting: false, growthOwed, scroll: { kind: 'wisdom', cell: 0 } });
    game.steps(6);
    game.take(kind);
    game.state.scroll.kind = kind === 'wisdom' ? 'greed' : 'wisdom';
    game.wait(60);
    const share = overASecond(game).filter((pixels) => pixels.includes(SCROLLS[kind].colour)).length / 60;
    expect(share).toBeGreaterThanOrEqual(game.state.score > 1 ? 1 : 0.5);
    expect(dragon.status(game.state).effect).toMatchObject({ label: SCROLLS[kind].name, colour: SCROLLS[kind].colour });
  }
});

test('the scroll winks, so that it stands out from a body of its colour', () => {
  const game = gameOf(['a>.W', '....'], { effect: { kind: 'wisdom', ticksLeft: null } }, { width: 4, height: 2 });
  expect(new Set(overASecond(game).map((pixels) => pixels[3]))).toEqual(new Set([SCROLLS.wisdom.colour, BLACK]));
  expect(new Set(overASecond(game).map((pixels) => pixels[0]))).toEqual(new Set([SCROLLS.wisdom.colour]));
});

test('a large arena scrolls 2 cells ahead of the head, and marks the side where the scroll lies', () => {
  const game = newGame({ width: 30, height: 8, obstacles: 0 }, 1, SMALL);
  Object.assign(game.state, { waiting: false, scroll: { kind: 'greed', cell: 29 } });
  game.steps(12);
  const rows = frameToText(game.frame()).split('\n');
  expect([rows[0], rows[4]]).toEqual(['.......Y', 'w....W.w']);
});

test('a crash is marked in red', () => {
  const game = gameOf(['$..>', '....'], {}, { width: 6, height: 2 });
  game.steps();
  expect(frameToText(game.frame()).split('\n')[0]).toBe('wY..WR');
});

test('drawing changes no state, on any matrix', () => {
  for (const matrix of [SMALL, { width: 32, height: 16 }, { width: 5, height: 5 }, { width: 3, height: 50 }]) {
    const game = newGame({}, 1, matrix);
    const before = structuredClone(game.state);
    expect(game.frame(15).pixels).toContain(HEAD);
    expect(game.state).toEqual(before);
  }
});

test('the legend explains every symbol on the board but the dragon, which is drawn as one', () => {
  const { board, legend } = dragon.status(gameOf(['a>.Z', '#...']).state);
  const symbols = board.cells.flatMap(({ symbol }) => symbol ?? []);
  expect(symbols).toEqual(['o', '>', 'Z', '#']);
  expect(board.dragon.body).toHaveLength(2);
  expect(legend.map(({ symbol }) => symbol)).toEqual(expect.arrayContaining(['Z', '#']));
  expect(new Set(legend.map(({ symbol }) => symbol)).size).toBe(legend.length);
});
