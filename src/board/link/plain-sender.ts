import { REPORT_VERSION } from '../../protocol/firmata.ts';
import { showMs } from '../../protocol/timing.ts';
import { MAX_NODE_PIXEL_LEDS } from '../../rig/rig.ts';
import type { WriteQueue } from '../pins/write-queue.ts';
import type { ExchangeOutcome } from './firmware-client.ts';
import { ReplyTimeout } from './reply-timeout.ts';
import type { Transport } from './transport.ts';

const VERSION_QUERY = Uint8Array.of(REPORT_VERSION);
/**
 * Extra time to wait. The answer has no sequence number, so one that came after its time-out would pass for the next.
 */
const EXTRA_MS = 50;
/** Room for one whole frame of node-pixel's messages. */
const MAX_BATCH_BYTES = 2200;

/**
 * Sends johnny-five's writes as plain Firmata, which has no acknowledgement. A version query stands in for one: the
 * USART keeps that one byte even through a show, and the board answers it once it has dealt with all that came before.
 */
export class PlainSender {
  private readonly timeout: ReplyTimeout;

  constructor(
    private readonly transport: Transport,
    private readonly queue: WriteQueue,
  ) {
    this.timeout = new ReplyTimeout(transport.port);
  }

  /** Hands the next batch to the transport, to leave with whatever is asked next. */
  queueBatch(): void {
    const nowMs = this.transport.port.clock.now();
    const batch = this.queue.nextBatch(MAX_BATCH_BYTES, nowMs);
    this.transport.queue(batch);
    this.queue.confirm(this.queue.position + batch.length, nowMs);
  }

  /** A batch that has no answer is not sent again, since the board may have carried it out all the same. */
  async send(): Promise<ExchangeOutcome> {
    const { transport, queue, timeout } = this;
    const batch = queue.nextBatch(MAX_BATCH_BYTES, transport.port.clock.now());
    transport.queue(batch);
    transport.queue(VERSION_QUERY);
    const limitMs = timeout.limitMs(showMs(MAX_NODE_PIXEL_LEDS) + EXTRA_MS);
    const answered = await transport.ask((message) => message[0] === REPORT_VERSION || undefined, limitMs);
    if (answered) queue.confirm(queue.position + batch.length, transport.port.clock.now());
    else queue.abandonSent();
    return timeout.note(answered ? 'done' : 'silent');
  }
}
