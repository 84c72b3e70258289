import type { Cue } from '../core/game.ts';
import type { Intent } from '../core/intent.ts';
import type { Round } from '../engine/round.ts';

/** Something that happened in a game. Its `tick` counts from 0 at the start, as those of a recording do. */
export type GameEvent = { readonly tick: number } & (
  | { readonly type: 'intent'; readonly intent: Intent }
  /** A pitch began to sound, and lasted for `ticks`. */
  | { readonly type: 'tone'; readonly hertz: number; readonly ticks: number }
  /** The score changed to this. */
  | { readonly type: 'score'; readonly score: number }
  | ({ readonly type: 'cue' } & Cue)
);

/** Follows a round, and lists what happens in it. */
export class GameEvents {
  readonly list: GameEvent[] = [];
  private score: number;
  private tone: { readonly tick: number; readonly type: 'tone'; readonly hertz: number; ticks: number } | undefined;

  constructor(private readonly round: Round) {
    this.score = round.state.score;
  }

  /** Call it after each tick, with the intents that went into that tick. Intents of type `live` are left out. */
  ticked(intents: readonly Intent[]): void {
    const { ticks, ticksSinceOver, state, speaker, cues } = this.round;
    const tick = ticks + ticksSinceOver - 1;
    for (const intent of intents) if (intent.type !== 'live') this.list.push({ tick, type: 'intent', intent });
    if (speaker.hertz !== this.tone?.hertz) {
      this.tone = speaker.hertz > 0 ? { tick, type: 'tone', hertz: speaker.hertz, ticks: 0 } : undefined;
      if (this.tone) this.list.push(this.tone);
    }
    if (this.tone) this.tone.ticks = tick - this.tone.tick + 1;
    for (const cue of cues) this.list.push({ tick, type: 'cue', ...cue });
    if (state.score !== this.score) this.list.push({ tick, type: 'score', score: state.score });
    this.score = state.score;
  }
}
