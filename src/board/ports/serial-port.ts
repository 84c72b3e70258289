import { SerialPort } from 'serialport';
import { realClock } from '../../core/real-clock.ts';
import { sleep } from '../../core/time.ts';
import { type Port, type PortInfo, START_BAUD_RATE } from '../../protocol/port.ts';
import { isPty } from './find.ts';
import { EMULATOR_TIMEOUT_FACTOR } from './tcp-port.ts';

/** The reset pulse on DTR, as avrdude times it: long enough to empty the capacitor between DTR and the reset pin. */
const DTR_OFF_MS = 250;
const DTR_ON_MS = 50;

/** How long to wait for written bytes to leave. The longest frame takes a third of this at the slowest rate. */
const DRAIN_LIMIT_MS = 1000;

function call(action: (done: (error?: Error | null) => void) => void): Promise<void> {
  return new Promise((resolve, reject) => action((error) => (error ? reject(error) : resolve())));
}

/**
 * Waits for written bytes to leave. It has a time limit, since a drain never ends on a port that has gone or is stuck.
 */
function drain(serial: SerialPort): Promise<void> {
  if (!serial.isOpen) return Promise.resolve();
  return new Promise((resolve) => {
    const cancel = realClock.after(DRAIN_LIMIT_MS, resolve);
    // `drain` knows nothing of what the stream still holds, so an empty write goes through it first.
    serial.write(Buffer.alloc(0), () =>
      serial.drain(() => {
        cancel();
        resolve();
      }),
    );
  });
}

async function pulseDtr(serial: SerialPort): Promise<void> {
  // Some bridges are wired to reset on RTS.
  const setLines = (on: boolean): Promise<void> => call((done) => serial.set({ dtr: on, rts: on }, done));
  try {
    await setLines(false);
    await sleep(realClock, DTR_OFF_MS);
    await setLines(true);
    await sleep(realClock, DTR_ON_MS);
  } catch {
    // A pty has no such lines.
  }
}

/**
 * Closes the port when the board is unplugged. On Linux a port that has hung up reads as empty, and serialport notices
 * an unplug only if it was waiting for data at that moment. Otherwise it reads nothing in a busy loop, for ever.
 */
function closeOnHangUp(serial: SerialPort): void {
  if (process.platform !== 'linux' || !serial.port || !('poller' in serial.port)) return;
  serial.port.poller.once('disconnect', () => {
    if (serial.isOpen) serial.close();
  });
}

/**
 * serialport's native code reports received bytes without opening a callback scope (node-serialport#3148). From Node
 * 26.4 on, the promise that waits for them therefore rests until some other callback runs. This supplies that callback
 * at each turn of the event loop. It is unreferenced, so it never wakes a loop that is idle.
 */
function deliverPromptly(serial: SerialPort): void {
  if (serial.isOpen) setImmediate(deliverPromptly, serial).unref();
}

export async function openSerialPort(path: string): Promise<Port> {
  const timeoutFactor = isPty(path) ? EMULATOR_TIMEOUT_FACTOR : 1;
  const serial = new SerialPort({ path, baudRate: START_BAUD_RATE, autoOpen: false });
  // A write that meets an unplug emits `error` as well as `close`, which says all that we need.
  serial.on('error', () => {});
  await call((done) => serial.open(done));
  closeOnHangUp(serial);
  deliverPromptly(serial);
  return {
    path,
    stream: serial,
    clock: realClock,
    timeoutFactor,
    async setBaudRate(baudRate) {
      // A change of rate throws away what has not left yet.
      await drain(serial);
      await call((done) => serial.update({ baudRate }, done));
    },
    reset: () => pulseDtr(serial),
    async close() {
      await drain(serial);
      // It fails only where the port has gone, and serialport has closed it already.
      await call((done) => serial.close(done)).catch(() => {});
    },
  };
}

export function listSerialPorts(): Promise<PortInfo[]> {
  return SerialPort.list();
}
