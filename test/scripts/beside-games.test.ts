import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { attachVirtual } from '../../src/attach/attach-virtual.ts';
import { recentRecordings } from '../../src/recordings/recording-files.ts';
import { rigOn } from '../../src/scripts/rig-on.ts';
import { openStore } from '../../src/store/store.ts';
import { createVirtualBoard, replay } from '../../src/testing.ts';
import { scratchFolder } from '../support/cli.ts';

/** Scores, gives a cue and wins once the input `lean` is past a half. */
const lean = {
  id: 'lean',
  title: 'Lean',
  live: true,
  start: () => ({ outcome: 'playing', score: 0 }),
  step(state, { live, cue }) {
    if (!(live.inputs.lean > 0.5)) return;
    cue('rumble', live.inputs.lean);
    Object.assign(state, { outcome: 'won', score: 3 });
  },
  draw() {},
};

async function open() {
  vi.stubEnv('PIXELRIG_HOME', scratchFolder());
  onTestFinished(() => void vi.unstubAllEnvs());
  const board = createVirtualBoard();
  const [told, events, loads] = [[], [], []];
  const tell = (text) => told.push(text);
  const whileLoading = (work) => loads[loads.push(work) - 1];
  const rig = rigOn(await attachVirtual(board, board.rig), { store: openStore(tell), tell, whileLoading });
  onTestFinished(async () => void (await rig.close()));
  rig.on('game', (event) => events.push(event));
  const pass = (durationMs) => Promise.allSettled(loads).then(() => board.clock.advance(durationMs));
  const press = async (durationMs) => {
    board.setButton(true);
    await pass(durationMs);
    board.setButton(false);
    await pass(200);
  };
  return { rig, told, events, pass, press };
}

test("a script's input reaches a game, whose cue and score it hears, and the round is recorded", async () => {
  const { rig, events, pass } = await open();
  rig.setInput('lean', 0.25);
  const played = rig.play(lean);
  await pass(200);
  rig.setInput('lean', 0.75);
  await pass(3000);
  expect(await played).toMatchObject({ outcome: 'won', score: 3 });
  const ended = { game: 'lean', score: 3, outcome: 'won' };
  expect(events).toEqual([
    { type: 'start', game: 'lean', score: 0, outcome: 'playing' },
    { type: 'cue', ...ended, name: 'rumble', value: 0.75 },
    { type: 'score', ...ended },
    { type: 'end', ...ended },
  ]);
  const [recording] = recentRecordings().map(({ path }) => readFileSync(path, 'utf8'));
  const run = await replay(recording, { game: lean, fromSamples: true });
  expect(run, run.report).toMatchObject({ matches: true, score: 3 });
  expect(run.events).toContainEqual({ tick: expect.any(Number), type: 'cue', name: 'rumble', value: 0.75 });
});

test('a menu offers the games that were named, and a held button in its first menu leaves it', async () => {
  const { rig, events, pass, press } = await open();
  const left = vi.fn();
  void rig.menu({ games: [lean, 'mines'] }).then(left);
  await pass(200);
  expect(rig.viewModel.state().games.map(({ id }) => id)).toEqual(['lean', 'mines']);
  expect(() => rig.tone(440)).toThrow('during a game');
  rig.viewModel.request({ type: 'intent', intent: { type: 'move', direction: 'down' } });
  await press(100);
  await press(1000);
  expect(left).not.toHaveBeenCalled();
  await press(1000);
  expect([left.mock.calls.length, events]).toEqual([1, []]);
  expect(() => rig.tone(440)).not.toThrow();
});

test("a visitor cannot leave a stand, its demo is not told of, and the script's signal ends it", async () => {
  const { rig, events, pass, press } = await open();
  const [left, closing] = [vi.fn(), new AbortController()];
  void rig.stand(undefined, { signal: closing.signal }).then(left);
  await pass(12_000);
  await press(1000);
  await press(1000);
  expect([left.mock.calls.length, events, rig.viewModel.state().stand.title]).toEqual([0, [], 'Come and play']);
  closing.abort();
  await pass(20);
  expect(left).toHaveBeenCalled();
});

test('a wrong input is refused, and one out of range is held within it and told of once', async () => {
  const { rig, told } = await open();
  expect(() => rig.setInput('my lean', 1)).toThrow('cannot be named "my lean"');
  expect(() => rig.setInput('lean', Number.NaN)).toThrow('cannot be NaN');
  for (const value of [-3, 1.2]) rig.setInput('lean', value);
  expect(rig.viewModel.state().readings.inputs).toEqual([{ name: 'lean', kind: 'analog', value: 1 }]);
  expect(told).toEqual([expect.stringContaining('was set to -3')]);
});
