import { describe, expect, it } from 'vitest';
import { parseRig, rigFrom } from '../../../src/rig-file/rig-file.ts';
import { rigText } from '../../../src/rig-file/rig-text.ts';
import { createVirtualBoard, replay, replayTrace, script } from '../../../src/testing.ts';
import { BOARDS, checked, listenTo, refusing, roughBoard } from './fixture.ts';

const movesOf = ({ intents }) => intents.map(({ direction, repeat }) => (repeat ? `${direction} again` : direction));
const play = (board, steps) => replayTrace({ game: 'mines', board, script: steps });

describe('a pad', () => {
  it.each(Object.keys(BOARDS))('gives one move for each bouncing press, on %s', async (name) => {
    const steps = script().push('up').push('right', 2).push('down').push('left');
    const run = await play(roughBoard({ pad: {} }, BOARDS[name]), steps);
    expect(movesOf(run)).toEqual(['up', 'right', 'right', 'down', 'left']);
    expect((await replay(run.recording, { fromSamples: true })).matches).toBe(true);
  });

  it("is read from the chip's own pins, at either level", async () => {
    for (const activeHigh of [false, true]) {
      const board = roughBoard({ pad: { upPin: 'A2', downPin: 'D13', leftPin: 'D2', rightPin: 'D8', activeHigh } });
      const samples = await listenTo(board);
      const readings = [];
      for (const pin of [16, 13, 2, 8]) {
        board.setPin(pin, activeHigh);
        await board.clock.advance(60);
        readings.push(`${samples.at(-1).x} ${samples.at(-1).y}`);
        board.setPin(pin, undefined);
      }
      expect(readings).toEqual(['512 0', '512 1023', '0 512', '1023 512']);
    }
  });

  it('turns at once when a second button goes down before the first is up', async () => {
    const steps = script().tilt(0, -1).wait(0.1).tilt(1, -1).wait(0.1).tilt(0, 0);
    expect(movesOf(await play(createVirtualBoard({ rig: rigFrom({ pad: {} }) }), steps))).toEqual(['up', 'right']);
  });

  it('repeats while it is held', async () => {
    const steps = script().tilt(-1, 0).wait(0.4).tilt(0, 0);
    expect(movesOf(await play(createVirtualBoard({ rig: rigFrom({ pad: {} }) }), steps))).toEqual([
      'left',
      'left again',
    ]);
  });

  it('has default pins, and reads back as it is written', () => {
    const rig = rigFrom({ pad: { activeHigh: true } });
    expect(rig.pad).toEqual({ upPin: 3, downPin: 4, leftPin: 5, rightPin: 9, activeHigh: true });
    expect(parseRig(rigText(rig), 'saved.yaml')).toEqual(rig);
  });

  it.each([
    ['joystick:\npad:', /line 3: .*both a pad and a joystick.*Remove one/],
    ['pad:\n  upPin: D4', /line 3: D4 is used twice, by pad.downPin \(its default\) and pad.upPin/],
    ['pad:\n  leftPin: D1', /line 3: pad.leftPin cannot be "D1".*USB link/],
  ])('is refused in %j', (lines, words) => {
    expect(refusing(lines)).toThrow(words);
  });
});

describe("doctor's check of a pad", () => {
  it('passes a sound one, and lists no stick', async () => {
    const { ok, names } = await checked('pad', { pad: {} });
    expect([ok, names.includes('stick')]).toEqual([true, false]);
  });

  it.each([
    [{ leftPin: 'D9', rightPin: 'D5' }, /press of right reads as left.*calibrate/],
    [{ downPin: 'D10' }, /press of down made no difference.*D4/],
    [{ activeHigh: true }, /reads as pressed when left alone.*activeHigh: true/],
  ])('fails one that is really wired as %j', async (pad, words) => {
    expect(await checked('pad', { pad: {} }, { truth: { pad } })).toMatchObject({
      ok: false,
      said: expect.stringMatching(words),
    });
  });
});
