import type { EchoPulse } from '../../parts/twin.ts';
import { PIN_MODE } from '../../protocol/firmata.ts';
import {
  ECHO_LIMIT_MS,
  ECHO_MICROS_PER_CM,
  HOLD_OFF_LIMIT_MS,
  PING_INTERVAL_MS,
  QUICK_PING,
} from '../../protocol/timing.ts';
import { type Echo, KEPT_ECHOES } from '../../protocol/transfer.ts';
import type { Pin } from '../../rig/rig.ts';
import { LOW } from '../hardware/wires.ts';
import type { ModelledChip } from './modelled-chip.ts';
import { type PinTable, TICK_MICROS } from './pin-table.ts';

const TRIGGER_MICROS = 10;
const BURST_TOLERANCE_MICROS = 2 * ECHO_MICROS_PER_CM;

/** Pings a fixed number of milliseconds apart, or quick ranging. */
type Pace = number | 'quick';

interface Wiring {
  readonly triggerPin: Pin;
  readonly echoPin: Pin;
}

interface Ping {
  readonly atMs: number;
  readonly endMs: number;
  /** 0 for no echo. */
  readonly echoMicros: number;
  /** False if the echo pin was high already, so that no trigger was sent. */
  readonly isSent: boolean;
  /** When the echo pin rose and fell in answer, if it did. */
  readonly rose?: EchoPulse;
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
  /** The rig's own sensor, while it is ranging. */
  private sensor?: Wiring & { readonly pace: Pace };
  /** A single ping of another sensor, which takes its turn between the rig's. */
  private single?: Wiring & { readonly wantedMs: number; ping?: Ping };
  /** When the latest ping of either kind ends. */
  private freeMs = 0;
  /** How long the rig's sensor last took to raise its echo pin, in whole milliseconds. */
  private holdOffMs = 0;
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
    return this.sensor !== undefined;
  }

  /** The length of the last ping's echo, or 0 if it had none. */
  get echoMicros(): number {
    return this.echoes.at(-1)?.echoMicros ?? 0;
  }

  start(triggerPin: Pin, echoPin: Pin, pace: Pace): void {
    this.sensor = { triggerPin, echoPin, pace };
    this.setModes(this.sensor);
    this.ping = this.triggerRig(this.sensor, this.chip.nowMs);
  }

  stop(): void {
    this.sensor = this.ping = undefined;
    this.nextMs = Number.POSITIVE_INFINITY;
    this.readMs = Number.NEGATIVE_INFINITY;
    this.count = this.sentCount = this.burstReadingsLeft = this.holdOffMs = this.freeMs = 0;
    this.echoes = [];
  }

  pingOnce(triggerPin: Pin, echoPin: Pin): void {
    this.catchUp();
    this.single = { triggerPin, echoPin, wantedMs: this.chip.nowMs };
    this.setModes(this.single);
  }

  /** The ping that `pingOnce` asked for, once it has been sent. It may not have ended yet. */
  singlePing(): Ping | undefined {
    this.catchUp();
    return this.single?.ping;
  }

  cancelSingle(): void {
    this.single = undefined;
    if (!this.ping) this.freeMs = Math.min(this.freeMs, this.chip.nowMs);
  }

  catchUp(): void {
    const { sensor, single } = this;
    const { nowMs } = this.chip;
    while (this.freeMs <= nowMs) {
      if (sensor && this.ping) this.finish(sensor.pace, this.ping);
      this.ping = undefined;
      const isSinglesTurn = single !== undefined && !single.ping && this.burstReadingsLeft === 0;
      const dueMs = Math.max(isSinglesTurn ? single.wantedMs : this.nextMs, this.heldUntilMs, this.freeMs);
      if (dueMs > nowMs) return;
      if (isSinglesTurn) single.ping = this.trigger(single, dueMs, HOLD_OFF_LIMIT_MS);
      else if (sensor) this.ping = this.triggerRig(sensor, dueMs);
    }
  }

  private setModes({ triggerPin, echoPin }: Wiring): void {
    this.pins.setMode(triggerPin, PIN_MODE.pingRead);
    this.pins.setMode(echoPin, PIN_MODE.pingRead);
    if (echoPin === triggerPin) return;
    this.pins.states[echoPin] = 1;
    this.chip.drive(triggerPin, LOW);
  }

  private trigger({ triggerPin, echoPin }: Wiring, atMs: number, riseLimitMs: number): Ping {
    const { wires } = this.chip.surroundings;
    const echoWire = wires.of(echoPin);
    const isSent = !echoWire.isHigh(echoPin !== triggerPin, atMs);
    const pulse = isSent ? wires.of(triggerPin).trigger?.(atMs, TRIGGER_MICROS) : undefined;
    if (!pulse || pulse.riseMs > atMs + riseLimitMs || !echoWire.isHigh(false, pulse.riseMs)) {
      this.freeMs = isSent ? atMs + riseLimitMs : atMs;
      return { atMs, endMs: this.freeMs, echoMicros: 0, isSent };
    }
    this.freeMs = Math.min(pulse.fallMs, pulse.riseMs + ECHO_LIMIT_MS);
    const ticks = pulse.fallMs > this.freeMs ? 0 : Math.round((1000 * (pulse.fallMs - pulse.riseMs)) / TICK_MICROS);
    return { atMs, endMs: this.freeMs, echoMicros: TICK_MICROS * ticks, isSent, rose: pulse };
  }

  private isEarly(atMs: number): boolean {
    return atMs < this.readMs + PING_INTERVAL_MS;
  }

  private triggerRig(sensor: Wiring, atMs: number): Ping {
    const untilDueMs = this.readMs + PING_INTERVAL_MS - QUICK_PING.restMs - atMs;
    const earlyLimitMs = Math.max(this.holdOffMs + QUICK_PING.riseMarginMs, untilDueMs);
    const riseLimitMs = this.isEarly(atMs) ? earlyLimitMs : HOLD_OFF_LIMIT_MS;
    const ping = this.trigger(sensor, atMs, riseLimitMs);
    // If the echo pin's level is not what the last pulse implies, a fault has made it stick high or has been mended.
    if (ping.isSent) this.fallMs = ping.rose?.fallMs ?? Number.NEGATIVE_INFINITY;
    else if (atMs >= this.fallMs) this.fallMs = Number.POSITIVE_INFINITY;
    return ping;
  }

  private finish(pace: Pace, ping: Ping): void {
    const { atMs, echoMicros, isSent, rose } = ping;
    const slowMs = pace === 'quick' ? PING_INTERVAL_MS : Math.max(pace, PING_INTERVAL_MS);
    const lastMicros = this.echoMicros;
    // A trigger that came sooner than the datasheet allows may simply have been ignored, so it gives no reading.
    if (rose || !isSent || !this.isEarly(atMs)) this.keep(ping);
    if (isSent && !rose) {
      this.burstReadingsLeft = 0;
      this.nextMs = this.readMs + slowMs;
      return;
    }
    if (rose) this.holdOffMs = Math.floor(rose.riseMs - atMs);
    const waitMs = pace === 'quick' ? this.quickWaitMs(echoMicros, lastMicros) : pace;
    // An echo pin that stays high is looked at again at the datasheet's pace, and counts as no echo each time.
    const lookMs = atMs + Math.max(slowMs, PING_INTERVAL_MS + this.holdOffMs);
    this.nextMs = this.fallMs > lookMs ? lookMs : Math.max(atMs + waitMs, this.fallMs + QUICK_PING.restMs);
  }

  private keep({ atMs, echoMicros }: Ping): void {
    this.count++;
    this.readMs = atMs;
    this.echoes.push({ echoMicros, atMs: Math.floor(atMs - this.chip.startMs) & 0xffff });
    if (this.echoes.length > KEPT_ECHOES) this.echoes.shift();
  }

  /** The wait from this reading's trigger to the next trigger, in quick ranging. */
  private quickWaitMs(micros: number, lastMicros: number): number {
    if (this.holdOffMs >= QUICK_PING.lateHoldOffMs) {
      this.burstReadingsLeft = 0;
      return QUICK_PING.settleMs;
    }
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
