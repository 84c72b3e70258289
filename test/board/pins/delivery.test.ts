// Each write arrives once, or the script is told.
import { readFileSync } from 'node:fs';
import nodePixel from 'node-pixel';
import { describe, expect, test } from 'vitest';
import { portOf } from '../../../src/attach/attach-virtual.ts';
import { connect } from '../../../src/board/connection/connect.ts';
import { WHITE } from '../../../src/core/colour.ts';
import { strip } from '../../../src/parts/accessories/pin-twins.ts';
import { Notices } from '../../../src/play/notices.ts';
import { decodeRequest } from '../../../src/protocol/requests.ts';
import { shippedRig } from '../../../src/rig-file/rig-file.ts';
import { filledFrame, silentLog } from '../../support/set-up.ts';
import { stallingHost } from '../../support/stalling-host.ts';
import { BOARDS, KINDS, noise, rigOf } from '../link/fixture.ts';
import { NO_GAMMA } from './busy-rig.ts';
import { ADDRESS, HELD_PIN, numberedWrites } from './numbered-writes.ts';

const RIG = rigOf(8, 8);
const open = (kind, options = {}, rig = RIG) => numberedWrites(BOARDS[kind]({ rig, ...options }), rig);

async function writeBesideNoise({ virtual, connection, clock, write }, share: number, count: number) {
  const nextFrame = noise(RIG);
  virtual.inject({ type: 'noisy-line', share });
  for (let i = 0; i < count; i += 3) {
    write(3);
    connection.show(nextFrame(), 1);
    await clock.advance(17);
  }
}

/** Makes one write, which leaves at once. Its receipt will be damaged. */
async function writeUnconfirmed({ virtual, connection, clock, write }) {
  connection.show(filledFrame(RIG.matrix, WHITE), 0.1);
  await clock.until(new Promise((resolve) => connection.listen(({ type }) => type === 'shown' && resolve(type))));
  virtual.inject({ type: 'flip-byte', direction: 'to-host', index: 8 });
  write();
  await clock.advance(0);
}

async function untilBack({ connection, clock }) {
  const endMs = clock.now() + 30_000;
  do await clock.advance(100);
  while (clock.now() < endMs && (!connection.info() || connection.board.io.pending > 0));
  expect(connection.board.io.pending).toBe(0);
}

describe.each(KINDS)('on the %s board', (kind) => {
  test('a noisy line lowers the baud rate, and no write is lost and no pin let go', async () => {
    const rig = await open(kind);
    await writeBesideNoise(rig, 0.001, 300);
    expect([rig.losses(), rig.timesLetGo()]).toEqual([[], 0]);
    expect(rig.notices()).toContainEqual(expect.stringContaining('now runs at 250,000 baud'));
    expect([await rig.close(), rig.arrived()]).toEqual([{ undelivered: 0 }, rig.sent]);
  });

  test('closing delivers all that waits, though two requests in a row are damaged', async () => {
    const rig = await open(kind);
    rig.write(200);
    for (const index of [100, 400]) rig.virtual.inject({ type: 'flip-byte', direction: 'to-board', index });
    expect([await rig.close(), rig.arrived()]).toEqual([{ undelivered: 0 }, rig.sent]);
  });

  test('a write after a stall arrives, though the rig is closed at once', async () => {
    const rig = await open(kind);
    let closed: Promise<unknown>;
    await rig.stall(3000, () => {
      rig.write();
      closed = rig.connection.close();
    });
    expect([await rig.clock.until(closed), rig.arrived()]).toEqual([{ undelivered: 0 }, [1]]);
  });

  test('writes round a stall arrive in order, though the last receipt before it was damaged', async () => {
    const rig = await open(kind);
    rig.write();
    await writeUnconfirmed(rig);
    await rig.stall(2500, rig.write);
    for (let i = 0; i < 2; i++) await rig.clock.advance(5).then(() => rig.write());
    await untilBack(rig);
    expect([rig.arrived(), rig.losses(), rig.virtual.pin(HELD_PIN).duty]).toEqual([[1, 2, 3, 4, 5], ['stalled'], 1]);
  });

  test('closing as soon as a reset is noticed darkens the LEDs, and repeats no write', async () => {
    const rig = await open(kind);
    rig.write(3);
    rig.connection.show(filledFrame(RIG.matrix, WHITE), 0.1);
    await rig.clock.advance(50);
    rig.virtual.inject({ type: 'reset' });
    const closed = new Promise((resolve) =>
      rig.connection.listen(({ type }) => type === 'lost' && resolve(rig.connection.close())),
    );
    expect(await rig.clock.until(closed)).toEqual({ undelivered: 0 });
    expect([Math.max(...rig.virtual.ledBytes()), rig.arrived()]).toEqual([0, [1, 2, 3]]);
  });
});

test('stalls on a white frame are not blamed on the power supply', async () => {
  const usbPowered = shippedRig();
  const rig = await open('virtual', {}, usbPowered);
  rig.connection.show(filledFrame(usbPowered.matrix, WHITE), 1);
  await rig.clock.advance(100);
  const lit = rig.virtual.ledBytes();
  for (let i = 0; i < 3; i++) await rig.stall(2200).then(() => untilBack(rig));
  expect([rig.connection.matrix(), rig.virtual.ledBytes()]).toEqual([usbPowered.matrix, lit]);
  expect(rig.notices()).toEqual([expect.stringContaining('busy for more than 2 s')]);
});

test('a game does not blame the cable for a stall, as it does for an unplug', async () => {
  const { virtual, clock, connection, stall } = await open('virtual');
  const told: string[] = [];
  const notices = new Notices({ connection, clock, controls: { stuckAxes: () => [] } }, (text) => told.push(text));
  for (const mishap of [() => stall(2200), () => virtual.inject({ type: 'unplug' })]) {
    await mishap();
    for (let tick = 0; tick < 100; tick++) await clock.advance(50).then(() => notices.checkBoard());
    told.push('then');
  }
  expect(told).toEqual([expect.stringContaining('was busy'), 'then', expect.stringContaining('USB cable'), 'then']);
});

test.each([1900, 1990, 2000, 2010])('a stall of %i ms, near the watchdog, loses nothing', async (durationMs) => {
  const rig = await open('virtual');
  rig.write(100);
  await rig.clock.advance(8);
  await rig.stall(durationMs, rig.write);
  expect([await rig.close(), rig.arrived()]).toEqual([{ undelivered: 0 }, rig.sent]);
});

test('a second stall, at any moment of the recovery from the first, loses nothing', async () => {
  const rig = await open('virtual');
  for (let afterMs = 0; afterMs < 100; afterMs += 2.5) {
    rig.write(10);
    await rig.clock.advance(8);
    await rig.stall(2100);
    await rig.clock.advance(afterMs);
    await rig.stall(10_000, rig.write);
    await untilBack(rig);
    expect(rig.virtual.pin(HELD_PIN).duty).toBe(1);
  }
  expect([await rig.close(), rig.arrived()]).toEqual([{ undelivered: 0 }, rig.sent]);
});

test('a stall as the first handshake ends is recovered from', async () => {
  const virtual = BOARDS.virtual({ rig: RIG });
  const { ports, stall } = stallingHost(virtual);
  let confirmed = false;
  const { open } = ports;
  ports.open = async (path) => {
    const port = await open(path);
    const write = port.stream.write.bind(port.stream);
    port.stream.write = (bytes) => {
      confirmed ||= decodeRequest(bytes)?.type === 'confirm';
      return write(bytes);
    };
    return port;
  };
  const connecting = connect(ports, await portOf(virtual), { rig: RIG, log: silentLog });
  while (!confirmed) await virtual.clock.advance(2);
  await stall(3000);
  const connection = await virtual.clock.until(connecting);
  connection.board.digitalWrite(13, 1);
  await virtual.clock.advance(500);
  expect(virtual.pin(13).duty).toBe(1);
});

test('with 1% of the bytes damaged, every write still arrives once', async () => {
  const rig = await open('virtual');
  await writeBesideNoise(rig, 0.01, 300);
  expect([await rig.close(), rig.arrived()]).toEqual([{ undelivered: 0 }, rig.sent]);
});

test('a line that is dead for a while is told from a reset', async () => {
  const rig = await open('virtual');
  rig.write(2);
  await rig.clock.advance(30);
  rig.clock.after(1500, rig.virtual.inject({ type: 'noisy-line', share: 1, direction: 'to-host' }));
  for (let i = 0; i < 30; i++) await rig.clock.advance(100).then(() => rig.write());
  expect([await rig.close(), rig.arrived()]).toEqual([{ undelivered: 0 }, rig.sent]);
});

test('closing before a reset has been noticed still darkens the LEDs, and delivers what waits', async () => {
  const rig = await open('virtual');
  rig.connection.show(filledFrame(RIG.matrix, WHITE), 0.1);
  await rig.clock.advance(50);
  rig.virtual.inject({ type: 'reset' });
  rig.write(5);
  expect([await rig.close(), rig.arrived()]).toEqual([{ undelivered: 0 }, rig.sent]);
  expect(Math.max(...rig.virtual.ledBytes())).toBe(0);
});

describe('writes that cannot be delivered are counted', () => {
  test('on a board that stays unplugged', async () => {
    const rig = await open('virtual');
    rig.write(4);
    await rig.clock.advance(50);
    rig.virtual.inject({ type: 'unplug' });
    rig.write(3);
    await rig.clock.advance(100);
    rig.write(4);
    const notice = expect.stringMatching(/^7 writes did not reach the board, because it was unplugged/);
    expect(await rig.close()).toEqual({ undelivered: 7, notice });
  });

  test('on a line that carries nothing', async () => {
    const rig = await open('virtual');
    rig.virtual.inject({ type: 'noisy-line', share: 1 });
    rig.write(9);
    expect([(await rig.close()).undelivered, rig.arrived()]).toEqual([9, []]);
  });

  test('on a line that is too noisy to use', async () => {
    const rig = await open('virtual');
    await writeBesideNoise(rig, 0.03, 300);
    const { undelivered } = await rig.close();
    const arrived = rig.arrived();
    expect(arrived).toEqual(rig.sent.slice(0, arrived.length));
    expect(arrived.length + undelivered).toBeGreaterThanOrEqual(300);
  });

  test('when newer values have taken their place during an unplug', async () => {
    const rig = await open('virtual');
    const plugIn = rig.virtual.inject({ type: 'unplug' });
    for (let i = 0; i < 10; i++) await rig.clock.advance(20).then(() => rig.write());
    plugIn();
    await untilBack(rig);
    expect([(await rig.close()).undelivered, rig.arrived()]).toEqual([8, [1, 10]]);
  });
});

test.each([1000, 1500, 3000])(
  'a burst of %i I²C writes leaves every register as it was, after a replug',
  async (count) => {
    const rig = await open('virtual');
    const registers = new Uint8Array(256);
    rig.virtual.wire((breadboard) => {
      let message: number[] = [];
      const write = (byte: number) => {
        if (message.push(byte) < 2) return;
        registers[message[0]] = byte;
        message = [];
      };
      breadboard.joinI2c(ADDRESS + 1, { write, read: () => 0 });
    });
    // Each register is written in one stretch of the burst only.
    for (let i = 0; i < count; i++) rig.board.i2cWrite(ADDRESS + 1, [Math.floor((250 * i) / count), 1 + (i % 255)]);
    await untilBack(rig);
    const before = registers.slice();
    rig.clock.after(100, rig.virtual.inject({ type: 'unplug' }));
    registers.fill(0);
    await untilBack(rig);
    expect(registers).toEqual(before);
  },
);

test("a Strip's picture is the same in runs, after a stall, and after a replug", async () => {
  const rig = await open('virtual');
  const lights = rig.virtual.wire(strip(4, 100));
  const options = { board: rig.board, controller: 'FIRMATA', gamma: NO_GAMMA };
  const pixels = new nodePixel.Strip({ ...options, strips: [{ pin: 4, length: 100, color_order: 1 }] });
  const wanted = Array.from({ length: 100 }, (_, led) =>
    led % 90 === 7 ? [9, 9, 9] : [led, 255 - led, 3 * (led % 80)],
  );
  pixels.pixel(7).color([1, 2, 3]);
  pixels.color([9, 9, 9]);
  for (let led = 99; led >= 0; led--) if (led % 90 !== 7) pixels.pixel(led).color(wanted[led]);
  pixels.show();
  pixels.pixel(0).color([5, 5, 5]);
  expect(rig.board.io.pending).toBeLessThan(10);
  const unplug = () => rig.clock.after(100, rig.virtual.inject({ type: 'unplug' }));
  for (const mishap of [() => {}, () => rig.stall(2100), unplug]) {
    await mishap();
    await untilBack(rig);
    expect([...lights.bytes()]).toEqual(wanted.flat());
  }
  expect(await rig.close()).toEqual({ undelivered: 0 });
});

describe('with the firmware of release 1.1, which cannot resume', () => {
  const hex = readFileSync(new URL('../fixtures/protocol-2.hex', import.meta.url), 'utf8');

  test('a noisy line loses no write', async () => {
    const rig = await open('avr', { hex });
    await writeBesideNoise(rig, 0.004, 150);
    expect(rig.losses()).toContain('garbled');
    expect([await rig.close(), rig.arrived()]).toEqual([{ undelivered: 0 }, rig.sent]);
  });

  test('a write whose receipt was lost before a stall is not repeated, and is counted', async () => {
    const rig = await open('avr', { hex });
    await writeUnconfirmed(rig);
    await rig.stall(2100, rig.write);
    expect([(await rig.close()).undelivered, rig.arrived()]).toEqual([1, [1, 2]]);
  });
});
