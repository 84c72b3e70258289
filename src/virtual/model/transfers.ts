import { commandOf, DIGITAL_MESSAGE, isSysex, SET_DIGITAL_PIN, SYSEX, SYSTEM_RESET } from '../../protocol/firmata.ts';
import { EDGE_RESERVE_BYTES } from '../../protocol/setup.ts';
import { createSplitter } from '../../protocol/splitter.ts';
import { MESSAGE_BUDGET_MS, type Receipt, type Transfer } from '../../protocol/transfer.ts';
import type { PixelrigSketch } from './pixelrig-sketch.ts';

// How long the firmware takes over a message, as measured on the emulated chip.
const MESSAGE_MS = 0.04;
const DIGITAL_WRITE_MS = 0.017;
const SHIFTED_BYTE_MS = 0.022;
const RESET_MS = 0.35;
/** Room for any answer but an I²C reply. */
const SHORT_ANSWER_BYTES = 7;
const NO_BYTES = new Uint8Array(0);

function workMs(message: Uint8Array | undefined): number {
  if (message?.[0] === SYSTEM_RESET) return RESET_MS;
  return MESSAGE_MS + (message && isSysex(message, SYSEX.shiftOut) ? SHIFTED_BYTE_MS * ((message.length - 4) >> 1) : 0);
}

/** A model of firmata/transfer.cpp. It carries out each of the host's messages exactly once, and makes the receipts. */
export class Transfers {
  /** The bytes of messages that have been carried out, modulo 65,536. */
  taken = 0;
  private sampledMs = Number.NEGATIVE_INFINITY;
  /** The message that the splitter has just completed. */
  private message?: Uint8Array;
  private readonly split = createSplitter('toBoard', (message) => {
    this.message = message;
  });

  constructor(private readonly sketch: PixelrigSketch) {}

  /** Carries out the messages that are new, and then the I²C reads that are due. The chip is busy until `then`. */
  carryOut({ messages, messagesFrom, reportsHeard }: Transfer, then: () => void): void {
    const { chip, outbox } = this.sketch;
    outbox.acknowledge(reportsHeard);
    const deadlineMs = chip.nowMs + MESSAGE_BUDGET_MS;
    if (messages.length === 0) this.startReads(deadlineMs, then);
    else this.executeNext(messages.subarray((this.taken - messagesFrom) & 0xffff), deadlineMs, then);
  }

  /** Goes on with an I²C read that was waiting for its device, so that the receipt can still carry its answer. */
  afterShow(then: () => void): void {
    this.sketch.i2c.transaction.run();
    this.sketch.chip.afterWork(then);
  }

  receipt({ pingsHeard }: Transfer): Receipt {
    const { firmata, outbox, ranger } = this.sketch;
    firmata.reportChanges();
    ranger.catchUp();
    const { count, echoes } = ranger;
    ranger.sentCount = count;
    return {
      messagesTaken: this.taken,
      pings: count,
      echoes: echoes.slice(Math.max(0, echoes.length - ((count - pingsHeard) & 0xff))),
      reports: outbox.queue.length > 0 ? new Uint8Array(outbox.queue) : NO_BYTES,
      analogReports: new Uint8Array(firmata.analogReports()),
    };
  }

  private executeNext(messages: Uint8Array, deadlineMs: number, then: () => void, followsDigitalWrite = false): void {
    const { chip } = this.sketch;
    let length = 0;
    this.message = undefined;
    while (!this.message && length < messages.length) this.split(messages.subarray(length, ++length));
    const message = this.message as Uint8Array | undefined;
    // Digital writes come by the hundred. So these never wait for room to answer, and the time limit
    // does not cut a run of them short.
    const isDigitalWrite = message !== undefined && [DIGITAL_MESSAGE, SET_DIGITAL_PIN].includes(commandOf(message[0]));
    const continuesRun = isDigitalWrite && followsDigitalWrite;
    if (
      length === 0 ||
      (chip.nowMs >= deadlineMs && !continuesRun) ||
      !(isDigitalWrite || this.hasRoomToAnswer(message))
    ) {
      this.startReads(deadlineMs, then);
      return;
    }
    chip.busy(isDigitalWrite ? DIGITAL_WRITE_MS : workMs(message), 'buffered', () => {
      if (message && !this.execute(message)) {
        // No continuous read is begun ahead of a message that waits for the bus.
        this.sketch.pings.run();
        chip.afterWork(then);
        return;
      }
      this.taken = (this.taken + length) & 0xffff;
      chip.afterWork(() => this.executeNext(messages.subarray(length), deadlineMs, then, isDigitalWrite));
    });
  }

  /** Returns false for a message that has to wait for the I²C bus. */
  private execute(message: Uint8Array): boolean {
    if (isSysex(message, SYSEX.i2cRequest)) return this.sketch.i2c.execute(message.subarray(2, -1));
    this.sketch.execute(message);
    return true;
  }

  private hasRoomToAnswer(message: Uint8Array | undefined): boolean {
    const { outbox, i2c } = this.sketch;
    const readBytes = message && isSysex(message, SYSEX.i2cRequest) ? i2c.answerBytes(message.subarray(2, -1)) : 0;
    return outbox.roomBytes - EDGE_RESERVE_BYTES >= Math.max(SHORT_ANSWER_BYTES, readBytes);
  }

  private startReads(deadlineMs: number, then: () => void): void {
    const { chip, firmata, i2c, pings } = this.sketch;
    pings.run();
    if (chip.nowMs - this.sampledMs >= firmata.samplingMs) {
      this.sampledMs = chip.nowMs;
      i2c.startRound();
    }
    this.readNext(deadlineMs, then);
  }

  /** One read is begun even with no time left, so that a flood of messages cannot starve a sensor. */
  private readNext(deadlineMs: number, then: () => void): void {
    const { chip, i2c } = this.sketch;
    if (!i2c.readNext()) chip.afterWork(then);
    else chip.afterWork(() => (chip.nowMs < deadlineMs ? this.readNext(deadlineMs, then) : then()));
  }
}
