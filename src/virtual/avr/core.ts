import { avrInstruction, avrInterrupt, CPU } from 'avr8js';
import { Scheduler } from '../scheduler.ts';

export type Interrupt = Parameters<CPU['queueInterrupt']>[0];
type Event = () => void;

// A local copy of the import. Under vitest every use of an import calls a getter,
// which is too slow to do for each instruction.
const runInstruction = avrInstruction;

export const CLOCK_HERTZ = 16_000_000;
export const CYCLES_PER_MICRO = CLOCK_HERTZ / 1_000_000;
export const CYCLES_PER_MS = CLOCK_HERTZ / 1000;

const RAM_START = 0x100;
export const RAM_BYTES = 2048;
/** RAM is filled with this value at the start (stack painting), so that bytes that were never written can be found. */
const PAINT = 0xc5;
const [SPL, SPH] = [0x5d, 0x5e];
const SMCR = 0x53;
const SLEEP_ENABLE = 0x01;

const SEI = 0x9478;
const RETI = 0x9518;
const SLEEP = 0x9588;
const SPM = 0x95e8;
const CBI = 0x9800;

/**
 * avr8js's CPU, extended with what it lacks of the real ATmega328P: sleep, the SPM instruction, the one instruction
 * that always runs after SEI or RETI before an interrupt,
 * and the true cycle counts of CBI and of entering an interrupt.
 */
export class Core extends CPU {
  onReset?: () => void;
  onSpm?: () => void;
  onSleep?: () => void;
  lowestStack = RAM_START + RAM_BYTES - 1;
  private readonly events = new Scheduler();
  private readonly interrupts: Interrupt[] = [];
  private asleep = false;
  private interruptsHeldOff = false;
  private stopped = false;
  /** True between the writes to the stack pointer's high and low bytes, when its value is meaningless. */
  private stackIsMoving = false;

  constructor(
    flash: Uint8Array,
    private readonly startMs: number,
  ) {
    super(new Uint16Array(flash.buffer, flash.byteOffset, flash.length / 2), RAM_BYTES);
    this.data.fill(PAINT, RAM_START);
    for (const address of [SPL, SPH]) {
      this.writeHooks[address] = () => {
        this.stackIsMoving = address === SPH;
      };
    }
  }

  nowMs(): number {
    return this.startMs + this.cycles / CYCLES_PER_MS;
  }

  cyclesUntil(atMs: number): number {
    return Math.round((atMs - this.startMs) * CYCLES_PER_MS) - this.cycles;
  }

  /** The least room that there has been between the data, heap included, and the stack. */
  leastFreeBytes(): number {
    let address = this.lowestStack;
    while (address >= RAM_START && this.data[address] === PAINT) address--;
    return this.lowestStack - address;
  }

  runTo(endCycle: number): void {
    const { events } = this;
    while (this.cycles < endCycle && !this.stopped) {
      if (this.cycles >= events.nextDue) events.runNext();
      else if (this.nextInterrupt >= 0 && this.interruptsEnabled && !this.interruptsHeldOff) this.enterInterrupt();
      else if (this.asleep) this.cycles = Math.min(endCycle, events.nextDue);
      else this.step();
    }
  }

  stop(): void {
    this.stopped = true;
  }

  /**
   * avr8js's watchdog calls this. `onReset` replaces the whole chip with a new one,
   * so that no peripheral keeps any state.
   */
  override reset(): void {
    super.reset();
    this.onReset?.();
  }

  override addClockEvent(callback: Event, cycles: number): Event {
    this.events.set(callback, this.cycles + Math.max(1, Math.ceil(cycles)));
    return callback;
  }

  override clearClockEvent(callback: Event): boolean {
    return this.events.remove(callback);
  }

  override queueInterrupt(interrupt: Interrupt): void {
    super.queueInterrupt(interrupt);
    this.interrupts[interrupt.address] = interrupt;
  }

  private step(): void {
    const opcode = this.progMem[this.pc];
    runInstruction(this);
    this.interruptsHeldOff = opcode === SEI || opcode === RETI;
    if (opcode === SLEEP) this.sleep();
    else if (opcode === SPM) this.onSpm?.();
    else if ((opcode & 0xff00) === CBI) this.cycles++;
    this.noteStack();
  }

  private sleep(): void {
    this.asleep = (this.data[SMCR] & SLEEP_ENABLE) !== 0;
    if (this.asleep) this.onSleep?.();
  }

  private noteStack(): void {
    const pointer = this.data[SPL] | (this.data[SPH] << 8);
    if (pointer < this.lowestStack && !this.stackIsMoving) this.lowestStack = pointer;
  }

  private enterInterrupt(): void {
    const interrupt = this.interrupts[this.nextInterrupt];
    avrInterrupt(this, interrupt.address);
    if (!interrupt.constant) this.clearInterrupt(interrupt);
    this.cycles += this.asleep ? 6 : 2;
    this.asleep = false;
    this.noteStack();
  }
}
