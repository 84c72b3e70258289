import { isDeepStrictEqual } from 'node:util';
import { joinSeptets, PIN_MODE } from '../../protocol/firmata.ts';
import type { RefusalReason } from '../../protocol/refusals.ts';
import { EDGE_RESERVE_BYTES } from '../../protocol/setup.ts';
import { LONGEST_I2C_PAUSE_MS } from '../../protocol/timing.ts';
import type { ModelledChip } from './modelled-chip.ts';
import type { Outbox } from './outbox.ts';
import type { PinTable } from './pin-table.ts';
import { answerBytesOf, type Read, Transaction } from './transaction.ts';

/** What a request asks for, from bits 3 and 4 of its second byte. */
const [WRITE, READ, READ_CONTINUOUSLY, STOP_READING] = [0, 1, 2, 3];
/** How often a sketch that is not in a session looks at a transaction that is waiting. */
const LOOK_MS = 0.5;
/** What our firmware adds to a pause on average, since its clock counts whole milliseconds. */
const PAUSE_MARGIN_MS = 1.5;
/** Arduino's delayMicroseconds overflows at this. */
const DELAY_WRAP_MICROS = 16_384;

/** What the I²C model needs from the sketch that it is part of. */
interface I2cHost {
  /** StandardFirmata does nothing else until a transaction has ended. */
  readonly isStock: boolean;
  refuse(reason: RefusalReason, address: number): void;
  longestRead(): number;
  /** Whether one more continuous read fits in RAM. */
  hasMemory(): boolean;
}

function readOf(data: Uint8Array): Read {
  const [address] = data;
  if (data.length < 6) return { address, byteCount: joinSeptets(data, 2) };
  return { address, register: joinSeptets(data, 2) & 0xff, byteCount: joinSeptets(data, 4) };
}

/** A model of firmata/i2c.cpp. */
export class I2c {
  readonly transaction: Transaction;
  private continuous: Read[] = [];
  /** The continuous reads that are still to be made in this round. */
  private due: Read[] = [];

  constructor(
    private readonly chip: ModelledChip,
    private readonly pins: PinTable,
    private readonly outbox: Outbox,
    private readonly host: I2cHost,
  ) {
    this.transaction = new Transaction(chip, outbox, host.isStock);
  }

  get continuousCount(): number {
    return this.continuous.length;
  }

  reset(): void {
    this.continuous = [];
    this.due = [];
    this.transaction.reset();
  }

  /** A device may need a pause between being told a register and being read. A pause of 0 does not undo another's. */
  configure([low = 0, high = 0]: Uint8Array): void {
    const { isStock } = this.host;
    // firmata-io sends two whole bytes in place of two septets, which only our firmware allows for.
    const micros = low + (high << (!isStock && (low | high) > 0x7f ? 8 : 7));
    const ourMs = Math.min(Math.ceil(micros / 1000), LONGEST_I2C_PAUSE_MS) + PAUSE_MARGIN_MS;
    if (micros > 0) this.transaction.pauseMs = isStock ? (micros % DELAY_WRAP_MICROS) / 1000 : ourMs;
    this.enable();
  }

  /**
   * Takes what lies between the sysex id and END_SYSEX. Returns false if a device is keeping the bus waiting, and the
   * caller must then bring the same request again.
   */
  execute(data: Uint8Array): boolean {
    const [address] = data;
    const action = (data[1] >> 3) & 0x03;
    if (action === STOP_READING) {
      this.continuous = this.continuous.filter((read) => read.address !== address);
      this.due = this.due.filter((read) => read.address !== address);
    } else if (data.length < 2 || !this.enable()) return true;
    else if (action === WRITE) {
      const bytes = Array.from({ length: (data.length - 2) >> 1 }, (_, i) => joinSeptets(data, 2 + 2 * i) & 0xff);
      return this.transaction.write(address, bytes);
    } else if (readOf(data).byteCount > this.host.longestRead()) this.host.refuse('i2cTooLong', address);
    else if (action === READ_CONTINUOUSLY) this.keep(readOf(data));
    else if (this.transaction.run()) this.transaction.beginRead(readOf(data));
    else return false;
    return true;
  }

  /** Outside a session, the sketch reads no further message until it has been able to take this request. */
  executePlain(data: Uint8Array): void {
    const { chip } = this;
    const isTaken = this.execute(data);
    const request = data.slice();
    chip.afterWork(isTaken ? this.runPlain : () => chip.busy(LOOK_MS, 'buffered', () => this.executePlain(request)));
  }

  /** How many bytes of the report queue the answer to this request will take. */
  answerBytes(data: Uint8Array): number {
    const read = readOf(data);
    return ((data[1] >> 3) & 0x03) === READ && read.byteCount <= this.host.longestRead() ? answerBytesOf(read) : 0;
  }

  /** Makes every continuous read due, unless the last round is unfinished. */
  startRound(): void {
    if (this.due.length === 0) this.due = [...this.continuous];
  }

  /** Goes on with the read that is under way, or begins the next that is due. Returns whether one has begun. */
  readNext(): boolean {
    if (!this.transaction.run()) return false;
    const [read] = this.due;
    if (!read || answerBytesOf(read) > this.outbox.roomBytes - EDGE_RESERVE_BYTES) return false;
    this.due.shift();
    this.transaction.beginRead(read);
    return true;
  }

  /** Outside a session, sees the reads that are due through to their answers. */
  readonly runPlain = (): void => {
    const { chip } = this;
    if (this.outbox.isQueued) return;
    const hasBegun = this.readNext();
    chip.afterWork(() => {
      if (!this.transaction.isUnderWay) {
        if (hasBegun) this.runPlain();
      } else if (this.host.isStock) chip.busy(LOOK_MS, 'buffered', this.runPlain);
      else chip.tasks.set(this.runPlain, chip.nowMs + LOOK_MS);
    });
  };

  /** Puts SDA and SCL in I²C mode. Returns false if either pin is refused. */
  private enable(): boolean {
    const { sda, scl } = this.pins.capabilities.board.i2c;
    return [sda, scl].every((pin) => this.pins.modes[pin] === PIN_MODE.i2c || this.pins.requestMode(pin, PIN_MODE.i2c));
  }

  private keep(read: Read): void {
    if (this.continuous.some((other) => isDeepStrictEqual(other, read))) return;
    if (!this.host.hasMemory()) this.host.refuse('noMemory', read.address);
    else for (const reads of [this.continuous, this.due]) reads.push(read);
  }
}
