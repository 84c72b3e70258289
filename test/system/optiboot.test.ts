import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { attachVirtual } from '../../src/attach/attach-virtual.ts';
import { flash } from '../../src/board/flash/flash.ts';
import { shippedRig } from '../../src/rig-file/rig-file.ts';
import { createAvrBoard } from '../../src/virtual/avr/avr-board.ts';
import { BOOTLOADERS, optibootHex } from '../support/optiboot.ts';

const OPTIBOOT = 'Optiboot';
const OLD_NANO = 'the old Nano’s bootloader';
const rig = shippedRig('uno-8x8');

function setUp(bootloader, firmware = 'blink') {
  const bootloaderHex =
    bootloader === OPTIBOOT
      ? optibootHex()
      : readFileSync(`${BOOTLOADERS}/atmega/ATmegaBOOT_168_atmega328.hex`, 'utf8');
  const board = createAvrBoard({ rig, firmware, bootloaderHex });
  const run = (options) => board.clock.until(flash(board.ports, '/dev/ttyACM0', options));
  const firmwareNow = async () => (await attachVirtual(board, rig)).connection.info().firmware;
  return { board, run, firmwareNow };
}

test.each([
  [OPTIBOOT, 'blink', 115_200],
  [OPTIBOOT, 'node-pixel', 115_200],
  [OLD_NANO, 'blink', 57_600],
])('through %s, a chip with %s takes the firmware and runs it', async (bootloader, firmware, baudRate) => {
  const { run, firmwareNow } = setUp(bootloader, firmware);
  expect(await run()).toMatchObject({ chip: 'ATmega328P', baudRate });
  expect(await firmwareNow()).toBe('pixelrig');
});

test('Optiboot takes it again after an unplug has left half a program', async () => {
  const { board, run, firmwareNow } = setUp(OPTIBOOT, 'node-pixel');
  let plugIn: (() => void) | undefined;
  const onProgress = (share) => {
    if (share >= 0.25) plugIn ??= board.inject({ type: 'unplug' });
  };
  await expect(run({ onProgress })).rejects.toThrow('stopped answering');
  plugIn();
  await run();
  expect(await firmwareNow()).toBe('pixelrig');
});

test('worn flash under Optiboot is caught by reading back', async () => {
  const { board, run } = setUp(OPTIBOOT);
  board.inject({ type: 'worn-flash', address: 300 });
  await expect(run()).rejects.toThrow('wrong at byte 300');
});
