// What a user's own game gets: how soon the hand's height is on the LEDs, how steady it is, and what the guard costs.

import { fileURLToPath } from 'node:url';
import { attachVirtual } from '../src/attach/attach-virtual.ts';
import { SteadyDistance } from '../src/controls/steady-distance.ts';
import { WHITE } from '../src/core/colour.ts';
import { fillRect } from '../src/core/frame.ts';
import type { Game, GameState } from '../src/core/game.ts';
import { createRandom } from '../src/core/random.ts';
import { TICKS_PER_SECOND } from '../src/core/time.ts';
import { Round } from '../src/engine/round.ts';
import { GameLoop } from '../src/play/game-loop.ts';
import { shippedRig } from '../src/rig-file/rig-file.ts';
import { replayTrace, script } from '../src/testing.ts';
import { gameFrom } from '../src/user-games/catalogue.ts';
import { guardTick } from '../src/user-games/tick-guard.ts';
import { createAvrBoard } from '../src/virtual/avr/avr-board.ts';
import { type Benchmark, percentile, processorMs, type Result } from './report.ts';

const CM_PER_ROW = 2;
const MATRIX = { width: 16, height: 16 };

/** Lights the row for the hand's height. */
const gauge: Game<GameState & { row: number }> = {
  id: 'gauge',
  title: 'Gauge',
  live: true,
  start: () => ({ outcome: 'playing', score: 0, row: -1 }),
  step(state, { live }) {
    state.row = Math.round((live.distanceCm ?? 0) / CM_PER_ROW) - 3;
  },
  draw: ({ row }, frame) => fillRect(frame, { x: 0, y: row }, { width: frame.width, height: 1 }, WHITE),
  status: ({ row }) => ({ facts: [{ label: 'Row', value: String(row) }] }),
};

/** On the emulated chip the hand jumps to another row's height, at a random moment, and is timed to the LEDs' latch. */
async function heightLatency(trials: number): Promise<Result> {
  const rig = shippedRig('uno-16x16');
  const avr = createAvrBoard({ rig });
  const { clock } = avr;
  const board = await attachVirtual(avr, rig);
  const { game } = await gameFrom(gauge);
  const loop = new GameLoop({ board, games: [game], seed: 1, guardTick });
  loop.engine.launch({ game, options: {}, piloted: false });
  const random = createRandom(1);
  const timesMs: number[] = [];
  let row = 0;
  avr.setDistance(3 * CM_PER_ROW);
  await clock.advance(500);
  for (let trial = 0; trial < trials; trial++) {
    await clock.advance(random.below(60_000) / 1000);
    row = (row + 1 + random.below(MATRIX.height - 1)) % MATRIX.height;
    const movedMs = clock.now();
    avr.setDistance((row + 3) * CM_PER_ROW);
    const lit = new Promise<number>((resolve) => {
      const stop = avr.listen((event) => {
        if (event.type !== 'show' || avr.leds().pixels[row * MATRIX.width] === 0) return;
        stop();
        resolve(clock.now() - movedMs);
      });
    });
    timesMs.push(await clock.until(lit, 2000));
  }
  loop.stop();
  await board.close();
  const at = (share: number): number => percentile(timesMs, share);
  return {
    work: `The hand's height to the LEDs, ${trials} moves on the emulated chip`,
    measured: `${at(0.95).toFixed(0)} ms at the 95th percentile, median ${at(0.5).toFixed(0)}`,
    target: '90 ms',
    met: at(0.95) <= 90,
  };
}

/** A simulated hand at 20 cm, read with 0.3 cm of noise. A spike is any distance from 2 to 400 cm. */
function steadiness(pingMs: number): Result {
  const readings = 200_000;
  const random = createRandom(1);
  const steady = new SteadyDistance();
  const isRight = (cm: number | null): number => Number(cm !== null && Math.abs(cm - 20) <= 1);
  let [raw, steadied] = [0, 0];
  for (let ping = 0; ping < readings; ping++) {
    const chance = random.below(100);
    const cm = chance < 5 ? null : chance < 10 ? 2 + random.below(399) : 20 + (random.below(7) - 3) / 10;
    steady.feed(cm, ping * pingMs);
    raw += isRight(cm);
    steadied += isRight(steady.distanceCm);
  }
  return {
    work: `A still hand within 1 cm, with 5% lost echoes and 5% spikes, pinged each ${pingMs} ms`,
    measured: `${((100 * steadied) / readings).toFixed(2)}%`,
    baseline: `raw readings: ${((100 * raw) / readings).toFixed(1)}%`,
    target: '99%',
    met: steadied / readings >= 0.99,
  };
}

/** The share of a core that stepping and drawing take at 60 ticks a second. No calls are batched, which is the worst case. */
function coreShare(game: Game, ticks: number): number {
  const round = new Round({ game, options: {}, seed: 1, matrix: MATRIX });
  const startMs = processorMs();
  for (let tick = 0; tick < ticks; tick++) {
    round.tick([]);
    round.draw();
  }
  return ((processorMs() - startMs) / ticks / 1000) * TICKS_PER_SECOND;
}

async function guardCost(ticks: number): Promise<Result> {
  const bare = coreShare(gauge, ticks);
  const guarded = coreShare((await gameFrom(gauge)).game, ticks);
  const waitMs = 2000;
  const startMs = processorMs();
  await new Promise((resolve) => setTimeout(resolve, waitMs));
  const watchdog = (processorMs() - startMs) / waitMs;
  const share = guarded + watchdog - bare;
  return {
    work: "Guarding and checking a user's game, with the watchdog's thread",
    measured: `${(100 * share).toFixed(2)}% of a core`,
    baseline: `the game unguarded: ${(100 * bare).toFixed(2)}%`,
    target: '3%',
    met: share < 0.03,
  };
}

async function stopTime(): Promise<Result> {
  const step = (): void => {
    for (;;);
  };
  const startMs = performance.now();
  const error = await replayTrace({ game: { ...gauge, step } }).catch((thrown: unknown) => thrown);
  const seconds = (performance.now() - startMs) / 1000;
  const met = seconds <= 2 && /step was stopped/.test(String(error));
  return { work: 'Stopping an endless loop', measured: `${seconds.toFixed(2)} s`, target: '2 s', met };
}

/** A simulated hand that never rests. The stick's bat is left in the middle, so matches are played until time is up. */
async function traceSpeed(seconds: number): Promise<Result> {
  const path = fileURLToPath(new URL('../examples/pong.ts', import.meta.url));
  let moves = script();
  for (let step = 0; step < 600; step++) moves = moves.hand(20 + 12 * Math.sin(step / 3)).wait(0.1);
  const speedOf = async (game: string, options = {}): Promise<number> => {
    const play = async (): Promise<number> => (await replayTrace({ game, options, script: moves })).ticks;
    for (let warmUp = 0; warmUp < 3; warmUp++) await play();
    const startMs = processorMs();
    let ticks = 0;
    while (ticks < seconds * TICKS_PER_SECOND) ticks += await play();
    return (ticks / TICKS_PER_SECOND / (processorMs() - startMs)) * 1000;
  };
  const speed = await speedOf(path, { points: 9 });
  return {
    work: `replayTrace, guarded: examples/pong.ts, ${seconds} s`,
    measured: `${speed.toFixed(0)} × real time`,
    baseline: `mosaic, which needs no guard: ${(await speedOf('mosaic')).toFixed(0)} ×`,
    target: '100 ×',
    met: speed >= 100,
  };
}

export const run: Benchmark = async ({ quick }) => [
  await heightLatency(quick ? 40 : 300),
  ...[20, 60].map(steadiness),
  await guardCost(quick ? 5000 : 36_000),
  await stopTime(),
  await traceSpeed(quick ? 120 : 600),
];
