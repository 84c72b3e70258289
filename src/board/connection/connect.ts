import type { Board } from 'johnny-five';
import type { Logger } from 'pino';
import { messageOf } from '../../core/errors.ts';
import { LatestSamples } from '../../core/latest-samples.ts';
import type { Sample } from '../../core/sample.ts';
import type { Cancel } from '../../core/time.ts';
import { fitProfile } from '../../parts/fit.ts';
import type { PortInfo, Ports } from '../../protocol/port.ts';
import type { BoardProfile } from '../../rig/profiles/profile.ts';
import type { Rig } from '../../rig/rig.ts';
import type { Connection, ConnectionEvent } from '../connection.ts';
import type { Link } from '../link/running-link.ts';
import type { LinkInfo, LinkOptions, LossCause } from '../link.ts';
import { Outputs } from '../outputs.ts';
import { RigPins } from '../pins/rig-pins.ts';
import { PortError } from '../ports/port-error.ts';
import { recognise } from '../ports/usb-ids.ts';
import { BaudCeiling } from './baud-ceiling.ts';
import { BrownOuts, saferBudget } from './brown-outs.ts';
import { Connector } from './connector.ts';

const OWN_SUPPLY = 'Give the matrix a 5 V supply of its own.';
/**
 * A port that has only just appeared is forbidden or busy for a moment. So a failure to open it is reported only after
 * this many tries, which take a second.
 */
const LOOKS_TO_SETTLE = 5;

interface ConnectOptions {
  readonly rig: Rig;
  readonly log: Logger;
}

/**
 * Opens `board` and shakes hands. It rejects with a PortError, a FirmwareError or an UnfitRigError, and then leaves the
 * port free.
 */
export async function connect(ports: Ports, board: PortInfo, options: ConnectOptions): Promise<Connection> {
  const connection = new ReconnectingClient(ports, board, options);
  await connection.start();
  return connection;
}

class ReconnectingClient extends Outputs implements Connection {
  private readonly log: Logger;
  private readonly connector: Connector;
  private readonly ceiling: BaudCeiling;
  private readonly brownOuts = new BrownOuts();
  private readonly listeners = new Set<(event: ConnectionEvent) => void>();
  readonly latest = new LatestSamples();
  private readonly pins: RigPins;
  private readonly rig: Rig;
  private link?: Link;
  private recovery?: Promise<void>;
  private closing?: Promise<void>;

  constructor(
    private readonly ports: Ports,
    private readonly port: PortInfo,
    { rig, log }: ConnectOptions,
  ) {
    super(rig.matrix);
    this.rig = rig;
    this.log = log;
    this.pins = new RigPins(rig, {
      onSample: (sample) => this.takeSample(sample),
      onNotice: (text) => this.notice(text),
    });
    this.ceiling = new BaudCeiling(rig.baudRate);
    this.connector = new Connector(ports, port, log);
  }

  async start(): Promise<void> {
    this.adopt(await this.connector.first(this.linkOptions()));
  }

  get board(): Board {
    return this.pins.board;
  }

  info(): LinkInfo | undefined {
    return this.link?.info;
  }

  profile(): BoardProfile {
    return fitProfile(this.rig, this.pins.pinout);
  }

  listen(listener: (event: ConnectionEvent) => void): Cancel {
    this.listeners.add(listener);
    // A listener that comes late would take a dial to be at 0 until it moved. This waits until its caller is set up.
    const missed = new Set(this.latest.switches());
    queueMicrotask(() => {
      for (const sample of this.latest.switches()) {
        if (missed.has(sample) && this.listeners.has(listener)) listener({ type: 'sample', sample });
      }
    });
    return () => void this.listeners.delete(listener);
  }

  close(): Promise<void> {
    this.closing ??= this.shutDown();
    return this.closing;
  }

  private async shutDown(): Promise<void> {
    this.listeners.clear();
    const { link } = this;
    this.link = undefined;
    await link?.close();
    await this.connector.stop();
    await this.recovery;
  }

  private linkOptions(): LinkOptions {
    return {
      rig: this.rig,
      log: this.log,
      maxBaudRate: this.ceiling.baudRate,
      pins: this.pins,
      outputs: this,
      otherBoard: recognise(this.port)?.otherBoard,
      onShown: (frameId) => {
        this.noteDraw();
        this.emit({ type: 'shown', frameId });
      },
      onLost: (cause) => this.lose(cause),
    };
  }

  private adopt(link: Link): void {
    this.link = link;
    this.ceiling.noteLink(this.ports.clock.now(), link.info);
  }

  private noteDraw(): void {
    this.brownOuts.noteDraw(this.ports.clock.now(), this.totals.milliamps);
  }

  private lose(cause: LossCause): void {
    const { link } = this;
    if (!link) return;
    this.noteDraw();
    this.link = undefined;
    this.totals.milliamps = 0;
    const restarted = cause === 'reset' || cause === 'silent';
    this.log.warn({ cause, ...link.info }, 'board lost');
    this.emit({ type: 'lost', cause });
    if (restarted) this.dimIfBrownedOut();
    else this.brownOuts.noteOtherLoss();
    this.ceiling.noteLoss(this.ports.clock.now(), cause);
    this.recovery = this.recover(link.info, restarted);
  }

  private dimIfBrownedOut(): void {
    const fatalMilliamps = this.brownOuts.noteReset(this.ports.clock.now());
    if (fatalMilliamps === undefined) return;
    const budgetMilliamps = saferBudget(this.matrix(), fatalMilliamps);
    if (budgetMilliamps) {
      this.limitCurrent(budgetMilliamps);
      this.notice(`Bright frames reset the board, so the brightness is lowered (${budgetMilliamps} mA). ${OWN_SUPPLY}`);
    } else {
      this.notice(`The board keeps resetting, even on dim frames. ${OWN_SUPPLY}`);
    }
  }

  private async recover(lost: LinkInfo, portStillOpen: boolean): Promise<void> {
    const options = this.linkOptions();
    const resumed = portStillOpen ? await this.connector.resume(options) : undefined;
    const link = resumed ?? (await this.connector.search(options, this.failureReporter()));
    if (!link || this.closing) return link?.close();
    const { info } = link;
    this.adopt(link);
    this.log.info(info, 'board back');
    this.emit({ type: 'ready', info });
    if (info.driver === lost.driver && info.baudRate < lost.baudRate) {
      const rate = info.baudRate.toLocaleString('en');
      this.notice(`The link kept making errors, so it now runs at ${rate} baud. Try a shorter USB cable, with no hub.`);
    }
  }

  /**
   * Makes a listener that tells the user of each failure to reconnect once.
   * A board that is simply absent is not reported.
   */
  private failureReporter(): (error: unknown) => true {
    let last = { text: '', times: 0 };
    return (error) => {
      const text = messageOf(error);
      last = { text, times: text === last.text ? last.times + 1 : 1 };
      const isAbsence = error instanceof PortError && error.failure === 'missing';
      if (!isAbsence && last.times === (error instanceof PortError ? LOOKS_TO_SETTLE : 1)) this.notice(text);
      return true;
    };
  }

  private takeSample(sample: Sample): void {
    this.latest.note(sample);
    this.emit({ type: 'sample', sample });
  }

  private notice(text: string): void {
    this.log.warn(text);
    this.emit({ type: 'notice', text });
  }

  private emit(event: ConnectionEvent): void {
    for (const listener of this.listeners) listener(event);
  }
}
