import type { Point } from '../../core/grid.ts';
import { ART_WIDTH, type Art, type Component, type PartPin } from '../../parts/wiring.ts';
import { PITCH, type PlacedBoard, socketOf } from '../../rig/picture/board.ts';
import {
  around,
  BOLD,
  CENTRED,
  circle,
  FAINT_INK,
  INK,
  label,
  line,
  rect,
  type SvgBox,
  shifted,
} from '../../rig/picture/svg.ts';
import { currentText } from '../../rig/power.ts';
import { pinNameOn } from '../../rig/profiles/profiles.ts';
import type { Rig } from '../../rig/rig.ts';

export const CARD_WIDTH = 490;
const CARDS_TOP = 110;

/** A terminal in its place on the left edge of a card. `source` names the pin or rail that it goes to. */
export type Placed = PartPin & Point & { readonly source: string };

export interface Card extends SvgBox {
  readonly name: string;
  readonly art: Art;
  readonly terminals: readonly Placed[];
}

/** The mean height of the pins that a component is wired to. Sorting the cards by it makes the fewest wires cross. */
function depthOf({ terminals }: Component, rig: Rig, board: PlacedBoard): number {
  const sockets = terminals.flatMap(({ to }) => (typeof to === 'number' ? socketOf(board, pinNameOn(rig, to)) : []));
  const depths = sockets.map(({ side, y }) => (side === 'left' ? board.y + board.height : y));
  return depths.reduce((sum, depth) => sum + depth, 0) / Math.max(1, depths.length);
}

function supplyCard(milliamps: number): Component {
  const shapes = [
    line(
      [
        { x: -80, y: 0 },
        { x: -40, y: 0 },
      ],
      '#374151',
      5,
    ),
    rect(around({ x: 0, y: 0 }, 116, 52), 8, '#1f2937'),
    label({ x: 0, y: 0 }, `5 V  ${currentText(milliamps)}`, 16, '#ffffff', { ...BOLD, ...CENTRED }),
  ];
  const terminals: PartPin[] = [
    { label: '+5V', to: 'supply' },
    { label: 'GND', to: 'GND' },
  ];
  return {
    name: 'Power supply',
    terminals,
    art: { height: 52, shapes, captions: ['1,000 µF across it, at the matrix'] },
  };
}

/** The rig's components, one above another. */
export function placeCards(rig: Rig, components: readonly Component[], board: PlacedBoard, left: number): Card[] {
  const { supplyMilliamps = 0 } = rig.matrix;
  const unplaced = components
    .toSorted((a, b) => depthOf(a, rig, board) - depthOf(b, rig, board))
    .flatMap((component) =>
      component.terminals.some(({ to }) => to === 'supply') ? [component, supplyCard(supplyMilliamps)] : [component],
    );
  let top = CARDS_TOP;
  return unplaced.map(({ name, art, terminals }) => {
    const rows = Math.max(terminals.length + 1, art.captions.length + 2, Math.ceil(art.height / PITCH + 0.9));
    const box = { x: left, y: top, width: CARD_WIDTH, height: rows * PITCH };
    const firstY = top + PITCH * Math.floor((rows - terminals.length + 1) / 2);
    top += box.height + PITCH;
    const placed = terminals.map((terminal, i) => ({
      ...terminal,
      source: typeof terminal.to === 'number' ? pinNameOn(rig, terminal.to) : terminal.to,
      x: left,
      y: firstY + i * PITCH,
    }));
    return { ...box, name, art, terminals: placed };
  });
}

export function drawCard(card: Card): string[] {
  const { art, name, terminals } = card;
  const middle = card.y + card.height / 2;
  const textAt = (row: number): Point => ({
    x: card.x + 76 + ART_WIDTH,
    y: middle + (row - art.captions.length / 2) * PITCH,
  });
  return [
    rect(card, 12, '#ffffff', { stroke: '#cbd5e1', 'stroke-width': 1.5 }),
    shifted({ x: card.x + 60 + ART_WIDTH / 2, y: middle }, art.shapes),
    label(textAt(0), name, 16, INK, BOLD),
    ...art.captions.map((caption, i) => label(textAt(i + 1), caption, 13, FAINT_INK)),
    ...terminals.flatMap((terminal) => [
      circle(terminal, 5, '#facc15', { stroke: '#a16207', 'stroke-width': 1.5 }),
      label({ x: terminal.x + 13, y: terminal.y }, terminal.label, 14, INK, BOLD),
    ]),
  ];
}
