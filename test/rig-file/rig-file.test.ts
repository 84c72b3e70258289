import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/core/errors.ts';
import { calibrationOf } from '../../src/parts/kinds.ts';
import { loadRig, parseRig, rigFrom, shippedRig } from '../../src/rig-file/rig-file.ts';
import { ROOT, scratchFolder } from '../support/cli.ts';
import { sizedRig } from '../support/sized-rig.ts';

const EVERYTHING = readFileSync(join(ROOT, 'test/rig-file/fixtures/version-1.yaml'), 'utf8');

function refusal(text) {
  try {
    parseRig(text, 'my.yaml');
  } catch (error) {
    expect(error).toBeInstanceOf(InputError);
    return error.message;
  }
  throw new Error('The rig was accepted.');
}

describe('a good rig file', () => {
  it('of version 1 is read key for key', () => {
    expect(parseRig(EVERYTHING, 'my.yaml')).toStrictEqual({
      name: 'Everything',
      baudRate: 1_000_000,
      matrix: {
        pin: 5,
        width: 4,
        height: 2,
        ledCount: 9,
        ledOfPixel: [4, 1, 8, 5, 3, 2, 7, 6],
        colourOrder: 'RGB',
        gamma: 2.2,
        leastLevel: 3,
        brightness: 0.4,
        supplyMilliamps: 2000,
        budgetMilliamps: 1600,
        driver: 'packed',
      },
      joystick: {
        xPin: 16,
        yPin: 17,
        calibration: { rotation: 270, x: { min: 10, centre: 790, max: 1010 }, y: { min: 5, max: 1000 } },
      },
      button: { pin: 18 },
      sensor: { triggerPin: 9, echoPin: 10, wave: { nearCm: 3, farCm: 20.5 } },
      buzzer: { pin: 3, kind: 'active' },
    });
  });

  it('gives a part that is only named its default wiring', () => {
    const text = 'version: 1\nmatrix: {width: 16, height: 16, serpentine: yes}\njoystick:\nbutton:\nsensor:\nbuzzer:\n';
    expect(parseRig(text, 'my.yaml')).toEqual(shippedRig());
    expect(sizedRig(16, 16)).toEqual(shippedRig());
    expect(shippedRig()).toMatchObject({
      baudRate: 500_000,
      matrix: { pin: 6, colourOrder: 'GRB', gamma: 1, brightness: 0.25, budgetMilliamps: 350, driver: 'auto' },
      joystick: { xPin: 14, yPin: 15 },
      button: { pin: 2 },
      sensor: { triggerPin: 7, echoPin: 8 },
      buzzer: { pin: 11, kind: 'passive' },
    });
  });

  it('may name the default board and kind of matrix', () => {
    const matrix = { width: 8, height: 8 };
    expect(rigFrom({ board: 'UNO', matrix: { kind: 'WS2812', ...matrix } })).toStrictEqual(rigFrom({ matrix }));
  });

  it('leaves out the parts that it does not name', () => {
    const rig = parseRig('version: 1\nbutton:\n  pin: D6\n', 'my.yaml');
    expect(Object.keys(rig)).toEqual(['name', 'baudRate', 'matrix', 'button']);
    expect(rig.matrix).toMatchObject({ width: 16, height: 16, ledCount: 0 });
    expect(calibrationOf(rig)).toStrictEqual({});
    expect(calibrationOf(shippedRig())).toMatchObject({ stick: { rotation: 0 }, wave: { nearCm: 2, farCm: 15 } });
  });

  it('ships in three sizes', () => {
    expect(shippedRig('uno-8x8').matrix.ledOfPixel.slice(7, 10)).toEqual([7, 8, 9]);
    expect(shippedRig('uno-16x16').matrix.ledOfPixel.slice(15, 18)).toEqual([15, 31, 30]);
    expect(shippedRig('uno-32x8').matrix.ledOfPixel.slice(0, 4)).toEqual([0, 15, 16, 31]);
  });

  it.each([
    ['a byte order mark and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['capitals', (text) => text.toUpperCase().replace('EVERYTHING', 'Everything')],
    [
      'other ways to join words',
      (text) => text.replace('colourOrder', 'colour_order').replace('top-right', 'top right'),
    ],
    ['no-break spaces', (text) => text.replace(/^ +|(?<=^ *\w+:) /gm, (spaces) => '\u00a0'.repeat(spaces.length))],
    ['decimal commas', (text) => text.replace('2.2', '2,2').replace('40%', '0,4')],
    ['quoted numbers', (text) => text.replace('width: 4', 'width: "4"')],
  ])('may have %s', async (_, rewrite) => {
    const path = join(scratchFolder(), 'my.yaml');
    writeFileSync(path, rewrite(EVERYTHING));
    expect(await loadRig(path)).toEqual(parseRig(EVERYTHING, 'my.yaml'));
  });
});

describe('a mistake gets its file, line, cause and remedy', () => {
  const inMatrix = (...lines) => `version: 1\nmatrix:\n${lines.map((line) => `  ${line}\n`).join('')}`;
  const in8x8 = (...lines) => inMatrix('width: 8', 'height: 8', ...lines);

  it.each([
    [in8x8('colorOrder: RGB'), 'line 5: matrix has no key "colorOrder". Did you mean colourOrder?'],
    [in8x8('order: RGB'), 'line 5: matrix has no key "order". Did you mean colourOrder?'],
    ['version: 1\njoystik:\n', 'line 2: The rig has no key "joystik". Did you mean joystick?'],
    ['version: 1\nbuzzer:\n  volume: 3\n', 'line 3: buzzer has no key "volume". It takes pin, kind and activeLow.'],
    [
      `${in8x8()}buzzer:\n  pin: D6\n`,
      'line 6: D6 is used twice, by matrix.pin (its default) and buzzer.pin. Move one of them to a free pin, such as D3.',
    ],
    [
      'version: 1\nbutton:\n  pin: 11\nbuzzer:\n',
      'line 3: D11 is used twice, by buzzer.pin (its default) and button.pin.',
    ],
    [
      'version: 1\njoystick:\n  yPin: A0\n',
      'line 3: A0 is used twice, by joystick.xPin (its default) and joystick.yPin. Move one of them to a free pin, such as A1.',
    ],
    [in8x8('pin: D1'), 'line 5: matrix.pin cannot be "D1". Choose from D2 to D13 or A0 to A5'],
    ['version: 1\njoystick:\n  xPin: D4\n', 'line 3: joystick.xPin cannot be "D4". A joystick needs an analog pin'],
    [
      inMatrix('width: 32', 'height: 32'),
      'line 3: A 32×32 matrix has 1024 LEDs, and the Uno has memory for 512. Use a smaller size',
    ],
    [inMatrix('width: 0', 'height: 8'), 'line 3: matrix.width cannot be "0". Give a whole number from 1 to 512'],
    [inMatrix('width: 8', 'height: 7.5'), 'line 4: matrix.height cannot be "7.5".'],
    [inMatrix('width: 8'), 'line 2: matrix.height is missing. Count the LEDs down'],
    [
      inMatrix('width: 32', 'height: 16'),
      'line 2: 512 LEDs need 597 mA at their very dimmest, and USB can spare 350. Give the matrix a 5 V supply',
    ],
    [
      inMatrix('width: 32', 'height: 16', 'supplyMilliamps: 500'),
      'line 5: 512 LEDs need 597 mA at their very dimmest, and the supply gives 500.',
    ],
    [
      inMatrix('width: 16', 'height: 16', 'driver: node-pixel'),
      'line 5: The node-pixel driver takes at most 216 LEDs, and this matrix has 256.',
    ],
    [in8x8('supplyMilliamps: 2,000'), 'line 5: matrix.supplyMilliamps cannot be "2,000".'],
    [in8x8('brightness: 25'), 'line 5: matrix.brightness cannot be "25". Give a percentage'],
    [in8x8('colourOrder: GRBY'), 'line 5: matrix.colourOrder cannot be "GRBY". Choose GRB, RGB'],
    [in8x8('gamma:'), 'line 5: matrix.gamma cannot be empty.'],
    [in8x8('tiles:', '  across: 3'), 'line 6: A width of 8 does not divide into 3 tiles across.'],
    [in8x8('skip: 1'), 'line 5: matrix.skip cannot be "1". Give a list in square brackets'],
    [in8x8('skip: [3, 3]'), 'line 5: LED 3 is skipped twice.'],
    [in8x8('skip: [65]'), 'line 5: LED 65 cannot be skipped: the chain ends at 64.'],
    [inMatrix('map:', '- [0, 1]', '- [2]'), 'line 5: This row of the map is 1 long, and the first is 2.'],
    [inMatrix('map:', '- [0, 1]', '- [2, 1]'), 'line 5: LED 1 is listed twice.'],
    [inMatrix('map:', '- [0, 1]', '- [2, 512]'), 'line 5: matrix.map cannot be "512".'],
    [inMatrix('map: []'), 'line 3: matrix.map is empty or too large.'],
    [inMatrix('map: [[0, 1]]', 'width: 3'), "line 4: matrix.width is 3, but the map's is 2."],
    [inMatrix('map: [[0, 1]]', 'serpentine: true'), 'line 4: matrix.serpentine has no effect'],
    [
      'version: 1\njoystick:\n  rotation: -90\n',
      'line 3: joystick.rotation cannot be "-90". Choose 0, 90, 180 or 270.',
    ],
    ['version: 1\njoystick:\n  y: {centre: 1022}\n', 'line 3: joystick.y leaves the stick no travel'],
    ['version: 1\nsensor:\n  wave: {nearCm: 20}\n', 'line 3: No hand can be from 20 to 15 cm away.'],
    [
      'version: 1\nbuzzer: false\n',
      'line 2: buzzer cannot be "false". Put its keys (pin, kind, activeLow) on indented lines below it, or leave it out.',
    ],
    [
      'version: 2\nlasers: 3\n',
      'line 1: This rig file is version 2, and this pixelrig reads version 1. Update pixelrig.',
    ],
    ['version: {toString: 1, valueOf: 1}', 'line 1: version cannot be a section. Choose 1.'],
    ['version: 1\nboard: mega\n', 'line 2: board cannot be "mega". Choose uno'],
    ['version: 1\nboard: r4\n', 'such as an Uno R4 or a Mega, is firmata.'],
    ['version: 1\nmatrix: max7219\n', 'Put its keys (kind, pin, width'],
    ['version: 1\nmatrix:\n  kinds: max7219\n', 'line 3: matrix has no key "kinds". Did you mean kind?'],
    [in8x8('kind: plasma'), 'line 5: matrix.kind cannot be "plasma". Choose ws2812'],
    [in8x8('kind: {toString: 1}'), 'line 5: matrix.kind cannot be a section.'],
    [in8x8('leastLevel: 0'), 'line 5: matrix.leastLevel cannot be "0". Give a whole number from 1 to 16'],
    ['version: 1\nsensor: {pingMs: 5}\n', 'line 2: sensor.pingMs cannot be "5". Give a whole number from 50'],
    [`version: 1\n${'{'.repeat(99)}${'}'.repeat(99)}: 1`, 'line 2: A key cannot be a list or a section.'],
    ['button:\n', 'line 1: There is no version.'],
    ['# nothing\n', 'line 1: The file is empty.'],
    ['12,13\n14,15\n', 'line 1: This is not a rig file.'],
    ['version: 1\nbutton:\n\tpin: 2\n', 'line 3: This line is indented with a tab. Indent with spaces.'],
    [in8x8('Width: 9'), 'line 5: This key is given twice.'],
    [in8x8('skip: [1'), 'This is not valid YAML'],
  ])('%j', (text, expected) => {
    const message = refusal(text);
    expect(message).toMatch(/^my\.yaml, line \d+: [^\n]+$/);
    expect(message).toContain(expected);
  });

  it('lists several in the order of their lines', () => {
    const lines = refusal('version: 1\nbuzzer: {kind: loud}\nmatrix: {width: -1}\nbaud: 9600\n').split('\n');
    expect(lines.map((line) => line.match(/line (\d)/)[1])).toEqual(['2', '3', '4']);
  });

  it('lists ten at most', () => {
    expect(
      refusal(in8x8(`skip: [${'x, '.repeat(25)}]`))
        .split('\n')
        .slice(10),
    ).toEqual(['And 15 more.']);
  });

  it('names the key where there is no file', () => {
    expect(() => rigFrom({ matrix: { widht: 8 } })).toThrow('matrix has no key "widht". Did you mean width?');
  });

  it('refuses a file that is too large', async () => {
    const path = join(scratchFolder(), 'big.yaml');
    writeFileSync(path, `version: 1\n${'# padding\n'.repeat(7000)}`);
    await expect(loadRig(path)).rejects.toThrow('over 64 KB');
  });

  it('never fails in any other way, however the file is mangled', () => {
    const scrap = fc.constantFrom(
      '',
      ' ',
      '\n',
      ':',
      '[',
      '{',
      '-',
      '*a',
      '&a ',
      '!',
      '"',
      '9',
      '~',
      '? ',
      '__proto__: ',
    );
    const edits = fc.array(fc.tuple(fc.nat(EVERYTHING.length), fc.nat(12), scrap), { minLength: 1, maxLength: 3 });
    const check = (changes) => {
      const text = changes.reduce(
        (sofar, [at, cut, put]) => sofar.slice(0, at) + put + sofar.slice(at + cut),
        EVERYTHING,
      );
      try {
        parseRig(text, 'my.yaml');
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    };
    fc.assert(fc.property(edits, check), { seed: 1, numRuns: 120 });
  });
});
