import { chmodSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { RecordingFiles, recentFolder, recentRecordings } from '../../src/recordings/recording-files.ts';
import { fixture } from '../regression/traces.ts';
import { cli, scratchFolder } from '../support/cli.ts';

let home: string;
beforeEach(() => {
  home = scratchFolder();
  vi.stubEnv('PIXELRIG_HOME', home);
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

/** Records a game at a date, and gives the notices. With no text it leaves what a full disk does. */
function play(date: string, text: string) {
  const notices: string[] = [];
  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.parse(date));
  const sink = new RecordingFiles(undefined, (notice) => notices.push(notice)).open('mines');
  clock.mockRestore();
  sink.write(text);
  sink.close(false);
  return notices;
}

const kept = () => recentRecordings().map(({ path }) => readFileSync(path, 'utf8'));

test('the last ten games are kept in the order of play, although the clock goes back', () => {
  for (let game = 0; game < 10; game++) play('2030-01-01', `${game}`);
  for (const [date, game] of Object.entries({ 1999: 'a', 1998: 'b', 1970: 'c' }).reverse()) play(date, game);
  expect(kept().join('')).toBe('3456789abc');
});

test('empty files do not push games out', () => {
  for (const text of ['a', 'b', ...Array(12).fill(''), 'c']) play('2030-01-01', text);
  expect(kept()).toEqual(['a', 'b', 'c']);
});

test('replay takes the game last played, and says that it passed over an empty file', async () => {
  play('2030-01-01', readFileSync(fixture('dragon-loss.jsonl'), 'utf8'));
  play('2020-01-01', readFileSync(fixture('mines-loss.jsonl'), 'utf8'));
  play('2020-01-02', '');
  const { status, stdout, stderr } = await cli(['replay'], { home });
  expect([status, stdout.split(':')[0]]).toEqual([0, 'mines']);
  expect(stderr).toMatch(/^Passing over .*, which is empty/);
});

/** Root may write anywhere, so it becomes `nobody` for the while. */
function unprivileged(work) {
  if (process.geteuid() !== 0) return work();
  process.seteuid(65_534);
  try {
    return work();
  } finally {
    process.seteuid(0);
  }
}

test.each([
  ['that is new', undefined],
  ['with room for a game', 1],
  ['with a game to prune', 10],
])('a read-only data folder %s gets our own words', (_, games) => {
  if (games) mkdirSync(recentFolder());
  for (let i = 0; i < games; i++) writeFileSync(join(recentFolder(), `2020-01-1${i}T00-00-00-000Z-mines.jsonl`), '{}');
  const folders = games ? [home, recentFolder()] : [home];
  for (const folder of folders) chmodSync(folder, 0o555);
  const notices = unprivileged(() => play('2030-01-01', 'a'));
  for (const folder of folders) chmodSync(folder, 0o755);
  expect(notices).toEqual([expect.stringMatching(/goes on\. Cannot write \S+: permission is denied\. Change its/)]);
});
