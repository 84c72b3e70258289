// johnny-five's components, each with the twin of its part, and the ways to run one in simulated time.
import { once } from 'node:events';
import firmataIo from 'firmata-io';
import five from 'johnny-five';
import { expect, onTestFinished, vi } from 'vitest';
import { attachVirtual } from '../../src/attach/attach-virtual.ts';
import { htu21d, sht31, si7020 } from '../../src/parts/accessories/i2c-sensors/humidity-sensors.ts';
import { mpu6050 } from '../../src/parts/accessories/i2c-sensors/mpu6050.ts';
import { bme280, bmp180 } from '../../src/parts/accessories/i2c-sensors/pressure-sensors.ts';
import { NO_MATRIX, type Rig } from '../../src/rig/rig.ts';
import { rigFrom } from '../../src/rig-file/rig-file.ts';
import type { VirtualBoard } from '../../src/virtual/virtual-board.ts';

/** A rig with no parts, which leaves every pin to the script. */
export const BARE_RIG: Rig = { ...rigFrom({ matrix: { width: 1, height: 1 } }), matrix: NO_MATRIX };

/** Puts johnny-five's timers on the board's clock until the test ends or the result is called, which stops them. */
export function useBoardTime({ clock }: VirtualBoard) {
  let isOver = false;
  const timer = (repeats: boolean) => (callback, delayMs) => {
    const handle = { cancel() {}, unref: () => handle };
    const start = () => {
      handle.cancel = clock.after(Math.max(1, delayMs), () => {
        if (isOver) return;
        if (repeats) start();
        callback();
      });
    };
    start();
    return handle;
  };
  const clear = (handle) => handle?.cancel?.();
  const fakes = { setTimeout: timer(false), setInterval: timer(true), clearTimeout: clear, clearInterval: clear };
  for (const [name, fake] of Object.entries(fakes)) vi.stubGlobal(name, fake);
  const now = vi.spyOn(Date, 'now').mockImplementation(() => clock.now());
  const stop = () => {
    isOver = true;
    vi.unstubAllGlobals();
    now.mockRestore();
    // johnny-five keeps one driver for each address, whatever the board.
    five.IMU.Drivers.clear();
  };
  onTestFinished(stop);
  return stop;
}

/** A script on pixelrig's link. */
export async function linkedScript(virtual: VirtualBoard, rig = virtual.rig) {
  const { connection, close } = await attachVirtual(virtual, rig);
  const notices: string[] = [];
  connection.listen((event) => event.type === 'notice' && notices.push(event.text));
  const stopTimers = useBoardTime(virtual);
  return { virtual, connection, notices, board: connection.board, close: () => close().then(stopTimers) };
}

/** Boots a board once, and gives a way to start one script after another on it, each with its own plain Firmata client. */
export async function plainScripts(virtual: VirtualBoard) {
  const { clock, ports } = virtual;
  const { stream } = await ports.open((await ports.list())[0].path);
  await clock.until(once(stream, 'data'));
  return async () => {
    stream.removeAllListeners('data').resume().write(Uint8Array.of(0xff));
    await clock.advance(150);
    const stopTimers = useBoardTime(virtual);
    const io = new firmataIo.Firmata(stream);
    stream.write(Uint8Array.of(0xf9, 0xf0, 0x79, 0xf7));
    await clock.until(once(io, 'ready'));
    const board = new five.Board({ io, repl: false, sigint: false, debug: false });
    return { virtual, board, close: async () => stopTimers() };
  };
}

const AIR = { celsius: 23.5, humidity: 41, pressure: 97.3 };
const near = (value: number) => expect.closeTo(value, 0);
const HUMID = { celsius: near(23.5), humidity: near(41) };

/** After its `warmUpReadings`, every reading of a sensor must be right. */
export const I2C_SENSORS = [
  { controller: 'SHT31D', twin: sht31(), reads: HUMID },
  { controller: 'HTU21D', twin: htu21d(), reads: HUMID },
  { controller: 'HTU21D', variant: 'as slow as an SHT21', twin: htu21d(0x40, 85), reads: HUMID },
  // It has no temperature until it has measured a humidity.
  { controller: 'SI7020', twin: si7020(), reads: HUMID, warmUpReadings: 3 },
  { controller: 'BMP180', twin: bmp180(), reads: { celsius: near(23.5), pressure: expect.closeTo(97.3, 1) } },
  // johnny-five drops this one's readings for the first second.
  { controller: 'BME280', twin: bme280(), reads: { ...HUMID, pressure: expect.closeTo(97.3, 1) }, startMs: 1000 },
  {
    controller: 'MPU6050',
    twin: mpu6050(),
    // It reads as zeros until it has woken, and johnny-five averages five readings.
    warmUpReadings: 7,
    exposure: { acceleration: { x: 0.5, y: -0.25, z: 1 }, rotation: { x: 0, y: 90, z: 0 }, celsius: 30 },
    reads: { celsius: 30, x: expect.closeTo(0.5, 1), y: expect.closeTo(-0.25, 1) },
  },
].map((sensor) => ({ exposure: AIR, startMs: 0, warmUpReadings: 0, variant: '', ...sensor }));

/** Runs johnny-five's driver of a sensor. Gives what the component showed at each of the driver's readings. */
export async function readSensor({ virtual, board }, { controller, twin, exposure, startMs }, durationMs: number) {
  virtual.wire(twin).set(exposure);
  const { thermometer, hygrometer, barometer, accelerometer } = new five.Multi({ controller, board });
  const readings = [];
  five.IMU.Drivers.get(board, controller, {}).on('data', () =>
    readings.push({
      celsius: thermometer.celsius,
      ...(hygrometer && { humidity: hygrometer.relativeHumidity }),
      ...(barometer && { pressure: barometer.pressure }),
      ...(accelerometer && { x: accelerometer.x, y: accelerometer.y }),
    }),
  );
  await virtual.clock.advance(startMs + durationMs);
  return readings;
}

/** A shift register of any length, which keeps all the bytes that are clocked into it. */
export const shiftedBytes = (dataPin: number, clockPin: number) => (breadboard) => {
  let bits = '';
  let data = 0;
  breadboard.onSignal(dataPin, ({ duty }) => {
    data = duty;
  });
  breadboard.onSignal(clockPin, ({ duty }) => {
    if (duty === 1) bits += data;
  });
  return { bytes: () => breadboard.touch(() => (bits.match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2))) };
};
