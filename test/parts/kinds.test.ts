// Adds kinds and a board to the two tables, as docs/adding-a-part.md says to, and sees that nothing else is needed.

import { afterAll, beforeAll, expect, it } from 'vitest';
import { createFrame } from '../../src/core/frame.ts';
import { passed } from '../../src/parts/check-result.ts';
import { calibrationOf, KINDS } from '../../src/parts/kinds.ts';
import { toLeds } from '../../src/parts/leds.ts';
import { GROUND } from '../../src/parts/wiring.ts';
import { analogPin, named, section } from '../../src/rig/fields.ts';
import { analogPins, pinName } from '../../src/rig/profiles/profile.ts';
import { PROFILES } from '../../src/rig/profiles/profiles.ts';
import { UNO } from '../../src/rig/profiles/uno.ts';
import { NO_MATRIX } from '../../src/rig/rig.ts';
import { wiringPicture } from '../../src/rig-file/picture/picture.ts';
import { parseRig, rigFrom } from '../../src/rig-file/rig-file.ts';
import { rigText } from '../../src/rig-file/rig-text.ts';
import { doctor } from '../../src/setup/doctor/doctor.ts';
import { builtRig } from '../setup/builder.ts';

const art = { height: 20, shapes: [], captions: [] };

/** Knobs that the user names. Each reports its reading as a stick's. */
const KNOBS = {
  section: 'knobs',
  keys: {
    schema: (board) => named(section({ pin: analogPin(board, 'A knob') })),
    build: (spec) => spec,
    write: (knobs, board) =>
      Object.fromEntries(Object.keys(knobs).map((name) => [name, { pin: pinName(board, knobs[name].pin) }])),
  },
  find: (rig) => rig.knobs,
  pins: (knobs) => Object.keys(knobs).map((name) => ({ keys: [name, 'pin'], pin: knobs[name].pin })),
  controls: (knobs) => ({ inputs: Object.fromEntries(Object.keys(knobs).map((name) => [name, 'analog'])) }),
  driver: {
    start: ({ knobs }, { readAnalog, report }) =>
      readAnalog(knobs.volume.pin, (x) => report({ type: 'stick', x, y: 0 })),
  },
  twin: ({ knobs }, breadboard) => breadboard.driveAnalog(knobs.volume.pin, () => 700),
  wiring: async () => ({
    components: ({ volume }) => [{ name: 'Knob', terminals: [{ label: 'Wiper', to: volume.pin }, GROUND], art }],
  }),
  doctor: async () => ({
    check: async (inspection) => passed(`It reads ${(await inspection.observe('stick', 100)).at(-1).x}.`),
  }),
};

/** A display on the I²C bus, with one bit for each pixel. */
const SIGN = {
  section: 'matrix',
  variant: 'led-sign',
  keys: {
    schema: () => section({}),
    build: () => ({ ...NO_MATRIX, kind: 'led-sign', width: 8, height: 1, ledCount: 8 }),
    write: () => ({ kind: 'led-sign' }),
  },
  find: ({ matrix }) => (matrix.kind === 'led-sign' ? matrix : undefined),
  pins: (_, { i2c }) => [i2c.sda, i2c.scl].map((pin) => ({ keys: [], pin, bus: 'i2c' })),
  encoding: { encode: (_, { pixels }) => ({ bytes: Uint8Array.from(pixels, Math.sign) }) },
};

const WIDE = {
  ...UNO,
  id: 'wide-uno',
  name: 'Wide',
  pins: [...UNO.pins.slice(0, 14), ...analogPins(10, 6)],
  maxLeds: 100,
};

const [kinds, profiles]: unknown[][] = [KINDS as [], PROFILES as []];
beforeAll(() => void [kinds.push(KNOBS, SIGN), profiles.push(WIDE)]);
afterAll(() => void [kinds.splice(-2), profiles.pop()]);

it('a new kind is read, checked and written like any other', () => {
  const rig = rigFrom({ knobs: { volume: { pin: 'A2' } }, matrix: { kind: 'LED sign' } });
  expect(rig).toMatchObject({ name: 'Uno with 8×1 LEDs', knobs: { volume: { pin: 16 } } });
  expect(parseRig(rigText(rig), 'saved.yaml')).toEqual(rig);
  const refusing = (lines) => () => parseRig(`version: 1\n${lines}`, 'my.yaml');
  expect(refusing('knobs:\n  volume: {pin: D3}')).toThrow('line 3: knobs.volume.pin cannot be "D3". A knob needs');
  expect(refusing('knobs: 3')).toThrow('line 2: knobs cannot be "3". Put each name');
  expect(refusing('matrix: {kind: led-sign}\nknobs:\n  volume: {pin: A4}')).toThrow(
    'line 4: A4 is used twice, by matrix (on the I²C bus) and knobs.volume.pin. Move one of them to a free pin, such as A0.',
  );
});

it('a new kind is wired to the virtual board, read through the link, checked by doctor and drawn', async () => {
  const rig = rigFrom({ knobs: { volume: { pin: 'A2' } } });
  const { run, found } = builtRig(rig);
  const { checks } = await run(doctor(async () => found, rig, {}));
  expect(checks.find(({ name }) => name === 'knobs')).toMatchObject({ ok: true, detail: 'It reads 700.' });
  expect(await wiringPicture(rig)).toContain('Knob: Wiper to A2, GND to GND.');
});

it("a new kind's named inputs stand beside those of `inputs`", () => {
  const rig = rigFrom({ inputs: { fire: { kind: 'button', pin: 'D4' } }, knobs: { volume: { pin: 'A2' } } });
  expect(calibrationOf(rig).inputs).toEqual({ fire: 'button', volume: 'analog' });
});

it('a new display encodes its own frames', () => {
  const { matrix } = rigFrom({ matrix: { kind: 'led-sign' } });
  const frame = createFrame(matrix);
  frame.pixels[2] = 0xff8000;
  expect([...toLeds(matrix, frame, 1).bytes]).toEqual([0, 0, 1, 0, 0, 0, 0, 0]);
});

it('a new board brings its own pins and LED limit', () => {
  const board = 'wide-uno';
  const rig = rigFrom({ board, joystick: { xPin: 'A8', yPin: 'A9' } });
  expect(rig).toMatchObject({ name: 'Wide', board, joystick: { xPin: 22, yPin: 23 } });
  expect(parseRig(rigText(rig), 'saved.yaml')).toEqual(rig);
  expect(() => rigFrom({ board, button: { pin: 'A8' } })).toThrow('Choose from D2 to D13 or A0 to A5');
  expect(() => rigFrom({ joystick: { xPin: 'A8' } })).toThrow('choose from A0 to A5');
  expect(() => rigFrom({ board, matrix: { width: 16, height: 16 } })).toThrow('the Wide has memory for 100');
});
