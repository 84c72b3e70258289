import { spawnSync } from 'node:child_process';
import { createRandom } from '../src/core/random.ts';
import { startPilot } from '../src/engine/pilot.ts';
import { Round } from '../src/engine/round.ts';
import { LEVELS } from '../src/games/levels.ts';
import { mines } from '../src/games/mines/game.ts';
import { generateMines } from '../src/games/mines/generate.ts';
import { type Benchmark, processorMs, type Result } from './report.ts';

type LevelName = keyof typeof LEVELS;

const WIN_TARGETS: Record<LevelName, number> = { beginner: 91.5, intermediate: 78, advanced: 40.9 };
const GAMES_A_SECOND = 127;
const SLOWEST_MOVE_MS = 100;
const TRIES = 3;

interface Slowest {
  moveMs: number;
  sliceMs: number;
}

/**
 * The wall clock counts other programs' turns, and processor time counts the compiler's threads, so the less is taken.
 */
function stopwatch(): () => number {
  const [wall, processor] = [performance.now(), processorMs()];
  return () => Math.min(performance.now() - wall, processorMs() - processor);
}

function startGame(level: LevelName, seed: number) {
  const options = { level, noGuess: false, colours: 'counts' };
  const round = new Round({ game: mines, options, seed, matrix: { width: 16, height: 16 } });
  return { round, pilot: startPilot(round, false) };
}

/** Seeds count from 1. The solver's constants were tuned on seeds from 1,000,000. */
function playMany(level: LevelName, games: number): { wins: number; totalMs: number } {
  const startMs = processorMs();
  let wins = 0;
  for (let seed = 1; seed <= games; seed++) {
    const { round, pilot } = startGame(level, seed);
    while (!round.over) round.tick(pilot?.next().value ?? []);
    wins += Number(round.state.outcome === 'won');
  }
  return { wins, totalMs: processorMs() - startMs };
}

function timeOneGame(seed: number): Slowest {
  const slowest = { moveMs: 0, sliceMs: 0 };
  const { round, pilot } = startGame('advanced', seed);
  let moveMs = 0;
  while (!round.over) {
    const elapsedMs = stopwatch();
    const intents = pilot?.next().value;
    const sliceMs = elapsedMs();
    moveMs += sliceMs;
    slowest.sliceMs = Math.max(slowest.sliceMs, sliceMs);
    slowest.moveMs = Math.max(slowest.moveMs, moveMs);
    if (intents) moveMs = 0;
    round.tick(intents ?? []);
  }
  return slowest;
}

/** A game does the same work each time, so one that sets a record is timed again, to tell it from a busy machine. */
function timeMany(games: number): Slowest {
  const slowest = { moveMs: 0, sliceMs: 0 };
  for (let seed = 1; seed <= games; seed++) {
    const tries = [timeOneGame(seed)];
    for (const record of ['moveMs', 'sliceMs'] as const) {
      const least = (): number => Math.min(...tries.map((game) => game[record]));
      while (least() > slowest[record] && tries.length < TRIES) tries.push(timeOneGame(seed));
      slowest[record] = Math.max(slowest[record], least());
    }
  }
  return slowest;
}

function winRate(level: LevelName, wins: number, games: number, quick: boolean): Result {
  const share = wins / games;
  const margin = 1.96 * Math.sqrt((share * (1 - share)) / games);
  return {
    work: `Wins, ${level}, ${games} games (95% interval)`,
    measured: `${(100 * share).toFixed(2)} ± ${(100 * margin).toFixed(2)}%`,
    target: `${WIN_TARGETS[level]}%`,
    // A quick run's interval is too wide for a verdict.
    met: quick ? undefined : 100 * share >= WIN_TARGETS[level],
  };
}

/** Processor time a board, from the shell's `times`; undefined if the program is not installed. */
function sgtMinesMs(boards: number): number | undefined {
  const { width, height, mines } = LEVELS.advanced;
  const script = `PATH="$PATH:/usr/games" sgt-mines --generate ${boards} ${width}x${height}n${mines} >/dev/null && times`;
  const { status, stdout } = spawnSync('sh', ['-c', script], { encoding: 'utf8' });
  if (status !== 0) return undefined;
  const childTimes = [...stdout.matchAll(/(\d+)m([\d.]+)s/g)].slice(2);
  return (
    childTimes.reduce((ms, [, minutes, seconds]) => ms + 60_000 * Number(minutes) + 1000 * Number(seconds), 0) / boards
  );
}

function noGuessSpeed(boards: number): Result {
  const level = LEVELS.advanced;
  const random = createRandom(1);
  const startMs = processorMs();
  for (let i = 0; i < boards; i++) {
    // sgt-mines picks its first cell at random too.
    const first = { x: random.below(level.width), y: random.below(level.height) };
    generateMines({ level, random, noGuess: true, first });
  }
  const ours = (processorMs() - startMs) / boards;
  const theirs = sgtMinesMs(boards);
  return {
    work: `No-guess board, advanced, mean of ${boards}`,
    measured: `${ours.toFixed(2)} ms`,
    baseline: theirs === undefined ? 'sgt-mines is not installed' : `sgt-mines ${theirs.toFixed(2)} ms`,
    target: 'as fast',
    met: theirs === undefined ? undefined : ours <= theirs,
  };
}

export const run: Benchmark = async ({ quick }) => {
  const games = quick ? 1000 : 100_000;
  const advanced = playMany('advanced', games);
  const gamesASecond = (1000 * games) / advanced.totalMs;
  const slowest = timeMany(games / 10);
  return [
    winRate('beginner', playMany('beginner', games).wins, games, quick),
    winRate('intermediate', playMany('intermediate', games / 10).wins, games / 10, quick),
    winRate('advanced', advanced.wins, games, quick),
    {
      work: 'Advanced games a second of processor time',
      measured: gamesASecond.toFixed(0),
      target: String(GAMES_A_SECOND),
      met: gamesASecond >= GAMES_A_SECOND,
    },
    {
      work: `Slowest move in ${games / 10} advanced games, least of ${TRIES} tries`,
      measured: `${slowest.moveMs.toFixed(0)} ms`,
      target: `${SLOWEST_MOVE_MS} ms`,
      met: slowest.moveMs <= SLOWEST_MOVE_MS,
    },
    { work: `Longest thought in one tick, least of ${TRIES} tries`, measured: `${slowest.sliceMs.toFixed(0)} ms` },
    noGuessSpeed(quick ? 300 : 2000),
  ];
};
