import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { SCROLLS } from '../../src/games/dragon/scrolls.ts';
import { openRecording, replay } from '../../src/recordings/replay.ts';
import { picturesOf } from '../../src/recordings/replay-pictures.ts';
import { Replayer } from '../../src/recordings/replayer.ts';
import { parseRecording } from '../../src/traces/recording-reader.ts';
import { builtInGame } from '../../src/user-games/catalogue.ts';
import { fixture, playTrace } from '../regression/traces.ts';
import { scratchFolder } from '../support/cli.ts';

function copyOf(name: string, change: (text: string) => string | Buffer) {
  const path = join(scratchFolder(), 'game.jsonl');
  writeFileSync(path, change(readFileSync(fixture(`${name}.jsonl`), 'utf8')));
  return path;
}

test('changing one rule makes a replay fail, at the very tick in which it bites', async () => {
  const recording = parseRecording((await playTrace('wisdom')).recording, 'wisdom');
  const start = () => new Replayer(recording, builtInGame('dragon'));
  const unchanged = start();
  while (unchanged.round.state.growthOwed === 0) unchanged.advance();
  const { growth } = SCROLLS.wisdom;
  SCROLLS.wisdom.growth = growth - 1;
  try {
    expect(start().finish()).toMatchObject({ matches: false, difference: { tick: unchanged.round.ticks } });
    expect(unchanged.round.ticks % 60).not.toBe(0);
  } finally {
    SCROLLS.wisdom.growth = growth;
  }
});

test('a frame that is drawn differently is reported apart, and the replay still matches', async () => {
  const result = await replay(copyOf('wisdom', (text) => text.replaceAll('181818', '202020')));
  expect(result).toMatchObject({ matches: true, difference: undefined, drawingDifference: { tick: 0 } });
});

test('the intents decide a replay, and only --from-samples reads the samples', async () => {
  const deaf = copyOf('mines-win', (text) => text.replaceAll('"farCm":15', '"farCm":3'));
  expect(await replay(deaf)).toMatchObject({ matches: true, outcome: 'won' });
  expect(await replay(deaf, { fromSamples: true })).toMatchObject({ matches: false, outcome: 'playing', score: 0 });
});

test('a file that is cut off in mid-line replays as far as it goes, and says so', async () => {
  const cut = copyOf('dragon-win', (text) => text.slice(0, text.indexOf('{"tick":120,"checkpoint"') + 30));
  const result = await replay(cut);
  expect(result).toMatchObject({ matches: true, cutOff: true, outcome: 'playing', checkpoints: 2 });
  expect(result.ticks).toBeGreaterThan(110);
});

test('a recording that Windows saved again, with blank lines, reads as a clean one', async () => {
  const path = copyOf('mines-win', (text) => Buffer.from(`\ufeff\r\n${text.replaceAll('\n', '\r\n\r\n')}`, 'utf16le'));
  expect(await replay(path)).toEqual(await replay(fixture('mines-win.jsonl')));
});

describe('a bad recording is refused with its line, the cause and a remedy', () => {
  const onLine3 = (line: string) => (text: string) => text.split('\n').toSpliced(2, 0, line).join('\n');
  test.each([
    ['empty', () => '', /is not a pixelrig recording: it is empty/],
    ['a sensor log', () => 'Distance: 61\n', /is not a pixelrig recording.*pixelrig trace/],
    ['newer', (text) => text.replace('"version":1', '"version":3'), /version 3, newer .* Update pixelrig/],
    ['an unknown game', (text) => text.replace('"dragon"', '"chess"'), /no game called "chess"/],
    ['impossible options', (text) => text.replace('"width":10', '"width":9999'), /in its header: --width cannot be/],
    ['a bad seed', (text) => text.replace('"seed":1', '"seed":-1'), /line 1: seed is wrong/],
    ['junk', onLine3('oops'), /line 3: this is not a JSON object\. Mend that line/],
    ['a bad intent', onLine3('{"tick":0,"from":"keys","intent":{"type":"fly"}}'), /line 3: intent\.type is wrong/],
    [
      'a tick years away',
      onLine3('{"tick":9999999999,"from":"keys","intent":{"type":"act"}}'),
      /line 3: tick 9999999999/,
    ],
  ])('%s', async (_, change, message) => {
    const error = await replay(copyOf('wisdom', change)).catch((thrown) => thrown);
    expect([error.name, error.message]).toEqual(['InputError', expect.stringMatching(message)]);
  });
});

test('the pictures of a replay last as long as the game and then hold the last one, unless time runs out', async () => {
  const opened = await openRecording(fixture('dragon-loss.jsonl'));
  const ticksWithin = (seconds) => [...picturesOf(opened.start(), seconds)].reduce((sum, { ticks }) => sum + ticks, 0);
  expect([ticksWithin(60), ticksWithin(0.5)]).toEqual([opened.check().ticks + 150, 30]);
});
