import { type Pilot, resolveOptions } from '../src/core/game.ts';
import { type Direction, opposite, type Point, pointOf, type Size } from '../src/core/grid.ts';
import { createRandom } from '../src/core/random.ts';
import { TICK_MS } from '../src/core/time.ts';
import { cellBeside } from '../src/games/dragon/arena.ts';
import { dragon } from '../src/games/dragon/game.ts';
import { pilot } from '../src/games/dragon/pilot/pilot.ts';
import { throughMirrors } from '../src/games/dragon/rules.ts';
import { SCROLLS } from '../src/games/dragon/scrolls.ts';
import type { DragonOptions, DragonState } from '../src/games/dragon/state.ts';
import { type Benchmark, percentile, processorMs, type Result } from './report.ts';

const MATRIX = { width: 16, height: 16 };

/** To and fro along the rows, and back up the first column. It needs an even number of rows. */
function cycleAt({ width, height }: Size, { x, y }: Point): Direction {
  if (x === 0) return y === 0 ? 'right' : 'up';
  if (y % 2 === 0) return x < width - 1 ? 'right' : 'down';
  return x > 1 || y === height - 1 ? 'left' : 'down';
}

/** The baseline: one cycle through every cell, ridden the other way after each Reversal. */
function* fixedCycle(state: DragonState): Pilot {
  const { arena } = state;
  const onward = Array.from({ length: arena.width * arena.height }, (_, cell) => cycleAt(arena, pointOf(arena, cell)));
  const back = [...onward];
  onward.forEach((direction, cell) => {
    back[cellBeside(arena, cell, direction) ?? cell] = opposite(direction);
  });
  const ways = [onward, back];
  for (;;) {
    const { scroll } = state;
    yield [{ type: 'move', direction: throughMirrors(state, ways[0][state.body[0]]) }];
    if (scroll && scroll !== state.scroll && SCROLLS[scroll.kind].reverses) ways.reverse();
  }
}

interface Totals {
  wins: number;
  length: number;
  steps: number;
  /** The processor time of the whole run, rules included. */
  ms: number;
}

function startGame(given: Partial<DragonOptions>, seed: number, fly: typeof pilot) {
  const options = resolveOptions(dragon, { ...given, speed: 40 }, MATRIX) as DragonOptions;
  const random = createRandom(seed);
  const state = dragon.start({ options, matrix: MATRIX, random });
  const flight = fly(state, { random: createRandom(-seed), watched: false });
  let count = 0;
  const tick = (): void =>
    dragon.step(state, { count: count++, intents: flight.next().value ?? [], random, play: () => {} });
  return { state, tick };
}

/**
 * Plays by the real rules at the top speed, which leaves a pilot a single tick for some steps. Seeds count from 1; the
 * pilot's constants were tuned on seeds from 1,000,000.
 */
function play(given: Partial<DragonOptions>, games: number, fly: typeof pilot): Totals {
  const totals = { wins: 0, length: 0, steps: 0 };
  const startMs = processorMs();
  for (let seed = 1; seed <= games; seed++) {
    const { state, tick } = startGame(given, seed, fly);
    while (state.outcome === 'playing') {
      const [head, scroll] = [state.body[0], state.scroll];
      tick();
      if (state.body[0] !== head || state.scroll !== scroll) totals.steps++;
    }
    totals.wins += Number(state.outcome === 'won');
    totals.length += state.score;
  }
  return { ...totals, ms: processorMs() - startMs };
}

function clearArenas(games: number, largeSide: number): Result[] {
  const [ours, cycle] = [pilot, fixedCycle].map((fly) => play({ obstacles: 0 }, games, fly));
  const large = play({ width: largeSide, height: largeSide, obstacles: 0 }, 1, pilot);
  const share = ours.steps / cycle.steps;
  const [micros, largeMicros] = [ours, large].map(({ ms, steps }) => (1000 * ms) / steps);
  return [
    {
      work: `10×10, no obstacles, ${games} games: wins`,
      measured: `${ours.wins}`,
      baseline: `fixed cycle: ${cycle.wins}`,
      target: 'every game',
      met: ours.wins === games,
    },
    {
      work: '  steps a game',
      measured: `${(ours.steps / games).toFixed(0)}, ${(share * 100).toFixed(1)}%`,
      baseline: `fixed cycle: ${(cycle.steps / games).toFixed(0)}`,
      target: '35.7%',
      met: Math.round(share * 1000) <= 357,
    },
    {
      work: `${largeSide}×${largeSide}, no obstacles, a whole game`,
      measured: `${large.wins ? 'won' : 'lost'} in ${large.steps} steps, ${(large.ms / 1000).toFixed(1)} s`,
    },
    {
      work: '  processor time a step',
      measured: `${largeMicros.toFixed(0)} µs, ${(largeMicros / micros).toFixed(2)} times`,
      baseline: `10×10: ${micros.toFixed(0)} µs`,
      target: '4 times',
      met: largeMicros <= 4 * micros,
    },
  ];
}

function meanLength(arena: Omit<DragonOptions, 'speed'>, games: number, target?: number): Result {
  const { width, height, obstacles } = arena;
  const { length, wins } = play(arena, games, pilot);
  return {
    work: `${width}×${height}, ${obstacles} obstacles, ${games} games: mean length`,
    measured: `${(length / games).toFixed(1)}, with ${wins} wins`,
    baseline: `${width * height - obstacles} cells`,
    ...(target && { target: `${target}`, met: length / games >= target }),
  };
}

function slowTick(): Result {
  const { state, tick } = startGame({ width: 64, height: 64, obstacles: 200 }, 1, pilot);
  const ticksMs: number[] = [];
  while (state.outcome === 'playing' && ticksMs.length < 5000) {
    const startMs = processorMs();
    tick();
    ticksMs.push(processorMs() - startMs);
  }
  const slowMs = percentile(ticksMs, 0.99);
  return {
    work: '64×64, 200 obstacles: a tick, 99th percentile',
    measured: `${slowMs.toFixed(1)} ms`,
    target: `${TICK_MS.toFixed(1)} ms`,
    met: slowMs < TICK_MS,
  };
}

export const run: Benchmark = async ({ quick }) => {
  const games = quick ? 30 : 500;
  return [
    ...clearArenas(2 * games, quick ? 24 : 64),
    meanLength({ width: 10, height: 10, obstacles: 2 }, games / 5, 90),
    meanLength({ width: 9, height: 9, obstacles: 0 }, games / 5),
    meanLength({ width: 10, height: 10, obstacles: 10 }, Math.ceil(games / 25)),
    meanLength({ width: 10, height: 10, obstacles: 30 }, games / 10),
    meanLength({ width: 16, height: 16, obstacles: 4 }, Math.ceil(games / 100)),
    slowTick(),
  ];
};
