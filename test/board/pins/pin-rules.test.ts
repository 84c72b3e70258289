import five from 'johnny-five';
import nodePixel from 'node-pixel';
import { expect, onTestFinished, test } from 'vitest';
import { useAsDefaultBoard } from '../../../src/board/pins/rig-pins.ts';
import { rigFrom } from '../../../src/rig-file/rig-file.ts';
import { BOARDS, rigOf } from '../link/fixture.ts';
import { busyRig, NO_GAMMA } from './busy-rig.ts';

const stripOf = (board, pin: number, length: number) =>
  new nodePixel.Strip({ board, controller: 'FIRMATA', gamma: NO_GAMMA, strips: [{ pin, length }] });

function readContinuously(board, count: number, length = 2) {
  board.i2cConfig();
  for (let i = 0; i < count; i++) board.i2cRead(0x48, i, length, () => {});
}

function asDefault(board, work) {
  onTestFinished(useAsDefaultBoard(board));
  work();
}

const FULL = rigOf(16, 16);
const EMPTY = rigFrom({});
const LARGEST = rigOf(32, 16);
const NO_SENSOR = rigFrom({ matrix: { width: 8, height: 8 } });

// biome-ignore format: a table
test.each([
  [FULL, (board) => new five.Led({ pin: 6, board }), "D6 is in use: it is the rig's matrix.pin. Use D5."],
  [FULL, (board) => new five.Button({ pin: 2, board }), "D2 is in use: it is the rig's button.pin. Use D3, D4, D5, D9"],
  [FULL, (board) => new five.Sensor({ pin: 'A1', board }), "A1 is in use: it is the rig's joystick.yPin. Use A2, A3, A4 or A5."],
  [FULL, (board) => board.digitalWrite(11, 1), "D11 is in use: it is the rig's buzzer.pin."],
  [FULL, (board) => stripOf(board, 8, 4), "D8 is in use: it is the rig's sensor.echoPin."],
  [FULL, (board) => new five.Led({ pin: 1, board }), 'D1 carries the USB link.'],
  [FULL, (board) => new five.Led({ pin: 31, board }), 'The board has no pin 31.'],
  [FULL, (board) => new five.Servo({ pin: 5, board }), 'D5 cannot drive a servo, since its pulses would twitch while the LEDs are written. Use D9 or D10.'],
  [FULL, (board) => new five.Sensor({ pin: 12, board }), 'D12 cannot be read as an analog input.'],
  [FULL, (board) => board.pinMode(4, 3), 'D4 cannot give PWM. Use D5.'],
  [FULL, (board) => board.pinMode(9, 3), 'D9 cannot give PWM, since its timer is timing echoes.'],
  [FULL, (board) => board.pinMode(3, 3), "D3 cannot give PWM, since its timer is holding the buzzer's pitch."],
  [FULL, (board) => board.analogWrite(4, 100), 'D4 cannot give PWM.'],
  [NO_SENSOR, (board) => [new five.Servo({ pin: 9, board }), board.pinMode(10, 3)], 'the servo on D9 has the timer'],
  [NO_SENSOR, (board) => [new five.Led({ pin: 9, board }).brightness(9), new five.Servo({ pin: 10, board })], 'PWM on D9 has the timer'],
  [NO_SENSOR, (board) => [new five.Led({ pin: 9, board }), new five.Servo({ pin: 10, board })][0].brightness(9), 'the servo on D10 has the timer'],
  [rigOf(8, 8, { button: { pin: 'A4' } }), (board) => new five.LCD({ controller: 'PCF8574', board }), "I²C needs A4, which is in use: it is the rig's button.pin."],
  [FULL, (board) => stripOf(board, 4, 200), "A node-pixel Strip of 200 LEDs does not fit in the board's memory"],
  [LARGEST, (board) => stripOf(board, 4, 8), "A node-pixel Strip of 8 LEDs does not fit in the board's memory"],
  [LARGEST, (board) => readContinuously(board, 9), "A continuous I²C read from 0x48 does not fit in the board's memory"],
  [LARGEST, (board) => readContinuously(board, 1, 30), 'An I²C read of 30 bytes is too long'],
  [FULL, (board) => board.i2cConfig().i2cWrite(0x48, Array(33).fill(0)), 'An I²C write of 33 bytes is too long'],
  [FULL, (board) => new five.Led({ pin: 11, board }), "D11 is in use: it is the rig's buzzer.pin. Use D5. "],
  [FULL, (board) => new five.Led.RGB({ pins: [5, 9, 10], board }), 'No free pin can give PWM. For more, leave a part out of the rig file: the buzzer for D3 and D11; the matrix for D6; the sensor for D9 and D10.'],
  [rigOf(8, 8, { button: { pin: 'D9' } }), (board) => board.pinMode(4, 3), /; the sensor for D10\.$/],
  [FULL, (board) => asDefault(board, () => new five.Led(9).brightness(9)), 'D9 cannot give PWM, since its timer is timing echoes.'],
  [EMPTY, (board) => new five.GPS({ pins: { rx: 11, tx: 10 }, board }), /has no serial ports, which a GPS needs\. Use a USB/],
  [EMPTY, (board) => new five.Stepper({ type: 1, stepsPerRev: 200, pins: { step: 4, dir: 5 }, board }), 'has no steppers.'],
  [EMPTY, (board) => new five.Thermometer({ controller: 'DS18B20', pin: 4, board }), 'has no 1-Wire'],
  [FULL, (board) => board.io.reset(), "A system reset would undo the rig's own pins."],
])('case %#: a script is told at once what it cannot do, and the rig goes on', async (rig, attempt, words) => {
  const { virtual, board, events, pass, connection } = await busyRig(BOARDS.virtual, rig);
  expect(() => attempt(board)).toThrow(words);
  virtual.setButton(true);
  await pass(100);
  expect(connection.stats().errors).toBe(0);
  expect(events.filter(({ text }) => text?.includes('refused'))).toEqual([]);
  if (rig.button) expect(events).toContainEqual({ type: 'sample', sample: { type: 'button', pressed: true } });
});

test('an I²C part that is not there is named once, with what to check', async () => {
  const { board, events, pass } = await busyRig(BOARDS.virtual);
  new five.LCD({ controller: 'PCF8574', board }).print('Hello');
  await pass(500);
  expect(events.filter(({ type }) => type === 'notice')).toEqual([
    { type: 'notice', text: expect.stringMatching(/Nothing answers at I²C address 0x27.*A4 \(SDA\) and A5 \(SCL\)/) },
  ]);
});
