// Cycles for the dragon to follow. A cycle cover (cycle-cover.ts) is merged into one long cycle by splicing its rings
// together where they run side by side. A cycle through every cell is a Hamiltonian cycle.
import type { Random } from '../../../core/random.ts';
import type { Arena } from '../arena.ts';
import { type CycleCover, coverRound, link } from './cycle-cover.ts';
import type { Exits } from './simulation.ts';

/**
 * A ring of cells of which the dragon's body is one unbroken stretch. On it the dragon is safe, whatever scrolls come,
 * until it is as long as the cycle: all the free cells lie ahead, and after Reversal they still do.
 */
export interface Cycle extends CycleCover {
  readonly length: number;
}

/** A shorter ring would turn the dragon into its neck. */
const LEAST_LENGTH = 4;
const [UNSEEN, SEEN, BODY] = [0, 1, 2];

/** No cycle is longer: a cycle enters no dead end, and its cells alternate in colour as on a chessboard. */
export function mostCycleLength({ width, height, obstacles, deadEnds }: Arena): number {
  const closed = new Set([...obstacles, ...deadEnds]);
  const colours = [0, 0];
  for (let cell = 0; cell < width * height; cell++) {
    if (!closed.has(cell)) colours[((cell % width) + Math.floor(cell / width)) % 2]++;
  }
  return 2 * Math.min(...colours);
}

/**
 * A quick bound on the length of a cycle through this body:
 * it counts the cells that the head can reach and leave again.
 */
export function cycleBound(exits: Exits, body: readonly number[]): number {
  const [head, tail] = [body[0], body[body.length - 1]];
  const kinds = new Uint8Array(exits.length);
  for (const cell of body) kinds[cell] = BODY;
  const reached = [head];
  let meetsTail = false;
  for (const cell of reached) {
    for (const exit of exits[cell]) {
      meetsTail ||= exit === tail;
      if (kinds[exit] !== UNSEEN) continue;
      kinds[exit] = SEEN;
      let ways = 0;
      for (const next of exits[exit]) if (kinds[next] !== BODY || next === head || next === tail) ways++;
      if (ways > 1) reached.push(exit);
    }
  }
  return meetsTail ? body.length + reached.length - 1 : 0;
}

export function reversed({ next, previous, length }: Cycle): Cycle {
  return { next: previous, previous: next, length };
}

function ringFrom({ next }: CycleCover, start: number): number[] {
  const ring = [start];
  for (let cell = next[start]; cell !== start; cell = next[cell]) ring.push(cell);
  return ring;
}

/** If another ring runs beside the link out of `from`, the link is led round that ring. Returns the cells added. */
function splice(cover: CycleCover, exits: Exits, onCycle: Uint8Array, from: number): number[] {
  const { next, previous } = cover;
  const to = next[from];
  for (const entry of exits[from]) {
    if (onCycle[entry] || next[entry] === entry) continue;
    const runsAgainst = exits[to].includes(previous[entry]);
    if (!runsAgainst && !exits[to].includes(next[entry])) continue;
    const ring = ringFrom(cover, entry);
    if (!runsAgainst) for (const cell of ring) [next[cell], previous[cell]] = [previous[cell], next[cell]];
    link(cover, previous[entry], to);
    link(cover, from, entry);
    return ring;
  }
  return [];
}

/** A long cycle through the body, which keeps as much of `guide` as it can. Each call may give another. */
export function cycleThrough(
  body: readonly number[],
  exits: Exits,
  guide: CycleCover,
  random: Random,
): Cycle | undefined {
  const cover = coverRound(body, exits, guide, random);
  if (!cover) return undefined;
  const onCycle = new Uint8Array(exits.length);
  let length = 0;
  const add = (cells: readonly number[]): number => {
    for (const cell of cells) onCycle[cell] = 1;
    length += cells.length;
    return cells.length;
  };
  add(ringFrom(cover, body[0]));
  let cell = body[0];
  do {
    while (add(splice(cover, exits, onCycle, cell)) > 0);
    cell = cover.next[cell];
  } while (cell !== body.at(-1));
  for (let other = 0; other < exits.length; other++) if (!onCycle[other]) link(cover, other, other);
  return length >= LEAST_LENGTH ? { ...cover, length } : undefined;
}

/**
 * The cells along the cycle from the head to `goal`, without the head's own. It is empty if the goal is off the cycle.
 */
export function segmentOf({ next }: Cycle, body: readonly number[], goal: number): number[] {
  if (next[goal] === goal) return [];
  const stretch = [next[body[0]]];
  for (const cell of stretch) if (cell !== goal) stretch.push(next[cell]);
  return stretch;
}

/**
 * Brings the scroll nearer along the cycle, in place, by dynamic Hamiltonian cycle repair. Where the way to the scroll
 * passes beside itself, the detour between the two places is cut out as a ring, and spliced in again beyond the scroll.
 */
export function shortenCycle(cycle: Cycle, exits: Exits, body: readonly number[], scroll: number): void {
  const { next } = cycle;
  if (next[scroll] === scroll) return;
  const isBeyond = new Uint8Array(exits.length);
  for (let cell = scroll; cell !== body[body.length - 1]; cell = next[cell]) isBeyond[cell] = 1;
  /** The cell beyond the scroll whose link runs beside the link out of `cell`. */
  const anchorOf = (cell: number): number | undefined =>
    exits[next[cell]].find((other) => isBeyond[other] && exits[cell].includes(next[other]));
  for (let changed = true; changed; ) {
    changed = false;
    const way = [body[0], ...segmentOf(cycle, body, scroll)];
    const places = new Int32Array(exits.length);
    way.forEach((cell, place) => {
      places[cell] = place;
    });
    // The first place after `from` with an anchor.
    // It only moves forwards, so a pass takes time in proportion to the way.
    let anchored = 0;
    for (let from = 0; from < way.length - 3; from++) {
      const closes = (to: number): boolean => to > from + 1 && exits[way[to - 1]].includes(way[from + 1]);
      const to = exits[way[from]].reduce(
        (far, cell) => (places[cell] > far && closes(places[cell]) ? places[cell] : far),
        0,
      );
      anchored = Math.max(anchored, from + 1);
      while (anchored < to - 1 && anchorOf(way[anchored]) === undefined) anchored++;
      if (anchored >= to - 1) continue;
      const anchor = anchorOf(way[anchored]) as number;
      link(cycle, way[from], way[to]);
      link(cycle, way[to - 1], way[from + 1]);
      link(cycle, way[anchored], next[anchor]);
      link(cycle, anchor, way[anchored + 1]);
      for (let place = from + 1; place < to; place++) isBeyond[way[place]] = 1;
      from = to - 1;
      changed = true;
    }
  }
}
