import { ERASED, parseIntelHex } from '../../protocol/firmware-image.ts';
import { profileOf } from '../../rig/profiles/profiles.ts';
import { assembleBoard } from '../assemble.ts';
import { FLASH_BYTES, firstFirmware, imageOf } from '../hardware/flash.ts';
import type { Boot } from '../hardware/program.ts';
import { startBootloader } from '../model/bootloader.ts';
import { startSketch } from '../model/sketches.ts';
import type { VirtualBoard, VirtualBoardOptions } from '../virtual-board.ts';
import { RAM_BYTES } from './core.ts';
import { EmulatedChip, type ErrorCounts } from './emulated-chip.ts';

interface AvrBoardOptions extends Omit<VirtualBoardOptions, 'model'> {
  /** The text of an Intel HEX file, to run in place of `firmware`. */
  readonly hex?: string;
  /** The text of a bootloader's Intel HEX file, such as Optiboot's, to run in place of the model of one. */
  readonly bootloaderHex?: string;
}

/** What the emulator has measured since the board was created, across all of its resets. */
interface Measurements extends Readonly<ErrorCounts> {
  /** The least room that there has been between the firmware's data and its stack. */
  readonly leastFreeRamBytes: number;
  /** Bytes that the board sent while others were on their way in. */
  readonly overlappedBytes: number;
}

export interface AvrBoard extends VirtualBoard {
  measurements(): Measurements;
}

/** An Uno whose firmware is the real machine code, on an emulated ATmega328P with the parts modelled at its pins. */
export function createAvrBoard(given: AvrBoardOptions): AvrBoard {
  // The emulator has only this one chip, so `board: firmata` gets an Uno that holds node-pixel's firmware.
  const options = profileOf(given.rig).flasher
    ? given
    : ({ ...given, firmware: given.firmware ?? 'node-pixel', model: 'uno' } as const);
  const { hex, bootloaderHex } = options;
  const firmware = firstFirmware(options);
  const image = hex === undefined ? imageOf(firmware) : parseIntelHex(hex);
  const bootloader = bootloaderHex === undefined ? undefined : parseIntelHex(bootloaderHex);
  const bootAddress = bootloader?.findIndex((byte) => byte !== ERASED);
  const errorCounts: ErrorCounts = { pulseViolations: 0, overrunBytes: 0 };
  let emulated: EmulatedChip | undefined;
  let leastFreeRamBytes = RAM_BYTES;

  function noteFreeRam(): number {
    leastFreeRamBytes = Math.min(leastFreeRamBytes, emulated?.core.leastFreeBytes() ?? RAM_BYTES);
    return leastFreeRamBytes;
  }

  const boot: Boot = (surroundings, atMs, cause) => {
    if (cause === 'external' && !bootloader) return startBootloader(surroundings, atMs);
    const hasNoImage = image.length === 0 && !surroundings.flash.rewritten;
    if (cause !== 'external' && hasNoImage) return startSketch(firmware, surroundings, atMs);
    noteFreeRam();
    emulated = new EmulatedChip(surroundings, { atMs, cause, bootAddress }, errorCounts);
    return emulated;
  };

  function firstImage(): Uint8Array {
    const flash = new Uint8Array(FLASH_BYTES).fill(ERASED);
    if (bootloader) flash.set(bootloader);
    flash.set(image);
    return flash;
  }

  const { board, overlappedBytes } = assembleBoard(options, { kind: 'avr', boot, firstImage });
  return {
    ...board,
    measurements: () => ({ overlappedBytes: overlappedBytes(), ...errorCounts, leastFreeRamBytes: noteFreeRam() }),
  };
}
