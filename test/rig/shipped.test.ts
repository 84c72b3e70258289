import { expect, test } from 'vitest';
import { DEFAULT_RIG, digestOfText, isDefaultText, shippedText } from '../../src/rig/shipped.ts';
import { shippedRig } from '../../src/rig-file/rig-file.ts';

const TEXT = shippedText('uno-16x16');

test('the cache of the default rig is current (after an edit to the rig, run: npm test -- shipped --update)', async () => {
  const cache = JSON.stringify({ digest: digestOfText(TEXT), rig: shippedRig() });
  await expect(`${cache}\n`).toMatchFileSnapshot('../../src/rig/default-rig.cache.json');
});

test('the cached rig is the one that the file parses to, and does not stand in for an edited file', () => {
  expect(DEFAULT_RIG).toStrictEqual(shippedRig());
  expect(isDefaultText(TEXT)).toBe(true);
  expect(isDefaultText(TEXT.replace('D6', 'D5'))).toBe(false);
});
