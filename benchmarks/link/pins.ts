// johnny-five's components beside a game, on the emulated chip.
import five from 'johnny-five';
import nodePixel from 'node-pixel';
import { attachVirtual } from '../../src/attach/attach-virtual.ts';
import { createRandom } from '../../src/core/random.ts';
import { dragon } from '../../src/games/dragon/game.ts';
import { htu21d } from '../../src/parts/accessories/i2c-sensors/humidity-sensors.ts';
import { lcd } from '../../src/parts/accessories/lcd-twin.ts';
import { probe } from '../../src/parts/accessories/pin-twins.ts';
import { thermometer } from '../../src/parts/accessories/thermometer-twin.ts';
import { GameLoop } from '../../src/play/game-loop.ts';
import { CONTINUOUS_READ_BYTES, SERVO_TABLE_BYTES, sessionMemory, stripBytes } from '../../src/protocol/setup.ts';
import { MAX_NODE_PIXEL_LEDS, NO_MATRIX } from '../../src/rig/rig.ts';
import { createAvrBoard } from '../../src/virtual/avr/avr-board.ts';
import { sizedRig } from '../../test/support/sized-rig.ts';

/** johnny-five's own `sweep` writes this often, but on real timers. */
const SWEEP_STEP_MS = 10;
const SWEEP_STEPS = 100;
/** Each trial waits a random time of up to this, so that it starts at no fixed point between ticks. */
const SPREAD_MICROS = 50_000;
const SETTLE_MS = 300;
const LAMP_PIN = 13;

/** A piloted dragon, with a servo sweeping, an I²C thermometer and a dial being read, and the sensor ranging. */
async function startBusyGame(width: number, height: number) {
  const rig = sizedRig(width, height);
  const avr = createAvrBoard({ rig });
  avr.setDistance(100);
  avr.wire(thermometer());
  const attached = await attachVirtual(avr, rig);
  const { board } = attached.connection;
  const loop = new GameLoop({ board: attached, games: [dragon], seed: 1 });
  loop.engine.launch({ game: dragon, options: {}, piloted: true });
  const arm = new five.Servo({ pin: 9, board });
  const sensors = [new five.Thermometer({ controller: 'TMP102', board }), new five.Sensor({ pin: 'A2', board })];
  let step = 0;
  let stopSweep = avr.clock.after(0, function sweep() {
    arm.to(180 * Math.abs((step++ % (2 * SWEEP_STEPS)) / SWEEP_STEPS - 1));
    stopSweep = avr.clock.after(SWEEP_STEP_MS, sweep);
  });
  await avr.clock.advance(SETTLE_MS);
  return {
    avr,
    board,
    connection: attached.connection,
    async stop() {
      stopSweep();
      loop.stop();
      for (const sensor of sensors) sensor.disable();
      await attached.close();
    },
  };
}

/** Times each `led.on()` to the pin's rise, and counts the game's frames meanwhile. */
export async function measurePins(trials: number): Promise<{ ledOnMs: number[]; framesPerSecond: number }> {
  const { avr, board, connection, stop } = await startBusyGame(16, 16);
  const { clock } = avr;
  const lamp = new five.Led({ pin: LAMP_PIN, board });
  const lampPin = avr.wire(probe(LAMP_PIN));
  const random = createRandom(1);
  const start = { atMs: clock.now(), frames: connection.stats().frames };
  const ledOnMs: number[] = [];
  for (let trial = 0; trial < trials; trial++) {
    await clock.advance(random.below(SPREAD_MICROS) / 1000);
    const calledMs = clock.now();
    lamp.on();
    while (avr.pin(LAMP_PIN).duty !== 1) await clock.advance(1);
    ledOnMs.push((lampPin.history().at(-1)?.atMs ?? Number.NaN) - calledMs);
    lamp.off();
    while (avr.pin(LAMP_PIN).duty !== 0) await clock.advance(1);
  }
  const framesPerSecond = (1000 * (connection.stats().frames - start.frames)) / (clock.now() - start.atMs);
  await stop();
  return { ledOnMs, framesPerSecond };
}

/** Counts a piloted dragon's frames while johnny-five reads an HTU21D, which stretches the clock for 50 ms, without a break. */
export async function measureHumidity(durationMs: number) {
  const rig = sizedRig(16, 16);
  const avr = createAvrBoard({ rig });
  avr.setDistance(100);
  avr.wire(htu21d()).set({ celsius: 25 });
  const attached = await attachVirtual(avr, rig);
  const { connection } = attached;
  const loop = new GameLoop({ board: attached, games: [dragon], seed: 1 });
  loop.engine.launch({ game: dragon, options: {}, piloted: true });
  const sensor = new five.Thermometer({ controller: 'HTU21D', board: connection.board });
  await avr.clock.advance(SETTLE_MS);
  let readings = 0;
  five.IMU.Drivers.get(connection.board, 'HTU21D', {}).on('data', () => {
    if (Math.round(sensor.celsius) === 25) readings++;
  });
  const framesBefore = connection.stats().frames;
  await avr.clock.advance(durationMs);
  const perSecond = (count: number): number => (1000 * count) / durationMs;
  const framesPerSecond = perSecond(connection.stats().frames - framesBefore);
  const readingsPerSecond = perSecond(readings);
  loop.stop();
  sensor.disable();
  await attached.close();
  return { framesPerSecond, readingsPerSecond };
}

function lightStrip(board: five.Board, roomBytes: number): void {
  const length = Math.min(MAX_NODE_PIXEL_LEDS, Math.floor((roomBytes - stripBytes(0)) / 3));
  if (length <= 0) return;
  // Any gamma but 1 keeps node-pixel from printing a warning.
  const strip = new nodePixel.Strip({ board, controller: 'FIRMATA', gamma: 1.000001, strips: [{ pin: 4, length }] });
  strip.color('#010203');
  strip.show();
}

/** The least free RAM with no matrix, where the interrupt that sequences servos comes on top of all other work. */
export async function leastFreeRamWithServos(): Promise<number> {
  const rig = { ...sizedRig(1, 1), matrix: NO_MATRIX };
  const avr = createAvrBoard({ rig });
  avr.setDistance(100);
  avr.wire(lcd());
  const { connection, close } = await attachVirtual(avr, rig);
  const { board } = connection;
  const arms = [5, 6, 9, 10, 12, 13].map((pin) => new five.Servo({ pin, board }));
  const [screen, piezo] = [new five.LCD({ controller: 'PCF8574', board }), new five.Piezo({ pin: 3, board })];
  for (let step = 0; step < 40; step++) {
    for (const arm of arms) arm.to(4 * step);
    screen.print('.');
    piezo.frequency(440 + step, 20);
    if (step === 0) lightStrip(board, sessionMemory(0).spareBytes - SERVO_TABLE_BYTES);
    await avr.clock.advance(23);
  }
  await close();
  return avr.measurements().leastFreeRamBytes;
}

/** The least free RAM in the busy game, once an LCD is written to and a strip fills all the room that the board offers. */
export async function leastFreeRamWithParts(width: number, height: number): Promise<number> {
  const { avr, board, connection, stop } = await startBusyGame(width, height);
  const screen = avr.wire(lcd());
  lightStrip(board, sessionMemory(3 * width * height).spareBytes - CONTINUOUS_READ_BYTES);
  new five.LCD({ controller: 'PCF8574', board }).print('Full');
  connection.tone(440);
  await avr.clock.advance(1000);
  if (screen.lines()[0] !== 'Full') throw new Error(`The LCD shows "${screen.lines()[0]}".`);
  await stop();
  return avr.measurements().leastFreeRamBytes;
}
