// What someone at the command line reads when a board will not start. A virtual board stands behind a TCP port, at real
// time. The fourth such error, a flash over a pty, is with the other pty tests in attach-serial.test.ts.
import { expect, onTestFinished, test } from 'vitest';
import { pace } from '../../src/attach/pace.ts';
import { shippedRig } from '../../src/rig-file/rig-file.ts';
import { createModelBoard } from '../../src/virtual/model/model-board.ts';
import { serveBoard } from '../../src/virtual/serve-board.ts';
import { cli } from '../support/cli.ts';

async function failure(command: string[], { firmware = undefined, fault = undefined }) {
  const board = createModelBoard({ rig: shippedRig(), firmware });
  if (fault) board.inject({ type: fault });
  const server = await serveBoard(board, 0);
  const pacing = pace(board.clock);
  onTestFinished(() => server.close().then(pacing.stop));
  const { status, stderr, json } = await cli([...command, '--port', server.address, '--json']);
  expect(status, stderr).toBe(1);
  expect(stderr).toContain(`${json().error} ${json().remedy}`);
  return json();
}

test('silence after a verified flash is blamed on the chip', async () => {
  const { error, remedy } = await failure(['flash'], { firmware: 'blink', fault: 'silent-clone' });
  expect(error).toContain('read back correctly, but it does not answer');
  expect(remedy).toMatch(/^Flashing again will not help.*LGT8F328P/);
});

test('a line that spoils 3% of its bytes is blamed on the cable', async () => {
  const { error, remedy } = await failure(['play', 'mines'], { fault: 'noisy-line' });
  expect(error).toContain('damaged');
  expect(remedy).toContain('cable');
  expect(remedy).not.toContain('pixelrig flash');
});

test('a sketch that prints text is quoted', async () => {
  const { error, remedy } = await failure(['pattern', 'corners'], { firmware: 'print-57600' });
  expect(error).toMatch(/another sketch, which prints text, such as ".+"/);
  expect(remedy).toContain('pixelrig flash');
});
