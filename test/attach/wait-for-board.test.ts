import { expect, test } from 'vitest';
import { waitForBoard } from '../../src/attach/wait-for-board.ts';
import { BoardError, InputError } from '../../src/core/errors.ts';

const clock = { now: () => 0, after: (_, callback) => void queueMicrotask(callback) };
const [missing, busy] = ['No Uno.', 'It is busy.'].map((reason) => new BoardError(reason, 'Try again.'));

function waitThrough(...attempts) {
  const told = [];
  const leaving = new AbortController();
  async function attach() {
    const attempt = attempts.shift();
    if (attempts.length === 0 && attempt instanceof Error) leaving.abort();
    if (attempt instanceof Error) throw attempt;
    return attempt;
  }
  return { told, board: waitForBoard(attach, { clock, signal: leaving.signal, tell: (text) => told.push(text) }) };
}

test('a board that is missing and then busy is waited for, and each reason is told once', async () => {
  const { told, board } = waitThrough(missing, missing, busy, busy, 'the board');
  expect(await board).toBe('the board');
  expect(told).toEqual(['Waiting for the board. No Uno. Try again.', 'Waiting for the board. It is busy. Try again.']);
});

test('the wait ends at a signal, and at a mistake that no board would mend', async () => {
  expect(await waitThrough(missing, missing).board).toBeUndefined();
  await expect(waitThrough(missing, new InputError('No rig file.', 'Make one.')).board).rejects.toThrow(/No rig file/);
});
