import { readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { rgb } from '../../src/core/colour.ts';
import { pointOf } from '../../src/core/grid.ts';
import { rigFrom } from '../../src/rig-file/rig-file.ts';
import { replay } from '../../src/testing.ts';
import { GAMES } from '../../src/user-games/catalogue.ts';
import { serveBench } from '../../src/views/bench/bench-server.ts';
import { asSeen, UNLIT } from '../../src/views/light.ts';
import { CITED_COLOURS } from '../../src/views/tiles.ts';
import { RIM } from '../../src/views/web/leds.ts';
import { pictureOf } from '../../src/views/web/picture.ts';
import { extentOf } from '../../src/views/web/whole-grid.ts';
import {
  badge,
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

/** Notes in `written` each text on the whole board's canvas, with its font size in pixels. */
function noteBoardText() {
  const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
  globalThis.written = [];
  CanvasRenderingContext2D.prototype.clearRect = function (...rest) {
    if (this.canvas.id === 'whole-board') written = [];
    clearRect.call(this, ...rest);
  };
  CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
    const size = Number(this.font.match(/([\d.]+)px/)[1]);
    if (this.canvas.id === 'whole-board') written.push({ text, size });
    fillText.call(this, text, ...rest);
  };
}

/** The colour of the whole board's canvas at a point given in cells, where 0, 0 is the first cell's top left corner. */
async function boardColourAt(page, board, x: number, y: number) {
  const { width } = extentOf(board);
  const [red, green, blue] = await page.locator('#whole-board').evaluate(
    (canvas, [x, y]) => [...canvas.getContext('2d').getImageData(x * canvas.width, y * canvas.width, 1, 1).data],
    [x, y].map((place) => (place + width - board.width - RIM) / width),
  );
  return rgb(red, green, blue);
}

/** The colour that the canvas shows on each LED's lens, outside its white middle. */
async function ledsOn(page, side: number) {
  const samples = await page.locator('#leds').evaluate(
    (canvas, [side, rim]) => {
      const pitch = canvas.width / (side + 2 * rim);
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return Array.from({ length: side * side }, (_, cell) => {
        const x = Math.floor(((cell % side) + rim + 0.8) * pitch);
        const y = Math.floor((Math.floor(cell / side) + rim + 0.5) * pitch);
        return [...data.slice(4 * (y * canvas.width + x), 4 * (y * canvas.width + x) + 3)];
      });
    },
    [side, RIM],
  );
  return samples.map(([red, green, blue]) => rgb(red, green, blue));
}

test.each([
  [{ joystick: {} }, ['stick']],
  [{ button: {} }, ['stick-button']],
  [{ sensor: {} }, ['hand']],
])('a virtual rig of %j offers only its own part to drag', async (parts, offered) => {
  const { viewModel } = await startRun(
    'virtual',
    'mines',
    undefined,
    rigFrom({ matrix: { width: 8, height: 8 }, ...parts }),
  );
  const { page } = await openPage(viewModel);
  const shown = page.locator(':is(#stick, #stick-button, #hand):visible');
  await eventually(() => shown.evaluateAll((controls) => controls.map(({ id }) => id))).toEqual(offered);
});

test("on the emulated chip, dragging the hand opens a cell, and the page's LEDs match the pin's", async () => {
  const { uno, run, viewModel, screen } = await startRun('avr', 'mines');
  const { page } = await openPage(viewModel);
  // A wave counts only once the sensor has read clear for a while.
  await eventually(() => screen().round.ticks).toBeGreaterThan(30);
  const closed = uno.leds().pixels.filter((led) => led !== 0).length;
  expect(screen().round.score).toBe(0);

  await drag(page, '#hand', [0.5, 0.1], [0.5, 0.8]);
  await eventually(() => screen().round.score).toBeGreaterThan(0);
  await eventually(() => page.locator('#distance-reading').textContent()).toBe('8 cm · 1 wave');
  await page.mouse.up();
  await eventually(() => run.board.controls.readings().distanceCm).toBe(null);
  await page.keyboard.press('ArrowLeft');
  await eventually(() => uno.leds().pixels.filter((led) => led !== 0).length).toBeGreaterThan(closed);

  await button(page, 'Step').click();
  const onThePin = () => Array.from(uno.leds().pixels, (led) => asSeen(led, viewModel.state().ledGain) || UNLIT);
  await eventually(async () => (await ledsOn(page, 16)).filter((colour, cell) => colour !== onThePin()[cell])).toEqual(
    [],
  );
  expect(new Set(onThePin()).size).toBeGreaterThan(2);
});

describe('on the virtual board', () => {
  test('a click opens a cell, a right click flags one, and the game downloads', async () => {
    const { viewModel, wholeBoard } = await startRun('virtual', 'mines');
    const { page } = await openPage(viewModel);
    await page.getByText('Right-click flags').waitFor();
    const canvas = page.locator('#whole-board');
    const pitch = (await canvas.boundingBox()).width / (9 + 2 * RIM);
    const click = (cell: number, button: 'left' | 'right') =>
      canvas.click({
        button,
        position: { x: ((cell % 9) + RIM + 0.5) * pitch, y: (Math.floor(cell / 9) + RIM + 0.5) * pitch },
      });
    await click(25, 'left');
    await eventually(() => wholeBoard().cells[25].symbol).toMatch(/\d/);
    const closed = wholeBoard().cells.findIndex(({ symbol }) => symbol === '·');
    await click(closed, 'right');
    await eventually(() => wholeBoard().cells[closed].symbol).toBe('F');

    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download').click()]);
    expect(download.suggestedFilename()).toBe('mines-7.jsonl');
    expect(readFileSync(await download.path(), 'utf8')).toMatch(/^\{.*"mines".*\n[\s\S]*mark/);
  });

  test('the stick and its button work through the link, and the hand is let go when the tab closes', async () => {
    const { run, viewModel, screen, wholeBoard } = await startRun('virtual', 'mines');
    const { page } = await openPage(viewModel);
    await eventually(() => screen().round.ticks).toBeGreaterThan(30);
    await drag(page, '#stick', [0.5, 0.5], [0.5, 0]);
    await eventually(() => wholeBoard().cursor).toEqual({ x: 4, y: 0 });
    await page.mouse.up();
    await page.locator('#stick-button').hover();
    await page.mouse.down();
    await eventually(() => screen().mode).toBe('paused');
    await page.mouse.up();
    await drag(page, '#hand', [0.5, 0.1], [0.5, 0.5]);
    await eventually(() => run.board.controls.readings().distanceCm).toBeCloseTo(20, 0);
    await page.close();
    await eventually(() => run.board.controls.readings().distanceCm).toBe(null);
  });

  test('by keyboard alone: the form starts a game, which is paused, stepped and resumed, and the hand waves', async () => {
    const { run, viewModel, screen, wholeBoard } = await startRun('virtual');
    const { page } = await openPage(viewModel);
    const type = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await type('Tab', 'Enter', 'Tab', 'Control+a', '1', '2', 'Enter');
    await eventually(() => screen().round && [screen().round.game, wholeBoard().width]).toEqual(['dragon', 12]);
    await page.locator('#settings').waitFor({ state: 'hidden' });
    await type('Escape');
    await page.locator('#state', { hasText: 'Paused' }).waitFor();
    await type('Space');
    await eventually(() => screen().mode).toBe('playing');

    await type('t');
    await eventually(() => screen().mode).toBe('stepping');
    const { ticks } = screen().round;
    await type('t', 't');
    await page.getByText(`Stepping: tick ${ticks + 2}`).waitFor();
    await type('p');
    await eventually(() => screen().round.ticks).toBeGreaterThan(ticks + 30);

    for (let i = 0; i < 30 && (await page.locator('#hand:focus').count()) === 0; i++) await type('Tab');
    await page.keyboard.down('Space');
    await eventually(() => run.board.controls.waves).toBe(1);
  });

  test('Pause, three Steps and Resume run three ticks and then play, and the round is practice', async () => {
    const { viewModel, screen } = await startRun('virtual', 'mines');
    const { page } = await openPage(viewModel);
    await page.locator('#pause').click();
    await badge(page, 'Paused');
    const { ticks } = screen().round;
    for (let step = 0; step < 3; step++) await button(page, 'Step').click();
    await badge(page, `Stepping: tick ${ticks + 3}`);
    expect(screen().round.ticks).toBe(ticks + 3);
    await page.locator('#pause', { hasText: 'Resume' }).click();
    await eventually(() => screen().round.ticks).toBeGreaterThan(ticks + 10);
    await badge(page, 'Practice');
    expect(await page.locator('#practice').textContent()).toMatch(/step/);
  });

  test('the menu works by mouse, and a double click changes a value twice or takes a line once', async () => {
    const { run, viewModel, screen, launch } = await startRun('virtual');
    const { page } = await openPage(viewModel);
    await button(page, 'Dragon Warrior').dblclick({ delay: 150 });
    await button(page, 'Speed: next').click();
    await page.locator('#menu .selected', { hasText: 'Speed‹5›' }).waitFor();
    expect(screen().mode).toBe('menu');

    launch('mines');
    run.engine.prefer({ brightness: 0.1 });
    await page.locator('#pause').click();
    await button(page, 'Brightness: next').dblclick();
    await eventually(() => run.engine.preferences().brightness).toBe(0.2);
    // Two clicks in one task stand for a page that has heard nothing of the first.
    await button(page, 'Brightness: previous').evaluate((arrow) => [arrow.click(), arrow.click()]);
    await eventually(() => run.engine.preferences().brightness).toBe(0.1);
    expect([screen().mode, screen().round.seed]).toEqual(['paused', 7]);
  });

  test('a gamepad plays, takes a hint, pauses and works the menu', async () => {
    const { viewModel, screen, wholeBoard } = await startRun('virtual', 'mines');
    const { page } = await openPage(viewModel, { before: plugInGamepad });
    await tapGamepad(page, 14);
    await eventually(() => wholeBoard().cursor).toEqual({ x: 3, y: 4 });
    await tapGamepad(page, 0);
    await eventually(() => screen().round.score).toBeGreaterThan(0);
    await tapGamepad(page, 2);
    await page.locator('#message.hint').waitFor();
    await tapGamepad(page, 9);
    await badge(page, 'Paused');
    await tapGamepad(page, 0);
    await eventually(() => screen().mode).toBe('playing');
  });

  test('an unplugged board is announced, the game waits for it, and play goes on when it is back', async () => {
    const { uno, viewModel, screen, wholeBoard } = await startRun('virtual', 'mines');
    const { page } = await openPage(viewModel);
    const plugIn = uno.inject({ type: 'unplug' });
    await page.locator('#board-label', { hasText: 'Lost' }).waitFor();
    await page.getByText('Check the USB cable').waitFor();
    const { ticks } = screen().round;
    await page.keyboard.press('ArrowUp');
    expect(screen().round.ticks).toBe(ticks);
    plugIn();
    await page.getByText('Check the USB cable').waitFor({ state: 'hidden' });
    await page.keyboard.press('ArrowLeft');
    await eventually(() => wholeBoard().cursor).toEqual({ x: 3, y: 4 });
  });

  test('the virtual stick can be held over for longer than a broken wire is given', async () => {
    const { run, viewModel } = await startRun('virtual', 'mines');
    const { page } = await openPage(viewModel);
    await eventually(() => run.engine.round.ticks).toBeGreaterThan(30);
    await drag(page, '#stick', [0.5, 0.5], [1, 0.5]);
    await eventually(() => viewModel.state().readings.tilt.x).toBe(1);
    const noticesAfter20Seconds = () => {
      for (let ticks = 0; ticks < 20 * 60; ticks++) run.singleStep();
      run.notices.checkBoard();
      return viewModel.state().notices.join();
    };
    expect(noticesAfter20Seconds()).toBe('');
    // Such a reading with no page holding the stick is a fault.
    run.board.controls.stickHeld = false;
    run.board.controls.feed({ type: 'stick', x: 1020, y: 512 });
    expect(noticesAfter20Seconds()).toContain('Check its wires');
  });

  test('a picture that needs more current than USB gives says so, until a dimmer one has taken its place', async () => {
    const { run, viewModel, launch } = await startRun('virtual', 'mines');
    const { page } = await openPage(viewModel);
    const notice = page.getByText('Give the matrix a 5 V supply');
    expect(await notice.count()).toBe(0);
    const draw = (_state, { pixels }) => pixels.set(pixels.map((_, i) => rgb(255, 255 - i, 255)));
    const game = { id: 'glare', title: 'Glare', start: () => ({ outcome: 'playing', score: 0 }), step() {}, draw };
    run.engine.launch({ game, options: {}, piloted: false });
    await notice.waitFor();
    launch('mines');
    await notice.waitFor({ state: 'hidden' });
  });

  test("the dragon's scroll is shown even when it is none, and a won puzzle's figures agree", async () => {
    const { run, viewModel, screen, launch, skipUntil } = await startRun('virtual', 'dragon');
    const { page } = await openPage(viewModel);
    await page.locator('#effect', { hasText: 'No scroll' }).waitFor();
    const fact = (label: string) => page.locator('#facts div', { hasText: label }).locator('dd').textContent();

    run.engine.launch({ game: gameOf('mosaic'), options: {}, piloted: true, seed: 7 });
    skipUntil(({ mode }) => mode === 'over');
    await badge(page, 'Won');
    const parts = [await fact('Clues 1-9 met'), await fact('Time bonus')].map((text) => Number.parseInt(text, 10));
    expect(await page.locator('#score').textContent()).toBe(String(parts[0] + parts[1]));

    launch('mines');
    for (let ticks = 0; ticks < 150; ticks++) run.engine.tick(ticks === 50 ? [{ type: 'act' }] : []);
    for (const [cell, mine] of run.engine.round.state.field.layout.entries()) {
      if (!mine && screen().mode === 'playing')
        run.engine.tick([{ type: 'point', x: cell % 9, y: Math.floor(cell / 9) }, { type: 'act' }]);
    }
    await page.locator('#places', { hasText: '1st today 1st of all time' }).waitFor();
    expect(await fact('Flags left')).toBe('0 of 10');
    expect(await page.locator('#scores .time').textContent()).toBe(await fact(/^Time/));
  });
});

describe('in the demo', () => {
  async function openDemo() {
    const running = await startRun('virtual');
    const { page } = await openPage(running.viewModel);
    const startDemo = async () => {
      running.run.engine.home();
      running.skipUntil(({ mode }) => mode === 'attract');
      await badge(page, 'Demo');
    };
    return { ...running, page, startDemo };
  }

  test('each button, each key and a click on the board end it, and take no line of the menu', async () => {
    const { screen, page, launch, startDemo, wholeBoard } = await openDemo();
    const clicks = ['#mute', '#odds', '#step', '#whole-board', '#leds'].map((id) => () => clickOn(page, id));
    for (const id of ['#whole-board', '#leds']) clicks.push(() => clickOn(page, id, { button: 'right' }));
    const keys = ['h', 'm', 'o', 't', 'x'].map((key) => () => page.keyboard.press(key));
    for (const touch of [...clicks, ...keys]) {
      await startDemo();
      await touch();
      await page.locator('#menu:visible').waitFor();
      expect(screen()).toMatchObject({ mode: 'menu', muted: false, menu: { title: 'Choose a game', selected: 0 } });
    }
    launch('mines');
    await page.keyboard.press('ArrowLeft');
    await eventually(() => wholeBoard().cursor).toEqual({ x: 3, y: 4 });
  });

  test("New game ends it, and Play uses the player's saved settings", async () => {
    const { run, screen, page, startDemo } = await openDemo();
    run.engine.prefer({ options: { dragon: { width: 7, speed: 2 } } });
    await startDemo();
    await page.locator('#new-game').click();
    await eventually(() => screen().mode).toBe('menu');
    await page.locator('#play').click();
    await eventually(() => run.engine.last?.options).toMatchObject({ width: 7, speed: 2 });
    expect(run.engine.preferences().options.dragon).toMatchObject({ width: 7, speed: 2 });
  });

  test('Download is refused there and in the solver, though an earlier game was recorded', async () => {
    const { page, launch, startDemo } = await openDemo();
    const asked: string[] = [];
    page.on('request', (request) => asked.push(request.url()));
    const solver = GAMES.find(({ show }) => show);
    launch('mines');
    await startDemo();
    await button(page, 'Download').click();
    await page.getByText('are not recorded').waitFor();
    await page.reload();
    launch(solver.id);
    await page.getByRole('heading', { name: solver.title }).waitFor();
    await button(page, 'Download').click();
    await page.getByText('are not recorded').waitFor();
    expect(asked.filter((url) => url.endsWith('/recording'))).toEqual([]);
  });

  test('the solver shows its facts, and no score, table of them or advice to click', async () => {
    const { page, launch, wholeBoard } = await openDemo();
    launch('mosaic-solver');
    await page.getByText('Dead ends').waitFor();
    await eventually(() => wholeBoard().cursor).toBeDefined();
    await page.locator('#legend:visible').waitFor();
    for (const hidden of ['#score', '#scores-heading', '#mouse-help', '.clickable'])
      expect(await page.isVisible(hidden)).toBe(false);
  });
});

describe('the form', () => {
  test('it stays open and says why 200 obstacles are refused, until that is mended', async () => {
    const { viewModel, screen } = await startRun('virtual');
    const { page } = await openPage(viewModel, PHONE);
    await page.locator('#new-game').click();
    await page.locator('[name=obstacles]').fill('200');
    await page.locator('#play').click();
    await page.locator('#refusal', { hasText: '200 obstacles do not fit' }).waitFor();
    expect(await page.locator('#refusal').textContent()).not.toContain('--');
    expect(await isOnScreen(page, '#refusal')).toBe(true);
    await page.locator('[name=obstacles]').fill('3');
    expect(await page.locator('#refusal').textContent()).toBe('');
    await page.locator('#play').click();
    await page.locator('#settings').waitFor({ state: 'hidden' });
    expect([screen().round.game, viewModel.state().notices]).toEqual(['dragon', []]);
  });

  test('a level that is chosen takes the place of an earlier width, and after Cancel, Space resumes', async () => {
    const { viewModel, screen, launch, wholeBoard } = await startRun('virtual');
    launch('mines', { width: 12 });
    const { page } = await openPage(viewModel);
    await page.locator('#new-game').click();
    expect(await page.locator('[name=width]').inputValue()).toBe('12');
    await page.locator('[name=level]').selectOption('advanced');
    await page.locator('#play').click();
    await page.locator('#settings').waitFor({ state: 'hidden' });
    expect(wholeBoard()).toMatchObject({ width: 30, height: 16 });

    for (const cancel of [() => page.locator('#cancel').click(), () => page.keyboard.press('Escape')]) {
      await page.locator('#pause', { hasText: 'Pause' }).waitFor();
      await page.locator('#new-game').press('Enter');
      await badge(page, 'Paused');
      await cancel();
      await page.keyboard.press('Space');
      await eventually(() => screen().mode).toBe('playing');
      expect(await page.locator('#settings').isVisible()).toBe(false);
    }
  });
});

test('the dragon glides into its new cell, in a colour that its food does not have', async () => {
  const viewModel = stillViewModel();
  viewModel.launch('dragon', { speed: 1 });
  const { page } = await openPage(viewModel, { ownClock: true });
  /** How far right the dragon's red reaches, in cells. */
  const snout = () =>
    page.locator('#dragon').evaluate((canvas, rim) => {
      const pitch = canvas.width / (10 + 2 * rim);
      const { data } = canvas.getContext('2d').getImageData(0, (rim + 5.62) * pitch, canvas.width, 1);
      return data.findLastIndex((red, i) => i % 4 === 0 && red > 200 && data[i + 1] < 100) / 4 / pitch - rim;
    }, RIM);
  await eventually(snout).toBeCloseTo(1, 0);
  await page.clock.pauseAt(Date.now() + 60_000);
  viewModel.tick(61, { type: 'act' });
  const reached = new Set<number>();
  await eventually(async () => {
    await page.clock.runFor(150);
    const cells = await snout();
    reached.add(Math.round(10 * cells));
    return cells;
  }).toBeGreaterThan(1.9);
  expect([...reached].filter((tenths) => tenths > 11 && tenths < 18).length).toBeGreaterThan(2);
});

describe('the puzzles', () => {
  test('the page is sent nothing of a paused puzzle', async () => {
    const viewModel = stillViewModel();
    viewModel.launch('mosaic', {}, { ticks: 300 });
    const { page } = await openPage(viewModel, { before: noteBoardText });
    const clues = () => page.evaluate('written.length - 18');
    expect(await clues()).toBeGreaterThan(20);
    viewModel.tick(1, { type: 'pause' });
    await page.locator('.covered').waitFor();
    expect(await clues()).toBe(0);
    expect(JSON.stringify(pictureOf(viewModel.state()).wholeBoard)).not.toMatch(/clue|"\d"/);
  });

  test('a hint rings the number and the flag that it cites, and dims the rest', async () => {
    const viewModel = stillViewModel();
    viewModel.launch('mines');
    viewModel.tick(2, { type: 'act' });
    const { page } = await openPage(viewModel);
    const { board } = viewModel.state().screen.round.status;
    const corner = () => boardColourAt(page, board, 8.2, 8.2);
    const undimmed = await corner();
    const cited = [
      { x: 1, y: 1, role: 'clue' },
      { x: 6, y: 2, role: 'mine' },
    ];
    viewModel.change = (viewState) => ({
      ...viewState,
      screen: { ...viewState.screen, round: { ...viewState.screen.round, cited } },
    });
    await eventually(() => boardColourAt(page, board, 1.5, 1)).toBe(CITED_COLOURS.clue);
    expect(await boardColourAt(page, board, 6.5, 2)).toBe(CITED_COLOURS.mine);
    expect(await corner()).toBeLessThan(undimmed);
  });

  test('a wrong mark in Mosaic hides no clue, and a click finds its cell past the numbers of the rows', async () => {
    const viewModel = stillViewModel();
    viewModel.launch('mosaic', {}, { ticks: 300 });
    const board = () => viewModel.state().screen.round.status.board;
    const at = pointOf(
      board(),
      board().cells.findIndex(({ clue }) => clue === 0),
    );
    viewModel.tick(1, { type: 'point', ...at }, { type: 'mark' });
    viewModel.tick(1, { type: 'point', x: (at.x + 4) % 9, y: at.y });
    const { page } = await openPage(viewModel, { before: noteBoardText });
    const written = await page.evaluate('written');
    const [labels, clues] = [written.slice(0, 18), written.slice(18)];
    expect(labels.map(({ text }) => text).join('')).toBe('123456789123456789');
    expect(clues.map(({ text }) => text)).toEqual(board().cells.map(({ clue }) => String(clue)));
    expect(new Set(clues.map(({ size }) => size)).size).toBe(1);
    // Both clues are broken, and red. The one that is marked has a mine behind it.
    const [onMine, beside] = [
      await boardColourAt(page, board(), at.x + 0.24, at.y + 0.5),
      await boardColourAt(page, board(), at.x + 1.24, at.y + 0.5),
    ];
    expect([onMine >> 16 < 50, beside]).toEqual([true, rgb(255, 0, 0)]);

    const { width } = await page.locator('#whole-board').boundingBox();
    await page.locator('#whole-board').click({ position: { x: 0.95 * width, y: 0.12 * width } });
    await eventually(() => viewModel.requests[0]?.intent).toEqual({ type: 'point', x: 8, y: 0 });
  });

  test('on an advanced board at 1280×720, the type of the odds and the clues is at least 15 px', async () => {
    const viewModel = stillViewModel();
    viewModel.launch('mines', { level: 'advanced' });
    viewModel.engine.oddsOn = true;
    viewModel.tick(60, { type: 'act' });
    expect(viewModel.state().screen.round.odds).toBeDefined();
    const { page } = await openPage(viewModel, { before: noteBoardText });
    const written = await page.evaluate('written');
    const { cells } = viewModel.state().screen.round.status.board;
    expect(written).toHaveLength(cells.filter(({ symbol }) => symbol !== '0').length);
    expect(Math.min(...written.map(({ size }) => size))).toBeGreaterThanOrEqual(15);
  });
});

describe('the page', () => {
  test("a gamepad's stick repeats while it is held, and stops when the gamepad is unplugged", async () => {
    const viewModel = stillViewModel();
    const { page } = await openPage(viewModel, { before: plugInGamepad });
    await page.evaluate('pad.axes = [-0.9, 0.2]');
    await eventually(() => viewModel.requests.slice(0, 2).map(({ intent }) => intent)).toEqual([
      { type: 'move', direction: 'left' },
      { type: 'move', direction: 'left', repeat: true },
    ]);
    await page.evaluate('pad = null');
    await page.keyboard.press('h');
    await page.waitForTimeout(400);
    await page.keyboard.press('h');
    await eventually(() => viewModel.requests.slice(-2)).toEqual([{ type: 'hint' }, { type: 'hint' }]);
  });

  test('the keys, a gamepad and a slider move the live controls, and the recording replays exactly', async () => {
    const { run, viewModel } = await startRun('virtual');
    const game = {
      id: 'probe',
      title: 'Probe',
      live: true,
      start: () => ({ outcome: 'playing', score: 0, sum: 0 }),
      step(state, { live: { stick, button, distanceCm, inputs } }) {
        state.sum += stick.x + 3 * stick.y + 7 * Number(button) + (distanceCm ?? 0) + 11 * inputs.dial;
      },
      draw() {},
    };
    run.board.controls.addInput('dial', 'analog');
    run.board.controls.addInput('fire', 'button');
    run.engine.launch({ game, options: {}, piloted: false });
    const live = () => run.engine.round.live;
    const { page } = await openPage(viewModel, {
      before: () => {
        globalThis.pad = { axes: [0, 0, 0, 0], buttons: [] };
        navigator.getGamepads = () => [globalThis.pad];
      },
    });
    for (const key of ['ArrowUp', 'f', 'k', '2']) await page.keyboard.down(key);
    await eventually(live).toEqual({
      stick: { x: 0, y: -1 },
      button: true,
      distanceCm: 3,
      inputs: { dial: 0, fire: 1 },
    });
    for (const key of ['ArrowUp', 'f', 'k', '2']) await page.keyboard.up(key);
    await page.getByRole('slider', { name: 'dial' }).fill('0.4');
    await page.evaluate('pad.axes = [0.56, 0.05, 0, -1]');
    await eventually(live).toEqual({
      stick: { x: 0.5, y: 0 },
      button: false,
      distanceCm: 37,
      inputs: { dial: 0.4, fire: 0 },
    });
    await page.close();
    await eventually(() => live().stick).toEqual({ x: 0, y: 0 });
    const { text } = viewModel.recording();
    for (const fromSamples of [false, true])
      expect(await replay(text, { game, fromSamples })).toMatchObject({ matches: true });
  });

  test("it sounds a virtual board's buzzer, and a real one's only when asked to", async () => {
    const viewModel = stillViewModel();
    const { page } = await openPage(viewModel, {
      before: () => {
        const { connect } = AudioNode.prototype;
        AudioNode.prototype.connect = function (to) {
          globalThis.ear ??= to.context.createAnalyser();
          if (to instanceof AudioDestinationNode) connect.call(this, ear);
          return connect.call(this, to);
        };
      },
    });
    await page.keyboard.press('x');
    const heardHertz = () =>
      page.evaluate(() => {
        const levels = new Float32Array(ear.frequencyBinCount);
        ear.smoothingTimeConstant = 0;
        ear.getFloatFrequencyData(levels);
        const loudest = Math.max(...levels);
        return loudest < -80 ? 0 : (levels.indexOf(loudest) * ear.context.sampleRate) / ear.fftSize;
      });
    viewModel.change = (viewState) => ({ ...viewState, hertz: 880 });
    await eventually(heardHertz).toBeCloseTo(880, -2);
    viewModel.change = (viewState) => ({ ...viewState, hertz: 880, board: { ...viewState.board, kind: 'serial' } });
    await eventually(heardHertz).toBe(0);
    expect(await page.locator('#hand').isVisible()).toBe(false);
    await button(page, 'Sound here').click();
    await eventually(heardHertz).toBeCloseTo(880, -2);
    await page.reload();
    await page.locator('#sound-here[aria-pressed=true]').waitFor();
  });

  test("users' text stays text", async () => {
    const text = '<img src=x class=theirs>';
    const viewModel = stillViewModel();
    viewModel.launch('dragon');
    const status = {
      message: text,
      facts: [{ label: text, value: text }],
      legend: [{ colour: 9, label: text }],
      effect: { colour: 9, label: text },
    };
    viewModel.change = ({ screen, ...viewState }) => ({
      ...viewState,
      notices: [text],
      screen: { ...screen, error: text, round: { ...screen.round, title: text, status } },
    });
    const { page } = await openPage(viewModel);
    expect((await page.locator('body').textContent()).split(text)).toHaveLength(9);
    expect(await page.locator('.theirs').count()).toBe(0);
  });

  test('it says when pixelrig has gone, even with the form open, and finds the next run by itself', async () => {
    const { page, server } = await openPage(stillViewModel());
    await page.locator('#new-game').click();
    await server.close();
    await page.getByText('Waiting for pixelrig').waitFor();
    expect(await page.locator('#settings').isVisible()).toBe(false);
    const viewModel = stillViewModel();
    viewModel.launch('mines');
    const next = await serveBench(viewModel, { port: Number(new URL(server.url).port) });
    onTestFinished(() => next.close());
    await page.getByRole('heading', { name: 'Minesweeper' }).waitFor();
    expect(await page.getByText('Waiting for pixelrig').isVisible()).toBe(false);
  });

  test('it is one screen on a projector, and a phone shows the LEDs and the stick together', async () => {
    const viewModel = stillViewModel();
    viewModel.launch('mines', { level: 'advanced' });
    const { page } = await openPage(viewModel);
    const overflow = () =>
      page.evaluate(() => [
        document.documentElement.scrollWidth - innerWidth,
        document.documentElement.scrollHeight - innerHeight,
      ]);
    for (const [width, height] of [
      [1920, 1080],
      [1280, 720],
      [1024, 768],
    ]) {
      await page.setViewportSize({ width, height });
      await eventually(overflow).toEqual([0, 0]);
    }
    await page.setViewportSize(PHONE);
    for (const part of ['#leds', '#board-pane', '#stick', '#hand'])
      await eventually(() => isOnScreen(page, part)).toBe(true);
    await page.setViewportSize({ width: 360, height: 740 });
    await eventually(async () => (await overflow())[0]).toBe(0);
  });
});
