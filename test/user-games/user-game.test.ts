import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { replay, replayTrace, script } from '../../src/testing.ts';
import { findGame } from '../../src/user-games/catalogue.ts';
import { guardOf } from '../../src/user-games/game-guard.ts';
import { scratchFolder } from '../support/cli.ts';

const GAME = `import { type Game, setPixel } from 'pixelrig';
import { COLOUR } from './colour.ts';
export default {
  id: 'dot',
  title: 'Dot',
  start: () => ({ outcome: 'playing', score: 0 }),
  step(state, { intents }) {
    if (intents.some(({ type }) => type === 'act')) state.score++;
  },
  draw: (state, frame) => setPixel(frame, { x: state.score, y: 0 }, COLOUR),
} satisfies Game;
`;

/** The folder lies outside the project, so nothing but the loader can tell it what `pixelrig` is. */
function saveGame(text = GAME) {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'colour.ts'), 'export const COLOUR: number = 0x0000ff;');
  writeFileSync(join(folder, 'dot.ts'), text);
  return { folder, path: join(folder, 'dot.ts') };
}

test("a user's game gets the controls, the LEDs, recording and replay", async () => {
  const { folder, path } = saveGame();
  const run = await replayTrace({ game: path, script: script().wave().wave() });
  expect([run.score, run.frames.at(-1).pixels[2]]).toEqual([2, 0x0000ff]);
  writeFileSync(join(folder, 'dot.jsonl'), run.recording);
  expect(await replay(join(folder, 'dot.jsonl'))).toMatchObject({ game: 'dot', score: 2, matches: true });
});

test('a recording finds its game beside it once both have moved', async () => {
  const { recording } = await replayTrace({ game: saveGame().path, script: script().wave() });
  const moved = recording.replace(/"gameFile":"[^"]*"/, '"gameFile":"C:\\\\\\\\games\\\\\\\\dot.ts"');
  const [beside, alone] = [saveGame().folder, scratchFolder()].map((folder) => join(folder, 'dot.jsonl'));
  for (const path of [beside, alone]) writeFileSync(path, moved);
  expect(await replay(beside)).toMatchObject({ score: 1, matches: true });
  await expect(replay(alone)).rejects.toThrow(/which is not there.*--game/);
});

test.each([
  ['a slip of syntax', GAME.replace("'Dot',", "'Dot' 'Dot',"), /dot\.ts, line 5: Expected/],
  ['a missing import', GAME.replace('./colour.ts', './hue.ts'), /dot\.ts, line 2: Could not resolve/],
  ['an error as it loads', `${GAME}throw new Error('Early');`, /dot\.ts, line 12: Early\./],
  ['an error in a step', GAME.replace('state.score++', 'state.no.such = 1'), /dot\.ts, line 8: Cannot set/],
  ['no game', 'export const x = 1;', /dot\.ts does not export a game: id is wrong/],
  ['an id of ours', GAME.replace("'dot'", "'mines'"), /one of pixelrig's games/],
  ['a state with no score', GAME.replace(', score: 0', ''), /dot\.ts: In the state that start returns, score is wrong/],
  ['an async step', GAME.replace('  step(', '  async step('), /step is wrong .*not an async one/],
  [
    'a state that holds a BigInt',
    GAME.replace('score: 0', 'score: 0, big: 1n'),
    /dot\.ts: The state must be plain data/,
  ],
  [
    'a melody of bare numbers',
    GAME.replace('{ intents }) {', '{ intents, play }) { play([440]);'),
    /dot\.ts, line 7: In the melody, \[0\] is wrong/,
  ],
])('%s is reported with its place', async (_, text, message) => {
  await expect(replayTrace({ game: saveGame(text).path, script: script().wave() })).rejects.toThrow(message);
});

test.each([
  ['pilot() { return [] }', 'pilot', /pilot must be a generator/],
  ["*pilot() { yield { type: 'act' } }", 'pilot', /In what pilot yields, it is wrong/],
  ["*pilot() { yield [{ type: 'move', direction: 'north' }] }", 'pilot', /\[0\]\.direction is wrong/],
  ["*pilot() { yield [{ type: 'pause' }] }", 'pilot', /a pilot cannot pause/],
  ['*hint() { return { text: 5 } }', 'hint', /In what hint returns, text is wrong/],
  ['*odds() { return [50] }', 'odds', /In what odds returns, \[0\] is wrong/],
])('%s is an error in the game', async (member, name, message) => {
  const { game } = await findGame(saveGame(GAME.replace('  draw:', `${member}, draw:`)).path);
  expect(() => game[name]({}).next()).toThrow(message);
});

test('a step that leaves a wrong outcome does not end the game, so it is never scored', async () => {
  const { game } = await findGame(saveGame(GAME.replace('state.score++', "state.outcome = 'lose'")).path);
  const state = game.start({});
  expect(() => game.step(state, { intents: [{ type: 'act' }] })).toThrow(/outcome is wrong/);
  expect(state.outcome).toBe('playing');
});

test("a view's read of the menu's defaults neither gets nor loses an error that waits for the game", async () => {
  const settings = "settings: [{ key: 'on', label: 'On', type: 'switch', default: false }]";
  const text = GAME.replace('  draw:', `${settings}, menuDefaults: () => ({ on: true }), draw:`);
  const { game } = await findGame(saveGame(text).path);
  const matrix = { width: 8, height: 8 };
  guardOf(game).report(new Error('From a timer'));
  expect(game.menuDefaults(matrix)).toEqual({ on: true });
  expect(() => game.start({ matrix })).toThrow(/From a timer/);
  expect(game.start({ matrix }).outcome).toBe('playing');
});

test('a game may be a class with private fields', async () => {
  const { path } = saveGame(`export default new (class {
    id = 'dot'; title = 'Dot'; #colour = 255;
    start() { return { outcome: 'playing', score: 0 }; }
    step() {}
    draw(state, frame) { frame.pixels[0] = this.#colour; }
  })();`);
  expect((await replayTrace({ game: path })).frames[0].pixels[0]).toBe(255);
});

test('a watched game is loaded again when it, or a file that it imports, is saved', async () => {
  const { folder, path } = saveGame();
  const { source } = await findGame(path);
  const events = [];
  onTestFinished(
    source.watch(
      (game) => events.push(game.title),
      (error) => events.push(error.message),
    ),
  );
  // Saving again on each try covers a save that came before the watch had its first look at the file.
  const save = (file: string, text: string, expected) =>
    vi.waitFor(
      () => {
        writeFileSync(join(folder, file), text);
        expect(events.at(-1)).toEqual(expected);
      },
      { timeout: 60_000, interval: 500 },
    );
  await save('dot.ts', GAME.replace("'Dot'", "'Spot'"), 'Spot');
  await save('colour.ts', 'export const COLOUR = ;', expect.stringMatching(/colour\.ts, line 1/));
  await save('colour.ts', 'export const COLOUR = 1;', 'Spot');
  writeFileSync(join(folder, 'hue.ts'), 'export const COLOUR = ;');
  await save('dot.ts', GAME.replace('colour.ts', 'hue.ts'), expect.stringMatching(/hue\.ts, line 1/));
  await save('hue.ts', 'export const COLOUR = 1;', 'Dot');
  await save('dot.ts', GAME.replace('colour.ts', 'tint'), expect.stringMatching(/Could not resolve/));
  // Any reload that the saves above still cause must be over, or it would find the new file unaided.
  await setTimeout(500);
  await save('tint.ts', 'export const COLOUR = 1;', 'Dot');
});
