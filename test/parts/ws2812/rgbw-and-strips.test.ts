import { describe, expect, it } from 'vitest';
import { calibrate, probe } from '../../../src/parts/ws2812/calibrate.ts';
import { UNO } from '../../../src/rig/profiles/uno.ts';
import { parseRig, rigFrom, shippedRig } from '../../../src/rig-file/rig-file.ts';
import { BoardInspection } from '../../../src/setup/inspection.ts';
import { BOARDS, connect, KINDS, noise, rigOf } from '../../board/link/fixture.ts';
import { builder, builtRig } from '../../setup/builder.ts';

describe.each(KINDS)('on the %s board', (kind) => {
  it.each([
    ['rigs/uno-rgbw-8x8.yaml', () => shippedRig('uno-rgbw-8x8'), 256],
    ['rigs/uno-strip-144.yaml', () => shippedRig('uno-strip-144'), 432],
    ['384 RGBW LEDs', () => rigOf(24, 16, { matrix: { colourOrder: 'RGBW' } }), 1536],
  ])('every byte of %s reaches the data pin', async (_, load, byteCount) => {
    const rig = load();
    const board = BOARDS[kind]({ rig });
    const { show, bytesOf } = await connect(board, rig);
    const next = noise(rig);
    for (const frame of [next(), next(5)]) {
      await show(frame);
      expect(board.ledBytes()).toEqual(bytesOf(frame));
    }
    expect(board.ledBytes()).toHaveLength(byteCount);
  });
});

describe('calibrate', () => {
  /** Asks about a matrix that is built as `keys` say, knowing only that it is on the default pin. */
  async function found(keys, { faults = [], firmware = undefined } = {}) {
    const { board, run, found } = builtRig(rigFrom({ matrix: keys }), { firmware });
    for (const fault of faults) board.inject(fault);
    const base = rigFrom({ matrix: { width: 16, height: 16 } });
    const { matrix } = probe(base.matrix, { board: UNO, stockFirmware: false });
    const prompts = builder(board);
    const inspection = await run(BoardInspection.open(found, { ...base, matrix }, { prompts }));
    return run(calibrate({ inspection, prompts, known: false }, base.matrix));
  }

  it.each([
    { width: 8, height: 8, colourOrder: 'GRBW' },
    { width: 16, height: 16, colourOrder: 'RGBW', serpentine: true, start: 'bottom-left' },
    { width: 144, height: 1 },
    { width: 1, height: 75, start: 'bottom-left', colourOrder: 'GRBW' },
    { width: 300, height: 1, start: 'top-right' },
  ])('finds %j', async (keys) => {
    expect(await found(keys)).toEqual(rigFrom({ matrix: { ...keys, leastLevel: 1 } }).matrix);
  });

  it('says that an RGBW panel needs the present firmware', async () => {
    const options = { faults: [{ type: 'rgbw-panel' }], firmware: 'pixelrig-1' };
    expect((await found({ width: 8, height: 8 }, options)).message).toMatch(/RGBW panel.*pixelrig flash/);
  });
});

it.each([
  [
    'width: 32, height: 16, supplyMilliamps: 4000',
    '512 LEDs, and the Uno has memory for 384 RGBW ones. Use a smaller size, such as 24×16.',
  ],
  ['width: 8, height: 8, driver: node-pixel', 'The node-pixel driver cannot drive RGBW LEDs.'],
  ['width: 300, height: 1', '300 LEDs need 360 mA at their very dimmest'],
])('an RGBW matrix with %s is refused', (keys, message) => {
  expect(() => parseRig(`version: 1\nmatrix: { colourOrder: GRBW, ${keys} }`, 'my.yaml')).toThrow(message);
});
