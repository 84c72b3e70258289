import { createFrame } from '../../core/frame.ts';
import type { Cancel } from '../../core/time.ts';
import { toLeds } from '../../parts/leds.ts';
import { isSysex, SYSEX } from '../../protocol/firmata.ts';
import type { Port } from '../../protocol/port.ts';
import type { LinkInfo, LinkOptions, LossCause } from '../link.ts';
import type { ExchangeOutcome, HandshakeResult } from './firmware-client.ts';
import { FirmwareError } from './firmware-error.ts';
import { shakeHands } from './handshake.ts';
import { createHealth } from './health.ts';
import { Transport } from './transport.ts';

/**
 * How long the line is idle before a poll. While a frame is offered each tick the line is never idle for so long, so a
 * poll never delays a frame.
 */
const POLL_AFTER_MS = 12;
const CLOSING_TRIES = 2;

/**
 * The traffic with one board, from a handshake until the board is lost or closed. It keeps one exchange in flight,
 * which carries the newest frame, if one is waiting, and as many of johnny-five's writes as fit, so neither waits for
 * the other. With nothing to send it polls, which fetches the samples.
 */
export class Link {
  readonly info: LinkInfo;

  private lastOutcome: ExchangeOutcome = 'done';
  private closing = false;
  private wake?: () => void;
  private readonly finished: Promise<void>;

  constructor(
    private readonly transport: Transport,
    private readonly handshake: HandshakeResult,
    private readonly options: LinkOptions,
  ) {
    this.info = handshake.info;
    options.pins.queue.onAdded = options.outputs.onChange = () => this.wake?.();
    options.outputs.repeat();
    options.pins.clock = transport.port.clock;
    transport.onUnplugged = () => this.lose('unplugged');
    transport.onMessage = (message) => {
      // A board only gives its name unasked when it has just started.
      if (isSysex(message, SYSEX.reportFirmware)) this.lose('reset');
      else handshake.client.hear?.(message);
    };
    this.finished = this.run();
  }

  /**
   * Sends what johnny-five has written, then darkens, silences and releases all.
   * It never rejects, and leaves the port open.
   */
  close(): Promise<void> {
    this.closing = true;
    this.wake?.();
    return this.finished;
  }

  private async run(): Promise<void> {
    const { outputs } = this.options;
    const judge = createHealth(this.info.baudRate);
    while (!this.closing) {
      if (!outputs.frameWaiting && !outputs.toneWaiting) await this.rest();
      if (this.closing) break;
      this.lastOutcome = await this.exchange();
      const cause = judge(this.lastOutcome);
      if (cause) this.lose(cause);
    }
    if (!this.transport.closed) await this.shutDown();
    this.transport.close();
  }

  private async shutDown(): Promise<void> {
    const { client, driver } = this.handshake;
    const { rig, pins } = this.options;
    // Our firmware darkens a WS2812 matrix by itself. Any other has to be sent a dark frame.
    if (this.info.driver !== 'packed' && rig.matrix.ledCount > 0) {
      await this.retry(() => {
        driver.forget();
        return driver.send(toLeds(rig.matrix, createFrame(rig.matrix), 0).bytes, 0);
      });
    }
    pins.release();
    while (!pins.queue.isEmpty && (await this.retry(() => client.exchange(0))));
    await this.retry(async () => client.stop?.() ?? 'done');
  }

  private async retry(exchange: () => Promise<ExchangeOutcome>): Promise<boolean> {
    for (let tries = 0; tries < CLOSING_TRIES && !this.transport.closed; tries++) {
      if ((await exchange()) === 'done') return true;
    }
    return false;
  }

  /** Waits until there is something to send, or a poll is due. */
  private async rest(): Promise<void> {
    const { clock } = this.transport.port;
    const restMs = Math.min(POLL_AFTER_MS, this.options.pins.queue.delayMs(clock.now()));
    if (restMs === 0) return;
    let cancel: Cancel | undefined;
    await new Promise<void>((resolve) => {
      this.wake = resolve;
      cancel = clock.after(restMs, resolve);
    });
    cancel?.();
    this.wake = undefined;
  }

  private async exchange(): Promise<ExchangeOutcome> {
    const { client, driver } = this.handshake;
    const { outputs } = this.options;
    const { frameId, hertz } = outputs;
    // After a time-out, only a poll is sent.
    // It is short enough to cross a noisy line, so silence then means a lost board.
    const leds = this.lastOutcome === 'silent' ? undefined : outputs.takeWaitingFrame();
    outputs.toneWaiting = false;
    const outcome = await (leds ? driver.send(leds.bytes, hertz) : client.exchange(hertz));
    if (this.transport.closed) return outcome;
    if (outcome === 'done') this.options.pins.noteCaughtUp();
    if (outcome !== 'done') {
      this.recoverFrom(outcome);
    } else if (leds) {
      outputs.totals.frames++;
      if (!this.closing) this.options.onShown?.(frameId);
    }
    return outcome;
  }

  /**
   * Queues the newest frame to be sent again in full,
   * since even a damaged poll may have changed the board's pixel buffer.
   */
  private recoverFrom(outcome: ExchangeOutcome): void {
    this.options.outputs.totals.errors++;
    this.options.log.warn({ path: this.info.path, outcome }, 'exchange failed');
    this.handshake.driver.forget();
    this.options.outputs.repeat();
  }

  private lose(cause: LossCause): void {
    const expected = this.closing;
    this.transport.close();
    this.options.pins.unlink();
    void this.close();
    if (expected) return;
    this.options.log.warn({ ...this.info, ...this.options.outputs.totals, cause }, 'link lost');
    this.options.onLost(cause);
  }
}

/** Shakes hands on a port that is at START_BAUD_RATE. Rejects with a FirmwareError, and never closes the port. */
export async function openLink(port: Port, options: LinkOptions): Promise<Link> {
  const transport = new Transport(port);
  try {
    const handshake = await shakeHands(transport, options);
    if (transport.closed) throw new FirmwareError('unplugged', port.path);
    const link = new Link(transport, handshake, options);
    options.log.info(link.info, 'link open');
    return link;
  } catch (error) {
    transport.close();
    options.pins.unlink();
    throw error;
  }
}
