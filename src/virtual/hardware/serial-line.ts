import { createRandom } from '../../core/random.ts';
import { wireMs } from '../../protocol/timing.ts';

/** A host's baud rate that matches any rate that the chip is at. A TCP connection uses it. */
export const ANY_BAUD_RATE = 0;

/** A receiver copes with a sender this far off its own rate (ATmega328P datasheet, asynchronous operational range). */
const RATE_TOLERANCE = 0.04;

export function ratesMatch(hostRate: number, chipRate: number): boolean {
  return hostRate === ANY_BAUD_RATE || Math.abs(chipRate / hostRate - 1) <= RATE_TOLERANCE;
}

/**
 * The byte that a receiver reads when its baud rate is `speedRatio` times the sender's. It samples the start bit and
 * the first few data bits several times each. A random byte would not do here: it might be one of the bootloader's long
 * commands, and keep the bootloader from starting the sketch, which cannot happen on a real chip at twice the rate.
 */
function oversampled(byte: number, speedRatio: number): number {
  const levels = (0x100 | byte) << 1;
  let heard = 0;
  for (let bit = 0; bit < 8; bit++) heard |= ((levels >> Math.floor((bit + 1.5) / speedRatio)) & 1) << bit;
  return heard;
}

/** Line noise, which is the same in every run. */
export class Noise {
  private readonly random = createRandom(1);

  chance(share: number): boolean {
    return this.random.below(1_000_000) < share * 1_000_000;
  }

  /** A random byte that differs from this one. */
  corrupt(byte: number): number {
    return byte ^ (1 + this.random.below(255));
  }

  /**
   * What a receiver at the wrong baud rate reads.
   * One that is too slow merges several bytes into one, and so misses some.
   */
  mishear(byte: number, sentRate: number, heardRate: number): number | undefined {
    if (heardRate > sentRate) return oversampled(byte, heardRate / sentRate);
    return this.chance(heardRate / sentRate) ? this.corrupt(byte) : undefined;
  }
}

interface Burst {
  readonly bytes: Uint8Array;
  readonly readyMs: number;
  readonly baudRate: number;
  /** A slow bridge leaves gaps, so that each byte takes at least this long. */
  readonly leastByteMs: number;
}

function byteMs({ baudRate, leastByteMs }: Burst, chipRate: number): number {
  return Math.max(leastByteMs, wireMs(1, baudRate || chipRate));
}

/** The bytes on their way to the chip, which arrive one after another whether or not it is listening. */
export class SerialLine {
  /** How many bytes have yet to arrive. */
  backlog = 0;
  private bursts: Burst[] = [];
  private place = 0;
  private freeMs = 0;

  constructor(private readonly noise: Noise) {}

  add(bytes: Uint8Array, readyMs: number, baudRate: number, leastByteMs: number): void {
    if (bytes.length === 0) return;
    this.bursts.push({ bytes, readyMs, baudRate, leastByteMs });
    this.backlog += bytes.length;
  }

  clear(): void {
    this.bursts = [];
    this.place = 0;
    this.backlog = 0;
  }

  /** When the next byte will have arrived; Infinity if none is coming. */
  nextMs(chipRate: number): number {
    if (this.backlog === 0) return Number.POSITIVE_INFINITY;
    const burst = this.bursts[0];
    return Math.max(this.freeMs, burst.readyMs) + byteMs(burst, chipRate);
  }

  /** When the next `marker` will have arrived, or else the end of what the host wrote in one go. */
  nextMarkerMs(marker: number, chipRate: number): number {
    if (this.backlog === 0) return Number.POSITIVE_INFINITY;
    const { bytes } = this.bursts[0];
    const found = bytes.indexOf(marker, this.place);
    const byteCount = (found < 0 ? bytes.length - 1 : found) - this.place;
    return this.nextMs(chipRate) + byteCount * byteMs(this.bursts[0], chipRate);
  }

  /** Whether the line was, or is about to be, carrying a byte between these times. */
  isBusy(fromMs: number, toMs: number): boolean {
    return this.freeMs > fromMs || (this.backlog > 0 && this.bursts[0].readyMs < toMs);
  }

  /** Removes the next byte from the line, and returns it as a chip at this baud rate would read it. */
  take(chipRate: number): number | undefined {
    const { bytes, baudRate } = this.bursts[0];
    const byte = bytes[this.place];
    this.freeMs = this.nextMs(chipRate);
    this.backlog--;
    if (++this.place === bytes.length) {
      this.bursts.shift();
      this.place = 0;
    }
    return ratesMatch(baudRate, chipRate) ? byte : this.noise.mishear(byte, baudRate, chipRate);
  }
}
