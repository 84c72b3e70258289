import { type Colour, GREEN, rgb, WHITE } from '../core/colour.ts';
import { glyphsOf, undrawable } from '../core/font.ts';
import { createFrame, type Frame, fillRect, setPixel } from '../core/frame.ts';
import { drawMarquee, drawText, GLYPH_HEIGHT, marqueeTicks, textWidth } from '../core/glyphs.ts';
import type { Size } from '../core/grid.ts';
import type { Intent } from '../core/intent.ts';
import { blink, ticksIn } from '../core/time.ts';
import type { NameEntryView } from '../core/view-state.ts';
import { ENGLISH_ALPHABET, say, type Words } from '../core/words.ts';
import { drawTexts, LABEL_COLOUR, VALUE_COLOUR } from './menu-drawing.ts';

const NAME_LENGTH = 3;
/** A player who is still pressing the button from the game must not skip the name by it. */
const DEAF_TICKS = ticksIn(0.5);
/** At a stand a queue waits, so a prompt that is left gives way: sooner if nobody has begun a name. */
const PATIENCE_TICKS = { blank: ticksIn(6), begun: ticksIn(10) };

/** The widest letters, M and W, are 5 pixels wide. */
const SLOT_WIDTH = 5;
/** The question and the letters, with room between them for an accent. */
const TWO_ROWS = 2 * GLYPH_HEIGHT + 3;
const DIMMED: Colour = rgb(120, 120, 120);

/** Up to three letters for a high score, chosen with the stick or typed. Leaving it blank gives no name. */
export class NameEntry {
  /** The player has finished, or has skipped it. */
  done = false;
  private age = 0;
  /** Its age when a control was last used on it. */
  private touchedAge: number | undefined;
  private readonly letters: string[] = new Array(NAME_LENGTH).fill('');
  private selected = 0;

  /** The choices that up and down cycle through. The first is a blank. */
  private readonly choices: readonly string[];

  constructor(private readonly words?: Words) {
    this.choices = ['', ...(words?.alphabet ?? ENGLISH_ALPHABET)];
  }

  /** Whether the player seems to have gone. */
  get left(): boolean {
    return this.age - (this.touchedAge ?? 0) >= PATIENCE_TICKS[this.touchedAge === undefined ? 'blank' : 'begun'];
  }

  get name(): string {
    return this.letters.join('');
  }

  tick(): void {
    this.age++;
  }

  handle(intent: Intent): void {
    if (intent.type === 'move') this.touchedAge = this.age;
    if (intent.type === 'pause') {
      this.skip();
    } else if (intent.type === 'act' || intent.type === 'mark') {
      if (this.name || this.age >= DEAF_TICKS) this.goOn();
    } else if (intent.type === 'move') {
      if (intent.direction === 'up' || intent.direction === 'down') this.turn(intent.direction === 'up' ? 1 : -1);
      else if (intent.repeat) return;
      else if (intent.direction === 'right') this.goOn();
      else this.selected = Math.max(0, this.selected - 1);
    }
  }

  /** A letter from a keyboard, of any alphabet that the font has. An empty one rubs out the last. */
  type(typed: string): void {
    const letter = typed.toUpperCase().normalize();
    if (!/^\p{L}?$/u.test(letter) || undrawable(letter).length > 0) return;
    this.touchedAge = this.age;
    if (letter === '' && this.letters[this.selected] === '') this.selected = Math.max(0, this.selected - 1);
    this.letters[this.selected] = letter;
    if (letter !== '') this.selected = Math.min(NAME_LENGTH - 1, this.selected + 1);
  }

  view(): NameEntryView {
    return { letters: [...this.letters], selected: this.selected };
  }

  /** The word NAME above the letters, where there is room. Elsewhere it goes by first, unless the player begins. */
  draw(matrix: Size): Frame {
    const frame = createFrame(matrix);
    const question = say(this.words, 'Name?');
    const wide = matrix.width >= NAME_LENGTH * SLOT_WIDTH;
    const tall = wide && matrix.height >= TWO_ROWS;
    const top = Math.max(0, Math.ceil((matrix.height - (tall ? TWO_ROWS : GLYPH_HEIGHT)) / 2));
    if (tall) drawMarquee(frame, question, top, LABEL_COLOUR, this.age);
    if (!tall && this.touchedAge === undefined && this.age < marqueeTicks(question) - ticksIn(0.5)) {
      drawTexts(frame, [{ text: question, colour: LABEL_COLOUR }], this.age);
    } else if (wide) {
      this.drawAllLetters(frame, tall ? top + TWO_ROWS - GLYPH_HEIGHT : top);
    } else {
      this.drawOneLetter(frame, Math.max(0, top - 1));
    }
    return frame;
  }

  private drawAllLetters(frame: Frame, y: number): void {
    const left = (frame.width - NAME_LENGTH * SLOT_WIDTH) >> 1;
    this.letters.forEach((letter, slot) => {
      const selected = slot === this.selected;
      // The selected letter blinks, which a matrix of one colour can show too.
      const text = selected ? (blink(this.age, 1.5) ? letter || '?' : '_') : letter || '_';
      const x = left + slot * SLOT_WIDTH + ((SLOT_WIDTH - textWidth(text)) >> 1);
      const colour = selected ? WHITE : letter ? VALUE_COLOUR : DIMMED;
      drawText(frame, text, { x, y }, colour);
    });
  }

  /** The selected letter, beside arrows that point up and down in turn, and above a dash for each letter's place. */
  private drawOneLetter(frame: Frame, top: number): void {
    const left = Math.max(0, (frame.width - 8) >> 1);
    const letter = this.letters[this.selected];
    const text = letter || '?';
    const [{ above, below }] = glyphsOf(text);
    const x = left + Math.max(0, (4 - textWidth(text)) >> 1);
    drawText(frame, text, { x, y: above ? top + 1 : top }, letter ? VALUE_COLOUR : WHITE);
    const [tip, base] = blink(this.age, 1) ? [top - 1, top] : [top + 4, top + 3];
    setPixel(frame, { x: left + 6, y: tip }, LABEL_COLOUR);
    fillRect(frame, { x: left + 5, y: base }, { width: 3, height: 1 }, LABEL_COLOUR);
    // An accent needs the dashes' row.
    if (above || below) return;
    for (let slot = 0; slot <= this.selected; slot++) {
      const lit = slot < this.selected || blink(this.age, 2);
      if (lit) fillRect(frame, { x: left + 3 * slot, y: top + 6 }, { width: 2, height: 1 }, GREEN);
    }
  }

  private turn(by: -1 | 1): void {
    const { choices, letters, selected } = this;
    letters[selected] = choices[(choices.indexOf(letters[selected]) + by + choices.length) % choices.length];
  }

  /** Goes to the next letter. From a blank, or from the last letter, it finishes. */
  private goOn(): void {
    this.touchedAge = this.age;
    if (this.letters[this.selected] === '' || this.selected === NAME_LENGTH - 1) this.done = true;
    else this.selected++;
  }

  private skip(): void {
    this.letters.fill('');
    this.done = true;
  }
}
