import { expect, onTestFinished, test, vi } from 'vitest';
import { KINDS } from '../../../src/parts/kinds.ts';
import { BOARDS, connect, noise, rigOf } from './fixture.ts';

test('a part that has a display of its own is not taken for the matrix', async () => {
  const rig = { ...rigOf(8, 8), scoreboard: {} };
  const board = BOARDS.virtual({ rig });
  const openDisplay = vi.fn();
  KINDS.unshift({ section: 'scoreboard', find: (rig) => rig.scoreboard, pins: () => [], driver: { openDisplay } });
  onTestFinished(() => void KINDS.shift());
  const { link, show, bytesOf } = await connect(board, rig);
  const frame = noise(rig)();
  await show(frame);
  expect([link.info.driver, board.ledBytes()]).toEqual(['packed', bytesOf(frame)]);
  expect(openDisplay).not.toHaveBeenCalled();
});
