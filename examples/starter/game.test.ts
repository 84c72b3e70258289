// Each test moves the controls of a virtual rig, so it needs no board.
import { replayTrace, script } from 'pixelrig/testing';
import { expect, test } from 'vitest';
import game from './game.ts';

test('digging on the treasure scores', async () => {
  const run = await replayTrace({ game, script: script().push('right', 2).push('down').wave() });
  expect([run.outcome, run.score]).toEqual(['playing', 1]);
  // A mistake in drawing would be listed here.
  expect(run.notices).toEqual([]);
});

test('digging anywhere else loses', async () => {
  const run = await replayTrace({ game, script: script().push('right').wave() });
  expect(run.outcome).toBe('lost');
});
