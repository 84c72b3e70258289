import type { Outcome } from '../core/game.ts';
import type { RoundObserver } from '../engine/match.ts';
import type { Round } from '../engine/round.ts';

/** What a script hears of a round. The demo's rounds are not told of. */
export interface RoundEvent {
  readonly type: 'start' | 'score' | 'cue' | 'end';
  /** The game's id. */
  readonly game: string;
  readonly score: number;
  /** At the `end` it is still `playing` if the round was left, or ran out of time. */
  readonly outcome: Outcome;
  /** Only a cue has these: what the game gave to `cue`. */
  readonly name?: string;
  readonly value?: number;
}

/** Tells of a round's start at once, and then of all that happens in it. `recorder` hears of each tick first. */
export function tellOfRound(round: Round, tell: (event: RoundEvent) => void, recorder?: RoundObserver): RoundObserver {
  const now = (type: RoundEvent['type']): RoundEvent => {
    const { score, outcome } = round.state;
    return { type, game: round.setup.game.id, score, outcome };
  };
  let { score } = round.state;
  tell(now('start'));
  return {
    ticked(samples, inputs) {
      recorder?.ticked(samples, inputs);
      for (const cue of round.cues) tell({ ...now('cue'), ...cue });
      if (round.state.score !== score) tell(now('score'));
      score = round.state.score;
    },
    ended() {
      recorder?.ended();
      tell(now('end'));
    },
  };
}
