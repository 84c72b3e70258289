// Mosaic on LEDs that are only on or off. In one colour a mine is lit and a clear cell is dark. Every two seconds each
// unmarked cell gives a short flash, and a second later each clue that has cells left to mark gives a long one, which
// on a mine is a long gap. The cursor shows a clue as a large digit whenever it rests on one.
import { GREEN, RED, YELLOW } from '../../core/colour.ts';
import type { Frame } from '../../core/frame.ts';
import { drawLarge } from '../../core/glyphs.ts';
import { cellAt } from '../../core/grid.ts';
import { type ColourCount, drawLamps, isRestingDigitShown, type Lamp, RHYTHMS } from '../../core/lamps.ts';
import { draw } from './draw.ts';
import type { ShowState } from './performance.ts';
import { isReading, type MosaicState } from './rules.ts';
import { isBroken, isUnfinished, type Sheet } from './sheet.ts';

const LONG_GAP = '###############....#';

/** For each mark: the cell's lamp, and its lamp while it is a clue with cells left to mark. */
const MARK_LAMPS = {
  unmarked: {
    plain: { rhythm: '......#.............', colour: YELLOW, bicolourRhythm: '.' },
    clue: { rhythm: '......#........####.', colour: YELLOW, bicolourRhythm: RHYTHMS.steady },
  },
  clear: {
    plain: { rhythm: '.', colour: GREEN, bicolourRhythm: RHYTHMS.steady },
    clue: { rhythm: '...............####.', colour: GREEN, bicolourRhythm: LONG_GAP },
  },
  mine: {
    plain: { rhythm: RHYTHMS.steady, colour: RED },
    clue: { rhythm: LONG_GAP, colour: RED },
  },
} as const satisfies Record<string, Record<string, Lamp>>;

const BROKEN: Lamp = { rhythm: RHYTHMS.blink, colour: RED };
/** The cells that the solver is pointing out. */
const HIGHLIGHTED: Lamp = { rhythm: RHYTHMS.slowBlink, colour: YELLOW };

function lampsOf({ marks }: Sheet, cell: number) {
  return marks[cell] === null ? MARK_LAMPS.unmarked : marks[cell] === 1 ? MARK_LAMPS.mine : MARK_LAMPS.clear;
}

function markLamp(sheet: Sheet, cell: number): Lamp {
  return lampsOf(sheet, cell)[isUnfinished(sheet, cell) ? 'clue' : 'plain'];
}

export function drawOnOff(state: MosaicState, frame: Frame, tick: number, colours: ColourCount): void {
  const { sheet, view } = state;
  const cursorCell = cellAt(sheet, state.cursor);
  const clue = sheet.clues[cursorCell];
  const ticksAtRest = tick - view.cursorMovedTick;
  const drawing = { grid: sheet, camera: view.camera, tick, colours };
  if (!state.ready || isReading(state)) {
    draw(state, frame, tick);
  } else if (state.outcome === 'won') {
    drawLamps(frame, { ...drawing, lampOf: (cell) => MARK_LAMPS[sheet.marks[cell] === 1 ? 'mine' : 'clear'].plain });
  } else if (clue !== null && isRestingDigitShown(ticksAtRest)) {
    drawLarge(frame, String(clue), YELLOW);
  } else {
    // A broken clue hides its own mark, so the cursor shows that.
    const cursor = { at: state.cursor, tick: ticksAtRest, lamp: markLamp(sheet, cursorCell) };
    drawLamps(frame, {
      ...drawing,
      cursor,
      lampOf: (cell) => (isBroken(sheet, cell) ? BROKEN : markLamp(sheet, cell)),
    });
  }
}

/** The solver at work. Nobody has to read its clues, so only the marks are shown. */
export function drawShowOnOff(state: ShowState, frame: Frame, tick: number, colours: ColourCount): void {
  const { sheet, camera, focus } = state;
  const highlighted = new Set(state.highlighted);
  const lampOf = (cell: number): Lamp => (highlighted.has(cell) ? HIGHLIGHTED : lampsOf(sheet, cell).plain);
  const cursor = focus ? { at: focus, tick, lamp: lampOf(cellAt(sheet, focus)) } : undefined;
  drawLamps(frame, { grid: sheet, camera, tick, colours, lampOf, cursor });
}
