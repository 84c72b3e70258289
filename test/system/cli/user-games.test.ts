import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import WebSocket from 'ws';
import { cli, startCli } from '../../support/cli.ts';
import { gameText, saveGame } from '../../user-games/game-files.ts';

const BRIEFLY = ['--board', 'virtual', '--seconds', '0.3', '--json'];
const PATIENCE = { timeout: 60_000 };

test.each([
  ['an endless loop', 'step() { for (;;); }', '', /line 4: step was stopped/],
  ['a rejected promise', '', "Promise.reject(new Error('Refused'));", /line 1: Refused/],
  ['a timer left running', '', 'setInterval(() => {}, 50);', /line 1: This timer was left running/],
  [
    "process.exit in a callback of Node's, with a timer of Node's left open",
    '',
    "import { setInterval } from 'node:timers'; setInterval(() => process.exit(0), 50);",
    /line 1: A game may not call process\.exit/,
  ],
])('with --json, %s is an error with a remedy, and the command ends', async (_, members, prelude, error) => {
  const run = await cli(['play', saveGame(members, prelude), ...BRIEFLY]);
  expect([run.status, run.json()]).toEqual([1, { error: expect.stringMatching(error), remedy: expect.any(String) }]);
});

test('an error that nobody catches goes to the game that caused it, though its stack names none', async () => {
  const folder = dirname(saveGame('', "require('node:fs/promises').readFile('no-such-file');"));
  writeFileSync(join(folder, 'other.ts'), gameText("id: 'other'"));
  const run = await cli(['play', 'other', '--games', folder, ...BRIEFLY]);
  expect(run.json().error).toMatch(/game\.ts: ENOENT/);
});

test('a setting that is named like a flag is not lost', async () => {
  const path =
    saveGame(`settings: [{ key: 'seconds', label: 'Seconds', type: 'number', min: 0, max: 99, default: 9, fractions: true }],
    start: ({ options }) => ({ outcome: 'playing', score: options.seconds })`);
  const ambiguous = await cli(['play', path, ...BRIEFLY]);
  expect([ambiguous.status, ambiguous.json().remedy]).toEqual([2, expect.stringContaining('`-- --seconds 0.3`')]);
  expect((await cli(['play', path, ...BRIEFLY, '--', '--seconds', '42'])).json()).toMatchObject({
    score: 42,
    ticks: 18,
  });
});

test("a setting wins over a flag that came after release 1.0, unless the value is the flag's", async () => {
  const path = saveGame(`settings: [
      { key: 'games', label: 'Games', type: 'number', min: 1, max: 9, default: 1 },
      { key: 'traceWire', label: 'Wire', type: 'switch', default: false },
    ],
    start: ({ options }) => ({ outcome: 'playing', score: options.games + (options.traceWire ? 10 : 0) })`);
  const own = await cli(['play', path, '--games', '3', ...BRIEFLY, '--trace-wire']);
  expect([own.json().score, own.stderr]).toEqual([
    13,
    expect.stringContaining('--games is taken as a setting of Idle'),
  ]);
  expect((await cli(['play', path, '--games', dirname(path), ...BRIEFLY])).json().score).toBe(1);
});

test('a game from --games plays by its id, beside a broken one that is named', async () => {
  const folder = dirname(saveGame());
  writeFileSync(join(folder, 'bad.ts'), '\nexport default {{');
  const run = await cli(['play', 'idle', '--games', folder, ...BRIEFLY]);
  expect([run.status, run.json().game, run.stderr]).toEqual([0, 'idle', expect.stringContaining('bad.ts, line 2')]);
});

test('--watch outlives a broken file and an endless loop, and keeps the settings from the form', async () => {
  const path = saveGame('{{');
  const { child, output, ended } = startCli(['play', path, '--watch', '--board', 'virtual', '--bench-port', '0']);
  const [url] = await vi.waitUntil(() => /http:\S+/.exec(output.stderr), PATIENCE);
  const socket = new WebSocket(`${url.replace('http', 'ws')}/live`, { origin: url });
  onTestFinished(() => socket.terminate());
  const picture = { screen: undefined };
  const send = (message) => socket.send(JSON.stringify(message));
  socket.on('message', (data) => {
    Object.assign(picture, JSON.parse(data));
    send({ type: 'seen' });
  });
  await once(socket, 'open');
  const shows = (screen) => vi.waitFor(() => expect(picture.screen).toMatchObject(screen), PATIENCE);
  const version = (bonus, more = '') => `
    settings: [
      { key: 'size', label: 'Size', type: 'number', min: 1, max: 9, default: 1 },
      { key: 'bonus', label: 'Bonus', type: 'number', min: 0, max: 900, default: ${bonus} },
    ],
    start: ({ options }) => ({ outcome: 'playing', score: options.size + options.bonus }), ${more}`;
  const save = (members) => writeFileSync(path, gameText(members));

  await shows({ error: expect.stringMatching(/line 4/) });
  save(version(100));
  await shows({ round: { score: 101 } });
  send({ type: 'start', game: 'idle', options: { size: 7, bonus: 100 }, pilot: false });
  await shows({ round: { score: 107 } });

  save(version(5000));
  await shows({ error: expect.stringMatching(/"bonus" cannot be 5000/) });
  send({ type: 'intent', intent: { type: 'act' } });
  await vi.waitFor(() => expect(output.stderr.match(/cannot be 5000/g)).toHaveLength(2), PATIENCE);

  save(version(200, 'draw() { for (;;); }'));
  await shows({ error: expect.stringMatching(/draw was stopped/) });
  save(version(300));
  await shows({ round: { score: 307 } });
  child.kill('SIGTERM');
  expect(await ended).toBe(0);
});
