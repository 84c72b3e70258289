import { BLACK, type Colour, GREEN, mix, RED } from '../../core/colour.ts';
import { HOLD_TICKS, isCursorLit } from '../../core/cursor.ts';
import { type Frame, setPixel } from '../../core/frame.ts';
import type { HeldDigit } from '../../core/game.ts';
import { drawLarge } from '../../core/glyphs.ts';
import { cellAt } from '../../core/grid.ts';
import { blink, TICKS_PER_SECOND, ticksIn } from '../../core/time.ts';
import { drawGrid } from '../../core/viewport.ts';
import { CURSOR_COLOUR, LOOKS, lookOf } from './looks.ts';
import { isOpen } from './position.ts';
import type { MinesState } from './state.ts';

const GREEN_TICKS = ticksIn(0.4);
const FADE_TICKS = ticksIn(0.2);
/** A flag goes dark for this long in each second, since its colour is only just apart from the others. */
const WINK_TICKS = ticksIn(0.15);
/** After a loss the mines show in red, then the X, then the mines again. */
const CROSS_TICKS = { from: ticksIn(0.5), to: ticksIn(1.5) };

function cellColour(state: MinesState, cell: number, tick: number): Colour {
  const look = lookOf(state, cell);
  if (isOpen(state.cells[cell])) {
    const fading = tick - state.view.openedTicks[cell] - GREEN_TICKS;
    return fading >= FADE_TICKS ? look.colour : mix(GREEN, look.colour, Math.max(0, fading / FADE_TICKS));
  }
  if (look === LOOKS.flag && tick % TICKS_PER_SECOND >= TICKS_PER_SECOND - WINK_TICKS) return BLACK;
  if (look === LOOKS.exploded && tick - state.view.latestTick > CROSS_TICKS.to && !blink(tick, 2)) return BLACK;
  return look.colour;
}

/** The cursor is hidden on a cell that has just been opened, so that the cell's green can be seen. */
function drawCursor({ cells, cursor, level, view }: MinesState, frame: Frame, tick: number): void {
  const cell = cellAt(level, cursor);
  const opened = view.openedTicks[cell];
  const justOpened = isOpen(cells[cell]) && opened >= view.cursorMovedTick && tick - opened < GREEN_TICKS + FADE_TICKS;
  if (justOpened || !isCursorLit(view, tick)) return;
  setPixel(frame, { x: cursor.x - view.camera.x, y: cursor.y - view.camera.y }, CURSOR_COLOUR);
}

export function isCrossShown({ outcome, view }: MinesState, tick: number): boolean {
  const sinceEnd = tick - view.latestTick;
  return outcome === 'lost' && sinceEnd >= CROSS_TICKS.from && sinceEnd < CROSS_TICKS.to;
}

export function drawCross(frame: Frame): void {
  const side = Math.min(frame.width, frame.height);
  const [left, top] = [(frame.width - side) >> 1, (frame.height - side) >> 1];
  for (let i = 0; i < side; i++) {
    setPixel(frame, { x: left + i, y: top + i }, RED);
    setPixel(frame, { x: left + side - 1 - i, y: top + i }, RED);
  }
}

export function isReadingDigit({ outcome, hand, cells, level, cursor }: MinesState, tick: number): boolean {
  const held = hand !== null && tick - hand.arrivedTick >= HOLD_TICKS;
  return outcome === 'playing' && held && isOpen(cells[cellAt(level, cursor)]);
}

export function heldDigit(state: MinesState): HeldDigit | undefined {
  const cell = cellAt(state.level, state.cursor);
  const digit = state.cells[cell];
  // A zero's own colour is too dim to read.
  return isOpen(digit) ? { digit, colour: digit === 0 ? GREEN : lookOf(state, cell).colour } : undefined;
}

export function draw(state: MinesState, frame: Frame, tick: number): void {
  const { level, view, outcome } = state;
  const held = isReadingDigit(state, tick) && heldDigit(state);
  if (isCrossShown(state, tick)) {
    drawCross(frame);
  } else if (held) {
    drawLarge(frame, String(held.digit), held.colour);
  } else {
    drawGrid(frame, {
      grid: level,
      camera: view.camera,
      tick,
      colourOf(cell) {
        return cellColour(state, cell, tick);
      },
    });
    if (outcome === 'playing') drawCursor(state, frame, tick);
  }
}
