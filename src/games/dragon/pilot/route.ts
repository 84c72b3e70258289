// Finds routes of an exact length from the dragon's head to the scroll, by randomised depth-first search.
//
// Fixing the length first settles where the tail will be on arrival, so the search knows which cells will be free then.
// It tries first the cells that touch most walls and body, as in Warnsdorff's rule, and can refuse any step that would
// strand a free cell. A breadth-first search back from the scroll prunes the cells that are too far from it.
import type { Random } from '../../../core/random.ts';
import { type Exits, freeAt, type SimulatedDragon, stayOf } from './simulation.ts';

const UNREACHABLE = 0x7fff_ffff;
/** A search gives up after trying this many cells for each step of the route. */
const TRIES_PER_STEP = 6;
/** A search blurs its ranking of cells by up to this many hundredths of a step, so that its routes vary. */
const MOST_NOISE = 400;
/** The test for cutting the free cells in two looks at no more than this many. */
const MOST_FLOODED = 100;
/**
 * The steps that are saved later when a side of the body touches a wall or another part of the body: some at once, and
 * more for each step that the contact will last, up to a limit. A wall counts for `wallShare` of a body. The figures
 * were fitted to games at 10 × 10.
 */
const CONTACT = { atOnce: 0.03, eachStep: 0.045, mostSteps: 38, wallShare: 0.8 };

/** The arena as it will be when the route that is being searched for ends. */
interface Arrival {
  readonly step: number;
  /** For each cell, the first step on which it is free, allowing for the route so far. */
  readonly free: Int32Array;
  /** The tail's cell, unless by then the tail is on the route itself. */
  readonly tail: number | undefined;
}

/** A cell that the search has still to try, as the route's step number `step`. */
interface Branch {
  readonly cell: number;
  readonly step: number;
  readonly worth: number;
}

function worthOfContact(steps: number): number {
  return steps > 0 ? CONTACT.atOnce + CONTACT.eachStep * Math.min(steps, CONTACT.mostSteps) : 0;
}

/**
 * What a body cell's contacts with walls and older body cells are worth at step `now`, if it stays for `steps` more.
 */
function worthOfContacts(ways: readonly number[], free: Int32Array, now: number, steps: number): number {
  let worth = CONTACT.wallShare * (4 - ways.length) * worthOfContact(steps);
  for (const cell of ways) if (free[cell] - now <= steps) worth += worthOfContact(free[cell] - now);
  return worth;
}

/** The steps that a dragon should save on later scrolls because its body is packed against the walls and itself. */
export function worthOfPacking(exits: Exits, dragon: SimulatedDragon): number {
  const free = freeAt(dragon, exits.length);
  // A cell that is still to be grown is given the usual two contacts.
  // Otherwise a route would gain by merely being longer.
  let worth = 2 * dragon.growthOwed * worthOfContact(stayOf(dragon));
  for (const cell of dragon.body) worth += worthOfContacts(exits[cell], free, 0, free[cell]);
  return worth;
}

export class RouteFinder {
  private readonly freeNow: Int32Array;
  /** For each length of route that has been asked for, the fewest steps from each cell to the goal. */
  private readonly stepsToGoal = new Map<number, Int32Array>();
  /** For each cell, the number of the last flood fill that reached it. */
  private readonly floodedBy: Int32Array;
  private floods = 0;

  constructor(
    private readonly exits: Exits,
    private readonly dragon: SimulatedDragon,
    private readonly goal: number,
    private readonly random: Random,
  ) {
    this.freeNow = freeAt(dragon, exits.length);
    this.floodedBy = new Int32Array(exits.length);
  }

  /**
   * A route of exactly `length` steps that begins with `start`, without the head's own cell. Each call may give
   * another. With `strandNone`, the steps after `start` make no dead end and do not cut the free cells in two.
   */
  find(length: number, start: readonly number[], strandNone: boolean): number[] | undefined {
    const { exits, dragon, goal, random } = this;
    const toGoal = this.stepsToGoalFor(length);
    const stay = stayOf(dragon);
    const free = this.freeNow.slice();
    const tail = dragon.body[dragon.body.length - 1 - Math.max(0, length - dragon.growthOwed)];
    const arrival = { step: length, free, tail };
    const noise = 1 + random.below(MOST_NOISE);
    const route: number[] = [];
    const freeBefore: number[] = [];
    const enter = (cell: number): void => {
      freeBefore.push(free[cell]);
      free[cell] = route.push(cell) + stay;
    };
    // This is the search's stack. Each step's branches are sorted, with the best on top.
    const untried: Branch[] = [];
    const branchFrom = (from: number): void => {
      const [step, first] = [route.length + 1, untried.length];
      for (const cell of exits[from]) {
        if (free[cell] > step || toGoal[cell] > length - step || (cell === goal && step < length)) continue;
        const worth = worthOfContacts(exits[cell], free, length, stay) + random.below(noise) / 100;
        let place = untried.length;
        for (; place > first && untried[place - 1].worth > worth; place--) untried[place] = untried[place - 1];
        untried[place] = { cell, step, worth };
      }
    };
    start.forEach(enter);
    branchFrom(route.at(-1) ?? dragon.body[0]);
    for (let tries = TRIES_PER_STEP * length; tries > 0 && untried.length > 0; tries--) {
      const { cell, step } = untried.pop() as Branch;
      while (route.length >= step) free[route.pop() as number] = freeBefore.pop() as number;
      const from = route.at(-1) ?? dragon.body[0];
      enter(cell);
      const staysFilled = free[cell] > length + 1;
      if (strandNone && staysFilled && (this.leavesDeadEnd(arrival, from) || this.cutsInTwo(arrival, cell))) continue;
      if (cell === goal) return route;
      branchFrom(cell);
    }
    return undefined;
  }

  /** Whether a free cell beside the one that the head has just left has fewer than two ways in and out. */
  private leavesDeadEnd({ step, free, tail }: Arrival, left: number): boolean {
    for (const side of this.exits[left]) {
      if (free[side] > step || side === this.goal) continue;
      let ways = 0;
      for (const cell of this.exits[side]) if (free[cell] <= step + 1 || cell === tail) ways++;
      if (ways < 2) return true;
    }
    return false;
  }

  /** Floods from one free neighbour of a filled cell until it has met the others, which usually takes a few cells. */
  private cutsInTwo({ step, free }: Arrival, filled: number): boolean {
    const { exits, floodedBy } = this;
    const sides = exits[filled].filter((cell) => free[cell] <= step);
    if (sides.length < 2) return false;
    const flood = ++this.floods;
    const reached = [sides[0]];
    floodedBy[sides[0]] = flood;
    for (let next = 0, met = 1; met < sides.length && next < MOST_FLOODED; next++) {
      if (next === reached.length) return true;
      for (const cell of exits[reached[next]]) {
        if (free[cell] > step || floodedBy[cell] === flood) continue;
        if (sides.includes(cell)) met++;
        floodedBy[cell] = flood;
        reached.push(cell);
      }
    }
    return false;
  }

  /** Only cells that the tail will have left in time are counted as a way. */
  private stepsToGoalFor(length: number): Int32Array {
    let steps = this.stepsToGoal.get(length);
    if (steps) return steps;
    steps = new Int32Array(this.exits.length).fill(UNREACHABLE);
    steps[this.goal] = 0;
    const reached = [this.goal];
    for (const cell of reached) {
      const further = steps[cell] + 1;
      for (const exit of this.exits[cell]) {
        if (steps[exit] !== UNREACHABLE || Math.max(1, this.freeNow[exit]) > length - further) continue;
        steps[exit] = further;
        reached.push(exit);
      }
    }
    this.stepsToGoal.set(length, steps);
    return steps;
  }
}
