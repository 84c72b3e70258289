// An ultrasonic sensor. A trigger makes it send a burst of sound and raise its echo pin, and the first echo that it
// hears lowers the pin again. It cannot tell whose echo that is, so the late echo of an earlier burst gives a reading
// that is too near.
import { ECHO_MICROS_PER_CM } from '../../protocol/timing.ts';
import type { Rig, Sensor } from '../../rig/rig.ts';
import type { Breadboard, EchoPulse } from '../twin.ts';

/** One model's figures, from its datasheet. */
interface Datasheet {
  readonly shortestTriggerMicros: number;
  /** From the trigger to the rise of the echo pin. */
  readonly holdOffMs: number;
  readonly farthestCm: number;
  readonly noEchoMs: number;
}

const HC_SR04: Datasheet = { shortestTriggerMicros: 10, holdOffMs: 0.46, farthestCm: 400, noEchoMs: 38 };
/**
 * The model for all three-pin sensors. With nothing in range its pulse is short enough to read as an echo, at 319 cm.
 */
const PARALLAX_PING: Datasheet = { shortestTriggerMicros: 2, holdOffMs: 0.75, farthestCm: 300, noEchoMs: 18.5 };
export const ULTRASONIC_MODELS = { HC_SR04, PARALLAX_PING };
const NEAREST_CM = 2;

const SLOW_NO_ECHO_MS = 250;
const LATE_HOLD_OFF_MS = 30;
const UNHURRIED_INTERVAL_MS = 50;
const NO_PULSE: EchoPulse = { riseMs: Number.NEGATIVE_INFINITY, fallMs: Number.NEGATIVE_INFINITY };

function flightMs(distanceCm: number): number {
  return (distanceCm * ECHO_MICROS_PER_CM) / 1000;
}

class UltrasonicSensor {
  private pulse = NO_PULSE;
  /** When the echoes that are still in the air will arrive. */
  private arrivalsMs: number[] = [];

  constructor(
    private readonly breadboard: Breadboard,
    private readonly model: Datasheet,
    private readonly distanceCm: () => number | null,
  ) {}

  isHigh(atMs: number): boolean {
    if (this.breadboard.faults('echo-stuck-high').length > 0) return true;
    return atMs >= this.pulse.riseMs && atMs < this.pulse.fallMs;
  }

  trigger(atMs: number, widthMicros: number): EchoPulse | undefined {
    if (widthMicros < this.model.shortestTriggerMicros || !this.isReady(atMs)) return undefined;
    const { breadboard } = this;
    const riseMs = atMs + this.holdOffMs();
    // The sensor cannot hear earlier echoes while its own burst still rings.
    const arrivalsMs = this.arrivalsMs.filter((arrivalMs) => arrivalMs >= riseMs + flightMs(NEAREST_CM));
    const distanceCm = this.distanceCm();
    if (distanceCm !== null && distanceCm > 0 && distanceCm <= this.model.farthestCm)
      arrivalsMs.push(riseMs + flightMs(distanceCm));
    for (const wall of breadboard.faults('far-wall')) arrivalsMs.push(riseMs + flightMs(wall.distanceCm));
    const slow = breadboard.faults('slow-sensor').at(-1);
    const noEchoMs = slow ? (slow.noEchoMs ?? SLOW_NO_ECHO_MS) : this.model.noEchoMs;
    this.arrivalsMs = arrivalsMs;
    this.pulse = { riseMs, fallMs: Math.min(riseMs + noEchoMs, ...arrivalsMs) };
    return this.pulse;
  }

  restart(): void {
    this.pulse = NO_PULSE;
  }

  /** Mending the fault frees a sensor that it has hung. */
  recoverIfMended(): void {
    const isHung = this.pulse.fallMs === Number.POSITIVE_INFINITY;
    if (isHung && this.breadboard.faults('slow-sensor').length === 0) this.restart();
  }

  private holdOffMs(): number {
    const late = this.breadboard.faults('late-echo').at(-1);
    return late ? (late.holdOffMs ?? LATE_HOLD_OFF_MS) : this.model.holdOffMs;
  }

  private isReady(atMs: number): boolean {
    const { breadboard } = this;
    if (breadboard.faults('no-echo').length > 0 || breadboard.faults('echo-stuck-high').length > 0) return false;
    const { riseMs, fallMs } = this.pulse;
    const unhurried = breadboard.faults('ignores-early-trigger').at(-1);
    if (!unhurried) return atMs >= fallMs;
    const { intervalMs = UNHURRIED_INTERVAL_MS, afterEchoMs = 0 } = unhurried;
    return atMs >= fallMs + afterEchoMs && atMs >= riseMs - this.holdOffMs() + intervalMs;
  }
}

export function wireUltrasonic(
  breadboard: Breadboard,
  sensor: Pick<Sensor, 'triggerPin' | 'echoPin'>,
  model: Datasheet,
  distanceCm: () => number | null,
): void {
  const unit = new UltrasonicSensor(breadboard, model, distanceCm);
  breadboard.drive(sensor.echoPin, (atMs) => unit.isHigh(atMs));
  breadboard.onTrigger(sensor.triggerPin, (atMs, widthMicros) => unit.trigger(atMs, widthMicros));
  breadboard.onFaults(() => unit.recoverIfMended());
  breadboard.onPowerLoss(() => unit.restart());
}

export function wireSensor({ sensor }: Rig, breadboard: Breadboard): void {
  if (!sensor) return;
  const model = sensor.triggerPin === sensor.echoPin ? PARALLAX_PING : HC_SR04;
  wireUltrasonic(breadboard, sensor, model, () => breadboard.player.distanceCm);
}
