// pixelrig is not on npm, so a new project carries a packed copy of it, and then installs on any computer.
import { exec, execFile } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { messageOf, Problem } from '../core/errors.ts';
import { packagePath } from '../files/package-path.ts';

interface Manifest {
  readonly version: string;
  readonly engines: { readonly node: string };
  readonly bin: { readonly pixelrig: string };
  readonly files: readonly string[];
  readonly dependencies: Readonly<Record<string, string>>;
  readonly devDependencies: Readonly<Record<string, string>>;
}

/** pixelrig's own package.json. */
export const MANIFEST: Manifest = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));

/** Where the copy lies in a project. npm chooses the file's name. */
export const TARBALL = `vendor/pixelrig-${MANIFEST.version}.tgz`;

/** The tarball of the pixelrig that is running, whether that is installed or a checkout. Neither is changed. */
export async function packPixelrig(): Promise<Buffer> {
  const stage = mkdtempSync(join(tmpdir(), 'pixelrig-pack-'));
  const build = packagePath('scripts/build.js');
  const isCheckout = existsSync(build);
  try {
    for (const name of ['README.md', 'LICENSE', ...MANIFEST.files]) {
      if (name.startsWith('!') || (isCheckout && name === 'dist')) continue;
      cpSync(packagePath(name), join(stage, name), { recursive: true });
    }
    // A checkout runs from src, so its dist may be missing or out of date.
    if (isCheckout) await promisify(execFile)(process.execPath, [build, stage], { cwd: packagePath('.') });
    // Packing would run `prepare`, even with --ignore-scripts.
    writeFileSync(join(stage, 'package.json'), JSON.stringify({ ...MANIFEST, scripts: undefined }, null, 2));
    await promisify(exec)('npm pack --loglevel=error', { cwd: stage });
    return readFileSync(join(stage, basename(TARBALL)));
  } catch (error) {
    throw new Problem(
      `Could not pack pixelrig for the project (${messageOf(error).trim()}).`,
      `Check that npm runs, and that ${tmpdir()} has room.`,
    );
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}
