// What the program costs the laptop: each figure is of a whole process, with its terminal view open.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { median } from '../src/core/median.ts';
import { CHECKOUT, INSTALLED, probe, RELEASE_CHECKOUT } from './probe.ts';
import { releaseFolder } from './release.ts';
import type { Benchmark, Result } from './report.ts';

export const run: Benchmark = async ({ quick }) => {
  const home = mkdtempSync(join(tmpdir(), 'pixelrig-'));
  const playFor = (seconds: number): string[] => ['--board', 'virtual', '--seconds', String(seconds)];
  try {
    execFileSync(process.execPath, ['scripts/build.js']);
    const release = releaseFolder();
    const start = async (work: string, ours: string[], theirs: string[], most: number): Promise<Result> => {
      const [oursMs, theirsMs]: number[][] = [[], []];
      for (let turn = 0; turn < (quick ? 3 : 11); turn++) {
        oursMs.push((await probe([...ours, ...playFor(0.2)], home)).firstFrameMs);
        theirsMs.push((await probe([...theirs, ...playFor(0.2)], home, release)).firstFrameMs);
      }
      const ratio = median(oursMs) / median(theirsMs);
      return {
        work,
        measured: `${median(oursMs).toFixed(0)} ms, ${ratio.toFixed(2)} ×`,
        baseline: `release 1.1: ${median(theirsMs).toFixed(0)} ms`,
        target: `${most.toFixed(2)} ×`,
        met: ratio <= most,
      };
    };
    const dragon = ['play', 'dragon', '--pilot', '--seed', '1', ...playFor(quick ? 12 : 90)];
    const { coreShare, peakMegabytes } = await probe([...CHECKOUT, ...dragon], home);
    const before = await probe([...RELEASE_CHECKOUT, ...dragon], home, release);
    return [
      await start('Start to first frame, installed', INSTALLED, INSTALLED, 3 / 4),
      await start('Start to first frame, in a checkout', CHECKOUT, RELEASE_CHECKOUT, 4 / 3),
      {
        work: 'Processor in play',
        measured: `${(100 * coreShare).toFixed(1)}% of a core`,
        baseline: `release 1.1: ${(100 * before.coreShare).toFixed(1)}%`,
        target: '10%',
        met: coreShare < 0.1,
      },
      {
        work: 'Peak memory',
        measured: `${peakMegabytes.toFixed(0)} MB`,
        baseline: `release 1.1: ${before.peakMegabytes.toFixed(0)} MB`,
        target: '150 MB',
        met: peakMegabytes < 150,
      },
    ];
  } finally {
    rmSync(home, { recursive: true });
  }
};
