// Turns a model count into each cell's exact chance of a mine.
import type { Thinking } from '../../../core/thinking.ts';
import { cellsThatAre, type Knowledge, MINE, SAFE, settle, UNKNOWN } from './knowledge.ts';
import { chanceByCell, chancesOf, countModels, type ModelCount } from './model-count.ts';
import type { Region } from './region.ts';
import type { Work } from './work.ts';

/** A position with its layouts counted. */
export interface Probabilities {
  readonly knowledge: Knowledge;
  readonly models: ModelCount;
  /** The chance of a mine in each cell. It is 0 or 1 only where that is proved. */
  readonly chances: readonly number[];
  /** The region of each cell on the frontier. Loose cells are not in this map. */
  readonly regionOf: ReadonlyMap<number, Region>;
}

/** At least one layout must fit. */
export function* probabilitiesFrom(knowledge: Knowledge, models: ModelCount, work: Work): Thinking<Probabilities> {
  const regionOf = new Map<number, Region>();
  for (const region of models.regions) {
    for (const { cells } of region.groups) for (const cell of cells) regionOf.set(cell, region);
  }
  return { knowledge, models, regionOf, chances: chanceByCell(knowledge, models, yield* chancesOf(models, work)) };
}

/** The position must be one that some layout fits, as any from a real game is. */
export function* findProbabilities(knowledge: Knowledge, work: Work): Thinking<Probabilities> {
  return yield* probabilitiesFrom(knowledge, yield* countModels(knowledge, work), work);
}

/**
 * Adds to the knowledge what the count has proved, and returns those cells.
 * If there are any, the probabilities are stale.
 */
export function settleCertainties({ knowledge, chances }: Probabilities): number[] {
  const certain = cellsThatAre(knowledge, UNKNOWN).filter((cell) => chances[cell] === 0 || chances[cell] === 1);
  for (const cell of certain) settle(knowledge, cell, chances[cell] === 0 ? SAFE : MINE);
  return certain;
}
