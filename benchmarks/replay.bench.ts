// How many times real time `replay` and `replayTrace` run, in processor time, reading their files included,
// and what a jump on the timeline costs beside a whole replay.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createRandom } from '../src/core/random.ts';
import { TICKS_PER_SECOND } from '../src/core/time.ts';
import { RecordingTimeline } from '../src/recordings/recording-timeline.ts';
import { openRecording } from '../src/recordings/replay.ts';
import { readLog, replay, replayTrace } from '../src/testing.ts';
import { type Benchmark, processorMs, type Result } from './report.ts';

const STICK_HERTZ = 50;
const SENSOR_HERTZ = 15;
/** With this seed no game ends early: the dragon circles clear of the scroll. */
const SEED = 1;

/** A simulated stick that is noisy in every reading and goes round a small square, two pushes a second. */
function stickLog(seconds: number): string {
  const random = createRandom(1);
  const PUSHES = [
    [1020, 512],
    [512, 1020],
    [3, 512],
    [512, 3],
  ];
  return Array.from({ length: seconds * STICK_HERTZ }, (_, i) => {
    const pushed = i > STICK_HERTZ && i % 25 < 6;
    const [x, y] = (pushed ? PUSHES[Math.floor(i / 25) % 4] : [512, 512]).map((value) => value + random.below(7) - 3);
    return `X:${x} Y:${y}`;
  }).join('\n');
}

/** A simulated hand that waves every two seconds, always as the cursor comes back to the same cell. */
function distanceLog(seconds: number): string {
  return Array.from({ length: seconds * SENSOR_HERTZ }, (_, i) => `${i % 30 >= 25 && i % 30 < 28 ? 8 : 60} cm`).join(
    '\n',
  );
}

async function timed<T extends { ticks: number }>(work: () => Promise<T>): Promise<{ result: T; speed: number }> {
  await work();
  const startMs = processorMs();
  const result = await work();
  return { result, speed: (result.ticks / TICKS_PER_SECOND / (processorMs() - startMs)) * 1000 };
}

const JUMPS = 200;

/** Each jump gives all that the page gets for a tick. The replay beside it has its file already read, as the timeline has. */
async function jumps(path: string, played: string): Promise<Result> {
  const opened = await openRecording(path);
  const timeline = new RecordingTimeline(opened);
  const costOf = (work: () => unknown): number => {
    const startMs = processorMs();
    work();
    return processorMs() - startMs;
  };
  const replayMs = Math.min(...[1, 2, 3].map(() => costOf(opened.check)));
  const random = createRandom(1);
  const ticks = Array.from({ length: JUMPS }, () => random.below(timeline.overview.ticks + 1));
  // The lesser of two rounds leaves out the garbage collector and the compiler, as the best of three replays does.
  const [first, second] = [1, 2].map(() => ticks.map((tick) => costOf(() => JSON.stringify(timeline.viewAt(tick)))));
  const slowestMs = Math.max(...first.map((ms, i) => Math.min(ms, second[i])));
  return {
    work: `timeline, slowest of ${JUMPS} jumps: ${played}`,
    measured: `${slowestMs.toFixed(1)} ms, ${((100 * slowestMs) / replayMs).toFixed(1)}%`,
    baseline: `${replayMs.toFixed(0)} ms to replay it`,
    target: '10%, at 600 s',
    // A short recording replays so soon that the target says nothing of it.
    met: timeline.overview.ticks >= 600 * TICKS_PER_SECOND ? slowestMs < replayMs / 10 : undefined,
  };
}

const GAMES = [
  ['dragon', { obstacles: 0, width: 16, height: 16 }],
  ['mines', { level: 'advanced' }],
  ['mosaic', { level: 'advanced' }],
] as const;

export const run: Benchmark = async ({ quick }) => {
  const seconds = quick ? 60 : 600;
  const folder = mkdtempSync(join(tmpdir(), 'pixelrig-'));
  const [stick, hand, recording] = ['stick.txt', 'hand.txt', 'game.jsonl'].map((name) => join(folder, name));
  writeFileSync(stick, stickLog(seconds));
  writeFileSync(hand, distanceLog(seconds));
  const results: Result[] = [];
  try {
    for (const [game, options] of GAMES) {
      const traced = await timed(async () =>
        replayTrace({
          game,
          seed: SEED,
          options,
          joystick: await readLog(stick, { rate: STICK_HERTZ }),
          distance: await readLog(hand, { rate: SENSOR_HERTZ }),
        }),
      );
      writeFileSync(recording, traced.result.recording);
      const replayed = await timed(() => replay(recording));
      const played = `${game}, ${Math.round(traced.result.ticks / TICKS_PER_SECOND)} s`;
      const row = (work: string, speed: number, target: number): Result => ({
        work: `${work}: ${played}`,
        measured: `${speed.toFixed(0)} × real time`,
        target: `${target} ×`,
        met: speed >= target && replayed.result.matches,
      });
      results.push(
        row('replayTrace', traced.speed, 100),
        row('replay', replayed.speed, 1000),
        await jumps(recording, played),
      );
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  return results;
};
