import type { Port } from '../../protocol/port.ts';
import type { ExchangeOutcome } from './firmware-client.ts';

/** Ten times what an acknowledgement takes over USB. */
const MARGIN_MS = 50;
const MAX_SLOWDOWN = 16;
/** An emulator is slowest at first, before its own code has been compiled. */
const COLD_SLOWDOWN = 4;
/** The allowance for a slow board halves in some 700 exchanges. */
const DECAY = 0.999;
/** For so many exchanges after a damaged one, a time-out is put down to the line and not to a slow board. */
const NOISY_EXCHANGES = 50;

/**
 * How long to wait for a reply. The wait doubles with each time-out in a row (exponential backoff), except on a noisy
 * line, which needs many quick tries. It also grows when replies come late, since an emulator on a busy computer can be
 * far slower than any chip.
 */
export class ReplyTimeout {
  /** How many times slower than a chip the board is taken to be. */
  private slowdown: number;
  private timeOutsInARow = 0;
  private noisyExchanges = 0;

  constructor({ timeoutFactor }: Pick<Port, 'timeoutFactor'>) {
    this.slowdown = timeoutFactor > 1 ? COLD_SLOWDOWN : 1;
  }

  /** `workMs` is how long a chip needs. The backoff does not multiply the slowdown, or a loss would be noticed late. */
  limitMs(workMs: number): number {
    return workMs * this.slowdown + MARGIN_MS * Math.max(2 ** this.timeOutsInARow, this.slowdown);
  }

  note(outcome: ExchangeOutcome): ExchangeOutcome {
    this.noisyExchanges = outcome === 'damaged' ? NOISY_EXCHANGES : Math.max(0, this.noisyExchanges - 1);
    this.timeOutsInARow = outcome === 'silent' && this.noisyExchanges === 0 ? this.timeOutsInARow + 1 : 0;
    this.slowdown = Math.max(1, this.slowdown * DECAY);
    return outcome;
  }

  /** A reply came after its time-out. */
  noteLate(): void {
    this.slowdown = Math.min(MAX_SLOWDOWN, this.slowdown * 2);
  }
}
