// Runs the packed package on Windows's own Node under Wine, through serialport's Windows binding. COM5 is a socat pty
// with a virtual board behind it. `.ci/windows` installs what this needs, and runs it.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { pace } from '../../src/attach/pace.ts';
import { sleep } from '../../src/core/time.ts';
import { driveParts } from '../../src/playback/drive-parts.ts';
import { shippedRig } from '../../src/rig-file/rig-file.ts';
import { createModelBoard } from '../../src/virtual/model/model-board.ts';
import { serveBoard } from '../../src/virtual/serve-board.ts';
import { cli, ROOT } from '../support/cli.ts';
import { puzzleGestures, slowly } from '../support/gestures.ts';
import { tarball } from '../support/package.ts';
import { ptyTo } from '../support/socat.ts';

const folder = mkdtempSync(join(tmpdir(), 'pixelrig-wine-'));
const prefix = join(folder, 'prefix');
const env = {
  ...process.env,
  PIXELRIG_HOME: '',
  npm_lifecycle_event: '',
  WINEPREFIX: prefix,
  WINEDEBUG: '-all',
  // Wine would otherwise offer to download .NET and a browser.
  WINEDLLOVERRIDES: 'mscoree,mshtml=',
};
const eventually = (check) => vi.waitFor(check, { timeout: 120_000, interval: 20 });
let runs = 0;

/** Node under Wine needs files for its standard streams, not pipes. */
function start(program: string, args: string[]) {
  const paths = ['out', 'err'].map((name) => join(folder, `${++runs}.${name}`));
  const files = [openSync('/dev/null', 'r'), ...paths.map((path) => openSync(path, 'w'))];
  const child = spawn(program, args, { cwd: folder, env, stdio: files });
  files.forEach(closeSync);
  const [stdout, stderr] = paths.map((path) => () => readFileSync(path, 'utf8'));
  async function output() {
    const [status] = await once(child, 'exit');
    expect(status, stderr()).toBe(0);
    return stdout();
  }
  return { child, stderr, output: output() };
}

function pixelrig(...args: string[]) {
  const node = process.env.PIXELRIG_WINDOWS_NODE ?? expect.fail('Run these tests with .ci/windows.');
  const { child, stderr, output } = start('wine', [node, 'package\\dist\\cli\\main.js', ...args, '--json']);
  onTestFinished(() => void child.kill());
  return { stderr, result: output.then(JSON.parse) };
}

beforeAll(async () => {
  await promisify(execFile)('tar', ['-xzf', await tarball(folder)], { cwd: folder });
  // serialport's npm package has its binaries for every system, so the checkout's copy serves Windows too.
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  await start('wine', ['winecfg', '-v', 'win10']).output;
  const ports = ['HKLM\\Software\\Wine\\Ports', '/v', 'COM5', '/d', join(folder, 'tty')];
  await start('wine', ['reg', 'add', ...ports]).output;
  // Wine reads its list of ports when it starts.
  await start('wineserver', ['--wait']).output;
  // Left to itself the server leads a session, takes the pty for its terminal, and dumps its state when that hangs up.
  spawn('wineserver', ['--foreground', '--persistent'], { env, stdio: 'ignore' });
});

afterAll(async () => {
  await once(spawn('wineserver', ['--kill'], { env, stdio: 'ignore' }), 'exit');
  rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
});

async function boardOnCom5() {
  const board = createModelBoard({ rig: shippedRig() });
  const server = await serveBoard(board, 0);
  const pacing = pace(board.clock);
  onTestFinished(() => server.close().then(pacing.stop));
  const plugIn = () => ptyTo(`TCP:127.0.0.1:${server.port},nodelay`, { path: join(folder, 'tty') });
  const isLit = () => board.ledBytes().some((byte) => byte > 0);
  return { board, plugIn, cable: await plugIn(), isLit };
}

test('a game outlasts a reset and an unplug, is won and recorded, and its score is saved', async () => {
  const { board, plugIn, cable, isLit } = await boardOnCom5();
  const setup = { game: 'mines', seed: 2, options: { width: 5, height: 5, mines: 4 } };
  const flags = Object.entries(setup.options).flatMap(([key, value]) => [`--${key}`, String(value)]);
  const game = pixelrig('play', 'mines', ...flags, '--seed', '2', '--port', 'com5', '--record', '.\\game.jsonl');
  const becomes = (lit) => Promise.race([game.result, eventually(() => expect(isLit(), game.stderr()).toBe(lit))]);
  await becomes(true);

  await cable.unplug();
  board.inject({ type: 'unplug' })();
  await becomes(false);
  await plugIn();
  await becomes(true);

  board.inject({ type: 'reset' });
  await sleep(board.clock, 3000);
  await becomes(true);
  await sleep(board.clock, 1000);

  driveParts({ script: slowly(puzzleGestures(setup)) }, board);
  expect(await game.result).toMatchObject({ board: 'serial', outcome: 'won', score: 21 });
  expect(game.stderr().match(/The board is lost/g).length).toBeGreaterThanOrEqual(2);
  expect((await pixelrig('scores').result).scores).toMatchObject([{ game: 'mines', outcome: 'won', score: 21 }]);
  expect(await pixelrig('replay', 'game.jsonl').result).toMatchObject({ outcome: 'won' });
  expect((await cli(['replay', join(folder, 'game.jsonl')])).status).toBe(0);
});

test('a port that is not there is explained, and the report of that holds no home folder', async () => {
  await expect(pixelrig('pattern', 'corners', '--port', 'COM9').result).rejects.toThrow('COM9 is not there');
  const port = 'C:\\users\\Public\\no-such-port';
  await expect(pixelrig('doctor', '--port', port, '--report', 'report.txt').result).rejects.toThrow();
  const report = readFileSync(join(folder, 'report.txt'), 'utf8');
  expect(report).toMatch(/Windows_NT.*FAIL port: <home>\\no-such-port/s);
  expect(report).not.toMatch(/\\users\\/i);
});
