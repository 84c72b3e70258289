import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { Escaped, Stopped } from '../../../src/core/prompts.ts';
import { probe } from '../../../src/parts/accessories/pin-twins.ts';
import { rigFrom } from '../../../src/rig-file/rig-file.ts';
import { calibrate } from '../../../src/setup/calibrate/calibrate.ts';
import { useHome } from '../../store/home.ts';
import { builder, builtRig, inTurn, once } from '../builder.ts';

let [home, unfinished] = ['', ''];
beforeEach(() => {
  home = useHome();
  unfinished = join(home, 'rig.unfinished.json');
});

const FULL_TRAVEL = { x: { min: 0, centre: 512, max: 1023 }, y: { min: 0, centre: 512, max: 1023 } };
const MATRIX = { width: 8, height: 8, leastLevel: 1 };
const USUAL = { matrix: MATRIX, joystick: FULL_TRAVEL, button: {}, sensor: {}, buzzer: {} };

/** Calibrates a rig that differs from the default wiring by `changes`, although the user says that it does not. */
function calibrating(changes, says = []) {
  const truth = rigFrom({ ...USUAL, ...changes });
  const { board, run, found } = builtRig(truth);
  const user = builder(board, { says });
  const timesAsked = (pattern) => [...user.questions, ...user.gestures].filter((one) => pattern.test(one)).length;
  return { truth, board, user, timesAsked, rig: run(calibrate(found, user)) };
}

describe('a wrong pin', () => {
  it('of the matrix is changed where the dark matrix shows it, and nothing else is asked again', async () => {
    const says = [
      [/What now/, 'Change its pins'],
      [/matrix's DIN/, '5'],
    ];
    const { rig, truth, timesAsked } = calibrating({ matrix: { ...MATRIX, pin: 'D5' } }, says);
    expect([await rig, timesAsked(/How is the rig wired/)]).toEqual([truth, 1]);
  });

  it('may be changed to that of a later part, whose own is then asked for', async () => {
    const says = [
      [/What now/, 'Change its pins'],
      [/matrix's DIN/, 'D11'],
      [/Which pin is the buzzer/, 'D6'],
    ];
    const { rig, truth } = calibrating({ matrix: { ...MATRIX, pin: 'D11' }, buzzer: { pin: 'D6' } }, says);
    expect(await rig).toEqual(truth);
  });

  it('of the stick is found by moving it', async () => {
    const joystick = { ...FULL_TRAVEL, xPin: 'A2', yPin: 'A3' };
    const { rig, truth } = calibrating({ joystick }, [[/What now/, 'Change its pins']]);
    expect(await rig).toEqual(truth);
  });

  it("is seen before it is driven, if the sensor's Trig and Echo are swapped", async () => {
    const { rig, truth, board } = calibrating({ sensor: { triggerPin: 'D8', echoPin: 'D7' } }, [
      [/look swapped/, true],
    ]);
    const echo = board.wire(probe(7));
    expect([await rig, echo.history().some(({ driven }) => driven)]).toEqual([truth, false]);
  });

  it('costs none of the answers about that part', async () => {
    const says = [
      [once(/How is the matrix powered/), 'Go back'],
      [/What now/, 'Change its pins'],
      [/matrix's DIN/, ''],
    ];
    const { rig, truth, timesAsked } = calibrating({}, says);
    expect([await rig, timesAsked(/What colours|What size|glow/)]).toEqual([truth, 3]);
  });
});

describe('going back', () => {
  it('mends the last answer, and asks no earlier question again', async () => {
    const says = [
      [once(/What size/), '16×16'],
      [once(/Two LEDs/), inTurn(new Escaped())],
      [/What now/, 'Go back one'],
    ];
    const { rig, truth, timesAsked } = calibrating({}, says);
    expect([await rig, timesAsked(/What colours/), timesAsked(/What size/)]).toEqual([truth, 1, 2]);
  });

  it('leads into the part before, also where that was a gesture', async () => {
    const says = [
      [once(/did you hear/), 'Go back'],
      [/What now/, 'Go back one'],
    ];
    const { rig, truth, timesAsked } = calibrating({}, says);
    expect([await rig, timesAsked(/hand over/), timesAsked(/powered/)]).toEqual([truth, 2, 1]);
  });
});

it('keeps the settings of a part that is skipped, and drops one that is left out', async () => {
  const says = [
    [/What colours|did you hear/, 'Go back'],
    [/What now/, inTurn('Skip the matrix', 'Leave the buzzer out')],
  ];
  expect(await calibrating({}, says).rig).toEqual(
    rigFrom({ ...USUAL, matrix: { width: 16, height: 16, serpentine: true, leastLevel: 3 }, buzzer: undefined }),
  );
});

describe('a calibration that was stopped', () => {
  const stopAt = (question) =>
    expect(calibrating({}, [[question, inTurn(new Stopped())]]).rig).rejects.toThrow('Stopped');

  it.each([
    [/glow/, 3],
    [/Push the stick/, 0],
  ])('at %s goes on from that question, and leaves no file of its own', async (question, questionsLeft) => {
    await stopAt(question);
    expect(JSON.parse(readFileSync(unfinished, 'utf8')).version).toBe(1);
    const { rig, truth, user } = calibrating({}, [[/earlier calibration stopped/, 'Go on']]);
    expect([await rig, user.questions.length, readdirSync(home)]).toEqual([truth, 1 + questionsLeft, ['rig.yaml']]);
  });

  it('can be started again', async () => {
    await stopAt(/glow/);
    const { rig, truth, timesAsked } = calibrating({}, [[/earlier calibration stopped/, 'Start again']]);
    expect([await rig, timesAsked(/What colours/)]).toEqual([truth, 1]);
  });

  it.each([
    ['cut short', (text) => text.slice(0, 100)],
    ['has a pin that no board has', (text) => text.replaceAll('D6', 'D99')],
    ['has an unknown part', (text) => text.replaceAll('buzzer', 'horn')],
  ])('is set aside if its file is %s', async (_, damage) => {
    await stopAt(/What colours/);
    writeFileSync(unfinished, damage(readFileSync(unfinished, 'utf8')));
    const { rig, truth, user } = calibrating({});
    expect([await rig, existsSync(`${unfinished}.damaged-1`)]).toEqual([truth, true]);
    expect(user.heard[0]).toContain('set aside');
  });

  it('by a newer pixelrig is left alone', async () => {
    writeFileSync(unfinished, '{ "version": 2 }');
    const { rig, truth } = calibrating({});
    expect([await rig, readFileSync(unfinished, 'utf8')]).toEqual([truth, '{ "version": 2 }']);
  });
});
