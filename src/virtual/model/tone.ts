import { PIN_MODE } from '../../protocol/firmata.ts';
import { type SessionSetup, TIMER2_PINS } from '../../protocol/setup.ts';
import { MAX_HERTZ, MIN_HERTZ } from '../../protocol/timing.ts';
import type { Pin } from '../../rig/rig.ts';
import { HIGH, LOW } from '../hardware/wires.ts';
import type { ModelledChip } from './modelled-chip.ts';
import type { PinTable } from './pin-table.ts';

type Buzzer = Pick<SessionSetup, 'buzzerPin' | 'activeBuzzer' | 'buzzerActiveLow'>;

const isPlayable = (hertz: number): boolean => hertz >= MIN_HERTZ && hertz <= MAX_HERTZ;

/** A model of firmata/buzzer.cpp: the rig's buzzer, and a note on any other pin. The two share one timer. */
export class ToneOutput {
  private buzzer?: Buzzer;
  private heldHertz = 0;
  private notePin?: Pin;

  constructor(
    private readonly chip: ModelledChip,
    private readonly pins: PinTable,
  ) {
    pins.onNewUse = (pin) => pin === this.notePin && this.endNote();
    pins.onDim = (pin) => TIMER2_PINS.includes(pin) && this.endNote();
  }

  get usesTimer(): boolean {
    return this.buzzer?.activeBuzzer === false;
  }

  attach(buzzer: Buzzer): void {
    const { pins } = this;
    if (!pins.capabilities.isDigital(buzzer.buzzerPin)) return;
    this.buzzer = buzzer;
    // The resting level is set first, so that the buzzer does not click as its pin becomes an output.
    pins.modes[buzzer.buzzerPin] = PIN_MODE.output;
    pins.states[buzzer.buzzerPin] = Number(buzzer.buzzerActiveLow);
    pins.setMode(buzzer.buzzerPin, PIN_MODE.output);
  }

  detach(): void {
    this.endNote();
    this.hold(0);
    this.buzzer = undefined;
  }

  hold(hertz: number): void {
    if (!this.buzzer || hertz === this.heldHertz) return;
    this.heldHertz = hertz;
    this.driveBuzzer();
  }

  /** A duration of 0 has no end. Returns false if the timer is dimming a pin. */
  playNote(pin: Pin, hertz: number, durationMs: number): boolean {
    const { chip, pins } = this;
    if (!isPlayable(hertz)) {
      if (pin === this.notePin) this.endNote();
      return true;
    }
    if (TIMER2_PINS.some((each) => pins.isDimmed(each))) return false;
    if (!pins.requestMode(pin, PIN_MODE.output)) return true;
    if (pin !== this.notePin) this.endNote();
    this.notePin = pin;
    this.driveBuzzer();
    chip.drive(pin, { driven: true, duty: 0.5, hertz });
    chip.tasks.set(this.endNote, chip.nowMs + (durationMs || Number.POSITIVE_INFINITY));
    return true;
  }

  readonly endNote = (): void => {
    const pin = this.notePin;
    if (pin === undefined) return;
    this.notePin = undefined;
    this.chip.tasks.remove(this.endNote);
    this.pins.write(pin, false);
    this.driveBuzzer();
  };

  private driveBuzzer(): void {
    const { buzzer, heldHertz: hertz } = this;
    if (!buzzer) return;
    const [off, on] = buzzer.buzzerActiveLow ? [HIGH, LOW] : [LOW, HIGH];
    const passive = this.notePin === undefined ? { driven: true, duty: 0.5, hertz } : off;
    this.chip.drive(buzzer.buzzerPin, !isPlayable(hertz) ? off : buzzer.activeBuzzer ? on : passive);
  }
}
