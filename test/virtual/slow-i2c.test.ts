// The contract for I²C devices that are slow or stuck, which the model and the firmware itself must both keep.
import { describe, expect, test } from 'vitest';
import { htu21d, sht31 } from '../../src/parts/accessories/i2c-sensors/humidity-sensors.ts';
import { BOARDS, bootedHost, hex, picture } from './fixture.ts';
import { i2cWrite, transferHost } from './transfer-host.ts';

const FRAME = { frame: { form: 'whole', bytes: picture(64) } } as const;
const READ_HTU21D = 'f0 76 40 08 63 01 02 00 f7';
const TWENTY_DEGREES = 'f0 77 40 00 63 01 61 00 64 00 f7';
const FAILURE = 'f0 0d 06 40 f7 f0 77 40 00 63 01 f7';

/** Sends frames for a time. Gives the reports, and the longest that a frame took. */
async function showFor(host, durationMs: number) {
  const reports = [];
  let longestMs = 0;
  for (const endMs = host.board.clock.now() + durationMs; host.board.clock.now() < endMs; ) {
    reports.push(...(await host.transfer('', FRAME)).reports);
    longestMs = Math.max(longestMs, host.tookMs);
  }
  return { reports: hex(reports), longestMs };
}

describe.each(BOARDS)('the $kind board', ({ create }) => {
  test.each([
    { stretchMs: 100, reports: TWENTY_DEGREES },
    { stretchMs: 160, reports: FAILURE },
  ])('shows frames while a read is stretched for $stretchMs ms, and answers it', async ({ stretchMs, reports }) => {
    const host = await transferHost(create);
    host.board.wire(htu21d(0x40, stretchMs));
    expect(await host.tell(READ_HTU21D)).toBe('');
    expect(await showFor(host, 170)).toEqual({ reports, longestMs: expect.toSatisfy((ms) => ms < 15) });
  });

  test('writes each byte once to a chip that stretches after each, and takes nothing out of turn', async () => {
    const host = await transferHost(create);
    const written = [];
    let heldUntilMs = 0;
    const write = (byte, atMs) => {
      written.push(byte);
      heldUntilMs = atMs + 15;
    };
    host.board.wire((bus) => bus.joinI2c(0x30, { write, read: () => 0, holdsClockUntilMs: () => heldUntilMs }));
    const said = `${i2cWrite(0x30, 1, 200, 3)} ${i2cWrite(0x30, 4)} f4 0d 01 f5 0d 01`;
    const { messagesTaken } = await host.transfer(said, FRAME);
    expect([messagesTaken, host.board.pin(13).duty, host.board.ledBytes()]).toEqual([0, 0, picture(64)]);
    expect(await host.tell(said)).toBe('');
    expect([written, host.board.pin(13).duty]).toEqual([[1, 200, 3, 4], 1]);
  });

  test('calls a chip again while it is busy with a command', async () => {
    const host = await transferHost(create);
    host.board.wire(sht31());
    const early = await host.tell(`${i2cWrite(0x44, 0x30, 0xa2)} ${i2cWrite(0x44, 0x24, 0)} f0 76 44 08 02 00 f7`);
    expect(early + (await showFor(host, 40)).reports).toBe('f0 77 44 00 00 00 5f 00 16 00 f7');
  });

  test('answers each read of a missing chip at once, and names it only once', async () => {
    const host = await transferHost(create);
    expect(await host.tell(`${READ_HTU21D} ${READ_HTU21D}`)).toBe(`${FAILURE} f0 77 40 00 63 01 f7`);
  });

  test.each([
    { pulses: 9, reports: TWENTY_DEGREES },
    { pulses: Number.POSITIVE_INFINITY, reports: FAILURE },
  ])('frees a bus whose SDA is held for $pulses clock pulses, or says that it cannot', async ({ pulses, reports }) => {
    const host = await transferHost(create);
    host.board.wire(htu21d(0x40, 5));
    host.board.inject({ type: 'stuck-i2c-bus', pulses });
    const early = await host.tell(READ_HTU21D);
    expect(early + (await showFor(host, 30)).reports).toBe(reports);
  });

  test("keeps the pause that firmata-io asks for in two whole bytes, as far as Firmata's 16 ms", async () => {
    const host = await bootedHost(create);
    const calledMs = [];
    host.board.wire((bus) => bus.joinI2c(0x40, { begin: (atMs) => calledMs.push(atMs), write() {}, read: () => 0 }));
    await host.say(`f0 78 b8 0b f7 ${READ_HTU21D}`, 20);
    await host.say(`f0 78 50 c3 f7 f0 78 00 00 f7 ${READ_HTU21D}`, 30);
    const pausesMs = [calledMs[1] - calledMs[0], calledMs[3] - calledMs[2]];
    expect(pausesMs).toEqual([3, 16].map((least) => expect.toSatisfy((ms) => ms >= least && ms < least + 3)));
  });
});
