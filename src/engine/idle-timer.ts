import type { Intent } from '../core/intent.ts';
import { AT_REST, changedLive, type Live } from '../core/live.ts';
import { TICKS_PER_SECOND, ticksIn } from '../core/time.ts';

const SECONDS_WITHOUT_A_STAND = 30;
const LONGEST_COUNTDOWN_TICKS = ticksIn(10);

/** A live control must move this far to show that someone is there, since sensors tremble by themselves. */
const LEAST_SHARE = 0.2;
const LEAST_CM = 5;
/** An echo from further away than this is a wall or a passer-by, and not a player's hand. */
const REACH_CM = 60;

export function isHandInReach({ distanceCm }: Live): boolean {
  return distanceCm !== null && distanceCm < REACH_CM;
}

export function differsClearly(a: Live, b: Live): boolean {
  const height = ({ distanceCm }: Live): number => Math.min(distanceCm ?? REACH_CM, REACH_CM);
  return (
    a.button !== b.button ||
    Math.hypot(a.stick.x - b.stick.x, a.stick.y - b.stick.y) >= LEAST_SHARE ||
    Math.abs(height(a) - height(b)) >= LEAST_CM ||
    Object.entries(a.inputs).some(([name, value]) => Math.abs(value - (b.inputs[name] ?? 0)) >= LEAST_SHARE)
  );
}

/** Counts the time since anyone touched a control. At a stand, the end of that time is a countdown. */
export class IdleTimer {
  private ticks = 0;
  private readonly limitTicks: number;
  private readonly countdownTicks: number;
  /** Where the live controls were when they last showed that someone is there. */
  private lastLive = AT_REST;

  constructor(private readonly standSeconds?: number) {
    this.limitTicks = ticksIn(standSeconds ?? SECONDS_WITHOUT_A_STAND);
    this.countdownTicks = standSeconds === undefined ? 0 : Math.min(LONGEST_COUNTDOWN_TICKS, this.limitTicks / 2);
  }

  get expired(): boolean {
    return this.ticks >= this.limitTicks;
  }

  /** The whole seconds that are left, once the countdown has begun. */
  get countdownSeconds(): number | undefined {
    const left = this.limitTicks - this.ticks;
    return left > 0 && left <= this.countdownTicks ? Math.ceil(left / TICKS_PER_SECOND) : undefined;
  }

  tick(): void {
    this.ticks++;
  }

  restart(): void {
    this.ticks = 0;
  }

  /** Whether this intent shows that someone is there. A stand's stick may be jammed to one side, and repeat all day. */
  isTouch(intent: Intent): boolean {
    if (intent.type === 'move') return !intent.repeat || this.standSeconds === undefined;
    if (intent.type !== 'live') return intent.type !== 'waveEnd';
    const live = changedLive(this.lastLive, intent);
    if (!differsClearly(live, this.lastLive)) return false;
    this.lastLive = live;
    return true;
  }
}
