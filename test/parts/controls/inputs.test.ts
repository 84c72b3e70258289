import { once } from 'node:events';
import { describe, expect, it, onTestFinished } from 'vitest';
import { attachVirtual } from '../../../src/attach/attach-virtual.ts';
import { openRig } from '../../../src/open-rig.ts';
import { GameLoop } from '../../../src/play/game-loop.ts';
import { parseRig, rigFrom } from '../../../src/rig-file/rig-file.ts';
import { rigText } from '../../../src/rig-file/rig-text.ts';
import { rigOn } from '../../../src/scripts/rig-on.ts';
import { createVirtualBoard, replay, replayTrace, script } from '../../../src/testing.ts';
import { scratchStore } from '../../support/set-up.ts';
import { BOARDS, checked, listenTo, refusing, roughBoard } from './fixture.ts';

const inputs = {
  dial: { kind: 'analog', pin: 'A3' },
  fire: { kind: 'button', pin: 'A2' },
  touch: { kind: 'button', pin: 'D12', activeHigh: true },
};

/** Keeps each new state of the inputs. It is won when `touch` is pressed. */
const watcher = {
  id: 'watcher',
  title: 'Watcher',
  live: true,
  start: () => ({ outcome: 'playing', score: 0, seen: [] }),
  step(state, { live }) {
    const { dial, fire, touch } = live.inputs;
    const now = `${dial.toFixed(2)} ${fire} ${touch}`;
    if (now !== state.seen.at(-1)) state.seen.push(now);
    if (touch) Object.assign(state, { outcome: 'won', score: Math.round(100 * dial) });
  },
  draw() {},
};

describe('named inputs', () => {
  it.each(Object.keys(BOARDS))('go from their pins to a game, and to its replay, on %s', async (name) => {
    const board = roughBoard({ joystick: {}, inputs }, BOARDS[name]);
    board.setInput('dial', 0.25);
    const steps = script().input('fire', true).wait(0.1).input('fire', false).wait(0.1);
    const run = await replayTrace({
      game: watcher,
      board,
      script: steps.input('dial', 1).wait(0.1).input('touch', true).wait(0.1),
    });
    expect(run.state.seen.slice(-5)).toEqual(['0.25 0 0', '0.25 1 0', '0.25 0 0', '1.00 0 0', '1.00 0 1']);
    for (const fromSamples of [false, true]) {
      expect(await replay(run.recording, { game: watcher, fromSamples })).toMatchObject({
        matches: true,
        state: run.state,
      });
    }
  });

  it("reach a script from the chip's pins, and its game starts with the dial where it was left", async () => {
    const board = roughBoard({ inputs });
    const rig = rigOn(await attachVirtual(board, board.rig));
    onTestFinished(() => rig.close());
    const samples = [];
    rig.on('sample', (sample) => samples.push(sample));
    board.setPin(17, 765);
    await board.clock.advance(150);
    expect(samples).toContainEqual({ type: 'input', name: 'dial', value: 0.75 });
    board.clock.after(200, () => board.setPin(12, true));
    expect(await board.clock.until(rig.play(watcher))).toMatchObject({ outcome: 'won', score: 75 });
  });

  it('are known to a game loop that starts long after the board, though they have not moved', async () => {
    const board = createVirtualBoard({ rig: rigFrom({ inputs }) });
    board.setInput('dial', 1);
    board.setInput('fire', 1);
    const attached = await attachVirtual(board, board.rig);
    await board.clock.advance(500);
    const run = new GameLoop({ board: attached, games: [watcher], seed: 0 });
    run.engine.launch({ game: watcher, options: {}, piloted: false });
    await board.clock.advance(50);
    run.stop();
    await attached.close();
    expect(run.engine.round?.state).toMatchObject({ seen: expect.arrayContaining(['1.00 1 0']) });
  });

  it('give their first values to a script that has just opened the rig', async () => {
    scratchStore();
    const board = createVirtualBoard({ rig: rigFrom({ inputs: { dial: inputs.dial } }) });
    board.setInput('dial', 1);
    const rig = await openRig({ board });
    onTestFinished(() => rig.close());
    expect(await once(rig, 'sample')).toEqual([{ type: 'input', name: 'dial', value: 1 }]);
  });

  it("ignore a dial's noise, and still reach both of its ends", async () => {
    const board = createVirtualBoard({ rig: rigFrom({ inputs: { dial: inputs.dial } }) });
    board.setPin(17, 500);
    const samples = await listenTo(board);
    for (const reading of [500, 502, 498, 501, 510, 7, 3, 5, 2, 1017, 1020, 1018]) {
      board.setPin(17, reading);
      await board.clock.advance(60);
    }
    expect(samples.map(({ value }) => value)).toEqual([0.489, 0.499, 0.003, 0, 0.998, 1]);
  });

  it('read back as they are written', () => {
    const rig = rigFrom({ inputs });
    expect(parseRig(rigText(rig), 'saved.yaml')).toEqual(rig);
  });

  it.each([
    ['dial: { kind: analog, pin: D4 }', /line 3: D4 cannot read an analog input.*such as A2/],
    ['fire: { kind: button, pin: D0 }', /line 3: D0 cannot read a button.*such as D4/],
    ['dial: { kind: analog, pin: A6 }', /line 3: inputs.dial.pin cannot be "A6"/],
    ['dial: { pin: A2 }', /line 3: inputs.dial.kind is missing. Choose analog or button/],
    ['dial: { kind: analog, pin: A2, activeHigh: true }', /line 3: .*only a button can be activeHigh/],
    ['my dial: { kind: analog, pin: A2 }', /line 3: An input cannot be named "my dial". Use up to 16 letters/],
    ['toString: { kind: analog, pin: A2 }', /line 3: An input cannot be named "toString"/],
    [
      'a: { kind: analog, pin: A2 }\n  b: { kind: button, pin: A2 }',
      /line 4: A2 is used twice, by inputs.a.pin and inputs.b/,
    ],
  ])('are refused in %j', (lines, words) => {
    expect(refusing(`inputs:\n  ${lines}`)).toThrow(words);
  });
});

describe("doctor's check of named inputs", () => {
  it('passes sound ones', async () => {
    expect(await checked('inputs', { inputs })).toMatchObject({
      ok: true,
      said: expect.stringMatching(/dial goes from 0 to 1, fire/),
    });
  });

  it.each([
    [{ dial: { kind: 'analog', pin: 'A4' } }, /dial goes only.*A3, 5V and GND/],
    [{ fire: { kind: 'button', pin: 'D3' } }, /press of fire made no difference.*A2/],
    [{ touch: { kind: 'button', pin: 'D12' } }, /touch reads as pressed.*take "activeHigh" out/],
  ])('fails when the truth is %j', async (change, words) => {
    const result = await checked('inputs', { inputs }, { truth: { inputs: { ...inputs, ...change } } });
    expect(result).toMatchObject({ ok: false, said: expect.stringMatching(words) });
  });
});
