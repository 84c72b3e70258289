import { type Colour, rgb } from '../../core/colour.ts';
import type { Random } from '../../core/random.ts';
import { type Melody, melody } from '../../core/tone.ts';
import type { Arena } from './arena.ts';

export type ScrollKind = 'wisdom' | 'mirrors' | 'reversal' | 'greed' | 'laziness' | 'gluttony';

export interface Scroll {
  readonly kind: ScrollKind;
  readonly cell: number;
}

interface ScrollRule {
  readonly name: string;
  readonly percent: number;
  readonly growth?: number;
  readonly mirrors?: true;
  readonly reverses?: true;
  readonly speedFactor?: number;
  /** Left out, it lasts until the next scroll. */
  readonly seconds?: number;
  /** What it does, in a few words for the player. */
  readonly does: string;
  readonly symbol: string;
  readonly colour: Colour;
  readonly sound: Melody;
}

/**
 * The six scrolls. The random choice of a scroll depends on their order here,
 * so the order is part of the recording format.
 */
export const SCROLLS: Readonly<Record<ScrollKind, ScrollRule>> = {
  wisdom: {
    name: 'Wisdom',
    percent: 80,
    growth: 4,
    does: 'grow 4',
    symbol: 'W',
    colour: rgb(0, 110, 0),
    sound: melody([880, 4]),
  },
  mirrors: {
    name: 'Mirrors',
    percent: 4,
    mirrors: true,
    does: 'controls swap',
    symbol: 'M',
    colour: rgb(0, 170, 250),
    sound: melody([988, 4], [0, 2], [659, 4], [0, 2], [988, 4]),
  },
  reversal: {
    name: 'Reversal',
    percent: 4,
    reverses: true,
    does: 'ends swap',
    symbol: 'R',
    colour: rgb(95, 5, 250),
    sound: melody([1175, 10], [0, 3], [587, 4]),
  },
  greed: {
    name: 'Greed',
    percent: 4,
    speedFactor: 1.5,
    seconds: 5,
    does: 'faster',
    symbol: '$',
    colour: rgb(255, 185, 0),
    sound: melody([988, 2], [0, 2], [1319, 2]),
  },
  laziness: {
    name: 'Laziness',
    percent: 4,
    speedFactor: 1 / 1.5,
    seconds: 5,
    does: 'slower',
    symbol: 'Z',
    colour: rgb(5, 0, 85),
    sound: melody([440, 8], [392, 10]),
  },
  gluttony: {
    name: 'Gluttony',
    percent: 4,
    growth: 10,
    does: 'grow 10',
    symbol: 'G',
    colour: rgb(210, 40, 80),
    sound: melody([587, 4], [0, 3], [880, 10]),
  },
};

/** The list from which a scroll is picked at random. It holds each kind once for each per cent of its chance. */
const DRAW = (Object.keys(SCROLLS) as ScrollKind[]).flatMap((kind) =>
  Array.from({ length: SCROLLS[kind].percent }, () => kind),
);

/**
 * Places a scroll on a random free cell, or gives null if none is free. It uses a dead end only if every free cell is
 * in one, and a dead end's last cell only as a last resort.
 */
export function placeScroll(arena: Arena, body: readonly number[], random: Random): Scroll | null {
  const taken = new Uint8Array(arena.width * arena.height);
  for (const cells of [arena.obstacles, body]) for (const cell of cells) taken[cell] = 1;
  const freeDeadEnds = arena.deadEnds.filter((cell) => !taken[cell]);
  for (const cell of freeDeadEnds) taken[cell] = 1;
  const open: number[] = [];
  for (let cell = 0; cell < taken.length; cell++) if (!taken[cell]) open.push(cell);
  const corridors = open.length > 0 ? [] : freeDeadEnds.filter((cell) => !arena.blindEnds.includes(cell));
  const choices = [open, corridors, freeDeadEnds].find(({ length }) => length > 0);
  return choices ? { cell: random.pick(choices), kind: random.pick(DRAW) } : null;
}
