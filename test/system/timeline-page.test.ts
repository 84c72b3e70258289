import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { loadRig } from '../../src/rig-file/rig-file.ts';
import { createVirtualBoard, findWaves, readLog, replayTrace, script } from '../../src/testing.ts';
import { fixture, playTrace } from '../regression/traces.ts';
import { launchChromium } from '../support/chromium.ts';
import { ROOT, scratchFolder, startCli } from '../support/cli.ts';

const eventually = (read) => expect.poll(read, { timeout: 120_000 });

let browser: Awaited<ReturnType<typeof launchChromium>>;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

/** Runs the real command and opens its page. The test fails if the page throws or breaks its security policy. */
async function openTimeline(path: string) {
  const command = startCli(['replay', path, '--bench', '--bench-port', '0', '--json']);
  await eventually(() => command.output.stdout).toContain('"url"');
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const troubles: string[] = [];
  page.setDefaultTimeout(120_000);
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('console', (message) => /Content Security Policy/.test(message.text()) && troubles.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(troubles).toEqual([]);
  });
  await page.goto(JSON.parse(command.output.stdout).url);
  const shownTick = async () => Number(await page.locator('body[data-tick]').getAttribute('data-tick'));
  const field = (name: string) => page.locator('#state li', { has: page.getByText(name, { exact: true }) }).innerText();
  const save = async (button: string) => {
    const [download] = await Promise.all([page.waitForEvent('download'), page.click(button)]);
    return download;
  };
  await shownTick();
  return { page, shownTick, field, save, ...command };
}

test('the timeline is dragged and stepped, and saves a stretch as a log and the whole as a test', async () => {
  const { page, shownTick, field, save, child, ended } = await openTimeline(fixture('mines-win.jsonl'));
  const waves = findWaves(await readLog(fixture('mines-win.jsonl')));
  expect(await page.innerText('#verdict')).toBe('Matches');
  const box = await page.locator('#axis').boundingBox();
  const drag = async (from: number, to: number, down: number) => {
    await page.mouse.move(box.x + from * box.width, box.y + down);
    await page.mouse.down();
    await page.mouse.move(box.x + to * box.width, box.y + down, { steps: 5 });
    await page.mouse.up();
  };
  const picture = () => page.locator('#leds').evaluate((canvas) => canvas.toDataURL());
  const atStart = await picture();
  await drag(0.2, 1.005, 100);
  await eventually(() => field('outcome')).toMatch(/"won"/);
  expect(await picture()).not.toBe(atStart);

  await page.keyboard.press('Home');
  await page.fill('#filter', 'intent wave');
  await page.locator('#events button').first().click();
  const firstWave = Math.round(waves[0] * 60);
  await eventually(shownTick).toBe(firstWave);
  await page.keyboard.press('ArrowRight');
  await eventually(() => field('score')).toMatch(/1 0$/);
  await page.click('#back');
  await eventually(() => field('score')).toMatch(/^score\s+0$/);

  await drag(0.01, 0.25, 5);
  const [, endSeconds] = /to ([\d.]+) s/.exec(await page.innerText('#selected'));
  const stretch = await readLog(await (await save('#save-log')).path());
  expect(findWaves(stretch)).toHaveLength(waves.filter((seconds) => seconds < Number(endSeconds)).length);
  const generated = await save('#save-test');
  expect(generated.suggestedFilename()).toBe('mines-2.test.ts');
  expect(readFileSync(await generated.path(), 'utf8')).toContain("toEqual(['won', 21,");

  child.kill('SIGINT');
  expect(await ended).toBe(0);
});

test("the timeline opens at a difference and shows both sides, with users' text as text", async () => {
  const path = join(scratchFolder(), 'game.jsonl');
  const { recording } = await playTrace('wisdom');
  const edited = recording
    .replace('"direction":"down"', '"direction":"up"')
    .replace('"turns":"[\\"down\\"]"', '"turns":"<b>down</b>"');
  writeFileSync(path, edited);
  const { page, shownTick, output } = await openTimeline(path);
  await eventually(shownTick).toBe(JSON.parse(output.stdout).difference.tick);
  expect(await page.innerText('#sides')).toMatch(/turns\s+<b>down<\/b>\s+\["up"\]/);
  expect(await Promise.all(['#recorded', '#replayed'].map((id) => page.isVisible(id)))).toEqual([true, true]);
  await page.click('#save-test');
  await eventually(() => page.innerText('#notice')).toContain('No test was written');
  await page.setViewportSize({ width: 600, height: 800 });
  expect((await page.locator('#notice').boundingBox()).width).toBeGreaterThan(100);
});

test('a wave is found by its number, saved as a log from its mark, and played from with Space', async () => {
  const { page, shownTick, save } = await openTimeline(fixture('mines-win.jsonl'));
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const waves = page.locator('#events button', { hasText: /s\s*wave/ });
  await waves.nth(1).click();
  await press('[', 'ArrowDown', ']');
  expect.soft(findWaves(await readLog(await (await save('#save-log')).path()))).toHaveLength(1);
  expect.soft(await page.innerText('#notice')).toMatch(/It holds 1 wave and 0 moves. It starts 0\.\d s early/);
  expect.soft(await waves.nth(1).innerText()).toMatch(/wave 2$/);

  await press('Escape', 'Home', '[', 'Shift+ArrowRight', ']', 'Shift+ArrowRight', '[', 'Shift+ArrowRight', ']');
  expect.soft(await page.innerText('#selected')).toBe('Selected: 2.00 s to 3.00 s');
  await press('Home', 'Shift+ArrowRight', ']', 'Home', '[');
  expect.soft(await page.innerText('#selected')).toBe('Selected: 0.00 s to 1.00 s');

  await waves.first().click();
  await press(' ');
  expect(await page.getAttribute('#play', 'aria-pressed')).toBe('true');
  await eventually(shownTick).toBeGreaterThan(findWaves(await readLog(fixture('mines-win.jsonl')))[0] * 60 + 10);
});

const gridGame = (value: number) => `export default {
  id: 'grid',
  title: 'Grid',
  start: () => ({ outcome: 'playing', score: 0, grid: Array.from({ length: 8 }, () => Array(8).fill(0)) }),
  step(state, { count, cue }) {
    if (count === 30) cue('rumble', 0.5);
    if (count === 90) state.grid[3][5] = ${value};
  },
  draw: (state, frame) => void (frame.pixels[9] = 0x0000ff),
};`;

test('your own game is shown as its rig showed it, saved as a test, and judged anew after an edit', async () => {
  const folder = scratchFolder();
  const [gameFile, path] = [join(folder, 'grid.ts'), join(folder, 'grid.jsonl')];
  writeFileSync(gameFile, gridGame(1));
  const board = createVirtualBoard({ rig: await loadRig(join(ROOT, 'rigs/uno-max7219.yaml')) });
  const { recording } = await replayTrace({ game: gameFile, board, script: script().wait(2.5) });
  writeFileSync(path, recording);
  const { page, shownTick, save } = await openTimeline(path);
  expect(await page.innerText('#verdict')).toBe('Matches');
  expect.soft(await page.innerText('#events')).toMatch(/0.50 s\s+cue rumble 0.5/);
  expect.soft(await page.innerText('#lane-names')).toMatch(/cues/i);
  const [red, , blue] = await page.locator('#leds').evaluate((canvas) => {
    const at = canvas.width * (2.2 / 8.8);
    return [...canvas.getContext('2d').getImageData(at, canvas.width * (1.9 / 8.8), 1, 1).data];
  });
  expect.soft(red).toBeGreaterThan(blue + 100);

  const [, url] = /new URL\('(.*?)'/.exec(readFileSync(await (await save('#save-test')).path(), 'utf8'));
  expect.soft([url[0], resolve(ROOT, url)]).toEqual(['.', gameFile]);

  writeFileSync(gameFile, gridGame(2));
  await page.click('#save-test');
  await eventually(() => page.innerText('#notice')).toContain('No test was written');
  await page.reload();
  await eventually(shownTick).toBe(120);
  expect(await page.innerText('#verdict')).toBe('Differs');
  expect(await page.innerText('#difference-title')).toBe('The state first differs between ticks 60 and 120');
  expect(await page.innerText('#sides')).toMatch(/^grid\[3\]\[5\]\s+1\s+2$/);

  writeFileSync(gameFile, 'export default {');
  await page.reload();
  await eventually(() => page.innerText('#failure')).toContain('grid.ts');
  writeFileSync(gameFile, gridGame(1));
  await page.reload();
  await eventually(() => page.innerText('#verdict')).toBe('Matches');
});
