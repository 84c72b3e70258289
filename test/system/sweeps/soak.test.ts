import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { ROOT } from '../../support/cli.ts';

// It needs no system package, but takes too long for `npm test`.
test('8 simulated hours of attract mode, with a fault each minute, lose no game and leak nothing', async () => {
  const args = ['--expose-gc', '--import', 'tsx', 'test/support/soak.ts', '8'];
  const found = JSON.parse((await promisify(execFile)(process.execPath, args, { cwd: ROOT })).stdout);
  expect(found).toMatchObject({
    faults: 480,
    lostGames: 0,
    falseIntents: 0,
    wrongPictures: 0,
    errors: [],
    timersLeft: false,
  });
  expect(found.losses).toBeGreaterThan(200);
  expect(Object.keys(found.games).sort()).toEqual([
    'dragon',
    'effect',
    'flight',
    'mines',
    'mosaic',
    'mosaic-solver',
    'pong',
  ]);
  expect(found.last.listeners).toBe(found.first.listeners);
  expect(found.last.heapBytes / found.first.heapBytes).toBeLessThan(1.1);
}, 1_200_000);
