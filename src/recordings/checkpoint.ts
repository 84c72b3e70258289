import type { Round } from '../engine/round.ts';
import { type Checkpoint, digestOf, frameToRuns } from '../traces/checkpoint.ts';

/** The part of a round's state that checkpoints hold. */
export function snapshotOf({ setup, state }: Round): unknown {
  return setup.game.snapshot?.(state) ?? state;
}

export function checkpointOf(round: Round, snapshot = snapshotOf(round)): Checkpoint {
  const { outcome, score } = round.state;
  return { outcome, score, state: digestOf(snapshot), frame: frameToRuns(round.draw()) };
}
