import { createFrame, type Frame, sameFrame } from '../../core/frame.ts';
import { clamp } from '../../core/grid.ts';
import type { Cancel } from '../../core/time.ts';
import { type Leds, toLeds } from '../../parts/leds.ts';
import { isSysex, SYSEX } from '../../protocol/firmata.ts';
import type { Port } from '../../protocol/port.ts';
import { MAX_HERTZ, MIN_HERTZ } from '../../protocol/timing.ts';
import type { Link, LinkInfo, LinkOptions, LinkStats, LossCause } from '../link.ts';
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
 * Keeps one exchange in flight. It carries the newest frame, if one is waiting, and as many of johnny-five's writes as
 * fit, so neither waits for the other. With nothing to send it polls, which fetches the samples.
 */
class RunningLink implements Link {
  readonly info: LinkInfo;

  private readonly totals = { frames: 0, errors: 0, milliamps: 0 };
  /** `leds` is worked out only when it is first wanted, so a frame that is overtaken, or repeated, costs little. */
  private newest?: { readonly frame: Frame; readonly brightness: number; leds?: Leds };
  private newestId = 0;
  private frameWaiting = false;
  private hertz = 0;
  private toneWaiting = false;
  private lastOutcome: ExchangeOutcome = 'done';
  private closing = false;
  private wake?: () => void;
  private readonly finished: Promise<void>;

  constructor(
    private readonly transport: Transport,
    private readonly handshake: HandshakeResult,
    private readonly options: LinkOptions,
  ) {
    const { info, client, driver, notices } = handshake;
    this.info = {
      path: transport.port.path,
      ...info,
      driver: driver.name,
      baudRate: transport.baudRate,
      ...(notices.length > 0 && { notices }),
    };
    options.pins.queue.onAdded = () => this.wake?.();
    options.pins.clock = transport.port.clock;
    transport.onUnplugged = () => this.lose('unplugged');
    transport.onMessage = (message) => {
      // A board only gives its name unasked when it has just started.
      if (isSysex(message, SYSEX.reportFirmware)) this.lose('reset');
      else client.hear?.(message);
    };
    this.finished = this.run();
  }

  show(frame: Frame, brightness: number, frameId = 0): void {
    if (this.options.rig.matrix.ledCount === 0) return;
    if (this.newest?.brightness !== brightness || !sameFrame(frame, this.newest.frame)) {
      this.newest = { frame: createFrame(frame), brightness };
      this.newest.frame.pixels.set(frame.pixels);
    }
    this.newestId = frameId;
    this.frameWaiting = true;
    this.wake?.();
  }

  leds(): Leds | undefined {
    const { newest } = this;
    if (newest) newest.leds ??= toLeds(this.options.rig.matrix, newest.frame, newest.brightness);
    return newest?.leds;
  }

  tone(hertz: number): void {
    const held = hertz > 0 ? clamp(Math.round(hertz), MIN_HERTZ, MAX_HERTZ) : 0;
    if (held === this.hertz) return;
    this.hertz = held;
    this.toneWaiting = true;
    this.wake?.();
  }

  stats(): LinkStats {
    const { frames, errors, milliamps } = this.totals;
    return { frames, errors, milliamps };
  }

  close(): Promise<void> {
    this.closing = true;
    this.wake?.();
    return this.finished;
  }

  private async run(): Promise<void> {
    const judge = createHealth(this.info.baudRate);
    while (!this.closing) {
      if (!this.frameWaiting && !this.toneWaiting) await this.rest();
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
    if (driver.name !== 'packed' && rig.matrix.ledCount > 0) {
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
    const frameId = this.newestId;
    // After a time-out, only a poll is sent.
    // It is short enough to cross a noisy line, so silence then means a lost board.
    const leds = this.lastOutcome === 'silent' ? undefined : this.takeWaitingFrame();
    this.toneWaiting = false;
    const outcome = await (leds ? driver.send(leds.bytes, this.hertz) : client.exchange(this.hertz));
    if (this.transport.closed) return outcome;
    if (outcome === 'done') this.options.pins.noteCaughtUp();
    if (outcome !== 'done') {
      this.recoverFrom(outcome);
    } else if (leds) {
      this.totals.frames++;
      if (!this.closing) this.options.onShown?.(frameId);
    }
    return outcome;
  }

  private takeWaitingFrame(): Leds | undefined {
    const leds = this.frameWaiting ? this.leds() : undefined;
    if (!leds) return undefined;
    this.frameWaiting = false;
    this.totals.milliamps = leds.milliamps;
    return leds;
  }

  /**
   * Queues the newest frame to be sent again in full,
   * since even a damaged poll may have changed the board's pixel buffer.
   */
  private recoverFrom(outcome: ExchangeOutcome): void {
    this.totals.errors++;
    this.options.log.warn({ path: this.info.path, outcome }, 'exchange failed');
    this.handshake.driver.forget();
    this.frameWaiting = this.newest !== undefined;
  }

  private lose(cause: LossCause): void {
    const expected = this.closing;
    this.transport.close();
    this.options.pins.unlink();
    void this.close();
    if (expected) return;
    this.options.log.warn({ ...this.info, ...this.totals, cause }, 'link lost');
    this.options.onLost(cause);
  }
}

/** Shakes hands on a port that is at START_BAUD_RATE. Rejects with a FirmwareError, and never closes the port. */
export async function openLink(port: Port, options: LinkOptions): Promise<Link> {
  const transport = new Transport(port);
  try {
    const handshake = await shakeHands(transport, options);
    if (transport.closed) throw new FirmwareError('unplugged', port.path);
    const link = new RunningLink(transport, handshake, options);
    options.log.info(link.info, 'link open');
    return link;
  } catch (error) {
    transport.close();
    options.pins.unlink();
    throw error;
  }
}
