import { expect, it } from 'vitest';
import { BLACK, WHITE } from '../../../src/core/colour.ts';
import { createFrame } from '../../../src/core/frame.ts';
import { frameToText } from '../../../src/core/frame-text.ts';
import { mosaic } from '../../../src/games/mosaic/game.ts';
import { BROKEN, LACKING_COLOURS, MARK_COLOURS } from '../../../src/games/mosaic/looks.ts';
import { confusablePairs } from '../../support/colour-vision.ts';
import { idle, newRound, put, roundOn } from './boards.ts';

function picture({ state }, tick) {
  const frame = createFrame(state.view.matrix);
  mosaic.draw(state, frame, tick);
  return frameToText(frame).replaceAll('\n', ' ');
}
const on = (clues, marks = '') =>
  roundOn(clues, marks, { width: clues.split(' ')[0].length, height: clues.split(' ').length });
const symbols = (round) =>
  mosaic
    .status(round.state)
    .board.cells.map(({ symbol }) => symbol)
    .join('');

it('has colours that stay apart for colour-blind players, but for the broken clue, which blinks', () => {
  const [clear, mine] = MARK_COLOURS;
  expect(confusablePairs({ ...LACKING_COLOURS, clear, mine, dark: BLACK, cursor: WHITE, broken: BROKEN })).toEqual([
    'mine/broken',
  ]);
});

it('colours a clue by the mines that it lacks, and blinks the cursor once a second', () => {
  const round = on('012345. .......');
  expect(picture(round, 30)).toBe('mBCYMM. .......');
  expect(picture(round, 0)).toBe('mBCYMM. ...W...');
});

it('lights the cursor as soon as it moves', () => {
  const round = on('1..');
  idle(round, 40);
  round.tick([{ type: 'move', direction: 'right' }]);
  expect(frameToText(round.draw())).toBe('B.W');
});

it('shows a marked clue its mark, with a glimpse of what it lacks until it is finished', () => {
  const round = on('.2...1', '.*..-*');
  expect(picture(round, 30)).toBe('.o..go');
  expect(picture(round, 90)).toBe('.B..go');
});

it.each([
  ['too many mines', '**..', 'The 1 at row 1, column 1 has 1 mine too many.'],
  ['too few cells left', '--..', 'The 1 at row 1, column 1 has 1 clear cell too many.'],
])('blinks a clue with %s, and says so', (_, marks, message) => {
  const round = on('1...', marks);
  expect([picture(round, 30)[0], picture(round, 45)[0], mosaic.status(round.state).board.cells[0].broken]).toEqual([
    'R',
    '.',
    true,
  ]);
  expect(mosaic.status(round.state).message).toBe(message);
});

it('shows the clue large while a hand is held over the sensor', () => {
  const round = roundOn('... .7. ...', '', { width: 3, height: 5 });
  round.tick([{ type: 'act', wave: true }]);
  idle(round, 30);
  expect(picture(round, 0)).toBe('WWW ..W ..W .W. .W.');
  round.tick([{ type: 'waveEnd' }]);
  expect(picture(round, 30)).toBe('www ... .M. ... www');
});

it('tells every cell apart on a screen with no colour', () => {
  expect(symbols(on('.2.2.2. .......', '-*.-*.. .......')).slice(0, 7)).toBe('·² ₂*2 ');
});

it('keeps the number and the mark of a broken clue', () => {
  const { cells, numbered } = mosaic.status(on('0001', '.*-').state).board;
  expect(numbered).toBe(true);
  expect(cells.map(({ art }) => art)).toEqual(['raised', 'mine', 'sunken', 'raised']);
  expect(cells.map(({ colour, art, ...rest }) => rest)).toEqual([
    { symbol: '0', clue: 0, broken: true },
    { symbol: '⁰', clue: 0, mark: 'mine', broken: true },
    { symbol: '₀', clue: 0, mark: 'clear', broken: true },
    { symbol: '1', clue: 1 },
  ]);
});

it('shows facts that add up to the score', () => {
  const round = on('0011.11.1');
  const shown = () => [
    round.state.score,
    ...mosaic.status(round.state).facts.map(({ label, value }) => `${label} ${value}`),
  ];
  idle(round, 300);
  for (const cell of [0, 3, 6]) put(round, cell, 'mark');
  expect(shown().slice(0, 3)).toEqual([2, 'Clues 1-9 met 4 of 5', 'Broken 0s -2']);
  for (const cell of [0, 8]) put(round, cell, 'mark');
  expect(shown()).toEqual([36, 'Clues 1-9 met 5 of 5', 'Time bonus +31', 'Cursor row 1, column 9', 'Time 0:05']);
  expect(mosaic.clockTicks(round.state)).toBe(305);
});

it('scrolls a large board with the cursor', () => {
  const round = newRound({ level: 'advanced' });
  round.tick([{ type: 'point', x: 29, y: 15 }]);
  expect(picture(round, 0).split(' ')[6].slice(6)).toBe('Ww');
});
