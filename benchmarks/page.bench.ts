import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { pino } from 'pino';
import { attachPaced, createBoard } from '../src/attach/attach-virtual.ts';
import { mines } from '../src/games/mines/game.ts';
import { GameLoop } from '../src/play/game-loop.ts';
import { LoopViewModel } from '../src/play/view-model.ts';
import { shippedRig } from '../src/rig-file/rig-file.ts';
import { serveBench } from '../src/views/bench/bench-server.ts';
import { type Benchmark, processorMs } from './report.ts';

const TABS = 10;
const MOST_FRAMES_LOST = 0.05;
/** Room for the game's own recording, and well short of the pictures that the stalled tab misses. */
const MOST_GROWTH_BYTES = 1e6;

setFlagsFromString('--expose-gc');
const collectGarbage: () => void = runInNewContext('gc');

function bytesInUse(): number {
  collectGarbage();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

interface Watching {
  readonly framesPerSecond: number;
  readonly coreShare: number;
  readonly growthBytes: number;
  /** Of the slowest tab that has not stalled. */
  readonly picturesPerSecond: number;
  readonly pictureBytes: number;
}

/** The pilot plays an advanced board, whose pictures are the largest, in real time. */
async function watch(tabs: number, seconds: number): Promise<Watching> {
  const rig = shippedRig();
  const board = await attachPaced(await createBoard('virtual', { rig }), rig, pino({ enabled: false }));
  const loop = new GameLoop({ board, games: [mines], seed: 1 });
  const server = await serveBench(new LoopViewModel(loop), { port: 0 });
  const browser = fork(new URL('page-tabs.ts', import.meta.url), [server.url, String(tabs)]);
  await once(browser, 'message');
  const tally = async (): Promise<{ pictures: number; bytes: number }> => {
    browser.send('count');
    return (await once(browser, 'message'))[0];
  };
  loop.engine.launch({ game: mines, options: { level: 'advanced', noGuess: true }, piloted: true, seed: 1 });
  await delay(seconds * 500);

  const now = () => ({ ms: performance.now(), busyMs: processorMs(), frames: board.connection.stats().frames });
  const [tabBefore, bytesBefore, before] = [await tally(), bytesInUse(), now()];
  await delay(seconds * 1000);
  const [after, tabAfter, bytesAfter] = [now(), await tally(), bytesInUse()];

  browser.disconnect();
  await server.close();
  loop.stop();
  await board.close();
  const ms = after.ms - before.ms;
  return {
    framesPerSecond: ((after.frames - before.frames) * 1000) / ms,
    coreShare: (after.busyMs - before.busyMs) / ms,
    growthBytes: bytesAfter - bytesBefore,
    picturesPerSecond: ((tabAfter.pictures - tabBefore.pictures) * 1000) / ms,
    pictureBytes: tabAfter.bytes - tabBefore.bytes,
  };
}

export const run: Benchmark = async ({ quick }) => {
  const seconds = quick ? 3 : 30;
  const alone = await watch(0, seconds);
  const watched = await watch(TABS, seconds);
  const both = (show: (watching: Watching) => string) => ({
    measured: show(watched),
    baseline: `${show(alone)} with none`,
  });
  return [
    {
      work: `Frames a second with ${TABS} tabs, one stalled`,
      ...both(({ framesPerSecond }) => framesPerSecond.toFixed(1)),
      target: 'under 5% lost',
      met: watched.framesPerSecond > alone.framesPerSecond * (1 - MOST_FRAMES_LOST),
    },
    {
      work: `Growth in memory over ${seconds} s`,
      measured: `${Math.round(watched.growthBytes / 1000)} kB`,
      baseline: `the stalled tab missed ${Math.round(watched.pictureBytes / 1000)} kB`,
      target: 'under 1,000 kB',
      met: watched.growthBytes < MOST_GROWTH_BYTES,
    },
    { work: 'Share of a core', ...both(({ coreShare }) => `${(100 * coreShare).toFixed(1)}%`) },
    {
      work: 'Pictures a second to each of the other tabs',
      measured: watched.picturesPerSecond.toFixed(1),
      baseline: '30 at most',
    },
  ];
};
