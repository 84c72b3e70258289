import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pngOf } from '../../images/png.ts';
import { cli, scratchFolder, startCli } from '../../support/cli.ts';

test('the example stand runs, and --json gives its tally', async () => {
  const run = await cli(['stand', 'examples/stand.yaml', '--board', 'virtual', '--seconds', '0.5', '--json']);
  expect([run.status, run.json()]).toEqual([0, { rounds: 0, abandoned: 0, timedOut: 0 }]);
});

test('a stand that is stopped while it waits for its board ends as usual', async () => {
  const { child, output, ended } = startCli(['stand', '--wait', '--port', join(scratchFolder(), 'tty'), '--json']);
  await once(child.stderr, 'data');
  child.kill('SIGTERM');
  expect([await ended, JSON.parse(output.stdout).rounds]).toEqual([0, 0]);
  expect(output.stderr).toMatch(/^Waiting for the board\. .*tty is not there/);
});

test('display --json gives the frames that the board showed', async () => {
  const path = join(scratchFolder(), 'dot.png');
  writeFileSync(path, pngOf('W'));
  const run = await cli(['display', path, '--board', 'virtual', '--seconds', '0.3', '--json']);
  expect([run.status, Object.keys(run.json())]).toEqual([0, ['frames']]);
  expect(run.json().frames).toBeGreaterThan(0);
});
