// A beginner's mistakes that do not stop a game, and would otherwise leave the matrix dark with no word.
import { beforeEach, expect, test, vi } from 'vitest';
import { Round } from '../../src/engine/round.ts';
import * as pixelrig from '../../src/index.ts';
import { createFrame, replayTrace } from '../../src/testing.ts';
import { findGame } from '../../src/user-games/catalogue.ts';
import { saveGame } from './game-files.ts';

const MATRIX = { width: 8, height: 8 };
const IMPORTS = `import { ${Object.keys(pixelrig)}, TEAL } from 'pixelrig';`;
let warnings: string[];

beforeEach(() => {
  warnings = [];
  const spy = vi.spyOn(console, 'warn').mockImplementation((text) => warnings.push(text));
  return () => spy.mockRestore();
});

function play(game, ticks = 3) {
  const round = new Round({ game, options: {}, seed: 1, matrix: MATRIX });
  for (let tick = 0; tick < ticks; tick++) {
    round.tick([]);
    round.draw();
  }
  return round;
}

const load = async (members: string, prelude = IMPORTS) => (await findGame(saveGame(members, prelude))).game;

test.each([
  ['setPixel(frame, tick, 0, RED)', 'setPixel got a number as its point. Give the point as one object'],
  ['setPixel(frame, [2, 0], RED)', 'setPixel got an array as its point'],
  ['setPixel(frame, { x: 0, y: 0 }, TEAL)', 'setPixel got undefined as its colour'],
  ["setPixel(frame, { x: 0, y: 0 }, 'rde')", "setPixel got 'rde' as its colour"],
  ['setPixel(frame, { x: 0, y: 0 }, 0xff0000ff)', 'setPixel got a number outside 0 to 0xffffff as its colour'],
  ['setPixel(frame, { x: state.x + 1, y: 0 }, RED)', 'setPixel got NaN as its x'],
  ['setPixel(state, { x: 0, y: 0 }, RED)', 'setPixel got an object as its frame'],
  ['getPixel(frame, { x: 0 })', 'getPixel got undefined as its y'],
  ['fillRect(frame, { x: 0, y: 0 }, { w: 2, h: 2 }, RED)', 'fillRect got undefined as its width'],
  ["drawText(frame, 'A', 0, 0, RED)", 'drawText got a number as its point'],
  ["drawMarquee(frame, 'A long line', 0, RED)", 'drawMarquee got undefined as its tick'],
  ["drawText(frame, 'Ok? 龍', { x: 0, y: 0 }, RED)", 'drawText shows ? for 龍.'],
  ['drawImage(frame, frame, [0, 0])', 'drawImage got an array as its point'],
  ['setPixel(frame, { x: 0, y: 0 }, hsv(state.hue))', 'hsv got undefined as its hue'],
])('%s is named once, with its line', async (call, text) => {
  play(await load(`draw(state, frame, tick) { ${call} }`));
  expect(warnings).toEqual([expect.stringContaining(`game.ts, line 4: ${text}`)]);
});

test('the same mistake on a second line is named too, even after very many of the first', async () => {
  const fill = 'for (let i = 0; i < 1000; i++) setPixel(frame, i, 0, RED);';
  play(await load(`draw(state, frame, tick) { ${fill}\n if (tick > 3) ${fill} }`), 5);
  expect(warnings.map((text) => /line \d/.exec(text)[0])).toEqual(['line 4', 'line 5']);
});

test('a new state from step is named, and a run has the warning among its notices', async () => {
  const run = await replayTrace({ game: saveGame('step: (state) => ({ ...state, score: 1 })') });
  expect(run.notices).toEqual([expect.stringContaining('game.ts, line 4: step returned a new state')]);
});

test('a correct game gets no warning, though it draws off the frame and its step returns something', async () => {
  play(await load(`step: (state) => state, draw(_, frame) { setPixel(frame, { x: -1, y: Infinity }, RED); }`));
  expect(warnings).toEqual([]);
});

test('a colour may be a name, a CSS colour or three channels, and each exported one has its name', () => {
  const frame = createFrame({ width: 1, height: 1 });
  const drawn = (colour) => {
    pixelrig.setPixel(frame, { x: 0, y: 0 }, colour);
    return frame.pixels[0];
  };
  const given = ['red', ' Gold', '#00ff00', '#00F', 'rgb(1, 2, 3)', '0x000102', [255, 0, 1]];
  expect(given.map(drawn)).toEqual([0xff0000, 0xffd700, 0x00ff00, 0x0000ff, 0x010203, 0x000102, 0xff0001]);
  const named = Object.entries(pixelrig).filter(([name]) => /^[A-Z]+$/.test(name));
  expect(named.map(([name]) => [name, drawn(name)])).toEqual(named);
  expect([named.length, pixelrig.mix('black', [0, 0, 200], 0.5), warnings]).toEqual([12, 100, []]);
});

test('a status takes the same colours, and names one that it cannot read', async () => {
  const effectOf = async (colour: string) => {
    const game = await load(`status: () => ({ effect: { label: 'Fire', colour: ${colour} } })`);
    return game.status(play(game).state).effect;
  };
  expect(await effectOf("'red'")).toEqual({ label: 'Fire', colour: 0xff0000 });
  await expect(effectOf('TEAL')).rejects.toThrow('effect.colour is wrong (expected a colour)');
});

const COUNTING = 'step(state) { state.score = ++count; }, draw(_, frame) { frame.pixels[0] = count; }';

test('each round starts with top-level variables of its own', async () => {
  const game = await load(COUNTING, 'let count = 0;');
  const rounds = [play(game, 3), play(game, 2)];
  expect([rounds.map((round) => round.draw().pixels[0]), warnings]).toEqual([[3, 2], []]);
});

test('what check works out for start is there in each round', async () => {
  const members = "check() { size = 5; }, start: () => ({ outcome: 'playing', score: size })";
  const game = await load(members, 'let size;');
  game.check({}, MATRIX);
  expect([play(game).state.score, play(game).state.score]).toEqual([5, 5]);
});

test("a file that imports one of Node's modules is not run again, and is told that its variable lives on", async () => {
  const game = await load(COUNTING, "let count = 0; require('node:os');");
  expect([play(game, 3).state.score, warnings.length]).toEqual([3, 0]);
  expect(play(game, 2).state.score).toBe(5);
  expect(warnings).toEqual([expect.stringMatching(/game\.ts, line 1: This variable keeps its value .* node:os/)]);
});
