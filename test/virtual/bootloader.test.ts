import { describe, expect, test } from 'vitest';
import { FEATURES } from '../../src/protocol/capabilities.ts';
import { shippedFirmware } from '../../src/protocol/firmware-image.ts';
import { shippedRig } from '../../src/rig-file/rig-file.ts';
import type { Fault } from '../../src/virtual/faults.ts';
import { BOARDS, type Host, hex, openHost } from './fixture.ts';

const SYNC = '30 20';
const IN_SYNC = '14 10';

/** The chip hears nothing for 65 ms after a reset, and then blinks for 375. */
async function syncAfterReset(host: Host) {
  await host.say('', 70);
  return host.say(SYNC, 400);
}

async function writePage(host: Host, address: number, page: Uint8Array) {
  await host.say(Uint8Array.of(0x55, address >> 1, address >> 9, 0x20));
  return host.say(Uint8Array.of(0x64, 0, page.length, 0x46, ...page, 0x20), 40);
}

async function readBytes(host: Host, address: number, count: number) {
  await host.say(Uint8Array.of(0x55, address >> 1, address >> 9, 0x20));
  return host.say(Uint8Array.of(0x74, 0, count, 0x46, 0x20));
}

describe.each(BOARDS)("the $kind board's bootloader", ({ create }) => {
  async function inBootloader({ fault, baudRate = 115_200 }: { fault?: Fault; baudRate?: number } = {}) {
    const board = create({ rig: shippedRig('uno-8x8'), firmware: 'blink' });
    if (fault) board.inject(fault);
    const host = await openHost(board);
    await host.port.setBaudRate(baudRate);
    await syncAfterReset(host);
    return host;
  }

  test('answers once it has blinked, and gives the signature', async () => {
    const host = await inBootloader();
    expect(host.heard()).toBe(IN_SYNC);
    expect(await host.say('75 20')).toBe('14 1e 95 0f 10');
  });

  test('does not hear what is sent straight after a reset', async () => {
    const host = await inBootloader();
    await host.port.reset();
    await host.say('', 60);
    expect(await host.say(SYNC, 400)).toBe('');
  });

  test('leaves after a quiet second or a bad command, and comes back with a reset', async () => {
    const host = await inBootloader();
    await host.say('', 1100);
    expect(await host.say(SYNC)).toBe('');
    await host.port.reset();
    expect(await syncAfterReset(host)).toBe(IN_SYNC);
    expect((await host.say('30 21')) + (await host.say(SYNC))).toBe('');
  });

  test('makes what is flashed the firmware, for good', async () => {
    const host = await inBootloader();
    const image = shippedFirmware();
    for (let address = 0; address < image.length; address += 128) {
      expect(await writePage(host, address, image.subarray(address, address + 128))).toBe(IN_SYNC);
    }
    expect(await readBytes(host, 256, 8)).toBe(`14 ${hex(image.subarray(256, 264))} 10`);
    expect(await host.say('51 20')).toBe(IN_SYNC);

    host.board.inject({ type: 'unplug' })();
    const again = await openHost(host.board);
    await again.booted();
    expect(await again.ask({ type: 'hello' })).toEqual({ type: 'hello', version: 1, newest: 2, features: FEATURES });
  });

  test('still answers after a flash that was cut short', async () => {
    const host = await inBootloader();
    await writePage(host, 0, shippedFirmware().subarray(0, 128));
    expect(await host.say('', 1200)).toBe('');
    await host.port.reset();
    expect(await syncAfterReset(host)).toBe(IN_SYNC);
  });

  test('wrong-signature: it gives that of another chip', async () => {
    const host = await inBootloader({ fault: { type: 'wrong-signature' } });
    expect(await host.say('75 20')).toBe('14 1e 98 01 10');
  });

  test('old-bootloader: it answers only at 57,600 baud, and has less room', async () => {
    const fault = { type: 'old-bootloader' } as const;
    expect((await inBootloader({ fault })).heard()).toBe('');
    const host = await inBootloader({ fault, baudRate: 57_600 });
    for (const address of [30_592, 30_720]) await writePage(host, address, Uint8Array.of(1, 2));
    expect([await readBytes(host, 30_592, 2), await readBytes(host, 30_720, 2)]).toEqual([
      '14 01 02 10',
      '14 ff ff 10',
    ]);
  });

  test('worn-flash: one byte reads back wrong', async () => {
    const host = await inBootloader({ fault: { type: 'worn-flash', address: 129 } });
    expect(await writePage(host, 128, Uint8Array.of(4, 4, 4, 4))).toBe(IN_SYNC);
    expect(await readBytes(host, 128, 4)).toBe('14 04 05 04 04 10');
  });
});
