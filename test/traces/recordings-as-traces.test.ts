import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { attachVirtual } from '../../src/attach/attach-virtual.ts';
import { DEFAULT_STICK } from '../../src/core/sample.ts';
import { driveParts } from '../../src/playback/drive-parts.ts';
import { recordSensors } from '../../src/recordings/record-sensors.ts';
import { rigFrom } from '../../src/rig-file/rig-file.ts';
import { createVirtualBoard, findWaves, readLog, replayTrace, script } from '../../src/testing.ts';
import { readLogs } from '../../src/traces/log.ts';
import { findMoves } from '../../src/traces/moves.ts';
import { stretchOf } from '../../src/traces/sensor-csv.ts';
import { fixture } from '../regression/traces.ts';
import { scratchFolder } from '../support/cli.ts';

const GESTURES = script().push('left').wave().push('up').press().wave(0.3).push('right');
const deeds = ({ intents }) => intents.filter(({ type }) => type !== 'waveEnd');
const waveTimes = ({ events }) => events.filter(({ intent }) => intent?.wave).map(({ tick }) => tick / 60);
const near = (times: number[]) => times.map((seconds) => expect.closeTo(seconds, 0.7));
const moves = (log) => Array.from(findMoves(log, DEFAULT_STICK).events, ({ direction }) => direction);

test('a hand recorded in one game drives another game, on a rig whose stick is turned', async () => {
  const first = await replayTrace({ game: 'mines', seed: 7, script: GESTURES });
  const rig = rigFrom({ matrix: { width: 8, height: 8 }, joystick: { rotation: 90 }, button: {}, sensor: {} });
  const second = await replayTrace({ game: 'mosaic', recording: first.recording, board: createVirtualBoard({ rig }) });
  expect(deeds(first)).toHaveLength(6);
  expect(deeds(second)).toEqual(deeds(first));
  expect(findWaves(await readLog(first.recording))).toEqual(near(waveTimes(first)));
});

test('a recording of version 1, with a noisy sensor, wins its game again as a trace', async () => {
  const log = await readLog(fixture('noisy-sensor.jsonl'));
  const options = { width: 5, height: 5, mines: 4 };
  const run = await replayTrace({ game: 'mines', seed: 2, options, distance: log, joystick: log });
  expect([run.outcome, run.score]).toEqual(['won', 21]);
  expect(waveTimes(run)).toHaveLength(findWaves(log).length);
});

async function recordGestures(gestures, { seconds, abortAt = Number.POSITIVE_INFINITY, rig = undefined }) {
  const path = join(scratchFolder(), 'log.csv');
  const board = createVirtualBoard({ rig });
  const attached = await attachVirtual(board, board.rig);
  const [notices, leaving] = [[], new AbortController()];
  driveParts({ script: gestures }, board);
  if (abortAt < seconds) board.clock.after(abortAt * 1000, () => leaving.abort());
  const options = {
    output: { path, overwrite: false },
    seconds,
    signal: leaving.signal,
    onNotice: (text) => notices.push(text),
  };
  const result = await board.clock.until(recordSensors(attached, options), 60_000);
  await attached.close();
  return { path, notices, ...result };
}

test('a log of the sensors reads back as both kinds, with nothing skipped, up to the moment of Ctrl-C', async () => {
  const { path, samples, seconds, lost } = await recordGestures(GESTURES, { seconds: 60, abortAt: 2.15 });
  const rows = readFileSync(path, 'utf8').trimEnd().split('\n');
  const times = rows.slice(1).map(Number.parseFloat);
  expect([rows[0], rows.length - 1, lost]).toEqual(['seconds,distance_cm,x,y,button', samples, false]);
  expect(times).toEqual(times.toSorted((a, b) => a - b));
  expect(times.at(-1)).toBeGreaterThan(seconds - 0.06);
  const log = await readLog(path);
  expect([findWaves(log).length, moves(log.joystick)]).toEqual([2, ['left', 'up', 'right']]);
  expect([log, log.joystick].map(({ skipped, warnings }) => [skipped.count, warnings])).toEqual([
    [0, []],
    [0, []],
  ]);
  expect(log.seconds.length + log.joystick.seconds.length).toBe(samples);
  expect(log.joystick.pressed).toContain(1);
});

test('a log keeps what came before an unplug, and goes on after it', async () => {
  const gestures = script().wave().fault({ type: 'unplug' }, 1).wait(6).wave().fault({ type: 'unplug' });
  const { path, notices, lost } = await recordGestures(gestures, { seconds: 10 });
  expect(findWaves(await readLog(path))).toHaveLength(2);
  expect([notices[0], notices[1], lost]).toEqual([expect.stringContaining('lost'), 'The board is back.', true]);
});

const MATRIX = { width: 8, height: 8 };
const inputsIn = (recording: string) =>
  recording
    .split('\n')
    .filter((line) => line.includes('"type":"input"'))
    .map((line) => JSON.parse(line).sample)
    .map(({ name, value }) => `${name} ${value.toFixed(1)}`);

test.each([
  ['every part', { joystick: {}, button: {}, sensor: {} }],
  ['no other part', {}],
])('named inputs on a rig with %s survive a log, a cut and a spreadsheet, and drive a game', async (_, parts) => {
  // The names are ones that the log reader knows as a distance and as an axis.
  const inputs = { range: { kind: 'analog', pin: 'A2' }, x: { kind: 'button', pin: 'D4' } };
  const rig = rigFrom({ matrix: MATRIX, ...parts, inputs });
  const gestures = script().input('range', 0.5).wait(1).input('x', true).wave().input('range', 1);
  const { path } = await recordGestures(gestures, { seconds: 2.5, rig });
  const { csv } = stretchOf(await readLogs(path), 1, 3);
  writeFileSync(path, csv.toString().replaceAll(',', ';').replaceAll('.', ','));
  const run = await replayTrace({ game: 'mines', recording: path });
  expect(inputsIn(run.recording).toSorted()).toEqual(['range 0.5', 'range 1.0', 'x 0.0', 'x 1.0']);
  expect(waveTimes(run)).toHaveLength('sensor' in parts ? 1 : 0);
  const again = await replayTrace({ game: 'mosaic', recording: run.recording });
  expect(inputsIn(again.recording)).toEqual(inputsIn(run.recording));
  const { distance, joystick } = await readLogs(path);
  expect([distance, joystick].flatMap((log) => [...(log?.skipped.lines ?? []), ...(log?.warnings ?? [])])).toEqual([]);
});

test("with no stick, the button's rows are not read as lost echoes, and its presses drive a game", async () => {
  const rig = rigFrom({ matrix: MATRIX, button: {}, sensor: {} });
  const { path } = await recordGestures(script().hand(60).wait(0.5).press().hand(8).wait(1), { seconds: 2, rig });
  const log = await readLog(path);
  expect(log.distancesCm.filter((cm, i) => log.seconds[i] > 0.6 && Number.isNaN(cm))).toHaveLength(0);
  const run = await replayTrace({ game: 'mines', recording: path, board: createVirtualBoard({ rig }) });
  expect(deeds(run).map(({ type }) => type)).toEqual(['mark', 'act']);
  expect(deeds(await replayTrace({ game: 'mines', recording: run.recording }))).toEqual(deeds(run));
});

test('a named input that is out of range is refused, with its line', async () => {
  const path = join(scratchFolder(), 'log.csv');
  writeFileSync(path, 'seconds,input:dial\n0.0000,0.5\n0.1000,512\n');
  await expect(readLogs(path)).rejects.toThrow('line 3: a named input must be from 0 to 1');
});
