// What the Mosaic solver's show does from tick to tick: it runs the real search slowly, and then announces the answer.
import type { GameState } from '../../core/game.ts';
import { type Point, pointOf, type Size } from '../../core/grid.ts';
import { type Thinking, wait } from '../../core/thinking.ts';
import { ticksIn } from '../../core/time.ts';
import { follow } from '../../core/viewport.ts';
import { findClash } from './clash.ts';
import type { Mark, Puzzle } from './puzzle.ts';
import { Search, type SearchResult, WORK_PER_SLICE } from './search/search.ts';
import { cellOf, type Literal } from './search/trail.ts';
import { type Sheet, setMark, sheetOf } from './sheet.ts';
import { differences, limitReason, type Verdict, verdictOn } from './solve.ts';
import { describeClash, describeLayouts } from './words.ts';

export interface ShowState extends GameState {
  sheet: Sheet;
  message: string;
  /** The cell that the solver has just settled. */
  focus: Point | null;
  /** The answer points at these: clues that clash, or cells in which two layouts differ. */
  highlighted: readonly number[];
  guesses: number;
  deadEnds: number;
  readonly matrix: Size;
  camera: Point;
}

/** The view scrolls, and undone marks are wiped, only on this beat, so that no large area flickers. */
const BEAT_TICKS = ticksIn(0.5);
const TICKS_TO_FILL_A_BOARD = ticksIn(12);
const LEAST_CELLS_PER_TICK = 0.2;
/** A search that goes on for long gathers speed. */
const DOUBLING_TICKS = ticksIn(10);
const LOOK_TICKS = ticksIn(1.5);

function lookAt(state: ShowState, point: Point): void {
  state.camera = follow(state.camera, point, state.sheet, state.matrix);
}

function showMarks({ sheet }: ShowState, markAt: (cell: number) => Mark): void {
  for (const cell of sheet.marks.keys()) if (sheet.marks[cell] !== markAt(cell)) setMark(sheet, cell, markAt(cell));
}

/** Runs the real search, no faster than its trail can be copied to the sheet a few cells a tick. */
function* watch(state: ShowState, search: Search): Thinking<SearchResult> {
  const { sheet } = state;
  const { trail } = search;
  const copied: Literal[] = [...trail.literals.subarray(0, trail.length)];
  const cellsPerTick = Math.max(LEAST_CELLS_PER_TICK, sheet.marks.length / TICKS_TO_FILL_A_BOARD);
  let cellsDue = 0;
  for (let tick = 1; ; tick++) {
    cellsDue = Math.min(cellsDue, 1) + cellsPerTick * 2 ** Math.floor(tick / DOUBLING_TICKS);
    for (const pauseAt = search.work + WORK_PER_SLICE; cellsDue >= 1 && search.work < pauseAt; ) {
      if (copied.length < trail.length) {
        const cell = cellOf(trail.literals[copied.length]);
        copied.push(trail.literals[copied.length]);
        if (sheet.marks[cell] === search.markAt(cell)) continue;
        setMark(sheet, cell, search.markAt(cell));
        state.focus = pointOf(sheet, cell);
        cellsDue--;
        continue;
      }
      const result = search.advance();
      state.guesses = search.guessCount;
      state.deadEnds = search.conflictCount;
      if (result) return result;
      while (copied.length > trail.length || copied.at(-1) !== trail.literals[copied.length - 1]) copied.pop();
    }
    if (tick % BEAT_TICKS === 0) {
      showMarks(state, (cell) => (search.markAt(cell) === null ? null : sheet.marks[cell]));
      if (state.focus) lookAt(state, state.focus);
    }
    yield;
  }
}

function* announce(state: ShowState, verdict: Verdict): Thinking<void> {
  const { sheet } = state;
  state.focus = null;
  showMarks(state, (cell) => (verdict.type === 'none' ? null : (verdict.layout?.[cell] ?? null)));
  if (verdict.type === 'undecided') {
    state.message = limitReason(verdict);
  } else if (verdict.type === 'none') {
    state.message = 'No layout fits. Looking for clues that clash…';
    state.highlighted = yield* findClash(sheet, verdict.near);
    state.message = describeClash(sheet, state.highlighted);
  } else {
    state.highlighted = verdict.type === 'several' ? differences(verdict) : [];
    state.message = describeLayouts(sheet, state.highlighted);
  }
  if (state.highlighted.length > 0) lookAt(state, pointOf(sheet, state.highlighted[0]));
  yield* wait(2 * LOOK_TICKS);
  state.outcome = verdict.type === 'unique' || verdict.type === 'several' ? 'won' : 'lost';
}

/** Runs the whole show. It yields once for each tick. */
export function* perform(state: ShowState, puzzle: Puzzle): Thinking<void> {
  state.sheet = sheetOf(puzzle);
  state.message = 'Reading the clues…';
  yield* wait(LOOK_TICKS);
  const search = new Search(puzzle);
  state.message = 'Marking what the clues force, and guessing where they force nothing…';
  const results = [yield* watch(state, search)];
  if (results[0].type === 'layout') {
    state.message = 'This layout fits. Looking for another…';
    state.score = state.sheet.metCount;
    yield* wait(LOOK_TICKS);
    results.push(yield* watch(state, search));
  }
  yield* announce(state, verdictOn(results));
}
