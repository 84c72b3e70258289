// The SAT search's unit propagation, using watched literals generalised to cardinality constraints.
import { FALSE, type Literal, NONE, not, TRUE, type Trail, UNKNOWN } from './trail.ts';

/**
 * A constraint is identified by its offset in the array `words`, which holds its size, its k,
 * and from FIRST on its literals.
 */
export const SIZE = 0;
export const LEAST = 1;
export const FIRST = 2;

/**
 * Constraints of one form, "at least k of these literals are true", which serves for a clue (as two) and for a learnt
 * clause (k = 1). Each watches its first k + 1 literals: until one of those turns false, it can force nothing.
 * Once it has forced its first k, all the rest are false, and they are its reason.
 */
export class Constraints {
  words = new Int32Array(1 << 10);
  /** How many times a constraint has been looked at. */
  visits = 0;
  private end = 0;
  /** For each literal, pairs of a constraint that watches it and a blocker: a literal that would satisfy it alone. */
  private readonly watchers: number[][];

  constructor(private readonly trail: Trail) {
    this.watchers = Array.from(trail.truth, () => []);
  }

  /** There must be more than `least` literals. */
  add(literals: readonly Literal[], least: number): number {
    const at = this.end;
    this.end += FIRST + literals.length;
    if (this.end > this.words.length) {
      const words = new Int32Array(2 * this.end);
      words.set(this.words);
      this.words = words;
    }
    this.words[at + SIZE] = literals.length;
    this.words[at + LEAST] = least;
    for (let i = 0; i < literals.length; i++) this.words[at + FIRST + i] = literals[i];
    for (let i = 0; i <= least; i++) this.watch(at, literals[i], literals[i === 0 ? 1 : 0]);
    return at;
  }

  /** Draws the consequences of the trail's next literal. Returns a constraint that it breaks, or NONE. */
  propagateNext(): number {
    const { trail } = this;
    const falsified = not(trail.literals[trail.propagated++]);
    const watchers = this.watchers[falsified];
    let broken = NONE;
    let kept = 0;
    this.visits += 1 + watchers.length / 2;
    for (let i = 0; i < watchers.length; i += 2) {
      const at = watchers[i];
      const blocker = watchers[i + 1];
      if (broken === NONE && trail.truth[blocker] !== TRUE) {
        if (this.watchAnother(at, falsified)) continue;
        if (!this.force(at)) broken = at;
      }
      watchers[kept++] = at;
      watchers[kept++] = blocker;
    }
    if (kept < watchers.length) watchers.length = kept;
    return broken;
  }

  /**
   * Only a clause has a blocker. Any other constraint stores the watched literal in its place, which is always false
   * when it is checked.
   */
  private watch(at: number, literal: Literal, other: Literal): void {
    this.watchers[literal].push(at, this.words[at + LEAST] === 1 ? other : literal);
  }

  /** Moves the false literal behind the other watched ones, and swaps it for one that is not false if there is one. */
  private watchAnother(at: number, falsified: Literal): boolean {
    const { words } = this;
    const first = at + FIRST;
    const lastWatched = first + words[at + LEAST];
    let place = first;
    while (words[place] !== falsified) place++;
    words[place] = words[lastWatched];
    words[lastWatched] = falsified;
    for (let spare = lastWatched + 1, end = first + words[at + SIZE]; spare < end; spare++) {
      const literal = words[spare];
      if (this.trail.truth[literal] === FALSE) continue;
      words[lastWatched] = literal;
      words[spare] = falsified;
      this.watch(at, literal, words[first]);
      return true;
    }
    return false;
  }

  /** Makes the first k literals true, unless one is already false. */
  private force(at: number): boolean {
    const { words, trail } = this;
    const end = at + FIRST + words[at + LEAST];
    for (let i = at + FIRST; i < end; i++) if (trail.truth[words[i]] === FALSE) return false;
    for (let i = at + FIRST; i < end; i++) if (trail.truth[words[i]] === UNKNOWN) trail.add(words[i], at);
    return true;
  }
}
