import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { ROOT, scratchFolder } from '../../support/cli.ts';

const PATIENCE_MS = 1_200_000;

async function soak(hours: number, board: 'stub' | 'model') {
  const args = ['--expose-gc', '--import', 'tsx', 'test/support/stand-soak.ts', String(hours), board];
  const env = { ...process.env, PIXELRIG_HOME: scratchFolder() };
  const found = JSON.parse((await promisify(execFile)(process.execPath, args, { cwd: ROOT, env })).stdout);
  // With no settings.json in the folder, no visitor has changed anything that lasts.
  expect(found).toMatchObject({
    lateDemos: 0,
    errors: [],
    wrongTables: [],
    wrongNames: [],
    folder: ['recent', 'scores', 'seen-boards.json'],
  });
  return found;
}

// Eight hours through the link would take several minutes, and soak.test.ts already gives the link that long.
test(
  '8 simulated hours of visitors and lost boards: the demo returns, no score is lost, and nothing grows',
  async () => {
    const found = await soak(8, 'stub');
    expect(Object.keys(found.leftIn)).toEqual(expect.arrayContaining(['playing', 'over']));
    expect(found.faults).toBeGreaterThan(120);
    expect(found.finished).toBeGreaterThan(300);
    expect(found.abandoned).toBeGreaterThan(30);
    expect(found.named).toBeGreaterThan(0);
    expect(found.last.heapBytes / found.first.heapBytes).toBeLessThan(1.1);
    // Two days' tables for five games, ten recordings, the list of boards and two folders.
    expect(found.last.files).toBeLessThanOrEqual(113);
    expect(found.last.bytes).toBeLessThan(5_000_000);
  },
  PATIENCE_MS,
);

test(
  'the same holds for a quarter of an hour on the virtual board, with unplugs and resets',
  async () => {
    const found = await soak(0.25, 'model');
    expect(found.faults).toBeGreaterThan(3);
    expect(found.finished).toBeGreaterThan(0);
  },
  PATIENCE_MS,
);
