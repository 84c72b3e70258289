import type { Intent } from '../core/intent.ts';
import type { Sample } from '../core/sample.ts';

/** While ticks are held back, only this many samples, and this many keys, wait for the next one. */
const MOST_WAITING = 32;

/** The samples and the keys that wait for the next tick. */
export class InputQueue {
  /** The newest sample of each kind. */
  readonly latest: { [Type in Sample['type']]?: Extract<Sample, { type: Type }> } = {};
  /** The newest value of each named input that has reported. */
  readonly named = new Map<string, number>();
  /** A view is holding the virtual stick away from its centre. The stick's samples then say so. */
  stickHeld = false;
  private readonly samples: Sample[] = [];
  private readonly keys: Intent[] = [];

  press(intent: Intent): void {
    // Moves of the live controls are merged and never dropped, or a key that was let go would stay held.
    const waiting = intent.type === 'live' ? this.keys.findIndex(({ type }) => type === 'live') : -1;
    if (waiting >= 0) this.keys[waiting] = { ...this.keys[waiting], ...intent };
    else if (intent.type === 'live' || this.keys.length < MOST_WAITING) this.keys.push(intent);
  }

  feed(sample: Sample): void {
    this.samples.push(sample.type === 'stick' && this.stickHeld ? { ...sample, held: true } : sample);
    (this.latest as Record<Sample['type'], Sample>)[sample.type] = sample;
    if (sample.type === 'input') this.named.set(sample.name, sample.value);
  }

  /** Empties the queue into a tick. */
  take(): [samples: Sample[], keys: Intent[]] {
    return [this.samples.splice(0), this.keys.splice(0)];
  }

  /** Forgets the presses that wait, so that they do not fire in whatever comes next. */
  dropPresses(): void {
    this.keys.splice(0, this.keys.length, ...this.keys.filter(({ type }) => type === 'live'));
  }

  /** The button and the named inputs report only changes, so the last of each is kept: a lost release would be a hold. */
  dropOldSamples(): void {
    const { button } = this.latest;
    const dropped = this.samples.splice(0, this.samples.length - MOST_WAITING);
    const inputs = new Map(dropped.flatMap((sample) => (sample.type === 'input' ? [[sample.name, sample]] : [])));
    this.samples.unshift(...inputs.values(), ...dropped.filter((sample) => sample === button));
  }
}
