import { createFrame } from '../../core/frame.ts';
import type { Cancel } from '../../core/time.ts';
import { toLeds } from '../../parts/leds.ts';
import { type Port, START_BAUD_RATE } from '../../protocol/port.ts';
import type { LinkInfo, LinkOptions, LossCause } from '../link.ts';
import type { BoardIdentity } from '../pins/board-identity.ts';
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
/** The board goes on with a slow I²C read only during an exchange, so it is polled sooner while one is unanswered. */
const I2C_POLL_AFTER_MS = 3;
/** At the slowest rate a poor link is kept. So while it closes, it is given up after so many failures in a row. */
const CLOSING_TRIES = 50;
/** A frame is long, and so the likeliest to be damaged. After one fails, waiting writes get so many exchanges alone. */
const WRITES_FIRST = 8;
const STOP_TRIES = 2;
const SETTLING_TRIES = 5;

/**
 * The traffic with one board, from a handshake until the board is lost or closed. It keeps one exchange in flight,
 * which carries the newest frame, if one is waiting, and as many of johnny-five's writes as fit, so neither waits for
 * the other. With nothing to send it polls, which fetches the samples.
 */
export class Link {
  info: LinkInfo;
  readonly identity: BoardIdentity;

  private judge: ReturnType<typeof createHealth>;
  private lost = false;
  private lastOutcome: ExchangeOutcome = 'done';
  private writesFirst = 0;
  private closing = false;
  private wake?: () => void;
  private readonly finished: Promise<void>;

  constructor(
    private readonly transport: Transport,
    private readonly handshake: HandshakeResult,
    private readonly options: LinkOptions,
  ) {
    this.info = handshake.info;
    this.identity = handshake.identity;
    this.judge = createHealth(transport.port, this.info.baudRate);
    options.pins.queue.onAdded = options.outputs.onChange = () => this.wake?.();
    options.outputs.repeat();
    options.pins.clock = transport.port.clock;
    transport.onUnplugged = () => this.lose('unplugged');
    transport.onMessage = (message) => {
      // A board only gives its name unasked when it has just started.
      if (Buffer.compare(message, this.identity.answers.firmware) === 0) this.lose('reset');
      else handshake.client.hear?.(message);
    };
    this.finished = this.run();
  }

  /**
   * Sends what johnny-five has written, then darkens, silences and releases all.
   * It never rejects, and leaves the port open. If the board is lost meanwhile, that is reported as at any other time.
   */
  close(): Promise<void> {
    this.closing = true;
    this.wake?.();
    return this.finished;
  }

  private async run(): Promise<void> {
    const { outputs } = this.options;
    while (!this.closing) {
      if (!outputs.frameWaiting && !outputs.toneWaiting) await this.rest();
      if (this.closing) break;
      const cause = this.judge(await this.exchange());
      if (cause) await this.dealWith(cause);
    }
    if (!this.transport.closed) await this.shutDown();
    this.transport.close();
  }

  private async shutDown(): Promise<void> {
    const { client, driver } = this.handshake;
    const { rig, pins } = this.options;
    // Our firmware darkens a WS2812 matrix by itself. Any other has to be sent a dark frame.
    if (this.info.driver !== 'packed' && rig.matrix.ledCount > 0) {
      await this.insist(() => {
        driver.forget();
        return driver.send(toLeds(rig.matrix, createFrame(rig.matrix), 0).bytes, 0);
      });
    }
    driver.release?.();
    pins.release();
    // There is one exchange even with nothing to send, since a board that has been reset must be found and darkened.
    do await this.insist(() => client.exchange(0));
    while (!pins.queue.isEmpty && !this.lost);
    // If `stop` never arrives, the watchdog does its work.
    for (let tries = 0; tries < STOP_TRIES && !this.lost; tries++) {
      if (((await client.stop?.()) ?? 'done') === 'done') return;
    }
  }

  /** Repeats an exchange until it succeeds, or the link is lost. */
  private async insist(exchange: () => Promise<ExchangeOutcome>): Promise<void> {
    for (let tries = 1; !this.lost; tries++) {
      const outcome = await exchange();
      const cause = tries < CLOSING_TRIES ? this.judge(outcome) : 'garbled';
      if (cause) await this.dealWith(cause);
      if (outcome === 'done') return;
    }
  }

  private async dealWith(cause: LossCause): Promise<void> {
    if (cause !== 'garbled' || this.info.baudRate === START_BAUD_RATE || !(await this.slowDown())) this.lose(cause);
  }

  /** Goes one baud rate lower. False if that needs a new session. */
  private async slowDown(): Promise<boolean> {
    const { client } = this.handshake;
    if (!this.info.can.resumes) {
      // This firmware forgets its count with the session, so first a receipt must say which writes it has carried out.
      for (let tries = 0; tries < SETTLING_TRIES && (await client.exchange(0)) !== 'done'; tries++);
      await client.stop?.();
      return false;
    }
    const baudRate = await this.transport.fastestRate(this.info.baudRate - 1);
    if (!(await client.changeRate?.(baudRate))) return false;
    this.info = { ...this.info, baudRate };
    this.judge = createHealth(this.transport.port, baudRate);
    this.options.onSlowed?.(this.info);
    return true;
  }

  /** Waits until there is something to send, or a poll is due. */
  private async rest(): Promise<void> {
    const { clock } = this.transport.port;
    const { queue, state } = this.options.pins;
    const restMs = Math.min(state.i2c.awaitsAnswer ? I2C_POLL_AFTER_MS : POLL_AFTER_MS, queue.delayMs(clock.now()));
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
    if (this.options.pins.queue.isEmpty) this.writesFirst = 0;
    // After a time-out no frame is sent either, so that further silence means a lost board.
    const goesShort = this.writesFirst-- > 0 || this.lastOutcome === 'silent';
    const leds = goesShort ? undefined : outputs.takeWaitingFrame();
    outputs.toneWaiting = false;
    const poll = (!goesShort && driver.poll) || ((pitch: number) => client.exchange(pitch));
    const outcome = await (leds ? driver.send(leds.bytes, hertz) : poll(hertz));
    this.lastOutcome = outcome;
    if (this.transport.closed || outcome === 'stalled') return outcome;
    if (outcome === 'done') this.options.pins.noteCaughtUp();
    if (outcome !== 'done') {
      if (leds) this.writesFirst = WRITES_FIRST;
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
    if (this.lost) return;
    this.lost = true;
    this.transport.close();
    this.options.pins.delivery.suspend();
    void this.close();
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
    options.pins.delivery.forget();
    throw error;
  }
}
