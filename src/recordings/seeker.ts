// Jumps to any tick of a replay, as a video player does: it keeps a copy of the round at intervals (a keyframe), and
// runs on from the last one before the tick.
import type { Input } from '../core/intent.ts';
import type { Round } from '../engine/round.ts';
import { digestOf } from '../traces/checkpoint.ts';
import { batchCalls } from '../user-games/game-guard.ts';

const LEAST_INTERVAL_TICKS = 60;
const MOST_KEYFRAMES = 600;

interface RoundAtTick {
  readonly tick: number;
  readonly round: Round;
}

export class Seeker {
  private readonly keyframes: RoundAtTick[] = [];
  /** Where the last jump landed, so that stepping on from it costs one tick. */
  private last: RoundAtTick | undefined;

  /** `inputsAt` has the ticks that had any intents. The first `ticks` ticks must run without an error. */
  constructor(
    private readonly start: () => Round,
    private readonly inputsAt: ReadonlyMap<number, readonly Input[]>,
    ticks: number,
  ) {
    const interval = Math.max(LEAST_INTERVAL_TICKS, Math.ceil(ticks / MOST_KEYFRAMES));
    const round = start();
    for (let tick = 0; tick < ticks; tick += interval) {
      const end = Math.min(ticks, tick + interval);
      const trial = this.tryCopy(round, tick, end);
      this.run(round, tick, end);
      if (trial?.digest === digestOf(round.state)) this.keyframes.push({ tick, round: trial.keyframe });
    }
  }

  /** The round after this many ticks. It is only valid until the next call. */
  roundAt(tick: number): Round {
    const keyframe = this.keyframes.findLast((candidate) => candidate.tick <= tick);
    const { last } = this;
    const goesOn = last && last.tick <= tick && last.tick >= (keyframe?.tick ?? 0);
    const from = goesOn ? last : { tick: keyframe?.tick ?? 0, round: keyframe?.round.copy() ?? this.start() };
    this.last = undefined;
    this.run(from.round, from.tick, tick);
    this.last = { tick, round: from.round };
    return from.round;
  }

  /**
   * A game may keep work in progress outside its state, as Mosaic does while it makes a puzzle, and a copy then goes
   * wrong. So each copy is run to the next keyframe, and is kept only if it ends where the round itself does.
   */
  private tryCopy(round: Round, from: number, to: number): { keyframe: Round; digest: string } | undefined {
    try {
      const trial = round.copy();
      this.run(trial, from, to);
      return { keyframe: round.copy(), digest: digestOf(trial.state) };
    } catch {
      return undefined;
    }
  }

  private run(round: Round, from: number, to: number): void {
    batchCalls(round.setup.game, () => {
      for (let tick = from; tick < to; tick++) round.tick(this.inputsAt.get(tick)?.map(({ intent }) => intent) ?? []);
    });
  }
}
