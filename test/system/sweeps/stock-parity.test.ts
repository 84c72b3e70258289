// Whatever works on StandardFirmata works on our firmware. Each johnny-five component runs against the same twin on the
// emulated chip: first on node-pixel's hex, which is StandardFirmata with pixels, and then on ours.
import five from 'johnny-five';
import { expect, test } from 'vitest';
import { shiftRegister } from '../../../src/parts/accessories/expander-twins.ts';
import { backpackLcd } from '../../../src/parts/accessories/lcd-twin.ts';
import { ledMatrix } from '../../../src/parts/accessories/led-driver-twins.ts';
import { led, motor, servoHorn } from '../../../src/parts/accessories/output-twins.ts';
import { createAvrBoard } from '../../../src/virtual/avr/avr-board.ts';
import { createModelBoard } from '../../../src/virtual/model/model-board.ts';
import { BARE_RIG, I2C_SENSORS, linkedScript, plainScripts, readSensor } from '../../firmata/components.ts';

const rig = BARE_RIG;
const onStock = await plainScripts(createAvrBoard({ rig, firmware: 'node-pixel' }));

const OURS = {
  'to a plain Firmata client': await plainScripts(createAvrBoard({ rig })),
  'over the link': () => linkedScript(createAvrBoard({ rig })),
  'over the link to the fast model': () => linkedScript(createModelBoard({ rig })),
};

async function run(start, work) {
  const script = await start();
  const result = await work(script);
  await script.close();
  expect(script.notices ?? []).toEqual([]);
  return result;
}

test.each(I2C_SENSORS)('$controller $variant reads the same, and at least half as often', async (sensor) => {
  const read = (script) => readSensor(script, sensor, 500);
  const stock = await run(onStock, read);
  expect(stock.at(-1)).toEqual(sensor.reads);
  for (const [how, start] of Object.entries(OURS)) {
    const ours = (await run(start, read)).slice(sensor.warmUpReadings);
    expect(ours, how).toEqual(ours.map(() => stock.at(-1)));
    expect(ours.length, how).toBeGreaterThanOrEqual((stock.length - sensor.warmUpReadings) / 2);
  }
});

const stateOf = (twin) => (breadboard) => {
  const readout = twin(breadboard);
  return () => breadboard.touch(() => readout.state());
};
const SIZE = { columns: 16, rows: 2 };
const MATRIX = { width: 8, height: 8, rotation: 0, isBicolor: false };
const DIAGONAL = [1, 2, 4, 8, 16, 32, 64, 128];
const litCount = (count: number) => ({
  pixels: expect.toSatisfy((pixels) => pixels.flat().filter(Boolean).length === count),
});
const degrees = (wanted: number) => ({ degrees: expect.toSatisfy((angle) => Math.abs(angle - wanted) <= 1.5) });
const horn = (pin: number) => servoHorn(pin, [600, 2400], [0, 180]);

// biome-ignore format: a table
test.each([
  ['Led', led(11), (board) => new five.Led({ pin: 11, board }).brightness(51), { level: expect.closeTo(0.2, 1) }],
  ['Motor', motor({ pwm: 5, dir: 4 }), (board) => new five.Motor({ pins: { pwm: 5, dir: 4 }, board }).forward(128), { speed: expect.closeTo(0.5, 1) }],
  ['Servo on D10', horn(10), (board) => new five.Servo({ pin: 10, board }).to(135), degrees(135)],
  ['Led on D9 before a Servo', led(9), (board) => [new five.Led({ pin: 9, board }), new five.Servo({ pin: 10, board }).to(9)][0].on(), { level: 1 }],
  ['Led on D9 after a Servo', led(9), (board) => [new five.Servo({ pin: 4, board }).to(9), new five.Led({ pin: 9, board }).on()], { level: 1 }],
  ['Servo on D2', horn(2), (board) => new five.Servo({ pin: 2, board }).to(45), degrees(45)],
  ['Servo on A0', horn(14), (board) => new five.Servo({ pin: 14, board }).to(170), degrees(170)],
  ['ShiftRegister', shiftRegister([2, 3, 4], 2, { put() {} }), (board) => new five.ShiftRegister({ pins: { data: 2, clock: 3, latch: 4 }, size: 2, board }).send([0x12, 0xf0]), { value: 0x12f0 }],
  ['Led.Matrix on a MAX7219', ledMatrix({ pins: [2, 3, 4], count: 1 }, MATRIX), (board) => new five.Led.Matrix({ pins: { data: 2, clock: 3, cs: 4 }, board }).draw(DIAGONAL), litCount(8), 650],
  ['LCD', backpackLcd(0x27, SIZE), (board) => new five.LCD({ controller: 'PCF8574', board }).print('Hi'), { lines: ['Hi', ''] }, 300],
])('%s ends in the same state', async (_name, twin, use, state, durationMs = 150) => {
  const ways = Object.entries({ 'on the stock firmware': onStock, ...OURS });
  for (const [how, start] of ways) {
    const ended = await run(start, async ({ virtual, board }) => {
      const look = virtual.wire(stateOf(twin));
      use(board);
      await virtual.clock.advance(durationMs);
      return look();
    });
    expect(ended, how).toEqual(state);
  }
});
