import { setImmediate } from 'node:timers/promises';
import { InputError } from '../core/errors.ts';
import type { Outcome } from '../core/game.ts';
import { createRandom } from '../core/random.ts';
import type { Thinking } from '../core/thinking.ts';
import { ticksIn } from '../core/time.ts';
import { startPilot } from '../engine/pilot.ts';
import { Round, type RoundSetup } from '../engine/round.ts';
import { batchCalls } from '../user-games/game-guard.ts';

export interface Simulation {
  readonly games: number;
  readonly wins: number;
  readonly meanScore: number;
  /** Games that were stopped because the pilot had not scored for an hour of play, or had played for a week. */
  readonly unfinished: number;
}

const STALLED_TICKS = ticksIn(3600);
const ENDLESS_TICKS = 7 * 24 * STALLED_TICKS;
/** How often the work stops, to report progress and to let Ctrl+C be heard. */
const REPORT_MS = 50;
const TICKS_BETWEEN_CLOCK_READINGS = 32;

/** Plays one game by its pilot, as fast as it can. It yields now and then, so that a long game can be interrupted. */
function* playByPilot(round: Round): Thinking<void> {
  const pilot = startPilot(round, false);
  if (!pilot) {
    throw new InputError(`${round.setup.game.title} has no pilot.`, 'Give the game a `pilot`, or play it yourself.');
  }
  let scored = { score: round.state.score, tick: 0 };
  while (!round.over && round.ticks < ENDLESS_TICKS && round.ticks - scored.tick < STALLED_TICKS) {
    if (round.ticks % TICKS_BETWEEN_CLOCK_READINGS === 0) yield;
    round.tick(pilot.next().value ?? []);
    if (round.state.score !== scored.score) scored = { score: round.state.score, tick: round.ticks };
  }
}

/**
 * An estimate of how much of a game has been played, from 0 to 1. In the built-in games the score rises towards the
 * number of cells. A game with no board, or with a higher score, can be judged only by how long it has run.
 */
function shareOfGame({ setup, state, ticks }: Round): number {
  const cells = setup.game.status?.(state).board?.cells.length ?? 0;
  return state.score >= 0 && state.score < cells ? state.score / cells : ticks / (ticks + STALLED_TICKS);
}

interface Totals {
  readonly outcomes: Record<Outcome, number>;
  score: number;
}

/** Plays the games one after another, and now and then yields a function that gives the share of them played. */
function* playAll(setup: RoundSetup, games: number, totals: Totals): Generator<() => number, void, void> {
  const seeds = createRandom(setup.seed);
  for (let played = 0; played < games; played++) {
    const round = new Round({ ...setup, seed: seeds.seed() });
    const share = (): number => (played + shareOfGame(round)) / games;
    for (const _ of playByPilot(round)) yield share;
    totals.outcomes[round.state.outcome]++;
    totals.score += round.state.score;
  }
}

/**
 * Each game gets its own seed, drawn from `setup.seed`.
 * `report` is given the share of the work done, which never falls.
 */
export async function simulate(
  setup: RoundSetup,
  games: number,
  report?: (share: number) => void,
): Promise<Simulation> {
  const totals: Totals = { outcomes: { won: 0, lost: 0, playing: 0 }, score: 0 };
  const playing = playAll(setup, games, totals);
  let share = 0;
  const playForAWhile = (): boolean => {
    const untilMs = performance.now() + REPORT_MS;
    let slice = playing.next();
    while (!slice.done && performance.now() < untilMs) slice = playing.next();
    if (!slice.done && report) share = Math.max(share, slice.value());
    return !slice.done;
  };
  while (batchCalls(setup.game, playForAWhile)) {
    report?.(share);
    await setImmediate();
  }
  report?.(1);
  return { games, wins: totals.outcomes.won, meanScore: totals.score / games, unfinished: totals.outcomes.playing };
}
