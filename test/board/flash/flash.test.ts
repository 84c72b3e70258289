import { expect, test } from 'vitest';
import { attachVirtual } from '../../../src/attach/attach-virtual.ts';
import { flash } from '../../../src/board/flash/flash.ts';
import { shippedFirmware } from '../../../src/protocol/firmware-image.ts';
import { UNO } from '../../../src/rig/profiles/uno.ts';
import { shippedRig } from '../../../src/rig-file/rig-file.ts';
import { createModelBoard } from '../../../src/virtual/model/model-board.ts';
import { watchedPorts } from '../../support/set-up.ts';

const rig = shippedRig('uno-8x8');

function setUp({ firmware = 'blink', faults = [] } = {}) {
  const board = createModelBoard({ rig, firmware });
  for (const fault of faults) board.inject(fault);
  const ports = watchedPorts(board);
  const run = (options, path = '/dev/ttyACM0') => board.clock.until(flash(ports, path, options));
  const firmwareNow = async () => (await attachVirtual(board, rig)).connection.info().firmware;
  return { board, ports, run, firmwareNow };
}

test.each(['blink', 'standard', 'node-pixel', 'pixelrig'])('a board with %s runs ours afterwards', async (firmware) => {
  const { run, firmwareNow } = setUp({ firmware });
  const shares = [];
  const flashed = await run({ onProgress: (share) => shares.push(share) });
  expect(flashed).toMatchObject({ chip: 'ATmega328P', baudRate: 115_200, bytes: shippedFirmware().length });
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(shares.at(-1)).toBe(1);
  expect(await firmwareNow()).toBe('pixelrig');
});

test('an old Nano is reached at 57,600 baud', async () => {
  const { run, firmwareNow } = setUp({ faults: [{ type: 'old-bootloader' }] });
  expect((await run()).baudRate).toBe(57_600);
  expect(await firmwareNow()).toBe('pixelrig');
});

test('an ATmega328PB is accepted', async () => {
  const { run } = setUp({ faults: [{ type: 'wrong-signature', signature: [0x1e, 0x95, 0x16] }] });
  expect((await run()).chip).toBe('ATmega328PB');
});

test.each([
  ['another chip', { type: 'wrong-signature' }, {}, 'signature 1E 98 01'],
  ['too little room', { type: 'old-bootloader' }, { image: new Uint8Array(30_721) }, 'room for 30720'],
])('with %s, nothing is written', async (_, fault, options, message) => {
  const { run, firmwareNow } = setUp({ firmware: 'node-pixel', faults: [fault] });
  await expect(run(options)).rejects.toThrow(message);
  expect(await firmwareNow()).toBe('node-pixel');
});

test.each([0, 300, shippedFirmware().length - 1])(
  'worn flash at byte %d is caught by reading back',
  async (address) => {
    const { run } = setUp({ faults: [{ type: 'worn-flash', address }] });
    await expect(run()).rejects.toThrow(`wrong at byte ${address}.`);
  },
);

test.each([0.2, 0.8])('unplugged %d of the way through, it says so and can be run again', async (moment) => {
  const { board, run, firmwareNow } = setUp();
  let plugIn: (() => void) | undefined;
  const onProgress = (share) => {
    if (share >= moment) plugIn ??= board.inject({ type: 'unplug' });
  };
  await expect(run({ onProgress })).rejects.toThrow('run `pixelrig flash` again');
  plugIn();
  await run();
  expect(await firmwareNow()).toBe('pixelrig');
});

test.each([
  ['drop-byte', 'to-board', 'stopped answering'],
  ['drop-byte', 'to-host', 'stopped answering'],
  ['flip-byte', 'to-board', 'reads back wrong'],
  ['flip-byte', 'to-host', 'reads back wrong'],
])('%s %s is never taken for success', async (type, direction, message) => {
  const { ports, run } = setUp({ faults: [{ type, direction, index: 1000 }] });
  await expect(run()).rejects.toThrow(message);
  expect(ports.stillOpen()).toEqual([]);
});

test.each(['unanswered-handshake', 'junk-before-version'])('%s does not stop it', async (type) => {
  expect((await setUp({ faults: [{ type }] }).run()).baudRate).toBe(115_200);
});

test('where no bootloader answers, both speeds are named and the port is left free', async () => {
  const { ports, run } = setUp({ faults: [{ type: 'other-ports' }] });
  await expect(run({}, 'COM1')).rejects.toThrow('115,200 or 57,600');
  expect(ports.stillOpen()).toEqual([]);
});

test('a busy port is explained', async () => {
  await expect(setUp({ faults: [{ type: 'busy' }] }).run()).rejects.toThrow('is in use');
});

test('a chip that takes the firmware and never answers is named as the cause, with no advice to flash again', async () => {
  const { ports, run } = setUp({ faults: [{ type: 'silent-clone' }] });
  const { message } = await run().catch((error) => error);
  expect(message).toMatch(/written .* and read back.*does not answer.*LGT8F328P/);
  expect(message).not.toMatch(/pixelrig flash|D0/);
  expect(ports.stillOpen()).toEqual([]);
});

test("the bootloaders that are tried are the profile's", async () => {
  const profile = { ...UNO, flasher: { ...UNO.flasher, bootloaders: UNO.flasher.bootloaders.slice(1) } };
  await expect(setUp().run({ profile })).rejects.toThrow('at 57,600 baud');
});

test('a board whose profile has no flasher is not even opened', async () => {
  const { ports, run } = setUp();
  await expect(run({ profile: { ...UNO, name: 'Mega', flasher: undefined } })).rejects.toThrow(
    'no firmware for the Mega',
  );
  expect(ports.opened).toEqual([]);
});
