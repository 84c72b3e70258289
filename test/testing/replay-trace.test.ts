import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { GREEN, RED } from '../../src/core/colour.ts';
import { LOSS_MELODY } from '../../src/core/tone.ts';
import { shippedRig } from '../../src/rig-file/rig-file.ts';
import { createVirtualBoard, readLog, replayTrace, script } from '../../src/testing.ts';
import { createAvrBoard } from '../../src/virtual/avr/avr-board.ts';
import { scratchFolder } from '../support/cli.ts';
import { dragonGestures, losingMinesGestures } from '../support/gestures.ts';

const MINES = { game: 'mines', seed: 7 };
const waves = ({ intents }) => intents.filter(({ wave }) => wave).length;

function logOf(text: string, options) {
  const path = join(scratchFolder(), 'log.txt');
  writeFileSync(path, text);
  return readLog(path, options);
}

test('a script loses a game: the LEDs show green and then red, and the buzzer plays the losing melody', async () => {
  const run = await replayTrace({ ...MINES, script: losingMinesGestures(MINES) });
  expect(run.outcome).toBe('lost');
  const firstWith = (colour: number) => run.frames.findIndex(({ pixels }) => pixels.includes(colour));
  expect(firstWith(GREEN)).toBeGreaterThan(0);
  expect(firstWith(RED)).toBeGreaterThan(firstWith(GREEN));
  const notes = LOSS_MELODY.filter(({ hertz }) => hertz > 0);
  expect(run.tones.slice(-notes.length)).toEqual(
    notes.map(({ hertz, ticks }) => ({ hertz: expect.closeTo(hertz, -0.6), ticks: expect.closeTo(ticks, -0.5) })),
  );
});

test('a run ends if the board is lost for good during the last melody', async () => {
  const board = createVirtualBoard();
  const stopListening = board.listen(() => {
    if (!board.leds().pixels.includes(RED)) return;
    stopListening();
    board.clock.after(100, () => board.inject({ type: 'unplug' }));
  });
  expect((await replayTrace({ ...MINES, board, script: losingMinesGestures(MINES) })).outcome).toBe('lost');
});

test('the same script gives the same run', async () => {
  const play = () => replayTrace({ ...MINES, script: script().push('left', 2).wave().push('up').press() });
  expect(await play()).toEqual(await play());
});

test.each([2, 5, 10, 14])(
  'in a log of %i readings a second, a lone spike is no wave and two readings are one',
  async (rate) => {
    const log = (pattern: string) =>
      logOf([...pattern.repeat(5)].map((mark) => (mark === 'h' ? '8 cm' : '60 cm')).join('\n'), { rate });
    expect(waves(await replayTrace({ ...MINES, distance: await log('...h...') }))).toBe(0);
    expect(waves(await replayTrace({ ...MINES, distance: await log('...hh..') }))).toBe(5);
  },
);

test('a stick wire that is loose gives no move, and the player is told', async () => {
  const board = createVirtualBoard();
  board.inject({ type: 'loose-stick-wire' });
  const run = await replayTrace({ ...MINES, board, seconds: 3 });
  expect([run.intents, run.notices]).toEqual([[], [expect.stringMatching(/x axis .* Check its wires/)]]);
});

test("the games run on node-pixel's stock hex at 8×8, with the button for the wave", async () => {
  const stock = () => createAvrBoard({ rig: shippedRig('uno-8x8'), firmware: 'node-pixel' });
  const mines = await replayTrace({
    ...MINES,
    options: { level: 'fit' },
    board: stock(),
    script: script().press().wait(0.4),
  });
  expect(mines.score).toBeGreaterThan(0);
  expect(mines.frames.some(({ pixels }) => pixels.some((colour) => colour > 0 && (colour & 0xff00ff) === 0))).toBe(
    true,
  );

  const setup = { game: 'dragon', seed: 1, options: { width: 8, height: 8, speed: 3 } };
  const dragon = await replayTrace({
    ...setup,
    board: stock(),
    script: dragonGestures(setup, ({ state }) => state.score > 1),
  });
  expect(dragon.score).toBeGreaterThan(1);
});

test('bad options, an unknown game and a log of the wrong kind are refused', async () => {
  await expect(replayTrace({ game: 'mines', options: { levle: 'fit' } })).rejects.toThrow(/Did you mean --level/);
  await expect(replayTrace({ game: 'chess' })).rejects.toThrow(/no game called "chess"/);
  await expect(replayTrace({ ...MINES, script })).rejects.toThrow(/needs a script/);
  await expect(replayTrace({ ...MINES, seed: 0.5 })).rejects.toThrow(/seed cannot be 0\.5/);
  const stick = await logOf('X:512 Y:512\nX:512 Y:512\n', { rate: 20 });
  await expect(replayTrace({ ...MINES, distance: stick })).rejects.toThrow(/needs a distance log/);
});

test('a log for a part that the rig lacks is named in the notices', async () => {
  const distance = await logOf('60 cm\n8 cm\n8 cm\n60 cm\n', { rate: 10 });
  const board = createVirtualBoard({ rig: { ...shippedRig('uno-8x8'), sensor: undefined } });
  const { notices } = await replayTrace({ ...MINES, board, distance });
  expect(notices).toContain('The distance log moves nothing, since the rig has no sensor.');
  expect((await replayTrace({ ...MINES, distance })).notices).toEqual([]);
});
