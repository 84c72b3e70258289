import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { fixture } from '../../regression/traces.ts';
import { cli, scratchFolder, startCli } from '../../support/cli.ts';

const VIRTUAL = ['--board', 'virtual'];
const QUICK_WIN = [
  'play',
  'dragon',
  ...VIRTUAL,
  '--pilot',
  '--width',
  '4',
  '--height=2',
  '--obstacles',
  '0',
  '--speed',
  '20',
];

describe('play', () => {
  test('with --json it ends at the first game over, and the last game replays unasked', async () => {
    const home = scratchFolder();
    const played = (await cli([...QUICK_WIN, '--seed', '1', '--json'], { home })).json();
    expect(played).toMatchObject({ game: 'dragon', board: 'virtual', outcome: 'won', seed: 1 });
    expect(played.frames).toBeGreaterThan(played.ticks);
    const { game, outcome, score, ticks } = played;
    expect((await cli(['replay', '--json'], { home })).json()).toMatchObject({
      game,
      outcome,
      score,
      ticks,
      matches: true,
    });
  });

  test('--seconds ends it on the emulated chip, with flags before the game too', async () => {
    const result = await cli(['play', '--no-guess', 'mines', '--board', 'avr', '--seconds', '0.5', '--json']);
    expect([result.status, result.json()]).toMatchObject([0, { board: 'avr', outcome: 'playing', ticks: 30 }]);
  });

  test("what a user's game prints stays out of the JSON", async () => {
    const path = join(scratchFolder(), 'chatty.ts');
    const game = readFileSync('examples/catch.ts', 'utf8');
    writeFileSync(path, `console.log('loaded');${game.replace('const { width, height }', 'console.log(count); $&')}`);
    const result = await cli(['play', path, ...VIRTUAL, '--seconds', '0.1', '--json']);
    expect([result.json().ticks, result.stderr]).toEqual([6, expect.stringMatching(/^loaded\n.*\n0\n1\n/)]);
  });

  test('with no command it shows the menu', async () => {
    const result = await cli([...VIRTUAL, '--seconds', '0.2', '--json']);
    expect(result.json()).toMatchObject({ game: null, board: 'virtual' });
    expect(result.json().frames).toBeGreaterThan(0);
  });

  test.each([
    [['dargon'], /no game called "dargon"\. Did you mean dragon\?/],
    [['dragon', '--obstacles', '99'], /99 obstacles do not fit.*--obstacles 98 or fewer/],
    [['dragon', '--width', '0'], /--width cannot be "0"\. Give a whole number from 2 to 64/],
    [['dragon', '--width'], /--width needs a value/],
    [['dragon', '--level', 'fit'], /does not take "--level"\. Its own flags are --width/],
    [['mines', '--sed', '3'], /Did you mean --seed\?/],
    [['mines', '--mines', '81'], /--mines/],
    [['mines', '--watch'], /reloads a game of your own/],
    [['./nowhere.ts'], /Cannot read nowhere\.ts/],
    [['mines', '--record', 'nowhere/game.jsonl'], /Cannot write nowhere\/game\.jsonl/],
  ])('%j exits 2 with the cause and the remedy', async (args, message) => {
    const result = await cli(['play', '--json', ...VIRTUAL, ...args]);
    expect([result.status, result.stderr]).toEqual([2, expect.stringMatching(message)]);
    expect(result.json()).toEqual({ error: expect.any(String), remedy: expect.any(String) });
  });
});

describe('recording', () => {
  test('a file is overwritten only with --force', async () => {
    const path = join(scratchFolder(), 'game.jsonl');
    writeFileSync(path, 'precious');
    const args = ['play', 'mines', ...VIRTUAL, '--seconds', '0.1', '--record', path];
    expect([(await cli(args)).status, readFileSync(path, 'utf8')]).toEqual([2, 'precious']);
    expect([(await cli([...args, '--force'])).status, readFileSync(path, 'utf8')]).toEqual([
      0,
      expect.stringMatching(/^{"format"/),
    ]);
  });

  test.each([
    ['SIGKILL', true],
    ['SIGTERM', false],
  ])('after %s the file replays; cut off: %s', async (signal, cutOff) => {
    const path = join(scratchFolder(), 'game.jsonl');
    const { child, ended } = startCli(['play', 'dragon', '--pilot', ...VIRTUAL, '--record', path]);
    await vi.waitFor(() => expect(readFileSync(path, 'utf8')).toContain('{"tick":60,'), { timeout: 120_000 });
    child.kill(signal);
    await ended;
    const replayed = (await cli(['replay', path, '--json'])).json();
    expect(replayed).toMatchObject({ matches: true, cutOff });
    expect(replayed.ticks).toBeGreaterThanOrEqual(60);
  });

  test('only the last ten games are kept unasked, and no other file is touched', async () => {
    const home = scratchFolder();
    const recent = join(home, 'recent');
    mkdirSync(recent);
    const old = Array.from({ length: 12 }, (_, i) => `2020-01-${10 + i}T00-00-00-000Z-mines.jsonl`);
    for (const name of [...old, '0-mine.jsonl']) writeFileSync(join(recent, name), '{}');
    await cli(['play', 'dragon', ...VIRTUAL, '--seconds', '0.1'], { home });
    expect(readdirSync(recent).sort()).toEqual([
      '0-mine.jsonl',
      ...old.slice(3),
      expect.stringMatching(/-dragon\.jsonl$/),
    ]);
  });

  test('a data folder that cannot be made stops no game', async () => {
    const home = join(scratchFolder(), 'a-file');
    writeFileSync(home, '');
    const result = await cli([...QUICK_WIN, '--json'], { home });
    expect([result.status, result.json().outcome]).toEqual([0, 'won']);
    expect(result.stderr).toMatch(/A recording was not saved, but the game goes on/);
  });

  // Only Linux has a device that is always full.
  test.runIf(existsSync('/dev/full'))('a --record file on a full disk exits 2, and is named', async () => {
    const { status, stderr } = await cli([...QUICK_WIN, '--record', '/dev/full', '--force', '--json']);
    expect([status, stderr]).toEqual([2, expect.stringContaining('Cannot write /dev/full: the disk is full')]);
  });
});

describe('replay', () => {
  test('a recording that differs exits 1, names the tick and draws both frames', async () => {
    const path = join(scratchFolder(), 'game.jsonl');
    writeFileSync(path, readFileSync(fixture('dragon-loss.jsonl'), 'utf8').replaceAll('"up"', '"down"'));
    const { status, stdout } = await cli(['replay', path]);
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /first differs at tick \d+ \(\d\.\d s\).*:\n {2}The state differs, .* only its digest.*\n {2}Recorded: .* Replayed: .*\n( {2}\S{16} +\S{16}\n){16}/,
    );
  });

  test('a file of the wrong kind exits 2', async () => {
    expect(await cli(['replay', 'rigs/uno-8x8.yaml'])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/not a pixelrig recording/),
    });
  });

  test('--gif writes an animation, and --show plays it on a board', async () => {
    const gif = join(scratchFolder(), 'game.gif');
    const result = await cli([
      'replay',
      fixture('dragon-loss.jsonl'),
      '--gif',
      gif,
      '--show',
      ...VIRTUAL,
      '--seconds',
      '1',
      '--json',
    ]);
    expect([result.status, result.json().outcome, readFileSync(gif).toString('latin1', 0, 6)]).toEqual([
      0,
      'lost',
      'GIF89a',
    ]);
    expect(result.stderr).toMatch(/Virtual board/);
  });
});

describe('generate and simulate', () => {
  test('a unique Mosaic puzzle, piped to solve, gives back its layout', async () => {
    const args = ['generate', 'mosaic', '--unique', '--width', '12', '--height', '7', '--seed', '5'];
    const [{ mines }, { stdout }] = [(await cli([...args, '--json'])).json(), await cli(args)];
    expect((await cli(['solve', '-', '--json'], { input: stdout })).json()).toMatchObject({ unique: true, mines });
  });

  test('a no-guess board starts on a zero at --first', async () => {
    const board = (
      await cli(['generate', 'mines', '--level', 'advanced', '--no-guess', '--first', '3,4', '--json'])
    ).json();
    expect(board).toMatchObject({ width: 30, height: 16, first: { x: 3, y: 4 } });
    expect([board.clues[4][3], board.mines.flat().filter(Boolean).length]).toEqual([0, 99]);
  });

  test('a flag of the other game is refused', async () => {
    expect(await cli(['generate', 'mines', '--unique'])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/--no-guess/),
    });
  });

  test('the pilot wins every no-guess board', async () => {
    const result = await cli(['simulate', 'mines', '--no-guess', '--games', '20', '--seed', '1', '--json']);
    expect(result.json()).toMatchObject({ games: 20, wins: 20, meanScore: 71 });
  });
});

test('--help lists every command, with examples', async () => {
  const { status, stdout } = await cli(['--help']);
  expect(status).toBe(0);
  const commands =
    'play stand replay trace generate solve analyse simulate pattern doctor flash calibrate wiring rig scores emulate';
  for (const name of commands.split(' ')) expect(stdout).toMatch(new RegExp(`^  ${name} `, 'm'));
  expect(stdout).toContain('Examples:');
});

test('a game typed as a command is pointed to play, and --json may come before a command', async () => {
  const [bare, early] = await Promise.all([cli(['mines']), cli(['--json', 'play'])]);
  expect([bare.status, bare.stderr]).toEqual([2, expect.stringContaining('put `play` before its name')]);
  expect(early.json()).toEqual({
    error: "missing required argument 'game'",
    remedy: expect.stringContaining('--help'),
  });
});
