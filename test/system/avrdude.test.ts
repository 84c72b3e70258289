import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { FEATURES } from '../../src/protocol/capabilities.ts';
import { shippedRig } from '../../src/rig-file/rig-file.ts';
import type { VirtualBoard } from '../../src/virtual/virtual-board.ts';
import { ROOT } from '../support/cli.ts';
import { ptyTo } from '../support/socat.ts';
import { BOARDS, openHost } from '../virtual/fixture.ts';

/** Time passes only when avrdude has spoken, so a slow machine cannot run out the bootloader's second. */
async function ptyToBootloader(board: VirtualBoard) {
  const { port } = await openHost(board);
  await port.setBaudRate(115_200);
  await board.clock.advance(500);
  let advanced = Promise.resolve();
  const server = createServer({ noDelay: true }, (socket) => {
    port.stream.on('data', (bytes) => socket.write(bytes));
    socket.on('error', () => {});
    socket.on('data', (bytes) => {
      port.stream.write(bytes);
      advanced = advanced.then(() => board.clock.advance(40));
    });
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  return { ...(await ptyTo(`TCP:127.0.0.1:${server.address().port},nodelay`)), settled: () => advanced };
}

test.each(BOARDS)(
  "avrdude flashes and verifies our firmware through the $kind board's bootloader",
  async ({ create }) => {
    const board = create({ rig: shippedRig('uno-8x8'), firmware: 'blink' });
    const { path, settled } = await ptyToBootloader(board);

    const flags = ['-p', 'm328p', '-c', 'arduino', '-P', path, '-b', '115200', '-D', '-U', 'flash:w:firmata/uno.hex:i'];
    const { stderr } = await promisify(execFile)('avrdude', flags, { cwd: ROOT });
    expect(stderr).toMatch(/bytes of flash verified/);

    await settled();
    board.inject({ type: 'unplug' })();
    const host = await openHost(board);
    await host.booted();
    expect(await host.ask({ type: 'hello' })).toEqual({ type: 'hello', version: 1, newest: 2, features: FEATURES });
  },
);
