import { isDeepStrictEqual } from 'node:util';
import type { I2cDevice } from '../../parts/twin.ts';
import { END_SYSEX, joinSeptets, PIN_MODE, START_SYSEX, SYSEX, septets } from '../../protocol/firmata.ts';
import type { RefusalReason } from '../../protocol/refusals.ts';
import type { ModelledChip } from './modelled-chip.ts';
import type { PinTable } from './pin-table.ts';

/** What a request asks for, from bits 3 and 4 of its second byte. */
const [WRITE, READ, READ_CONTINUOUSLY, STOP_READING] = [0, 1, 2, 3];
/** Nine bits at 100 kHz, and the firmware's own work between bytes. */
const BYTE_MS = 0.094;
/** A start and a stop condition. */
const FRAMING_MS = 0.03;
const REPLY_HEAD_BYTES = 7;

interface Read {
  readonly address: number;
  readonly register?: number;
  readonly byteCount: number;
}

/** What the I²C model needs from the sketch that it is part of. */
interface I2cHost {
  send(report: readonly number[]): void;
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

function replyLength({ byteCount }: Read): number {
  return REPLY_HEAD_BYTES + 2 * byteCount;
}

/** A model of firmata/i2c.cpp. The chip is busy for as long as each transaction takes on the bus. */
export class I2c {
  private continuous: Read[] = [];
  /** The continuous reads that are still to be made in this round. */
  private due: Read[] = [];
  /** A device that does not answer is reported once, and not each time that it is tried. */
  private silentAddress?: number;
  /** How long the bus has been in use since the chip was last made busy. */
  private spentMs = 0;
  private pauseMs = 0;

  constructor(
    private readonly chip: ModelledChip,
    private readonly pins: PinTable,
    private readonly host: I2cHost,
  ) {}

  get continuousCount(): number {
    return this.continuous.length;
  }

  reset(): void {
    this.continuous = [];
    this.due = [];
    this.silentAddress = undefined;
    this.pauseMs = 0;
  }

  /** A device may need a pause between being told a register and being read. A pause of 0 does not undo another's. */
  configure(pauseMicros: number): void {
    if (pauseMicros > 0) this.pauseMs = pauseMicros / 1000;
    this.enable();
  }

  /** Puts SDA and SCL in I²C mode. Returns false if either pin is refused. */
  private enable(): boolean {
    const { sda, scl } = this.pins.capabilities.board.i2c;
    return [sda, scl].every((pin) => this.pins.modes[pin] === PIN_MODE.i2c || this.pins.requestMode(pin, PIN_MODE.i2c));
  }

  /** Takes what lies between the sysex id and END_SYSEX. */
  execute(data: Uint8Array): void {
    const [address] = data;
    const action = (data[1] >> 3) & 0x03;
    if (action === STOP_READING) {
      this.continuous = this.continuous.filter((read) => read.address !== address);
      this.due = this.due.filter((read) => read.address !== address);
    } else if (data.length < (action === WRITE ? 2 : 4) || !this.enable()) return;
    else if (action === WRITE) {
      const length = (data.length - 2) >> 1;
      this.write(
        address,
        Array.from({ length }, (_, index) => joinSeptets(data, 2 + 2 * index) & 0xff),
      );
    } else if (readOf(data).byteCount > this.host.longestRead()) this.host.refuse('i2cTooLong', address);
    else if (action === READ) this.read(readOf(data));
    else if (action === READ_CONTINUOUSLY) this.keep(readOf(data));
    this.occupyChip();
  }

  /** How many bytes of the report queue the answer to this request will take. */
  answerBytes(data: Uint8Array): number {
    const read = readOf(data);
    return ((data[1] >> 3) & 0x03) === READ && read.byteCount <= this.host.longestRead() ? replyLength(read) : 0;
  }

  /** Makes every continuous read due, unless the last round is unfinished. */
  startRound(): void {
    if (this.due.length === 0) this.due = [...this.continuous];
  }

  /** Makes the next continuous read that is due, if its answer fits. Returns whether it did. */
  readNext(roomBytes = Number.POSITIVE_INFINITY): boolean {
    if (this.due.length === 0 || replyLength(this.due[0]) > roomBytes) return false;
    const [read, ...later] = this.due;
    this.due = later;
    this.read(read);
    this.occupyChip();
    return true;
  }

  private keep(read: Read): void {
    if (this.continuous.some((other) => isDeepStrictEqual(other, read))) return;
    if (!this.host.hasMemory()) this.host.refuse('noMemory', read.address);
    else for (const reads of [this.continuous, this.due]) reads.push(read);
  }

  private call(address: number, direction: 'write' | 'read'): I2cDevice | undefined {
    const device = this.chip.surroundings.wires.i2c.devices.get(address);
    this.spentMs += FRAMING_MS + BYTE_MS;
    if (device && this.silentAddress === address) this.silentAddress = undefined;
    if (!device && this.silentAddress !== address) {
      this.silentAddress = address;
      this.host.refuse('i2cNoAnswer', address);
    }
    device?.begin?.(this.chip.nowMs + this.spentMs, direction);
    return device;
  }

  private write(address: number, bytes: readonly number[]): boolean {
    const device = this.call(address, 'write');
    if (!device) return false;
    for (const byte of bytes) {
      this.spentMs += BYTE_MS;
      device.write(byte, this.chip.nowMs + this.spentMs);
    }
    return true;
  }

  private read({ address, register, byteCount }: Read): void {
    if (register !== undefined && !this.write(address, [register])) return;
    if (register !== undefined) this.spentMs += this.pauseMs;
    const device = this.call(address, 'read');
    if (!device) return;
    this.spentMs += byteCount * BYTE_MS;
    const values = [
      address,
      register ?? 0,
      ...Array.from({ length: byteCount }, () => device.read(this.chip.nowMs + this.spentMs)),
    ];
    this.host.send([START_SYSEX, SYSEX.i2cReply, ...values.flatMap(septets), END_SYSEX]);
  }

  private occupyChip(): void {
    if (this.spentMs > 0) this.chip.busy(this.spentMs, 'buffered', () => {});
    this.spentMs = 0;
  }
}
