import { describe, expect, it } from 'vitest';
import { toRows } from '../../src/core/grid.ts';
import { rigFrom } from '../../src/rig-file/rig-file.ts';

function chain(keys) {
  const { matrix } = rigFrom({ matrix: keys });
  return toRows(matrix, matrix.ledOfPixel)
    .map((row) => row.join(' '))
    .join(' / ');
}

describe('the way that the chain takes', () => {
  it.each([
    ['top-left', 'rows', false, '0 1 2 / 3 4 5'],
    ['top-left', 'rows', true, '0 1 2 / 5 4 3'],
    ['top-left', 'columns', false, '0 2 4 / 1 3 5'],
    ['top-left', 'columns', true, '0 3 4 / 1 2 5'],
    ['top-right', 'rows', false, '2 1 0 / 5 4 3'],
    ['top-right', 'rows', true, '2 1 0 / 3 4 5'],
    ['top-right', 'columns', false, '4 2 0 / 5 3 1'],
    ['top-right', 'columns', true, '4 3 0 / 5 2 1'],
    ['bottom-left', 'rows', false, '3 4 5 / 0 1 2'],
    ['bottom-left', 'rows', true, '5 4 3 / 0 1 2'],
    ['bottom-left', 'columns', false, '1 3 5 / 0 2 4'],
    ['bottom-left', 'columns', true, '1 2 5 / 0 3 4'],
    ['bottom-right', 'rows', false, '5 4 3 / 2 1 0'],
    ['bottom-right', 'rows', true, '3 4 5 / 2 1 0'],
    ['bottom-right', 'columns', false, '5 3 1 / 4 2 0'],
    ['bottom-right', 'columns', true, '5 2 1 / 4 3 0'],
  ])('from %s along %s, serpentine %s', (start, direction, serpentine, expected) => {
    expect(chain({ width: 3, height: 2, start, direction, serpentine })).toBe(expected);
  });

  it('fills each tile before the next', () => {
    expect(chain({ width: 4, height: 2, serpentine: true, tiles: { across: 2 } })).toBe('0 1 4 5 / 3 2 7 6');
  });

  it('takes a route of its own through the tiles', () => {
    const tiles = { across: 2, down: 2, start: 'bottom-left', direction: 'columns', serpentine: true };
    expect(chain({ width: 4, height: 2, tiles })).toBe('2 3 4 5 / 0 1 6 7');
  });

  it('passes over skipped LEDs, and counts them', () => {
    const keys = { width: 2, height: 2, serpentine: true, skip: [6, 0, 3] };
    expect(chain(keys)).toBe('1 2 / 5 4');
    expect(rigFrom({ matrix: keys }).matrix.ledCount).toBe(7);
  });

  it('takes its size and its length from a map', () => {
    const map = [
      [-1, 0, -1],
      [7, 2, 1],
    ];
    expect(rigFrom({ matrix: { map } }).matrix).toMatchObject({
      width: 3,
      height: 2,
      ledCount: 8,
      ledOfPixel: map.flat(),
    });
  });
});
