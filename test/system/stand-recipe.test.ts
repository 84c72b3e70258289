// Runs the manual's recipe for an unattended stand, and reads a Hungarian stand's page as a visitor would.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { attachVirtual } from '../../src/attach/attach-virtual.ts';
import { GameLoop } from '../../src/play/game-loop.ts';
import { menuOn } from '../../src/play/menu-games.ts';
import { loadStand } from '../../src/play/stand-file.ts';
import { LoopViewModel } from '../../src/play/view-model.ts';
import { createVirtualBoard } from '../../src/testing.ts';
import { serveBench } from '../../src/views/bench/bench-server.ts';
import { launchChromium } from '../support/chromium.ts';
import { ROOT, scratchFolder, startCli } from '../support/cli.ts';
import { scratchStore } from '../support/set-up.ts';

const MANUAL = readFileSync(join(ROOT, 'docs/stand.md'), 'utf8');
const fileInManual = (name: string) => new RegExp(`\`\`\`ini ${name}\\n(.*?)\`\`\``, 's').exec(MANUAL)[1];
const eventually = (read) => expect.poll(read, { timeout: 120_000, interval: 200 });

async function freePort(): Promise<string> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return String(port);
}

test("the manual's service waits for the board, its browser waits for the page, and a stop is clean", async () => {
  const home = scratchFolder();
  const [boardPort, pagePort] = [await freePort(), await freePort()];
  const [unit, desktop] = ['stand.service', 'stand.desktop'].map((name) =>
    fileInManual(name).replaceAll('7447', pagePort),
  );
  writeFileSync(join(home, 'stand.service'), unit);
  writeFileSync(join(home, 'stand.yaml'), 'version: 1');
  const verified = spawnSync('systemd-analyze', ['verify', join(home, 'stand.service')], { encoding: 'utf8' });
  expect([verified.status, verified.stderr]).toEqual([0, expect.not.stringContaining('stand.service')]);

  const args = /^ExecStart=\S+ pixelrig (.*)/m.exec(unit)[1].replace('%h', home).split(' ');
  const stand = startCli([...args, '--port', `tcp://127.0.0.1:${boardPort}`]);
  // With no display here, a stand-in for the browser prints what it is asked to open.
  writeFileSync(join(home, 'chromium'), '#!/bin/sh\necho "opened $*"', { mode: 0o755 });
  const browser = spawn('sh', ['-c', /^Exec=sh -c "(.*)"/m.exec(desktop)[1]], {
    env: { PATH: `${home}:${process.env.PATH}` },
  });
  onTestFinished(() => void browser.kill());
  let printed = '';
  browser.stdout.on('data', (text) => (printed += text));

  await eventually(() => stand.output.stderr).toMatch(/Waiting for the board/);
  expect(printed).toBe('');
  startCli(['emulate', '--listen', boardPort]);
  await eventually(() => printed).toMatch(new RegExp(`<title>.*opened --kiosk .*:${pagePort}`, 's'));
  stand.child.kill('SIGTERM');
  expect([await stand.ended, stand.output.stdout]).toEqual([0, expect.stringContaining('Visitors started 0 rounds')]);
});

test('a Hungarian stand shows a visitor no English, at any moment of any game', async () => {
  const file = join(scratchFolder(), 'stand.yaml');
  writeFileSync(file, 'version: 1\nlanguage: hu\nturnSeconds: 12');
  const uno = createVirtualBoard();
  const board = await attachVirtual(uno, uno.rig);
  const store = scratchStore();
  const { stand } = await loadStand(file, { width: 16, height: 16 });
  const loop = new GameLoop({ board, ...menuOn(board, [], stand), seed: 1, store });
  const { engine } = loop;
  const viewModel = new LoopViewModel(loop, { store });
  const read = vi.spyOn(viewModel, 'state');
  const server = await serveBench(viewModel, { port: 0 });
  const browser = await launchChromium();
  onTestFinished(async () => {
    await Promise.all([browser.close(), server.close()]);
    loop.stop();
    await board.close();
  });
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(server.url);
  await page.locator('body.stand:not(.offline)').waitFor();

  const seen = new Set<string>();
  async function lookAfter(seconds: number, ...intents) {
    for (const intent of intents) engine.tick([intent]);
    for (let tick = 0; tick < 60 * seconds; tick++) engine.tick([]);
    // The server reads the state again only once the page has drawn the last one.
    read.mockClear();
    await expect.poll(() => read.mock.calls.length, { timeout: 120_000, interval: 10 }).toBeGreaterThan(1);
    const text = await page.innerText('body');
    for (const word of text.toLowerCase().match(/\p{L}{2,}/gu)) seen.add(word);
  }
  await uno.clock.advance(500);
  await lookAfter(0);
  await lookAfter(0, { type: 'act' });
  for (const { game, options } of stand.games) {
    engine.start(game, options, false);
    await lookAfter(0.1);
    await lookAfter(0.5, { type: 'act' }, { type: 'move', direction: 'up' }, { type: 'live', distanceCm: 20 });
    await lookAfter(0, { type: 'pause' });
    await lookAfter(7, { type: 'resume' });
    while (!engine.round.over) engine.tick([]);
    for (const seconds of [1, 6, 7]) await lookAfter(seconds);
  }
  for (const seconds of [25, 20, 10]) await lookAfter(seconds);
  while (engine.screen().slide.type !== 'scores') engine.tick([]);
  await lookAfter(0);

  const hungarian = Object.values(stand.words.phrases)
    .join(' ')
    .replace(/\{\w+\}/g, '')
    .toLowerCase()
    .match(/\p{L}+/gu);
  expect([...seen]).toEqual(expect.arrayContaining(['gyere', 'szünet', 'lejárt', 'neved', 'vagy', 'legjobbjai']));
  // These are printed on a keyboard and on the joystick module.
  expect([...seen].filter((word) => ![...hungarian, 'enter', 'sw'].includes(word))).toEqual([]);
});
