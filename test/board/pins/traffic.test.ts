import five from 'johnny-five';
import { describe, expect, test } from 'vitest';
import { probe } from '../../../src/parts/accessories/pin-twins.ts';
import { BOARDS, connect, rigOf } from '../link/fixture.ts';
import { busyRig } from './busy-rig.ts';
import { ADDRESS, counter, sweepDamage } from './damage-sweep.ts';

test.each(['to-board', 'to-host'] as const)(
  'with each byte going %s dropped or flipped in turn, every write, read and edge counts once',
  (direction) => sweepDamage(BOARDS.virtual, direction),
);

test('a flood of pin writes and a flood of frames each get through, in order', async () => {
  const { virtual, connection, board, pass } = await busyRig(BOARDS.virtual);
  const part = virtual.wire(counter);
  const framesIn = async (durationMs: number) => {
    const before = connection.stats().frames;
    await pass(durationMs);
    return connection.stats().frames - before;
  };
  const calmFrames = await framesIn(500);
  const bytes = Array.from({ length: 3000 }, (_, i) => i % 256);
  board.i2cConfig();
  for (const byte of bytes) board.i2cWrite(ADDRESS, [byte]);
  expect(await framesIn(500)).toBeGreaterThan(0.55 * calmFrames);
  expect(part.written().length).toBeGreaterThan(200);
  await pass(10_000);
  expect(part.written()).toEqual(bytes);
});

test('a script that outruns the board is stopped with an error, but new PWM values just replace old ones', async () => {
  const { virtual, board, pass, close } = await busyRig(BOARDS.virtual);
  const dimmer = new five.Led({ pin: 5, board });
  for (let i = 0; i <= 100_000; i++) dimmer.brightness(i % 256);
  await pass(100);
  expect(virtual.pin(5).duty).toBeCloseTo((100_000 % 256) / 255, 1);
  const lamp = new five.Led({ pin: 13, board });
  expect(() => {
    for (let i = 0; i < 100_000; i++) lamp.toggle();
  }).toThrow('writing faster than the board can take it');
  await close();
  expect(virtual.pin(13).driven).toBe(false);
});

test('while the board is away nothing piles up, and only the last of each value is sent', async () => {
  const { virtual, board, events, pass, until } = await busyRig(BOARDS.virtual);
  const part = virtual.wire(counter);
  const lamp = new five.Led({ pin: 13, board });
  board.i2cConfig().i2cWrite(ADDRESS, [99]);
  await pass(50);
  const plugIn = virtual.inject({ type: 'unplug' });
  await pass(100);
  const lampPin = virtual.wire(probe(13));
  for (let i = 0; i <= 100_000; i++) lamp.toggle();
  for (const write of [
    [1, 10],
    [2, 20],
    [1, 11],
    [3, 30],
  ]) {
    board.i2cWrite(ADDRESS, write);
    await pass(1);
  }
  const read: number[] = [];
  board.i2cReadOnce(ADDRESS, 1, (bytes) => read.push(...bytes));
  plugIn();
  await until(() => events.some(({ type }) => type === 'ready'));
  await pass(100);
  expect(lampPin.history().filter(({ duty }) => duty === 1)).toHaveLength(1);
  expect(part.written()).toEqual([99, 99, 2, 20, 1, 11, 3, 30]);
  expect(read).toEqual([0]);
});

test('`pending` counts the writes that the board has not confirmed', async () => {
  const { board, pass } = await busyRig(BOARDS.virtual);
  await pass(50);
  board.pinMode(13, 1).digitalWrite(13, 1);
  expect(board.io.pending).toBe(2);
  await pass(50);
  expect(board.io.pending).toBe(0);
});

test('every write counts once as the count of message bytes wraps at 65,536', async () => {
  const { virtual, board, pass } = await busyRig(BOARDS.virtual, rigOf(2, 2));
  const part = virtual.wire(counter);
  // Each write takes 69 bytes.
  const writes = Array.from({ length: 1000 }, (_, i) => Array(32).fill(i % 251));
  board.i2cConfig();
  for (const half of [writes.slice(0, 500), writes.slice(500)]) {
    for (const write of half) board.i2cWrite(ADDRESS, write);
    while (board.io.pending > 0) await pass(500);
  }
  expect(part.written()).toEqual(writes.flat());
});

test("the times of pings keep rising as the board's clock wraps at 65,536 ms", async () => {
  const rig = rigOf(2, 2);
  const virtual = BOARDS.virtual({ rig });
  virtual.setDistance(50);
  const { samples } = await connect(virtual, rig);
  await virtual.clock.advance(68_000);
  const times = samples.flatMap(({ atMs }) => atMs ?? []);
  expect(times.at(-1) - times[0]).toBeGreaterThan(67_000);
  expect(times.filter((atMs, i) => atMs <= times[i - 1])).toEqual([]);
});

test('a PWM value that has been sent is not replaced, since the board would skip its place', async () => {
  const rig = rigOf(2, 2);
  const virtual = BOARDS.virtual({ rig });
  const { pins } = await connect(virtual, rig);
  const { board } = pins;
  board.pinMode(5, 3).pinMode(13, 1);
  await virtual.clock.advance(50);
  board.analogWrite(5, 10);
  for (let i = 0; i < 200; i++) board.digitalWrite(13, i % 2);
  while (virtual.pin(5).duty === 0) await virtual.clock.advance(0.5);
  board.analogWrite(5, 255);
  await virtual.clock.advance(200);
  expect(virtual.pin(5).duty).toBe(1);
});

test('a PWM value does not overtake a change of mode', async () => {
  const { virtual, board, pass } = await busyRig(BOARDS.virtual);
  board.pinMode(13, 1);
  for (let i = 0; i < 200; i++) board.digitalWrite(13, i % 2);
  board.analogWrite(5, 10).pinMode(5, 1).analogWrite(5, 255);
  await pass(200);
  expect(virtual.pin(5).duty).toBe(1);
});

describe('after a replug', () => {
  async function replug({ virtual, events, pass, until }) {
    virtual.clock.after(100, virtual.inject({ type: 'unplug' }));
    await pass(1500);
    await until(() => events.some(({ type }) => type === 'ready'));
    await pass(100);
  }

  test('a pin is not given the value that it had before its mode was changed', async () => {
    const rig = await busyRig(BOARDS.virtual);
    rig.board.digitalWrite(13, 1).pinMode(13, 0).pinMode(13, 1);
    await rig.pass(100);
    const before = rig.virtual.pin(13);
    await replug(rig);
    expect([before, rig.virtual.pin(13)]).toMatchObject(Array(2).fill({ driven: true, duty: 0 }));
  });

  test('a continuous I²C read that was stopped stays stopped, and another goes on', async () => {
    const rig = await busyRig(BOARDS.virtual);
    const readFrom = new Set();
    for (const address of [0x30, 0x31]) {
      const read = () => readFrom.add(address).size;
      rig.virtual.wire((breadboard) => breadboard.joinI2c(address, { write() {}, read }));
      rig.board.i2cConfig().i2cRead(address, 1, () => {});
    }
    rig.board.io.i2cStop(0x30);
    await rig.pass(100);
    readFrom.clear();
    await replug(rig);
    expect([...readFrom]).toEqual([0x31]);
  });
});

test.each([
  ['i2cWrite', [0xd0, 0x6b, 0], /0xD0 is not an I²C address.*Use 0x68\./],
  ['i2cWriteReg', [0x80, 0, 0], /Use 0x40\./],
  ['i2cRead', [0xd1, 0x3b, 2, () => {}], /Use 0x68\./],
  ['i2cReadOnce', ['0xEE', 2, () => {}], /Use 0x77\./],
  ['i2cStop', [{ address: 0xd0 }], /Use 0x68\./],
  ['i2cWrite', [0x168, [1]], /360 is not an I²C address/],
  ['i2cWrite', [undefined, [1]], /undefined is not an I²C address/],
])("%s with %j throws, and the rig's button still works", async (method, values, words) => {
  const { virtual, board, events, pass } = await busyRig(BOARDS.virtual);
  expect(() => board.io.i2cConfig()[method](...values)).toThrow(words);
  await pass(50);
  virtual.setButton(true);
  await pass(100);
  expect(events).toContainEqual({ type: 'sample', sample: { type: 'button', pressed: true } });
});
