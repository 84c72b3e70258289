import { expect, onTestFinished, test, vi } from 'vitest';
import { pace } from '../../../src/attach/pace.ts';
import { play } from '../../../src/play/play.ts';
import { createVirtualBoard } from '../../../src/testing.ts';
import { builtInGame, findGame } from '../../../src/user-games/catalogue.ts';
import { scratchFolder } from '../../support/cli.ts';

const views = vi.hoisted(() => ({ viewModel: undefined }));
vi.mock('../../../src/views/terminal/terminal-view.ts', () => ({
  openTerminalView(viewModel) {
    views.viewModel = viewModel;
    return { close: () => Object.assign(views, { viewModel: undefined }) };
  },
}));

const PATIENCE = { timeout: 60_000 };

/** Plays on a computer whose one Uno is a virtual board. */
function playWithUno(uno, options = {}) {
  vi.stubEnv('PIXELRIG_HOME', scratchFolder());
  onTestFinished(pace(uno.clock).stop);
  return play({
    attach: { ports: uno.ports, rig: 'rigs/uno-16x16.yaml' },
    launch: { game: builtInGame('mines'), options: {}, piloted: false },
    seed: 1,
    once: false,
    terminal: true,
    interruptible: (work) => work(new AbortController().signal),
    tell: () => {},
    ...options,
  });
}

async function switchWhenOffered() {
  await vi.waitFor(() => expect(views.viewModel.state().board.offer).toBe('/dev/ttyACM0'), PATIENCE);
  views.viewModel.request({ type: 'switchBoard' });
}

test('with no Uno it plays on a virtual board, and switches to one that appears; quitting darkens it', async () => {
  const uno = createVirtualBoard();
  const plugIn = uno.inject({ type: 'unplug' });
  const played = playWithUno(uno);
  await vi.waitFor(() => expect(views.viewModel.state().board.label).toBe('Virtual board (no Uno found)'), PATIENCE);
  plugIn();
  await switchWhenOffered();
  await vi.waitFor(() => expect(uno.ledBytes().some(Boolean)).toBe(true), PATIENCE);
  await vi.waitFor(() => expect(views.viewModel.state().board.label).toBe('Uno on /dev/ttyACM0'), PATIENCE);
  views.viewModel.request({ type: 'quit' });
  expect(await played).toMatchObject({ game: 'mines', board: 'serial' });
  expect([uno.ledBytes().some(Boolean), views.viewModel]).toEqual([false, undefined]);
});

test('a switch that fails says why, and play goes on', async () => {
  const uno = createVirtualBoard();
  const plugIn = uno.inject({ type: 'unplug' });
  const played = playWithUno(uno);
  await vi.waitFor(() => expect(views.viewModel).toBeDefined(), PATIENCE);
  uno.inject({ type: 'busy' });
  plugIn();
  await switchWhenOffered();
  await vi.waitFor(() => expect(views.viewModel.state().notices.join()).toMatch(/is in use/), PATIENCE);
  views.viewModel.request({ type: 'quit' });
  expect(await played).toMatchObject({ board: 'virtual' });
});

test("what a user's game prints is a notice while the terminal view is open", async () => {
  const { game, source } = await findGame('examples/catch.ts');
  const chatty = { ...game, step: () => console.log('at', { x: 1 }) };
  const before = console;
  const played = playWithUno(createVirtualBoard(), { launch: { game: chatty, options: {}, piloted: false }, source });
  await vi.waitFor(() => expect(views.viewModel.state().notices.at(-1)).toMatch(/^at \{ x: 1 \} │ at/), PATIENCE);
  views.viewModel.request({ type: 'quit' });
  await played;
  expect(console).toBe(before);
});

test('a board that is still lost when the time is up is a failure', async () => {
  const uno = createVirtualBoard();
  const stopListening = uno.listen(() => {
    if (!uno.ledBytes().some(Boolean)) return;
    stopListening();
    uno.clock.after(100, () => uno.inject({ type: 'unplug' }));
  });
  await expect(playWithUno(uno, { terminal: false, seconds: 1 })).rejects.toThrow(/lost and did not come back/);
});
