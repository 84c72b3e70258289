// Routes the wires of the picture. Each signal and each power rail runs up the picture in a lane of its own, between
// the board and the cards. Wires from the board's far header reach their lanes round the bottom of the board.
import type { Point } from '../../core/grid.ts';
import { type PlacedBoard, type Socket, socketOf } from '../../rig/picture/board.ts';
import { around, BOLD, CENTRED, circle, INK, label, line, PAPER, rect } from '../../rig/picture/svg.ts';
import type { Placed } from './cards.ts';

const SIGNAL_COLOURS = ['#7c3aed', '#0284c7', '#b45309', '#16a34a', '#be185d', '#8a7500', '#1d4ed8'];

/** Each rail's lane is this far to the left of the cards. */
const RAILS = {
  GND: { inset: 180, colour: '#1f2937' },
  '5V': { inset: 160, colour: '#dc2626' },
  supply: { inset: 136, colour: '#ea580c' },
} as const;

const FIRST_LANE_GAP = 30;
const LANE_GAP = 17;
export const TRACK_GAP = 12;
const WIRE_WIDTH = 3.5;

export interface DrawnWire {
  /** The pin or rail that it carries. */
  readonly name: string;
  readonly colour: string;
  readonly points: readonly Point[];
}

/** The room that this many signals, and the rails, need between the board and the cards. */
export function lanesWidth(signalCount: number): number {
  return FIRST_LANE_GAP + signalCount * LANE_GAP + RAILS.GND.inset;
}

/**
 * Sorts wires into lanes so that neighbours do not cross: those that go up from the top down, and the rest from the
 * bottom up.
 */
function laneOrder(from: Socket, to: Point): number {
  if (from.side === 'left') return 3000 - from.y;
  return to.y < from.y ? from.y : 2000 - from.y;
}

/**
 * Joins `feed` to every terminal in `ends`, by a trunk at `x` with branches. With no feed, the last terminal feeds it.
 */
function branched(
  name: string,
  colour: string,
  x: number,
  ends: readonly Placed[],
  feed: readonly Point[],
): DrawnWire[] {
  const others = [...ends];
  const feedY = feed.at(-1)?.y ?? ends[ends.length - 1].y;
  const start = feed.length > 0 ? feed : [...others.splice(-1), { x, y: feedY }];
  const above = others.filter(({ y }) => y < feedY);
  const below = others.filter(({ y }) => y > feedY);
  const farthest = [...above.splice(0, 1), ...below.splice(-1)];
  const trunks = farthest.map((end, i) => [...(i === 0 ? start : [{ x, y: feedY }]), { x, y: end.y }, end]);
  const branches = [...above, ...below].map((end) => [{ x, y: end.y }, end]);
  return [...trunks, ...branches].map((points) => ({ name, colour, points }));
}

/** Every wire, those that lie underneath first. `terminals` run from the top down. */
export function routeWires(board: PlacedBoard, terminals: readonly Placed[]): DrawnWire[] {
  const endsOf = (name: string): Placed[] => terminals.filter(({ source }) => source === name);
  const names = [...new Set(terminals.map(({ source }) => source))];
  const signals = names.filter((name) => !(name in RAILS));
  const orderOf = (name: string): number => laneOrder(socketOf(board, name), endsOf(name)[0]);
  const lanes = signals.toSorted((a, b) => orderOf(a) - orderOf(b));
  // Wires from the left header run round the bottom of the board. The lowest socket takes the innermost track.
  const tracks = board.sockets
    .filter(
      (socket) => socket.side === 'left' && names.includes(socket.name) && socketOf(board, socket.name) === socket,
    )
    .reverse();
  const footY = Math.max(board.y + board.height, ...terminals.map(({ y }) => y)) + 30;

  function feed(name: string, x: number): Point[] {
    if (name === 'supply') return [];
    const socket = socketOf(board, name);
    if (socket.side === 'right') return [socket, { x, y: socket.y }];
    const offset = tracks.indexOf(socket) * TRACK_GAP;
    const [side, foot] = [board.x - 16 - offset, footY + offset];
    return [socket, { x: side, y: socket.y }, { x: side, y: foot }, { x, y: foot }];
  }

  const route = (name: string, colour: string, x: number): DrawnWire[] =>
    branched(name, colour, x, endsOf(name), feed(name, x));
  const firstLaneX = board.x + board.width + FIRST_LANE_GAP;
  return [
    ...Object.entries(RAILS).flatMap(([name, { inset, colour }]) =>
      names.includes(name) ? route(name, colour, terminals[0].x - inset) : [],
    ),
    ...signals.flatMap((name, i) =>
      route(name, SIGNAL_COLOURS[i % SIGNAL_COLOURS.length], firstLaneX + lanes.indexOf(name) * LANE_GAP),
    ),
  ];
}

/** A wire's pale border breaks those beneath it, so a crossing never looks like a joint. */
export function drawWire({ colour, points }: DrawnWire): string[] {
  const isBranch = points.length === 2;
  const offTheBoard = points.map(({ x, y }, i) => {
    if (i > 0) return { x, y };
    return { x: x + Math.sign(points[1].x - x) * (isBranch ? 8 : 22), y };
  });
  return [
    line(offTheBoard, PAPER, WIRE_WIDTH + 5),
    line(points, colour, WIRE_WIDTH),
    circle(points[0], 5, colour, isBranch ? {} : { stroke: '#ffffff', 'stroke-width': 1.5 }),
  ];
}

/** Beside each terminal, the name of the pin that it goes to and any resistor on the way. */
export function drawTag(terminal: Placed, wires: readonly DrawnWire[]): string[] {
  const name = terminal.source;
  const colour = wires.find((wire) => wire.name === name)?.colour ?? INK;
  const tagAt = { x: terminal.x - 40, y: terminal.y };
  const resistorAt = { x: terminal.x - 98, y: terminal.y };
  const resistor = [
    rect(around(resistorAt, 48, 17), 3, '#f3dfb5', { stroke: '#a16207' }),
    label(resistorAt, `${terminal.ohms} Ω`, 12, INK, { ...BOLD, ...CENTRED }),
  ];
  return [
    rect(around(tagAt, 50, 17), 8.5, colour),
    label(tagAt, name, 12, '#ffffff', { ...BOLD, ...CENTRED }),
    ...(terminal.ohms ? resistor : []),
  ];
}
