import { expect, test } from 'vitest';
import { attachVirtual } from '../../../src/attach/attach-virtual.ts';
import { BLUE, GREEN, RED, WHITE } from '../../../src/core/colour.ts';
import { BoardError, InputError } from '../../../src/core/errors.ts';
import { rigFrom } from '../../../src/rig-file/rig-file.ts';
import { PATTERNS } from '../../../src/setup/pattern/patterns.ts';
import { showPattern } from '../../../src/setup/pattern/show-pattern.ts';
import { createModelBoard } from '../../../src/virtual/model/model-board.ts';
import { rigOf } from '../../board/link/fixture.ts';

async function attached(rig = rigOf(8, 8, { matrix: { brightness: '100%', start: 'bottom-right' } })) {
  const virtual = createModelBoard({ rig });
  return { virtual, clock: virtual.clock, board: await attachVirtual(virtual, rig) };
}

test.each(['corners', 'rainbow', 'noise'] as const)('%s counts the frames that the LEDs latched', async (name) => {
  const { virtual, clock, board } = await attached();
  let latched = 0;
  virtual.listen(() => latched++);
  const result = await clock.until(showPattern(board, PATTERNS[name], { seconds: 1 }));
  expect(result).toMatchObject({ frames: latched, errors: 0, seconds: expect.closeTo(1, 1) });
  expect(result.framesPerSecond).toBeCloseTo(latched / result.seconds);
  expect(result.framesPerSecond).toBeGreaterThan(77.3);
});

test('corners puts each colour where it says', async () => {
  const { virtual, clock, board } = await attached();
  await clock.until(showPattern(board, PATTERNS.corners, { seconds: 0.3 }));
  const { pixels } = virtual.leds();
  expect([0, 7, 56, 63, 2].map((pixel) => pixels[pixel])).toEqual([RED, GREEN, BLUE, WHITE, 0xffa000]);
});

test('with no time limit it runs until it is told to stop', async () => {
  const { clock, board } = await attached();
  const stopping = new AbortController();
  clock.after(5000, () => stopping.abort());
  const result = await clock.until(showPattern(board, PATTERNS.corners, { signal: stopping.signal }));
  expect(result.seconds).toBeCloseTo(5);
});

test('it goes on after an unplug', async () => {
  const { virtual, clock, board } = await attached();
  clock.after(100, () => clock.after(100, virtual.inject({ type: 'unplug' })));
  const result = await clock.until(showPattern(board, PATTERNS.noise, { seconds: 3 }));
  expect(result.frames).toBeGreaterThan(77.3);
  expect(result.framesPerSecond).toBeLessThan(70);
});

test('a board that stays away is a failure', async () => {
  const { virtual, clock, board } = await attached();
  clock.after(100, () => virtual.inject({ type: 'unplug' }));
  await expect(clock.until(showPattern(board, PATTERNS.noise, { seconds: 1 }))).rejects.toThrow(BoardError);
});

test('a rig with no matrix is refused', async () => {
  const { board } = await attached(rigFrom({ button: {} }));
  await expect(showPattern(board, PATTERNS.noise, { seconds: 1 })).rejects.toThrow(InputError);
});
