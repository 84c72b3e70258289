// Solves Mosaic by constraint propagation on one clue or two, as a person would, with no trial and error. It remembers
// what each step rests on (truth maintenance), so the generator can drop a clue and redo only the steps that needed it.
import type { Point } from '../../../core/grid.ts';
import { nearestFirst } from '../../puzzles.ts';
import type { Mark, Puzzle } from '../puzzle.ts';
import { isUnfinished, type Sheet } from '../sheet.ts';
import { ClueMasks, type Deduction, NOWHERE, type Slot, type Step } from './clue-masks.ts';

/** Moves the last step into the gap, which is cheaper than closing it. */
function remove(steps: Step[], step: Step): void {
  const place = steps.indexOf(step);
  if (place < 0) return;
  steps[place] = steps[steps.length - 1];
  steps.pop();
}

/**
 * Every step that logic can take from a puzzle's clues. Knowing more never prevents a step, so what is proved in the
 * end does not depend on the order in which they are found.
 */
export class LogicSolver {
  private readonly masks: ClueMasks;
  /** For each clue, the steps that it takes part in. */
  private readonly steps: Step[][];
  /** The clues to look at again. */
  private readonly waiting: Slot[] = [];
  private readonly isWaiting: Uint8Array;

  constructor(private readonly puzzle: Puzzle) {
    this.masks = new ClueMasks(puzzle);
    this.steps = Array.from({ length: this.masks.slotCount }, () => []);
    this.isWaiting = new Uint8Array(this.masks.slotCount);
    this.masks.onChange = (slot) => this.lookAgainAt(slot);
    for (const cell of puzzle.clues.keys()) this.lookAgainAt(this.masks.slotOf(cell));
    this.extend();
  }

  get isComplete(): boolean {
    return this.masks.unknownCount === 0;
  }

  markAt(cell: number): Mark {
    return this.masks.markAt(cell);
  }

  /** Drops a clue if the proof can be completed without it. Only the steps that rested on it are sought afresh. */
  dropIfSpare(cell: number): boolean {
    const slot = this.masks.slotOf(cell);
    this.masks.setClue(slot, null);
    this.takeBackStepsFrom(slot);
    this.extend();
    if (this.isComplete) return true;
    this.masks.setClue(slot, this.puzzle.clues[cell]);
    this.extend();
    return false;
  }

  private lookAgainAt(slot: Slot): void {
    if (this.isWaiting[slot]) return;
    this.isWaiting[slot] = 1;
    this.waiting.push(slot);
  }

  /**
   * Takes every step that it can, breadth first.
   * That keeps the chains of steps short, so that few depend on any one clue.
   */
  private extend(): void {
    for (const slot of this.waiting) {
      this.isWaiting[slot] = 0;
      const step = this.masks.singleStep(slot) ?? this.masks.pairStep(slot);
      if (!step) continue;
      this.take(step);
      this.lookAgainAt(slot);
    }
    this.waiting.length = 0;
  }

  /** Undoes the steps that depend on a dropped clue, and queues every clue that this affects to be looked at again. */
  private takeBackStepsFrom(dropped: Slot): void {
    while (this.steps[dropped].length > 0) this.takeBack(this.steps[dropped][0]);
    for (const slot of this.waiting) {
      this.isWaiting[slot] = 0;
      const steps = this.steps[slot];
      for (let i = steps.length - 1; i >= 0; i--) if (!this.masks.supports(steps[i])) this.takeBack(steps[i]);
    }
    for (const slot of this.waiting.splice(0)) this.lookAgainAt(slot);
  }

  private take(step: Step): void {
    this.masks.take(step);
    if (step.more !== NOWHERE) this.steps[step.more].push(step);
    if (step.fewer !== NOWHERE) this.steps[step.fewer].push(step);
  }

  private takeBack(step: Step): void {
    this.masks.takeBack(step);
    remove(this.steps[step.more], step);
    remove(this.steps[step.fewer], step);
  }
}

/** What a person would find next: the nearest step from one clue, or failing that from two. */
export function nearestStep(sheet: Sheet, from: Point): Deduction | undefined {
  const masks = new ClueMasks(sheet, sheet.marks);
  const unfinished = [...sheet.clues.keys()].filter((cell) => isUnfinished(sheet, cell));
  const slots = nearestFirst(sheet, from, unfinished).map((cell) => masks.slotOf(cell));
  for (const rule of ['singleStep', 'pairStep'] as const) {
    for (const slot of slots) {
      const step = masks[rule](slot);
      if (step) return masks.deductionOf(step);
    }
  }
  return undefined;
}
