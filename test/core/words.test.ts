import { expect, test } from 'vitest';
import { say } from '../../src/core/words.ts';

const words = {
  language: 'hu',
  alphabet: '',
  phrases: {
    mine: 'akna',
    '{n} Mines': 'earlier',
    '{n} mines': '{n} akna',
    '{n} of {all}': '{all}/{n}',
    'It needs {mines} (at most).': 'Legfeljebb {mines} kell.',
  },
};

test.each([
  ['mine', 'akna'],
  ['Mine', 'Akna'],
  ['3 of 10', '10/3'],
  ['It needs 2 mines (at most).', 'Legfeljebb 2 akna kell.'],
  ['Lives', 'Lives'],
  ['Out of fuel', 'Out of fuel'],
  ['It needs 2 flags (at most).', 'It needs 2 flags (at most).'],
  ['constructor', 'constructor'],
])('"%s" is said as "%s", wholly in one language', (english, said) => {
  expect([say(words, english), say(undefined, english)]).toEqual([said, english]);
});
