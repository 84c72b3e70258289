import { expect, test } from 'vitest';
import { servo } from '../../src/parts/accessories/pin-twins.ts';
import { thermometer } from '../../src/parts/accessories/thermometer-twin.ts';
import { createAvrBoard } from '../../src/virtual/avr/avr-board.ts';
import { rigOf } from '../board/link/fixture.ts';
import { bootedHost, hex } from '../virtual/fixture.ts';

const SHOW = 'f0 51 02 f7';
const ping = (pin: string) => `f0 75 ${pin} 01 00 00 00 00 00 00 05 00 00 00 0f 00 42 00 40 00 f7`;
/** Sets an LED's blue to its place on the chain, plus one. */
const mark = (led: number) => `f0 51 03 ${hex([led & 0x7f, led >> 7, (led + 1) & 0x7f, 0, 0, 0])} f7`;
const marks = (count: number) => Array.from({ length: count }, (_, led) => mark(led)).join(' ');
const blues = (bytes: Uint8Array) => [...bytes].filter((_, place) => place % 3 === 2);

test.each([
  { order: 'GRB', config: '06', bytes: '02 01 03' },
  { order: 'RGB', config: '26', bytes: '01 02 03' },
  { order: 'BRG', config: '46', bytes: '03 01 02' },
])('a strip in $order order gets its colours so', async ({ config, bytes }) => {
  const host = await bootedHost(createAvrBoard, { rig: rigOf(1, 1) });
  await host.say(`f0 51 01 ${config} 01 00 f7  f0 51 04 03 04 04 00 f7 ${SHOW}`);
  expect(hex(host.board.ledBytes())).toBe(bytes);
});

test.each([
  { how: '62', name: 'forward and round', after: [4, 5, 1, 2, 3] },
  { how: '42', name: 'back and round', after: [3, 4, 5, 1, 2] },
  { how: '22', name: 'forward', after: [0, 0, 1, 2, 3] },
  { how: '02', name: 'back', after: [3, 4, 5, 0, 0] },
  { how: '66', name: 'further than its length', after: [1, 2, 3, 4, 5] },
])('a strip shifts $name', async ({ how, after }) => {
  const host = await bootedHost(createAvrBoard, { rig: rigOf(5, 1) });
  await host.say(`f0 51 01 06 05 00 f7 ${marks(5)} f0 51 05 ${how} f7 ${SHOW}`, 20);
  expect(blues(host.board.ledBytes())).toEqual(after);
});

test('the second of two strips takes the later pixels', async () => {
  const host = await bootedHost(createAvrBoard, { rig: rigOf(2, 1) });
  await host.say(`f0 51 01 05 03 00 06 02 00 f7 ${marks(5)} ${SHOW}`, 20);
  expect(blues(host.board.ledBytes())).toEqual([4, 5]);
});

test("no pixel or ping is lost in the show of node-pixel's longest strip", async () => {
  const host = await bootedHost(createAvrBoard, { rig: rigOf(18, 12) });
  host.board.setDistance(100);
  await host.say(`f0 51 01 06 58 01 f7 ${SHOW} ${ping('07')} ${marks(4)} ${SHOW}`, 50);
  expect(blues(host.board.ledBytes()).slice(0, 5)).toEqual([1, 2, 3, 4, 0]);
  const [answer] = host.messages().map((text) => Buffer.from(text.replaceAll(' ', ''), 'hex'));
  const echoMicros = (answer.readUInt8(8) + 128 * answer[9]) * 256 + answer[10] + 128 * answer[11];
  expect(Math.abs(echoMicros - 5800)).toBeLessThan(20);
});

test('pings on several pins are each answered, with 0 where there is no echo', async () => {
  const host = await bootedHost(createAvrBoard);
  await host.say(`${ping('09')} ${ping('10')} ${ping('04')}`, 180);
  expect(host.messages().sort()).toEqual(['04', '09', '10'].map((pin) => `f0 75 ${pin}${' 00'.repeat(9)} f7`));
});

test('the sampling interval paces the analog reports', async () => {
  const host = await bootedHost(createAvrBoard);
  await host.say('f0 7a 64 00 f7 c1 01', 20);
  await host.say('', 1000);
  expect(host.messages()).toEqual(new Array(10).fill('e1 00 04'));
});

test('an echo pin is pulled up, so that with no sensor on it, it picks up no noise', async () => {
  const host = await bootedHost(createAvrBoard);
  await host.say(ping('07'), 50);
  expect(await host.say('f0 6d 08 f7')).toBe('f0 6e 08 75 01 00 f7');
});

test('a servo holds its pulse through shows and pings, and takes degrees or microseconds', async () => {
  const host = await bootedHost(createAvrBoard, { rig: rigOf(18, 12) });
  const arm = host.board.wire(servo(9));
  await host.say('f0 51 01 06 58 01 f7  f4 09 04');
  for (const write of ['e9 00 00', 'e9 34 01', 'e9 5c 0b', 'e9 7f 7f']) {
    await host.say(`${write} ${SHOW} ${ping('07')} ${SHOW}`, 50);
  }
  const widths = arm.pulsesMicros().filter((width, i, all) => i === 0 || Math.abs(width - all[i - 1]) > 1);
  expect(widths).toEqual([544, 2400, 1500, 2400].map((micros) => expect.closeTo(micros, -1)));
});

test('an I²C register is written and read back, once or until the reads are stopped', async () => {
  const host = await bootedHost(createAvrBoard);
  host.board.wire(thermometer());
  const answer = 'f0 77 48 00 02 00 2b 01 10 00 f7';
  await host.say('f0 78 00 00 f7  f0 76 48 00 02 00 2b 01 10 00 f7');
  expect(await host.say('f0 76 48 48 02 00 02 00 f7', 20)).toBe(answer);
  await host.say('f0 76 48 10 02 00 02 00 f7', 100);
  expect(host.messages().slice(0, 4)).toEqual([answer, answer, answer, answer]);
  await host.say('f0 76 48 18 f7', 20);
  expect(await host.say('', 50)).toBe('');
});

test.each([
  { message: 'f4 01 04', text: 'No servo on pin 1' },
  { message: 'f4 0a 03 ea 40 00 f4 09 04', text: 'PWM blocks servo 9' },
  { message: 'f0 76 68 08 01 00 f7', text: 'No answer: I2C 104', answer: ' f0 77 68 00 00 00 f7' },
  { message: 'f0 76 48 08 21 00 f7', text: 'Too long for I2C 72' },
])('the board says "$text" in a Firmata string', async ({ message, text, answer = '' }) => {
  const host = await bootedHost(createAvrBoard);
  expect(await host.say(message, 20)).toBe(`f0 71 ${hex(Buffer.from(text, 'utf16le'))} f7${answer}`);
});
