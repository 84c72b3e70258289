import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { Problem } from '../../../src/core/errors.ts';
import { frameToText } from '../../../src/core/frame-text.ts';
import { COLOUR_ORDERS } from '../../../src/parts/ws2812/keys.ts';
import { CHAIN_DIRECTIONS, CORNERS } from '../../../src/rig/layout.ts';
import { rigFrom, shippedRig } from '../../../src/rig-file/rig-file.ts';
import { calibrate } from '../../../src/setup/calibrate/calibrate.ts';
import { chooseRig, savedRigPath } from '../../../src/store/saved-rig.ts';
import { useHome } from '../../store/home.ts';
import { builder, builtRig, once, PUSHES } from '../builder.ts';

let home = '';
beforeEach(() => {
  home = useHome();
});

const ROUTES = CORNERS.flatMap((start) =>
  CHAIN_DIRECTIONS.flatMap((direction) => [false, true].map((serpentine) => ({ start, direction, serpentine }))),
);

/** Calibrates a rig that is built as `truth` says, starting from a file that knows only `base`. */
async function calibrated(
  truth,
  { base = shippedRig(), source = 'default', faults = [], firmware = undefined, ...person } = {},
) {
  const { board, run, found } = builtRig(truth, { firmware });
  for (const fault of faults) board.inject(fault);
  const user = builder(board, { ...person, says: person.saysOf?.(board) ?? person.says });
  const rig = await run(calibrate(found, user, { base: { rig: base, source } }));
  return { rig, board, heard: user.heard.join('\n'), questions: user.questions, gestures: user.gestures };
}

it('asks eight questions of the default rig, and sees two gestures by itself', async () => {
  const { questions, gestures } = await calibrated(shippedRig());
  expect([questions.length, gestures.length]).toEqual([8, 2]);
});

describe('the matrix', () => {
  const base = rigFrom({ matrix: { width: 16, height: 16 } });

  async function expectFound(keys, more = {}) {
    const truth = rigFrom({ matrix: { leastLevel: 1, ...keys } });
    const result = await calibrated(truth, { base, ...more });
    expect(result.rig.matrix).toEqual(truth.matrix);
    return result;
  }

  it.each(ROUTES)(
    'is found from $start along $direction, serpentine $serpentine, as sizes and colour orders vary',
    async (route) => {
      const sizes = [
        [8, 8],
        [16, 16],
        [32, 8],
        [8, 32],
        [5, 3],
        [12, 11],
      ];
      const shift = ROUTES.indexOf(route);
      for (const i of [0, 3]) {
        const colourOrder = COLOUR_ORDERS[(i + (shift >> 1)) % COLOUR_ORDERS.length];
        const [width, height] = sizes[(i + shift) % sizes.length];
        await expectFound({ width, height, colourOrder, ...route });
      }
    },
  );

  it.each([
    [2, 2],
    [10, 1],
    [1, 9],
    [64, 4],
  ])('is found at %i×%i', async (width, height) => {
    await expectFound({ width, height, start: 'bottom-right' });
  });

  it('takes seven questions for an 8×8, and is saved where later runs look', async () => {
    const { rig, questions } = await expectFound({ width: 8, height: 8 });
    expect(questions).toHaveLength(7);
    expect(rig.name).toBe('Uno with 8×8 LEDs');
    expect(await chooseRig()).toEqual({ rig, source: 'saved' });
  });

  it.each([
    { across: 2 },
    { down: 3, start: 'bottom-left' },
    { across: 2, down: 2, start: 'top-right', direction: 'columns' },
    { across: 2, down: 2, start: 'bottom-left', serpentine: true },
  ])('is found when made of tiles %j', async (tiles) => {
    const size = { width: 8 * (tiles.across ?? 1), height: 8 * (tiles.down ?? 1) };
    await expectFound({ ...size, tiles, start: 'bottom-right', serpentine: true }, { panel: { width: 8, height: 8 } });
  });

  it.each([
    [{ width: 8, height: 8 }, undefined],
    [{ width: 16, height: 16, serpentine: true }, undefined],
    [
      { width: 32, height: 16, tiles: { across: 2 }, supplyMilliamps: 4000 },
      { width: 16, height: 16 },
    ],
  ])('of WS2812B-V5s is found, with the least level at which they light: %j', async (keys, panel) => {
    await expectFound({ ...keys, leastLevel: 3 }, { faults: [{ type: 'ws2812b-v5' }], panel, says: [[/amps/, '4']] });
  });

  it('must have a supply at 512 LEDs', async () => {
    const keys = { width: 32, height: 16, supplyMilliamps: 2500 };
    expect((await expectFound(keys, { says: [[/amps/, '2,5 A']] })).heard).toContain('more than USB can power');
    await expect(expectFound(keys, { says: [[/amps/, '500 mA']] })).rejects.toThrow('need 597 mA or more');
  });

  it('never draws more than USB can spare from a 16×16 that is not known yet', async () => {
    await expectFound({ width: 16, height: 16 }, { faults: [{ type: 'brown-out', aboveMilliamps: 350 }] });
  });

  it("is found on node-pixel's own firmware, whose sensor is left as it was", async () => {
    const { rig, heard } = await calibrated(shippedRig('uno-8x8'), { firmware: 'node-pixel' });
    expect(rig).toMatchObject({
      matrix: { ...shippedRig('uno-8x8').matrix, leastLevel: 1 },
      sensor: shippedRig().sensor,
    });
    expect(heard).toContain('cannot read the distance sensor');
  });

  it('gets wiring advice if it stays dark', async () => {
    const elsewhere = rigFrom({ matrix: { width: 8, height: 8, pin: 'D5' }, buzzer: {} });
    await expect(calibrated(elsewhere)).rejects.toThrow(/stays dark.*D6 goes to the panel's DIN/);
  });

  it('is asked about again after a wrong answer spoils the test picture', async () => {
    const says = [
      [once(/What size/), '16×16'],
      [/What now/, 'Try again'],
    ];
    expect((await expectFound({ width: 8, height: 8 }, { says })).heard).toContain('fit no grid');
  });

  it('keeps a map that was written by hand, if it looks right', async () => {
    const truth = rigFrom({
      name: 'Mine',
      matrix: {
        map: [
          [4, 1, 3],
          [6, 2, 5],
        ],
        gamma: 2,
        leastLevel: 1,
        pin: 'A2',
      },
    });
    expect((await calibrated(truth, { base: truth, source: 'saved' })).rig).toEqual(truth);
  });
});

describe('the controls', () => {
  const base = rigFrom({ joystick: {}, sensor: {} });
  const [x, y] = [
    [12, 790, 1015],
    [30, 480, 990],
  ];
  const travel = ([min, centre, max]) => ({ min, centre, max });

  it.each([0, 90, 180, 270])('give the centre, range and rotation of a stick turned by %i°', async (rotation) => {
    const { rig } = await calibrated(base, { base, stick: { rotation, x, y } });
    expect(rig.joystick).toEqual({ xPin: 14, yPin: 15, calibration: { rotation, x: travel(x), y: travel(y) } });
  });

  it('read four separate pushes that wobble as they read a roll', async () => {
    const stickPath = [
      [0.3, -0.2],
      [0.2, -1],
      [0, 0],
      [1, 0.3],
      [0, 0],
      [-0.3, 1],
      ...Array(5).fill([0, 0]),
      [-1, 0],
      [0, 0],
    ];
    const { rig, gestures } = await calibrated(base, { base, stick: { rotation: 180, x, y }, stickPath });
    expect([rig.joystick.calibration, gestures.length]).toEqual([{ rotation: 180, x: travel(x), y: travel(y) }, 2]);
  });

  it.each([
    ['up down left right', /did not go round in order/],
    ['up down', /felt 2 of the 4 pushes.*VRx on A0/],
  ])('refuse the pushes %s', async (pushes, words) => {
    const stickPath = [...pushes.split(' ').map((way) => PUSHES[way]), [0, 0]];
    await expect(calibrated(base, { base, stickPath })).rejects.toThrow(words);
  });

  it("trade the stick's pins if its wires are crossed", async () => {
    const { rig } = await calibrated(base, { base, stick: { rotation: 90, crossed: true, x, y } });
    expect(rig.joystick).toEqual({ xPin: 15, yPin: 14, calibration: { rotation: 90, x: travel(x), y: travel(y) } });
  });

  it.each([
    [10, null, 15],
    [30, 200, 45],
    [20, 30, 24],
  ])('fit the wave to a hand at %i cm, before a wall at %s', async (handCm, wallCm, farCm) => {
    expect((await calibrated(base, { base, handCm, wallCm })).rig.sensor.wave).toEqual({ nearCm: 2, farCm });
  });

  it('name a loose wire and a silent sensor, and can go on without them', async () => {
    const faults = [{ type: 'loose-stick-wire', axis: 'y' }, { type: 'no-echo' }];
    const { rig, heard } = await calibrated(base, { base, faults, says: [[/What now/, 'out of the rig']] });
    expect(heard).toMatch(/no echo.*\n.*Trig on D7[\s\S]*y axis rests at 1022.*\n.*VRy on A1/);
    expect([rig.joystick, rig.sensor]).toEqual([undefined, undefined]);
  });

  it('keep the wave as it was when the hand cannot be told from the wall', async () => {
    const { rig, heard } = await calibrated(base, {
      base,
      handCm: 11,
      wallCm: 12,
      says: [[/What now/, 'as they are']],
    });
    expect(heard).toContain('11 cm with your hand there, and 12 cm without it');
    expect(rig.sensor).toEqual(base.sensor);
  });
});

describe('the buzzer', () => {
  const base = rigFrom({ buzzer: {}, joystick: {} });

  it.each([
    [{ kind: 'passive' }, 'bare'],
    [{ kind: 'active' }, undefined],
    [{ kind: 'passive', activeLow: true }, 'low level trigger'],
    [{ kind: 'active', activeLow: true }, undefined],
  ])('is found to be %j, and is silent and cold for the steps that follow', async (buzzer, buzzerLooks) => {
    const truth = rigFrom({ buzzer, joystick: {} });
    const atRest = [];
    const noteBuzzer = (board) => () => atRest.push([board.hertz(), board.heating()]) && 'done that';
    const { rig } = await calibrated(truth, {
      base,
      buzzerLooks,
      saysOf: (board) => [
        [/Push the/, noteBuzzer(board)],
        [/What now/, 'Skip'],
      ],
    });
    expect([rig.buzzer, atRest]).toEqual([truth.buzzer, [[0, false]]]);
  });

  it('loses an activeLow that is wrong', async () => {
    const [truth, base] = [false, true].map((activeLow) => rigFrom({ buzzer: { kind: 'active', activeLow } }));
    expect((await calibrated(truth, { base })).rig.buzzer).toEqual({ pin: 11, kind: 'active' });
  });

  it('gets wiring advice if it is silent, and can be left out', async () => {
    const { rig, heard } = await calibrated(rigFrom({ joystick: {} }), {
      base,
      says: [[/What now/, 'out of the rig']],
    });
    expect([rig.buzzer, heard]).toEqual([undefined, expect.stringMatching(/silent.*\n.*D11/)]);
  });
});

describe('an unplug', () => {
  const truth = rigFrom({ matrix: { width: 8, height: 8, leastLevel: 1 }, joystick: {} });

  /** The cable comes out as the user first answers `question`, and goes back in if they are `willing`. */
  function unpluggedAt(question, answer, willing) {
    const saysOf = (board) => {
      const mends = [];
      const plugIn = () => (willing ? (mends[0]() ?? 'Try again') : 'Stop');
      return [
        [once(question), () => mends.push(board.inject({ type: 'unplug' })) && answer],
        [/What now/, plugIn],
      ];
    };
    return calibrated(truth, { base: truth, saysOf });
  }

  it.each([
    ['the matrix', /What colour/, 'Nothing'],
    ['the stick', /Push the stick/, 'done that'],
  ])('is not blamed on %s, and the question is asked again once the board is back', async (_, question, answer) => {
    const { rig, heard } = await unpluggedAt(question, answer, true);
    expect(heard).toContain('The board was unplugged');
    expect(heard).not.toMatch(/DIN,|Check the wire/);
    expect(rig.matrix).toEqual(truth.matrix);
  });

  it('is the error if the user stops there, and no rig is saved', async () => {
    await expect(unpluggedAt(/What colour/, 'Nothing', false)).rejects.toThrow('The board was unplugged');
    expect(readdirSync(home)).toEqual(['rig.unfinished.json']);
  });
});

describe('an existing rig file', () => {
  const MINE = 'version: 1 # mine\n';

  it('is kept beside the new one', async () => {
    writeFileSync(savedRigPath(), MINE);
    expect((await calibrated(shippedRig('uno-8x8'))).heard).toContain('rig.yaml.old-1');
    expect(readFileSync(join(home, 'rig.yaml.old-1'), 'utf8')).toBe(MINE);
  });

  it('is untouched when the user breaks off, and the LEDs go dark', async () => {
    writeFileSync(savedRigPath(), MINE);
    const { board, run, found } = builtRig(shippedRig());
    const breakOff = () => Promise.reject(new Problem('Stopped.', ''));
    await expect(run(calibrate(found, builder(board, { says: [[/red top row/, breakOff]] })))).rejects.toThrow(
      'Stopped',
    );
    expect(readFileSync(savedRigPath(), 'utf8')).toBe(MINE);
    expect(Math.max(...board.ledBytes())).toBe(0);
  });
});

it('shows the file, and still gives the rig, when the disk refuses it', async () => {
  writeFileSync(join(home, 'file'), '');
  useHome(join(home, 'file', 'home'));
  const { rig, heard } = await calibrated(shippedRig('uno-8x8'));
  expect(rig.matrix.width).toBe(8);
  expect(heard).toMatch(/Cannot write.*Save these lines elsewhere[\s\S]*width: 8/);
});

it("on a virtual board, draws the LEDs, works the parts itself, and does not take the real rig's place", async () => {
  const { board, run, asVirtual } = builtRig(shippedRig('uno-8x8'));
  const [user, drawn] = [builder(board), []];
  const printLeds = (leds) => drawn.push(frameToText(leds));
  const rig = await run(calibrate(asVirtual, user, { printLeds }));
  expect(user.heard[1]).toContain('rehearsal');
  expect(drawn.at(-2)).toMatch(/^r{8}\n(g\.{7}\n){6}g\.{6}b$/);
  expect(rig.joystick.calibration.x).toEqual({ min: 0, centre: 512, max: 1023 });
  expect([existsSync(savedRigPath()), existsSync(join(home, 'virtual-rig.yaml'))]).toEqual([false, true]);
});
