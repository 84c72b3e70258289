import { expect, onTestFinished, test } from 'vitest';
import { attachVirtual } from '../../src/attach/attach-virtual.ts';
import { GameLoop } from '../../src/play/game-loop.ts';
import { LoopViewModel } from '../../src/play/view-model.ts';
import { rigFrom, shippedRig } from '../../src/rig-file/rig-file.ts';
import { openStore } from '../../src/store/store.ts';
import { createVirtualBoard } from '../../src/testing.ts';
import { builtInGame, GAMES } from '../../src/user-games/catalogue.ts';
import { scratchStore } from '../support/set-up.ts';

async function startLoop(store = scratchStore(), board = createVirtualBoard()) {
  const attached = await attachVirtual(board, board.rig);
  const loop = new GameLoop({ board: attached, games: GAMES, seed: 1, store });
  onTestFinished(() => {
    loop.stop();
    return attached.close();
  });
  const play = (id: string, options = {}, piloted = false) => {
    loop.engine.launch({ game: builtInGame(id), options, piloted, seed: 1 });
    return loop.lastRound;
  };
  return { board, clock: board.clock, loop, viewModel: new LoopViewModel(loop, { store }), store, play };
}

test('20 unplugs, under a new name each time, pause a dragon and lose none of its flight', async () => {
  const { board, clock, loop, play } = await startLoop();
  const round = play('dragon', { width: 64, obstacles: 0, speed: 1 });
  loop.press({ type: 'move', direction: 'right' });
  for (let unplug = 1; unplug <= 20; unplug++) {
    await clock.advance(500);
    const plugIn = board.inject({ type: 'unplug', returnsAs: `/dev/ttyACM${unplug}` });
    await clock.advance(100);
    const { ticks } = round;
    await clock.advance(20_000);
    expect([round.ticks, loop.notices.current()]).toEqual([ticks, [expect.stringMatching(/board is lost/)]]);
    plugIn();
    while (!loop.connected) await clock.advance(10);
    // With the 0.2 s that the link takes from the board's first word, this is well within a second.
    await clock.advance(300);
    expect(round.ticks - ticks).toBeGreaterThan(0);
    expect(round.ticks - ticks).toBeLessThan(10);
    expect(loop.notices.current().join()).not.toMatch(/lost/);
  }
  expect(round.state.outcome).toBe('playing');
});

test("a player's finished game is scored; a pilot's, and one that was left, are not", async () => {
  const { clock, loop, store, play } = await startLoop();
  play('dragon', { width: 4, height: 2, obstacles: 0, speed: 20 }, true);
  await clock.advance(5_000);
  expect(loop.lastRound.over).toBe(true);
  play('mines');
  play('dragon', { speed: 10 });
  loop.press({ type: 'move', direction: 'up' });
  await clock.advance(5_000);
  expect(store.scores()).toMatchObject([{ game: 'dragon', variant: 'speed 10', outcome: 'lost', seconds: 0.6 }]);
});

test('frozen, the game moves by single steps alone', async () => {
  const { clock, viewModel, play } = await startLoop();
  const round = play('mines');
  viewModel.request({ type: 'step' });
  viewModel.request({ type: 'intent', intent: { type: 'act' } });
  await clock.advance(1_000);
  expect([round.ticks, round.state.score]).toEqual([1, 0]);
  viewModel.request({ type: 'step' });
  expect([round.ticks, round.state.score > 0]).toEqual([2, true]);
});

test('a button that is let go while the game is frozen is not taken for a hold', async () => {
  const { board, clock, viewModel, play } = await startLoop();
  const round = play('mines');
  board.setButton(true);
  await clock.advance(100);
  viewModel.request({ type: 'freeze', on: true });
  board.setButton(false);
  await clock.advance(5_000);
  viewModel.request({ type: 'freeze', on: false });
  await clock.advance(1_000);
  expect([round.paused, round.state.flagsLeft]).toEqual([false, 9]);
});

test("a view's settings start a game and are remembered, and impossible ones come back as a notice", async () => {
  const { viewModel, store } = await startLoop();
  viewModel.request({ type: 'start', game: 'dragon', options: { obstacles: 99 }, pilot: false });
  expect(viewModel.state()).toMatchObject({
    screen: { mode: 'menu' },
    notices: [expect.stringMatching(/99 obstacles/)],
  });
  viewModel.request({ type: 'start', game: 'dragon', options: { obstacles: 9 }, pilot: false });
  expect([viewModel.state().screen.mode, store.settings().options]).toEqual(['playing', { dragon: { obstacles: 9 } }]);
});

const intend = (viewModel, ...types) => {
  for (const type of types) viewModel.request({ type: 'intent', intent: { type } });
};

async function inTheDemo() {
  const rig = await startLoop();
  rig.viewModel.request({ type: 'start', game: 'dragon', options: { width: 12 }, pilot: false });
  rig.loop.engine.home();
  await rig.clock.advance(31_000);
  expect(rig.viewModel.state().screen).toMatchObject({ mode: 'attract', round: { game: 'dragon' } });
  return rig;
}

test.each([0, 100])('pause, then three steps after %d ms, run three ticks, and one resume plays on', async (ms) => {
  const { clock, viewModel, play } = await startLoop();
  const round = play('mines');
  intend(viewModel, 'pause');
  if (ms) await clock.advance(ms);
  for (let i = 0; i < 3; i++) viewModel.request({ type: 'step' });
  await clock.advance(500);
  expect([round.steps, viewModel.state().screen.mode, viewModel.state().frozen]).toEqual([3, 'stepping', true]);
  intend(viewModel, 'act', 'resume');
  await clock.advance(500);
  expect([round.steps > 25, viewModel.state().screen.mode]).toEqual([true, 'playing']);
  // The key that waited for a step does not fire later.
  expect(round.state.score).toBe(0);
});

test('each request of a player ends the demo, and leaves the controls working', async () => {
  const { clock, viewModel, loop } = await inTheDemo();
  for (const type of ['mute', 'odds', 'hint', 'step', 'freeze', 'wake']) {
    viewModel.request({ type, on: true });
    expect([type, viewModel.state().screen.menu?.title]).toEqual([type, 'Choose a game']);
    intend(viewModel, 'act');
    await clock.advance(50);
    expect(viewModel.state().screen.menu.title).toBe('Dragon Warrior');
    for (let tick = 0; tick < 1800; tick++) loop.engine.tick([], []);
    expect(loop.engine.mode).toBe('attract');
  }
});

test("the demo offers the player's settings and no recording, and a click on its board only ends it", async () => {
  const { clock, viewModel } = await inTheDemo();
  expect(viewModel.state().games[0].options.width).toBe(12);
  expect([viewModel.recording(), viewModel.state().hasRecording]).toEqual([undefined, false]);
  viewModel.request({ type: 'intent', intent: { type: 'point', x: 1, y: 1 } });
  await clock.advance(50);
  intend(viewModel, 'act');
  await clock.advance(50);
  expect(viewModel.state().screen.menu.title).toBe('Choose a game');
});

test('the solver has no recording, although a game before it had', async () => {
  const { viewModel, play } = await startLoop();
  play('mines');
  expect(viewModel.recording().fileName).toBe('mines-1.jsonl');
  play('mosaic-solver');
  expect(viewModel.recording()).toBeUndefined();
});

test('a menu request names its line, so a double click changes it twice, and a stale one does nothing', async () => {
  const { clock, viewModel, loop, play } = await startLoop();
  const round = play('mines');
  loop.engine.prefer({ brightness: 0.1 });
  intend(viewModel, 'pause');
  await clock.advance(50);
  const { id, lines } = viewModel.state().screen.menu;
  const click = (label, by?) =>
    viewModel.request({ type: 'menu', menu: id, line: lines.findIndex((line) => line.label === label), by });
  click('Brightness', 1);
  click('Brightness', 1);
  click('Resume');
  intend(viewModel, 'pause');
  await clock.advance(50);
  click('New game');
  expect([loop.engine.preferences().brightness, loop.engine.round === round]).toEqual([0.2, true]);
});

test("a form's refused settings are answered in its own words, and no refusal outlives the mistake", async () => {
  const { viewModel } = await startLoop();
  const start = (obstacles, id?) => {
    viewModel.request({ type: 'start', game: 'dragon', options: { obstacles }, pilot: false, id });
    return viewModel.state();
  };
  expect(start(200, 'a')).toMatchObject({
    notices: [],
    startReply: { id: 'a', refusal: expect.stringMatching(/^200 obstacles[^-]+larger Width or Height\.$/) },
  });
  start(200);
  expect(start(2, 'b')).toMatchObject({ notices: [], startReply: { id: 'b', refusal: undefined } });
});

test('a virtual stick that a view holds over goes on working, and one that rests there by itself is a loose wire', async () => {
  const { board, clock, viewModel } = await startLoop();
  await clock.advance(500);
  viewModel.request({ type: 'stick', x: 0, y: 1 });
  await clock.advance(17_000);
  expect(viewModel.state()).toMatchObject({ notices: [], readings: { tilt: { y: 1 } } });
  viewModel.request({ type: 'stick', x: 0, y: 0 });
  await clock.advance(500);
  board.setStick(512, 1023);
  await clock.advance(17_000);
  expect(viewModel.state().notices.join()).toMatch(/Check its wires/);
});

test('a board from an earlier run is practice, at any speed, and another size is another board', async () => {
  const store = scratchStore();
  (await startLoop(store)).play('dragon');
  const { clock, loop, viewModel, play } = await startLoop(openStore(() => {}));
  play('dragon', { width: 5, height: 5 });
  expect(viewModel.state().screen.round.practice).toBeUndefined();
  play('dragon', { speed: 20 });
  loop.press({ type: 'move', direction: 'up' });
  await clock.advance(1_000);
  expect(viewModel.state().screen).toMatchObject({
    mode: 'over',
    round: { practice: expect.stringMatching(/before/) },
  });
  expect(openStore(() => {}).scores()).toEqual([]);
});

test.each(GAMES.map(({ id }) => id))('%s goes the same way whether or not a view reads it', async (id) => {
  const playFor = async (reads: boolean) => {
    const { clock, loop, viewModel, play } = await startLoop();
    const round = play(id, {}, builtInGame(id).pilot !== undefined);
    viewModel.request({ type: 'odds', on: true });
    for (let tenth = 0; tenth < 20; tenth++) {
      await clock.advance(100);
      if (!reads) continue;
      viewModel.state();
      viewModel.recording();
    }
    return {
      state: round.state,
      frame: loop.engine.frame,
      recording: viewModel.recording()?.text.split('\n').slice(1),
    };
  };
  expect(await playFor(true)).toEqual(await playFor(false));
});

test.each([
  ['has no matrix', { rig: shippedRig('firmata-stick') }],
  [
    'has a firmware that cannot drive its matrix',
    { rig: rigFrom({ board: 'firmata', matrix: { width: 8, height: 8 } }), firmware: 'standard' },
  ],
])("a rig that %s shows the game's own picture on the screen", async (_, options) => {
  const { clock, loop, viewModel, play } = await startLoop(scratchStore(), createVirtualBoard(options));
  play('dragon');
  await clock.advance(100);
  const { leds, ledGain } = viewModel.state();
  expect(leds.pixels.some((colour) => colour !== 0)).toBe(true);
  expect([leds, ledGain]).toEqual([loop.engine.frame, 1]);
});
