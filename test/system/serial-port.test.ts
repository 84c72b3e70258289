import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { openPort } from '../../src/board/ports/port-error.ts';
import { realPorts } from '../../src/board/ports/real-ports.ts';
import { ROOT, scratchFolder } from '../support/cli.ts';
import { ptyTo } from '../support/socat.ts';

/** A pty whose other end is socat's own standard input and output. */
const pty = () => ptyTo('STDIO');

async function read(stream, length) {
  let bytes = Buffer.alloc(0);
  for await (const chunk of stream.iterator({ destroyOnReturn: false })) {
    bytes = Buffer.concat([bytes, chunk]);
    if (bytes.length >= length) break;
  }
  return bytes;
}

const EVERY_BYTE = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));

test('every byte passes untouched, after a reset and at each rate', async () => {
  const { path, socat } = await pty();
  const port = await openPort(realPorts, path);
  await port.reset();
  for (const baudRate of [57_600, 115_200, 250_000, 500_000, 1_000_000]) {
    await port.setBaudRate(baudRate);
    port.stream.write(EVERY_BYTE);
    socat.stdin.write(await read(socat.stdout, 256));
    expect(await read(port.stream, 256)).toEqual(EVERY_BYTE);
  }
  await port.close();
});

// It runs in a process of its own, since any timer of the test runner's would deliver the bytes that Node 26 holds back.
test('received bytes are delivered while nothing else is happening, and a closed port lets the process end', async () => {
  const { path } = await ptyTo('SYSTEM:while read line; do sleep 0.05; echo $line; done');
  const script = `
    import { once } from 'node:events';
    import { realPorts } from './src/board/ports/real-ports.ts';
    const port = await realPorts.open(process.argv[1]);
    for (const line of ['one', 'two', 'three']) {
      port.stream.write(line + '\\n');
      process.stdout.write((await once(port.stream, 'data'))[0]);
    }
    await port.close();`;
  const args = ['--import', 'tsx', '--input-type=module', '--eval', script, path];
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: ROOT, timeout: 60_000 });
  expect(stdout).toBe('one\ntwo\nthree\n');
});

test('a port is locked while it is open, and free as soon as it is closed', async () => {
  const { path } = await pty();
  for (let count = 0; count < 20; count++) {
    const port = await openPort(realPorts, path);
    port.stream.resume();
    await expect(openPort(realPorts, path)).rejects.toMatchObject({ failure: 'busy' });
    await port.close();
  }
});

test('closing waits for all that was written', async () => {
  const { path, socat } = await pty();
  const port = await openPort(realPorts, path);
  for (let count = 0; count < 8; count++) port.stream.write(EVERY_BYTE);
  await port.close();
  expect(await read(socat.stdout, 2048)).toHaveLength(2048);
});

test.each([
  ['idle', () => {}],
  ['writing', (port) => port.stream.write(Buffer.alloc(1_000_000))],
])('an unplug while %s closes the stream, and nothing then throws or hangs', async (_, act) => {
  const { path, unplug } = await pty();
  const port = await openPort(realPorts, path);
  const closed = new Promise((resolve) => port.stream.resume().on('close', resolve));
  act(port);
  await unplug();
  await closed;
  port.stream.write('late');
  await expect(port.setBaudRate(57_600)).rejects.toThrow();
  await port.reset();
  await port.close();
  await expect(openPort(realPorts, path)).rejects.toMatchObject({ failure: 'missing' });
});

test('an unplug between two reads closes the stream too', async () => {
  const { path, unplug } = await pty();
  const port = await openPort(realPorts, path);
  const closed = new Promise((resolve) => port.stream.on('close', () => resolve('closed')));
  await unplug();
  port.stream.resume();
  expect(await closed).toBe('closed');
});

test('a file and a folder are not serial ports', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'rig.yaml'), '');
  for (const path of [folder, join(folder, 'rig.yaml')]) {
    await expect(openPort(realPorts, path)).rejects.toThrow('is not a serial port');
  }
});
