// Makes a no-guess board by repair: a random board is played with the rules of solver/logic.ts, and mines are moved
// wherever those rules are stuck. Moving a mine may spoil an earlier proof, so the board is played again until it is
// solved with no mine moved.
import { InputError } from '../../core/errors.ts';
import { blockOf, type Size } from '../../core/grid.ts';
import { createRandom, type Random } from '../../core/random.ts';
import type { Level } from '../levels.ts';
import { layMines, type MineLayout, numberAt } from './layout.ts';
import { isOpen } from './position.ts';
import {
  isClue,
  type Knowledge,
  knowNothing,
  minesWanted,
  seeNumber,
  UNKNOWN,
  unknownNeighbours,
} from './solver/knowledge.ts';
import { prove } from './solver/logic.ts';

export const LEAST_NO_GUESS_SIDE = 4;
/** Denser boards take more and more passes, and the mines end up in solid blocks. */
const MAX_DENSITY = 0.35;
const PASSES_BEFORE_RESHUFFLE = 100;
/** A prime that divides no board's area, so that steps of this length reach every cell, in a scattered order. */
const STRIDE = 7919;

/** A board that is still being made. It is plain data, so that a game can hold it from one tick to the next. */
export interface Draft {
  readonly level: Level;
  readonly first: number;
  layout: MineLayout;
  seed: number;
  passes: number;
}

export function mostNoGuessMines({ width, height }: Size): number {
  return Math.floor(width * height * MAX_DENSITY);
}

/** Throws an InputError for a level at which no-guess boards cannot be made. */
export function checkNoGuess({ width, height, mines }: Level): void {
  if (Math.min(width, height) < LEAST_NO_GUESS_SIDE) {
    throw new InputError(
      `A board of ${width} × ${height} is too narrow for --no-guess.`,
      `Make each side at least ${LEAST_NO_GUESS_SIDE} cells, or leave out --no-guess.`,
    );
  }
  const most = mostNoGuessMines({ width, height });
  if (mines > most) {
    throw new InputError(
      `${mines} mines are too dense for a no-guess board of ${width} × ${height}.`,
      `Give --mines of at most ${most}, make the board larger, or leave out --no-guess.`,
    );
  }
}

export function startDraft(level: Level, seed: number, first: number): Draft {
  const random = createRandom(seed);
  return { level, first, layout: layMines(level, random, blockOf(level, first)), seed: random.seed(), passes: 0 };
}

function findCell(layout: MineLayout, random: Random, fits: (cell: number) => boolean): number | undefined {
  let cell = random.below(layout.length);
  for (let tried = 0; tried < layout.length; tried++, cell = (cell + STRIDE) % layout.length) {
    if (fits(cell)) return cell;
  }
  return undefined;
}

/** Cells to empty of mines (`content` 0) or to fill (1), after which the logic can go on. */
function chooseRepair(layout: MineLayout, knowledge: Knowledge, random: Random): { cells: number[]; content: number } {
  const clue = findCell(layout, random, (cell) => isClue(knowledge, cell));
  if (clue !== undefined) {
    const cells = unknownNeighbours(knowledge, clue);
    return { cells, content: minesWanted(knowledge, clue) * 2 > cells.length ? 1 : 0 };
  }
  // No number touches an unknown cell, so mines wall in what is left. Breach the wall.
  const { facts, unknownRound, neighbours, numbers } = knowledge;
  const inWall = (cell: number): boolean =>
    facts[cell] !== UNKNOWN && unknownRound[cell] > 0 && neighbours[cell].some((other) => isOpen(numbers[other]));
  const breach = findCell(layout, random, inWall);
  return { cells: breach === undefined ? [] : [breach], content: 0 };
}

/** Moves mines so that the logic can go on. Returns false if that made earlier facts untrue, which ends the pass. */
function repair({ level, layout, first }: Draft, knowledge: Knowledge, random: Random): boolean {
  const { facts, neighbours, numbers } = knowledge;
  const { cells, content } = chooseRepair(layout, knowledge, random);
  const spared = [...cells, ...blockOf(level, first)];
  const canSwap = (cell: number): boolean => layout[cell] === content && !spared.includes(cell);
  const isUnseen = (cell: number): boolean =>
    facts[cell] === UNKNOWN && !neighbours[cell].some((other) => isOpen(numbers[other]));
  let holds = cells.length > 0;
  for (const cell of cells.filter((candidate) => layout[candidate] !== content)) {
    const other =
      findCell(layout, random, (candidate) => isUnseen(candidate) && canSwap(candidate)) ??
      findCell(layout, random, canSwap);
    if (other === undefined) return false;
    layout[cell] = content;
    layout[other] = 1 - content;
    holds &&= facts[cell] === UNKNOWN && facts[other] === UNKNOWN;
    for (const changed of [...neighbours[cell], ...neighbours[other]]) {
      if (isOpen(numbers[changed])) seeNumber(knowledge, changed, numberAt(layout, neighbours, changed));
    }
  }
  return holds;
}

/** Plays the draft once, mending it on the way. Returns true when it needed no mending: the layout is then final. */
export function revise(draft: Draft): boolean {
  const random = createRandom(draft.seed);
  draft.seed = random.seed();
  if (++draft.passes % PASSES_BEFORE_RESHUFFLE === 0) {
    draft.layout = layMines(draft.level, random, blockOf(draft.level, draft.first));
  }
  const knowledge = knowNothing(draft.level);
  const open = (cell: number): void => seeNumber(knowledge, cell, numberAt(draft.layout, knowledge.neighbours, cell));
  open(draft.first);
  for (let repairs = 0; repairs < draft.layout.length; repairs++) {
    for (let proof = prove(knowledge); proof; proof = prove(knowledge)) proof.safe.forEach(open);
    if (knowledge.unknownCells === 0) return repairs === 0;
    if (!repair(draft, knowledge, random)) break;
  }
  return false;
}
