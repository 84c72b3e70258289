import { expect, test } from 'vitest';
import { parseIntelHex } from '../../src/protocol/firmware-image.ts';

const END = ':00000001FF';

test('records land at their addresses, and a gap reads as erased', () => {
  const image = parseIntelHex([':020000000102FB', ':0100040009F2', ':0400000300007E007B', END].join('\r\n'));
  expect([...image]).toEqual([1, 2, 0xff, 0xff, 9]);
});

test.each([
  ['a wrong checksum', ':020000000103FB'],
  ['a short record', ':0200000001FD'],
  ['other text', 'hello'],
])('%s is refused', (_, line) => {
  expect(() => parseIntelHex(`${line}\n${END}`)).toThrow(/record 1|between characters 0/);
});

test('a file that is cut short is refused', () => {
  expect(() => parseIntelHex(':020000000102FB\n')).toThrow('No EOF record');
});
