// Every figure is in simulated time on the emulated chip, with 5 ms for each acknowledgement.
import type { Frame } from '../src/core/frame.ts';
import { createRandom } from '../src/core/random.ts';
import { TICK_MS } from '../src/core/time.ts';
import { START_BAUD_RATE } from '../src/protocol/port.ts';
import { showMs } from '../src/protocol/timing.ts';
import type { Rig } from '../src/rig/rig.ts';
import { MAX_NODE_PIXEL_LEDS } from '../src/rig/rig.ts';
import { PATTERNS } from '../src/setup/pattern/patterns.ts';
import { sizedRig } from '../test/support/sized-rig.ts';
import { measureDelivery, stripThroughput } from './link/delivery.ts';
import { gameFrames } from './link/game-frames.ts';
import { measureLatencies } from './link/latency.ts';
import { leastFreeRamWithParts, leastFreeRamWithServos, measureHumidity, measurePins } from './link/pins.ts';
import { stockThroughput } from './link/stock-stack.ts';
import { limitOf, ourThroughput, RELEASE_1_0_HEX, RELEASE_1_1_HEX, type Throughput } from './link/throughput.ts';
import { type Benchmark, percentile, type Result } from './report.ts';

type OurThroughput = Awaited<ReturnType<typeof ourThroughput>>;

const STOCK_CANNOT = `stock cannot (${MAX_NODE_PIXEL_LEDS} LEDs at most)`;

/** Nothing is dimmed, so that all 24 bits of each pixel are random. */
function undimmedRig(width: number, height: number, baudRate: number): Rig {
  const rig = sizedRig(width, height);
  return { ...rig, baudRate, matrix: { ...rig.matrix, brightness: 1, budgetMilliamps: Number.POSITIVE_INFINITY } };
}

function noise({ matrix }: Rig, count: number): Frame[] {
  const random = createRandom(1);
  return Array.from({ length: count }, () => PATTERNS.noise.draw(matrix, { seconds: 0, random }));
}

function rateRow(work: string, rate: number, limit: number, stock: string, target?: number): Result {
  const row = { work, measured: `${rate.toFixed(1)} frames/s`, baseline: `limit ${limit.toFixed(1)}; ${stock}` };
  return target === undefined ? row : { ...row, target: `${target}`, met: rate >= target };
}

async function noiseRows(count: number, stock: Throughput, runs: OurThroughput[]): Promise<Result[]> {
  const rows: Result[] = [];
  const cases = [
    { width: 8, height: 8, baudRate: START_BAUD_RATE },
    { width: 8, height: 8, baudRate: 500_000, target: 77.3 },
    { width: 16, height: 16, baudRate: 500_000, target: 30.1 },
    { width: 16, height: 16, baudRate: 1_000_000, target: 42.5 },
    { width: 16, height: 16, baudRate: 1_000_000, genuine: true },
    { width: 32, height: 16, baudRate: 1_000_000 },
  ];
  for (const { width, height, baudRate, target, genuine } of cases) {
    const rig = undimmedRig(width, height, baudRate);
    const frames = noise(rig, count);
    const ours = await ourThroughput(rig, frames, genuine ? { fault: { type: 'slow-bridge' } } : {});
    runs.push(ours);
    const bridge = genuine ? ", through a genuine Uno's bridge" : '';
    const work = `${width}×${height} noise, ${baudRate.toLocaleString('en')} baud${bridge}`;
    const comparable = rig.matrix.ledCount <= MAX_NODE_PIXEL_LEDS;
    const beside = comparable ? `stock ${stock.framesPerSecond.toFixed(1)} at 57,600 baud` : STOCK_CANNOT;
    rows.push(rateRow(work, ours.framesPerSecond, limitOf(rig, frames), beside, target));
    if (!comparable) continue;
    const ratio = ours.framesPerSecond / stock.framesPerSecond;
    const measured = `${ratio.toFixed(1)} times`;
    if (baudRate === START_BAUD_RATE) rows.push({ work: '  against the stock stack, at the same baud rate', measured });
    else rows.push({ work: '  against the stock stack, at its slower rate', measured, target: '8', met: ratio >= 8 });
  }
  return rows;
}

async function gameRows(count: number, runs: OurThroughput[]): Promise<Result[]> {
  const rows: Result[] = [];
  for (const [width, target] of [
    [16, 60],
    [32, 40],
  ]) {
    const rig = sizedRig(width, 16);
    const matches = gameFrames(rig.matrix, count);
    const rates: number[] = [];
    for (const frames of matches) {
      const ours = await ourThroughput(rig, frames);
      runs.push(ours);
      rates.push(ours.framesPerSecond);
    }
    // The matches have the same number of frames, so frames over time is the harmonic mean.
    const mean = rates.length / rates.reduce((sum, rate) => sum + 1 / rate, 0);
    rows.push(
      rateRow(`${width}×16, changed frames of real games`, mean, limitOf(rig, matches.flat()), STOCK_CANNOT, target),
      { work: `  the slowest of the ${rates.length} games`, measured: `${Math.min(...rates).toFixed(1)} frames/s` },
    );
  }
  return rows;
}

/** The same frames on today's firmware and on each that was released. The first carries no Firmata beside them. */
async function protocolRows(count: number): Promise<Result[]> {
  const [small, large, inPlay] = [undimmedRig(8, 8, 500_000), undimmedRig(16, 16, 500_000), sizedRig(16, 16)];
  const cases = [
    { work: '8×8 noise', rig: small, frames: noise(small, count) },
    { work: '16×16 noise', rig: large, frames: noise(large, count) },
    { work: '16×16 games', rig: inPlay, frames: gameFrames(inPlay.matrix, count).flat() },
  ];
  const rows: Result[] = [];
  for (const { work, rig, frames } of cases) {
    const { framesPerSecond } = await ourThroughput(rig, frames);
    for (const [release, hex, target] of [
      ['1.0', RELEASE_1_0_HEX, 95],
      ['1.1', RELEASE_1_1_HEX, 97],
    ] as const) {
      const before = (await ourThroughput(rig, frames, { hex })).framesPerSecond;
      const percent = (100 * framesPerSecond) / before;
      rows.push({
        work: `${work}, against firmware ${release}`,
        measured: `${percent.toFixed(1)}%`,
        baseline: `${before.toFixed(1)} frames/s`,
        target: `${target}%`,
        met: percent >= target,
      });
    }
  }
  return rows;
}

function latencyRow(work: string, latenciesMs: number[], limitMs: number, targetMs: number): Result {
  const percentileMs = percentile(latenciesMs, 0.95);
  return {
    work: `${work}, 95th percentile of ${latenciesMs.length}`,
    measured: `${percentileMs.toFixed(1)} ms`,
    baseline: `limit ${limitMs.toFixed(0)}`,
    target: `${targetMs} ms`,
    met: percentileMs <= targetMs,
  };
}

async function latencyRows(trials: number): Promise<Result[]> {
  const { stickMs, framesPerSecond } = await measureLatencies(trials);
  // Once a reading is taken it must cross USB and be shown. Before that comes the wait for a tick.
  const answerMs = 5 + showMs(256);
  return [
    {
      work: '16×16 in play, a frame offered each tick',
      measured: `${framesPerSecond.toFixed(1)} frames/s`,
      baseline: 'limit 60',
    },
    latencyRow('Stick moved to cursor lit', stickMs, 0.95 * TICK_MS + answerMs, 50),
  ];
}

async function pinRows(trials: number): Promise<Result[]> {
  const { ledOnMs, framesPerSecond } = await measurePins(trials);
  const work = '16×16 in play, with a servo sweeping and two sensors read';
  return [
    {
      work,
      measured: `${framesPerSecond.toFixed(1)} frames/s`,
      baseline: 'limit 60',
      target: '55',
      met: framesPerSecond >= 55,
    },
    // At worst a write waits for the frame that is in flight, which takes most of a tick.
    latencyRow('  led.on() to the pin', ledOnMs, TICK_MS, 25),
  ];
}

async function humidityRow(durationMs: number): Promise<Result> {
  const { framesPerSecond, readingsPerSecond } = await measureHumidity(durationMs);
  return {
    work: '16×16 in play, while an HTU21D is read',
    measured: `${framesPerSecond.toFixed(1)} frames/s, ${readingsPerSecond.toFixed(1)} right readings/s`,
    baseline: 'limit 60',
    target: '58',
    met: framesPerSecond >= 58 && readingsPerSecond > 0,
  };
}

async function scriptRows(frames: number, writes: number, stock: Throughput): Promise<Result[]> {
  const { framesPerSecond, wrongPixels } = await stripThroughput(sizedRig(16, 16), frames);
  const { lost, doubled, stalls } = await measureDelivery(writes);
  return [
    {
      work: 'Noise on a node-pixel Strip of 64, through its own API',
      measured: `${framesPerSecond.toFixed(1)} frames/s, ${wrongPixels} wrong pixels`,
      baseline: `stock ${stock.framesPerSecond.toFixed(1)}`,
      target: '60',
      met: framesPerSecond >= 60 && wrongPixels === 0,
    },
    {
      work: `Writes lost or doubled, of ${writes.toLocaleString('en')}, with 0.1% of bytes damaged and ${stalls} stalls of up to 10 s`,
      measured: `${lost} lost, ${doubled} doubled`,
      target: '0',
      met: lost + doubled === 0,
    },
  ];
}

async function correctnessRows(runs: OurThroughput[], stock: Throughput): Promise<Result[]> {
  const sum = (key: 'frames' | 'wrongPixels'): number => runs.reduce((total, run) => total + run[key], 0);
  const withParts = [
    await leastFreeRamWithParts(32, 16),
    await leastFreeRamWithParts(16, 16),
    await leastFreeRamWithServos(),
  ];
  const freeRamBytes = Math.min(...withParts, ...runs.map((run) => run.freeRamBytes));
  return [
    {
      work: 'Wrong pixels',
      measured: `${sum('wrongPixels')} in ${sum('frames')} frames`,
      baseline: `stock ${stock.wrongPixels} in ${stock.frames} frames`,
      target: '0',
      met: sum('wrongPixels') === 0,
    },
    {
      work: 'Least free RAM, at the largest set-ups that are accepted',
      measured: `${freeRamBytes} bytes`,
      target: '96',
      met: freeRamBytes >= 96,
    },
  ];
}

export const run: Benchmark = async ({ quick }) => {
  const stock = await stockThroughput(noise(sizedRig(8, 8), quick ? 5 : 50));
  const runs: OurThroughput[] = [];
  return [
    ...(await noiseRows(quick ? 10 : 200, stock, runs)),
    ...(await gameRows(quick ? 25 : 500, runs)),
    ...(await protocolRows(quick ? 5 : 50)),
    ...(await latencyRows(quick ? 5 : 200)),
    ...(await pinRows(quick ? 20 : 200)),
    await humidityRow(quick ? 1000 : 10_000),
    ...(await scriptRows(quick ? 10 : 200, quick ? 400 : 10_000, stock)),
    ...(await correctnessRows(runs, stock)),
  ];
};
