import { BAUD_RATES } from '../../protocol/requests.ts';
import type { LinkInfo, LossCause } from '../link.ts';

/**
 * A link that falls silent sooner than this after opening counts as brief. A USB bridge that drops whole long frames
 * causes no checksum errors, so a run of brief links is the only sign that the rate is too high.
 */
const BRIEF_MS = 3000;
/**
 * The rate is lowered after this many brief links in a row. A weak supply causes brief links too, but the brightness is
 * lowered before there are so many.
 */
const MAX_BRIEF_LINKS = 5;
/** After this long with no errors the next rate up gets another chance, since what caused its errors may have gone. */
const PROVEN_MS = 5 * 60_000;

/** The fastest rate that is worth asking for. Trying one that has just failed would only slow the board's return. */
export class BaudCeiling {
  private openedMs = 0;
  private briefLinks = 0;

  constructor(public baudRate: number) {}

  noteLink(nowMs: number, { fixedRate, baudRate }: LinkInfo): void {
    this.openedMs = nowMs;
    if (!fixedRate) this.baudRate = baudRate;
  }

  noteLoss(nowMs: number, cause: LossCause): void {
    const livedMs = nowMs - this.openedMs;
    this.briefLinks = cause === 'silent' && livedMs < BRIEF_MS ? this.briefLinks + 1 : 0;
    if (cause === 'garbled' || this.briefLinks === MAX_BRIEF_LINKS) {
      this.baudRate = BAUD_RATES.findLast((rate) => rate < this.baudRate) ?? this.baudRate;
      this.briefLinks = 0;
    } else if (livedMs > PROVEN_MS) {
      this.baudRate = BAUD_RATES.find((rate) => rate > this.baudRate) ?? this.baudRate;
    }
  }
}
