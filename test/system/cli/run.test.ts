import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { pace } from '../../../src/attach/pace.ts';
import { BARE_RIG } from '../../../src/scripts/run/running-script.ts';
import { createVirtualBoard } from '../../../src/testing.ts';
import { serveBoard } from '../../../src/virtual/serve-board.ts';
import { cli, scratchFolder, startCli } from '../../support/cli.ts';

function saved(name: string, text: string) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, text);
  return path;
}

/** The body starts on line 3. */
const program = (body: string, options = '') =>
  saved(
    'app.js',
    `const five = require('johnny-five');\nnew five.Board({ debug: false, ${options} }).on('ready', function () {\n${body}\n});`,
  );
const eventually = (check) => vi.waitFor(check, { timeout: 120_000, interval: 50 });

test('--json gives the parts and the output, with arguments, a twin of our own and lines for the REPL', async () => {
  const app = program(`console.log(process.argv.slice(2).join()); this.repl.inject({ led: new five.Led(13) });
    this.i2cConfig(); this.i2cReadOnce(0x42, 1, ([byte]) => { console.error(byte); setTimeout(process.exit, 500); });`);
  const wire = saved('chip.ts', 'export default [(b: any) => b.joinI2c(0x42, { write() {}, read: () => 7 })];');
  const { status, json } = await cli(['run', app, '--wire', wire, '--json', '--', '--json', 'x'], {
    input: 'led.on().isOn\n',
  });
  expect([status, json().board, json().parts]).toEqual([
    0,
    'virtual',
    [{ kind: 'led', pins: [13], state: { level: 1 } }],
  ]);
  expect(json().output.split('\n').toSorted()).toEqual(['', '--json,x', '7', 'true']);
});

test('a port that is not there gives a virtual board, whose changes are printed until --seconds', async () => {
  const app = program("new five.Led(13).on(); this.on('exit', () => console.log('bye'));", "port: '/dev/ttyUSB-none'");
  const { status, stdout, stderr } = await cli(['run', app, '--seconds', '0.2']);
  expect([status, stdout]).toEqual([0, 'bye\n']);
  expect(stderr).toMatch(/which is not there\. This is a virtual board.*Led on D13: on/s);
});

test("process.exit ends the script with its code, and the script's `catch` is not heard", async () => {
  const app = program(
    "try { console.log('a'); process.exit(3); } catch { console.log('b'); process.exit(4); }",
    'repl: false',
  );
  expect(await cli(['run', app, '--board', 'virtual'])).toMatchObject({ status: 3, stdout: 'a\n', stderr: '' });
});

test('a rejected promise fails the command with its line', async () => {
  const { status, json } = await cli([
    'run',
    program("Promise.reject(new Error('No'));"),
    '--board',
    'virtual',
    '--json',
  ]);
  expect([status, json().error]).toEqual([1, expect.stringMatching(/app\.js, line 3: No\.$/)]);
});

test('a script that calls openRig ends when it closes the rig', async () => {
  const app = saved(
    'app.ts',
    `import five from 'johnny-five'; import { openRig } from 'pixelrig/rig';
    const rig = await openRig({ board: 'serial' }); new five.Servo(9).to(45); await new Promise((done) => setTimeout(done, 200)); await rig.close();`,
  );
  const { status, json } = await cli(['run', app, '--board', 'virtual', '--json']);
  expect([status, json().parts.at(-1)]).toEqual([0, { kind: 'servo', pins: [9], state: { degrees: 45 } }]);
});

test('on a port, the pins come back after a reset, and Ctrl-C runs `exit` and releases them', async () => {
  const uno = createVirtualBoard({ rig: BARE_RIG });
  const server = await serveBoard(uno, 0);
  const pacing = pace(uno.clock);
  onTestFinished(() => server.close().then(pacing.stop));
  const app = program("new five.Led(6).on(); this.on('exit', () => console.log('bye'));");
  const { child, output, ended } = startCli(['run', app, '--port', server.address]);
  await eventually(() => expect(uno.pin(6).duty).toBe(1));
  uno.inject({ type: 'reset' });
  expect(uno.pin(6).duty).toBe(0);
  await eventually(() => expect([uno.pin(6).duty, output.stderr]).toEqual([1, expect.stringContaining('is back')]));
  child.kill('SIGINT');
  expect([await ended, output.stdout, uno.pin(6).driven]).toEqual([0, 'bye\n', false]);
});
