import type { Component } from '../../parts/wiring.ts';
import { drawBoard, type PlacedBoard, placeBoard } from '../../rig/picture/board.ts';
import { BOLD, circle, element, escaped, FAINT_INK, INK, label, PAPER, rect } from '../../rig/picture/svg.ts';
import { pinNameOn, profileOf } from '../../rig/profiles/profiles.ts';
import type { Rig } from '../../rig/rig.ts';
import { sourceName, wiringPlanOf } from '../wiring.ts';
import { CARD_WIDTH, type Card, drawCard, placeCards } from './cards.ts';
import { type DrawnWire, drawTag, drawWire, lanesWidth, routeWires, TRACK_GAP } from './wires.ts';

const MARGIN = 40;
const ADVICE_GAP = 24;
const BOARD_TOP = 200;
/** The picture is at least this wide up to its cards, so that the advice below it fits. */
const LEAST_CARD_LEFT = 770;
const LEAST_BOARD_LEFT = 140;

interface Arrangement {
  readonly board: PlacedBoard;
  readonly cards: readonly Card[];
  readonly wires: readonly DrawnWire[];
  readonly width: number;
}

/** Puts the board on the left and the cards on the right, with room for as many wires as the rig has. */
export async function arrange(rig: Rig, components: readonly Component[]): Promise<Arrangement> {
  const pins = components.flatMap(({ terminals }) => terminals.flatMap(({ to }) => (typeof to === 'number' ? to : [])));
  const signals = [...new Set(pins)].map((pin) => pinNameOn(rig, pin));
  const picture = await profileOf(rig).picture(signals);
  const trackCount = ['5V', 'GND', ...signals].filter((name) => picture.left.names.includes(name)).length;
  const board = placeBoard(picture, { x: Math.max(LEAST_BOARD_LEFT, MARGIN + trackCount * TRACK_GAP), y: BOARD_TOP });
  const cardLeft = Math.max(LEAST_CARD_LEFT, board.x + board.width + lanesWidth(signals.length));
  const cards = placeCards(rig, components, board, cardLeft);
  const wires = routeWires(
    board,
    cards.flatMap((card) => card.terminals),
  );
  return { board, cards, wires, width: cardLeft + CARD_WIDTH + MARGIN };
}

/** The picture in words, for a screen reader. */
function describe(rig: Rig, components: readonly Component[]): string {
  const sentences = components.map(({ name, terminals }) => {
    const wires = terminals.map((terminal) => `${terminal.label} to ${sourceName(rig, terminal.to)}`);
    return `${name}: ${wires.join(', ')}.`;
  });
  return sentences.join(' ') || 'Nothing is wired.';
}

function drawAdvice(advice: readonly string[], top: number): string[] {
  return [
    label({ x: MARGIN, y: top }, 'Power', 16, INK, BOLD),
    ...advice.flatMap((text, i) => {
      const y = top + (i + 1) * ADVICE_GAP;
      return [circle({ x: MARGIN + 4, y }, 2.5, FAINT_INK), label({ x: MARGIN + 16, y }, text, 15, INK)];
    }),
  ];
}

/** How to wire a rig, as an SVG file that needs no other. */
export async function wiringPicture(rig: Rig): Promise<string> {
  const { components, power: advice } = await wiringPlanOf(rig);
  const { board, cards, wires, width } = await arrange(rig, components);
  const terminals = cards.flatMap((card) => card.terminals);
  const wireYs = wires.flatMap(({ points }) => points.map(({ y }) => y));
  const adviceTop = Math.max(board.y + board.height, ...wireYs, ...cards.map(({ y, height }) => y + height)) + MARGIN;
  const height = adviceTop + advice.length * ADVICE_GAP + MARGIN;
  const shapes = [
    element('title', {}, escaped(`Wiring: ${rig.name}`)),
    element('desc', {}, escaped(describe(rig, components))),
    rect({ x: 0, y: 0, width, height }, 16, PAPER),
    label({ x: MARGIN, y: 50 }, rig.name, 28, INK, BOLD),
    label(
      { x: MARGIN, y: 82 },
      'Wires join only at dots. Go by the names on your parts: the order of their pins varies.',
      15,
      FAINT_INK,
    ),
    ...drawBoard(
      board,
      wires.map(({ name }) => name),
    ),
    ...wires.flatMap(drawWire),
    ...terminals.flatMap((terminal) => drawTag(terminal, wires)),
    ...cards.flatMap(drawCard),
    ...drawAdvice(advice, adviceTop),
  ];
  const attributes = {
    xmlns: 'http://www.w3.org/2000/svg',
    viewBox: `0 0 ${width} ${height}`,
    width,
    height,
    role: 'img',
    'font-family': 'Helvetica, Arial, sans-serif',
  };
  return `${element('svg', attributes, `\n${shapes.join('\n')}\n`)}\n`;
}
