import { ERASED } from '../../protocol/firmware-image.ts';
import { FLASH_BYTES, PAGE_BYTES } from '../hardware/flash.ts';
import type { Program, Surroundings } from '../hardware/program.ts';
import { ModelledChip } from './modelled-chip.ts';

/** STK500 version 1, from Atmel's application note AVR061. */
const STK = {
  ok: 0x10,
  inSync: 0x14,
  endOfCommand: 0x20,
  getParameter: 0x41,
  setDevice: 0x42,
  setDeviceExtended: 0x45,
  leaveProgrammingMode: 0x51,
  loadAddress: 0x55,
  universal: 0x56,
  programPage: 0x64,
  readPage: 0x74,
  readSignature: 0x75,
} as const;

const ARGUMENT_BYTES: Partial<Record<number, number>> = {
  [STK.getParameter]: 1,
  [STK.setDevice]: 20,
  [STK.setDeviceExtended]: 5,
  [STK.loadAddress]: 2,
  [STK.universal]: 4,
  [STK.programPage]: 3,
  [STK.readPage]: 3,
};

const OPTIBOOT = { baudRate: 115_200, roomBytes: 32_256, version: 4 };
const OLD_NANO = { baudRate: 57_600, roomBytes: 30_720, version: 1 };
const ATMEGA328P = [0x1e, 0x95, 0x0f];
const ATMEGA2560 = [0x1e, 0x98, 0x01];
const VERSION_PARAMETERS = [0x81, 0x82];
const OTHER_PARAMETER = 0x03;

/** Optiboot blinks the LED three times before it reads anything. */
const BLINK_MS = 375;
/**
 * Optiboot starts the sketch by letting the watchdog reset the chip. That takes TIMEOUT_MS if no byte arrives, and
 * LEAVING_MS after a bad command or a request to leave.
 */
const TIMEOUT_MS = 1024;
const LEAVING_MS = 16;
/** Eight million turns of a loop, at our estimate of 14 cycles each. */
const MEGA_BYTE_WAIT_MS = 7000;
const PAGE_WRITE_MS = 4.5;

/** A model of Optiboot, the Uno's bootloader. */
class Bootloader {
  private command: number[] = [];
  private address = 0;
  private readonly kind: typeof OPTIBOOT;

  constructor(private readonly chip: ModelledChip) {
    const { faults, profile } = chip.surroundings;
    this.kind = faults.find('old-bootloader') || profile.bootloader === 'old-nano' ? OLD_NANO : OPTIBOOT;
    chip.baudRate = this.kind.baudRate;
    chip.onByte = (byte) => this.take(byte);
    chip.busy(BLINK_MS, 'usart', () => this.wait());
  }

  private readonly startSketch = (): void => this.chip.surroundings.reset('watchdog', this.chip.nowMs);

  private wait(): void {
    this.chip.tasks.set(this.startSketch, this.chip.nowMs + TIMEOUT_MS);
  }

  private leave(): void {
    this.chip.busy(LEAVING_MS, 'nothing', this.startSketch);
  }

  private take(byte: number): void {
    this.wait();
    const { command } = this;
    if (command.length < lengthOf(command)) {
      command.push(byte);
      return;
    }
    this.command = [];
    if (byte === STK.endOfCommand) this.carryOut(command);
    else this.leave();
  }

  private carryOut(command: readonly number[]): void {
    const { chip } = this;
    if (command[0] === STK.programPage) {
      chip.send([STK.inSync]);
      this.program(command.slice(4));
      chip.busy(PAGE_WRITE_MS, 'usart', () => chip.send([STK.ok]));
      return;
    }
    chip.send([STK.inSync, ...this.answer(command), STK.ok]);
    if (command[0] === STK.leaveProgrammingMode) this.leave();
  }

  private answer(command: readonly number[]): readonly number[] {
    const { faults, flash } = this.chip.surroundings;
    switch (command[0]) {
      case STK.getParameter:
        return [VERSION_PARAMETERS.includes(command[1]) ? this.kind.version : OTHER_PARAMETER];
      case STK.loadAddress:
        this.address = 2 * (command[1] | (command[2] << 8));
        return [];
      case STK.universal:
        return [0];
      case STK.readPage:
        return Array.from({ length: pageLength(command) }, () => flash.bytes[this.address++ % FLASH_BYTES]);
      case STK.readSignature: {
        const wrong = faults.find('wrong-signature');
        return wrong ? (wrong.signature ?? ATMEGA2560) : ATMEGA328P;
      }
      default:
        return [];
    }
  }

  /** Lock bits keep the bootloader from writing over itself, and it reports success all the same. */
  private program(bytes: readonly number[]): void {
    if (this.address % FLASH_BYTES >= this.kind.roomBytes) return;
    const { flash } = this.chip.surroundings;
    const page = new Uint8Array(PAGE_BYTES).fill(ERASED);
    page.set(bytes.slice(0, PAGE_BYTES));
    flash.erasePage(this.address);
    flash.writePage(this.address, page);
  }
}

/** Optiboot reads only the low byte of a length. */
function pageLength(command: readonly number[]): number {
  return command[2] || 256;
}

/** How long a command is before its end mark, as far as its first bytes tell. */
function lengthOf(command: readonly number[]): number {
  const dataBytes = command[0] === STK.programPage && command.length > 2 ? pageLength(command) : 0;
  return 1 + (ARGUMENT_BYTES[command[0]] ?? 0) + dataBytes;
}

/**
 * A Mega's bootloader (stk500boot.c), as far as a program that does not flash it can tell. It starts the sketch after a
 * second of silence. Once it has heard any byte it waits far longer after each, so steady questions keep it there.
 */
function runMegaBootloader(chip: ModelledChip): void {
  const startSketch = (): void => chip.surroundings.reset('watchdog', chip.nowMs);
  chip.baudRate = OPTIBOOT.baudRate;
  chip.tasks.set(startSketch, chip.nowMs + TIMEOUT_MS);
  chip.onByte = () => chip.tasks.set(startSketch, chip.nowMs + MEGA_BYTE_WAIT_MS);
}

export function startBootloader(surroundings: Surroundings, startMs: number): Program {
  const chip = new ModelledChip(surroundings, startMs);
  if (surroundings.profile.bootloader === 'mega') runMegaBootloader(chip);
  else new Bootloader(chip);
  return chip;
}
