import { WHITE } from '../../core/colour.ts';
import type { Frame } from '../../core/frame.ts';
import type { Game, Status } from '../../core/game.ts';
import { cellAt, type Size } from '../../core/grid.ts';
import type { Thinking } from '../../core/thinking.ts';
import { blink } from '../../core/time.ts';
import { drawGrid, follow } from '../../core/viewport.ts';
import { demoLevel, menuLevel } from '../levels.ts';
import { drawShowOnOff } from './draw-on-off.ts';
import { drawPuzzle } from './generate.ts';
import { LEGEND, steadyColour, wholeGrid } from './looks.ts';
import { perform, type ShowState } from './performance.ts';
import { type Clue, puzzleOf } from './puzzle.ts';
import { checkOptions, type MosaicOptions, requestOf, SETTINGS } from './settings.ts';
import { emptySheet } from './sheet.ts';

/** The generator that runs each show. A state must be plain data, so it is kept outside the state. */
const performances = new WeakMap<ShowState, Thinking<void>>();

function startShow(board: Size, matrix: Size, performance: (state: ShowState) => Thinking<void>): ShowState {
  const state: ShowState = {
    outcome: 'playing',
    score: 0,
    sheet: emptySheet(board),
    message: 'Making a puzzle…',
    focus: null,
    highlighted: [],
    guesses: 0,
    deadEnds: 0,
    matrix,
    camera: follow(undefined, { x: 0, y: 0 }, board, matrix),
  };
  performances.set(state, performance(state));
  return state;
}

function draw({ sheet, camera, focus, highlighted }: ShowState, frame: Frame, tick: number): void {
  const lit = new Set(blink(tick, 1) ? highlighted : []);
  if (focus) lit.add(cellAt(sheet, focus));
  drawGrid(frame, {
    grid: sheet,
    camera,
    tick,
    colourOf: (cell) => (lit.has(cell) ? WHITE : steadyColour(sheet, cell)),
  });
}

function status({ sheet, focus, highlighted, message, guesses, deadEnds }: ShowState): Status {
  const board = wholeGrid(sheet, focus ?? undefined);
  const cells = [...board.cells];
  for (const cell of highlighted) cells[cell] = { ...cells[cell], colour: WHITE };
  return {
    board: { ...board, cells },
    facts: [
      { label: 'Settled', value: `${sheet.marks.filter((mark) => mark !== null).length} of ${sheet.marks.length}` },
      { label: 'Guesses', value: String(guesses) },
      { label: 'Dead ends', value: String(deadEnds) },
    ],
    message,
    legend: LEGEND,
  };
}

const SHOW = {
  id: 'mosaic-solver',
  title: 'Mosaic solver',
  show: true,
  step: (state: ShowState): void => void performances.get(state)?.next(),
  draw,
  drawOnOff: drawShowOnOff,
  status,
};

/** The solver at work on a new board. */
export const mosaicShow: Game<ShowState, MosaicOptions> = {
  ...SHOW,
  settings: SETTINGS,
  check: checkOptions,
  icon: ['.CCC....', 'C...C...', 'C.M.C...', 'C...C...', '.CCCO...', '.....O..', '......O.'],
  menuDefaults: menuLevel,
  demoOptions: demoLevel,
  start(start) {
    const request = requestOf(start);
    return startShow(request.level, start.matrix, function* (state) {
      yield* perform(state, (yield* drawPuzzle(request)).puzzle);
    });
  },
};

/** The solver at work on these clues. */
export function showSolving(clues: readonly (readonly Clue[])[]): Game<ShowState> {
  const puzzle = puzzleOf(clues);
  return { ...SHOW, start: ({ matrix }) => startShow(puzzle, matrix, (state) => perform(state, puzzle)) };
}
