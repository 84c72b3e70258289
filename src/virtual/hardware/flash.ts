import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { ERASED, parseIntelHex, shippedFirmware } from '../../protocol/firmware-image.ts';
import type { Firmware, VirtualBoardOptions } from '../virtual-board.ts';
import type { ActiveFaults } from './active-faults.ts';
import { modelOf } from './models.ts';

export const FLASH_BYTES = 32_768;
export const PAGE_BYTES = 128;
const WORN_ADDRESS = 256;
const STOCK_HEX = 'node-pixel/firmware/bin/firmata/uno/node_pixel_firmata.ino.hex';

/** The firmware that a new virtual board holds. One that pixelrig cannot flash holds StandardFirmata by default. */
export function firstFirmware(options: VirtualBoardOptions): Firmware {
  const { sketch = 'pixelrig' } = modelOf(options);
  const { kind, ledCount } = options.rig.matrix;
  const hasWs2812s = kind === undefined && ledCount > 0;
  return options.firmware ?? (sketch === 'standard' && hasWs2812s ? 'node-pixel' : sketch);
}

/**
 * A firmware's machine code. Only ours and node-pixel's have any. For the others it is empty, and a model runs instead.
 */
export function imageOf(firmware: Firmware): Uint8Array {
  if (firmware === 'pixelrig') return shippedFirmware();
  if (firmware !== 'node-pixel') return new Uint8Array(0);
  return parseIntelHex(readFileSync(createRequire(import.meta.url).resolve(STOCK_HEX), 'latin1'));
}

/** The chip's program memory, which outlasts resets and unplugging. */
export class Flash {
  /** Whether a flasher has changed it. */
  rewritten = false;
  private contents?: Uint8Array;

  /** `firstImage` is read only when needed, which for the fast model is seldom. */
  constructor(
    private readonly firstImage: () => Uint8Array,
    private readonly faults: ActiveFaults,
  ) {}

  get bytes(): Uint8Array {
    if (!this.contents) {
      this.contents = new Uint8Array(FLASH_BYTES).fill(ERASED);
      this.contents.set(this.firstImage());
    }
    return this.contents;
  }

  holds(image: Uint8Array): boolean {
    return Buffer.compare(this.bytes.subarray(0, image.length), image) === 0;
  }

  /** Erases the page that holds `address`. */
  erasePage(address: number): void {
    const start = pageStart(address);
    this.bytes.fill(ERASED, start, start + PAGE_BYTES);
    this.rewritten = true;
  }

  /** Writes the page that holds `address`. Writing can only clear bits, which is why a page has to be erased first. */
  writePage(address: number, page: Uint8Array): void {
    const start = pageStart(address);
    const worn = this.faults.all('worn-flash').map((fault) => fault.address ?? WORN_ADDRESS);
    for (const [offset, byte] of page.entries()) {
      this.bytes[start + offset] &= worn.includes(start + offset) ? byte ^ 0x01 : byte;
    }
    this.rewritten = true;
  }
}

function pageStart(address: number): number {
  return (address - (address % PAGE_BYTES)) % FLASH_BYTES;
}
