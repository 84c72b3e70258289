import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { pace } from '../../../src/attach/pace.ts';
import { createAvrBoard } from '../../../src/virtual/avr/avr-board.ts';
import { serveBoard } from '../../../src/virtual/serve-board.ts';
import { rigOf } from '../../board/link/fixture.ts';

const SCRIPT = fileURLToPath(new URL('../fixtures/ordinary-script.cjs', import.meta.url));
const PATIENCE = { timeout: 60_000 };

test('an ordinary johnny-five and node-pixel script runs unchanged on uno.hex', async () => {
  const board = createAvrBoard({ rig: rigOf(8, 8, { matrix: { serpentine: false } }) });
  const server = await serveBoard(board, 0);
  const pacing = pace(board.clock);
  const script = spawn(process.execPath, [SCRIPT, String(server.port)]);
  onTestFinished(async () => {
    script.kill('SIGKILL');
    await server.close();
    await pacing.stop();
  });
  let output = '';
  for (const stream of [script.stdout, script.stderr]) {
    stream.on('data', (text) => {
      output += text;
    });
  }
  const says = (what: object) => expect.poll(() => output, PATIENCE).toContain(JSON.stringify(what));
  const redPlaces: number[] = [];
  board.listen(() => redPlaces.push(board.leds().pixels.indexOf(0xff0000)));

  board.setStick(321, 512);
  await says({ sensor: 321 });
  board.setButton(true);
  await says({ button: 'press' });
  board.setButton(false);
  await says({ button: 'release' });
  // Proximity would stop for good if one of its pings were lost in a show.
  for (const cm of [10, 20, 30, 40, 50, 60, 70, 80]) {
    board.setDistance(cm);
    await says({ cm });
  }
  expect(redPlaces.length).toBeGreaterThan(3);
  expect(redPlaces).toEqual(redPlaces.map((_, show) => (show + 1) % 64));

  script.stdin.write('\n');
  await says({ duty: 200 });
  expect(board.ledBytes()).toEqual(new Uint8Array(192));
  expect(board.measurements()).toMatchObject({ pulseViolations: 0, overrunBytes: 0 });
});
