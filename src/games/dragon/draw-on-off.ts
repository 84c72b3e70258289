// Dragon Warrior on LEDs that are only on or off. Whatever is deadly stays lit, the scroll blinks, and the head flickers.
import { GREEN, RED, YELLOW } from '../../core/colour.ts';
import { type Frame, setPixel } from '../../core/frame.ts';
import { cellAt, clamp, contains, moved, type Point, pointOf } from '../../core/grid.ts';
import { type ColourCount, DARK, drawLamps, flickering, type Lamp, lightOf, RHYTHMS } from '../../core/lamps.ts';
import { TICKS_PER_SECOND } from '../../core/time.ts';
import { PROGRESS_PER_STEP, speedOf } from './rules.ts';
import { SCROLLS } from './scrolls.ts';
import type { DragonState } from './state.ts';

const HEAD: Lamp = { rhythm: RHYTHMS.flicker, colour: YELLOW, bicolourRhythm: RHYTHMS.steady };
const BODY: Lamp = { rhythm: RHYTHMS.steady, colour: GREEN };
const WALL: Lamp = { rhythm: RHYTHMS.steady, colour: RED };
/** An obstacle goes dark briefly each second, so that it is not taken for the dragon's tail. */
const OBSTACLE: Lamp = { rhythm: '#########.', colour: RED, bicolourRhythm: RHYTHMS.steady };
const WISDOM_SCROLL: Lamp = { rhythm: RHYTHMS.blink, colour: YELLOW };
const RARE_SCROLL: Lamp = { rhythm: RHYTHMS.slowBlink, colour: YELLOW };
const CRASH: Lamp = { rhythm: RHYTHMS.flicker, colour: RED };

/** While the dragon moves, its head's flicker starts afresh with each step, so that a step shows at once. */
function headTick(state: DragonState, tick: number): number {
  if (state.waiting || state.restTicks > 0 || state.outcome !== 'playing') return tick;
  return ((state.progress / PROGRESS_PER_STEP) * TICKS_PER_SECOND) / speedOf(state);
}

function cornersOf({ width, height }: Frame): Point[] {
  return [0, height - 1].flatMap((y) => [0, width - 1].map((x) => ({ x, y })));
}

export function drawOnOff(state: DragonState, frame: Frame, tick: number, colours: ColourCount): void {
  const { arena, body, scroll, effect, outcome } = state;
  const { camera } = state.view;
  const onFrame = ({ x, y }: Point): Point => ({ x: x - camera.x, y: y - camera.y });
  const lamps = new Array<Lamp>(arena.width * arena.height).fill(DARK);
  for (const cell of arena.obstacles) lamps[cell] = OBSTACLE;
  for (const cell of body) lamps[cell] = BODY;
  drawLamps(frame, { grid: arena, camera, tick, colours, wall: WALL, lampOf: (cell) => lamps[cell] });
  // Of the scrolls' effects only Mirrors cannot be seen in how the dragon moves, so it makes the corners flicker.
  for (const corner of effect && SCROLLS[effect.kind].mirrors ? cornersOf(frame) : []) {
    const inArena = { x: corner.x + camera.x, y: corner.y + camera.y };
    const beneath = contains(arena, inArena) ? lamps[cellAt(arena, inArena)] : WALL;
    setPixel(frame, corner, flickering(beneath, tick, colours));
  }
  if (scroll) {
    // A scroll that is out of view blinks on the nearest pixel of the edge.
    const { x, y } = onFrame(pointOf(arena, scroll.cell));
    const nearest = { x: clamp(x, 0, frame.width - 1), y: clamp(y, 0, frame.height - 1) };
    setPixel(frame, nearest, lightOf(scroll.kind === 'wisdom' ? WISDOM_SCROLL : RARE_SCROLL, tick, colours));
  }
  const head = pointOf(arena, body[0]);
  setPixel(frame, onFrame(head), lightOf(HEAD, headTick(state, tick), colours));
  if (outcome === 'lost') setPixel(frame, onFrame(moved(head, state.heading)), lightOf(CRASH, tick, colours));
}
