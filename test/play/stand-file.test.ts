import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.ts';
import { loadStand } from '../../src/play/stand-file.ts';
import { GAMES } from '../../src/user-games/catalogue.ts';
import { loadGames } from '../../src/user-games/game-folder.ts';
import { pngOf } from '../images/png.ts';
import { ROOT, scratchFolder } from '../support/cli.ts';

const MATRIX = { width: 16, height: 16 };

function load(text: string | Buffer, folder = scratchFolder(), matrix = MATRIX, others = []) {
  writeFileSync(join(folder, 'stand.yaml'), text);
  return loadStand(join(folder, 'stand.yaml'), matrix, others);
}

test('a stand file gives a title, a logo and games, and its paths start from its own folder', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'logo.png'), pngOf('RB'));
  cpSync(join(ROOT, 'examples/pong.ts'), join(folder, 'pong.ts'));
  const text = `version: 1
Title: 2026
logo: logo.png
idle_seconds: 30
games:
  - { game: Dragon, options: { speed: "2,5" } }
  - { game: mines, options: { level: FIT, no-guess: yes } }
  - mines
  - game: .\\pong.ts
    options:
`;
  const { stand, userGames } = await load(Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'), folder);
  expect(stand).toMatchObject({ title: '2026', idleSeconds: 30, logo: { mediaType: 'image/png', frame: MATRIX } });
  expect(stand.games).toMatchObject([
    { title: 'Dragon Warrior', options: { speed: 2.5, width: 10 } },
    { title: 'Minesweeper, fit 16×16, no guess', options: { level: 'fit', noGuess: true } },
    { title: 'Minesweeper, beginner, no guess' },
    { title: 'Pong', game: userGames[0].game },
  ]);
});

test('a file that gives only its version is the stand that runs with no file', async () => {
  const { stand } = await load('version: 1');
  expect(stand).toEqual((await loadStand(undefined, MATRIX)).stand);
  expect(stand.games.map(({ game }) => game.id)).toEqual(['dragon', 'mines', 'mosaic', 'pong', 'flight']);
});

test('on an 8×8 the boards fit and need no guess, unless the file asks for what those cannot hold', async () => {
  const text = `version: 1
games:
  - dragon
  - mosaic
  - { game: dragon, options: { obstacles: 70 } }
  - { game: mines, options: { mines: 25 } }
  - { game: mines, options: { noGuess: true } }
  - mines
`;
  const { stand } = await load(text, scratchFolder(), { width: 8, height: 8 });
  expect(stand.games.map(({ options }) => options)).toMatchObject([
    { width: 8, height: 8 },
    { level: 'fit' },
    { width: 8, height: 10, obstacles: 70 },
    { level: 'fit', mines: 25, noGuess: false },
    { level: 'fit', noGuess: true },
    { level: 'fit', noGuess: false },
  ]);
});

test('a file gives the language, the length of a turn and titles, and text that cannot be drawn gets a warning', async () => {
  const games = '[{ game: dragon, title: 龍 }, mines, { game: mines, options: { level: advanced } }]';
  const { stand, warnings } = await load(`version: 1\nlanguage: HU\nturnSeconds: 180\ngames: ${games}`);
  expect(stand).toMatchObject({ title: 'Gyere játszani!', turnSeconds: 180 });
  expect(stand.games.map(({ title }) => title)).toEqual([
    '龍',
    'Aknakereső, kezdő, találgatás nélkül',
    'Aknakereső, mester, találgatás nélkül',
  ]);
  expect(warnings).toEqual([expect.stringMatching(/shows \? for "龍" in the title/)]);
});

test("the games of --games are offered once each, a user's pong wins, and a broken one is left out", async () => {
  const folder = scratchFolder();
  for (const name of ['pong.ts', 'catch.ts']) cpSync(join(ROOT, 'examples', name), join(folder, name));
  writeFileSync(join(folder, 'broken.ts'), 'export default {');
  const others = await loadGames([folder]);
  const owners = ({ stand }) =>
    stand.games.map(({ game }) => (GAMES.includes(game) ? game.id : `own ${game.id}`)).join();
  expect(owners(await loadStand(undefined, MATRIX, others))).toBe('own catch,own pong,dragon,mines,mosaic,flight');
  expect(owners(await load('version: 1\ngames: [pong, mines]', folder, MATRIX, others))).toBe(
    'own pong,mines,own catch',
  );
});

test.each([
  ['', /line 1: The file is empty/],
  ['title: Hi', /There is no version/],
  ['version: 2\nmusic: on', /line 1: This stand file is version 2.*Update/],
  ['version: 1\ntitel: Hi', /line 2: The stand has no key "titel". Did you mean title\?/],
  ['version: 1\nidleSeconds: 0', /line 2: idleSeconds cannot be "0". Give a number from 2 to 3600/],
  ['version: 1\nturnSeconds: 3 min', /line 2: turnSeconds cannot be "3 min"/],
  ['version: 1\nlogo: gone.png', /line 2: Cannot read .*gone.png: there is no such file/],
  ['version: 1\ngames: []', /line 2: The stand has 0 games/],
  ['version: 1\ngames:\n  - dragon\n  - minse\n  - gone.ts', /line 4: .*Did you mean mines\?.*\n.*line 5: .*gone.ts/],
  [
    'version: 1\ngames:\n  - game: dragon\n    options:\n      sped: 3',
    /line 5: .*no setting "sped". Did you mean speed/,
  ],
  ['version: 1\ngames:\n  - { game: dragon, options: { speed: 99 } }', /line 3: speed cannot be "99"/],
  ['version: 1\ngames:\n  - { game: dragon, options: { obstacles: 200 } }', /line 3: 200 obstacles.*larger width or/],
])('%j is refused with its line', async (text, message) => {
  const error = await load(text).catch((thrown) => thrown);
  expect([error instanceof InputError, error.message]).toEqual([true, expect.stringMatching(message)]);
});

test("a user's game gives a stand its instructions and its defaults for the matrix, which are ignored if they are wrong", async () => {
  const folder = scratchFolder();
  const game = (id, size) => `export default {
    id: '${id}', title: 'Own', instructions: { goal: 'Win.' }, menuDefaults: ({ width }) => ({ size: ${size} }),
    settings: [{ key: 'size', label: 'Size', type: 'number', min: 1, max: 9, default: 1 }],
    start: () => ({ outcome: 'playing', score: 0 }), step() {}, draw() {},
  };`;
  writeFileSync(join(folder, 'good.ts'), game('good', 'width / 2'));
  writeFileSync(join(folder, 'bad.ts'), game('bad', 'width'));
  const [good, bad] = (await load('version: 1\ngames: [good.ts, bad.ts]', folder)).stand.games;
  expect(good).toMatchObject({ options: { size: 8 }, game: { instructions: { goal: 'Win.' } } });
  expect(bad.options).toEqual({ size: 1 });
});

test('files that share an id are all offered, told apart by file name', async () => {
  const folder = scratchFolder();
  for (const name of ['anna.ts', 'ben.ts', 'cy.ts']) cpSync(join(ROOT, 'examples/catch.ts'), join(folder, name));
  const { stand } = await load('version: 1\ngames: [anna.ts, ben.ts, cy.ts]', folder);
  expect(stand.games.map(({ game, title }) => [game.id, title])).toEqual([
    ['catch', 'anna.ts: Catch'],
    ['catch@ben.ts', 'ben.ts: Catch'],
    ['catch@cy.ts', 'cy.ts: Catch'],
  ]);
});
