import { BLACK, type Colour, RED, rgb, WHITE } from '../core/colour.ts';
import { createFrame, drawImage, type Frame, fillRect, setPixel } from '../core/frame.ts';
import { drawMarquee, GLYPH_HEIGHT, marqueeTicks } from '../core/glyphs.ts';
import type { Size } from '../core/grid.ts';
import type { ColourCount } from '../core/lamps.ts';
import { blink, ticksIn } from '../core/time.ts';
import { say, type Words } from '../core/words.ts';
import { drawIcon, fitsIcon, ICON_SIDE } from './icons.ts';
import type { Menu } from './menu.ts';

export const LABEL_COLOUR: Colour = rgb(0, 150, 255);
export const VALUE_COLOUR: Colour = rgb(255, 200, 0);
const DOT: Colour = rgb(20, 20, 40);

const LINE_PITCH = GLYPH_HEIGHT + 2;
/** The bottom row holds the dots, with a gap above it. */
const DOTS_HEIGHT = 2;
const NARROWEST_LETTER = 3;
/** Where an icon and its words take turns, the icon stays this long. */
const ICON_TICKS = ticksIn(2.5);

interface Text {
  readonly text: string;
  readonly colour: Colour;
}

function textsOf(menu: Menu, tall: boolean, words?: Words): Text[] {
  if (menu.problem) return [{ text: menu.problem, colour: RED }];
  const { line, plan } = menu;
  const label = { text: say(words, line.label), colour: line.colour ?? LABEL_COLOUR };
  if ('value' in line) {
    const value = { text: line.value(), colour: VALUE_COLOUR };
    return menu.changed && !tall ? [value] : [label, value];
  }
  const banner = tall || (menu.selected === 0 && !line.icon) ? plan.banner : undefined;
  return banner ? [{ text: say(words, banner), colour: VALUE_COLOUR }, label] : [label];
}

/** One dot for each line. The selected one is brighter, or blinks on a matrix that has no shades. */
function drawDots(frame: Frame, { plan, selected, age }: Menu, colours?: ColourCount): void {
  const count = plan.lines.length;
  const pitch = 2 * count - 1 <= frame.width ? 2 : Math.min(1, frame.width / count);
  const left = Math.max(0, Math.ceil((frame.width - count * pitch) / 2));
  const at = (index: number) => ({ x: left + Math.floor(index * pitch), y: frame.height - 1 });
  for (let index = 0; index < count; index++) setPixel(frame, at(index), DOT);
  setPixel(frame, at(selected), colours && !blink(age, 2) ? BLACK : WHITE);
}

/** For a strip on which no letter fits: one block for each line, with the selected one in its colour. */
function drawBlocks(frame: Frame, { plan, selected, problem, line }: Menu): void {
  const across = frame.width >= frame.height;
  const pitch = Math.max(frame.width, frame.height) / plan.lines.length;
  const drawBlock = (index: number, colour: Colour): void => {
    const start = Math.floor(index * pitch);
    const length = Math.max(1, Math.floor((index + 1) * pitch) - start - 1);
    if (across) fillRect(frame, { x: start, y: 0 }, { width: length, height: frame.height }, colour);
    else fillRect(frame, { x: 0, y: start }, { width: frame.width, height: length }, colour);
  };
  for (const index of plan.lines.keys()) drawBlock(index, DOT);
  drawBlock(selected, problem ? RED : (line.colour ?? LABEL_COLOUR));
}

const fitsTwoRows = (height: number): boolean => height >= LINE_PITCH + GLYPH_HEIGHT;

/** One or two scrolling texts in the top `height` rows: one above the other where both fit, else one after the other. */
export function drawTexts(frame: Frame, texts: readonly Text[], age: number, height = frame.height): void {
  const rows = fitsTwoRows(height) ? texts : [{ ...texts[0], text: texts.map(({ text }) => text).join(': ') }];
  const top = Math.max(0, Math.ceil((height - (rows.length - 1) * LINE_PITCH - GLYPH_HEIGHT) / 2));
  rows.forEach(({ text, colour }, row) => {
    drawMarquee(frame, text, top + row * LINE_PITCH, colour, age);
  });
}

/** The selected line's label and value, above a dot for each line. */
function drawWords(size: Size, menu: Menu, age: number, { colours, words }: MenuLook): Frame {
  const frame = createFrame(size);
  const height = size.height - DOTS_HEIGHT;
  drawTexts(frame, textsOf(menu, fitsTwoRows(height), words), age, height);
  if (size.height > GLYPH_HEIGHT) drawDots(frame, menu, colours);
  return frame;
}

interface MenuLook {
  readonly colours?: ColourCount;
  readonly words?: Words;
}

/** A line's icon goes above its words or beside them. Where there is room for only one, they take turns. */
export function drawMenu(menu: Menu, matrix: Size, look: MenuLook): Frame {
  const { width, height } = matrix;
  const { line, plan, problem, age } = menu;
  const frame = createFrame(matrix);
  if (height < GLYPH_HEIGHT || width < NARROWEST_LETTER) {
    drawBlocks(frame, menu);
    return frame;
  }
  const showsBanner = plan.banner && fitsTwoRows(height - DOTS_HEIGHT);
  if (!line.icon || problem || showsBanner || !fitsIcon(matrix)) return drawWords(matrix, menu, age, look);
  if (height < 2 * ICON_SIDE && width < 3 * ICON_SIDE) {
    const wordsAge = (age % (ICON_TICKS + marqueeTicks(say(look.words, line.label)))) - ICON_TICKS;
    if (wordsAge >= 0) return drawWords(matrix, menu, wordsAge, look);
    drawIcon(frame, line.icon);
    return frame;
  }
  const above = height >= 2 * ICON_SIDE;
  const icon = createFrame(above ? { width, height: height - ICON_SIDE } : { width: ICON_SIDE, height });
  const at = above ? { x: 0, y: icon.height } : { x: icon.width + 2, y: 0 };
  drawIcon(icon, line.icon);
  drawImage(frame, icon);
  drawImage(frame, drawWords({ width: width - at.x, height: height - at.y }, menu, age, look), at);
  return frame;
}
