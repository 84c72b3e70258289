import type { Intent } from '../core/intent.ts';

/** While ticks are held back, only this many keys wait for the next one. */
const MOST_WAITING = 32;

/** The intents from the keyboard and the bench page that wait for the next tick. */
export class KeyQueue {
  private keys: Intent[] = [];

  press(intent: Intent): void {
    // Moves of the live controls are merged and never dropped, or a key that was let go would stay held.
    const waiting = intent.type === 'live' ? this.keys.findIndex(({ type }) => type === 'live') : -1;
    if (waiting >= 0) this.keys[waiting] = { ...this.keys[waiting], ...intent };
    else if (intent.type === 'live' || this.keys.length < MOST_WAITING) this.keys.push(intent);
  }

  /** Empties the queue into a tick. */
  take(): Intent[] {
    return this.keys.splice(0);
  }

  /** Forgets the presses that wait, so that they do not fire in whatever comes next. */
  dropPresses(): void {
    this.keys = this.keys.filter(({ type }) => type === 'live');
  }
}
