import { expect, test } from 'vitest';
import { ControlState } from '../../src/controls/control-state.ts';
import { messageOf } from '../../src/core/errors.ts';
import { createRandom } from '../../src/core/random.ts';
import { DEFAULT_STICK, DEFAULT_WAVE } from '../../src/core/sample.ts';
import { ticksIn } from '../../src/core/time.ts';
import { Engine } from '../../src/engine/engine.ts';
import { toy } from './toy-game.ts';

const probe = {
  ...toy,
  live: true,
  step(state, { live, intents }) {
    state.live = { ...live, stick: live.stick };
    state.got.push(...intents.map(({ type }) => type));
  },
};

const stick = (x, y = 512) => ({ type: 'stick', x, y });
const button = (pressed) => ({ type: 'button', pressed });

function setUp(game = probe, before = []) {
  const controls = new ControlState({
    stick: DEFAULT_STICK,
    wave: DEFAULT_WAVE,
    inputs: { dial: 'analog', fire: 'button' },
  });
  const engine = new Engine({
    games: [game],
    matrix: { width: 16, height: 16 },
    controls,
    preferences: { brightness: 1, muted: false, options: {} },
    random: createRandom(1),
    onError: messageOf,
  });
  const hold = (seconds, samples = [], keys = []) => {
    for (const sample of samples) controls.feed(sample);
    for (let i = 0; i < Math.max(1, ticksIn(seconds)); i++) engine.tick(i ? [] : keys);
    return engine.round?.state.live;
  };
  hold(0.5, [stick(512), ...before]);
  engine.launch({ game, options: {}, piloted: false });
  hold(0.1, [stick(512)]);
  return { engine, hold };
}

test('the stick has a dead zone, and reaches 1', () => {
  const { hold } = setUp();
  expect([550, 798, 1023, 0].map((x) => hold(0, [stick(x)]).stick.x)).toEqual([0, 0.5, 1, -1]);
});

test('the button is seen while it is down, even for less than a tick, and the game gets no live intent', () => {
  const { engine, hold } = setUp();
  expect([hold(0, [button(true)]), hold(0, [button(false)])].map((live) => live.button)).toEqual([true, false]);
  expect([hold(0, [button(true), button(false)]), hold(0)].map((live) => live.button)).toEqual([true, false]);
  expect(engine.round.state.got).not.toContain('live');
});

test('a named input is 0 until it reports, and one that reported before the round keeps its value', () => {
  const { hold } = setUp(probe, [{ type: 'input', name: 'dial', value: 0.7 }]);
  expect(hold(0).inputs).toEqual({ dial: 0.7, fire: 0 });
  expect(hold(0, [{ type: 'input', name: 'fire', value: 1 }]).inputs).toEqual({ dial: 0.7, fire: 1 });
});

test('a long hold pauses a live game, but not while the player steers', () => {
  const { engine, hold } = setUp();
  hold(2.5, [button(true)]);
  hold(4, [stick(1023)]);
  hold(2.5, [stick(512)]);
  expect(engine.screen().mode).toBe('playing');
  hold(1);
  expect(engine.screen().mode).toBe('paused');
  hold(0.1, [button(false)]);
  expect(hold(0.1, [], [{ type: 'resume' }]).button).toBe(false);
});

test('the keys hold a control until the rig moves it', () => {
  const { hold } = setUp();
  expect(hold(1, [stick(515)], [{ type: 'live', stick: { x: 0, y: -1 } }]).stick).toEqual({ x: 0, y: -1 });
  expect(hold(0, [stick(1023)]).stick.x).toBe(1);
});

test('a game that reads the live controls without asking is told what to add', () => {
  expect(setUp({ ...probe, live: false }).engine.screen().error).toMatch(/needs `live: true`/);
});

test('attract mode goes on without a game that throws in it', () => {
  const { engine, hold } = setUp();
  engine.games = [{ ...toy, id: 'bad', step: () => JSON.parse('') }, toy];
  engine.home();
  hold(31);
  expect(engine.screen().menu.note).toMatch(/JSON/);
  hold(30);
  expect(engine.screen()).toMatchObject({ mode: 'attract', round: { game: 'toy' } });
});
