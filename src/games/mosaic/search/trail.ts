/** A claim about a cell: twice its number, plus 1 for "is a mine" or 0 for "is clear". */
export type Literal = number;

export const literalOf = (cell: number, mine: number): Literal => 2 * cell + mine;
export const cellOf = (literal: Literal): number => literal >> 1;
export const not = (literal: Literal): Literal => literal ^ 1;

export const TRUE = 1;
export const FALSE = -1;
export const UNKNOWN = 0;

/** In place of a constraint: a guess has none for its reason, and a propagation that succeeds has none broken. */
export const NONE = -1;

/**
 * The SAT search's trail: the literals that it holds to be true, in the order in which it set them,
 * each with its reason.
 */
export class Trail {
  /** For each literal. */
  readonly truth: Int8Array;
  /** For each known cell, the guesses in force when it became known, and the constraint that forced it. */
  readonly levels: Int32Array;
  readonly reasons: Int32Array;
  readonly literals: Int32Array;
  length = 0;
  /** The literals before this place have had their consequences drawn. */
  propagated = 0;
  /** The place of each guess. */
  readonly guesses: number[] = [];

  constructor(cellCount: number) {
    this.truth = new Int8Array(2 * cellCount);
    this.levels = new Int32Array(cellCount);
    this.reasons = new Int32Array(cellCount);
    this.literals = new Int32Array(cellCount);
  }

  get level(): number {
    return this.guesses.length;
  }

  guess(literal: Literal): void {
    this.guesses.push(this.length);
    this.add(literal, NONE);
  }

  add(literal: Literal, reason: number): void {
    this.truth[literal] = TRUE;
    this.truth[not(literal)] = FALSE;
    this.levels[cellOf(literal)] = this.guesses.length;
    this.reasons[cellOf(literal)] = reason;
    this.literals[this.length++] = literal;
  }

  /** Keeps the first `level` guesses and what followed from them. */
  backTo(level: number, onUndo: (literal: Literal) => void): void {
    if (level >= this.level) return;
    while (this.length > this.guesses[level]) {
      const literal = this.literals[--this.length];
      this.truth[literal] = UNKNOWN;
      this.truth[not(literal)] = UNKNOWN;
      onUndo(literal);
    }
    this.guesses.length = level;
    this.propagated = this.length;
  }
}
