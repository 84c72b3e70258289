// A visitor with no screen and no keyboard: every move goes in by the rig's parts, and is checked on its LEDs.
import { expect, onTestFinished, test } from 'vitest';
import { attachVirtual } from '../../src/attach/attach-virtual.ts';
import { moved } from '../../src/core/grid.ts';
import { GameLoop } from '../../src/play/game-loop.ts';
import { menuOn } from '../../src/play/menu-games.ts';
import { loadStand } from '../../src/play/stand-file.ts';
import { rigFrom, shippedRig } from '../../src/rig-file/rig-file.ts';
import { createVirtualBoard, frameToText } from '../../src/testing.ts';
import { builtInGame } from '../../src/user-games/catalogue.ts';
import { scratchStore } from '../support/set-up.ts';

const DIGITS = [
  '### .#. ### ### #.# ### ### ### ### ###',
  '#.# ##. ..# ..# #.# #.. #.. ..# #.# #.#',
  '#.# .#. ### .## ### ### ### ..# ### ###',
  '#.# .#. #.. ..# ..# ..# #.# .#. #.# ..#',
  '### ### ### ### ..# ### ### .#. ### ###',
].map((row) => row.split(' '));

/** The lit part of a picture, cut from its dark margin. */
function shapeOf(rows: readonly string[]): string[] {
  const lit = rows.map((row) => row.replace(/[^.]/g, '#'));
  const used = lit.filter((row) => row.includes('#'));
  const left = Math.min(...used.map((row) => row.indexOf('#')));
  const right = Math.max(...used.map((row) => row.lastIndexOf('#')));
  return lit.slice(lit.indexOf(used[0]), lit.lastIndexOf(used.at(-1)) + 1).map((row) => row.slice(left, right + 1));
}

/** The number that the LEDs show, if they show nothing else. */
function numberIn(shape: readonly string[]): number | undefined {
  const shapeFor = (number: number) => DIGITS.map((row) => [...String(number)].map((digit) => row[digit]).join('.'));
  return Array.from({ length: 100 }, (_, number) => number).find((number) => `${shapeFor(number)}` === `${shape}`);
}

async function standOn(rig) {
  const board = createVirtualBoard({ rig });
  const attached = await attachVirtual(board, board.rig);
  const store = scratchStore();
  const { stand } = await loadStand(undefined, { width: rig.matrix.width, height: rig.matrix.height });
  const loop = new GameLoop({ board: attached, ...menuOn(attached, [], stand), seed: 1, store });
  onTestFinished(() => {
    loop.stop();
    return attached.close();
  });
  const wait = (seconds: number) => board.clock.advance(1000 * seconds);
  async function hold(seconds: number, on: () => void, off: () => void) {
    on();
    await wait(seconds);
    off();
    await wait(0.1);
  }
  const visitor = {
    wait,
    sees: () => shapeOf(frameToText(board.leds()).split('\n')),
    async push(directions: string) {
      for (const direction of directions.split(' ').filter(Boolean)) {
        const { x, y } = moved({ x: 0, y: 0 }, direction);
        await hold(
          0.1,
          () => board.setStick(512 + 500 * x, 512 + 500 * y),
          () => board.setStick(512, 512),
        );
      }
    },
    wave: (seconds = 0.3) =>
      hold(
        seconds,
        () => board.setDistance(8),
        () => board.setDistance(null),
      ),
    async press() {
      await hold(
        0.1,
        () => board.setButton(true),
        () => board.setButton(false),
      );
      await wait(0.3);
    },
    act: () => (rig.sensor ? visitor.wave() : visitor.press()),
    /** The test, unlike the visitor, may look into the game for a cell to walk to. */
    walkTo(find: (state) => number) {
      const { state } = loop.engine.round;
      const cell = find(state);
      const [dx, dy] = [(cell % 8) - state.cursor.x, (cell >> 3) - state.cursor.y];
      return visitor.push(
        (dx < 0 ? 'left ' : 'right ').repeat(Math.abs(dx)) + (dy < 0 ? 'up ' : 'down ').repeat(Math.abs(dy)),
      );
    },
  };
  await wait(1);
  return { visitor, engine: loop.engine, store };
}

test.each(['uno-8x8', 'uno-max7219'])('on %s a visitor goes from the demo to a named score', async (name) => {
  const { visitor, engine, store } = await standOn(shippedRig(name));
  expect(engine.mode).toBe('attract');
  await visitor.push('up');
  expect(visitor.sees()).toEqual(shapeOf(builtInGame('dragon').icon));
  await visitor.push('down');
  expect(visitor.sees()).toEqual(shapeOf(builtInGame('mines').icon));
  await visitor.press();
  await visitor.act();
  await visitor.walkTo(({ field }) => field.layout.indexOf(1));
  await visitor.act();
  await visitor.wait(3.2);

  const score = numberIn(visitor.sees());
  expect(score).toBeGreaterThanOrEqual(9);
  await visitor.wait(1.5);
  expect([numberIn(visitor.sees()), engine.mode]).toEqual([score, 'over']);
  await visitor.wait(2.5);
  await visitor.push('up right up up up up right up right');
  expect(store.scores()).toMatchObject([{ game: 'mines', variant: 'fit 8×8, no guess', name: 'ADA', score }]);
});

test('a cursor that rests on a number brings a hand and then the digit, until the visitor has held a hand there', async () => {
  const { visitor, engine } = await standOn(shippedRig('uno-8x8'));
  await visitor.push('up down right');
  await visitor.wave();
  await visitor.walkTo(({ cells }) => cells.indexOf(2));
  await visitor.wait(2);
  expect(visitor.sees().slice(2, 4)).toEqual(['..#.#.#', '#.#####']);
  await visitor.wait(1.3);
  expect(numberIn(visitor.sees())).toBe(2);
  await visitor.wave(1);
  await visitor.walkTo(({ cells }) => cells.indexOf(1));
  await visitor.wait(3.3);
  expect([numberIn(visitor.sees()), engine.mode]).toEqual([undefined, 'playing']);
});

test('a Pong that is chosen with a wave and then left is no high score', async () => {
  const { visitor, engine, store } = await standOn(shippedRig('uno-8x8'));
  await visitor.push('up down down down');
  await visitor.wave(0.8);
  while (!engine.round.over) await visitor.wait(1);
  const { round } = engine.screen();
  expect([round.game, round.score > 0, store.scores()]).toEqual(['pong', true, []]);
  expect(round.practice).toMatch(/no control was touched/);
});

test.each([
  [{ joystick: {}, sensor: {} }, 8, 'dragon mines mosaic pong flight'],
  [{ pad: {} }, 8, 'dragon mines mosaic pong'],
  [{ sensor: {} }, 8, 'dragon mines mosaic flight'],
  [{ joystick: {}, sensor: {} }, 1, 'dragon mines mosaic'],
])('with %j and %d rows a stand offers %s', async (parts, height, ids) => {
  const { engine } = await standOn(rigFrom({ matrix: { width: 32, height }, ...parts }));
  expect(engine.stand.games.map(({ game }) => game.id).join(' ')).toBe(ids);
});

test('how to play names the arrow buttons of a pad, and no button that the rig lacks', async () => {
  const { engine } = await standOn(rigFrom({ matrix: { width: 8, height: 8 }, pad: {} }));
  engine.wake();
  expect(engine.screen().howToPlay.controls.map(({ rig }) => rig)).toEqual([
    'Arrow buttons up or down',
    'Arrow buttons right',
  ]);
});
