import { describe, expect, it } from 'vitest';
import { GREEN, RED, YELLOW } from '../../../src/core/colour.ts';
import { createFrame, setPixel } from '../../../src/core/frame.ts';
import { frameToText } from '../../../src/core/frame-text.ts';
import { mines } from '../../../src/games/mines/game.ts';
import type { MinesState } from '../../../src/games/mines/state.ts';
import { GameLoop } from '../../../src/play/game-loop.ts';
import { loadRig, parseRig, rigFrom } from '../../../src/rig-file/rig-file.ts';
import { rigText } from '../../../src/rig-file/rig-text.ts';
import { calibrate } from '../../../src/setup/calibrate/calibrate.ts';
import { doctor } from '../../../src/setup/doctor/doctor.ts';
import { createAvrBoard } from '../../../src/virtual/avr/avr-board.ts';
import { createModelBoard } from '../../../src/virtual/model/model-board.ts';
import { builtRig } from '../../setup/builder.ts';
import { scratchStore } from '../../support/set-up.ts';
import { attach, moduleWatcher, speckles } from '../dot-matrix/fixture.ts';

const rigWith = (keys = {}) => rigFrom({ matrix: { kind: 'ht16k33', ...keys } });
const colours = (frame) => frameToText(frame).toUpperCase();
const ALL_COLOURS = [0, RED, GREEN, YELLOW];

describe("on the emulated chip's I²C bus", () => {
  /** A listener in the chip's place, which shares no code with the twin. Each entry is one transfer, in hex. */
  async function listenTo(keys) {
    const board = createAvrBoard({ rig: rigFrom({}) });
    const transfers = [];
    const write = (byte) => transfers.push(`${transfers.pop()}${byte.toString(16).padStart(2, '0')}`);
    board.wire((breadboard) => breadboard.joinI2c(0x70, { begin: () => transfers.push(''), write, read: () => 0 }));
    const rig = rigWith(keys);
    const { show } = await attach(board, rig);
    const frame = createFrame(rig.matrix);
    await show(frame);
    return { show, frame, taken: () => transfers.splice(0) };
  }

  it('starts the chip as its datasheet asks, and then sends only the rows that changed, green and then red', async () => {
    const { show, frame, taken } = await listenTo({ bicolour: true });
    // The oscillator, the memory cleared, the display on, and a duty of 4/16.
    expect(taken()).toEqual(['21', '00'.repeat(17), '81', 'e3']);
    setPixel(frame, { x: 0, y: 0 }, GREEN);
    setPixel(frame, { x: 1, y: 0 }, RED);
    setPixel(frame, { x: 7, y: 6 }, YELLOW);
    await show(frame);
    await show(frame);
    expect(taken()).toEqual(['000102', '0c8080']);
  });

  it.each([
    [{}, '0280'],
    [{ wrapColumns: false }, '0201'],
    [{ width: 16 }, '020100'],
  ])('puts the first column of %j where its backpack has it', async (keys, transfer) => {
    const { show, frame, taken } = await listenTo(keys);
    taken();
    setPixel(frame, { x: 0, y: 1 }, RED);
    await show(frame);
    expect(taken()).toEqual([transfer]);
  });

  it.each(['pixelrig', 'node-pixel'] as const)(
    'lights two backpacks on the %s hex, and darkens them on exit',
    async (firmware) => {
      const rig = rigWith({ width: 16, bicolour: true, address: [0x73, 0x70], rotation: [90, 180] });
      const board = createAvrBoard({ rig, firmware });
      const { show, close } = await attach(board);
      const picture = speckles(rig.matrix, 1, ALL_COLOURS);
      await show(picture);
      expect(colours(board.leds())).toBe(colours(picture));
      await close();
      expect(colours(board.leds())).not.toMatch(/\w/);
    },
  );
});

describe.each(['pixelrig', 'node-pixel'] as const)('on the %s firmware', (firmware) => {
  it.each(['reset', 'unplug'] as const)('the picture comes back after the %s fault', async (type) => {
    const board = createModelBoard({ rig: rigWith({ bicolour: true }), firmware });
    const { show, next } = await attach(board);
    const picture = speckles(board.rig.matrix, 1, ALL_COLOURS);
    await show(picture);
    const mend = board.inject({ type });
    await board.clock.advance(100);
    mend();
    await next('ready');
    await next('shown');
    expect(colours(board.leds())).toBe(colours(picture));
  });
});

it('shows Minesweeper in green and red', async () => {
  const board = createModelBoard({ rig: await loadRig('rigs/uno-ht16k33.yaml') });
  const run = new GameLoop({ board: await attach(board), games: [mines], seed: 1 });
  run.engine.launch({ game: mines, options: { level: 'fit' }, piloted: false, seed: 7 });
  run.press({ type: 'act' });
  await board.clock.advance(100);
  const { field, cells } = run.engine.round.state as MinesState;
  const layout = field.type === 'laid' ? field.layout : [];
  run.press({ type: 'point', x: layout.indexOf(1) % 8, y: layout.indexOf(1) >> 3 });
  run.press({ type: 'act' });
  await board.clock.advance(1900);
  const expected = cells.map((shown, cell) => (layout[cell] ? 'R' : shown >= 0 ? 'G' : '.')).join('');
  // The mine that was opened flickers.
  const seen = [...colours(board.leds()).replaceAll('\n', '')].with(layout.indexOf(1), 'R').join('');
  expect(seen).toBe(expected);
  expect(seen).toContain('G');
});

describe('in a rig file', () => {
  it.each([{}, { width: 16 }, { height: 16, address: ['0x71', 0x70], bicolour: true }])(
    '%j reads back as it was written',
    (keys) => {
      expect(parseRig(rigText(rigWith(keys)), 'x')).toEqual(rigWith(keys));
    },
  );

  it.each([
    ['address: 70', 'line 4: matrix.address cannot be "70". Give an address from 0x70 to 0x77, with its 0x.'],
    ['address: [0x70, 0x70]\n  width: 16', 'line 4: The address 0x70 is listed twice. Give each backpack its own'],
    [
      'address: 0x70\n  width: 16\n  bicolour: true',
      'line 4: A two-colour matrix of 16×8 needs 2 HT16K33s, and matrix.address gives 1.',
    ],
    ['width: 32', 'line 2: A matrix of 32×8 needs 2 or 4 HT16K33s, and matrix.address gives 1. One chip drives'],
    [
      'wrapColumns: true\n  bicolour: true',
      'line 4: matrix.wrapColumns is only for backpacks of 8×8 LEDs in one colour.',
    ],
    ['width: 8\njoystick: {xPin: A4}', 'line 5: A4 is used twice, by matrix (on the I²C bus) and joystick.xPin.'],
    ['dataPin: D12', 'line 4: matrix has no key "dataPin".'],
  ])('refuses %j', (lines, message) => {
    expect(() => parseRig(`version: 1\nmatrix:\n  kind: ht16k33\n  ${lines}`, 'my.yaml')).toThrow(message);
  });
});

it.each([
  [{ bicolour: true, rotation: 90, address: 0x75 }, 'red and green'],
  [{ width: 16, rotation: [90, 270], start: 'top-right' }, '16 across'],
])('calibrate finds %j', async (keys, backpack) => {
  scratchStore();
  const { board, run, found } = builtRig(rigWith(keys));
  const says = [[/Which backpack/, backpack]];
  const rig = await run(
    calibrate(found, moduleWatcher(board, says) as never, { base: { rig: rigWith(), source: 'flag' } as never }),
  );
  expect(rig.matrix).toEqual(board.rig.matrix);
});

describe.each(['pixelrig', 'node-pixel'] as const)('doctor on the %s firmware', (firmware) => {
  it.each([
    [rigWith(), { ok: true }],
    [rigWith({ wrapColumns: false }), { ok: false, remedy: 'Run `pixelrig calibrate`.' }],
    [
      rigWith({ address: 0x72 }),
      { detail: 'Nothing answers at I²C address 0x70.', remedy: expect.stringContaining('at 0x72') },
    ],
    [rigFrom({}), { ok: false, remedy: expect.stringMatching(/Check SDA on A4, SCL on A5.*Keyestudio/) }],
  ])('judges backpack %#', async (real, finding) => {
    const { run, asVirtual } = builtRig(real, { firmware });
    const { checks } = await run(doctor(async () => asVirtual as never, rigWith(), {}));
    expect(checks.find(({ name }) => name === 'matrix')).toMatchObject(finding);
  });
});
