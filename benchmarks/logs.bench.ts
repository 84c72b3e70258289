import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createRandom, type Random } from '../src/core/random.ts';
import { DEFAULT_WAVE } from '../src/core/sample.ts';
import { type DistanceLog, MAX_LOG_BYTES } from '../src/traces/log.ts';
import { examineWaves } from '../src/traces/waves.ts';
import type { Benchmark, Result } from './report.ts';

const ROOT = join(import.meta.dirname, '..');
const PING_SECONDS = 0.06;

/** Loaded into the command's process, to report what that process used. */
const METER = `data:text/javascript,process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())))`;

const handAt = (i: number): number => (i % 50 >= 44 ? 8 : 60) + (i % 7) / 4;
const clockAt = (i: number): string => new Date(i * 100).toISOString().slice(11, 23);

/** Each log has one event in every 50 lines. */
const LOGS = [
  { name: 'Serial Monitor', command: 'waves', line: (i: number) => `${clockAt(i)} -> Distance: ${handAt(i)} cm` },
  { name: 'CSV', command: 'waves', heading: 'time,cm', line: (i: number) => `${1.7e9 + i / 10},${handAt(i)}` },
  { name: 'Joystick', command: 'moves', line: (i: number) => `X:${i % 50 >= 44 ? 1023 : 510 + (i % 7)},Y:505,SW:1` },
];

/** Runs the command, and gives its JSON with what its process used. */
function measure(words: readonly string[]): { result: Record<string, unknown>; seconds: number; megabytes: number } {
  const args = ['--import', 'tsx', '--import', METER, 'src/cli/main.ts', ...words, '--json'];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8', maxBuffer: 2 ** 28 });
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.slice(stderr.lastIndexOf('{')));
  return { result: JSON.parse(stdout), seconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024 };
}

function trace(folder: string, log: (typeof LOGS)[number], lines: number): { seconds: number; megabytes: number } {
  const path = join(folder, 'log.txt');
  writeFileSync(path, [log.heading ?? '', ...Array.from({ length: lines }, (_, i) => log.line(i)), ''].join('\r\n'));
  const { result, ...cost } = measure(['trace', log.command, path]);
  if (result.samples !== lines || (result[log.command] as unknown[]).length !== lines / 50)
    throw new Error(`${log.name} was misread.`);
  return cost;
}

/** Files of the largest size that is read, with lines as short as they come. Each repeats a piece of 50 lines. */
const LARGEST = [
  { name: 'Bare numbers', words: ['trace', 'waves'], piece: `${'60\n'.repeat(45)}${'8\n'.repeat(5)}` },
  { name: 'One digit a line', words: ['trace', 'waves'], piece: `${'0\n'.repeat(45)}${'8\n'.repeat(5)}` },
  { name: 'Bare joystick', words: ['trace', 'moves'], piece: `${'512,500\n'.repeat(45)}${'0,500\n'.repeat(5)}` },
];

function largestFiles(share: number): Result[] {
  const folder = mkdtempSync(join(tmpdir(), 'pixelrig-'));
  const path = join(folder, 'file.txt');
  try {
    return LARGEST.map(({ name, words, piece }) => {
      const [short, long] = [share / 10, share].map((part) => {
        const pieces = Math.floor((part * MAX_LOG_BYTES) / piece.length);
        writeFileSync(path, piece.repeat(pieces));
        const { result, ...cost } = measure([...words, path]);
        if (result.samples !== pieces * 50) throw new Error(`${name} was misread.`);
        return cost;
      });
      return {
        work: `${name}, ${share * 100} MB`,
        measured: `${long.megabytes.toFixed(0)} MB, ${long.seconds.toFixed(1)} s`,
        baseline: `${short.seconds.toFixed(1)} s for a tenth`,
        target: '600 MB, 12 times',
        met: long.megabytes < 600 && long.seconds <= 12 * short.seconds,
      };
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function longLogs(lines: number): Result[] {
  const folder = mkdtempSync(join(tmpdir(), 'pixelrig-'));
  try {
    return LOGS.flatMap((log) => {
      const [short, long] = [lines / 10, lines].map((count) => trace(folder, log, count));
      const ratio = long.seconds / short.seconds;
      const work = `${log.name} log, ${lines.toLocaleString('en-GB')} lines`;
      return [
        {
          work: `${work}: processor time`,
          measured: `${long.seconds.toFixed(1)} s, ${ratio.toFixed(1)} times`,
          baseline: `${short.seconds.toFixed(1)} s for a tenth`,
          target: '12 times',
          met: ratio <= 12,
        },
        {
          work: `${work}: peak memory`,
          measured: `${long.megabytes.toFixed(0)} MB`,
          target: '300 MB',
          met: long.megabytes < 300,
        },
      ];
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

interface Simulation {
  readonly waves: number;
  readonly handSeconds: readonly [least: number, most: number];
  /** Whether a spike may follow a spike. If not, they are all lone ones. */
  readonly spikesPair?: true;
}

function between(random: Random, least: number, most: number): number {
  return least + (random.below(10_000) / 10_000) * (most - least);
}

/**
 * A ping each 60 ms, at a wall 60 cm away, with 1 to 3 s between hands. A hand reads 5 to 13 cm, give or take 1.
 * Of all readings 5% are lost and 5% are spikes, each of the worst kind: near when there is no hand, far when there is.
 */
function simulate({ waves, handSeconds, spikesPair }: Simulation): { distancesCm: number[]; hands: number[] } {
  const random = createRandom(1);
  const distancesCm: number[] = [];
  /** For each reading, the number of the wave that it belongs to, or -1. */
  const hands: number[] = [];
  let spiked = false;
  let nextPing = 0;
  const read = (seconds: number, hand: number, distanceCm: number): void => {
    for (nextPing -= seconds; nextPing < 0; nextPing += PING_SECONDS) {
      const roll = between(random, 0, 1);
      // A lone spike cannot follow another, so it takes a chance of 1 in 19 to make 5%.
      spiked = spikesPair ? roll < 0.05 : roll < 1 / 19 && !spiked;
      const spike = hand < 0 ? between(random, 2, 15) : between(random, 20, 400);
      distancesCm.push(roll >= 0.95 ? Number.NaN : spiked ? spike : distanceCm + between(random, -1, 1));
      hands.push(hand);
    }
  };
  for (let wave = 0; wave < waves; wave++) {
    read(between(random, 1, 3), -1, 60);
    read(between(random, ...handSeconds), wave, between(random, 5, 13));
  }
  return { distancesCm, hands };
}

/** An event counts for a hand if it, or the reading before it, saw that hand. Every other event is false. */
function judge(simulation: Simulation): { caught: number; withNoHand: number; twice: number; hours: number } {
  const { distancesCm, hands } = simulate(simulation);
  const log = {
    kind: 'distance',
    distancesCm: Float64Array.from(distancesCm),
    seconds: Float64Array.from(distancesCm.keys()),
  };
  const found = examineWaves(log as DistanceLog, DEFAULT_WAVE).waves.map((i) => Math.max(hands[i], hands[i - 1]));
  const withHand = found.filter((hand) => hand >= 0);
  const distinct = new Set(withHand).size;
  return {
    caught: distinct / simulation.waves,
    withNoHand: found.length - withHand.length,
    twice: withHand.length - distinct,
    hours: (hands.length * PING_SECONDS) / 3600,
  };
}

function noisyWaves(waves: number): Result[] {
  const usual = judge({ waves, handSeconds: [0.25, 0.8] });
  const flicks = judge({ waves, handSeconds: [0.12, 0.25] });
  const paired = judge({ waves, handSeconds: [0.25, 0.8], spikesPair: true });
  const percent = (share: number): string => `${(share * 100).toFixed(2)}%`;
  const hourly = (count: number, hours: number): string => `${(count / hours).toFixed(1)} an hour`;
  return [
    {
      work: `${waves.toLocaleString('en-GB')} simulated waves of 0.25 to 0.8 s, 5% spikes, 5% lost: caught`,
      measured: percent(usual.caught),
      target: '99%',
      met: usual.caught >= 0.99,
    },
    {
      work: '  false waves from lone spikes',
      measured: hourly(usual.withNoHand, usual.hours),
      baseline: `${usual.hours.toFixed(1)} simulated hours`,
      target: 'none',
      met: usual.withNoHand === 0,
    },
    { work: '  false waves from one hand counted twice', measured: hourly(usual.twice, usual.hours) },
    { work: '  false waves if spikes may also come in pairs', measured: hourly(paired.withNoHand, paired.hours) },
    { work: '  caught if the waves are flicks of 0.12 to 0.25 s', measured: percent(flicks.caught) },
  ];
}

export const run: Benchmark = async ({ quick }) => [
  ...longLogs(quick ? 50_000 : 1_000_000),
  ...largestFiles(quick ? 0.02 : 1),
  ...noisyWaves(quick ? 2000 : 10_000),
];
