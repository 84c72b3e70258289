// The components of johnny-five that need the firmware's help: Piezo, Proximity, Servo on any pin, and shiftOut.
import { readFileSync } from 'node:fs';
import five from 'johnny-five';
import nodePixel from 'node-pixel';
import { describe, expect, test } from 'vitest';
import { htu21d } from '../../../src/parts/accessories/i2c-sensors/humidity-sensors.ts';
import { probe, servo, strip } from '../../../src/parts/accessories/pin-twins.ts';
import { wireSensor } from '../../../src/parts/sensor/twin.ts';
import { BARE_RIG, I2C_SENSORS, linkedScript, readSensor, shiftedBytes } from '../../firmata/components.ts';
import { BOARDS, KINDS, noise, rigOf } from '../link/fixture.ts';
import { NO_GAMMA } from './busy-rig.ts';

const RELEASE_1_1_HEX = readFileSync(new URL('../fixtures/protocol-2.hex', import.meta.url), 'utf8');

const pitchOn = (pin: number) => (breadboard) => {
  const heard = { hertz: 0 };
  breadboard.onPitch(pin, (hertz) => Object.assign(heard, { hertz }));
  return heard;
};

/** An ultrasonic sensor with a distance of its own. */
const sensorAt =
  (distanceCm: number, triggerPin: number, echoPin = triggerPin) =>
  (breadboard) =>
    wireSensor({ sensor: { triggerPin, echoPin } }, Object.create(breadboard, { player: { value: { distanceCm } } }));

const within = (share: number, wanted: number) => expect.toSatisfy((value) => Math.abs(value / wanted - 1) <= share);

async function open(kind: (typeof KINDS)[number], rig = BARE_RIG, options = {}) {
  const script = await linkedScript(BOARDS[kind]({ rig, ...options }));
  const { connection, virtual } = script;
  const nextFrame = noise(rig);
  connection.listen((event) => event.type === 'shown' && connection.show(nextFrame(4), 1));
  connection.show(nextFrame(4), 1);
  return { ...script, pass: (durationMs: number) => virtual.clock.advance(durationMs) };
}

describe.each(KINDS)('on the %s board', (kind) => {
  test.each([3, 4])(
    "a Piezo on D%i holds its pitch within 1% beside frames, and then the rig's tone is back",
    async (pin) => {
      const { virtual, connection, board, notices, pass } = await open(kind, rigOf(8, 8));
      const heard = virtual.wire(pitchOn(pin));
      const piezo = new five.Piezo({ pin, board });
      connection.tone(440);
      for (const hertz of [110, 1976, 7902]) {
        piezo.frequency(hertz, 90);
        await pass(70);
        expect([heard.hertz, virtual.hertz()]).toEqual([within(0.01, hertz), 0]);
      }
      await pass(80);
      expect([heard.hertz, virtual.pin(pin).duty, virtual.hertz(), notices]).toEqual([0, 0, within(0.01, 440), []]);
    },
  );

  test('a Piezo plays a song with its rests, and `off` ends a note that has no end', async () => {
    const { virtual, board, pass } = await open(kind);
    const heard = virtual.wire(pitchOn(3));
    const piezo = new five.Piezo({ pin: 3, board });
    const pitches = [];
    piezo.play(
      {
        song: [
          ['C4', 1],
          [null, 1],
          ['A4', 1],
        ],
        tempo: 1000,
      },
      () => piezo.tone(500, Number.POSITIVE_INFINITY),
    );
    for (const waitMs of [50, 60, 60, 60, 30]) {
      await pass(waitMs);
      if (pitches.push(heard.hertz) === 4) piezo.off();
    }
    expect(pitches).toEqual([within(0.01, 262), 0, within(0.01, 440), within(0.01, 1000), 0]);
    expect(() => piezo.frequency(Number.NaN, 10)).toThrow('invalid tone');
  });

  test.each([7, 8])(
    'a Proximity on D7 reads a sensor whose echo is on D%i, from its first reading',
    async (echoPin) => {
      const { virtual, board, pass } = await open(kind);
      virtual.wire(sensorAt(40, 7, echoPin));
      const readings = [];
      board.io.on('ping-read-7', (micros) => readings.push(Math.round(micros / 58)));
      const proximity = new five.Proximity({ controller: 'HCSR04', pin: 7, board });
      await pass(250);
      expect([readings, Math.round(proximity.cm)]).toEqual([[40, 40, 40], 40]);
    },
  );

  test('a Proximity on D7 leaves a Led on D8 alone', async () => {
    const { virtual, board, pass } = await open(kind);
    new five.Led({ pin: 8, board }).on();
    await pass(20);
    const lamp = virtual.wire(probe(8));
    new five.Proximity({ controller: 'HCSR04', pin: 7, board });
    await pass(150);
    expect([lamp.history(), virtual.pin(8).duty]).toEqual([[], 1]);
  });

  test("Proximities read their own sensors and the rig's, while the rig goes on ranging", async () => {
    const { virtual, connection, board, pass } = await open(kind, rigOf(8, 8));
    virtual.wire(sensorAt(30, 4));
    virtual.wire(sensorAt(120, 16));
    virtual.setDistance(60);
    await pass(60);
    const distances = [];
    connection.listen(({ sample }) => sample?.type === 'distance' && distances.push(Math.round(sample.distanceCm)));
    const proximities = [4, 'A2', 7].map((pin) => new five.Proximity({ controller: 'HCSR04', pin, board }));
    await pass(300);
    expect(proximities.map(({ cm }) => Math.round(cm))).toEqual([30, 120, 60]);
    expect(new Set(distances)).toEqual(new Set([60]));
    expect(distances.length).toBeGreaterThanOrEqual(11);
  });

  test('with no WS2812 matrix, Servos work on any pin, beside a Proximity, a Piezo and a Strip', async () => {
    const { virtual, board, close, pass } = await open(kind);
    const pins = [9, 2, 5, 13, 17];
    const twins = pins.map((pin) => virtual.wire(servo(pin)));
    const leds = virtual.wire(strip(6, 100));
    virtual.wire(sensorAt(80, 4));
    const proximity = new five.Proximity({ controller: 'HCSR04', pin: 4, board });
    new five.Piezo({ pin: 3, board }).frequency(2000, 1000);
    const chain = new nodePixel.Strip({
      board,
      controller: 'FIRMATA',
      gamma: NO_GAMMA,
      strips: [{ pin: 6, length: 100 }],
    });
    for (const [i, pin] of pins.entries()) new five.Servo({ pin, board }).to(45 * i);
    for (let shows = 1; shows <= 12; shows++) {
      chain.color([shows, shows, shows]);
      chain.show();
      await pass(23);
    }
    expect([Math.round(proximity.cm), leds.bytes()[299]]).toEqual([80, 12]);
    await close();
    for (const [i, twin] of twins.entries()) {
      const errors = twin.pulsesMicros().map((micros) => Math.abs(micros - (600 + 450 * i)));
      expect(errors.length).toBeGreaterThan(kind === 'avr' ? 10 : 0);
      expect(Math.max(...errors)).toBeLessThanOrEqual(16);
    }
    expect(pins.filter((pin) => virtual.pin(pin).driven)).toEqual([]);
    expect(virtual.measurements?.().leastFreeRamBytes ?? 96).toBeGreaterThanOrEqual(96);
  });

  test('shiftOut sends each byte as one message, with either bit first', async () => {
    const { virtual, board, pass } = await open(kind);
    const register = virtual.wire(shiftedBytes(2, 3));
    new five.ShiftRegister({ pins: { data: 2, clock: 3, latch: 4 }, board }).send(0xa5);
    await pass(20);
    for (let i = 0; i < 30; i++) board.shiftOut(2, 3, i % 2 === 0, 0xc1);
    expect(board.io.pending).toBe(30);
    await pass(20);
    expect(register.bytes()).toEqual([0xa5, ...Array.from({ length: 30 }, (_, i) => (i % 2 === 0 ? 0xc1 : 0x83))]);
  });
});

test.each(I2C_SENSORS)('$controller $variant reads truly beside 16×16 frames', async (sensor) => {
  const script = await open('virtual', rigOf(16, 16));
  const readings = await readSensor(script, sensor, 1000);
  const settled = readings.slice(sensor.warmUpReadings);
  expect(settled.length).toBeGreaterThan(3);
  expect([settled, script.notices]).toEqual([settled.map(() => sensor.reads), []]);
});

test("a Led on D9 is switched, and not dimmed, once a Servo or a Proximity has that pin's timer", async () => {
  for (const make of [
    (board) => new five.Servo({ pin: 5, board }),
    (board) => new five.Proximity({ controller: 'HCSR04', pin: 5, board }),
  ]) {
    const { virtual, board, notices, close, pass } = await open('virtual');
    make(board);
    new five.Led({ pin: 9, board }).on();
    await pass(50);
    expect([virtual.pin(9).duty, notices]).toEqual([1, []]);
    await close();
  }
});

test('a Piezo says once why it cannot hold a pitch', async () => {
  const { board, notices } = await open('virtual');
  const piezo = new five.Piezo({ pin: 4, board });
  for (const hertz of [16, 17]) piezo.frequency(hertz, 10);
  new five.Led({ pin: 11, board }).brightness(100);
  piezo.frequency(440, 10).frequency(880, 10).off();
  expect(notices).toEqual([expect.stringContaining('silent below 31'), expect.stringContaining('PWM on D11')]);
});

test("on release 1.1's firmware shiftOut and the rig's own sensor work, and the rest says to flash", async () => {
  const rig = { ...BARE_RIG, sensor: rigOf(1, 1).sensor };
  const { virtual, board, notices, pass } = await open('avr', rig, { hex: RELEASE_1_1_HEX });
  const register = virtual.wire(shiftedBytes(2, 3));
  virtual.setDistance(25);
  const proximity = new five.Proximity({ controller: 'HCSR04', pin: 7, board });
  for (const byte of [1, 2]) board.shiftOut(2, 3, byte);
  new five.Piezo({ pin: 5, board }).frequency(440, 10).off();
  virtual.wire(htu21d());
  new five.Thermometer({ controller: 'HTU21D', board });
  await pass(150);
  expect([register.bytes(), Math.round(proximity.cm)]).toEqual([[1, 2], 25]);
  expect(notices).toEqual([
    expect.stringMatching(/Piezo.*pixelrig flash/),
    expect.stringMatching(/0x40.*pixelrig flash/),
  ]);
  expect(() => new five.Servo({ pin: 6, board })).toThrow('pixelrig flash');
  expect(() => new five.Proximity({ controller: 'HCSR04', pin: 4, board })).toThrow('pixelrig flash');
});
