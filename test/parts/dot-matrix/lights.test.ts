// What a game with no drawing of its own for on-off LEDs looks like on them.
import { expect, test } from 'vitest';
import { BLUE, GREEN, RED, WHITE } from '../../../src/core/colour.ts';
import { lightsOf } from '../../../src/core/lights.ts';

function lights(pixels, colours) {
  const frame = { width: pixels.length, height: 1, pixels: Uint32Array.from(pixels) };
  return [...lightsOf(frame, colours)].map((light) => (colours === 1 ? '.#' : '.GRY')[light]).join('');
}

const withSprite = (background, sprite) => [sprite, ...new Array(7).fill(background)];

test('on black, every colour is lit however dim it is', () => {
  expect(lights([0, 0x000001, 0x181818, 0, WHITE, 0], 1)).toBe('.##.#.');
});

test('a background is left dark, whether it is darker or brighter than what is drawn on it', () => {
  expect(lights(withSprite(0x000020, WHITE), 1)).toBe('#.......');
  expect(lights(withSprite(0x87ceeb, 0x402000), 1)).toBe('#.......');
  expect(lights(withSprite(0x000020, GREEN), 2)).toBe('G.......');
});

test('a picture in one colour is shown as it is, however much of it is lit', () => {
  expect(lights(withSprite(WHITE, 0), 1)).toBe('.#######');
  expect(lights(withSprite(GREEN, RED), 2)).toBe('RGGGGGGG');
});

test('two colours give the nearest of red, green and yellow', () => {
  expect(lights([RED, 0x500000, 0xff00ff, GREEN, BLUE, 0x0096ff, 0xffc800, WHITE, 0], 2)).toBe('RRRGGGYY.');
});
