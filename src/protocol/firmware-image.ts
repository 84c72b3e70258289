import { readFileSync } from 'node:fs';
import intelHex from 'nrf-intel-hex';
import { packagePath } from '../files/package-path.ts';

/** The package is CommonJS, but its types describe a module with a default export. */
const MemoryMap = intelHex as unknown as typeof intelHex.default;

/** What every byte of flash holds after it has been erased. */
export const ERASED = 0xff;

/** Parses an Intel HEX file into an image of the flash, from address 0. Gaps are filled as erased flash is. */
export function parseIntelHex(text: string): Uint8Array {
  const blocks = MemoryMap.fromHex(text);
  const length = Math.max(0, ...[...blocks].map(([address, bytes]) => address + bytes.length));
  return blocks.slicePad(0, length, ERASED);
}

/** One of the images in firmata/. */
export function shippedFirmware(file = 'uno.hex'): Uint8Array {
  return parseIntelHex(readFileSync(packagePath(`firmata/${file}`), 'latin1'));
}
