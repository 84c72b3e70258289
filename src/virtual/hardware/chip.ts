import type { Clock } from '../../core/time.ts';
import { Alarm } from './alarm.ts';
import type { Boot, Program, ResetCause, Surroundings } from './program.ts';

/** The start-up delay after every reset, which the Uno's fuses set. Bytes that arrive during it are lost. */
const START_UP_MS = 65;
const BROWN_OUT_MILLIAMPS = 300;

/** The ATmega328P as a whole: it starts a program at each reset, and keeps that program up with the clock. */
export class Chip {
  private readonly surroundings: Surroundings;
  private readonly alarm: Alarm;
  /** Undefined while the chip has no power, and also until its port is first opened, since nothing could see it run. */
  private program?: Program;
  private running = false;
  private sagging = false;

  constructor(
    private readonly clock: Clock,
    private readonly boot: Boot,
    wiring: Omit<Surroundings, 'reset'>,
  ) {
    this.surroundings = { ...wiring, reset: (cause, atMs) => this.restart(cause, atMs) };
    this.alarm = new Alarm(clock, (nowMs) => this.catchUp(nowMs));
    wiring.wires.afterShow = () => this.checkSupply();
  }

  /**
   * Runs the chip up to the present, and then runs `action`. Anything that reads or changes the chip's pins, its serial
   * line or its faults must go through this.
   */
  touch<T>(action: () => T): T {
    if (this.running) return action();
    this.run(this.clock.now());
    try {
      return action();
    } finally {
      this.setAlarm();
    }
  }

  /** Restarts the chip, as its reset button does. */
  reset(): void {
    const cause = this.surroundings.profile.bootloader === 'none' ? 'watchdog' : 'external';
    this.touch(() => this.restart(cause, this.clock.now()));
  }

  /** Restarts the chip, as opening the port does. A board with no bootloader on its serial line runs on undisturbed. */
  pulseDtr(): void {
    if (this.surroundings.profile.bootloader !== 'none' || !this.program) this.reset();
  }

  powerOff(): void {
    this.program?.stop();
    this.program = undefined;
    this.surroundings.wires.release(this.clock.now());
    this.surroundings.wires.losePower();
  }

  private catchUp(nowMs: number): void {
    this.run(nowMs);
    this.setAlarm();
  }

  private setAlarm(): void {
    this.alarm.set(this.program?.wakeMs() ?? Number.POSITIVE_INFINITY);
  }

  private run(endMs: number): void {
    this.running = true;
    try {
      for (let ran: Program | undefined; ran !== this.program; ) {
        ran = this.program;
        ran?.runTo(endMs);
      }
    } finally {
      this.running = false;
    }
  }

  private restart(cause: ResetCause, atMs: number): void {
    this.program?.stop();
    this.program = this.boot(this.surroundings, atMs + START_UP_MS, cause);
    this.surroundings.wires.release(atMs);
  }

  private checkSupply(): void {
    const { wires, faults } = this.surroundings;
    const brownOut = faults.find('brown-out');
    if (!brownOut || !this.program || this.sagging) return;
    if ((wires.display?.milliamps() ?? 0) <= (brownOut.aboveMilliamps ?? BROWN_OUT_MILLIAMPS)) return;
    this.restart('brown-out', this.clock.now());
    // Losing power latches a dark frame, which calls this again. `sagging` keeps that from causing a second brown-out.
    this.sagging = true;
    wires.losePower();
    this.sagging = false;
  }
}
