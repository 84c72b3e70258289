import { expect, test } from 'vitest';
import { divertConsole } from '../../src/play/game-console.ts';

function printing(work: () => void) {
  const notices = new Set();
  const restore = divertConsole({ add: (text) => notices.add(text), remove: (text) => notices.delete(text) });
  work();
  return { printed: restore(), notices: [...notices] };
}

test('lines are shown and kept in order, repeats included, and a warning has a notice of its own', () => {
  const { printed, notices } = printing(() => {
    console.warn('Careful');
    for (const line of ['a', 'b\nc', 'a']) console.log(line);
  });
  expect(notices).toEqual(['Careful', 'a │ b c │ a']);
  expect(printed).toEqual(['Careful', 'a', 'b\nc', 'a']);
});

test('of a flood, the newest lines and the warnings are kept, and the rest are counted', () => {
  const { printed, notices } = printing(() => {
    console.warn('Careful');
    for (let line = 1; line <= 1200; line++) console.log(line);
  });
  expect(notices).toEqual(['Careful', expect.stringMatching(/^1190 │ .* │ 1200$/)]);
  expect([printed.slice(0, 3), printed.at(-1)]).toEqual([
    [expect.stringContaining('201 earlier'), 'Careful', '202'],
    '1200',
  ]);
});
