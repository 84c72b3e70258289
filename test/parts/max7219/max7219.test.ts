import { describe, expect, it } from 'vitest';
import { attachVirtual } from '../../../src/attach/attach-virtual.ts';
import { createFrame, setPixel } from '../../../src/core/frame.ts';
import { mines } from '../../../src/games/mines/game.ts';
import { toLeds } from '../../../src/parts/leds.ts';
import { GameLoop } from '../../../src/play/game-loop.ts';
import { LoopViewModel } from '../../../src/play/view-model.ts';
import { loadRig, parseRig, rigFrom } from '../../../src/rig-file/rig-file.ts';
import { rigText } from '../../../src/rig-file/rig-text.ts';
import { calibrate } from '../../../src/setup/calibrate/calibrate.ts';
import { doctor } from '../../../src/setup/doctor/doctor.ts';
import { createAvrBoard } from '../../../src/virtual/avr/avr-board.ts';
import type { Wires } from '../../../src/virtual/hardware/wires.ts';
import { createModelBoard } from '../../../src/virtual/model/model-board.ts';
import { builtRig } from '../../setup/builder.ts';
import { filledFrame, scratchStore } from '../../support/set-up.ts';
import { attach, litRows, moduleWatcher, speckles, steerToScroll } from '../dot-matrix/fixture.ts';

const rigWith = (keys = {}, parts = {}) => rigFrom({ matrix: { kind: 'max7219', ...keys }, ...parts });
const DARK = new Array(8).fill('........');

/** A logic analyser on DIN, CLK and CS, which shares no code with the twin. Each entry is what one rise of CS latched. */
function analyse(board) {
  const latched = [];
  let [bits, data] = ['', 0];
  const inHex = (word) => Number.parseInt(word, 2).toString(16).padStart(4, '0');
  board.wire((breadboard) => {
    breadboard.onSignal(12, ({ duty }) => {
      data = duty;
    });
    breadboard.onSignal(13, ({ duty }) => {
      if (duty === 1) bits += data;
    });
    breadboard.onSignal(10, ({ duty }) => {
      if (duty !== 1 || !bits) return;
      latched.push(
        bits
          .match(/.{1,16}/g)
          .map(inHex)
          .join(' '),
      );
      bits = '';
    });
  });
  return latched;
}

describe('at the pins of the emulated chip', () => {
  it('sets the chip up as its datasheet asks, and then sends only the rows that changed', async () => {
    const board = createAvrBoard({ rig: rigWith() });
    const latched = analyse(board);
    const { show, close } = await attach(board);
    const frame = createFrame(board.rig.matrix);
    await show(frame);
    // No decoding, all eight rows scanned, out of shutdown, and no display test.
    expect(latched.splice(0)).toEqual(expect.arrayContaining(['0900', '0b07', '0c01', '0f00']));
    setPixel(frame, { x: 0, y: 0 }, 1);
    setPixel(frame, { x: 6, y: 5 }, 1);
    await show(frame);
    await show(frame);
    await show(frame, 1);
    expect(latched.splice(0)).toEqual(['0180', '0602', '0a0f']);
    await close();
    expect(litRows(board.leds())).toEqual(DARK);
  });

  it('writes a row of a whole chain with one latch, the farthest module first', async () => {
    const board = createAvrBoard({ rig: rigWith({ width: 24, rotation: [0, 180, 0] }) });
    const latched = analyse(board);
    const { show } = await attach(board);
    const frame = createFrame(board.rig.matrix);
    await show(frame);
    latched.length = 0;
    for (const x of [0, 8, 23]) setPixel(frame, { x, y: 0 }, 1);
    await show(frame);
    expect(latched).toEqual(['0180 0100 0101', '0800 0801 0800']);
    expect(litRows(board.leds())).toEqual(litRows(frame));
  });

  it.each([
    ['uno.hex, with a pad', 'pixelrig', { pad: {} }],
    ["node-pixel's stock hex, with the stick", 'node-pixel', { joystick: {} }],
  ] as const)(
    'a dragon is steered to a scroll on %s',
    async (_, firmware, controls) => {
      const board = createAvrBoard({ rig: rigWith({}, controls), firmware });
      const { head, scroll, state } = await steerToScroll(board);
      expect(head).toEqual({ x: 0, y: 4 });
      expect(scroll.y).not.toBe(4);
      expect(state).toMatchObject({ outcome: 'playing', effect: { kind: 'wisdom' } });
      expect(litRows(board.leds())).toEqual(DARK);
    },
    120_000,
  );
});

describe.each(['pixelrig', 'node-pixel'] as const)('a chain on the %s firmware', (firmware) => {
  it.each(['reset', 'unplug'] as const)(
    'shows its picture again after the %s fault, and goes dark on exit',
    async (type) => {
      const board = createModelBoard({ rig: rigWith({ width: 32 }), firmware });
      const { show, next, close, connection } = await attach(board);
      const picture = speckles(board.rig.matrix);
      await show(speckles(board.rig.matrix, 2));
      connection.show(picture, 0.25);
      // It strikes while the picture is being shifted out.
      await board.clock.advance(30);
      const mend = board.inject({ type });
      await board.clock.advance(100);
      mend();
      await next('ready');
      await board.clock.advance(3000);
      expect(litRows(board.leds())).toEqual(litRows(picture));
      await close();
      expect(board.leds().pixels.every((colour) => colour === 0)).toBe(true);
    },
  );
});

it('sets up every chip of a chain that noise has left in its display test, and decoding digits', async () => {
  const board = createModelBoard({ rig: rigWith({ width: 24 }) });
  board.wire((wires: Wires) => {
    const pulse = (pin, ...levels) =>
      levels.map((duty) => wires.of(pin).setSignal({ driven: true, duty, hertz: 0 }, 0));
    for (const word of ['0000100111111111', '0000111100000001']) {
      for (const bit of word.repeat(3)) {
        pulse(12, Number(bit));
        pulse(13, 1, 0);
      }
      pulse(10, 1, 0);
    }
  });
  expect(litRows(board.leds())).toEqual(new Array(8).fill('#'.repeat(24)));
  await (await attach(board)).show(speckles(board.rig.matrix));
  expect(litRows(board.leds())).toEqual(litRows(speckles(board.rig.matrix)));
});

it('turns a module clockwise, and mirrors it', () => {
  const firstLeds = (keys) => [0, 1].map((led) => rigWith(keys).matrix.ledOfPixel.indexOf(led));
  expect([0, 90, 180, 270].map((rotation) => firstLeds({ rotation }))).toEqual([
    [0, 1],
    [7, 15],
    [63, 62],
    [56, 48],
  ]);
  expect(firstLeds({ mirrored: true })).toEqual([7, 6]);
});

it('reaches each of the 16 levels, and never one at which the chain could overload USB', async () => {
  const board = createModelBoard({ rig: rigWith() });
  const { show } = await attach(board);
  for (let level = 0; level < 16; level++) {
    await show(filledFrame(board.rig.matrix, 1), (level + 1) / 16);
    expect(board.ledBytes()[0]).toBe(level);
  }
  const { matrix } = rigWith({ width: 32 });
  expect(toLeds(matrix, filledFrame(matrix, 1), 1)).toMatchObject({ milliamps: 312 });
});

it('the views show what the matrix shows, and a recording differs from one on colour LEDs only by saying so', async () => {
  async function play(rig) {
    const board = await attachVirtual(createModelBoard({ rig }), rig);
    const run = new GameLoop({ board, games: [mines], seed: 1 });
    run.engine.launch({ game: mines, options: { level: 'fit' }, piloted: true, seed: 7 });
    for (let ticks = 0; ticks < 200; ticks++) run.singleStep();
    await board.virtual.clock.advance(200);
    const viewStates = [board.virtual, undefined].map((virtual) =>
      new LoopViewModel(Object.assign(run, { board: { ...board, virtual } })).state(),
    );
    return { viewStates, frame: run.engine.frame, recording: run.recorder.text().replace(/"name":"[^"]*"/, '') };
  }
  const [mono, colour] = [await play(rigWith()), await play(rigFrom({ matrix: { width: 8, height: 8 } }))];
  expect(mono.recording).toContain(',"colours":1}');
  expect(mono.recording.replace(',"colours":1}', '}')).toEqual(colour.recording);
  expect(mono.frame).not.toEqual(colour.frame);
  for (const { leds, ledGain } of mono.viewStates) {
    expect(litRows(leds)).toEqual(litRows(mono.frame));
    expect((Math.max(...leds.pixels) >> 16) * ledGain).toBeGreaterThan(240);
  }
});

describe('in a rig file', () => {
  it('reads back as it was written', async () => {
    const turned = rigWith({ width: 16, height: 16, rotation: [0, 0, 180, 180], serpentine: true, csPin: 'A2' });
    for (const rig of [turned, await loadRig('rigs/uno-max7219.yaml')])
      expect(parseRig(rigText(rig), 'x')).toEqual(rig);
  });

  it.each([
    ['width: 12', 'line 4: A width of 12 does not divide into modules of 8×8. Count the LEDs'],
    ['width: 4', 'line 4: matrix.width cannot be "4". Give a whole number from 8 to 64'],
    ['width: 32\n  height: 32', 'line 4: A 32×32 matrix has 16 modules, and more than 8 are too slow to play on. Use'],
    ['rotation: 45', 'line 4: matrix.rotation cannot be "45". Choose 0, 90, 180 or 270.'],
    ['rotation: [0, 90]', 'line 4: matrix.rotation lists 2 turns, and the matrix has 1 module. Give one turn'],
    ['csPin: D12', 'line 4: D12 is used twice, by matrix.dataPin (its default) and matrix.csPin. Move one'],
    ['dataPin: D11\nbuzzer: {}', 'line 4: D11 is used twice, by buzzer.pin (its default) and matrix.dataPin.'],
    ['colourOrder: GRB', 'line 4: matrix has no key "colourOrder". It takes kind, dataPin,'],
  ])('refuses %j', (lines, message) => {
    expect(() => parseRig(`version: 1\nmatrix:\n  kind: max7219\n  ${lines}`, 'my.yaml')).toThrow(message);
  });
});

describe('calibrate', () => {
  it.each([
    { rotation: 270 },
    { width: 32, rotation: 90, mirrored: true, start: 'top-left' },
    { width: 24, height: 16, start: 'bottom-left', serpentine: true, rotation: [0, 0, 0, 180, 180, 180] },
  ])('finds %j from a file that says one upright module', async (keys) => {
    scratchStore();
    const { board, run, found } = builtRig(rigWith(keys));
    const rig = await run(
      calibrate(found, moduleWatcher(board) as never, { base: { rig: rigWith(), source: 'flag' } as never }),
    );
    expect(rig.matrix.ledOfPixel).toEqual(board.rig.matrix.ledOfPixel);
  });
});

describe('doctor', () => {
  it.each([
    [{ width: 16 }, { ok: true }],
    [
      { width: 16, start: 'top-left' },
      { ok: false, remedy: 'Run `pixelrig calibrate`.' },
    ],
    [
      { width: 16, csPin: 'D9' },
      { ok: false, remedy: expect.stringContaining('DIN on D12, CS on D10, CLK on D13') },
    ],
  ])('judges a chain that is really %j, with someone there or not', async (keys, finding) => {
    for (const watched of [true, false]) {
      const { board, run, found, asVirtual } = builtRig(rigWith(keys));
      const company = watched ? { prompts: moduleWatcher(board) } : {};
      const { checks } = await run(
        doctor(async () => (watched ? found : asVirtual) as never, rigWith({ width: 16 }), company as never),
      );
      expect(checks.find(({ name }) => name === 'matrix')).toMatchObject(finding);
      expect(checks.filter(({ name, ok }) => name !== 'matrix' && ok === false)).toEqual([]);
    }
  });

  it('finds a brown-out', async () => {
    const { board, run, found } = builtRig(rigWith({ brightness: 1 }));
    board.inject({ type: 'brown-out', aboveMilliamps: 250 });
    const { checks } = await run(doctor(async () => found, board.rig, {}));
    expect(checks.at(-1)).toMatchObject({ name: 'power', ok: false, detail: expect.stringContaining('brown-out') });
  });
});
