// Gets each of johnny-five's writes to the board once, across the links of one connection, or counts it as undelivered.
//
// When a link ends, the writes that wait are kept, and new ones join them. What follows depends on the chip.
// - If it has run on, only its session has ended. Its pins are put back as the confirmed writes left them, and the
//   queue goes on from where the board had got to. I²C parts have kept their state, so nothing is repeated to them.
// - If it has restarted or lost power, the queue is dropped. The next link brings the board straight to the state that
//   johnny-five wants by then, since minutes of stale writes would do a motor or a servo no good.
import { Problem } from '../../core/errors.ts';
import type { Capabilities } from '../../protocol/capabilities.ts';
import { isI2cWrite } from './i2c-state.ts';
import { PinState } from './pin-state.ts';
import { PixelRuns } from './pixel-runs.ts';
import { onlyDraws } from './strip-state.ts';
import { MAX_WAITING_BYTES, type PinWrite, WriteQueue, writeOf } from './write-queue.ts';

export class Delivery {
  readonly queue = new WriteQueue({
    onLeft: (write) => {
      if (!isI2cWrite(write.message)) this.confirmed.record(write, 0);
    },
    onArrived: ({ message }) => this.settle(message),
  });
  /** What johnny-five has asked for so far. */
  readonly wanted = new PinState();
  /** How many of the script's writes the board has not confirmed. */
  undelivered = 0;

  /** What the board has carried out so far, apart from I²C writes. */
  private confirmed = new PinState();
  /** The messages that `undelivered` counts. A message that restores a pin is the very one that the script wrote. */
  private readonly owed = new WeakSet<Uint8Array>();
  private stage: 'linked' | 'suspended' | 'away' = 'away';
  private closing = false;
  private runs?: PixelRuns;

  /** Takes a write of a script or of one of the rig's parts. It throws if a script is too far ahead of the board. */
  add(write: PinWrite, burstId: number, byScript: boolean): void {
    if (this.closing) return;
    if (this.stage === 'suspended' && !this.queue.hasRoomFor(write)) this.forget();
    if (this.stage !== 'away') this.enqueue(write, byScript);
    this.wanted.record(write, burstId);
    if (!byScript || onlyDraws(write.message)) return;
    this.owed.add(write.message);
    this.undelivered++;
  }

  /** Takes a write that lasts only as long as the link. A display is opened afresh on each, and is then drawn again. */
  addForThisLink(write: PinWrite): void {
    if (this.stage === 'linked') this.queue.add(write, 'this-link');
  }

  noteReport(report: Uint8Array): void {
    this.wanted.noteReport(report);
    this.confirmed.noteReport(report);
  }

  /** A session is about to start. What puts the board's pins back goes to the front of the queue. */
  link({ pixelRuns }: Capabilities): void {
    if (this.stage === 'away') {
      // A rig that is closing has no use for an I²C part's set-up, beyond what has never been sent.
      const isWanted = ({ message }: PinWrite): boolean =>
        !this.closing || !isI2cWrite(message) || this.owed.has(message);
      this.runs = pixelRuns ? new PixelRuns() : undefined;
      this.queue.reset(this.wanted.restoringWrites().filter(isWanted));
    } else {
      this.queue.resume(this.confirmed.restoringWrites());
    }
    this.stage = 'linked';
  }

  /** The link has ended, and the chip may have run on. */
  suspend(): void {
    if (this.stage === 'linked') this.stage = 'suspended';
  }

  /** The chip has restarted, or is gone. */
  forget(): void {
    this.stage = 'away';
    this.confirmed = new PinState();
    this.queue.reset();
  }

  /** The rig is closing, so later writes are ignored. */
  close(): void {
    this.closing = true;
  }

  private enqueue(write: PinWrite, byScript: boolean): void {
    const { queue, runs } = this;
    const replaced = queue.replaceOlderValue(write);
    if (replaced) {
      this.settle(replaced.message);
      return;
    }
    if (byScript && !queue.hasRoomFor(write)) {
      throw new Problem(
        `johnny-five is writing faster than the board can take it: ${MAX_WAITING_BYTES / 1024} KB are waiting.`,
        'Write less often, or only when something has changed.',
      );
    }
    if (runs?.hold(write.message)) return;
    for (const run of runs?.dueBefore(write.message) ?? []) queue.add(writeOf(run));
    queue.add(write);
  }

  private settle(message: Uint8Array): void {
    if (this.owed.delete(message)) this.undelivered--;
  }
}
