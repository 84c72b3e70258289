// Draws a dragon from above. Its spine runs through the middles of its cells' edges, and bends in a cell where it turns.
import { type Colour, WHITE } from '../../../core/colour.ts';
import type { Dragon } from '../../../core/game.ts';
import { moved, type Point } from '../../../core/grid.ts';
import { asSeen } from '../../light.ts';
import { css } from '../dom.ts';
import { burst, CELL, type Context, darker, GOLD, OUTLINE, oval, paint, type Shape } from './shapes.ts';

/** Where a dragon is along its trail, in cells from the middle of the first. */
export interface Pose {
  /** Its cells, head first, and then those that it has just left. */
  readonly trail: readonly Point[];
  readonly neck: number;
  readonly tip: number;
}

interface Spot extends Point {
  /** Towards the head. */
  readonly angle: number;
}

const IVORY: Colour = 0xfff3d6;
const HALF_WIDTH = 33;
const TAPER_CELLS = 2.2;
const SAMPLES_PER_CELL = 6;
/** Below this many pixels a cell, the spines, legs and wings would be only specks. */
const ORNATE_PITCH = 14;

/** The pose of a dragon that stands still: the neck is on the edge of the head's cell, and the tip on that of the last. */
export function atRest({ body }: Dragon, trail = body): Pose {
  return { trail, neck: 0.5, tip: body.length - 0.5 };
}

/** The step to the next cell of a trail. A leap is taken for a step over the edge of a board that wraps round. */
function stepBetween(from: Point, to: Point): Point {
  const along = (by: number): number => (Math.abs(by) > 1 ? -Math.sign(by) : by);
  return { x: along(to.x - from.x), y: along(to.y - from.y) };
}

/** Gives the spot at a distance along the trail, on a quadratic Bézier curve through the cell of this index. */
function spineOf(trail: readonly Point[], heading: Point): (distance: number, index?: number) => Spot {
  const last = trail.length - 1;
  const forwards = (index: number): Point => (index > 0 ? stepBetween(trail[index], trail[index - 1]) : heading);
  return (distance, index = Math.round(distance)) => {
    const known = Math.min(index, last);
    const [out, into] = [forwards(known), forwards(Math.min(index + 1, last))];
    const back = distance - index + 0.5;
    const along = (axis: 'x' | 'y'): number =>
      trail[known][axis] - (index - known) * out[axis] + (1 + (1 - back) ** 2 * out[axis] - back ** 2 * into[axis]) / 2;
    const angle = Math.atan2((1 - back) * out.y + back * into.y, (1 - back) * out.x + back * into.x);
    return { x: CELL * along('x'), y: CELL * along('y'), angle };
  };
}

/** Each part is the half on one side of the spine, with the head towards +x. */
function head(skin: Colour, crest: Colour, crashed: boolean): Shape[] {
  const eye: Shape[] = crashed
    ? [{ path: 'M30 16L42 28M42 16L30 28', stroke: OUTLINE, width: 5 }]
    : [
        { path: oval(40, 21, 7, 6), fill: OUTLINE },
        { path: oval(42, 19, 2), fill: WHITE },
      ];
  const tongue: Shape[] = crashed ? [] : [{ path: 'M92 0H110L120 7', stroke: 0xff5c8a, width: 5 }];
  return [
    ...tongue,
    { path: 'M44 32L26 62L20 46L-4 62L0 42L-26 46L-6 14z', fill: crest, stroke: OUTLINE },
    { path: 'M84 16C98 40 70 40 74 60', stroke: GOLD, width: 4 },
    { path: 'M70 20L82 31L86 16z', fill: IVORY, stroke: OUTLINE, width: 2 },
    { path: 'M-16-1C-16 24 2 43 26 43C46 43 50 24 66 21L86 21Q99 17 101-1', fill: skin, stroke: OUTLINE, width: 4 },
    { path: 'M50-1L58 6L66-1L73 5L80-1M-4-1L8 8L26-1', fill: crest },
    { path: 'M84 14L92 8', stroke: OUTLINE, width: 5 },
    { path: 'M14 12C0 12-20 18-44 38C-18 36 0 34 14 26z', fill: IVORY, stroke: OUTLINE },
    { path: 'M52 14C50 34 34 38 23 32C20 20 26 9 52 14z', fill: WHITE, stroke: OUTLINE },
    ...eye,
    { path: 'M54 13Q34 5 22 17', stroke: darker(skin, 0.45), width: 6 },
  ];
}

const wing = (skin: Colour, crest: Colour): Shape[] => [
  { path: 'M26 20L22 62L-8 78Q-8 60-34 62Q-26 46-44 34L-20 20z', fill: crest, stroke: OUTLINE },
  { path: 'M26 24L22 60L-6 76M22 60L-30 60M22 60L-40 35', stroke: darker(skin, 0.25), width: 5 },
];
const leg = (skin: Colour): Shape[] => [
  { path: 'M8 43L22 40M8 43L20 52M8 43L8 56', stroke: IVORY, width: 5 },
  { path: 'M-14 10L-14 34Q-10 50 6 49Q16 44 10 32L6 10z', fill: darker(skin, 0.2), stroke: OUTLINE },
];
const barb = (crest: Colour): Shape[] => [{ path: 'M30-1L36 25Q4 22-20-1', fill: crest, stroke: OUTLINE }];
const scale = (skin: Colour, crest: Colour): Shape[] => [
  { path: 'M9 12L-3 18L5 28L1 19z', fill: darker(skin, 0.35) },
  { path: 'M18-1L8 11L-22-1', fill: crest },
];

function stamp(context: Context, { x, y, angle }: Spot, half: readonly Shape[], size = 1): void {
  for (const side of [1, -1]) {
    context.save();
    context.translate(x, y);
    context.rotate(angle);
    context.scale(size, side * size);
    paint(context, half);
    context.restore();
  }
}

/** Draws on a context whose unit is a hundredth of a cell. `pitch` is a cell's side in pixels. */
export function drawDragon(context: Context, dragon: Dragon, pose: Pose, pitch: number): void {
  const { body, crashed = false } = dragon;
  const [skin, crest] = [asSeen(dragon.colour), dragon.crest === undefined ? GOLD : asSeen(dragon.crest)];
  const heading = moved({ x: 0, y: 0 }, dragon.heading);
  const spine = spineOf(pose.trail, heading);
  const neck = crashed ? 0 : pose.neck;
  // Even a dragon of one cell has a tail.
  const tip = Math.max(pose.tip, pose.neck + 0.7);
  const taper = Math.min(TAPER_CELLS, tip - pose.neck);
  const girth = (distance: number): number => Math.min(1, 0.15 + Math.sqrt(Math.max(0, tip - distance) / taper) * 0.85);

  // Each cell has an outline of its own, since the next may lie across the board.
  const outline = new Path2D();
  for (let index = Math.round(neck); index - 0.5 < tip; index++) {
    const [from, to] = [Math.max(neck, index - 0.5), Math.min(tip, index + 0.5)];
    const isPlain = spine(from, index).angle === spine(to, index).angle && girth(to) === 1;
    const samples = isPlain ? 1 : SAMPLES_PER_CELL;
    const piece = new Path2D();
    for (const side of [1, -1]) {
      for (let sample = 0; sample <= samples; sample++) {
        const distance = from + (to - from) * (side > 0 ? sample / samples : 1 - sample / samples);
        const { x, y, angle } = spine(distance, index);
        const reach = side * HALF_WIDTH * girth(distance);
        piece.lineTo(x - reach * Math.sin(angle), y + reach * Math.cos(angle));
      }
    }
    outline.addPath(piece);
  }

  const ornate = pitch >= ORNATE_PITCH;
  if (ornate) for (let at = pose.neck + 2.4; at < tip - 1.4; at += 4) stamp(context, spine(at), leg(skin));
  Object.assign(context, { strokeStyle: css(OUTLINE), fillStyle: css(skin), lineWidth: 8, lineJoin: 'bevel' });
  context.stroke(outline);
  context.fill(outline);
  stamp(context, spine(tip - 0.1), barb(crest));
  if (ornate) {
    const scales = scale(skin, crest);
    for (let at = pose.neck + 0.4; at < tip - 0.6; at += 0.5) stamp(context, spine(at), scales, girth(at));
    if (tip - pose.neck > 2) stamp(context, spine(pose.neck + 1.05), wing(skin, crest), 1.1);
  }

  // A head that has crashed faces what it hit, which may lie to one side.
  const behind = (axis: 'x' | 'y'): number => CELL * (body[0][axis] + 0.5 - 0.42 * heading[axis]);
  const bumped = { x: behind('x'), y: behind('y'), angle: Math.atan2(heading.y, heading.x) };
  if (crashed) stamp(context, bumped, burst(104, 0, 62));
  stamp(context, crashed ? bumped : spine(neck), head(skin, crest, crashed));
}
