// What the checks of the drawing calls cost a game that makes no mistakes, against release 1.1, which had none.
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { createFrame } from '../src/core/frame.ts';
import { Round } from '../src/engine/round.ts';
import { packagePath } from '../src/files/package-path.ts';
import type { findGame } from '../src/user-games/catalogue.ts';
import type { batchCalls } from '../src/user-games/game-guard.ts';
import { releaseFolder } from './release.ts';
import { type Benchmark, percentile, processorMs, type Result } from './report.ts';

const MATRIX = { width: 16, height: 16 };
const EACH_PIXEL = 'for (let y = 0; y < 16; y++) for (let x = 0; x < 16; x++)';

const DRAWINGS = {
  'twelve pixels, some off the frame': 'for (let x = -2; x < 10; x++) setPixel(frame, { x, y: tick % 16 }, RED);',
  'every pixel in one colour': `${EACH_PIXEL} setPixel(frame, { x, y }, RED);`,
  'every pixel by rgb': `${EACH_PIXEL} setPixel(frame, { x, y }, rgb(x * 16, y * 16, tick % 256));`,
  'every pixel by hsv and mix': `${EACH_PIXEL} setPixel(frame, { x, y }, mix(hsv(x * 20 + tick), getPixel(frame, { x: x - 1, y }), 0.5));`,
  'sixteen rectangles': 'for (let x = 0; x < 16; x++) fillRect(frame, { x, y: x }, { width: 2, height: 3 }, RED);',
  'two lines of text': "drawText(frame, '42', { x: 1, y: 1 }, RED); drawMarquee(frame, 'Game over', 9, RED, tick);",
};

type Release = { findGame: typeof findGame; batchCalls: typeof batchCalls };

async function releaseOneOne(): Promise<Release> {
  const load = (file: string) => import(pathToFileURL(join(releaseFolder(), 'dist/app/catalogue', file)).href);
  return { ...(await load('catalogue.js')), ...(await load('game-guard.js')) };
}

/** Today's source, bundled as the package is. Under tsx, each function that is made costs extra. */
async function today(folder: string): Promise<Release> {
  const outfile = join(folder, 'today.mjs');
  const contents = "export { findGame } from './catalogue.ts'; export { batchCalls } from './game-guard.ts';";
  const stdin = { contents, resolveDir: packagePath('src/user-games') };
  await build({ stdin, outfile, bundle: true, packages: 'external', format: 'esm', platform: 'node' });
  symlinkSync(packagePath('node_modules'), join(folder, 'node_modules'), 'junction');
  return import(pathToFileURL(outfile).href);
}

/** Gives a function that draws many frames under one watch, as the game loop does, and returns the µs for each. */
async function timerOf(release: Release, path: string): Promise<(frames: number) => number> {
  const { game } = await release.findGame(path);
  const { state } = new Round({ game, options: {}, seed: 1, matrix: MATRIX });
  const frame = createFrame(MATRIX);
  return (frames) => {
    const startMs = processorMs();
    release.batchCalls(game, () => {
      for (let tick = 0; tick < frames; tick++) game.draw(state, frame, tick);
    });
    return (1000 * (processorMs() - startMs)) / frames;
  };
}

async function compare(releases: readonly Release[], path: string, work: string, turns: number): Promise<Result> {
  const timers = await Promise.all(releases.map((release) => timerOf(release, path)));
  const [, warmMicros] = timers.map((time) => time(2000));
  const frames = Math.ceil(20_000 / warmMicros);
  const times = Array.from({ length: turns }, () => timers.map((time) => time(frames)));
  const [now, then] = [0, 1].map((side) =>
    percentile(
      times.map((pair) => pair[side]),
      0.5,
    ),
  );
  return {
    work: `A user's game draws ${work}`,
    measured: `${now.toFixed(1)} µs a frame, ${(now / then).toFixed(2)} ×`,
    baseline: `release 1.1: ${then.toFixed(1)} µs`,
    target: '1.05 ×',
    met: now / then <= 1.05,
  };
}

export const run: Benchmark = async ({ quick }) => {
  const folder = mkdtempSync(join(tmpdir(), 'pixelrig-'));
  const releases = [await today(folder), await releaseOneOne()];
  const path = join(folder, 'game.js');
  const results: Result[] = [];
  for (const [work, drawing] of Object.entries(DRAWINGS)) {
    writeFileSync(
      path,
      `import { drawMarquee, drawText, fillRect, getPixel, hsv, mix, RED, rgb, setPixel } from 'pixelrig';
      export default { id: 'a', title: 'A', start: () => ({ outcome: 'playing', score: 0 }), step() {},
        draw(state, frame, tick) { ${drawing} } };`,
    );
    results.push(await compare(releases, path, work, quick ? 9 : 41));
  }
  rmSync(folder, { recursive: true });
  return results;
};
