import { execFileSync, execSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const RELEASE_1_1 = '76e9aba';

/** A checkout of release 1.1, installed and built, to measure as a baseline. It is kept for the next run. */
export function releaseFolder(): string {
  const folder = join(tmpdir(), `pixelrig-${RELEASE_1_1}`);
  if (existsSync(join(folder, 'dist/node_modules/node-pixel'))) return folder;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  const archive = execFileSync('git', ['archive', RELEASE_1_1], { maxBuffer: 2 ** 28 });
  execFileSync('tar', ['-x'], { cwd: folder, input: archive });
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund && npm run build', { cwd: folder });
  return folder;
}
