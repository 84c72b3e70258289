import type { Intent } from '../core/intent.ts';
import { LatestSamples } from '../core/latest-samples.ts';
import type { Calibration, InputKind, Sample } from '../core/sample.ts';
import type { Readings } from '../core/view-state.ts';
import { Controls } from './controls.ts';

/** While no tick runs, only this many samples wait for the next one. */
const MOST_WAITING = 32;

/**
 * Where a rig's controls are now. There is one for each board, and it outlives rounds and game loops: samples are fed
 * to it, and whoever runs the ticks takes them out as intents.
 */
export class ControlState {
  /** A view is holding the virtual stick away from its centre. The stick's samples then say so. */
  stickHeld = false;
  waves = 0;
  /** Gives what to take in place of a sample from the board. A test that plays a distance log sets it. */
  samplesFor?: (sample: Sample) => readonly Sample[];
  onSample?: (sample: Sample) => void;
  private controls: Controls;
  private inputs: Calibration['inputs'];
  private waiting: Sample[] = [];

  constructor(
    /** The calibration that the rig file gives. */
    readonly given: Calibration,
    readonly latest = new LatestSamples(),
  ) {
    this.controls = new Controls(given);
    this.inputs = given.inputs;
  }

  /** The calibration, with the stick's centre as it has been learnt so far. */
  calibration(): Calibration {
    return { ...this.controls.calibration(), ...(this.inputs && { inputs: this.inputs }) };
  }

  /** Adds a named input that the rig file does not have, such as one that a script sets. */
  addInput(name: string, kind: InputKind): void {
    this.inputs = { ...this.inputs, [name]: this.inputs?.[name] ?? kind };
  }

  stuckAxes(): ('x' | 'y')[] {
    return this.controls.stick?.stuckAxes() ?? [];
  }

  receive(fromBoard: Sample): void {
    for (const sample of this.samplesFor?.(fromBoard) ?? [fromBoard]) this.feed(sample);
    // A game loop takes the samples at each tick. This bounds them for a command that runs none.
    if (this.waiting.length > 32 * MOST_WAITING) this.dropOldSamples();
  }

  /** A sample for the next tick: from the board, or from a view or a script that stands in for a named input. */
  feed(sample: Sample): void {
    this.latest.note(sample);
    this.waiting.push(sample.type === 'stick' && this.stickHeld ? { ...sample, held: true } : sample);
    this.onSample?.(sample);
  }

  /** Takes the waiting samples as one tick's, and turns them into intents. */
  tick(): { samples: readonly Sample[]; intents: Intent[] } {
    const samples = this.waiting;
    this.waiting = [];
    const intents = this.controls.step(samples);
    for (const intent of intents) if (intent.type === 'act' && intent.wave) this.waves++;
    return { samples, intents };
  }

  /**
   * Forgets any press or wave under way, so that a round depends on its own samples alone and can be replayed from
   * them. A live round is first told where the button and the named inputs already are.
   */
  startAfresh(live = false): void {
    this.controls = new Controls(this.calibration(), live);
    if (live) this.waiting.unshift(...this.latest.switches());
  }

  /** Of the dropped samples, the button's and the named inputs' last are kept: a lost release would be a hold. */
  dropOldSamples(): void {
    const dropped = new LatestSamples();
    for (const sample of this.waiting.splice(0, this.waiting.length - MOST_WAITING)) dropped.note(sample);
    this.waiting.unshift(...dropped.switches());
  }

  readings(): Readings {
    const { latest, controls, waves } = this;
    const { wave, inputs } = this.calibration();
    const stick = latest.of('stick');
    return {
      stick: stick && { x: stick.x, y: stick.y },
      tilt: stick && controls.stick?.tilt(),
      pressed: latest.of('button')?.pressed,
      distanceCm: latest.of('distance')?.distanceCm,
      waveRange: wave,
      inputs:
        inputs && Object.entries(inputs).map(([name, kind]) => ({ name, kind, value: latest.input(name)?.value ?? 0 })),
      waves,
      handPresent: controls.wave?.handPresent ?? false,
    };
  }
}
