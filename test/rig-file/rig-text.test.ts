import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parseRig, rigFrom, shippedRig } from '../../src/rig-file/rig-file.ts';
import { rigText } from '../../src/rig-file/rig-text.ts';
import { ROOT } from '../support/cli.ts';
import { sizedRig } from '../support/sized-rig.ts';

const tiled = { width: 16, height: 8, tiles: { across: 2, start: 'top-right' }, skip: [0], brightness: '7%' };

it.each([
  [
    'every key',
    parseRig(readFileSync(join(ROOT, 'test/rig-file/fixtures/version-1.yaml'), 'utf8'), ''),
    'kind: active',
  ],
  ['a plain panel', shippedRig('uno-32x8'), 'start: top-left\n  direction: columns\n  serpentine: true\n'],
  ['a supply', sizedRig(32, 16), 'supplyMilliamps: 2000'],
  ['tiles', rigFrom({ matrix: tiled }), 'tiles:\n    across: 2'],
  [
    'a map',
    rigFrom({
      matrix: {
        map: [
          [-1, 2],
          [0, 1],
        ],
        skip: [5],
      },
    }),
    'map:\n    - [-1, 2]\n',
  ],
  ['an awkward name and no parts', rigFrom({ name: '#1: "mine"' }), 'name:'],
])('a rig with %s reads back the same, from its simplest keys', (_, rig, expected) => {
  const text = rigText(rig);
  expect(parseRig(text, 'saved.yaml')).toEqual(rig);
  expect(text).toContain(expected);
});
