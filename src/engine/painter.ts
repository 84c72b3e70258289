import { BLACK } from '../core/colour.ts';
import { createFrame, type Frame, sameFrame } from '../core/frame.ts';
import { drawLarge } from '../core/glyphs.ts';
import type { Size } from '../core/grid.ts';
import type { ColourCount } from '../core/lamps.ts';
import type { Demo } from './demo.ts';
import type { HandLesson } from './hand-lesson.ts';
import type { IdleTimer } from './idle-timer.ts';
import { drawMenu, LABEL_COLOUR } from './menu-drawing.ts';
import type { Round } from './round.ts';
import type { Stand } from './stand.ts';
import type { State } from './state.ts';
import type { Turn } from './turn.ts';

/** Draws what the matrix shows in each of the engine's states. */
export class Painter {
  frame: Frame;
  private spareFrame: Frame | undefined;

  constructor(
    private readonly options: { readonly matrix: Size; readonly colours?: ColourCount; readonly stand?: Stand },
    private readonly demo: Demo,
    private readonly idle: IdleTimer,
  ) {
    this.frame = createFrame(options.matrix);
  }

  paint(state: State, round: Round | undefined, turn: Turn | undefined, lesson: HandLesson): void {
    this.frame = this.drawCover(state, lesson) ?? (round ? this.drawRound(round, turn) : this.demo.drawCard());
  }

  /** Draws whatever takes the place of a round's picture: a countdown, a result, a lesson, a menu or a name. */
  private drawCover(state: State, lesson: HandLesson): Frame | undefined {
    const { matrix, colours, stand } = this.options;
    const { countdownSeconds } = this.idle;
    if (countdownSeconds !== undefined) {
      const frame = createFrame(matrix);
      drawLarge(frame, String(countdownSeconds), LABEL_COLOUR);
      return frame;
    }
    const showing = state.mode === 'over' ? state.result : state.mode === 'playing' && lesson.showing;
    if (showing) return showing.draw(matrix);
    if ('menu' in state && state.menu) return drawMenu(state.menu, matrix, { colours, words: stand?.words });
    return state.mode === 'naming' ? state.entry.draw(matrix) : undefined;
  }

  /** Most ticks leave the picture as it was, and the buffer is then reused, to save allocating another. */
  private drawRound(round: Round, turn: Turn | undefined): Frame {
    this.spareFrame?.pixels.fill(BLACK);
    const drawn = round.draw(this.options.colours, this.spareFrame);
    turn?.draw(drawn, this.options.colours);
    const unchanged = sameFrame(drawn, this.frame);
    this.spareFrame = unchanged ? drawn : undefined;
    return unchanged ? this.frame : drawn;
  }
}
