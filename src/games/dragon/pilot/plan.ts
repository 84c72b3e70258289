// Looks for a better way to the scroll than the one that the dragon has, by stochastic local search: each try keeps a
// random start of the best route so far, and finds a new ending of a random length.
//
// A route is allowed only if it leaves the dragon as much room as it has now, which is usually a cycle as long as the
// present one. Among those, a route costs its steps and the likely steps to the scroll after it, less those that it
// should save later by leaving the body packed against the walls and itself.
import type { Random } from '../../../core/random.ts';
import { SCROLLS, type Scroll } from '../scrolls.ts';
import { type Cycle, cycleBound, cycleThrough } from './cycle.ts';
import { allHoles } from './cycle-cover.ts';
import { RouteFinder, worthOfPacking } from './route.ts';
import {
  type Exits,
  earliestSteps,
  longestRide,
  meanStepsToFreeCell,
  ridden,
  type SimulatedDragon,
  stayOf,
} from './simulation.ts';

/** What a route costs, in steps, for each cell of room that it gives up. */
const COST_OF_ROOM = 1000;
/**
 * What it costs in the end game for each free cell that it cuts off or leaves as a dead end, which a win must fill too.
 */
const COST_OF_STRANDING = 100;
/**
 * Until there are this few free cells, one that is stranded will be freed again as the tail passes it,
 * and costs nothing.
 */
const END_GAME_CELLS = 24;
/** A try may be this many steps longer than the best route, in case it leaves a better position. */
const EXTRA_STEPS = 4;
/**
 * While the best route strands a cell or loses room, a try may be longer than the shortest by so many body lengths, up
 * to a limit.
 */
const DETOUR = { bodyLengths: 2, mostSteps: 200 };
/**
 * In a large arena with no Hamiltonian cycle, a route may give up this share of the cycle's free cells. They are soon
 * won back.
 */
const SPARE_SHARE = 0.01;

export interface Plan {
  /** The cells to ride, up to the scroll. It is empty if no way there is known. */
  readonly route: number[];
  /** A cycle that fits the dragon at the end of the route. */
  readonly cycle: Cycle | undefined;
}

/** The facts of an arena that planning needs. */
export interface Terrain {
  readonly width: number;
  readonly exits: Exits;
  readonly openCells: number;
  readonly mostCycleLength: number;
}

/** What can be told of a route without making its cycle. */
interface Estimate {
  /** Its whole cost, but for any room that it gives up. */
  readonly cost: number;
  readonly mostRoom: number;
  /** The free cells that it cuts off or leaves as dead ends. They are counted only in the end game. */
  readonly stranded: number;
}

export class Planner {
  /** The dragon's length once it has taken the scroll and grown. */
  private readonly fedLength: number;
  /**
   * The room that a plan should leave: the length of its cycle, or without one the length that the dragon can reach.
   */
  private readonly wantedRoom: number;

  /** `impatience` runs from 0 to 1. It is the share of its spare room that the dragon will give up for this scroll. */
  constructor(
    private readonly terrain: Terrain,
    private readonly dragon: SimulatedDragon,
    private readonly scroll: Scroll,
    private readonly present: Plan,
    private readonly impatience: number,
    private readonly random: Random,
  ) {
    const growth = dragon.growthOwed + (SCROLLS[scroll.kind].growth ?? 0);
    this.fedLength = Math.min(dragon.body.length + growth, terrain.openCells);
    const length = present.cycle?.length ?? 0;
    const spare = length === terrain.openCells ? 0 : Math.floor(SPARE_SHARE * (length - dragon.body.length));
    this.wantedRoom = Math.max(length - spare, this.fedLength);
  }

  /** The best plan found in so many tries. It is the present plan itself if none is better. */
  improve(tries: number): Plan {
    const { terrain, dragon, present, random, wantedRoom } = this;
    const { exits, openCells } = terrain;
    const hasRoute = present.route.length > 0;
    const spareRoom = this.impatience < 1 ? this.impatience * (wantedRoom - dragon.body.length) : Infinity;
    const leastRoom = hasRoute ? Math.min(this.roomAfter(present), wantedRoom) : wantedRoom - spareRoom;
    const costOfRoom = (room: number): number => COST_OF_ROOM * Math.max(0, wantedRoom - room);
    let best = present;
    const now = hasRoute ? this.estimate(present.route) : undefined;
    let leastCost = now ? now.cost + costOfRoom(leastRoom) : Infinity;
    let isFlawed = !now || now.stranded > 0 || leastRoom < wantedRoom;

    const finder = new RouteFinder(exits, dragon, this.scroll.cell, random);
    const shortest = this.fewestSteps();
    const detour = Math.min(DETOUR.bodyLengths * dragon.body.length, DETOUR.mostSteps);
    const seen = new Set<number>();
    for (let tried = 0; tried < tries; tried++) {
      // If the best route strands a cell or loses room, a lap or two ridden first may rearrange the free cells.
      const longest = isFlawed ? shortest + detour : best.route.length + EXTRA_STEPS;
      const length = tried === 0 ? shortest : this.randomLength(shortest, longest);
      const kept = tried % 2 === 0 ? 0 : random.below(Math.min(length, best.route.length));
      // Unless the cycle takes in every cell, a good route may have to strand one, so half of the tries are allowed to.
      const strandNone = present.cycle?.length === openCells || tried % 4 >= 2;
      const route = finder.find(length, best.route.slice(0, kept), strandNone);
      if (!route || seen.has(hashOf(route))) continue;
      seen.add(hashOf(route));

      // Making a cycle is the slow part, so it comes after every cheaper reason to refuse a route.
      const { cost, mostRoom, stranded } = this.estimate(route);
      if (mostRoom < leastRoom || cost + costOfRoom(mostRoom) >= leastCost) continue;
      const guide = best.cycle ?? allHoles(exits.length);
      const plan = { route, cycle: cycleThrough(ridden(dragon, route).body, exits, guide, random) };
      const room = this.roomAfter(plan);
      if (room < leastRoom || cost + costOfRoom(room) >= leastCost) continue;
      [best, leastCost, isFlawed] = [plan, cost + costOfRoom(room), stranded > 0 || room < wantedRoom];
    }
    return best;
  }

  /** All routes between two cells have the same parity, so lengths go up in twos. Shorter ones are drawn more often. */
  private randomLength(shortest: number, longest: number): number {
    const choices = Math.max(1, Math.floor((longest - shortest) / 2) + 1);
    return shortest + 2 * Math.min(this.random.below(choices), this.random.below(choices + 2));
  }

  private estimate(route: readonly number[]): Estimate {
    const { exits, openCells } = this.terrain;
    const fed = this.fedAfter(route);
    const bound = cycleBound(exits, fed.body);
    const isEndGame = openCells - this.fedLength <= END_GAME_CELLS && this.fedLength < openCells;
    const stranded = isEndGame ? openCells - Math.max(bound, fed.body.length) : 0;
    return {
      stranded,
      cost: route.length + meanStepsToFreeCell(exits, fed) - worthOfPacking(exits, fed) + COST_OF_STRANDING * stranded,
      mostRoom: Math.max(bound, this.isCramped() ? this.fedLength : 0),
    };
  }

  /** Whether a route may have to do without a cycle: the dragon is outgrowing its own, or has waited long enough. */
  private isCramped(): boolean {
    return this.fedLength > (this.present.cycle?.length ?? 0) || this.impatience >= 1;
  }

  /** No route to the scroll is shorter. Each step changes the colour of the head's cell, as on a chessboard. */
  private fewestSteps(): number {
    const { width, exits } = this.terrain;
    const colourOf = (cell: number): number => (cell % width) + Math.floor(cell / width);
    const steps = earliestSteps(exits, this.dragon)[this.scroll.cell];
    return steps + ((steps + colourOf(this.dragon.body[0]) + colourOf(this.scroll.cell)) % 2);
  }

  /** The dragon just after it has ridden a route and taken the scroll. */
  private fedAfter(route: readonly number[]): SimulatedDragon {
    const { growth = 0, reverses } = SCROLLS[this.scroll.kind];
    const { body, growthOwed } = ridden(this.dragon, route);
    return { body: reverses ? body.toReversed() : body, growthOwed: growthOwed + growth };
  }

  /**
   * The room that a plan leaves. It is 0 for a plan with no cycle to hold the grown dragon,
   * unless the dragon is cramped.
   */
  private roomAfter({ route, cycle }: Plan): number {
    const { fedLength, terrain } = this;
    if (cycle && cycle.length >= fedLength) return cycle.length;
    if (!this.isCramped()) return 0;
    const fed = this.fedAfter(route);
    const ride = longestRide(terrain.exits, fed).length;
    // A ride that ends in a crash is a trap, unless the dragon has outgrown every cycle and must crash or win anyway.
    const isTrap = ride < 2 * stayOf(fed) && fedLength <= terrain.mostCycleLength;
    return Math.min(fedLength, fed.body.length + ride) - (isTrap ? fedLength - fed.body.length + 1 : 0);
  }
}

function hashOf(route: readonly number[]): number {
  return route.reduce((hash, cell) => (Math.imul(hash, 8191) + cell) | 0, route.length);
}
