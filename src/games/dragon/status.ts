import { BLACK, type Colour, rgb } from '../../core/colour.ts';
import type { CellArt, Dragon, Status, WholeGrid } from '../../core/game.ts';
import { type Direction, pointOf } from '../../core/grid.ts';
import { TICKS_PER_SECOND } from '../../core/time.ts';
import { cellBeside } from './arena.ts';
import { cellColours, OBSTACLE } from './draw.ts';
import { speedOf } from './rules.ts';
import { SCROLLS, type ScrollKind } from './scrolls.ts';
import type { DragonState } from './state.ts';

const HEAD_SYMBOLS: Record<Direction, string> = { up: '^', right: '>', down: 'v', left: '<' };
const BODY_SYMBOL = 'o';
const OBSTACLE_SYMBOL = '#';
/** A screen has room to show the scroll in effect on the crest, so there the dragon keeps a colour that no scroll has. */
const SKIN: Colour = rgb(225, 18, 6);

const LEGEND: Status['legend'] = [
  ...(Object.keys(SCROLLS) as ScrollKind[]).map((art) => {
    const { name, does, symbol, colour } = SCROLLS[art];
    return { label: `${name}: ${does}`, symbol, colour, art };
  }),
  { label: 'Obstacle', symbol: OBSTACLE_SYMBOL, colour: OBSTACLE, art: 'rock' },
];

function dragonOf(state: DragonState): Dragon {
  const { arena, body, heading, effect, outcome } = state;
  const scroll = effect && SCROLLS[effect.kind];
  return {
    body: body.map((cell) => pointOf(arena, cell)),
    heading,
    colour: SKIN,
    // Growth is plain to see, and needs no colour.
    crest: scroll && !scroll.growth ? scroll.colour : undefined,
    speed: speedOf(state),
    crashed: outcome === 'lost',
  };
}

function boardOf(state: DragonState): WholeGrid {
  const { arena, body, scroll } = state;
  const colours = cellColours(state);
  const symbols = new Array<string | undefined>(colours.length);
  for (const cell of arena.obstacles) symbols[cell] = OBSTACLE_SYMBOL;
  for (const cell of body) symbols[cell] = BODY_SYMBOL;
  symbols[body[0]] = HEAD_SYMBOLS[state.heading];
  if (scroll) symbols[scroll.cell] = SCROLLS[scroll.kind].symbol;
  const artAt = (cell: number): CellArt =>
    cell === scroll?.cell ? scroll.kind : symbols[cell] === OBSTACLE_SYMBOL ? 'rock' : 'floor';
  const cells = Array.from(colours, (colour, cell) => ({ colour, symbol: symbols[cell], art: artAt(cell) }));
  return { width: arena.width, height: arena.height, cells, dragon: dragonOf(state) };
}

function crashOf({ arena, body, heading }: DragonState): string {
  const cell = cellBeside(arena, body[0], heading);
  if (cell === undefined) return 'hit the wall';
  return body.includes(cell) ? 'bit itself' : 'hit an obstacle';
}

function messageOf(state: DragonState): string | undefined {
  if (state.outcome === 'won') return 'The dragon fills the arena.';
  if (state.outcome === 'lost') return `The dragon ${crashOf(state)}.`;
  if (state.waiting) return 'Teng Leng waits at the entrance. Steer to ride in.';
  if (state.restTicks > 0) return 'Head and tail have swapped. Find the head.';
  return state.effect && SCROLLS[state.effect.kind].mirrors ? 'Up is down, and left is right.' : undefined;
}

function effectOf({ effect }: DragonState): Status['effect'] {
  if (!effect) return { label: 'No scroll', colour: BLACK };
  const { name, colour } = SCROLLS[effect.kind];
  return { label: name, colour, secondsLeft: effect.ticksLeft ? effect.ticksLeft / TICKS_PER_SECOND : undefined };
}

function factsOf(state: DragonState): Status['facts'] {
  if (state.outcome !== 'playing' || !state.scroll) return [];
  return [
    { label: 'To grow', value: String(state.growthOwed) },
    { label: 'Speed', value: `${Number(speedOf(state).toFixed(1))} cells/s` },
    { label: 'Next scroll', value: SCROLLS[state.scroll.kind].name },
  ];
}

export function status(state: DragonState): Status {
  const [board, facts] = [boardOf(state), factsOf(state)];
  return { board, facts, effect: effectOf(state), message: messageOf(state), legend: LEGEND };
}
