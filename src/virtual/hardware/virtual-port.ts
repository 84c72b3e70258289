import { Duplex } from 'node:stream';
import { type Clock, sleep } from '../../core/time.ts';
import type { Port } from '../../protocol/port.ts';

/** The size of the serial driver's buffer. A writer waits while it is full. */
const DRIVER_BUFFER_BYTES = 4096;
const DRAIN_CHECK_MS = 1;

/** What is behind a port. */
export interface PortBackend {
  write(bytes: Uint8Array): void;
  /** How many of the bytes written have yet to arrive. */
  backlog(): number;
  /** Throws if the driver refuses the rate. */
  setBaudRate(baudRate: number): void;
  reset(): void;
  release(): void;
}

/** An open port on the virtual computer. */
export class VirtualPort implements Port {
  readonly timeoutFactor = 1;
  readonly stream: Duplex;

  constructor(
    readonly path: string,
    readonly clock: Clock,
    private readonly device: PortBackend,
  ) {
    this.stream = new Duplex({
      read() {},
      write: (bytes: Buffer, _encoding, done) => {
        device.write(bytes);
        this.whenBacklogIsAtMost(DRIVER_BUFFER_BYTES, done);
      },
      destroy(error, done) {
        device.release();
        done(error);
      },
    });
  }

  async setBaudRate(baudRate: number): Promise<void> {
    if (this.stream.destroyed) throw new Error('Port is not open');
    this.device.setBaudRate(baudRate);
  }

  async reset(): Promise<void> {
    if (!this.stream.destroyed) this.device.reset();
  }

  async close(): Promise<void> {
    while (!this.stream.destroyed && (this.device.backlog() > 0 || this.stream.writableLength > 0)) {
      await sleep(this.clock, DRAIN_CHECK_MS);
    }
    this.stream.destroy();
  }

  private whenBacklogIsAtMost(byteCount: number, done: () => void): void {
    if (this.stream.destroyed || this.device.backlog() <= byteCount) done();
    else this.clock.after(DRAIN_CHECK_MS, () => this.whenBacklogIsAtMost(byteCount, done));
  }
}
