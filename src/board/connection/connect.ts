import type { Board } from 'johnny-five';
import type { Logger } from 'pino';
import { createFrame } from '../../core/frame.ts';
import { LatestSamples } from '../../core/latest-samples.ts';
import type { Sample } from '../../core/sample.ts';
import type { Cancel } from '../../core/time.ts';
import { fitProfile } from '../../parts/fit.ts';
import type { PortInfo, Ports } from '../../protocol/port.ts';
import type { BoardProfile } from '../../rig/profiles/profile.ts';
import type { Rig } from '../../rig/rig.ts';
import type { Closed, Connection, ConnectionEvent } from '../connection.ts';
import type { Link } from '../link/running-link.ts';
import type { LinkInfo, LinkOptions, LossCause } from '../link.ts';
import { Outputs } from '../outputs.ts';
import { RigPins } from '../pins/rig-pins.ts';
import { recognise } from '../ports/usb-ids.ts';
import { BaudCeiling } from './baud-ceiling.ts';
import { BrownOuts, saferBudget } from './brown-outs.ts';
import { Connector } from './connector.ts';
import { brownOutNotice, failureReporter, lowerRateNotice, STALL_NOTICE, undeliveredNotice } from './loss-notices.ts';

/** A board that is lost while it closes is taken up again, on the open port, at most so many times. */
const CLOSING_RESUMPTIONS = 8;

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
  /** A host that stalls at the end of a handshake loses the link before it has been adopted. */
  private lostEarly?: LossCause;
  /** A handshake on the port that is still open, and the search for the board if that fails. */
  private resuming?: Promise<void>;
  private searching?: Promise<void>;
  private closing?: Promise<Closed>;
  /** Why writes were last left undelivered, or may have been. */
  private blamed: LossCause = 'silent';
  private hasStalled = false;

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
    return this.closing ? undefined : this.link?.info;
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

  close(): Promise<Closed> {
    this.closing ??= this.shutDown();
    return this.closing;
  }

  private async shutDown(): Promise<Closed> {
    const { delivery } = this.pins;
    this.listeners.clear();
    delivery.close();
    // A link that opens from here on must not light the rig or sound it again.
    this.show(createFrame(this.matrix()), 0);
    this.tone(0);
    for (let resumptions = 0; resumptions <= CLOSING_RESUMPTIONS; resumptions++) {
      const { resuming } = this;
      if (!this.link) await resuming;
      await this.link?.close();
      if (this.resuming === resuming) break;
    }
    await this.connector.stop();
    await this.resuming;
    await this.searching;
    const { undelivered } = delivery;
    if (undelivered === 0) return { undelivered };
    const notice = undeliveredNotice(undelivered, this.blamed);
    this.log.warn(notice);
    return { undelivered, notice };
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
      onSlowed: (info) => {
        this.ceiling.noteLink(this.ports.clock.now(), info);
        this.notice(lowerRateNotice(info.baudRate));
      },
      onLost: (cause) => this.lose(cause),
    };
  }

  /** `lost` is the link that this one follows. */
  private adopt(link: Link, lost?: LinkInfo): void {
    const { info } = link;
    this.link = link;
    this.ceiling.noteLink(this.ports.clock.now(), info);
    if (lost) {
      this.log.info(info, 'board back');
      this.emit({ type: 'ready', info });
      if (info.driver === lost.driver && info.baudRate < lost.baudRate) this.notice(lowerRateNotice(info.baudRate));
    }
    if (this.lostEarly) this.lose(this.lostEarly);
  }

  private noteDraw(): void {
    this.brownOuts.noteDraw(this.ports.clock.now(), this.totals.milliamps);
  }

  private lose(cause: LossCause): void {
    const { link } = this;
    this.lostEarly = link ? undefined : cause;
    if (!link) return;
    this.noteDraw();
    this.link = undefined;
    this.totals.milliamps = 0;
    this.log.warn({ cause, ...link.info }, 'board lost');
    this.ceiling.noteLoss(this.ports.clock.now(), cause);
    this.resuming = this.resume(link, cause);
    this.emit({ type: 'lost', cause });
    if (cause !== 'stalled' || this.hasStalled) return;
    this.hasStalled = true;
    this.notice(STALL_NOTICE);
  }

  private dimIfBrownedOut(resetMs: number): void {
    const fatalMilliamps = this.brownOuts.noteReset(resetMs);
    if (fatalMilliamps === undefined) return;
    const budgetMilliamps = saferBudget(this.matrix(), fatalMilliamps);
    if (budgetMilliamps) this.limitCurrent(budgetMilliamps);
    this.notice(brownOutNotice(budgetMilliamps));
  }

  /** Shakes hands again on the open port, which does not reset the chip. If that fails, it starts a search. */
  private async resume({ info, identity }: Link, cause: LossCause): Promise<void> {
    const lostMs = this.ports.clock.now();
    let restarted = false;
    const onRestarted = (): void => {
      if (!restarted) this.dimIfBrownedOut(lostMs);
      restarted = true;
    };
    const follows = { cause, identity, hadSession: info.can.sessions, onRestarted };
    const link = cause === 'unplugged' ? undefined : await this.connector.resume({ ...this.linkOptions(), follows });
    if (!link && (cause === 'reset' || cause === 'silent')) onRestarted();
    if (!restarted) this.brownOuts.noteOtherLoss();
    // A stall costs no write by itself, unless the firmware cannot resume.
    if (!link || restarted) this.blamed = cause === 'stalled' ? 'silent' : cause;
    else if (!info.can.resumes) this.blamed = cause;
    if (link) return this.adopt(link, info);
    this.pins.delivery.forget();
    if (!this.closing) this.searching = this.search(info);
  }

  private async search(lost: LinkInfo): Promise<void> {
    const link = await this.connector.search(
      this.linkOptions(),
      failureReporter((text) => this.notice(text)),
    );
    if (link && this.closing) await link.close();
    else if (link) this.adopt(link, lost);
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
