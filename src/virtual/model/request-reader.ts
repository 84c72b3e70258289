import { END_SYSEX, START_SYSEX, SYSEX } from '../../protocol/firmata.ts';

/** The firmware gives up on a request after this long with no byte. */
const SILENCE_MS = 100;
/** Room for a whole frame of 512 LEDs and its Firmata. What comes past it is lost, which leaves the request damaged. */
const LONGEST_REQUEST = 2048;

/**
 * Picks pixelrig's requests out of the incoming bytes.
 * Unlike `createSplitter`, it also passes on those that were cut off.
 */
export class RequestReader {
  private readonly message = new Uint8Array(LONGEST_REQUEST);
  private filled = 0;
  private lastByte = 0;
  private lastMs = 0;

  /**
   * The buffer of `message` is reused after `onRequest` returns. A request that was cut off does not end in END_SYSEX.
   */
  constructor(private readonly onRequest: (message: Uint8Array) => void) {
    this.message.set([START_SYSEX, SYSEX.pixelrig]);
  }

  /** Returns true for a data byte of one of our messages, which plain Firmata need not see. */
  take(byte: number, nowMs: number): boolean {
    if (this.filled > 0 && nowMs - this.lastMs >= SILENCE_MS) this.finish();
    const isOurs = this.filled > 0 && byte < 0x80;
    if (this.filled > 0) this.extend(byte);
    else if (this.lastByte === START_SYSEX && byte === SYSEX.pixelrig) this.filled = 2;
    this.lastByte = byte;
    this.lastMs = nowMs;
    return isOurs;
  }

  private extend(byte: number): void {
    const fits = byte === END_SYSEX || (byte < 0x80 && this.filled < LONGEST_REQUEST - 1);
    if (fits) this.message[this.filled++] = byte;
    if (byte >= 0x80) this.finish();
  }

  private finish(): void {
    const message = this.message.subarray(0, this.filled);
    this.filled = 0;
    this.onRequest(message);
  }
}
