import { WHITE } from '../core/colour.ts';
import { HOLD_TICKS } from '../core/cursor.ts';
import { fillRect } from '../core/frame.ts';
import type { Size } from '../core/grid.ts';
import type { Input } from '../core/intent.ts';
import { ticksIn } from '../core/time.ts';
import { ICONS } from './icons.ts';
import { isHandInReach } from './idle-timer.ts';
import type { Match } from './match.ts';
import type { Round } from './round.ts';
import { iconScene, type Scene, Showing, textScene } from './scenes.ts';

const REST_TICKS = ticksIn(1.5);
const REMINDER_TICKS = ticksIn(4);
const MOST_LESSONS = 3;

/** A hand comes down, and stays while a bar fills under it. */
function heldHand(matrix: Size): Scene {
  const { ticks, draw } = iconScene(ICONS.hand, 'above', 1.5, matrix);
  return {
    ticks,
    draw(frame, age) {
      draw(frame, age);
      const filled = (frame.width * (age - ticks + 2 * HOLD_TICKS)) / (2 * HOLD_TICKS);
      fillRect(frame, { x: 0, y: frame.height - 1 }, { width: filled, height: 1 }, WHITE);
    },
  };
}

/**
 * Teaches on the matrix, for a player with no screen, what a hand over the sensor does. When the cursor of a puzzle rests
 * on a number, it shows a held hand and then the digit, a few times or until the player has held a hand there. A game
 * that only a hand plays shows the hand until one comes. Any control ends a lesson at once.
 */
export class HandLesson {
  /** What to draw in place of the game. */
  showing: Showing | undefined;
  private lessonsLeft = MOST_LESSONS;
  private restTicks = 0;
  /** How long the hand has been over the sensor, if it is. */
  private handTicks: number | undefined;

  /** `digitsShow` is set on a matrix on which the puzzles show the digit under a resting cursor anyway. */
  constructor(private readonly digitsShow: boolean) {}

  /** Call it after each tick of play, with that tick's inputs. */
  follow({ round, touched }: Match, inputs: readonly Input[]): void {
    if (round.steps <= 1) [this.restTicks, this.handTicks] = [-1, undefined];
    this.followHand(round, inputs);
    const busy = round.setup.game.live ? touched || isHandInReach(round.live) : inputs.length > 0;
    this.restTicks = busy || this.handTicks !== undefined ? 0 : this.restTicks + 1;
    if (this.restTicks === 0) this.showing = undefined;
    else if (this.showing && !this.showing.done) this.showing.age++;
    else this.showing = this.lessonDue(round);
  }

  private followHand({ setup, state }: Round, inputs: readonly Input[]): void {
    for (const { intent } of inputs) {
      if (intent.type === 'act' && intent.wave) this.handTicks = 0;
      if (intent.type === 'waveEnd') this.handTicks = undefined;
    }
    if (this.handTicks === undefined || ++this.handTicks !== HOLD_TICKS) return;
    if (setup.game.heldDigit?.(state)) this.lessonsLeft = 0;
  }

  private lessonDue({ setup: { game, matrix }, state }: Round): Showing | undefined {
    if (game.instructions?.hand && !game.instructions.move) {
      return this.restTicks % REMINDER_TICKS === REST_TICKS ? new Showing(heldHand(matrix)) : undefined;
    }
    if (this.restTicks !== REST_TICKS || this.digitsShow || this.lessonsLeft === 0) return undefined;
    const held = game.heldDigit?.(state);
    if (!held?.digit) return undefined;
    this.lessonsLeft--;
    return new Showing(heldHand(matrix), textScene(String(held.digit), held.colour, 1, matrix));
  }
}
