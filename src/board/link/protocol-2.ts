// The client for firmware 1.1 and later. Firmata travels both ways inside the envelope as two streams of counted bytes,
// as in TCP, so a message that is sent again takes effect once and a reply that is lost loses no report.

import { clamp } from '../../core/grid.ts';
import type { PackedFrame } from '../../protocol/packed-frame.ts';
import { encodeOpen, type SessionMemory, type SessionSetup, sessionMemory } from '../../protocol/setup.ts';
import { showMs } from '../../protocol/timing.ts';
import { encodeTransfer, longestReceiptBytes, MESSAGE_BUDGET_MS, type Receipt } from '../../protocol/transfer.ts';
import { MAX_NODE_PIXEL_LEDS } from '../../rig/rig.ts';
import type { RigPins } from '../pins/rig-pins.ts';
import type { ExchangeOutcome, FirmwareClient } from './firmware-client.ts';
import type { ProtocolClient, SessionOpening } from './protocol-client.ts';

/** The board's clock has 16 bits. */
const WORD_MASK = 0xffff;
/** The board may begin one slow message within its budget, and showing the longest strip is the slowest. */
const MESSAGES_MS = MESSAGE_BUDGET_MS + showMs(MAX_NODE_PIXEL_LEDS);
/** A shorter batch would gain little, as the rest of a transfer takes 20 bytes. */
const LEAST_BATCH_BYTES = 20;
const FIRST_TRANSFER = { hertz: 0, reportsHeard: 0, pingsHeard: 0, messagesFrom: 0, messages: new Uint8Array(0) };

export class Protocol2Client implements FirmwareClient {
  readonly opening: SessionOpening;

  private readonly memory: SessionMemory;
  private readonly counts = { reportsHeard: 0, pingsHeard: 0 };
  private lastPingMs = 0;
  /** It halves with each failure and doubles with each success, so that a batch can cross a noisy line. */
  private batchBytes: number;
  /** After a silence only a bare poll is sent. That is so short that further silence means a lost board. */
  private wasSilent = false;

  constructor(
    private readonly client: ProtocolClient,
    private readonly setup: SessionSetup,
    private readonly pins: RigPins,
  ) {
    this.memory = sessionMemory(setup.ledCount * setup.bytesPerLed);
    this.batchBytes = this.memory.messageBytes;
    this.opening = {
      open: (sequence) => encodeOpen(setup, sequence),
      probe: (sequence) => encodeTransfer(FIRST_TRANSFER, sequence),
    };
  }

  async exchange(hertz: number, frame?: PackedFrame): Promise<ExchangeOutcome> {
    const { client, setup, memory } = this;
    const { queue } = this.pins;
    const encode = (sequence: number): Uint8Array => {
      const messages = queue.nextBatch(this.wasSilent ? 0 : this.batchBytes, client.transport.port.clock.now());
      const { reportsHeard, pingsHeard } = this.counts;
      const messagesFrom = queue.position;
      return encodeTransfer({ hertz, reportsHeard, pingsHeard, messagesFrom, messages, frame }, sequence);
    };
    const { outcome, answer } = await client.request(
      encode,
      MESSAGES_MS + (frame ? showMs(setup.ledCount, setup.bytesPerLed) : 0),
      longestReceiptBytes(memory.reportBytes),
    );
    this.wasSilent = outcome === 'silent';
    this.batchBytes = clamp(this.batchBytes * (outcome === 'done' ? 2 : 0.5), LEAST_BATCH_BYTES, memory.messageBytes);
    if (answer?.type === 'receipt') this.take(answer.receipt);
    return outcome;
  }

  stop(): Promise<ExchangeOutcome> {
    return this.client.stop();
  }

  changeRate(baudRate: number): Promise<boolean> {
    return this.client.changeRate(baudRate);
  }

  private take({ messagesTaken, pings, echoes, reports, analogReports }: Receipt): void {
    const { counts, pins } = this;
    pins.queue.confirm(messagesTaken, this.client.transport.port.clock.now());
    counts.reportsHeard += reports.length;
    counts.pingsHeard = pings;
    pins.receive(analogReports);
    pins.receive(reports);
    for (const { echoMicros, atMs } of echoes) {
      this.lastPingMs += (atMs - this.lastPingMs) & WORD_MASK;
      pins.receiveEcho(echoMicros, this.lastPingMs);
    }
  }
}
