// Reads Mosaic boards from a user's file: one board written as rows,
// or any number of game ids from Simon Tatham's Mosaic.
import { InputError } from '../../core/errors.ts';
import { parseRows } from '../../core/rows.ts';
import { counted, quote } from '../../core/text.ts';
import { type Clue, MAX_CLUE, MAX_SIDE, type Puzzle, puzzleOf } from './puzzle.ts';

const MAX_PUZZLES = 1000;
/** A short id can stand for a large empty board, so the file's size alone does not bound the memory needed. */
const MAX_CELLS_IN_ALL = 2_000_000;

const SYMBOLS: Record<string, Clue> = {
  ...Object.fromEntries(Array.from({ length: MAX_CLUE + 1 }, (_, clue) => [clue, clue])),
  '.': null,
  '': null,
  '-1': null,
};

/**
 * A game id, such as `3x2:1c09`, anywhere in a line: after a label, in a spreadsheet's cell or at the end of a link.
 * Letters between the size and the colon do not change the board.
 */
const GAME_ID = /(?<![a-z\d])(\d+)x(\d+)(?:[a-z][a-z\d]*)?(?::|%3a)([^\s",;)]*)/gi;
const RANDOM_SEED = /(?<![a-z\d])\d+x\d[a-z\d]*#\d/i;
const COMMENT = /^\s*(#+|\/\/)\s/;
const BEFORE_A = 'a'.charCodeAt(0) - 1;

interface PuzzleFile {
  readonly puzzles: Puzzle[];
  readonly warnings: readonly string[];
}

/** A digit is a clue. A letter is a run of cells with none, from `a` for 1 to `z` for 26. */
function readGameId([, widthText, heightText, cells]: RegExpExecArray, place: string): Puzzle {
  const [width, height] = [Number(widthText), Number(heightText)];
  const refuse = (problem: string, remedy = 'Copy the whole id again.'): InputError =>
    new InputError(`${place}: the game id ${problem}.`, remedy);
  if (Math.min(width, height) < 1 || Math.max(width, height) > MAX_SIDE) {
    throw refuse(`is for a board of ${width} × ${height}`, `Give one from 1 × 1 to ${MAX_SIDE} × ${MAX_SIDE}.`);
  }
  const size = `${width} × ${height} needs ${width * height}`;
  const clues: Clue[] = [];
  for (const symbol of cells.toLowerCase()) {
    if (/\d/.test(symbol)) clues.push(Number(symbol));
    else if (/[a-z]/.test(symbol)) clues.push(...new Array<Clue>(symbol.charCodeAt(0) - BEFORE_A).fill(null));
    else throw refuse(`has ${quote(symbol)} in row ${Math.floor(clues.length / width) + 1}`);
    if (clues.length > width * height) throw refuse(`has too many cells: ${size}`);
  }
  if (clues.length < width * height) {
    throw refuse(`stops in row ${Math.floor(clues.length / width) + 1}, after ${clues.length} cells: ${size}`);
  }
  return { width, height, clues };
}

/** In a title such as `Boards of 5x5:`, a size and a colon with nothing after them are no id. */
function idsIn(line: string): RegExpExecArray[] {
  return [...line.matchAll(GAME_ID)].filter((id) => id[3] !== '' || id[0] === line.trim());
}

function readGameIds(lines: readonly string[], fileName: string): PuzzleFile {
  const puzzles: Puzzle[] = [];
  const commented: number[] = [];
  let cells = 0;
  lines.forEach((line, index) => {
    const place = `${fileName}, line ${index + 1}`;
    const ids = idsIn(line);
    if (COMMENT.test(line)) {
      if (ids.length > 0) commented.push(index + 1);
      return;
    }
    // A line that starts with a letter is a title or a note. Any other may be the rest of an id that was wrapped.
    if (ids.length === 0 && /^[\s",;]*[^\s",;\p{L}#`[\]]/u.test(line)) {
      throw new InputError(`${place}: ${quote(line)} is not a game id.`, 'Give one whole id on each line.');
    }
    for (const id of ids) {
      const puzzle = readGameId(id, place);
      cells += puzzle.clues.length;
      if (puzzles.push(puzzle) > MAX_PUZZLES || cells > MAX_CELLS_IN_ALL) {
        const limit = cells > MAX_CELLS_IN_ALL ? `${MAX_CELLS_IN_ALL} cells in all` : `${MAX_PUZZLES} game ids`;
        throw new InputError(`${fileName} has more than ${limit}.`, 'Split the file.');
      }
    }
  });
  const passedOver = `${fileName}: passed over ${counted(commented.length, 'comment')} with a game id, first on line ${commented[0]}.`;
  return { puzzles, warnings: commented.length > 0 ? [passedOver] : [] };
}

export function readPuzzles(text: string, fileName: string): PuzzleFile {
  const lines = text.split('\n');
  const live = lines.map((line) => (COMMENT.test(line) ? '' : line));
  const seedAt = live.findIndex((line) => RANDOM_SEED.test(line) && idsIn(line).length === 0);
  if (seedAt >= 0) {
    throw new InputError(
      `${fileName}, line ${seedAt + 1}: that is a random seed, which only Simon Tatham's own program can make into a board.`,
      'Give the game id, which has a colon after the size.',
    );
  }
  if (live.some((line) => idsIn(line).length > 0)) return readGameIds(lines, fileName);
  const expected = 'the digits 0 to 9, and a dot for no clue';
  const { rows, warnings } = parseRows(text, {
    fileName,
    maxSide: MAX_SIDE,
    symbols: SYMBOLS,
    nullSymbol: '.',
    expected,
  });
  return { puzzles: [puzzleOf(rows)], warnings };
}
