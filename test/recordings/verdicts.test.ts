import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { RED, setPixel } from '../../src/index.ts';
import { RecordingTimeline } from '../../src/recordings/recording-timeline.ts';
import { openRecording } from '../../src/recordings/replay.ts';
import { testFileOf } from '../../src/recordings/test-file.ts';
import { ledsOf } from '../../src/recordings/timeline-marks.ts';
import { rigFrom } from '../../src/rig-file/rig-file.ts';
import { createFrame, frameToText, replay, replayTrace, script } from '../../src/testing.ts';
import { fixture } from '../regression/traces.ts';
import { cli, scratchFolder } from '../support/cli.ts';

/** Each wave scores, and moves a piece that is never drawn. */
function counter({ stride = 1, breaksAt = -1 } = {}) {
  return {
    id: 'counter',
    title: 'Counter',
    start: () => ({ outcome: 'playing', score: 0, piece: { x: 0, y: 0 } }),
    step(state, { intents, play }) {
      if (!intents.some(({ type }) => type === 'act')) return;
      state.score++;
      state.piece.x += stride;
      play([{ hertz: 440, ticks: 5 }]);
    },
    draw(state, frame, tick) {
      if (tick === breaksAt) throw new Error('The brush broke');
      setPixel(frame, { x: state.score, y: 0 }, RED);
    },
  };
}

const playCounter = () => replayTrace({ game: counter(), script: script().wave().wait(1).wave().wait(1) });
const oldText = (name: string) => readFileSync(fixture(`${name}.jsonl`), 'utf8');

test('a run shows its state and its events, and its recording replays to the same ones', async () => {
  const run = await playCounter();
  const { tick } = run.events[0];
  expect(run.state).toEqual({ outcome: 'playing', score: 2, piece: { x: 2, y: 0 } });
  expect(run.events.slice(0, 3)).toEqual([
    { tick, type: 'intent', intent: { type: 'act', wave: true } },
    { tick, type: 'tone', hertz: 440, ticks: 5 },
    { tick, type: 'score', score: 1 },
  ]);
  const { state, events } = run;
  expect(await replay(run.recording, { game: counter() })).toMatchObject({ matches: true, state, events });
  const frame = createFrame({ width: 4, height: 1 });
  counter().draw(run.state, frame, 0);
  expect(frameToText(frame)).toBe('..R.');
});

test('with pictures, a game is judged by what a player would see, whatever its id and its state', async () => {
  const { recording, events } = await playCounter();
  const verdict = (changes) => replay(recording, { game: { ...counter({ stride: 2 }), ...changes }, pictures: true });
  expect(await verdict({ id: 'annas' })).toMatchObject({ matches: true });
  expect(await verdict({ draw() {} })).toMatchObject({
    matches: false,
    difference: { tick: 0, fields: [{ path: 'pixel 0,0', recorded: '#ff0000', replayed: '#000000' }] },
  });
  const late = await verdict({ step() {} });
  expect([late.difference.tick, late.report]).toEqual([events[0].tick + 1, expect.stringContaining('score was 1')]);
});

test('a replay names the field that differs, although the frames are the same', async () => {
  const run = await playCounter();
  const { difference, report } = await replay(run.recording, { game: counter({ stride: 2 }) });
  expect(difference).toMatchObject({
    tick: run.events[0].tick + 1,
    fields: [{ path: 'piece.x', recorded: '1', replayed: '2' }],
  });
  expect(difference.recorded.frame).toEqual(difference.replayed.frame);
  expect(report).toContain('piece.x was 1, and is now 2');
});

test('a replay from samples uses the rig that it is given, and names the intent that differs', async () => {
  const rigWith = (farCm: number) => rigFrom({ joystick: {}, button: {}, sensor: { wave: { nearCm: 2, farCm } } });
  const withRig = (farCm: number) => replay(fixture('mines-win.jsonl'), { fromSamples: true, rig: rigWith(farCm) });
  expect(await withRig(20)).toMatchObject({ matches: true, intentDifference: undefined });
  const deaf = await withRig(5);
  expect(deaf).toMatchObject({
    matches: false,
    intentDifference: { recorded: [{ type: 'act', wave: true }], replayed: [] },
  });
  expect(deaf.report).toContain('the rig made wave, and now makes nothing');
});

test('live controls and named inputs replay exactly, from their intents and from their samples', async () => {
  const game = {
    ...counter(),
    live: true,
    step(state, { live }) {
      state.piece.x += live.stick.x + (live.distanceCm ?? 0) + Number(live.button);
      state.piece.y = live.inputs.dial ?? 0;
    },
  };
  const gestures = script()
    .hand(21)
    .tilt(0.6, 0)
    .wait(0.5)
    .button(true)
    .input('dial', 0.25)
    .hand(33)
    .wait(0.3)
    .button(false);
  const run = await replayTrace({ game, script: gestures });
  expect(run.state.piece).toEqual({ x: expect.toSatisfy((x) => x > 1000), y: 0.25 });
  for (const fromSamples of [false, true]) {
    expect(await replay(run.recording, { game, fromSamples })).toMatchObject({
      matches: true,
      state: run.state,
      intentDifference: undefined,
    });
  }
  expect(() => script().input('dial', 512)).toThrow("A script's input cannot be 512");
});

describe('a replay that could not check the game does not pass', () => {
  const lines = oldText('mines-win').trimEnd().split('\n');
  test.each([
    ['only a header', lines.slice(0, 1), /before any play/],
    ['only the first checkpoint', lines.slice(0, 8), /before any play/],
    [
      'checkpoints that stop',
      lines.filter((line, i) => i < 200 || !line.includes('checkpoint')),
      /checkpoints stop at tick/,
    ],
    ['an error of the game', [...lines.slice(0, 2), '{"tick":9,"error":"Oops."}'], /threw "Oops." at tick 9/],
  ])('%s', async (_, kept, reason) => {
    expect(await replay(kept.join('\n'))).toMatchObject({ matches: false, unchecked: expect.stringMatching(reason) });
    const opened = await openRecording(kept.join('\n'));
    expect(() => testFileOf(opened, 'game.test.ts')).toThrow('No test was written');
  });

  test('a drawing that throws between two checkpoints', async () => {
    const { recording } = await playCounter();
    await expect(replay(recording, { game: counter({ breaksAt: 77 }) })).rejects.toThrow('The brush broke');
  });
});

test('replay warns of each flag that does nothing, and refuses to draw a huge matrix', async () => {
  const path = join(scratchFolder(), 'huge.jsonl');
  writeFileSync(path, oldText('wisdom').replace('"width":16,"height":16', '"width":512,"height":512'));
  const { status, stderr } = await cli(['replay', path, '--port', 'COM3', '--gif', `${path}.gif`]);
  expect([status, ...stderr.trimEnd().split('\n')]).toEqual([
    2,
    'Warning: --port does nothing without --show.',
    expect.stringContaining('has a matrix of 512 × 512'),
  ]);
});

describe('the timeline', () => {
  test.each(['mosaic-win', 'dragon-win'])(
    'shows each tick of %s as a replay reaches it, in any order',
    async (name) => {
      const opened = await openRecording(fixture(`${name}.jsonl`));
      const replayer = opened.start();
      const pictures = [ledsOf(replayer.round.draw())];
      while (replayer.advance()) pictures.push(ledsOf(replayer.round.draw()));
      const timeline = new RecordingTimeline(opened);
      expect(timeline.overview.ticks).toBe(pictures.length - 1);
      for (let jump = 0; jump < 60; jump++) {
        const tick = (jump * 101) % pictures.length;
        expect(timeline.viewAt(tick).leds, `tick ${tick}`).toEqual(pictures[tick]);
      }
      expect(timeline.viewAt(pictures.length - 1).outcome).toBe('won');
    },
  );

  test('shows a game whose state cannot be copied', async () => {
    const hidden = new WeakMap();
    const game = counter();
    const { step } = game;
    game.step = (state, tick) => {
      hidden.set(state, (hidden.get(state) ?? 0) + 1);
      state.piece.y = hidden.get(state);
      step(state, tick);
    };
    const { recording } = await replayTrace({ game, seconds: 4 });
    const { fields } = new RecordingTimeline(await openRecording(recording, { game })).viewAt(200);
    expect(fields).toContainEqual({ path: 'piece.y', text: '200', before: '199' });
  });

  test('shows a game that throws as far as it gets', async () => {
    const opened = await openRecording((await playCounter()).recording, { game: counter({ breaksAt: 77 }) });
    const { ticks, verdict, marks } = new RecordingTimeline(opened).overview;
    expect([ticks, verdict.mood, marks.at(-1).text]).toEqual([76, 'bad', expect.stringContaining('The brush broke')]);
  });
});
