import { describe, expect, it } from 'vitest';
import { BoardError } from '../../../src/core/errors.ts';
import { rigFrom, shippedRig } from '../../../src/rig-file/rig-file.ts';
import { doctor } from '../../../src/setup/doctor/doctor.ts';
import { builder, builtRig } from '../builder.ts';

const PARTS = { matrix: { width: 8, height: 8 }, joystick: {}, button: {}, sensor: {}, buzzer: {} };
const rigWith = (changes) => rigFrom({ ...PARTS, ...changes });

/** `rig` is what the file says, and `truth` how it is built. With `alone`, there is nobody to ask. */
async function examined({
  rig = rigWith({}),
  truth = rig,
  faults = [],
  firmware = undefined,
  alone = false,
  virtual = false,
  ...person
} = {}) {
  const { board, run, found, asVirtual } = builtRig(truth, { firmware });
  for (const fault of faults) board.inject(fault);
  const prompts = builder(board, { ...person, says: person.says?.(board) });
  const diagnosis = await run(doctor(async () => (virtual ? asVirtual : found), rig, alone ? {} : { prompts }));
  const named = (ok) => diagnosis.checks.filter((check) => check.ok === ok).map(({ name }) => name);
  const said = Object.fromEntries(
    diagnosis.checks.map(({ name, detail, remedy }) => [name, `${detail} ${remedy ?? ''}`]),
  );
  return { ...diagnosis, virtualBoard: board, passed: named(true), failed: named(false), unchecked: named(null), said };
}

const ALL = ['port', 'firmware', 'link', 'matrix', 'stick', 'button', 'sensor', 'buzzer', 'power'];

describe('a sound rig', () => {
  it('passes every check with someone to help, and is left dark and silent', async () => {
    const { ok, passed, virtualBoard } = await examined({ rig: shippedRig(), stick: { x: [0, 790, 1023] } });
    expect([ok, passed]).toEqual([true, ALL]);
    expect([Math.max(...virtualBoard.ledBytes()), virtualBoard.hertz()]).toEqual([0, 0]);
  });

  it('with nobody to ask, passes only what software can sense', async () => {
    const { ok, passed, unchecked } = await examined({ alone: true, wallCm: 120 });
    expect([ok, passed]).toEqual([true, ['port', 'firmware', 'link', 'power']]);
    expect(unchecked).toEqual(['matrix', 'stick', 'button', 'sensor', 'buzzer']);
  });

  it('is not checked where it has no part, or the user skips one', async () => {
    const says = () => [[/Push the stick|button down/, 'Skip']];
    const { ok, passed, said } = await examined({ rig: rigFrom({ joystick: {}, button: {} }), says });
    expect([ok, passed]).toEqual([true, ['port', 'firmware', 'link']]);
    expect(said.link).toContain('No errors in a second of readings');
  });

  it('is called virtual if it is, and has its parts worked for it', async () => {
    const { board, passed, said } = await examined({ virtual: true, alone: true });
    expect([board, passed]).toEqual(['virtual', ALL]);
    expect(said.port).toContain('no real hardware');
  });
});

describe('one thing wrong fails one check, with its remedy', () => {
  const fault = (type, more = {}) => ({ faults: [{ type, ...more }] });
  const built = (changes) => ({ truth: rigWith(changes) });

  it.each([
    ['a busy port', fault('busy'), 'port', /in use.*Serial Monitor/],
    ['a forbidden port', fault('forbidden'), 'port', /dialout/],
    ['StandardFirmata', { firmware: 'standard' }, 'firmware', /StandardFirmata.*pixelrig flash/],
    ['a new Uno', { firmware: 'blink' }, 'firmware', /does not answer.*pixelrig flash/],
    ["node-pixel's firmware", { firmware: 'node-pixel' }, 'firmware', /no sound.*pixelrig flash/],
    ['a refused baud rate', fault('baud-refused'), 'link', /not at 500,000.*baudRate: 115200/],
    ['a garbled baud rate', fault('baud-garbled'), 'link', /115,200/],
    [
      'a spoilt byte',
      fault('flip-byte', { direction: 'to-board', index: 2000 }),
      'link',
      /Errors at 500,000 baud: 1\..*USB cable/,
    ],
    ['a wrong layout', built({ matrix: { width: 8, height: 8, serpentine: true } }), 'matrix', /pixelrig calibrate/],
    [
      'a wrong colour order',
      built({ matrix: { width: 8, height: 8, colourOrder: 'RGB' } }),
      'matrix',
      /pixelrig calibrate/,
    ],
    ['a matrix on another pin', built({ matrix: { width: 8, height: 8, pin: 5 } }), 'matrix', /stays dark.*D6/],
    ['an RGBW panel', { ...fault('rgbw-panel'), says: () => [[/red top row/, 'striped']] }, 'matrix', /RGBW/],
    [
      'an RGBW panel that is virtual',
      { ...fault('rgbw-panel'), virtual: true, alone: true },
      'matrix',
      /picture is wrong/,
    ],
    ['a loose stick wire', fault('loose-stick-wire'), 'stick', /x axis rests at 1022.*VRx on A0/],
    [
      'a loose stick wire, with nobody to ask',
      { ...fault('loose-stick-wire', { axis: 'y', reading: 0 }), alone: true },
      'stick',
      /VRy on A1/,
    ],
    [
      'a loose stick wire that rests mid-way',
      fault('loose-stick-wire', { reading: 400 }),
      'stick',
      /felt 2 of the 4 pushes.*VRx on A0/,
    ],
    ['a turned stick', { stick: { rotation: 270 } }, 'stick', /mounted at 270°, and the rig says 0°/],
    ['crossed stick wires', { stick: { crossed: true } }, 'stick', /mirror/],
    ['a stick with little travel', { stick: { y: [380, 512, 640] } }, 'stick', /less than the rig expects/],
    ['a button on another pin', built({ button: { pin: 4 } }), 'button', /no difference.*D2/],
    ['no echo', fault('no-echo'), 'sensor', /no echo.*Trig on D7, Echo on D8/],
    ['an echo pin stuck high', fault('echo-stuck-high'), 'sensor', /stuck high/],
    ['something parked over the sensor', { wallCm: 6, alone: true }, 'sensor', /6 cm away.*wall or ceiling/],
    ['a hand out of range', { handCm: 30 }, 'sensor', /30 cm, outside/],
    ['a buzzer on another pin', built({ buzzer: { pin: 3 } }), 'buzzer', /silent.*D11/],
    ['an active buzzer', built({ buzzer: { kind: 'active' } }), 'buzzer', /kind: active/],
    [
      'a buzzer that sounds on a low pin',
      { ...fault('active-low-buzzer'), rig: rigWith({ buzzer: { kind: 'active' } }) },
      'buzzer',
      /sounds at rest.*activeLow: true/,
    ],
    [
      'a virtual buzzer that heats on a low pin',
      { ...fault('active-low-buzzer'), virtual: true, alone: true },
      'buzzer',
      /heats at rest.*activeLow: true/,
    ],
    [
      'late echoes from a far wall',
      fault('far-wall', { distanceCm: 700 }),
      'sensor',
      /quick pings.*wall or ceiling.*sensor\.pingMs/,
    ],
    ['a brown-out', fault('brown-out'), 'power', /drew about 3\d\d mA.*supply of its own/],
    [
      'a brown-out on a 16×16, with nobody to ask',
      { ...fault('brown-out'), rig: shippedRig(), alone: true },
      'power',
      /brown-out/,
    ],
  ])('%s', async (_, setUp, name, words) => {
    const { ok, failed, said } = await examined(setUp);
    expect([ok, failed]).toEqual([false, [name]]);
    expect(said[name]).toMatch(words);
  });

  it('a button that is stuck down', async () => {
    const { failed, said } = await examined({ says: (board) => board.setPin(2, false) ?? [] });
    expect([failed, said.button]).toEqual([['button'], expect.stringContaining('short from D2 to GND')]);
  });
});

it('advises a wall or ceiling for a sensor that faces open space, and for no other', async () => {
  const rig = rigFrom({ sensor: {} });
  expect((await examined({ rig })).said.sensor).toContain('wall or ceiling');
  expect((await examined({ rig, wallCm: 200 })).said.sensor).not.toContain('wall or ceiling');
});

it('passes a sensor that faces a far wall once its pings are slow', async () => {
  const faults = [{ type: 'far-wall', distanceCm: 700 }];
  expect((await examined({ rig: rigFrom({ sensor: { pingMs: 60 } }), faults })).passed).toContain('sensor');
});

it('finds a button that was down before the board was opened, with nobody to ask', async () => {
  const rig = rigFrom({ button: {} });
  const { board, run, found } = builtRig(rig);
  board.setButton(true);
  const { checks } = await run(doctor(async () => found, rig, {}));
  expect(checks.filter(({ ok }) => ok === false)).toMatchObject([{ name: 'button' }]);
});

it.each(['no-echo', 'echo-stuck-high'])('never passes a sensor with %s when there is nobody to wave', async (type) => {
  expect((await examined({ faults: [{ type }], alone: true })).unchecked).toContain('sensor');
});

it("asks about the matrix's own supply, which the board cannot sense", async () => {
  const rig = rigFrom({ matrix: { width: 8, height: 8, supplyMilliamps: 2000 } });
  const seeing = (even) => examined({ rig, says: () => [[/even white/, even]] });
  expect((await seeing(true)).passed).toContain('power');
  expect((await seeing(false)).failed).toEqual(['power']);
  expect((await examined({ rig, alone: true })).unchecked).toContain('power');
});

it('blames the cable, and no part, once the board is unplugged', async () => {
  const pull = (board) => () => board.inject({ type: 'unplug' }) && 'Ready';
  const { passed, failed, said } = await examined({ says: (board) => [[/button down/, pull(board)]] });
  expect(passed).toEqual(ALL.slice(0, 5));
  for (const name of failed) expect(said[name]).toContain('The board was lost');
});

it('fails the port, and checks nothing else, when there is no board', async () => {
  const none = () => Promise.reject(new BoardError('No Uno was found.', 'Plug one in.'));
  const { ok, board, checks } = await doctor(none, shippedRig(), {});
  expect([ok, board, checks[0]]).toEqual([
    false,
    null,
    { name: 'port', ok: false, detail: 'No Uno was found.', remedy: 'Plug one in.' },
  ]);
  expect(checks.slice(1).map((check) => check.ok)).toEqual(new Array(8).fill(null));
});
