// A dragon moves a whole cell at a time. On the page it glides there, and arrives as its next step is due.
import type { Dragon } from '../../../core/game.ts';
import { clamp, type Point, samePoint } from '../../../core/grid.ts';
import { atRest, type Pose } from './dragon-art.ts';

/** A fast dragon takes this many steps between two pictures. One that has gone further is not followed. */
const MOST_STEPS = 3;
/** A glide lasts a little longer than its step, so that a picture that comes late causes no halt. */
const SLACK = 1.15;
/** The cells behind the tail that are kept, so that it follows the way that the head took. */
const CELLS_LEFT = MOST_STEPS + 3;

export class Glide {
  private dragon: Dragon | undefined;
  private trail: readonly Point[] = [];
  /** How far the neck and the tip were behind their places when the glide began. */
  private lag = { neck: 0, tip: 0 };
  private startMs = 0;
  private lastsMs = 0;

  follow(dragon: Dragon | undefined, nowMs: number): void {
    const before = this.dragon;
    this.dragon = dragon;
    if (!dragon) return;
    const { body, speed, crashed } = dragon;
    const trailAfter = (steps: number): Point[] => [...body.slice(0, steps), ...this.trail];
    const isStep = (steps: number): boolean => {
      const trail = trailAfter(steps);
      const distance = Math.abs(body[0].x - this.trail[0].x) + Math.abs(body[0].y - this.trail[0].y);
      return distance <= steps && body.every((at, i) => i < trail.length && samePoint(at, trail[i]));
    };
    const steps = before && Array.from({ length: Math.min(MOST_STEPS, body.length) + 1 }, (_, i) => i).find(isStep);
    this.trail = steps === undefined ? body : trailAfter(steps).slice(0, body.length + CELLS_LEFT);
    if (!before || steps === undefined || !speed || crashed) {
      this.lastsMs = 0;
    } else if (steps > 0) {
      const left = Math.min(this.shareLeft(nowMs), 0.5);
      const grown = body.length - before.body.length;
      this.lag = { neck: left * this.lag.neck + steps, tip: left * this.lag.tip + steps - grown };
      this.startMs = nowMs;
      this.lastsMs = (SLACK * 1000 * steps) / speed;
    }
  }

  /** From 1 as a glide begins to 0 once it is over. */
  shareLeft(nowMs: number): number {
    return this.dragon && this.lastsMs > 0 ? clamp(1 - (nowMs - this.startMs) / this.lastsMs, 0, 1) : 0;
  }

  pose(dragon: Dragon, nowMs: number): Pose {
    const { trail, neck, tip } = atRest(dragon, this.trail);
    const left = this.shareLeft(nowMs);
    return { trail, neck: neck + left * this.lag.neck, tip: tip + left * this.lag.tip };
  }
}
