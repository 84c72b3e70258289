import { beforeEach, describe, expect, it } from 'vitest';
import { probe } from '../../../src/parts/accessories/pin-twins.ts';
import { pinsInUse } from '../../../src/parts/kinds.ts';
import { profileOf } from '../../../src/rig/profiles/profiles.ts';
import { rigFrom } from '../../../src/rig-file/rig-file.ts';
import { calibrate } from '../../../src/setup/calibrate/calibrate.ts';
import { chooseRig } from '../../../src/store/saved-rig.ts';
import { createAvrBoard } from '../../../src/virtual/avr/avr-board.ts';
import { useHome } from '../../store/home.ts';
import { builder, builtRig, inTurn } from '../builder.ts';

beforeEach(() => void useHome());

const has = (...labels) => [/Which parts/, labels];
const FULL_TRAVEL = { x: { min: 0, centre: 512, max: 1023 }, y: { min: 0, centre: 512, max: 1023 } };

/** Calibrates with no rig file, on a board whose unwired pins float. The user has only the parts that they name. */
async function fromNothing(
  sections,
  says,
  { firmware = undefined, create = undefined, model = undefined, port = undefined, ...person } = {},
) {
  const truth = rigFrom(sections);
  const { board, run, found } = builtRig(truth, { firmware, create, model, port });
  board.inject({ type: 'floating-pins' });
  board.inject({ type: 'bouncing-contacts' });
  const probes = profileOf(truth).pins.map((_, pin) => board.wire(probe(pin)));
  const usual = [
    [/How is the rig wired/, 'other parts'],
    [/Which board/, profileOf(truth).name],
  ];
  const user = builder(board, { ...person, says: [...(typeof says === 'function' ? says(board) : says), ...usual] });
  const rig = await run(calibrate(found, user));
  const driven = probes.flatMap((pin, number) => (pin.history().some((signal) => signal.driven) ? number : []));
  return { rig, truth, driven, heard: user.heard.join('\n'), user };
}

describe('with no rig file, calibrate', () => {
  it('finds a whole rig that shares no pin with the default, and drives only the pins that it was told', async () => {
    const { rig, truth, driven } = await fromNothing(
      {
        matrix: { width: 8, height: 8, pin: 'D9', leastLevel: 1 },
        joystick: { xPin: 'A4', yPin: 'A2', ...FULL_TRAVEL },
        button: { pin: 'A5' },
        sensor: { pin: 'D12' },
        buzzer: { pin: 'D3' },
        inputs: { dial: { kind: 'analog', pin: 'A3' }, fire: { kind: 'button', pin: 'D6', activeHigh: true } },
      },
      [
        has('WS2812', 'thumb stick', 'switch', 'three pins', 'A buzzer', 'Dials'),
        [/Which pin/, inTurn('d9', '12', ' D3 ')],
        [/call this input/, inTurn('dial', 'fire')],
        [/What is/, inTurn('dial', 'A button')],
        [/another input/, inTurn(true, false)],
      ],
    );
    expect(rig).toEqual(truth);
    // The fast model does not show the sensor's short triggers on D12 as a signal.
    expect(driven).toEqual([3, 9]);
    expect(await chooseRig()).toEqual({ rig, source: 'saved' });
  });

  it('finds a stick and its button on the emulated chip, and drives no pin at all', async () => {
    const sections = { joystick: { xPin: 'A1', yPin: 'A3', ...FULL_TRAVEL }, button: { pin: 'D13' } };
    const says = [has('thumb', 'switch')];
    const { rig, truth, driven } = await fromNothing(sections, says, { create: createAvrBoard });
    expect([rig, driven]).toEqual([truth, []]);
  });

  it.each([
    ['pixelrig', true],
    ['pixelrig-1', false],
    ['node-pixel', false],
  ])('finds a pad on the %s firmware', async (firmware, activeHigh) => {
    const pad = { upPin: 'D12', downPin: 'A0', leftPin: 'D2', rightPin: 'D7', ...(activeHigh && { activeHigh }) };
    const { rig, truth } = await fromNothing({ pad }, [has('Four buttons')], { firmware });
    expect(rig).toEqual(truth);
  });

  it.each([
    ['A6', 'A7'],
    ['A0', 'A6'],
    ['A0', 'A1'],
  ])("finds a stick on a Nano's %s and %s, though its unwired analog pins follow the stick", async (xPin, yPin) => {
    const sections = { board: 'nano', joystick: { xPin, yPin, ...FULL_TRAVEL } };
    const { rig, truth } = await fromNothing(sections, [has('thumb')]);
    expect(rig).toEqual(truth);
  });

  it.each([
    ['mega', 'A9', 'D40'],
    ['leonardo', 'A4', 'D12'],
    ['uno-r4', 'A5', 'D3'],
  ])('finds the controls of a %s, and offers it no sensor or buzzer', async (model, yPin, pin) => {
    const sections = { board: 'firmata', joystick: { xPin: 'A2', yPin, ...FULL_TRAVEL }, button: { pin } };
    const says = [has('thumb', 'switch', 'sensor', 'buzzer'), [/Which board/, 'Another board']];
    const { rig, truth } = await fromNothing(sections, says, { model });
    expect(rig).toEqual(truth);
  });

  it('finds a stick that is turned, and rests far from the middle', async () => {
    const stick = { rotation: 90, x: [40, 790, 1000], y: [20, 480, 990] };
    const { rig } = await fromNothing({ joystick: { xPin: 'A5', yPin: 'A0' } }, [has('thumb')], { stick });
    expect(rig.joystick).toMatchObject({ xPin: 19, yPin: 14, calibration: { rotation: 90, x: { centre: 790 } } });
  });

  it('asks twelve questions where every pin differs, and sees four gestures by itself', async () => {
    const sections = {
      matrix: { width: 16, height: 16, serpentine: true, pin: 'D5', leastLevel: 1 },
      joystick: { xPin: 'A2', yPin: 'A3', ...FULL_TRAVEL },
      button: { pin: 'D4' },
      sensor: { triggerPin: 'D9', echoPin: 'D10' },
      buzzer: { pin: 'D3' },
    };
    const says = [
      [/Which parts/, 'as ticked'],
      [/Which pin/, inTurn('5', 'd9, d10', '3')],
    ];
    const { rig, truth, user } = await fromNothing(sections, says, { port: { vendorId: '2341', productId: '0043' } });
    expect([rig, user.questions.length, user.gestures.length]).toEqual([truth, 12, 4]);
  });

  it('takes the usual pins on Enter', async () => {
    const { rig, heard } = await fromNothing({ sensor: {} }, [has('four pins'), [/Which pins/, '']]);
    expect(heard).toContain("Which pins are the sensor's Trig and Echo on");
    expect(pinsInUse(rig).map(({ pin }) => pin)).toEqual([7, 8]);
  });

  it.each([
    ['D1', 'It cannot be on "D1"'],
    ['D7', 'It cannot be on "D7"'],
    ['B2', 'It cannot be on "B2"'],
    ['D3 D4', 'Give one pin'],
  ])('refuses %j as the pin of a buzzer, beside a sensor on D7', async (typed, cause) => {
    const says = [has('four pins', 'A buzzer'), [/Which pin/, inTurn('', typed)]];
    await expect(fromNothing({ sensor: {} }, says)).rejects.toThrow(
      new RegExp(`${cause}.* are D2, D3, D4, D5, D6, D9`),
    );
  });

  it('asks again if two parts would do one job', async () => {
    const { rig, heard } = await fromNothing({}, [[/Which parts/, inTurn(['thumb', 'Four buttons'], [])]]);
    expect([rig, heard]).toEqual([rigFrom({}), expect.stringContaining('only one joystick')]);
  });
});

it("with a rig file, calibrate's first answers are that file's parts and pins", async () => {
  const base = rigFrom({ pad: {}, sensor: { pin: 'D12', pingMs: 60 } });
  const { board, run, found } = builtRig(base);
  const says = [
    [/How is the rig wired/, 'other parts'],
    [/Which board/, 'Uno'],
    [/Which parts/, 'as ticked'],
    [/sensor's SIG/, ''],
  ];
  const user = builder(board, { says, wallCm: 100 });
  expect(await run(calibrate(found, user, { base: { rig: base, source: 'saved' } }))).toEqual(base);
});

describe('a control that is not found', () => {
  it('can have its pin typed, or be left out', async () => {
    const says = [
      has('thumb', 'switch'),
      [/What now/, inTurn('Go back', 'out of the rig', 'Type')],
      [/Which pin is the button/, 'D5'],
      [/pin high/, true],
    ];
    const { rig, heard } = await fromNothing({}, says);
    expect(heard).toContain('No free pin changed');
    expect(rig).toEqual(rigFrom({ button: { pin: 'D5', activeHigh: true } }));
  });

  it('is looked for again after two pins changed together', async () => {
    const says = (board) => [
      has('switch'),
      [/What now/, () => letGo(board)],
      [
        /button down/,
        () => {
          board.setButton(true);
          board.setPin(9, slips.shift());
          return 'Ready';
        },
      ],
    ];
    const slips = [false, undefined];
    function letGo(board) {
      board.setButton(false);
      board.setPin(9, undefined);
      return 'Try again';
    }
    const { rig, heard } = await fromNothing({ button: { pin: 'D4' } }, says);
    expect([rig.button, heard]).toEqual([{ pin: 4 }, expect.stringContaining('D4 and D9 changed together')]);
  });

  it('is explained if a stick has one wire on a digital pin', async () => {
    const says = (board) => {
      board.wire((breadboard) => breadboard.driveAnalog(5, () => breadboard.player.stick.x));
      board.setPin(14, true);
      return [has('thumb'), [/What now/, inTurn('Go back', 'out of the rig')]];
    };
    expect((await fromNothing({ joystick: {} }, says)).heard).toContain('D5 changed, but it is not an analog pin');
  });

  it("is explained if one of a pad's buttons is wired the other way", async () => {
    const says = (board) => {
      board.wire((breadboard) => breadboard.drive(9, () => breadboard.player.stick.x > 900));
      return [has('Four'), [/What now/, inTurn('Go back', 'out of the rig')]];
    };
    const { rig, heard } = await fromNothing({ pad: {} }, says);
    expect([rig.pad, heard]).toEqual([
      undefined,
      expect.stringContaining('D9 goes high when pressed, but the button before'),
    ]);
  });
});
