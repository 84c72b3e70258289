import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { cli, scratchFolder, startCli } from '../../support/cli.ts';

const { Firmata } = createRequire(import.meta.url)('firmata-io');

test('an ordinary Firmata program reads the stick of an emulated Uno, which says what it has refused', async () => {
  const { child, output, ended } = startCli(['emulate', '--listen', '0', '--json']);
  await once(child.stdout, 'data');
  const { port, address } = JSON.parse(output.stdout);
  expect(address).toBe(`tcp://127.0.0.1:${port}`);

  const socket = connect(port, '127.0.0.1').on('error', () => {});
  // With so long a time-out it sends nothing, and waits for the board to speak first.
  const board = new Firmata(socket, { reportVersionTimeout: 600_000 });
  await once(board, 'ready');
  expect(board.firmware.name).toBe('node_pixel_firmata.ino');
  expect(await new Promise((resolve) => board.analogRead(0, resolve))).toBe(512);

  for (let times = 0; times < 2; times++) board.pinMode(4, board.MODES.PWM);
  board.sendOneWireConfig(5);
  board.servoConfig(9, 600, 2400);
  board.pinMode(10, board.MODES.PWM);
  board.i2cConfig().i2cReadOnce(0x21, 500, () => {});
  while (!output.stderr.includes('The board says')) await once(child.stderr, 'data');
  expect(output.stderr.split('\n').filter((line) => line.startsWith('The board'))).toEqual([
    'The board has ignored a request. D4 cannot give PWM. Use D3, D5, D6, D9, D10 or D11.',
    expect.stringContaining('has no 1-Wire'),
    expect.stringContaining('D10 cannot give PWM, since the servo or the ping on pin 9'),
    expect.stringMatching(/^The board says: .*I2C/),
  ]);

  child.kill('SIGTERM');
  expect(await ended).toBe(0);
});

test('a port that is taken exits 2 with the remedy', async () => {
  const other = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void other.close());
  await once(other, 'listening');
  const { status, stderr } = await cli(['emulate', '--listen', String(other.address().port)]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/is in use\. Choose another/)]);
});

function fileOf(name: string, text: string) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, text);
  return path;
}

test('logs move the hand and the stick from their start, for each program that connects', async () => {
  const distance = fileOf('hand.csv', 'time_ms,distance_cm\n0,30\n600,12\n600000,12\n');
  const joystick = fileOf('stick.csv', 'time_ms,x,y\n0,100,512\n600,900,512\n');
  const { child, output, ended } = startCli([
    'emulate',
    '--listen',
    '0',
    '--distance',
    distance,
    '--joystick',
    joystick,
    '--json',
  ]);
  await once(child.stdout, 'data');
  for (let program = 0; program < 2; program++) {
    const socket = connect(JSON.parse(output.stdout).port, '127.0.0.1').on('error', () => {});
    const board = new Firmata(socket, { reportVersionTimeout: 600_000 });
    await once(board, 'ready');
    const readings = new Set();
    await new Promise((resolve) =>
      board.analogRead(0, (reading) => readings.add(reading).has(900) && resolve(reading)),
    );
    const micros = await new Promise((resolve) => board.pingRead({ pin: 7, value: 1, pulseOut: 5 }, resolve));
    expect([[...readings], Math.round(micros / 58)]).toEqual([[100, 900], 12]);
    socket.destroy();
  }
  child.kill('SIGTERM');
  expect(await ended).toBe(0);
});

test('a log for a part that the rig lacks exits 2 with the remedy', async () => {
  const rig = fileOf('rig.yaml', 'version: 1\nmatrix: { width: 8, height: 8 }\n');
  const log = fileOf('hand.csv', 'time_ms,distance_cm\n0,30\n600,12\n');
  const { status, stderr } = await cli(['emulate', '--listen', '0', '--rig', rig, '--distance', log]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/the rig has no sensor\.\s+Give --rig/)]);
});
