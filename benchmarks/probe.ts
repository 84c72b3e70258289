// Runs the whole program, with its terminal view open, and gives what host-probe.js measured in it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';

interface Probe {
  readonly firstFrameMs: number;
  readonly coreShare: number;
  readonly peakMegabytes: number;
}

const PROBE = new URL('host-probe.js', import.meta.url).href;
export const INSTALLED = ['dist/cli/main.js'];
/** As `npm start` runs it. The smaller young heap keeps tsx's thread from holding 40 MB of garbage. */
export const CHECKOUT = ['--max-semi-space-size=4', '--import', 'tsx/esm', 'src/cli/main.ts'];
export const RELEASE_CHECKOUT = ['--import', './scripts/quick-tsx.js', 'src/cli/main.ts'];

export async function probe(args: readonly string[], home: string, cwd = '.'): Promise<Probe> {
  const child = spawn(process.execPath, ['--import', PROBE, ...args], {
    cwd,
    env: { ...process.env, PIXELRIG_HOME: home, COLORTERM: 'truecolor' },
    stdio: ['pipe', 'pipe', 'inherit', 'pipe'],
  });
  child.stdout?.resume();
  const [report] = await Promise.all([text(child.stdio[3] as Readable), once(child, 'close')]);
  return JSON.parse(report);
}
