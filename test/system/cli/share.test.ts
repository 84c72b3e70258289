import { copyFileSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../support/chromium.ts';
import { cli, ROOT, scratchFolder } from '../../support/cli.ts';

const TITLE = '</title></script><!--<script><b>$&';
/** Scores for each move and press, and wins at the first act. */
const GAME = `
import { RED, setPixel } from 'pixelrig';
let rounds = 0;
export default {
  id: 'own',
  title: ${JSON.stringify(TITLE)},
  start: ({ random }) => ({ outcome: 'playing', score: 0, x: (random.seed() + rounds++) % 16 }),
  step(state, { intents }) {
    state.score += intents.filter(({ type }) => type === 'move' || type === 'mark').length;
    if (intents.some(({ type }) => type === 'act')) state.outcome = 'won';
  },
  draw: (state, frame) => setPixel(frame, { x: state.x, y: state.score }, RED),
  status: () => ({ message: import.meta.url }),
};`;

test('a shared file plays from file:// by keys, touch and a gamepad, and its recordings match here', async () => {
  const folder = scratchFolder();
  const [game, out] = [join(folder, 'own.js'), join(folder, 'games.html')];
  writeFileSync(game, GAME);
  const shared = await cli(['share', game, 'dragon', 'mines', 'mosaic', 'pong', 'flight', '--out', out, '--json']);
  const games = ['own', 'dragon', 'mines', 'mosaic', 'pong', 'flight'];
  expect(shared.json()).toEqual({ bytes: statSync(out).size, games });
  expect(statSync(out).size).toBeLessThan(500_000);
  for (const path of [folder, ROOT, 'node_modules']) expect(readFileSync(out, 'utf8').includes(path), path).toBe(false);

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ hasTouch: true, offline: true });
  const surprises = [];
  page.on('pageerror', (error) => surprises.push(error.message));
  page.on('request', (request) => /^(data:|blob:)|games\.html$/.test(request.url()) || surprises.push(request.url()));
  await page.addInitScript(() => {
    globalThis.pad = { buttons: [], axes: [0, 0] };
    navigator.getGamepads = () => [globalThis.pad];
  });
  await page.goto(pathToFileURL(out).href);
  expect(await page.title()).toContain(TITLE);

  const shows = (id, text) => expect.poll(() => page.textContent(id), { timeout: 60_000 }).toBe(text);
  const start = async (id) => {
    await page.click('#new-game');
    await page.selectOption('#game', id);
    await page.click('#play');
    await page.waitForSelector('#settings', { state: 'hidden' });
  };
  const replayed = async (name) => {
    const [download] = await Promise.all([page.waitForEvent('download'), page.click('#download')]);
    copyFileSync(await download.path(), join(folder, name));
    return (await cli(['replay', join(folder, name), '--from-samples', '--json'])).json();
  };

  await start('own');
  await start('own');
  await shows('#title', TITLE);
  await page.keyboard.press('ArrowUp');
  await shows('#score', '1');
  await page.tap('#stick-button');
  await shows('#score', '2');
  await page.evaluate(() => Object.assign(globalThis.pad, { buttons: [{ pressed: true }] }));
  await page.waitForSelector('#verdict:not(:empty)');
  await page.evaluate(() => Object.assign(globalThis.pad, { buttons: [] }));
  expect(await replayed('own.jsonl')).toMatchObject({ matches: true, outcome: 'won', score: 2 });

  await start('dragon');
  await shows('#title', 'Dragon Warrior');
  await page.keyboard.press('ArrowUp');
  await page.waitForSelector('#verdict:not(:empty)');
  expect(await replayed('dragon.jsonl')).toMatchObject({ matches: true, outcome: 'lost' });
  expect(surprises).toEqual([]);
});

test("a game that imports one of Node's modules is refused by that name, and nothing is written", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'own.js'), `${GAME}\nimport './levels.js';`);
  writeFileSync(join(folder, 'levels.js'), "\nimport { existsSync } from 'fs';\nexistsSync('.');");
  const { status, stderr } = await cli(['share', join(folder, 'own.js'), '--out', join(folder, 'own.html')]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('levels.js, line 2: The import of "fs" needs Node')]);
  expect(statSync(join(folder, 'own.html'), { throwIfNoEntry: false })).toBeUndefined();
});
