import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** A folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'pixelrig-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Starts the real command line, with a data folder of its own unless `home` is given. */
export function startCli(args: string[], { home = scratchFolder(), env = {}, nodeFlags = [] } = {}) {
  const child = spawn(process.execPath, [...nodeFlags, '--import', 'tsx', 'src/cli/main.ts', ...args], {
    cwd: ROOT,
    env: { ...process.env, npm_lifecycle_event: '', PIXELRIG_HOME: home, ...env },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  const ended = new Promise<number | null>((resolve) => child.on('close', resolve));
  return { child, output, ended };
}

export async function cli(args: string[], options: { home?: string; env?: object; input?: string | Buffer } = {}) {
  const { child, output, ended } = startCli(args, options);
  child.stdin.on('error', () => {}).end(options.input);
  const status = await ended;
  return { status, ...output, json: () => JSON.parse(output.stdout) };
}
