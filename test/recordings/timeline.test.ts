import { utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { DEFAULT_STICK } from '../../src/core/sample.ts';
import { Round } from '../../src/engine/round.ts';
import { watchOwnCode } from '../../src/recordings/own-code.ts';
import { Recorder } from '../../src/recordings/recorder.ts';
import { RecordingTimeline } from '../../src/recordings/recording-timeline.ts';
import { openRecording } from '../../src/recordings/replay.ts';
import { loadRig } from '../../src/rig-file/rig-file.ts';
import { createVirtualBoard, findWaves, replay, replayTrace, script } from '../../src/testing.ts';
import { parseLog } from '../../src/traces/log/parse.ts';
import { findMoves } from '../../src/traces/moves.ts';
import { fixture } from '../regression/traces.ts';
import { scratchFolder } from '../support/cli.ts';

const gameWith = (start, step, draw = () => {}) => ({
  id: 'own',
  title: 'Own',
  start: () => ({ outcome: 'playing', score: 0, ...start() }),
  step,
  draw,
});
const idle = gameWith(
  () => ({}),
  () => {},
);
const timelineOf = async (recording, options = {}) => new RecordingTimeline(await openRecording(recording, options));

/** A recording of a game that gets no input, made with no board. */
function recordingOf(game, ticks) {
  const matrix = { width: 8, height: 8 };
  const round = new Round({ game, options: {}, seed: 0, matrix });
  const rig = { name: 'Rig', matrix };
  const recorder = new Recorder(round, { game: game.id, options: {}, seed: 0, piloted: false, rig, calibration: {} });
  while (round.ticks < ticks) {
    round.tick([]);
    recorder.ticked([], []);
  }
  return recorder.text();
}

test('the timeline numbers the waves, and marks near misses and cues', async () => {
  const game = { ...idle, step: (_, { intents, cue }) => intents.some(({ wave }) => wave) && cue('ding', 2) };
  const gestures = script().wave().wait(0.5).hand(19).wait(0.4).hand(null).wait(0.5).wave();
  const { recording } = await replayTrace({ game, script: gestures });
  const { marks } = (await timelineOf(recording, { game })).overview;
  expect(marks.map(({ kind, text }) => `${kind}: ${text}`)).toEqual([
    'intent: wave 1',
    'cue: cue ding 2',
    'intent: hand away',
    expect.stringMatching(/^miss: no wave at 1[89]\.\d cm: too far$/),
    'intent: wave 2',
    'cue: cue ding 2',
    'intent: hand away',
  ]);
});

describe('a log that is saved from a mark to the next event', () => {
  const recordings = {
    'of version 1': async () => [fixture('mines-win.jsonl')],
    'with a noisy sensor': async () => [fixture('noisy-sensor.jsonl')],
    'with quick pings': async () => {
      const gestures = script().wave().wave().push('left').push('up').wave().push('up');
      return [(await replayTrace({ game: idle, script: gestures })).recording, { game: idle }];
    },
  };
  test.each(Object.keys(recordings))('holds that wave or move, in a recording %s', async (name) => {
    const timeline = await timelineOf(...(await recordings[name]()));
    const { marks, ticks } = timeline.overview;
    const isMove = ({ text }) => /^move \w+$/.test(text);
    const saved = (from, kind) => {
      const to = marks.find(({ tick }) => tick > from)?.tick ?? ticks;
      return { to, log: parseLog(timeline.log(from, to).text, 'log', { kind }) };
    };
    const waves = marks.filter(({ text }) => text.startsWith('wave')).slice(0, 3);
    expect(waves.map(({ tick }) => findWaves(saved(tick, 'distance').log).length)).toEqual([1, 1, 1]);
    const moves = marks.filter(isMove);
    expect(moves.length).toBeGreaterThan(2);
    for (const { tick: from } of moves.slice(0, 3)) {
      const { to, log } = saved(from, 'joystick');
      const selected = moves.filter(({ tick }) => tick >= from && tick <= to).map(({ text }) => text);
      const found = Array.from(findMoves(log, DEFAULT_STICK).events, ({ direction }) => `move ${direction}`);
      // The lead-in goes back to where the stick rested, which may be before an earlier move.
      expect(found.slice(-selected.length)).toEqual(selected);
    }
  });

  test('says so if it holds nothing, and then starts where it was asked to', async () => {
    const timeline = await timelineOf(fixture('mines-win.jsonl'));
    const { tick } = timeline.overview.marks.find(({ text }) => text === 'wave 1');
    expect(timeline.log(tick + 1, tick + 6).warnings).toEqual(['It holds 0 waves and 0 moves.']);
  });
});

describe('a difference in one cell of a long value names the cell', () => {
  const cells = (value, blank) => Array.from({ length: 64 }, (_, i) => (i === 29 ? value : blank));
  const rows = (list) => Array.from({ length: 8 }, (_, y) => list.slice(8 * y, 8 * y + 8));
  test.each([
    ['rows', (value) => rows(cells(value, 0)), 'grid[3][5]', '1', '2'],
    ['a typed array', (value) => Uint8Array.from(cells(value, 0)), 'grid[29]', '1', '2'],
    ['objects', (value) => cells({ age: value }, { age: 0 }), 'grid[29].age', '1', '2'],
    ['a text', (value) => cells(value, 0).join(''), 'grid[29]', '"1"', '"2"'],
    ['a text with commas', (value) => cells(value, -1).join(), 'grid[29]', '"1"', '"2"'],
    ['a list that has grown', (value) => Array(62 + value).fill(7), 'grid[63]', null, '7'],
  ])('of %s', async (_, gridOf, path, recorded, replayed) => {
    const game = (value) =>
      gameWith(
        () => ({ grid: gridOf(0) }),
        (state, { count }) => {
          state.grid = gridOf(count < 30 ? 0 : count < 90 ? 9 : value);
        },
      );
    const { difference } = await replay(recordingOf(game(1), 150), { game: game(2) });
    expect(difference).toMatchObject({ tick: 120, lastSameTick: 60, fields: [{ path, recorded, replayed }] });
  });

  test('unless the value changed too much to be kept, and an old text is never shown for it', async () => {
    const game = (last) =>
      gameWith(
        () => ({ noise: [] }),
        (state, { count }) => {
          if (count % 60 === 0)
            state.noise = Array(9000)
              .fill(1000 + count)
              .fill(count === 600 ? last : count, -1);
        },
      );
    const recording = recordingOf(game(1), 660);
    expect(recording.length).toBeLessThan(300_000);
    const digest = expect.stringMatching(/^a list of 9000 \(digest/);
    const { fields } = (await replay(recording, { game: game(2) })).difference;
    expect(fields).toEqual([{ path: 'noise', recorded: digest, replayed: digest }]);
  });
});

test.each(['uno-max7219', 'uno-ht16k33'])('a recording made on %s is drawn as that rig showed it', async (name) => {
  const rig = await loadRig(fileURLToPath(new URL(`../../rigs/${name}.yaml`, import.meta.url)));
  const run = await replayTrace({ game: 'dragon', board: createVirtualBoard({ rig }), seconds: 1.5 });
  const lit = ({ pixels }) =>
    Array.from(pixels, (colour) => (colour >> 16 ? 2 : 0) + (colour & 0xffff ? 1 : 0)).join('');
  const shown = new Set(run.frames.map(lit));
  const opened = await openRecording(run.recording);
  const timeline = new RecordingTimeline(opened);
  const pictures = [20, 40, 60, 80].map((tick) => lit(timeline.viewAt(tick).leds));
  expect(pictures.filter((picture) => !shown.has(picture))).toEqual([]);

  const asOf11 = run.recording.replace(/,"colours":\d/, '');
  expect(lit((await timelineOf(asOf11)).ledsAt(40))).not.toBe(pictures[1]);
  expect(lit((await timelineOf(asOf11, { rig })).ledsAt(40))).toBe(pictures[1]);
});

test("once pixelrig's own code has been edited, the timeline gives no verdict and no test", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'rules.ts'), '');
  const timeline = new RecordingTimeline(
    await openRecording(fixture('mines-loss.jsonl')),
    false,
    watchOwnCode([folder]),
  );
  expect(await timeline.reload()).toBe(timeline);
  utimesSync(join(folder, 'rules.ts'), 1, 1);
  await expect(timeline.reload()).rejects.toThrow('has been edited');
  await expect(timeline.test()).rejects.toThrow('has been edited');
});
