import type { Logger } from 'pino';
import { BoardError, messageOf } from '../../core/errors.ts';
import { listOf } from '../../core/text.ts';
import type { Cancel } from '../../core/time.ts';
import { type Port, type PortInfo, type Ports, START_BAUD_RATE } from '../../protocol/port.ts';
import { FirmwareError } from '../link/firmware-error.ts';
import { type Link, openLink } from '../link/running-link.ts';
import { UnfitRigError } from '../link/unfit-rig.ts';
import type { LinkOptions } from '../link.ts';
import { openPort, PortError } from '../ports/port-error.ts';
import { BoardTracker } from './board-tracker.ts';

/** How often to look for a board that has gone. */
const SEARCH_MS = 200;
/** How often to look for look-alikes beside a board that has no serial number. */
const RESCAN_MS = 2000;
/** How long a board that is unplugged in its very first handshake has to come back. */
const RETURN_LIMIT_MS = 15_000;

function found(error: unknown): FirmwareError['found'] | undefined {
  return error instanceof FirmwareError ? error.found : undefined;
}

/**
 * Opens a link to one board, and a new link each time that the last is lost. It owns the port, and has at most one open
 * at a time.
 */
export class Connector {
  private readonly tracker: BoardTracker;
  private port?: Port;
  private released: Promise<void> = Promise.resolve();
  private stopped = false;
  private wake?: () => void;
  private cancelRescan?: Cancel;

  constructor(
    private readonly ports: Ports,
    private readonly board: PortInfo,
    private readonly log: Logger,
  ) {
    this.tracker = new BoardTracker(ports, board);
  }

  /** Opens the first link. If that fails, it rejects with an error that is worded for the user. */
  async first(options: LinkOptions): Promise<Link> {
    await this.tracker.noteLookAlikes(this.board.path);
    try {
      return await this.openWithRetry(this.board.path, options);
    } catch (error) {
      if (found(error) !== 'unplugged') throw error;
      const endMs = this.ports.clock.now() + RETURN_LIMIT_MS;
      const link = await this.search(options, (error) => {
        if (error instanceof UnfitRigError || (found(error) && found(error) !== 'unplugged')) throw error;
        return this.ports.clock.now() < endMs;
      });
      if (link) return link;
      throw error;
    }
  }

  /** Opens a new link on the port that is still open. Reopening the port would reset the board a second time. */
  async resume(options: LinkOptions): Promise<Link | undefined> {
    const port = this.port;
    try {
      await port?.setBaudRate(START_BAUD_RATE);
      return port && (await openLink(port, options));
    } catch (error) {
      this.log.warn({ error: messageOf(error) }, 'no answer on the open port');
      return undefined;
    }
  }

  /** Looks for the board until it answers, or `shouldRetry` says no. `shouldRetry` is told why each look failed. */
  async search(options: LinkOptions, shouldRetry: (error: unknown) => boolean): Promise<Link | undefined> {
    await this.release();
    while (!this.stopped) {
      try {
        return await this.look(options);
      } catch (error) {
        if (this.stopped || !shouldRetry(error)) break;
      }
      await this.rest();
    }
    return undefined;
  }

  /** Ends a search, or a handshake, and frees the port. */
  stop(): Promise<void> {
    this.stopped = true;
    this.wake?.();
    return this.release();
  }

  private async look(options: LinkOptions): Promise<Link> {
    const paths = await this.tracker.candidates();
    if (paths.length === 0) throw new PortError('missing', 'The board is not there.', 'Plug it in again.');
    if (paths.length > 1) {
      throw new BoardError(`${listOf(paths, 'and')} look the same.`, 'Unplug all but the rig for a moment.');
    }
    try {
      return await this.openWithRetry(paths[0], options);
    } catch (error) {
      if (found(error) && found(error) !== 'unplugged') this.tracker.noteNoAnswer(paths[0]);
      throw error;
    }
  }

  /** Tries twice, since a USB bridge that has only just been plugged in may lose the first handshake. */
  private async openWithRetry(path: string, options: LinkOptions): Promise<Link> {
    try {
      return await this.open(path, { ...options, firstTry: true });
    } catch (error) {
      if (found(error) !== 'silence' || this.stopped) throw error;
      return this.open(path, options);
    }
  }

  private async open(path: string, options: LinkOptions): Promise<Link> {
    const port = await openPort(this.ports, path);
    this.port = port;
    try {
      if (this.stopped) throw new Error('The connection was closed.');
      const link = await openLink(port, options);
      this.keepRescanning(port);
      return link;
    } catch (error) {
      this.log.warn({ path, error: messageOf(error) }, 'handshake failed');
      await this.release();
      throw error;
    }
  }

  private keepRescanning(port: Port): void {
    if (this.port !== port) return;
    void this.tracker.noteLookAlikes(port.path);
    if (this.tracker.anonymous) this.cancelRescan = this.ports.clock.after(RESCAN_MS, () => this.keepRescanning(port));
  }

  private release(): Promise<void> {
    this.cancelRescan?.();
    if (this.port) this.released = this.port.close();
    this.port = undefined;
    return this.released;
  }

  private rest(): Promise<void> {
    return new Promise((resolve) => {
      const cancel = this.ports.clock.after(SEARCH_MS, resolve);
      this.wake = () => {
        cancel();
        resolve();
      };
    });
  }
}
