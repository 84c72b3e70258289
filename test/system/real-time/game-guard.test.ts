import { createHook } from 'node:async_hooks';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test, vi } from 'vitest';
import { Round } from '../../../src/engine/round.ts';
import { variantOf } from '../../../src/play/high-score.ts';
import { replayTrace, script } from '../../../src/testing.ts';
import { findGame, gameFrom } from '../../../src/user-games/catalogue.ts';
import { loadGames } from '../../../src/user-games/game-folder.ts';
import { closeGames } from '../../../src/user-games/game-guard.ts';
import { pngOf } from '../../images/png.ts';
import { scratchFolder } from '../../support/cli.ts';
import { gameText, saveGame } from '../../user-games/game-files.ts';

const MATRIX = { width: 8, height: 8 };

async function start(members: string, prelude = '') {
  const { game } = await findGame(saveGame(members, prelude));
  return new Round({ game, options: {}, seed: 1, matrix: MATRIX });
}

/** Ticks the round, with real time in between for its timers, until it throws. */
function failureOf(round) {
  return vi.waitUntil(
    () => {
      try {
        round.tick([]);
        return false;
      } catch (error) {
        return error.message;
      }
    },
    { timeout: 20_000 },
  );
}

const LOOP = '{ for (;;) { try { while (true); } catch {} } }';

test.each([
  ['start', () => {}],
  ['draw', (round) => round.draw()],
  ['status', () => {}],
  ['snapshot', () => {}],
  ['*pilot', ({ setup, state }) => setup.game.pilot(state).next()],
  ['*hint', ({ setup, state }) => setup.game.hint(state).next()],
  ['*odds', ({ setup, state }) => setup.game.odds(state).next()],
])('an endless loop in %s is stopped, and its line is named', async (member, use) => {
  await expect(start(`${member}() ${LOOP}`).then(use)).rejects.toThrow(
    `game.ts, line 4: ${member.replace('*', '')} was stopped`,
  );
});

test('an endless loop as the file loads is stopped', async () => {
  await expect(start('', LOOP)).rejects.toThrow('game.ts, line 1: Loading the file was stopped');
});

test('an endless loop in a step ends a trace with its line', async () => {
  const game = saveGame(`step(state, { intents }) { if (intents.length) ${LOOP} }`);
  const play = () =>
    expect(replayTrace({ game, script: script().wave() })).rejects.toThrow('game.ts, line 4: step was stopped');
  await play();
  // While async hooks follow promises, as a tracer's do, the loop must be stopped in the other way.
  const hook = createHook({ init() {}, before() {} }).enable();
  await play().finally(() => hook.disable());
});

test('a game that is given as an object is guarded and checked as a file is', async () => {
  const object = { id: 'a', title: 'A', start: () => ({ outcome: 'playing', score: 0 }), step() {}, draw() {} };
  const line =
    readFileSync(import.meta.filename, 'utf8')
      .split('\n')
      .findIndex((text) => /^ +for \(;;\);/.test(text)) + 1;
  const step = () => {
    for (;;);
  };
  const { game } = await gameFrom({ ...object, step });
  expect(() => new Round({ game, matrix: MATRIX, seed: 1 }).tick([])).toThrow(
    `game-guard.test.ts, line ${line}: step was stopped`,
  );
  await expect(gameFrom({ ...object, id: 'A b' })).rejects.toThrow('A does not export a game: id is wrong');
});

test.each([
  ['a loop in a timer', `setTimeout(() => ${LOOP})`, /line 4: A timer was stopped/],
  ['an error in a timer', 'setInterval(() => state.no.such, 1)', /line 4: Cannot read/],
  ['a loop after an await', `(async () => { await 0; ${LOOP} })()`, /line 4: An async function was stopped/],
  ['a loop round an await', '(async () => { for (;;) await 0; })()', /game\.ts: A loop round an `await` was stopped/],
  ['a loop in a microtask', `globalThis.queueMicrotask(() => ${LOOP})`, /line 4: A microtask was stopped/],
  ['an error in a microtask', 'queueMicrotask(() => state.no.such)', /line 4: Cannot read/],
  [
    'a nextTick that queues itself twice',
    'const again = () => { process.nextTick(again); process.nextTick(again); }; again()',
    /line 4: A loop round process\.nextTick was stopped/,
  ],
  ['process.exit', 'process.exit(0)', /line 4: A game may not call process\.exit/],
  ['process.exit by import', "require('node:process').exit(0)", /line 4: A game may not call process\.exit/],
  ['a thrown string', "throw 'oops'", /game\.ts: The game threw 'oops', which is not an Error/],
  ['a thrown bare object', 'throw Object.create(null)', /which is not an Error/],
  ['a back-reference', 'state.foes = [{ world: state }]', /state\.foes\[0\]\.world refers back/],
  ['a back-reference in a Map', 'state.map = new Map([[1, state]])', /state\.map\[0\]\[1\] refers back/],
])('%s is an error in the game', async (_, code, message) => {
  expect(await failureOf(await start(`step(state, { count }) { if (count === 0) { ${code} } }`))).toMatch(message);
});

test('a game may catch its own rejected promise, and shares its globals with the program', async () => {
  const round = await start(`step(state) {
    Promise.resolve().then(() => { throw 7; }).catch((thrown) => { state.score = globalThis.caught = thrown; });
  }`);
  round.tick([]);
  await vi.waitFor(() => expect([round.state.score, globalThis.caught]).toEqual([7, 7]));
  expect(closeGames([round.setup.game])).toEqual([]);
});

test('a status that throws fails the game although no view asks for it', async () => {
  const round = await start(
    'step(state) { state.score++; }, status: ({ score }) => ({ message: score > 1 ? no.such : "" })',
  );
  expect(await failureOf(round)).toMatch(/line 4: no is not defined/);
});

test('a timer that is left running is cancelled and named, and one that was cleared or is brief is not', async () => {
  const left = await start('', 'setInterval(() => {}, 10);');
  const tidy = await start('', 'clearInterval(setInterval(() => {}, 10)); setTimeout(() => {}, 900);');
  expect(closeGames([left.setup.game, tidy.setup.game]).map(({ reason }) => reason)).toEqual([
    expect.stringMatching(/game\.ts, line 1: This timer was left running/),
  ]);
});

test.each([
  ["{ key: 'n', label: 'N', type: 'number', min: 1, max: 5, default: 9 }", /default of the setting "n" cannot be 9/],
  ["{ key: 'n', label: 'N', type: 'choice', choices: ['a'], default: 'b' }", /default of the setting "n" cannot be b/],
  [Array(2).fill("{ key: 'n', label: 'N', type: 'switch', default: true }").join(), /two settings with the key "n"/],
])('the setting %s is refused as the file loads', async (setting, message) => {
  await expect(findGame(saveGame(`settings: [${setting}]`))).rejects.toThrow(message);
});

test('a number setting named level files its scores as any other does', () => {
  const game = { settings: [{ key: 'level', label: 'Level', type: 'number', min: 1, max: 9 }] };
  expect([{}, { level: 3 }].map((options) => variantOf({ game, options }))).toEqual(['standard', 'level 3']);
});

test.each([
  ['utf8', '\ufeff'],
  ['utf16le', '\ufeff'],
  ['latin1', ''],
])('a game saved as %s with Windows line ends keeps its accents', async (encoding, mark) => {
  const path = saveGame();
  writeFileSync(path, mark + gameText("title: 'Sárkány'").replaceAll('\n', '\r\n'), encoding);
  expect((await findGame(path)).game.title).toBe('Sárkány');
});

test('a file has its own import.meta, and an imported PNG is a frame', async () => {
  const path = saveGame(
    "start: () => ({ outcome: 'playing', score: 0, url: import.meta.url, logo }), step() { no.such; }",
    "#!/usr/bin/env node\nimport logo from './logo.png';",
  );
  await expect(findGame(path)).rejects.toThrow(/line 2: Could not resolve/);
  writeFileSync(join(path, '../logo.png'), 'text');
  await expect(findGame(path)).rejects.toThrow(/line 2: .*logo\.png is not a PNG/);
  writeFileSync(join(path, '../logo.png'), pngOf('Rw.'));
  const round = new Round({ ...(await findGame(path)), seed: 1 });
  expect(round.state).toMatchObject({
    url: pathToFileURL(path).href,
    logo: { width: 3, height: 1, pixels: Uint32Array.of(0xff0000, 0x808080, 0) },
  });
  expect(() => round.tick([])).toThrow(/game\.ts, line 5: no is not defined/);
});

test("a folder's broken games are named, those that share an id are told apart, and its tests and shared code are left out", async () => {
  const folder = scratchFolder();
  const files = {
    'a.ts': gameText("id: 'one'", "import './shared.ts';"),
    'b.js': gameText("id: 'one'"),
    'c.ts': 'export default {{',
    'd.ts': gameText("id: 'two'"),
    'shared.ts': 'export const SPEED = 1; Math.random();',
    'a.test.ts': 'throw 1',
    'notes.txt': '',
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const listed = await loadGames([folder, join(folder, 'd.ts')]);
  expect(listed.map(({ game, error }) => error ?? game.id)).toEqual([
    'one',
    'one@b.js',
    expect.stringMatching(/c\.ts, line 1/),
    'two',
  ]);
  expect(listed.map(({ game }) => game.title)).toEqual(['a.ts: Idle', 'b.js: Idle', 'c.ts (broken)', 'Idle']);
  await expect(loadGames([join(folder, 'none')])).rejects.toThrow(/Cannot read/);
});
