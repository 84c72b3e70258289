import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { channels } from '../../../src/core/colour.ts';
import { fromLeds, toLeds } from '../../../src/parts/leds.ts';
import { COLOUR_ORDERS } from '../../../src/parts/ws2812/keys.ts';
import { rigFrom, shippedRig } from '../../../src/rig-file/rig-file.ts';
import { sizedRig } from '../../support/sized-rig.ts';

const matrixWith = (keys) => rigFrom({ matrix: { width: 2, height: 2, leastLevel: 1, ...keys } }).matrix;
const frameOf = ({ width, height }, colourAt) => ({
  width,
  height,
  pixels: Uint32Array.from({ length: width * height }, (_, i) => colourAt(i)),
});
const shown = (matrix, frame, brightness) => [...fromLeds(matrix, toLeds(matrix, frame, brightness).bytes).pixels];

/** Worked out from the bytes alone, as a meter would. */
function drawOf(matrix, bytes) {
  const full = { R: 16, G: 11, B: 15, W: 20 };
  const { length } = matrix.colourOrder;
  return bytes.reduce(
    (sum, byte, i) => sum + (byte * full[matrix.colourOrder[i % length]]) / 255,
    bytes.length / length,
  );
}

function sharesOf(colour) {
  return channels(colour).map((value) => value / Math.max(...channels(colour)));
}

const colour = fc.oneof(fc.integer({ min: 0, max: 0xffffff }), fc.constantFrom(0, 1, 0x010101, 0xffffff, 0xff6000));
const palette = fc.array(colour, { minLength: 1, maxLength: 40, size: 'max' });
const brightness = fc.double({ min: 0.001, max: 1, noNaN: true });

/** Any size that is allowed, on anything from the least supply that is allowed. */
const anyMatrix = fc
  .record({
    width: fc.integer({ min: 1, max: 32 }),
    height: fc.integer({ min: 1, max: 16 }),
    colourOrder: fc.constantFrom(...COLOUR_ORDERS),
    gamma: fc.constantFrom(1, 2.2, 3),
    leastLevel: fc.constantFrom(1, 3, 8),
    spare: fc.oneof(fc.nat(40), fc.nat(5000)),
  })
  .map(({ spare, ...keys }) => {
    const least = Math.ceil((keys.width * keys.height * (255 + 42)) / 255);
    return matrixWith({ ...keys, serpentine: true, supplyMilliamps: Math.max(100, least + spare) });
  });

describe('RGBW LEDs', () => {
  it('show what the three colours have in common on the white channel', () => {
    const matrix = matrixWith({ colourOrder: 'GRBW', supplyMilliamps: 1000 });
    const frame = frameOf(matrix, (i) => [0xff0000, 0xffffff, 0x504020, 0][i]);
    expect(Buffer.from(toLeds(matrix, frame, 1).bytes).toString('hex')).toBe('00ff0000000000ff2030002000000000');
    expect(shown(matrix, frame, 1)).toEqual([...frame.pixels]);
  });

  it('stay within the limit with their white counted, and lit, on the least supply that is allowed', () => {
    const check = (spare, colours, share) => {
      const supplyMilliamps = Math.ceil((256 * (255 + 16 + 15 + 20)) / 255) + spare;
      const matrix = matrixWith({ width: 16, height: 16, colourOrder: 'GRBW', leastLevel: 3, supplyMilliamps });
      const frame = frameOf(matrix, (i) => colours[i % colours.length]);
      const { bytes, milliamps } = toLeds(matrix, frame, share);
      expect(milliamps).toBeCloseTo(drawOf(matrix, bytes));
      expect(milliamps).toBeLessThanOrEqual(matrix.budgetMilliamps);
      expect(shown(matrix, frame, share).map(Boolean)).toEqual([...frame.pixels].map(Boolean));
    };
    const paleMagenta = [0, [0xff80ff], 1];
    fc.assert(fc.property(fc.nat(3000), palette, brightness, check), { seed: 1, numRuns: 40, examples: [paleMagenta] });
  });
});

describe('toLeds', () => {
  it('sends bytes in chain and colour order, with skipped LEDs dark', () => {
    const matrix = matrixWith({ serpentine: true, colourOrder: 'BRG', skip: [0] });
    const frame = frameOf(matrix, (i) => [0x010203, 0x040506, 0x070809, 0x0a0b0c][i]);
    expect([...toLeds(matrix, frame, 1).bytes]).toEqual([0, 0, 0, 3, 1, 2, 6, 4, 5, 12, 10, 11, 9, 7, 8]);
  });

  it('is undone by fromLeds at full brightness', () => {
    const check = (colourOrder, colours) => {
      const matrix = matrixWith({
        width: 5,
        height: 3,
        start: 'bottom-right',
        direction: 'columns',
        colourOrder,
        supplyMilliamps: 1000,
      });
      const frame = frameOf(matrix, (i) => colours[i % colours.length]);
      expect(shown(matrix, frame, 1)).toEqual([...frame.pixels]);
    };
    fc.assert(fc.property(fc.constantFrom(...COLOUR_ORDERS), palette, check), { seed: 1 });
  });

  it('dims to the brightness, and says how to undo that', () => {
    const matrix = matrixWith({});
    const frame = frameOf(matrix, () => 0xc86400);
    expect(shown(matrix, frame, 0.25)[0]).toBe(0x321900);
    expect(toLeds(matrix, frame, 0.25).gain).toBe(4);
  });

  it('applies gamma before brightness', () => {
    const matrix = matrixWith({ gamma: 2 });
    const frame = frameOf(matrix, () => 0xff8000);
    expect(channels(shown(matrix, frame, 0.5)[0])).toEqual([128, 32, 0]);
  });

  it('is dark at a brightness of 0', () => {
    const matrix = matrixWith({});
    expect(
      shown(
        matrix,
        frameOf(matrix, () => 0xffffff),
        0,
      ),
    ).toEqual([0, 0, 0, 0]);
  });

  it('has nothing to send on a rig with no matrix', () => {
    const { matrix } = rigFrom({});
    expect(
      toLeds(
        matrix,
        frameOf(matrix, () => 0xffffff),
        1,
      ),
    ).toMatchObject({ bytes: new Uint8Array(), milliamps: 0 });
  });

  it('holds the current limit on every frame, and never puts out a lit pixel', () => {
    const check = (matrix, colours, level) => {
      const frame = frameOf(matrix, (i) => colours[i % colours.length]);
      const { bytes, milliamps, gain } = toLeds(matrix, frame, level);
      expect(milliamps).toBeCloseTo(drawOf(matrix, bytes), 6);
      expect(milliamps).toBeLessThanOrEqual(matrix.budgetMilliamps);
      expect(Math.max(...bytes) * gain).toBeLessThan(255.001);
      expect(fromLeds(matrix, bytes).pixels.map(Math.sign).join('')).toBe(frame.pixels.map(Math.sign).join(''));
    };
    fc.assert(fc.property(anyMatrix, palette, brightness, check), { seed: 2, numRuns: 600 });
  });

  it('keeps each channel within an eighth of its share on linear LEDs, however dim', () => {
    const matrix = { ...shippedRig('uno-8x8').matrix, leastLevel: 1 };
    const check = (colours, level) => {
      const frame = frameOf(matrix, (i) => colours[i % colours.length] || 1);
      const errors = shown(matrix, frame, level).flatMap((led, i) =>
        sharesOf(led).map((share, channel) => Math.abs(share - sharesOf(frame.pixels[i])[channel])),
      );
      expect(Math.max(...errors)).toBeLessThan(0.1251);
    };
    fc.assert(fc.property(palette, brightness, check), { seed: 3, numRuns: 300 });
  });

  it('sends no value that the LEDs would not show, unless it says that the picture needs a supply', () => {
    const check = (matrix, colours, level) => {
      const frame = frameOf(matrix, (i) => colours[i % colours.length]);
      const { bytes, needsSupply } = toLeds(matrix, frame, level);
      expect(needsSupply || bytes.every((value) => value === 0 || value >= matrix.leastLevel)).toBe(true);
    };
    fc.assert(fc.property(anyMatrix, palette, brightness, check), { seed: 4, numRuns: 200 });
  });

  it('asks for a supply only when the limit is what spoils a picture', () => {
    const { matrix } = shippedRig();
    const needsSupply = (colourAt, level = 0.25, on = matrix) => toLeds(on, frameOf(on, colourAt), level).needsSupply;
    const [white, green, chequered] = [() => 0xffffff, () => 0x00ff00, (i) => (i % 2 ? 0xff00ff : 0x140014)];
    expect([white, green, chequered].map((picture) => needsSupply(picture))).toEqual([true, false, true]);
    expect(needsSupply(white, 0.25, { ...matrix, budgetMilliamps: 1600 })).toBe(false);
    expect(needsSupply((i) => (i < 9 ? chequered(i) : 0), 0.01)).toBe(false);
  });

  it('keeps a fifth of a named supply in reserve, but never so much that a pixel goes out', () => {
    const budgetOn = (supplyMilliamps) => matrixWith({ width: 32, height: 16, supplyMilliamps }).budgetMilliamps;
    expect([4000, 750, 700, 597].map(budgetOn)).toEqual([3200, 600, 597, 597]);
  });

  it('keeps orange apart from red and yellow on a full 16×16 on USB power', () => {
    const matrix = { ...shippedRig().matrix, leastLevel: 1 };
    const frame = frameOf(matrix, (i) => [0xff0000, 0xff8000, 0xffff00][i] ?? 0xffffff);
    expect(shown(matrix, frame, 1).slice(0, 4)).toEqual([0x020000, 0x020100, 0x020200, 0x020202]);
  });

  it('gives up a hue before it gives up a pixel or the limit', () => {
    const matrix = matrixWith({ width: 20, height: 15 });
    expect(
      new Set(
        shown(
          matrix,
          frameOf(matrix, () => 0xffc0c0),
          1,
        ),
      ),
    ).toEqual(new Set([0x010101]));
  });

  it('goes dark sooner than pass a limit that no rig file could set', () => {
    const matrix = { ...sizedRig(32, 16).matrix, budgetMilliamps: 520 };
    expect(
      toLeds(
        matrix,
        frameOf(matrix, () => 0xffffff),
        1,
      ).milliamps,
    ).toBe(512);
  });

  it('uses most of a budget that it has to dim for', () => {
    const { matrix } = sizedRig(32, 16);
    expect(
      toLeds(
        matrix,
        frameOf(matrix, () => 0xffffff),
        1,
      ).milliamps,
    ).toBeGreaterThan(0.9 * matrix.budgetMilliamps);
  });

  it('seldom changes the other LEDs when one more is lit under the limit', () => {
    const { matrix } = shippedRig('uno-8x8');
    const firsts = Array.from(
      { length: 32 },
      (_, more) =>
        shown(
          matrix,
          frameOf(matrix, (i) => (i < 32 + more ? 0xff0000 : 0)),
          1,
        )[0],
    );
    expect(new Set(firsts).size).toBeLessThanOrEqual(9);
  });
});

it('fromLeds leaves dark the LEDs that got no bytes', () => {
  expect([...fromLeds(matrixWith({}), Uint8Array.of(1, 2, 3, 4)).pixels]).toEqual([0x020103, 0, 0, 0]);
});
