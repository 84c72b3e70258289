// Every figure is in simulated time, with simulated hands, and with 16×16 frames flowing at 60 a second. Rows that do
// not name the emulated chip use the fast model's ranger. Their baseline is the same with a ping each 60 ms.
import { PING_INTERVAL_MS } from '../src/protocol/timing.ts';
import { measureLatencies } from './link/latency.ts';
import { type Benchmark, percentile, type Result } from './report.ts';
import { emulatedRig, modelledRanger } from './waves/set-ups.ts';
import { countWaves, type Scenario, type WaveCounts } from './waves/simulation.ts';

const HAND_TARGET_MS = 110;

/** Passes that are harder to catch. Each must be caught no less often than at the datasheet's pace. */
const VARIANTS: Record<string, Partial<Scenario>> = {
  'with a wall at 3 to 8 m': { farWallCm: [300, 800] },
  'with 5% spikes and 5% lost echoes': { noisy: true },
  'on a unit that ignores triggers under 50 ms apart': { fault: { type: 'ignores-early-trigger' } },
  'on a unit that ignores triggers for 10 ms after an echo': {
    fault: { type: 'ignores-early-trigger', intervalMs: 0, afterEchoMs: 10 },
  },
  'on a unit that takes 250 ms to find nothing': { fault: { type: 'slow-sensor' } },
};

async function withBaseline(scenario: Scenario): Promise<[WaveCounts, WaveCounts]> {
  const quick = await countWaves(modelledRanger('quick'), scenario);
  return [quick, await countWaves(modelledRanger(PING_INTERVAL_MS), scenario)];
}

async function passRows(handMs: number, target: number, passes: number, emulatedPasses: number): Promise<Result[]> {
  const scenario = { passes, handMs: [handMs, handMs], clearMs: [300, 700] } as const;
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  const row = (work: string, share: number): Result => {
    return { work, measured: percent(share), target: percent(target), met: share >= target };
  };
  const [quick, slow] = await withBaseline(scenario);
  const emulated = await countWaves(emulatedRig, { ...scenario, passes: emulatedPasses });
  const rows = [
    {
      ...row(`Of ${passes} passes of ${handMs} ms, facing open space, caught`, quick.caught / passes),
      baseline: percent(slow.caught / passes),
    },
    row(`  of ${emulatedPasses} on the emulated chip`, emulated.caught / emulatedPasses),
  ];
  for (const [name, variant] of Object.entries(VARIANTS)) {
    const [ours, before] = (await withBaseline({ ...scenario, ...variant })).map(({ caught }) => caught / passes);
    // Two samples of the same share differ by chance, by up to twice this standard error.
    const error = Math.sqrt((2 * before * (1 - before)) / passes);
    const met = ours >= before - 2 * error;
    rows.push({ work: `  ${name}`, measured: percent(ours), baseline: percent(before), target: 'no worse', met });
  }
  return rows;
}

/** A sensor that starts its echo late gives fewer readings, so it needs a slower hand. */
async function lateRows(passes: number): Promise<Result[]> {
  const rows: Result[] = [];
  for (const holdOffMs of [12, 30, 42]) {
    const scenario = { passes, clearMs: [400, 800], fault: { type: 'late-echo', holdOffMs } } as const;
    const caught = async (handMs: number): Promise<number> =>
      (100 * (await countWaves(modelledRanger('quick'), { ...scenario, handMs: [handMs, handMs] })).caught) / passes;
    const [quick, slow] = [await caught(100), await caught(200)];
    rows.push({
      work: `Passes of 200 ms caught, on a unit whose echo starts ${holdOffMs} ms late`,
      measured: `${slow.toFixed(1)}%; of 100 ms, ${quick.toFixed(1)}%`,
      target: '99%',
      met: slow >= 99,
    });
  }
  return rows;
}

async function latencyRow(trials: number): Promise<Result> {
  const percentileMs = percentile((await measureLatencies(trials)).handMs, 0.95);
  return {
    work: `Hand arrives to cell lit on the emulated chip, 95th percentile of ${trials}`,
    measured: `${percentileMs.toFixed(1)} ms`,
    target: `${HAND_TARGET_MS} ms`,
    met: percentileMs <= HAND_TARGET_MS,
  };
}

async function twiceRow(passes: number): Promise<Result> {
  const scenario = { passes, handMs: [250, 800], clearMs: [1000, 3000], backgroundCm: 60, noisy: true } as const;
  const [quick, slow] = await withBaseline(scenario);
  const hourly = ({ twice, hours }: WaveCounts): string => `${(twice / hours).toFixed(1)} an hour`;
  return {
    work: `One hand counted twice, of ${passes} that stay 0.25 to 0.8 s, with 5% spikes and 5% lost echoes`,
    measured: hourly(quick),
    baseline: hourly(slow),
    target: '1 an hour',
    met: quick.twice <= quick.hours,
  };
}

async function falseWaveRow(cause: string, hours: number, variant: Partial<Scenario>): Promise<Result> {
  // No hand comes, and each "pass" of 10 s has its own wall.
  const scenario = { passes: Math.ceil(360 * hours), handMs: [0, 0], clearMs: [10_000, 10_000] } as const;
  const counts = await countWaves(modelledRanger('quick'), { ...scenario, ...variant });
  const measured = `${counts.withNoHand} in ${counts.hours.toFixed(1)} hours`;
  return {
    work: `False waves from ${cause}`,
    measured,
    target: '0',
    met: counts.withNoHand === 0,
  };
}

export const run: Benchmark = async ({ quick }) => {
  const [passes, emulatedPasses, hours] = quick ? [200, 3, 0.2] : [3000, 50, 8];
  return [
    ...(await passRows(100, 0.99, passes, emulatedPasses)),
    ...(await passRows(70, 0.8, passes, emulatedPasses)),
    ...(await lateRows(passes)),
    await latencyRow(quick ? 3 : 100),
    await twiceRow(quick ? 200 : 10_000),
    await falseWaveRow('5% lone spikes', hours, { backgroundCm: 60, noisy: true }),
    await falseWaveRow('a wall at 3 to 8 m', hours, { farWallCm: [300, 800] }),
    await falseWaveRow('both together', hours, { farWallCm: [300, 800], noisy: true }),
    await falseWaveRow('both, on a unit whose echo starts 30 ms late', hours, {
      farWallCm: [300, 800],
      noisy: true,
      fault: { type: 'late-echo' },
    }),
  ];
};
