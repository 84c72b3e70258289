// Installs what `npm pack` makes as a user would, outside the checkout. `.ci/other-nodes` runs this on each Node.
import { spawn } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ROOT } from '../support/cli.ts';
import { expectToCarryOnlyNodePixel, INSTALL, install, tarball } from '../support/package.ts';
import { ptyTo } from '../support/socat.ts';

const USES_TYPES = `
import { analyseMines, type Game, solveMosaic } from 'pixelrig';
import { createVirtualBoard, type Fault, replayTrace, script } from 'pixelrig/testing';
import game from './catch.js';

const fault: Fault = { type: 'reset' };
const own: Game = game;
const run = await replayTrace({ game: own, board: createVirtualBoard(), script: script().fault(fault).wait(1) });
const unique: boolean = solveMosaic([[1]]).unique;
const odds: number[][] = analyseMines([[1, null]], 1).probabilities;
// @ts-expect-error: the types are real, and not \`any\`.
void (() => script().push('sideways'));
console.log(JSON.stringify([unique, odds, run.outcome]));
`;

const USES_RIG = `
import five from 'johnny-five';
import { RED, setPixel } from 'pixelrig';
import { openRig } from 'pixelrig/rig';

const rig = await openRig({ board: 'virtual' });
const lamp = new five.Led({ pin: 13, board: rig.board });
lamp.on();
const frame = rig.createFrame();
setPixel(frame, { x: 0, y: 0 }, RED);
await rig.show(frame);
// @ts-expect-error: johnny-five's types are real too.
rig.board.isReady satisfies string;
console.log(JSON.stringify([rig.board instanceof five.Board, lamp.isOn]));
await rig.close();
`;

const STRIP = `
const five = require('johnny-five');
const pixel = require('node-pixel');

const board = new five.Board().on('ready', () => {
  const strip = new pixel.Strip({ board, controller: 'FIRMATA', strips: [{ pin: 6, length: 2 }] });
  strip.on('ready', () => [strip.color('#00ff00'), strip.show()]);
  board.wait(60000, async () => Promise.reject(new Error('Too late')));
});
`;

const UNDER_NODE_TEST = `
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runScript } from 'pixelrig/testing';

test('runScript', async () => {
  const gate = await runScript('node_modules/pixelrig/examples/gate.js');
  const strip = await runScript('strip.cjs');
  gate.part('button').set({ pressed: true });
  await gate.advance(1000);
  assert.deepEqual(gate.part('lcd').state.lines, ['Car 1', '']);
  await assert.rejects(strip.advance(61_000), /strip.cjs, line 8: Too late/);
  await Promise.all([gate.close(), strip.close()]);
});
`;

/** Waits until a process has said something that matches. */
function heard(stream, pattern: RegExp) {
  let said = '';
  stream.on('data', (text) => {
    said += text;
  });
  return vi.waitFor(() => pattern.exec(said) ?? expect.fail(said), { timeout: 120_000 });
}

const BIN = 'node_modules/.bin/pixelrig';

test('installed from npm pack with no compiler, all of it works', INSTALL, async () => {
  const { folder, env, run, pixelrig } = await install(tarball);
  expectToCarryOnlyNodePixel(join(folder, 'node_modules/pixelrig'));

  // Newer npm runs no install script unasked, and older npm runs them all. So check what there is to run: these two
  // bring their own binaries, and any other script must belong to a package that may fail.
  const { packages } = JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8'));
  const mustSucceed = Object.keys(packages).filter(
    (path) => packages[path].hasInstallScript && !packages[path].optional && !path.endsWith('/pixelrig'),
  );
  expect(mustSucceed).toEqual(['node_modules/@serialport/bindings-cpp', 'node_modules/esbuild']);

  const rig = 'node_modules/pixelrig/rigs/uno-8x8.yaml';
  // node-pixel's firmware and its driver both come from the files that the package carries.
  const emulator = spawn(join(folder, BIN), ['emulate', '--listen', '0', '--rig', rig, '--firmware', 'node-pixel'], {
    cwd: folder,
    env,
  });
  onTestFinished(() => void emulator.kill());
  const [host] = await heard(emulator.stdout, /127\.0\.0\.1:\d+/);
  // This pty resets the board now, and not on opening, so the firmware's slow start overlaps the command's own.
  const { path } = await ptyTo(`TCP:${host},nodelay`);
  expect(await pixelrig('pattern', 'corners', '--port', path, '--rig', rig, '--seconds', '0.5')).toMatchObject({
    board: 'serial',
    driver: 'node-pixel',
  });
  emulator.kill();

  expect(await pixelrig('play', 'dragon', '--board', 'avr', '--rig', rig, '--seconds', '1')).toMatchObject({
    board: 'avr',
    ticks: 60,
  });
  cpSync(join(folder, 'node_modules/pixelrig/examples/catch.ts'), join(folder, 'catch.ts'));
  expect(await pixelrig('play', './catch.ts', '--board', 'virtual', '--seconds', '1')).toMatchObject({
    game: 'catch',
  });

  await pixelrig('doctor', '--board', 'virtual', '--report', 'report.txt');
  expect(readFileSync(join(folder, 'report.txt'), 'utf8')).toMatch(/^pixelrig \d+\.\d+.*^node-pixel 0\.11/ms);

  // This folder has no node-pixel of its own.
  writeFileSync(join(folder, 'strip.cjs'), STRIP);
  expect((await pixelrig('run', 'strip.cjs', '--board', 'virtual', '--seconds', '0.5')).parts).toEqual([
    { kind: 'strip', pins: [6], state: { pixels: [0x00ff00, 0x00ff00] } },
  ]);
  writeFileSync(join(folder, 'script.test.js'), UNDER_NODE_TEST);
  expect(await run('node', ['--test', 'script.test.js'])).toMatch(/pass 1/);

  const server = spawn(join(folder, BIN), ['--board', 'virtual', '--bench-port', '0'], { cwd: folder, env });
  onTestFinished(() => void server.kill());
  const [url] = await heard(server.stderr, /http:\S+/);
  const script = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text())[1];
  expect(await (await fetch(new URL(script, url))).text()).toContain('WebSocket');
  server.kill();

  writeFileSync(join(folder, 'main.ts'), USES_TYPES);
  writeFileSync(join(folder, 'lamp.ts'), USES_RIG);
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  await run('node', [tsc, '--strict', '--module', 'nodenext', '--target', 'es2023', 'main.ts', 'lamp.ts']);
  expect(JSON.parse(await run('node', ['main.js']))).toEqual([true, [[0, 1]], 'playing']);
  expect(JSON.parse(await run('node', ['lamp.js']))).toEqual([true, true]);
});
