// Chooses the order in which a region's groups are counted, which is the decision diagram's variable order.
//
// Counting must remember every clue that it has begun and not finished, and its cost grows exponentially with their
// number. So a few greedy orders are tried, and the narrowest is taken.
import type { Group } from './clues.ts';

/** An order that leaves this few clues unfinished at once is not worth improving. */
const NARROW = 8;
/** With no more clues than this, any order is cheap. */
const FEW_CLUES = 24;

/**
 * Of the clues that are begun, it always finishes the one with fewest groups left.
 * This follows a winding frontier well.
 */
function followClues(groups: readonly Group[], clueCount: number, start: number): Group[] {
  const members: number[][] = [];
  for (let clue = 0; clue < clueCount; clue++) members.push([]);
  groups.forEach(({ clues }, group) => {
    for (const clue of clues) members[clue].push(group);
  });
  const left = members.map(({ length }) => length);
  const placed = groups.map(() => false);
  const order: Group[] = [];
  let begun: number[] = [];
  for (let next = start; next >= 0; ) {
    for (const group of members[next]) {
      if (placed[group]) continue;
      placed[group] = true;
      order.push(groups[group]);
      for (const clue of groups[group].clues) if (left[clue]-- === members[clue].length) begun.push(clue);
    }
    begun = begun.filter((clue) => left[clue] > 0);
    next = begun.length > 0 ? begun[0] : left.findIndex((count) => count > 0);
    for (const clue of begun) if (left[clue] < left[next]) next = clue;
  }
  return order;
}

/** The sum, over the steps, of 2 to the number of unfinished clues. */
function costOf(order: readonly Group[], clueCount: number): number {
  const last: number[] = new Array(clueCount);
  order.forEach(({ clues }, step) => {
    for (const clue of clues) last[clue] = step;
  });
  const begun = new Set<number>();
  return order.reduce((cost, { clues }, step) => {
    for (const clue of clues) {
      if (last[clue] === step) begun.delete(clue);
      else begun.add(clue);
    }
    return cost + 2 ** begun.size;
  }, 0);
}

export function orderGroups(groups: readonly Group[], clueCount: number, boardWidth: number): Group[] {
  const followed = followClues(groups, clueCount, 0);
  if (clueCount <= FEW_CLUES || costOf(followed, clueCount) <= groups.length * 2 ** NARROW) return followed;
  // Where numbers are scattered over an area, a straight sweep or another start is often far narrower.
  const byRows = groups.toSorted((a, b) => a.cells[0] - b.cells[0]);
  const byColumns = byRows.toSorted((a, b) => (a.cells[0] % boardWidth) - (b.cells[0] % boardWidth));
  const starts = [byRows, byColumns].flatMap((sweep) => [sweep[0], sweep[sweep.length - 1]]);
  return [followed, byRows, byColumns, ...starts.map(({ clues }) => followClues(groups, clueCount, clues[0]))]
    .map((order) => ({ order, cost: costOf(order, clueCount) }))
    .reduce((best, other) => (other.cost < best.cost ? other : best)).order;
}
