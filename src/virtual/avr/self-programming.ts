import { ERASED } from '../../protocol/firmware-image.ts';
import { type Flash, PAGE_BYTES } from '../hardware/flash.ts';
import { type Core, CYCLES_PER_MS } from './core.ts';

// From the ATmega328P datasheet, under Boot Loader Support.
const SPMCSR = 0x57;
const [FILL, ERASE, WRITE] = [0x01, 0x03, 0x05];
const COMMAND_BITS = 0x1f;
const PAGE_MS = 4.5;
const Z_REGISTER = 30;

/** The SPM instruction, which avr8js lacks. It works only from `bootAddress` up, and cannot write there. */
export function addSelfProgramming(core: Core, flash: Flash, bootAddress: number): void {
  const page = new Uint8Array(PAGE_BYTES).fill(ERASED);
  const finish = (): void => {
    core.data[SPMCSR] &= ~COMMAND_BITS;
  };
  core.onSpm = () => {
    const command = core.data[SPMCSR] & COMMAND_BITS;
    const address = core.dataView.getUint16(Z_REGISTER, true) % flash.bytes.length;
    if (command === FILL) page.set(core.data.subarray(0, 2), (address % PAGE_BYTES) & ~1);
    const allowed = 2 * core.pc >= bootAddress && address < bootAddress;
    if (!allowed || (command !== ERASE && command !== WRITE)) return finish();
    if (command === ERASE) flash.erasePage(address);
    else {
      flash.writePage(address, page);
      page.fill(ERASED);
    }
    core.addClockEvent(finish, PAGE_MS * CYCLES_PER_MS);
  };
}
