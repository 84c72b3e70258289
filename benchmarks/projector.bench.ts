// A pilot's game with its page open in Chromium, against release 1.1. The two run at the same time, so that whatever
// else the machine is doing disturbs both alike.
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Browser } from 'playwright-core';
import { median } from '../src/core/median.ts';
import { launchChromium } from '../test/support/chromium.ts';
import { CHECKOUT, probe, RELEASE_CHECKOUT } from './probe.ts';
import { releaseFolder } from './release.ts';
import type { Benchmark, Result } from './report.ts';

/** The dragon's picture changes most often, and an advanced Minesweeper's is the largest. */
const GAMES = {
  'Dragon Warrior': ['dragon'],
  Minesweeper: ['mines', '--level', 'advanced', '--no-guess'],
};
const LEAST_FRAMES_PER_SECOND = 59;
const MOST_RATIO = 1.2;
const START_TRIES = 120;

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

async function watch(browser: Browser, args: readonly string[], cwd?: string) {
  const home = mkdtempSync(join(tmpdir(), 'pixelrig-'));
  const [port, page] = [await freePort(), await browser.newPage({ viewport: { width: 1280, height: 720 } })];
  let playing = true;
  const played = probe([...args, '--bench', '--bench-port', String(port)], home, cwd).finally(() => {
    playing = false;
    rmSync(home, { recursive: true });
  });
  for (let tries = 0; !(await page.goto(`http://127.0.0.1:${port}`).catch(() => undefined)); tries++) {
    if (tries === START_TRIES) throw new Error(`${args.join(' ')} served no page.`);
    await delay(500);
  }
  // The page shows how many frames the board confirmed in the last second.
  const rates: number[] = [];
  for (await delay(1000); playing; await delay(1000)) rates.push(Number(await page.textContent('#frame-rate')) || 0);
  await page.close();
  return { coreShare: (await played).coreShare, framesPerSecond: median(rates) };
}

export const run: Benchmark = async ({ quick }) => {
  const release = releaseFolder();
  const browser = await launchChromium();
  const results: Result[] = [];
  try {
    for (const [title, game] of Object.entries(GAMES)) {
      const play = ['play', ...game, '--pilot', '--seed', '1', '--board', 'virtual', '--seconds', quick ? '25' : '70'];
      const [ours, theirs] = await Promise.all([
        watch(browser, [...CHECKOUT, ...play]),
        watch(browser, [...RELEASE_CHECKOUT, ...play], release),
      ]);
      const ratio = ours.coreShare / theirs.coreShare;
      results.push(
        {
          work: `${title}: frames a second on the matrix`,
          measured: String(ours.framesPerSecond),
          baseline: `release 1.1: ${theirs.framesPerSecond}`,
          target: '60',
          met: ours.framesPerSecond >= LEAST_FRAMES_PER_SECOND,
        },
        {
          work: `${title}: the host's processor time`,
          measured: `${(100 * ours.coreShare).toFixed(1)}% of a core, ${ratio.toFixed(2)} ×`,
          baseline: `release 1.1: ${(100 * theirs.coreShare).toFixed(1)}%`,
          target: `${MOST_RATIO} ×`,
          met: ratio <= MOST_RATIO,
        },
      );
    }
  } finally {
    await browser.close();
  }
  return results;
};
