// A game that was written for an earlier release may use a name that a later one has taken.
import { beforeEach, expect, test, vi } from 'vitest';
import { finish } from '../../src/core/thinking.ts';
import { Round } from '../../src/engine/round.ts';
import { findGame } from '../../src/user-games/catalogue.ts';
import { ADDED_METHODS, ADDED_VALUES } from '../../src/user-games/game-contract.ts';
import { saveGame } from './game-files.ts';

const MATRIX = { width: 8, height: 8 };
let warnings: string[];

beforeEach(() => {
  warnings = [];
  const spy = vi.spyOn(console, 'warn').mockImplementation((text) => warnings.push(text));
  return () => spy.mockRestore();
});

async function start(members: string) {
  const { game } = await findGame(saveGame(members));
  return { game, round: new Round({ game, options: {}, seed: 1, matrix: MATRIX }) };
}

const ADDED = [...Object.keys(ADDED_VALUES), ...Object.keys(ADDED_METHODS)];

test('each added member may hold something else, which the game still reads', async () => {
  const own = ADDED.map((name) => `${name}: { x: 7 }`).join();
  const { game, round } = await start(`${own}, step(state) { state.score = this.position.x; }`);
  round.tick([]);
  expect(round.state.score).toBe(7);
  expect(ADDED.filter((name) => game[name] !== undefined)).toEqual([]);
  expect(warnings).toEqual(ADDED.map((name) => expect.stringMatching(`game.ts: In ${name}, .* ignores ${name}\\.`)));
});

test.each([
  ['position', 'position: (x, y) => ({ x, y })', /In what position returns, it is wrong/],
  ['clockTicks', 'clockTicks: (state) => state.no.such', /game\.ts, line 4: Cannot read/],
  ['demoOptions', 'demoOptions: () => ({ a: 1 })', /no setting "--a"/],
])('a method of its own that is named %s is dropped when it first fails', async (name, member, warning) => {
  const { game, round } = await start(member);
  expect([game[name](round.state), game[name], warnings]).toEqual([
    undefined,
    undefined,
    [expect.stringMatching(warning)],
  ]);
});

test('a status gets the art and the dragon that it asks for, and keeps playing with an `art` or a `dragon` of its own', async () => {
  const statusWith = async (art, dragon) => {
    const board = { width: 1, height: 1, cells: [{ colour: 1, art }], dragon };
    const { game, round } = await start(
      `status: () => (${JSON.stringify({ board, legend: [{ colour: 1, label: 'x', art }] })})`,
    );
    round.tick([]);
    return game.status(round.state);
  };
  const dragon = { body: [{ x: 0, y: 0 }], heading: 'up', colour: 255, speed: 4 };
  expect(await statusWith('rock', dragon)).toMatchObject({ board: { cells: [{ art: 'rock' }], dragon } });
  expect(warnings).toEqual([]);
  expect(await statusWith('toString', { hunger: 3 })).toEqual({
    board: { width: 1, height: 1, cells: [{ colour: 1 }] },
    legend: [{ colour: 1, label: 'x' }],
  });
  expect(warnings).toEqual([expect.stringMatching(/ignores art/), expect.stringMatching(/ignores dragon/)]);
});

test('a getter that cannot be read before the game starts is ignored', async () => {
  const { round } = await start('get position() { return this.state.player; }');
  expect([round.over, warnings]).toEqual([false, [expect.stringMatching(/line 4: .*ignores position/)]]);
});

test('the added fields of a status and a hint are left out when they do not fit, with one warning each', async () => {
  const { game, round } = await start(`
    status: () => ({ board: { width: 2, height: 1, cells: [{ colour: 1, mark: true }, { colour: 2, mark: 'mine' }] } }),
    *hint() { return { text: 'Dig', cited: 'page 3' }; }`);
  round.tick([]);
  expect(game.status(round.state).board.cells).toEqual([{ colour: 1 }, { colour: 2, mark: 'mine' }]);
  expect(finish(game.hint(round.state))).toEqual({ text: 'Dig' });
  expect(warnings).toEqual([expect.stringMatching(/ignores mark/), expect.stringMatching(/ignores cited/)]);
});
