// The exports of `pixelrig`. Each is a promise to every later release, so add to them sparingly.
export {
  BLACK,
  BLUE,
  type Colour,
  CYAN,
  GREEN,
  GREY,
  MAGENTA,
  ORANGE,
  PINK,
  PURPLE,
  RED,
  WHITE,
  YELLOW,
} from './core/colour.ts';
export {
  type AnyColour,
  drawImage,
  drawMarquee,
  drawText,
  fillRect,
  getPixel,
  hsv,
  mix,
  rgb,
  setPixel,
} from './core/drawing.ts';
export type { Frame } from './core/frame.ts';
export type { Game, GameState, Outcome, Pilot, Start, Status, Tick } from './core/game.ts';
export { textWidth } from './core/glyphs.ts';
export { contains, type Direction, moved, type Point, type Size } from './core/grid.ts';
export type { Intent } from './core/intent.ts';
export type { Live } from './core/live.ts';
export type { Random } from './core/random.ts';
export type { Setting } from './core/settings.ts';
export { blink, TICKS_PER_SECOND } from './core/time.ts';
export { type Melody, melody, type Tone } from './core/tone.ts';
export { analyseMines } from './games/mines/analyse.ts';
export { solveMosaic } from './games/mosaic/solve.ts';
