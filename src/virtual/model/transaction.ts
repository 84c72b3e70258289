import type { I2cDirection } from '../../parts/twin.ts';
import { SYSEX, septets } from '../../protocol/firmata.ts';
import { EDGE_RESERVE_BYTES } from '../../protocol/setup.ts';
import { I2C_PATIENCE_MS } from '../../protocol/timing.ts';
import { BUS_CLEAR_PULSES, type I2cBus } from '../hardware/i2c-bus.ts';
import type { ModelledChip } from './modelled-chip.ts';
import type { Outbox } from './outbox.ts';

/** Nine bits at 100 kHz, and the firmware's own work between bytes. */
const BYTE_MS = 0.098;
/** A start and a stop condition. */
const FRAMING_MS = 0.05;
/** The firmware waits this long for a step on the bus, and then goes on with other work. */
const STEP_WAIT_MS = 1;
/** In a session, a read that comes straight after a write to its device waits this long. */
const AFTER_WRITE_MS = 1.6;
const ANSWER_HEAD_BYTES = 7;
/** An answer with no data, and a refusal. */
const FAILURE_BYTES = 12;

export interface Read {
  readonly address: number;
  readonly register?: number;
  readonly byteCount: number;
}

/** Work on the bus. It yields whenever it has to wait, and goes on when the firmware next looks at it. */
type Steps<Result = void> = Generator<void, Result>;

export function answerBytesOf({ byteCount }: Read): number {
  return ANSWER_HEAD_BYTES + 2 * byteCount;
}

/** A model of firmata/transaction.cpp: one I²C write or read at a time. The chip is busy while it works the bus. */
export class Transaction {
  /** The pause between naming a register and reading it. */
  pauseMs = 0;
  private current?: { readonly steps: Steps; readonly isWrite: boolean };
  /** The time on the bus, which runs ahead of the chip's until the chip has been made busy for the difference. */
  private atMs = 0;
  private commandedAddress?: number;
  /** When the last transaction ended, if it was a write. */
  private writtenMs = Number.NEGATIVE_INFINITY;
  private silentAddress?: number;
  private readonly bus: I2cBus;

  constructor(
    private readonly chip: ModelledChip,
    private readonly outbox: Outbox,
    /** StandardFirmata calls a device only once, never clears the bus, and says nothing of a write that fails. */
    private readonly isStock: boolean,
  ) {
    this.bus = chip.surroundings.wires.i2c;
  }

  get isUnderWay(): boolean {
    return this.current !== undefined;
  }

  reset(): void {
    this.current = this.commandedAddress = this.silentAddress = undefined;
    this.pauseMs = 0;
  }

  /** Takes a read that is under way as far as it can go. Returns whether the bus is then free. */
  run(): boolean {
    return !this.current?.isWrite && this.advance();
  }

  beginRead(read: Read): void {
    const followsWrite = read.address === this.commandedAddress && this.chip.nowMs < this.writtenMs + 2.5;
    if (followsWrite && this.outbox.isQueued) this.atMs = Math.max(this.atMs, this.chip.nowMs) + AFTER_WRITE_MS;
    this.writtenMs = Number.NEGATIVE_INFINITY;
    this.current = { steps: this.reading(read), isWrite: false };
    this.advance();
  }

  /** Returns false until the bytes have been written. The caller must then bring the same write again. */
  write(address: number, bytes: readonly number[]): boolean {
    if (this.run()) this.current = { steps: this.writing(address, bytes), isWrite: true };
    return this.current?.isWrite === true && this.advance();
  }

  private advance(): boolean {
    const { chip, current } = this;
    if (!current) return true;
    this.atMs = Math.max(this.atMs, chip.nowMs);
    if (current.steps.next().done) this.current = undefined;
    if (this.atMs > chip.nowMs) chip.busy(this.atMs - chip.nowMs, 'buffered', () => {});
    return !this.current;
  }

  private *writing(address: number, bytes: readonly number[]): Steps {
    const isCalled = yield* this.call(address, 'write', address === this.commandedAddress);
    if (isCalled) this.commandedAddress = address;
    this.noteOutcome(address, isCalled && (yield* this.send(bytes)));
    this.writtenMs = this.atMs;
  }

  private *reading(read: Read): Steps {
    const { address, register, byteCount } = read;
    const isAnswered = (yield* this.openRead(read)) && (yield* this.step());
    const bytes: number[] = [];
    while (this.outbox.roomBytes - EDGE_RESERVE_BYTES < (isAnswered ? answerBytesOf(read) : FAILURE_BYTES)) yield;
    while (isAnswered && bytes.length < byteCount) {
      if (bytes.length > 0) this.atMs = Math.max(this.atMs, this.bus.heldUntilMs) + BYTE_MS;
      bytes.push(this.bus.read(this.atMs));
    }
    if (this.isStock && !isAnswered) this.outbox.sendText('I2C: Too few bytes received');
    this.noteOutcome(address, isAnswered);
    this.outbox.sendSysex(SYSEX.i2cReply, [address, register ?? 0, ...bytes].flatMap(septets));
  }

  private *openRead({ address, register }: Read): Steps<boolean> {
    const mayBeBusy = address === this.commandedAddress;
    if (register === undefined) return yield* this.call(address, 'read', mayBeBusy);
    const isNamed = (yield* this.call(address, 'write', mayBeBusy)) && (yield* this.send([register]));
    if (!isNamed && !this.isStock) return false;
    for (const endMs = this.atMs + this.pauseMs; this.atMs < endMs; ) yield;
    return yield* this.call(address, 'read', true);
  }

  private *call(address: number, direction: I2cDirection, mayBeBusy: boolean): Steps<boolean> {
    const { bus, isStock } = this;
    for (const sinceMs = this.atMs; ; yield) {
      for (let pulses = 0; !isStock && pulses < BUS_CLEAR_PULSES && bus.isStuck(); pulses++) bus.pulseClock();
      if (bus.isStuck() || (address === this.silentAddress && this.atMs < bus.heldUntilMs)) return false;
      this.atMs += FRAMING_MS;
      if (!(yield* this.step())) return false;
      if (bus.call(address, direction, this.atMs)) return true;
      if (isStock || !mayBeBusy || this.atMs - sinceMs > I2C_PATIENCE_MS) return false;
    }
  }

  private *send(bytes: readonly number[]): Steps<boolean> {
    for (const byte of bytes) {
      if (!(yield* this.step())) return false;
      this.bus.write(byte, this.atMs);
    }
    return true;
  }

  /** Lets the time of one byte pass, after any stretching of the clock. Returns false if that lasts too long. */
  private *step(): Steps<boolean> {
    const sinceMs = this.atMs;
    const endMs = Math.max(sinceMs, this.bus.heldUntilMs) + BYTE_MS;
    this.atMs = Math.min(endMs, sinceMs + STEP_WAIT_MS);
    for (; this.atMs < endMs; yield) if (!this.isStock && this.atMs - sinceMs > I2C_PATIENCE_MS) return false;
    return true;
  }

  /** A device that does not answer is reported once, and not each time that it is tried. */
  private noteOutcome(address: number, isAnswered: boolean): void {
    if (isAnswered || this.isStock) {
      if (address === this.silentAddress) this.silentAddress = undefined;
      return;
    }
    if (address !== this.silentAddress) this.outbox.refuse('i2cNoAnswer', address);
    if (address === this.commandedAddress) this.commandedAddress = undefined;
    this.silentAddress = address;
  }
}
