import { expect, it } from 'vitest';
import { InputError } from '../../../src/core/errors.ts';
import { readPuzzles } from '../../../src/games/mosaic/read-puzzles.ts';
import { puzzle } from './boards.ts';

const read = (text) => readPuzzles(text, 'board.txt').puzzles;

it.each([
  '1..\n.09',
  '1,,\n,0,9',
  '3x2:1c09',
  '3x2h0:1ab09\n',
  ' 3X2:1C09 ',
  'My puzzles\n\n"3x2:1c09";;',
  'mosaic.html#3x2%3A1c09',
  'Puzzle 1: 3x2:1c09',
  'Boards of 3x2:\n1. 3x2:1c09 (easy)',
  'name,id\neasy,3x2:1c09',
  '[\n"3x2:1c09"\n]',
])('reads %j', (text) => {
  expect(read(text)).toEqual([puzzle('1.. .09')]);
});

it('reads z as 26 cells, and an id on each line', () => {
  expect(read('28x1:za5\n\n1x1:0')).toEqual([puzzle(`${'.'.repeat(27)}5`), puzzle('0')]);
});

it('drops no id that has a label, and says when it passes over one in a comment', () => {
  expect(readPuzzles('1x1:0\nHard: 1x1:1\n# 2x1:00\n#3 2x1:11, 1x1:a', 'board.txt')).toEqual({
    puzzles: ['0', '1', '11', '.'].map(puzzle),
    warnings: ['board.txt: passed over 1 comment with a game id, first on line 3.'],
  });
});

it.each([
  [`200x200:${'z'.repeat(1538)}l\n`.repeat(51), 'more than 2000000 cells in all'],
  ['Seed: 5x5#12345', 'random seed'],
  ['1x1:0\n3x2:1c', 'board.txt, line 2: the game id stops in row 2, after 4 cells: 3 × 2 needs 6.'],
  ['2x1:1b', 'has too many cells'],
  ['2x2:11?1', 'has "?" in row 2'],
  ['0x5:', 'is for a board of 0 × 5'],
  ['99999x99999:z', 'to 200 × 200'],
  ['5x5#12345', 'random seed'],
  ['1x1:0\n123', 'line 2: "123" is not a game id'],
  ['1x1:0\n'.repeat(1001), 'more than 1000 game ids'],
  ['12\n1?', 'line 2: row 2 has "?" in column 2'],
])('refuses a bad board (%#)', (text, message) => {
  expect(() => read(text)).toThrow(InputError);
  expect(() => read(text)).toThrow(message);
});

it.each(['3 3', '3x3', '3,3', '3'])('reads %j above a board as its size, and says so', (size) => {
  for (const rows of ['4.4\n.9.\n4.4', '4 -1 4\n-1 9 -1\n4 -1 4', '4;;4\n;9;\n4;;4']) {
    expect(readPuzzles(`${size}\n${rows}\n`, 'board.txt')).toEqual({
      puzzles: read('4.4\n.9.\n4.4'),
      warnings: ["board.txt, line 1 was read as the board's size, and not as a row."],
    });
  }
});

it.each([
  [
    'a size that the rows do not make',
    '4 4\n4664\n6996\n4664',
    'line 1 gives the size as 4 × 4, but the rows below make 4 × 3',
  ],
  ['rows in a notation that is not known', '3 3\n4abc-1abc4abc\n-1abc9abc-1abc\n4abc-1abc4abc', 'board.txt, line'],
  ['rows that each have a label', '2 2\nfirst 44\nsecond 44', 'board.txt, line'],
  ['a size that is as long as a row', '3 4\n464\n696\n464', 'line 1 gives the size as 3 × 4'],
  ['a size above rows of words', '3 3\nfour six four\nsix nine six\nfour six four', 'line 2'],
  ['a first row of words for no clue', 'None,None,None\n6,9,6\n4,6,4', 'line 1'],
  ['a last row of words for no clue', '4 6 4\n6 9 6\nnull null null', 'line 3'],
  ['a word after the first row', '464 first\n696\n464', 'line 1'],
  ['a word after the last row', '464\n696\n464 last', 'line 3'],
])('gives no board for %s', (_, text, message) => {
  expect(() => read(text)).toThrow(message);
});

it('reads a size line above rows whose blank cells are spaces', () => {
  expect(read('5 3\n4   4\n 9 9 \n4 6 4')).toEqual(read('4...4\n.9.9.\n4.6.4'));
});

it.each([
  ['row 464\n696\n464', 'line 1 was read as a title or a note'],
  ['464\n696\nabc', 'line 3 was read as a title or a note'],
  ['0,1,2\n4,6,4\n6,9,6\n4,6,4', 'If it only numbers the columns'],
])('says how it read the doubtful line of %j', (text, warning) => {
  expect(readPuzzles(text, 'board.txt').warnings).toEqual([expect.stringContaining(warning)]);
});
