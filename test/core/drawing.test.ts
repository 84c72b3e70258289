import { expect, test } from 'vitest';
import { createFrame } from '../../src/core/frame.ts';
import { frameToText } from '../../src/core/frame-text.ts';
import { drawImage, drawText, fillRect, hsv, RED, setPixel, textWidth, WHITE } from '../../src/index.ts';

function drawn(text: string, y = 3) {
  const frame = createFrame({ width: textWidth(text), height: y + 7 });
  drawText(frame, text, { x: 0, y }, WHITE);
  return frameToText(frame);
}

test('accents are drawn above and below their letters, however the text was typed', () => {
  expect(drawn('Sáç').split('\n')).toEqual([
    '......W....',
    '.....W.....',
    '...........',
    '.WW..W...WW',
    'W...W.W.W..',
    '.W..WWW.W..',
    '..W.W.W.W..',
    'WW..W.W..WW',
    '.........W.',
    '........WW.',
  ]);
  expect(drawn('Sáç'.normalize('NFD'))).toBe(drawn('Sáç'));
});

test('with one row above the text, accents still differ', () => {
  expect([...'aáàâä'].map((letter) => drawn(letter, 1).split('\n')[0])).toEqual(['...', '..W', 'W..', '.W.', 'W.W']);
});

test('the font has all of ASCII, and the letters of Latin-1 and the usual ones of Latin Extended-A', () => {
  const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => String.fromCodePoint(first + i));
  const letters = range(0xc0, 0x17f).filter((letter) => /[^÷ĸŉ]/.test(letter));
  const lacking = [...range(0x20, 0x7e), ...letters, ...'’“”–…€'].filter((letter) => drawn(letter) === drawn('?'));
  expect(lacking).toEqual(['?']);
  expect(drawn('龍')).toBe(drawn('?'));
});

test('the font has Cyrillic capitals, no two of them alike', () => {
  const letters = [...'АБВГҐДЂЃЕЁЄЖЗИЙІЇЈКЌЛЉМНЊОПРСЅТЋУЎФХЦЧЏШЩЪЫЬЭЮЯ?34'];
  expect(new Set(letters.map((letter) => drawn(letter.toLowerCase()))).size).toBe(letters.length);
});

test('rectangles and pictures are clipped, black is see-through, and a point between pixels goes to the nearest', () => {
  const frame = createFrame({ width: 4, height: 3 });
  fillRect(frame, { x: 2, y: -5 }, { width: 1e9, height: 7 }, WHITE);
  fillRect(frame, { x: -9, y: 0 }, { width: 2, height: 2 }, WHITE);
  drawImage(frame, { width: 3, height: 1, pixels: Uint32Array.of(0, RED, RED) }, { x: 2, y: 1 });
  setPixel(frame, { x: 0.4, y: 1.5 }, RED);
  expect(frameToText(frame).split('\n')).toEqual(['..WW', '..WR', 'R...']);
});

test('hsv goes round the colour wheel', () => {
  const colours = [hsv(0), hsv(30), hsv(120), hsv(-120), hsv(660), hsv(0, 0), hsv(180, 0.5, 0.5)];
  expect(colours).toEqual([0xff0000, 0xff8000, 0x00ff00, 0x0000ff, 0xff00ff, 0xffffff, 0x408080]);
});
