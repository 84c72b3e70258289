import { once } from 'node:events';
import { connect } from 'node:net';
import { InputError } from '../../core/errors.ts';
import { realClock } from '../../core/real-clock.ts';
import { quote } from '../../core/text.ts';
import type { Port } from '../../protocol/port.ts';

/** What an emulator's time-outs are multiplied by, since it may run at half of real time, and unevenly. */
export const EMULATOR_TIMEOUT_FACTOR = 3;

const CLOSE_LIMIT_MS = 1000;

export function isAddress(path: string): boolean {
  return path.includes('://');
}

function loopbackPort(address: string): number {
  const port = Number(/^tcp:\/\/(?:127\.0\.0\.1|localhost):(\d{1,5})\/?$/i.exec(address)?.[1]);
  if (port >= 1 && port <= 65_535) return port;
  throw new InputError(
    `--port cannot be ${quote(address)}.`,
    'Give a serial device, or tcp://127.0.0.1:PORT with PORT from 1 to 65535. Other computers cannot be reached.',
  );
}

/** Opens an emulated board on this computer. Connecting resets it, and it has no baud rate. */
export async function openTcpPort(address: string): Promise<Port> {
  const socket = connect({ host: '127.0.0.1', port: loopbackPort(address), noDelay: true });
  // A broken connection ends in `close`, as an unplug does.
  socket.on('error', () => {});
  const closed = new Promise((resolve) => socket.once('close', resolve));
  await once(socket, 'connect');
  return {
    path: address,
    stream: socket,
    clock: realClock,
    timeoutFactor: EMULATOR_TIMEOUT_FACTOR,
    setBaudRate: async () => {},
    reset: async () => {},
    async close() {
      // The emulator takes one client, so wait for it to hang up too. Unread bytes would hide that.
      socket.resume().end();
      const cancel = realClock.after(CLOSE_LIMIT_MS, () => socket.destroy());
      await closed;
      cancel();
    },
  };
}
