// An I²C part forgets everything when it loses power, and Firmata knows nothing of what its bytes mean. So this keeps,
// for each part, what is most likely to bring it back:
//
// 1. The first burst of writes, which holds its component's constructor. A burst is what a script writes without
//    giving way to the event loop.
// 2. The last write to each register since, which is all the state of a sensor, a motor driver or an HT16K33.
// 3. The latest burst in full, since an LCD takes a stream of bytes and has no registers.
import { isSysex, joinSeptets, SYSEX } from '../../protocol/firmata.ts';
import type { PinWrite } from './write-queue.ts';

/** Bits 3 and 4 of a request's fourth byte. */
export const I2C_ACTION = { write: 0, readOnce: 1, readContinuously: 2, stopReading: 3 } as const;
/** Besides its data, two bytes for each, a request has F0, its id, the address, the action and F7. */
export const I2C_REQUEST_BYTES = 5;
/** A longer burst counts as several. One of this length fills a 20 × 4 LCD twice. */
const MAX_BURST_WRITES = 1024;
const MAX_UNANSWERED_READS = 32;

export function i2cActionOf(request: Uint8Array): number {
  return (request[3] >> 3) & 3;
}

export function isI2cWrite(message: Uint8Array): boolean {
  return isSysex(message, SYSEX.i2cRequest) && i2cActionOf(message) === I2C_ACTION.write;
}

export function i2cDataOf(request: Uint8Array): number[] {
  const length = (request.length - I2C_REQUEST_BYTES) >> 1;
  const data: number[] = [];
  for (let i = 0; i < length; i++) data.push(joinSeptets(request, 4 + 2 * i));
  return data;
}

/**
 * The register that a read names, or 0 if it names none, as in its reply. A read's data is the register and the length.
 */
function registerRead(request: Uint8Array): number {
  const data = i2cDataOf(request);
  return data.length > 1 ? data[0] : 0;
}

/**
 * A key for the registers that a write sets: the first of them, and how many. A write of one byte has none, as it is a
 * command, or the levels of a port expander.
 */
function registersWritten({ message }: PinWrite): number | undefined {
  const data = i2cDataOf(message);
  return data.length > 1 ? data[0] | (data.length << 8) : undefined;
}

class I2cPart {
  private readonly firstBurst: PinWrite[] = [];
  private readonly registers = new Map<number | undefined, PinWrite>();
  private latestBurst = this.firstBurst;

  constructor(private latestBurstId: number) {}

  record(write: PinWrite, burstId: number): void {
    if (burstId !== this.latestBurstId || this.latestBurst.length === MAX_BURST_WRITES) {
      if (this.latestBurst !== this.firstBurst) this.keepRegisters(this.latestBurst);
      this.latestBurst = [];
      this.latestBurstId = burstId;
    }
    this.registers.delete(registersWritten(write));
    this.latestBurst.push(write);
  }

  restoringWrites(): PinWrite[] {
    const latest = this.latestBurst === this.firstBurst ? [] : this.latestBurst;
    return [...this.firstBurst, ...this.registers.values(), ...latest];
  }

  private keepRegisters(burst: readonly PinWrite[]): void {
    for (const write of burst) {
      const register = registersWritten(write);
      if (register === undefined) continue;
      // Writes of different lengths may overlap, so they are kept in the order of their last use.
      this.registers.delete(register);
      this.registers.set(register, write);
    }
  }
}

/** What has been written to each I²C address, and which reads are still wanted. */
export class I2cState {
  private readonly parts = new Map<number, I2cPart>();
  continuousReads: Uint8Array[] = [];
  /** A component such as a barometer only asks again once it has been answered, so these must not be lost. */
  private unansweredReads: Uint8Array[] = [];

  get awaitsAnswer(): boolean {
    return this.unansweredReads.length > 0;
  }

  record(write: PinWrite, burstId: number): void {
    const { message } = write;
    const address = message[2];
    switch (i2cActionOf(message)) {
      case I2C_ACTION.write: {
        const part = this.parts.get(address) ?? new I2cPart(burstId);
        this.parts.set(address, part);
        part.record(write, burstId);
        break;
      }
      case I2C_ACTION.readOnce:
        this.unansweredReads = [...this.unansweredReads, message].slice(-MAX_UNANSWERED_READS);
        break;
      case I2C_ACTION.readContinuously:
        // The board keeps only one of two reads that are the same.
        if (this.continuousReads.every((read) => Buffer.compare(read, message) !== 0))
          this.continuousReads.push(message);
        break;
      default:
        this.continuousReads = this.continuousReads.filter((read) => read[2] !== address);
    }
  }

  noteReply(reply: Uint8Array): void {
    const register = joinSeptets(reply, 4);
    const index = this.unansweredReads.findIndex((read) => read[2] === reply[2] && registerRead(read) === register);
    if (index >= 0) this.unansweredReads.splice(index, 1);
  }

  restoringWrites(): PinWrite[] {
    const reads = [...this.continuousReads, ...this.unansweredReads].map((message) => ({ message }));
    return [...[...this.parts.values()].flatMap((part) => part.restoringWrites()), ...reads];
  }
}
