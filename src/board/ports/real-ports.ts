import { realClock } from '../../core/real-clock.ts';
import type { Ports } from '../../protocol/port.ts';
import { listSysfs } from './sysfs.ts';
import { isAddress, openTcpPort } from './tcp-port.ts';

// serialport is a native addon, so it is loaded on demand: a user with no board need not wait for it, or have it work.
const serial = (): Promise<typeof import('./serial-port.ts')> => import('./serial-port.ts');

/** This computer's ports. */
export const realPorts: Ports = {
  clock: realClock,
  // On Linux serialport runs `udevadm`, which may be missing, and which dumps every device each time that we look.
  list: async () => (process.platform === 'linux' ? listSysfs() : (await serial()).listSerialPorts()),
  open: async (path) => (isAddress(path) ? openTcpPort(path) : (await serial()).openSerialPort(path)),
};
