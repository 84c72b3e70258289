// The picture for each kind of cell. It is tinted with the cell's colour, so that the screen agrees with the LEDs.
import { BLACK, type Colour, mix, WHITE } from '../../../core/colour.ts';
import type { CellArt } from '../../../core/game.ts';
import { asSeen, inkOn } from '../../light.ts';
import { box, burst, darker, GOLD, lighter, OUTLINE, oval, type Shape } from './shapes.ts';

interface Drawing {
  readonly shapes: readonly Shape[];
  /** The colour of a clue that is written over the shapes. */
  readonly ink?: Colour;
  /** The shapes stand on the arena's floor. */
  readonly onFloor?: boolean;
}

const RAISED: Colour = 0x66779e;
const SUNKEN: Colour = 0x161a24;
const IRON: Colour = 0x1c1e26;
const PARCHMENT: Colour = 0xf7e7bb;
const WOOD: Colour = 0x9a5f2b;

function raised(face: Colour): Shape[] {
  return [
    { path: box(3, 5, 94, 92, 14), fill: darker(face, 0.5) },
    { path: box(3, 3, 94, 84, 14), fill: lighter(face, 0.3) },
    { path: box(3, 8, 94, 79, 14), fill: face },
  ];
}

function sunken(tint: Colour, share: number): Shape[] {
  return [{ path: box(3, 3, 94, 94, 10), fill: mix(SUNKEN, tint, share) }];
}

const FLAG: Shape[] = [
  { path: 'M22 79q0-11 15-11t15 11z', fill: OUTLINE },
  { path: 'M37 17V70', stroke: OUTLINE, width: 7 },
  { path: 'M40 16L83 35L40 55z', fill: 0xff3b30, stroke: WHITE, width: 4 },
];

/** With a clue on it, a mine is larger and has no glint. */
function mine(radius: number): Shape[] {
  const [straight, slant] = [radius + 9, (radius + 11) * Math.SQRT1_2];
  const spikes = [
    [straight, 0],
    [0, straight],
    [slant, slant],
    [slant, -slant],
  ].map(([x, y]) => `M${50 - x} ${50 - y}L${50 + x} ${50 + y}`);
  return [
    { path: spikes.join(''), stroke: IRON, width: 7 },
    { path: oval(50, 50, radius), fill: IRON },
  ];
}

const GLINT: Shape = { path: oval(41, 41, 7), fill: WHITE, opacity: 0.85 };

function scroll(tint: Colour, emblem: (ink: Colour) => Shape): Drawing {
  const roller = (x: number): Shape[] => [
    { path: `M${x} 8V92`, stroke: WOOD, width: 7 },
    { path: box(x - 7, 14, 14, 72, 5), fill: PARCHMENT, stroke: darker(WOOD, 0.3), width: 2 },
    { path: oval(x, 6, 4) + oval(x, 94, 4), fill: GOLD },
  ];
  const sheet = { path: 'M10 19q40 5 80 0V81q-40 5-80 0z', fill: tint, stroke: PARCHMENT, width: 4 };
  return { onFloor: true, shapes: [sheet, ...roller(9), ...roller(91), emblem(inkOn(tint))] };
}

const lines = (path: string, width: number) => (stroke: Colour) => ({ path, stroke, width });

const DRAWINGS: Record<CellArt, (tint: Colour, clued: boolean) => Drawing> = {
  floor: () => ({ onFloor: true, shapes: [] }),
  rock: () => ({
    onFloor: true,
    shapes: [
      { path: oval(52, 84, 45, 12), fill: BLACK, opacity: 0.4 },
      { path: 'M7 70L15 34L39 11L70 15L91 44L94 74L73 90H27z', fill: 0x7e879a, stroke: OUTLINE },
      { path: 'M17 35L40 13L69 17L63 43L34 50z', fill: 0xbcc4d2 },
      { path: 'M63 43L69 17L89 45L92 73L72 88z', fill: 0x575f72 },
      { path: 'M34 50L41 64L35 74M41 64L52 68', stroke: 0x3d4354 },
    ],
  }),
  raised: (tint) => ({ shapes: raised(tint || RAISED), ink: inkOn(tint || RAISED) }),
  sunken: (tint) => ({ shapes: sunken(tint, 0.24), ink: lighter(tint, 0.55) }),
  flag: () => ({ shapes: [...raised(0xd9dfec), ...FLAG] }),
  wrongFlag: () => ({
    shapes: [
      ...raised(RAISED),
      ...FLAG,
      { path: 'M20 18L80 76M80 18L20 76', stroke: OUTLINE, width: 15 },
      { path: 'M20 18L80 76M80 18L20 76', stroke: GOLD, width: 8 },
    ],
  }),
  mine: (tint, clued) => ({ shapes: [...sunken(lighter(tint, 0.3), 1), ...(clued ? mine(31) : [...mine(27), GLINT])] }),
  blast: (tint) => ({ shapes: [...sunken(tint, 0.6), ...burst(50, 50, 50), ...mine(13)] }),
  // Each emblem says what its scroll does: +4, opposite arrows, a U-turn, lightning, sleep and +10.
  wisdom: (tint) => scroll(darker(tint, 0.2), lines('M24 52H42M33 43V61M68 69V34L50 58H76', 8)),
  mirrors: (tint) => scroll(tint, lines('M27 40H73M63 31L73 40L63 49M73 63H27M37 54L27 63L37 72', 7)),
  reversal: (tint) => scroll(tint, lines('M69 71V48a15 15 0 0 0-30 0V70M27 59L39 71L51 59', 8)),
  greed: (tint) => scroll(tint, (fill) => ({ path: 'M60 24L29 56H46L39 80L72 45H54z', fill })),
  laziness: (tint) => scroll(lighter(tint, 0.15), lines('M27 36H51L27 68H51M61 50H75L61 68H75', 7)),
  gluttony: (tint) => scroll(tint, lines(`M22 52H36M29 45V59M42 41L49 35V68${oval(68, 52, 9, 16)}`, 7)),
};

/** `colour` is the cell's LED value. */
export function drawingOf(art: CellArt, colour: Colour, clued: boolean): Drawing {
  return DRAWINGS[art](asSeen(colour), clued);
}
