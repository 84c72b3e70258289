import { PIN_MODE } from '../../protocol/firmata.ts';
import type { SessionSetup } from '../../protocol/setup.ts';
import { MAX_HERTZ, MIN_HERTZ } from '../../protocol/timing.ts';
import { HIGH, LOW } from '../hardware/wires.ts';
import type { ModelledChip } from './modelled-chip.ts';
import type { PinTable } from './pin-table.ts';

type Buzzer = Pick<SessionSetup, 'buzzerPin' | 'activeBuzzer' | 'buzzerActiveLow'>;

/** What the firmware does with the buzzer's pin. */
export class ToneOutput {
  private buzzer?: Buzzer;
  private heldHertz = 0;

  constructor(
    private readonly chip: ModelledChip,
    private readonly pins: PinTable,
  ) {}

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
    this.hold(0);
    this.buzzer = undefined;
  }

  hold(hertz: number): void {
    const { buzzer } = this;
    if (!buzzer || hertz === this.heldHertz) return;
    this.heldHertz = hertz;
    const [off, on] = buzzer.buzzerActiveLow ? [HIGH, LOW] : [LOW, HIGH];
    const sounding = buzzer.activeBuzzer ? on : { driven: true, duty: 0.5, hertz };
    this.chip.drive(buzzer.buzzerPin, hertz >= MIN_HERTZ && hertz <= MAX_HERTZ ? sounding : off);
  }
}
