import { execFile, execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { attachBoard } from '../../src/attach/attach.ts';
import { pace } from '../../src/attach/pace.ts';
import { RED } from '../../src/core/colour.ts';
import { sleep } from '../../src/core/time.ts';
import { toLeds } from '../../src/parts/leds.ts';
import { shippedRig } from '../../src/rig-file/rig-file.ts';
import { createAvrBoard } from '../../src/virtual/avr/avr-board.ts';
import { serveBoard } from '../../src/virtual/serve-board.ts';
import { cli, ROOT, scratchFolder, startCli } from '../support/cli.ts';
import { optibootHex } from '../support/optiboot.ts';
import { filledFrame, scratchStore, silentLog } from '../support/set-up.ts';
import { ptyTo } from '../support/socat.ts';

const BOOTLOADER_GONE_MS = 2000;
const rig = shippedRig();
const eventually = (check) => vi.waitFor(check, { timeout: 120_000, interval: 50 });
const isLit = (uno) => uno.ledBytes().some((byte) => byte > 0);

/** An emulated Uno at real time. `plugIn` gives it a pty, and opening that resets it. */
async function emulatedUno(options = {}) {
  const uno = createAvrBoard({ rig, ...options });
  const server = await serveBoard(uno, 0);
  const pacing = pace(uno.clock);
  onTestFinished(() => server.close().then(pacing.stop));
  const path = join(scratchFolder(), 'tty');
  const plugIn = () => ptyTo(`TCP:127.0.0.1:${server.port},nodelay`, { path, connectOnOpen: true });
  return { uno, address: server.address, path, plugIn };
}

test('a new Uno is flashed through serialport and Optiboot, and then plays with no terminal and no rig', async () => {
  const { path, plugIn } = await emulatedUno({ firmware: 'blink', bootloaderHex: optibootHex() });
  const first = await plugIn();
  const flashed = await cli(['flash', '--port', path, '--json']);
  expect(flashed.json()).toMatchObject({ ok: true, board: 'serial', chip: 'ATmega328P' });
  await first.unplug();

  await plugIn();
  const played = await cli(['play', 'mines', '--port', path, '--seconds', '2', '--json']);
  expect(played.json()).toMatchObject({ board: 'serial', outcome: 'playing' });
  expect(played.json().frames).toBeGreaterThan(0);
  expect(played.stderr).toContain('pixelrig calibrate');
});

test('a flash over a pty that resets nothing blames the pty, and names the address to use', async () => {
  const { uno, address } = await emulatedUno();
  const { path } = await ptyTo(`TCP:${new URL(address).host},nodelay`);
  await sleep(uno.clock, BOOTLOADER_GONE_MS);
  const { status, stderr } = await cli(['flash', '--port', path]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/is a pty.*tcp:\/\//)]);
  expect(stderr).not.toContain('D0');
});

test("in a checkout, a script's own `new five.Board({ port })` opens the port", async () => {
  const { path, plugIn } = await emulatedUno();
  await plugIn();
  const script = `
    const five = require('johnny-five');
    new five.Board({ port: process.argv[1], repl: false, debug: false }).on('ready', () => {
      new five.Sensor('A0').once('data', (reading) => {
        console.log(reading);
        process.exit();
      });
    });`;
  const { stdout } = await promisify(execFile)(process.execPath, ['--eval', script, path], { cwd: ROOT });
  expect(Number(stdout)).toBeCloseTo(512, -1);
});

test('a port that vanishes and returns is found again, and shows the last frame', async () => {
  const { uno, path, plugIn } = await emulatedUno();
  let cable = await plugIn();
  const board = await attachBoard({ port: path, usingRig: rig, log: silentLog, store: scratchStore() });
  onTestFinished(board.close);
  const frame = filledFrame(rig.matrix, RED);
  const expectFrame = () => expect(uno.ledBytes()).toEqual(toLeds(rig.matrix, frame, 0.01).bytes);
  board.connection.show(frame, 0.01);
  await eventually(expectFrame);
  for (let count = 0; count < 3; count++) {
    await cable.unplug();
    uno.inject({ type: 'unplug' })();
    await eventually(() => expect([board.connection.info(), isLit(uno)]).toEqual([undefined, false]));
    cable = await plugIn();
    await eventually(expectFrame);
  }
});

test('a second pixelrig finds the port busy, and when the first is killed the watchdog darkens the rig', async () => {
  const { uno, path, plugIn } = await emulatedUno();
  await plugIn();
  const first = startCli(['play', 'mines', '--port', path]);
  await eventually(() => expect(isLit(uno)).toBe(true));
  const second = await cli(['play', 'mines', '--port', path]);
  expect([second.status, second.stderr]).toEqual([1, expect.stringContaining('is in use')]);

  first.child.kill('SIGKILL');
  await eventually(() => expect(isLit(uno)).toBe(false));
});

test('in a terminal, StandardFirmata is explained, a yes flashes with a progress bar, and the game starts', async () => {
  const { uno, address } = await emulatedUno({ firmware: 'standard' });
  const home = scratchFolder();
  const tmux = (...args) => execFileSync('tmux', ['-u', '-S', join(home, 'tmux'), ...args], { encoding: 'utf8' });
  const shows = (text) => eventually(() => expect(tmux('capture-pane', '-p')).toContain(text));
  const play = [process.execPath, '--import', 'tsx', 'src/cli/main.ts', 'play', 'mines', '--port', address];
  tmux('new-session', '-d', '-x', '100', '-y', '24', '-c', ROOT, 'env', `PIXELRIG_HOME=${home}`, ...play);
  onTestFinished(() => void tmux('kill-server'));

  await shows('Rehearse the calibration');
  tmux('send-keys', 'Down', 'Enter');
  await shows('StandardFirmata');
  await shows('Put the pixelrig firmware on it?');
  expect(isLit(uno)).toBe(false);
  tmux('send-keys', 'y');
  await shows('Flashing');
  await shows(`Uno on ${address}`);
  await eventually(() => expect(isLit(uno)).toBe(true));
});
