import { describe, expect, test } from 'vitest';
import { createFrame } from '../../src/core/frame.ts';
import { resolveOptions } from '../../src/core/game.ts';
import {
  button,
  clickOn,
  drag,
  eventually,
  gameOf,
  isOnScreen,
  openPage,
  PHONE,
  plugInGamepad,
  startRun,
  tapGamepad,
} from '../support/bench-page.ts';
import { stillViewModel } from '../support/view-model.ts';

const ONE_PIXEL_GIF = Buffer.from('R0lGODlhAQABAIAAAP8AAAAAACwAAAAAAQABAAACAkQBADs=', 'base64');

async function openStand(options = {}, more = {}) {
  const matrix = { width: 16, height: 16 };
  const games = ['mines', 'dragon']
    .map(gameOf)
    .map((game) => ({ game, options: resolveOptions(game, {}, matrix), title: game.title }));
  const logo = { frame: createFrame(matrix), mediaType: 'image/gif', bytes: ONE_PIXEL_GIF };
  const running = await startRun('virtual', undefined, {
    title: '<b>Open day</b>',
    logo,
    idleSeconds: 120,
    games,
    ...more,
  });
  return { ...running, ...(await openPage(running.viewModel, options)) };
}

test('a visitor sees the title, plays, enters a name and finds it in the demo', async () => {
  const { run, screen, page, skipUntil } = await openStand({ before: plugInGamepad });
  skipUntil(({ slide }) => slide.type === 'game');
  skipUntil(({ slide }) => slide.type === 'title');
  await page.locator('#title-text:visible', { hasText: '<b>Open day</b>' }).waitFor();
  await eventually(() => page.locator('#title-logo').evaluate((image) => image.naturalWidth)).toBe(1);
  for (const hidden of ['nav', '#stick-plot', '.link', '#board-label'])
    expect(await page.locator(hidden).isVisible()).toBe(false);

  await page.keyboard.press('n');
  await button(page, 'Minesweeper').click();
  await page.locator('#controls', { hasText: 'Wave over the sensor' }).waitFor();
  expect(await page.locator('#goal').textContent()).toBe(gameOf('mines').instructions.goal);
  await clickOn(page, '#whole-board');
  await eventually(() => screen().round.score).toBeGreaterThan(0);
  const mine = run.engine.round.state.field.layout.findIndex(Boolean);
  run.engine.tick([{ type: 'point', x: mine % 9, y: Math.floor(mine / 9) }, { type: 'act' }]);
  const { score } = screen().round;
  skipUntil(({ mode }) => mode === 'naming');

  // M and P mute and pause at other times, and the gamepad's Y stands for the key O.
  await page.locator('#name-entry:visible').waitFor();
  for (const key of ['m', 'x', 'Backspace', 'p']) await page.keyboard.press(key);
  await tapGamepad(page, 3);
  await tapGamepad(page, 12);
  await eventually(() => page.locator('#letters li').allTextContents()).toEqual(['M', 'P', 'A']);
  await page.keyboard.press('Enter');
  await page.locator('#scores li', { hasText: 'MPA' }).waitFor({ state: 'attached' });
  skipUntil(({ slide }) => slide?.type === 'scores');
  await page.locator('#scores-slide:visible', { hasText: `MPA${score}` }).waitFor();
});

test('a phone keeps the virtual stick by the LEDs, and a long menu scrolls to its selected line', async () => {
  const viewModel = stillViewModel();
  const lines = Array.from({ length: 20 }, (_, line) => ({ label: `Game ${line}` }));
  const menu = { id: 1, title: 'Choose a game', lines, selected: 0 };
  viewModel.change = (viewState) => ({
    ...viewState,
    stand: { title: 'Open day' },
    screen: { ...viewState.screen, menu },
  });
  const { page } = await openPage(viewModel);
  menu.selected = 19;
  await page.locator('#menu .selected', { hasText: 'Game 19' }).waitFor();
  expect(await isOnScreen(page, '#menu .selected')).toBe(true);
  await page.setViewportSize(PHONE);
  menu.selected = 18;
  await page.locator('#menu .selected', { hasText: 'Game 18' }).waitFor();
  for (const part of ['#leds', '#stick']) expect(await isOnScreen(page, part)).toBe(true);
});

test('a click cancels the countdown and opens no cell', async () => {
  const { screen, page, launch, skipUntil } = await openStand();
  launch('mines');
  skipUntil(({ countdownSeconds }) => countdownSeconds);
  await page.locator('#countdown:visible', { hasText: /Still there\?\s+\d+/ }).waitFor();
  await clickOn(page, '#whole-board');
  await page.locator('#countdown').waitFor({ state: 'hidden' });
  expect(screen()).toMatchObject({ mode: 'playing', round: { score: 0 } });
});

test('on a virtual board the organiser rehearses with the stick, the button and the hand', async () => {
  const { screen, page } = await openStand();
  await drag(page, '#stick', [0.5, 0.5], [1, 0.5]);
  await page.mouse.up();
  await page.locator('#menu .selected', { hasText: 'Minesweeper' }).waitFor();
  await clickOn(page, '#stick-button');
  await eventually(() => screen().round?.ticks).toBeGreaterThan(30);
  await drag(page, '#hand', [0.5, 0.1], [0.5, 0.8]);
  await eventually(() => screen().round.score).toBeGreaterThan(0);
});

describe('on a real board', () => {
  const TEN = Array.from({ length: 10 }, (_, place) => ({
    game: 'mines',
    variant: 'beginner',
    name: 'WWW',
    score: 200 - place,
    outcome: 'lost',
    seconds: 90,
    date: '',
  }));

  /** A stand whose visitors have no keyboard. `round` and `screen` are laid over the engine's own. */
  async function openStill(game: string, more = {}) {
    const viewModel = stillViewModel();
    viewModel.launch(game, {}, { ticks: 300 });
    const over = { screen: {}, round: {} };
    viewModel.change = ({ screen, board, ...viewState }) => ({
      ...viewState,
      stand: { title: 'Open day' },
      board: { ...board, kind: 'serial' },
      scoresToday: TEN,
      screen: { ...screen, round: { ...screen.round, ...over.round }, ...over.screen },
      ...more,
    });
    return { over, ...(await openPage(viewModel)) };
  }

  const placesInView = (page, list: string) =>
    page.locator(`${list} li`).evaluateAll((rows) => {
      const holder = rows[0].parentElement.getBoundingClientRect();
      const boxes = rows.map((row) => row.getBoundingClientRect());
      return boxes.filter(
        (box) => box.right <= holder.right + 1 && box.bottom <= Math.min(holder.bottom + 1, innerHeight),
      ).length;
    });

  test.each(['dragon', 'mines', 'mosaic'])('all ten places are in view beside %s, and on its slide', async (game) => {
    const { over, page } = await openStill(game);
    expect(await placesInView(page, '#scores')).toBe(10);
    over.screen = {
      mode: 'attract',
      round: undefined,
      slide: { type: 'scores', title: 'A game', period: 'today', scores: TEN },
    };
    await page.locator('#scores-slide:visible').waitFor();
    await eventually(() => placesInView(page, '#slide-scores')).toBe(10);
  });

  test('a win has confetti and a loss has none, and each is told in large type in place of how to play', async () => {
    const { over, page } = await openStill('mines');
    expect(await page.locator('#controls').innerText()).toMatch(/Wave over the sensor\s+Flag/);
    for (const [round, verdict, confetti] of [
      [{ outcome: 'won', places: { today: 10 } }, 'You won!', true],
      [{ outcome: 'lost', places: { today: 10 } }, 'Game over', false],
      [{ timedOut: true, places: { today: 10 } }, 'Time is up', false],
    ]) {
      Object.assign(over, { round, screen: { mode: 'over' } });
      const shown = page.locator('#verdict:visible', { hasText: verdict });
      await shown.waitFor();
      expect((await page.locator('#confetti i').count()) > 0).toBe(confetti);
      expect(await shown.evaluate((text) => Number.parseFloat(getComputedStyle(text).fontSize))).toBeGreaterThan(40);
      expect(await page.locator('#how-to-play').isVisible()).toBe(false);
      expect(await page.locator('#scores .new .place').textContent()).toBe('10');
    }
  });

  test("visitors read the page's own words in their language, and none of the organiser's", async () => {
    const phrases = { Score: 'Pont', "Today's best": 'Mai legjobbak', '{n} left': 'még {n}' };
    const { over, page } = await openStill('mines', {
      notices: ['Check its wires.'],
      words: { language: 'hu', phrases },
    });
    over.screen = { error: 'game.ts, line 4', turn: { secondsLeft: 95, warning: false } };
    await page.locator('#turn', { hasText: 'még 1:35' }).waitFor();
    const text = await page.locator('body').innerText();
    expect(text).toMatch(/pont[\s\S]*mai legjobbak/i);
    expect(text).not.toMatch(/wires|line 4/);
    expect([await page.getAttribute('html', 'lang'), await page.isVisible('#stick')]).toEqual(['hu', false]);
  });
});
