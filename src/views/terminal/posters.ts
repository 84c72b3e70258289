// What the terminal shows in large type: the demo's title and scores, the entry of a name, and the countdown.
import { BLACK, WHITE } from '../../core/colour.ts';
import { createFrame, getPixel } from '../../core/frame.ts';
import { drawText, GLYPH_HEIGHT, textWidth } from '../../core/glyphs.ts';
import type { Size } from '../../core/grid.ts';
import type { NameEntryView, ViewState } from '../../core/view-state.ts';
import { say, type Words } from '../../core/words.ts';
import { COUNTDOWN_WORDS, scoreText, verdictOf } from '../captions.ts';
import { slideTable } from '../score-table.ts';
import { BOLD, type Box, type Canvas, wrap } from './canvas.ts';
import { drawBorder } from './panes.ts';
import { type Span, spansWidth, writeSpans } from './phrases.ts';
import { ACCENT, FAINT, KEY, MOODS, STRONG, TEXT } from './theme.ts';

/** A poster is a list of lines, each of which is centred. */
type Poster = readonly (readonly Span[])[];

const HALF_BLOCKS = ' ▀▄█';
const LARGE_ROWS = Math.ceil(GLYPH_HEIGHT / 2);
const GOLD = { ink: MOODS.warning, emphasis: BOLD };

/** Text in the matrix's own font, as rows of half blocks. */
function enlarged(text: string): string[] {
  const frame = createFrame({ width: Math.max(1, textWidth(text)), height: 2 * LARGE_ROWS });
  drawText(frame, text, { x: 0, y: 0 }, WHITE);
  const lit = (x: number, y: number): number => Number(getPixel(frame, { x, y }) !== BLACK);
  return Array.from({ length: LARGE_ROWS }, (_, row) =>
    Array.from({ length: frame.width }, (_, x) => HALF_BLOCKS[lit(x, 2 * row) + 2 * lit(x, 2 * row + 1)]).join(''),
  );
}

const linesOf = (texts: readonly string[], style: Span[1]): Poster => texts.map((text) => [[text, style]]);

/** A title in large type, a word or more to a line, if the font has its letters and there is room. */
function titleLines(title: string, room: Size, style: Span[1] = KEY): Poster {
  const lines = wrap(title, Math.floor(room.width / textWidth('N ')) + 2);
  const large = lines.flatMap(enlarged);
  const whole = lines.join(' ') === title && /^[A-Za-z0-9 !:-]+$/.test(title);
  const fits = large.length <= room.height && large.every((row) => row.length <= room.width);
  return linesOf(whole && fits ? large : wrap(title, room.width), style);
}

/** The demo's slide, unless it is one that shows a game. */
export function slidePoster({ screen: { slide }, stand, games, words }: ViewState, room: Size): Poster | undefined {
  if (slide?.type === 'title') {
    const names = wrap(games.map(({ title }) => title).join(' · '), room.width);
    const title = titleLines(stand?.title ?? '', { ...room, height: room.height - names.length - 1 });
    return [...title, [], ...linesOf(names, TEXT)];
  }
  if (slide?.type !== 'scores') return undefined;
  const { heading, rows } = slideTable(slide, words);
  const digits = Math.max(...rows.map(({ score }) => score.length));
  const table = rows.map(({ place, name, score, time }, index): Span[] => [
    [`${place.padStart(2)}  `, FAINT],
    [`${name && `${name.padEnd(3)}  `}${score.padStart(digits)}`, index === 0 ? GOLD : STRONG],
    [` ${time.padStart(6)}`, FAINT],
  ]);
  return [[[heading, KEY]], [[slide.title, STRONG]], [], ...table];
}

/** How the round ended and its score, until a menu opens. */
export function verdictPoster({ screen, words }: ViewState, room: Size): Poster | undefined {
  const verdict = verdictOf(screen);
  if (!verdict || !screen.round || screen.menu || screen.nameEntry) return undefined;
  const score = titleLines(scoreText(screen.round), room, STRONG);
  const style = { ink: MOODS[verdict.mood], emphasis: BOLD };
  const rest = { ...room, height: room.height - score.length - 1 };
  return [...titleLines(say(words, verdict.text), rest, style), [], ...score];
}

/** The letter being changed has a heavy line under it. */
export function namePoster({ letters, selected }: NameEntryView): Poster {
  const slots = letters.map((letter, index) => {
    const rule = index === selected ? '━' : '─';
    // The large letter has no room for an accent, so the line under it holds such a letter whole.
    const middle = letter === letter.normalize('NFD') ? rule : letter;
    const rows = [...enlarged(letter || ' ').map((row) => ` ${row}`), rule + rule + middle + rule + rule];
    return rows.map((row): Span => [`${row.padEnd(6)} `, index === selected ? KEY : TEXT]);
  });
  const large = slots[0].map((_, row): Span[] => [['  ', TEXT], ...slots.map((slot) => slot[row])]);
  return [[], ...large];
}

export function countdownPoster(seconds: number, words: Words | undefined): Poster {
  return [[], ...linesOf(enlarged(String(Math.ceil(seconds))), GOLD), [[say(words, COUNTDOWN_WORDS.remedy), TEXT]]];
}

/** Draws a poster in the middle of a box. Lines that do not fit are left off the end. */
export function drawPoster(canvas: Canvas, box: Box, poster: Poster): void {
  const top = box.y + Math.max(0, (box.height - poster.length) >> 1);
  for (const [row, spans] of poster.slice(0, box.height).entries()) {
    const indent = Math.max(0, (box.width - spansWidth(spans)) >> 1);
    writeSpans(canvas, { x: box.x + indent, y: top + row }, spans, box.width - indent);
  }
}

/** A poster in a border of its own, over the middle of the area. */
export function drawDialog(canvas: Canvas, area: Box, title: string, poster: Poster): void {
  const width = Math.min(area.width, Math.max(...poster.map(spansWidth)) + 6);
  const height = Math.min(area.height, poster.length + 2);
  const box = { x: area.x + ((area.width - width) >> 1), y: area.y + ((area.height - height) >> 1), width, height };
  drawPoster(canvas, drawBorder(canvas, box, title, { ink: ACCENT }, STRONG), poster);
}
