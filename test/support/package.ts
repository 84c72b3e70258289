import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { ROOT, scratchFolder } from './cli.ts';

/** What `npm test` adds to the environment would point an inner npm at this checkout. */
const OUTSIDE_NPM = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|VITEST|INIT_CWD)/.test(name)),
);

const NO_COMPILER = {
  CC: 'false',
  CXX: 'false',
  MAKE: 'false',
  // johnny-five's optional serialport 8 must fail to build here, and not look for a binary or for headers online.
  npm_config_build_from_source: '@serialport/bindings',
  npm_config_nodedir: join(process.execPath, '../..'),
};

export const INSTALL = { timeout: 1_200_000 };

/** What `npm pack` makes. `.ci/run` packs once for all the tests, and names the file in PIXELRIG_TARBALL. */
export async function tarball(folder: string) {
  if (process.env.PIXELRIG_TARBALL) return process.env.PIXELRIG_TARBALL;
  await promisify(execFile)('npm', ['pack', '--pack-destination', folder], { cwd: ROOT, env: OUTSIDE_NPM });
  return join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.tgz')),
  );
}

/** Runs commands in a folder as a user would, on a computer with no compiler. */
export function workIn(folder: string) {
  const env = { ...OUTSIDE_NPM, ...NO_COMPILER, PIXELRIG_HOME: join(folder, 'home') };
  const run = async (command: string, args: string[]) =>
    (
      await promisify(execFile)(command, args, { cwd: folder, env }).catch((error) =>
        expect.fail(error.message + error.stdout),
      )
    ).stdout;
  const pixelrig = async (...args: string[]) => JSON.parse(await run('npx', ['--no', 'pixelrig', ...args, '--json']));
  return { folder, env, run, pixelrig };
}

/** A new project with pixelrig as its one dependency. */
export async function install(source: (folder: string) => Promise<string>) {
  const project = workIn(scratchFolder());
  const { folder, run } = project;
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  await run('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', await source(folder)]);
  return project;
}

export function expectToCarryOnlyNodePixel(installed: string) {
  const carried = join(installed, 'dist/node_modules');
  const files = readdirSync(carried, { recursive: true }).filter((path) => statSync(join(carried, path)).isFile());
  const SOURCE = 'firmware/build/node_pixel_firmata';
  const paths = files.map((path) => relative('node-pixel', path));
  const others = paths.filter((path) => !path.startsWith(SOURCE)).toSorted();
  expect(others).toEqual([
    'LICENSE',
    'firmware/GPL-2.0.txt',
    'firmware/bin/firmata/uno/node_pixel_firmata.ino.hex',
    'firmware/src/libs/firmata/arduino/LICENSE.txt',
    'lib/pixel.js',
    'package.json',
  ]);
  expect(paths).toEqual(expect.arrayContaining([`${SOURCE}/node_pixel_firmata.ino`, `${SOURCE}/light_ws2812.cpp`]));
  expect(readFileSync(join(carried, 'node-pixel/firmware/GPL-2.0.txt'), 'utf8')).toContain('Version 2, June 1991');
  expect(readFileSync(join(installed, 'dist/LICENCES.txt'), 'utf8')).toMatch(/^zod \d/m);
  const notice = readFileSync(join(installed, 'NOTICE.md'), 'utf8');
  for (const path of [...others, SOURCE]) expect(notice).toContain(`\`${path}\``);
  const { version } = JSON.parse(readFileSync(join(carried, 'node-pixel/package.json'), 'utf8'));
  expect(notice).toContain(`node-pixel ${version}`);
}
