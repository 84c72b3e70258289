import { PIN_MODE } from '../../protocol/firmata.ts';
import { ECHO_LIMIT_MS, ECHO_MICROS_PER_CM, PING_INTERVAL_MS, QUICK_PING } from '../../protocol/timing.ts';
import { type Echo, KEPT_ECHOES } from '../../protocol/transfer.ts';
import type { Pin } from '../../rig/rig.ts';
import { LOW } from '../hardware/wires.ts';
import type { ModelledChip } from './modelled-chip.ts';
import { type PinTable, TICK_MICROS } from './pin-table.ts';

const TRIGGER_MICROS = 10;
const BURST_TOLERANCE_MICROS = 2 * ECHO_MICROS_PER_CM;

/** One ping, pings a fixed number of milliseconds apart, or quick ranging. */
type PingMode = 'once' | number | 'quick';

interface Ping {
  readonly atMs: number;
  readonly endMs: number;
  /** 0 for no echo. Undefined if the sensor ignored an early trigger, which gives no reading at all. */
  readonly echoMicros?: number;
}

/**
 * A model of firmata/ranger.cpp, whose rules are under Ranging in docs/protocol.md. It is lazy: no timers are set, and
 * `catchUp` works out all the pings that have happened since it was last called.
 */
export class Ranger {
  /** How many pings have ended, and how many had when the last receipt was sent. */
  count = 0;
  sentCount = 0;
  /** The last few echoes, oldest first. */
  echoes: Echo[] = [];
  /** No ping starts before this, as none can during a show. */
  heldUntilMs = 0;
  private wiring = { triggerPin: 0, echoPin: 0 };
  private pace: PingMode = 'once';
  private ping?: Ping;
  private nextMs = Number.POSITIVE_INFINITY;
  /** When the last ping that gave a reading was triggered. */
  private readMs = Number.NEGATIVE_INFINITY;
  /** When the echo pin falls, which may be long after the firmware has given up on it. */
  private fallMs = Number.NEGATIVE_INFINITY;
  private burstReadingsLeft = 0;

  constructor(
    private readonly chip: ModelledChip,
    private readonly pins: PinTable,
  ) {}

  get isRanging(): boolean {
    return this.pace !== 'once';
  }

  /** The length of the last ping's echo, or 0 if it had none. */
  get echoMicros(): number {
    return this.echoes.at(-1)?.echoMicros ?? 0;
  }

  /** Returns when the first ping will end. */
  start(triggerPin: Pin, echoPin: Pin, pace: PingMode): number {
    this.wiring = { triggerPin, echoPin };
    this.pace = pace;
    this.pins.setMode(triggerPin, PIN_MODE.pingRead);
    this.pins.setMode(echoPin, PIN_MODE.pingRead);
    if (echoPin !== triggerPin) {
      this.pins.states[echoPin] = 1;
      this.chip.drive(triggerPin, LOW);
    }
    this.ping = this.trigger(this.chip.nowMs);
    return this.ping.endMs;
  }

  stop(): void {
    this.pace = 'once';
    this.ping = undefined;
    this.nextMs = Number.POSITIVE_INFINITY;
    this.readMs = Number.NEGATIVE_INFINITY;
    this.count = this.sentCount = this.burstReadingsLeft = 0;
    this.echoes = [];
  }

  catchUp(): void {
    const { nowMs } = this.chip;
    for (;;) {
      if (this.ping) {
        if (this.ping.endMs > nowMs) return;
        this.finish(this.ping);
        this.ping = undefined;
      }
      const dueMs = Math.max(this.nextMs, this.heldUntilMs);
      if (dueMs > nowMs) return;
      this.ping = this.trigger(dueMs);
    }
  }

  private trigger(atMs: number): Ping {
    const { wires } = this.chip.surroundings;
    const { triggerPin, echoPin } = this.wiring;
    const echoWire = wires.of(echoPin);
    const isHigh = echoWire.isHigh(echoPin !== triggerPin, atMs);
    // If the echo pin's level is not what the last pulse implies, a fault has made it stick high or has been mended.
    if (isHigh !== atMs < this.fallMs) this.fallMs = isHigh ? Number.POSITIVE_INFINITY : Number.NEGATIVE_INFINITY;
    if (isHigh) return { atMs, endMs: atMs, echoMicros: 0 };
    const noEcho = { atMs, endMs: atMs + ECHO_LIMIT_MS, echoMicros: 0 };
    const pulse = wires.of(triggerPin).trigger?.(atMs, TRIGGER_MICROS);
    if (!pulse || !echoWire.isHigh(false, pulse.riseMs)) {
      const isEarly = this.isRanging && atMs < this.readMs + PING_INTERVAL_MS;
      return isEarly ? { atMs, endMs: atMs + QUICK_PING.riseLimitMs } : noEcho;
    }
    this.fallMs = pulse.fallMs;
    if (pulse.fallMs > noEcho.endMs) return noEcho;
    const ticks = Math.round((1000 * (pulse.fallMs - pulse.riseMs)) / TICK_MICROS);
    return { atMs, endMs: pulse.fallMs, echoMicros: TICK_MICROS * ticks };
  }

  private finish({ atMs, endMs, echoMicros }: Ping): void {
    const { pace } = this;
    if (echoMicros === undefined) {
      this.burstReadingsLeft = 0;
      this.nextMs = Math.max(endMs, this.readMs + PING_INTERVAL_MS);
      return;
    }
    const lastMicros = this.echoMicros;
    this.count++;
    this.readMs = atMs;
    this.echoes.push({ echoMicros, atMs: Math.floor(atMs - this.chip.startMs) & 0xffff });
    if (this.echoes.length > KEPT_ECHOES) this.echoes.shift();
    if (pace === 'once') return;
    const waitMs = pace === 'quick' ? this.quickWaitMs(echoMicros, lastMicros) : pace;
    // An echo pin that stays high is looked at again at the datasheet's pace, and counts as no echo each time.
    const lookMs = atMs + Math.max(waitMs, PING_INTERVAL_MS);
    this.nextMs = this.fallMs > lookMs ? lookMs : Math.max(endMs, atMs + waitMs, this.fallMs + QUICK_PING.restMs);
  }

  /** The wait from this reading's trigger to the next trigger, in quick ranging. */
  private quickWaitMs(micros: number, lastMicros: number): number {
    if (micros > 0 && (lastMicros === 0 || micros < 0.75 * lastMicros)) {
      this.burstReadingsLeft = QUICK_PING.burstReadings - 1;
      return 0;
    }
    if (this.burstReadingsLeft === 0) return this.count - this.sentCount > 2 ? PING_INTERVAL_MS : QUICK_PING.steadyMs;
    const agrees = micros > 0 && micros <= 1.25 * lastMicros + BURST_TOLERANCE_MICROS;
    this.burstReadingsLeft = agrees ? this.burstReadingsLeft - 1 : 0;
    return this.burstReadingsLeft > 0 ? 0 : QUICK_PING.settleMs;
  }
}
