import { expect, test } from 'vitest';
import { pointOf } from '../../src/core/grid.ts';
import { rigFrom, shippedRig } from '../../src/rig-file/rig-file.ts';
import { replay } from '../../src/testing.ts';
import { badge, button, clickOn, eventually, gameOf, openPage, PHONE, startRun } from '../support/bench-page.ts';

const rigOf = (parts) => rigFrom({ matrix: { width: 16, height: 16 }, ...parts });
const NO_SENSOR = { joystick: {}, button: {} };

/** Opens every safe cell of the Minesweeper in play. */
function win({ engine }) {
  for (let ticks = 0; ticks < 30; ticks++) engine.tick(ticks === 0 ? [{ type: 'act' }] : []);
  const { field, level } = engine.round.state;
  for (const [cell, mine] of field.layout.entries())
    if (!mine && !engine.round.over) engine.tick([{ type: 'point', ...pointOf(level, cell) }, { type: 'act' }]);
}

test('with no sensor, a double click on SW flags a cell, however quick it is', async () => {
  const { viewModel, screen, wholeBoard } = await startRun('virtual', 'mines', undefined, rigOf(NO_SENSOR));
  const { page } = await openPage(viewModel);
  for (const [turn, delay] of [0, 10, 30, 60].entries()) {
    await clickOn(page, '#stick-button', { clickCount: 2, delay });
    await eventually(() => wholeBoard().cells[40].symbol).not.toBe(turn % 2 ? 'F' : '·');
    expect(screen().round.score).toBe(0);
  }
  expect(await page.isVisible('#distance-card')).toBe(false);
});

test.each([
  ['a sensor', shippedRig()],
  ['no sensor', rigOf(NO_SENSOR)],
])('on a rig with %s, one click on SW in the demo opens the menu and takes no line of it', async (_name, rig) => {
  const { run, viewModel, screen, skipUntil } = await startRun('virtual', undefined, undefined, rig);
  const { page } = await openPage(viewModel);
  skipUntil(({ mode }) => mode === 'attract');
  await badge(page, 'Demo');
  await clickOn(page, '#stick-button');
  await page.locator('#menu:visible').waitFor();
  const { clock } = run.board;
  const laterMs = clock.now() + 600;
  await eventually(() => clock.now()).toBeGreaterThan(laterMs);
  expect(screen().menu.title).toBe('Choose a game');
});

test("a pad's four buttons take the joystick's place, and a double click moves twice", async () => {
  const { viewModel, screen, wholeBoard } = await startRun('virtual', 'mines', undefined, rigOf({ pad: {} }));
  const { page } = await openPage(viewModel);
  await eventually(() => screen().round.ticks).toBeGreaterThan(30);
  await button(page, 'up button').dblclick();
  await eventually(() => wholeBoard().cursor).toEqual({ x: 4, y: 2 });
  expect(await page.locator('footer').innerText()).not.toMatch(/stick|distance|512/i);
  expect(await page.isVisible('#stick')).toBe(false);
});

test('the odds that were asked for in one game leave the next a scoring round', async () => {
  const { run, viewModel, screen, launch } = await startRun('virtual', 'dragon');
  const { page } = await openPage(viewModel);
  for (const [seed, game] of ['dragon', 'mines'].entries()) {
    launch(game);
    await page.getByRole('heading', { name: gameOf(game).title }).waitFor();
    for (const key of ['o', 'p']) await page.keyboard.press(key);
    await badge(page, 'Paused');
    expect(screen().oddsOn).toBe(game === 'mines');
    await page.locator('#menu-lines').getByRole('button', { name: 'Menu' }).click();
    await eventually(() => screen().mode).toBe('menu');
    run.engine.launch({ game: gameOf('mines'), options: {}, piloted: false, seed });
    await eventually(() => screen().round.ticks).toBeGreaterThan(2);
    expect(screen().round.practice).toBeUndefined();
  }
});

test("after the demo a score can still be named, and a game's menu lists that game's scores", async () => {
  const { run, viewModel, store, skipUntil } = await startRun('virtual', 'mines');
  for (let score = 100; score < 110; score++)
    store.addScore({
      game: 'dragon',
      variant: 'standard',
      score,
      outcome: 'lost',
      seconds: 9,
      date: new Date().toISOString(),
    });
  const { page } = await openPage(viewModel);
  win(run);
  skipUntil(({ mode }) => mode === 'attract');
  await badge(page, 'Demo');
  await page.keyboard.press('x');
  await button(page, 'Add my name').click();
  await page.locator('#name-entry:visible').waitFor();
  for (const key of ['a', 'd', 'a', 'Enter']) await page.keyboard.press(key);
  await page.locator('#scores li', { hasText: 'ADA71' }).waitFor();

  const scores = () => page.locator('#scores strong:visible').allTextContents();
  await page.locator('#menu-lines').getByRole('button', { name: 'Menu' }).click();
  await eventually(scores).toEqual(['109', '71']);
  expect(await button(page, 'Add my name').count()).toBe(0);
  await button(page, 'Minesweeper').click();
  await eventually(scores).toEqual(['71']);
  await button(page, 'Back').click();
  await button(page, 'Dragon Warrior').click();
  await eventually(scores).toEqual(Array.from({ length: 10 }, (_, place) => String(109 - place)));
});

test('a hint and the odds are shown while stepping, and the next step follows the hint and replays', async () => {
  const { run, viewModel, screen, launch, wholeBoard } = await startRun('virtual');
  launch('mines', { noGuess: true });
  const { page } = await openPage(viewModel);
  await page.keyboard.press('Space');
  await eventually(() => screen().round.score).toBeGreaterThan(0);
  await button(page, 'Step').click();
  await badge(page, 'Stepping');
  const { ticks } = screen().round;
  await button(page, 'Hint').click();
  await page.locator('#message.hint').waitFor();
  await button(page, 'Odds').click();
  await page.locator('#facts', { hasText: 'Mine here' }).waitFor();
  expect(screen().round.ticks).toBe(ticks);
  const { cursor } = wholeBoard();
  expect(run.engine.round.state.cursor).not.toEqual(cursor);
  await button(page, 'Step').click();
  await eventually(() => run.engine.round.state.cursor).toEqual(cursor);
  expect(await replay(viewModel.recording().text)).toMatchObject({ matches: true });
});

test("the menu's Play uses a size that the form has saved, until a level is chosen", async () => {
  const { run, viewModel, wholeBoard } = await startRun('virtual', 'mines');
  const { page } = await openPage(viewModel);
  await page.locator('#new-game').click();
  await page.locator('[name=width]').fill('12');
  await page.locator('#play').click();
  await page.locator('#settings').waitFor({ state: 'hidden' });
  const playFromMenu = async (first = async () => {}) => {
    run.engine.home();
    await button(page, 'Minesweeper').click();
    await page.getByText('Width 12').waitFor();
    await first();
    await page.locator('#menu-lines').getByRole('button', { name: 'Play' }).click();
    await page.locator('#menu').waitFor({ state: 'hidden' });
    return wholeBoard().width;
  };
  expect(await playFromMenu()).toBe(12);
  expect(await playFromMenu(() => button(page, 'Level: next').click())).toBe(16);
});

test('at 390 px the text, the buttons and the cells fit a finger, and a tap can flag', async () => {
  const { run, viewModel, launch, wholeBoard } = await startRun('virtual');
  const { page } = await openPage(viewModel, PHONE);
  const tooSmall = () =>
    page.evaluate(() =>
      [...document.querySelectorAll('body *')]
        .filter((part) => {
          if (!part.checkVisibility()) return false;
          const { width, height } = part.getBoundingClientRect();
          const hasText = [...part.childNodes].some((node) => node instanceof Text && node.data.trim());
          if (hasText && Number.parseFloat(getComputedStyle(part).fontSize) < 13) return true;
          return (
            part.matches('button, select, input') &&
            (Math.min(width, height) < 43.5 || (part.matches('nav *') && part.scrollWidth > width))
          );
        })
        .map(({ outerHTML }) => outerHTML),
    );
  await page.locator('#new-game').click();
  expect(await tooSmall()).toEqual([]);
  await page.locator('#cancel').click();

  launch('mines', { level: 'advanced' });
  await button(page, 'Flag').click();
  expect(await tooSmall()).toEqual([]);
  expect((await page.locator('#whole-board').boundingBox()).width / 30).toBeGreaterThanOrEqual(34);
  // The board scrolls to its cursor, which is then under the middle of the pane.
  run.engine.tick([{ type: 'point', x: 24, y: 8 }]);
  await eventually(() => page.locator('#board-pane').evaluate(({ scrollLeft }) => scrollLeft)).toBeGreaterThan(600);
  await clickOn(page, '#board-pane');
  await eventually(() => wholeBoard().cells[8 * 30 + 24].symbol).toBe('F');
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(390);
});
