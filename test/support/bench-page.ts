import { pino } from 'pino';
import { afterAll, beforeAll, expect, onTestFinished, vi } from 'vitest';
import { attachPaced, createBoard } from '../../src/attach/attach-virtual.ts';
import { GameLoop } from '../../src/play/game-loop.ts';
import { LoopViewModel } from '../../src/play/view-model.ts';
import { shippedRig } from '../../src/rig-file/rig-file.ts';
import { openStore } from '../../src/store/store.ts';
import { GAMES } from '../../src/user-games/catalogue.ts';
import { serveBench } from '../../src/views/bench/bench-server.ts';
import { launchChromium } from './chromium.ts';
import { scratchFolder } from './cli.ts';

const TIMEOUT_MS = 120_000;
export const PHONE = { width: 390, height: 844 };

export const eventually = (read) => expect.poll(read, { timeout: TIMEOUT_MS });

let browser: Awaited<ReturnType<typeof launchChromium>>;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

/** The test fails if the page throws, breaks its own content security policy or asks another host for anything. */
export async function openPage(viewModel, { width = 1280, height = 720, before = () => {}, ownClock = false } = {}) {
  const server = await serveBench(viewModel, { port: 0 });
  const page = await browser.newPage({ viewport: { width, height } });
  const troubles: string[] = [];
  page.setDefaultTimeout(TIMEOUT_MS);
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('console', (message) => /Content Security Policy/.test(message.text()) && troubles.push(message.text()));
  page.on('request', (request) => request.url().includes(server.url) || troubles.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    await server.close();
    expect(troubles).toEqual([]);
  });
  // A clock that is installed later misses the animation frame that the page is already waiting for.
  if (ownClock) await page.clock.install();
  await page.addInitScript(before);
  await page.goto(server.url);
  await page.locator('body:not(.offline)').waitFor();
  return { page, server };
}

export const gameOf = (id: string) => GAMES.find((game) => game.id === id);

export async function startRun(kind: 'virtual' | 'avr', game?: string, stand = undefined, rig = shippedRig()) {
  const uno = await createBoard(kind, { rig });
  const board = await attachPaced(uno, rig, pino({ enabled: false }));
  vi.stubEnv('PIXELRIG_HOME', scratchFolder());
  const store = openStore(() => {});
  const run = new GameLoop({ board, games: stand?.games.map(({ game }) => game) ?? GAMES, seed: 1, stand, store });
  onTestFinished(() => {
    run.stop();
    return board.close();
  });
  const launch = (id: string, options = {}) =>
    run.engine.launch({ game: gameOf(id), options, piloted: false, seed: 7 });
  if (game) launch(game);
  const viewModel = new LoopViewModel(run, { store });
  const screen = () => viewModel.state().screen;
  /** Runs the engine ahead of the clock, so that no test waits through idle time. */
  const skipUntil = (holds) => {
    for (let ticks = 0; !holds(run.engine.screen()); ticks++) {
      if (ticks > 20_000) throw new Error(`This never came about: ${holds}`);
      run.engine.tick([]);
    }
  };
  return { uno, run, store, viewModel, screen, launch, skipUntil, wholeBoard: () => screen().round.status.board };
}

export const button = (page, name: string) => page.getByRole('button', { name });
export const badge = (page, text: string) => page.locator('#state:visible', { hasText: text }).waitFor();

/** Clicks as a person does, whether or not the control is enabled. */
export async function clickOn(page, selector: string, options = {}) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2, options);
}

/** Whether all of an element is in the window, with no scrolling. */
export function isOnScreen(page, selector: string): Promise<boolean> {
  return page.locator(selector).evaluate((element) => {
    const { left, top, right, bottom, height } = element.getBoundingClientRect();
    return height > 0 && left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
  });
}

/** A gamepad that the test holds, as `pad` in the page. */
export function plugInGamepad() {
  globalThis.pad = { axes: [0, 0], buttons: Array.from({ length: 16 }, () => ({ pressed: false })) };
  navigator.getGamepads = () => [null, globalThis.pad];
}

/** Presses one of the gamepad's buttons for long enough that the page has polled it, and lets it go. */
export function tapGamepad(page, index: number) {
  return page.evaluate(async (index) => {
    for (const pressed of [true, false]) {
      pad.buttons[index].pressed = pressed;
      for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
    }
  }, index);
}

/** Takes hold of a control and moves to a share of its width and height. */
export async function drag(page, selector: string, from: number[], to: number[]) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  await page.mouse.move(x + from[0] * width, y + from[1] * height);
  await page.mouse.down();
  await page.mouse.move(x + to[0] * width, y + to[1] * height, { steps: 4 });
}
