// Runs johnny-five scripts in processes of their own, from a project that imports pixelrig by name.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { pace } from '../../src/attach/pace.ts';
import { shippedRig } from '../../src/rig-file/rig-file.ts';
import { createModelBoard } from '../../src/virtual/model/model-board.ts';
import { serveBoard } from '../../src/virtual/serve-board.ts';
import { ROOT, scratchFolder } from '../support/cli.ts';

const TSX = ['--import', 'tsx'];

function project(files: Record<string, string>) {
  const folder = scratchFolder();
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  cpSync(join(ROOT, 'examples'), join(folder, 'examples'), { recursive: true });
  const paths = { 'pixelrig/rig': [join(ROOT, 'src/open-rig.ts')], pixelrig: [join(ROOT, 'src/index.ts')] };
  const include = ['*.ts', 'examples/theremin.ts', 'examples/treasure-chest.ts'];
  const compilerOptions = { noEmit: true, rootDir: '/', paths };
  const tsconfig = JSON.stringify({ extends: join(ROOT, 'tsconfig.json'), compilerOptions, include });
  const all = { ...files, 'package.json': '{ "type": "module" }', 'tsconfig.json': tsconfig };
  for (const [name, text] of Object.entries(all)) writeFileSync(join(folder, name), text);
  return { cwd: folder, env: { ...process.env, PIXELRIG_HOME: join(folder, 'home') } };
}

/** Runs node in a project that holds the manual's first script. */
function runWithManualScript(...args: string[]) {
  const [, script] = /^```ts lamp\.ts\n(.*?)^```/ms.exec(readFileSync(join(ROOT, 'docs/johnny-five.md'), 'utf8'));
  // Left to find a board, it would open an Uno that happened to be plugged into this computer.
  const options = project({ 'lamp.ts': script.replace('openRig()', "openRig({ board: 'virtual' })") });
  return promisify(execFile)(process.execPath, args, options).catch((error) =>
    expect.fail(error.stdout + error.stderr),
  );
}

test("the manual's script and the examples have no type errors", async () => {
  expect((await runWithManualScript('node_modules/typescript/bin/tsc')).stdout).toBe('');
});

test("the manual's script runs to its end", async () => {
  const { stdout, stderr } = await runWithManualScript(...TSX, 'lamp.ts');
  expect([stdout, stderr]).toEqual(['The lamp and one pixel are lit.\n', '']);
});

const ENDLESS_SCRIPT = `
import five from 'johnny-five';
import { openRig } from 'pixelrig/rig';
const rig = await openRig({ port: process.argv[2], rig: process.argv[3] });
new five.Led(13).on();
process.stdin.once('data', () => null.crash);
const frame = rig.createFrame();
frame.pixels[0] = 0xff0000;
for (;;) await rig.show(frame);
`;

// node-pixel's firmware has no watchdog, so only the script's own closing can darken it.
test.each([
  { ending: 'Ctrl-C', end: (child) => child.kill('SIGINT'), exit: [null, 'SIGINT'] },
  { ending: 'a crash', end: (child) => child.stdin.write('\n'), exit: [1, null] },
])('after $ending the LEDs are dark and the outputs are released', async ({ ending, end, exit }) => {
  const board = createModelBoard({ rig: shippedRig('uno-8x8'), firmware: 'node-pixel' });
  const server = await serveBoard(board, 0);
  const pacing = pace(board.clock);
  onTestFinished(() => server.close().then(pacing.stop));
  const args = ['endless.ts', `tcp://127.0.0.1:${server.port}`, join(ROOT, 'rigs/uno-8x8.yaml')];
  const child = spawn(process.execPath, [...TSX, ...args], project({ 'endless.ts': ENDLESS_SCRIPT }));
  onTestFinished(() => void child.kill('SIGKILL'));
  let stderr = '';
  child.stderr.on('data', (text) => {
    stderr += text;
  });
  const outputs = () => ({ lit: board.ledBytes().some((byte) => byte > 0), lamp: board.pin(13).duty === 1 });
  await expect.poll(outputs, { timeout: 120_000 }).toEqual({ lit: true, lamp: true });
  end(child);
  expect(await once(child, 'close')).toEqual(exit);
  expect([outputs(), board.pin(13).driven]).toEqual([{ lit: false, lamp: false }, false]);
  expect(stderr.includes("reading 'crash'")).toBe(ending === 'a crash');
  expect(stderr).not.toContain('The board is lost');
});
