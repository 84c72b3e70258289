import { type Colour, WHITE } from '../../core/colour.ts';
import { isCursorLit } from '../../core/cursor.ts';
import type { Frame } from '../../core/frame.ts';
import type { HeldDigit } from '../../core/game.ts';
import { drawLarge, drawMarquee, GLYPH_HEIGHT } from '../../core/glyphs.ts';
import { cellAt } from '../../core/grid.ts';
import { drawGrid } from '../../core/viewport.ts';
import { ledColour, MARK_COLOURS } from './looks.ts';
import { isReading, type MosaicState } from './rules.ts';

function drawWaiting(frame: Frame, tick: number): void {
  drawMarquee(frame, '...'.slice(0, 1 + (Math.floor(tick / 20) % 3)), (frame.height - GLYPH_HEIGHT) >> 1, WHITE, 0);
}

export function heldDigit({ sheet, cursor, ready }: MosaicState): HeldDigit | undefined {
  const digit = ready ? sheet.clues[cellAt(sheet, cursor)] : null;
  return digit === null ? undefined : { digit, colour: WHITE };
}

export function draw(state: MosaicState, frame: Frame, tick: number): void {
  const { sheet, view } = state;
  const cursor = cellAt(sheet, state.cursor);
  if (!state.ready) drawWaiting(frame, tick);
  else if (isReading(state)) drawLarge(frame, String(sheet.clues[cursor] ?? '-'), WHITE);
  else {
    const won = state.outcome === 'won';
    const litCursor = isCursorLit(view, tick) ? cursor : -1;
    drawGrid(frame, {
      grid: sheet,
      camera: view.camera,
      tick,
      colourOf(cell): Colour {
        if (won) return MARK_COLOURS[sheet.marks[cell] ?? 0];
        return cell === litCursor ? WHITE : ledColour(sheet, cell, tick);
      },
    });
  }
}
