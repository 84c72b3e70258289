import { encodePingAnswer, PIN_MODE } from '../../protocol/firmata.ts';
import { EDGE_RESERVE_BYTES } from '../../protocol/setup.ts';
import type { Pin } from '../../rig/rig.ts';
import type { ModelledChip } from './modelled-chip.ts';
import type { Outbox } from './outbox.ts';
import type { PinTable } from './pin-table.ts';
import type { Ranger } from './ranger.ts';

/** PingFirmata's message names one pin for both trigger and echo, but the default rig's sensor has these two. */
const DEFAULT_TRIGGER_PIN = 7;
const DEFAULT_ECHO_PIN = 8;
const ANSWER_BYTES = 13;

/** A model of firmata/ping_queue.cpp: PingFirmata's message, answered one pin at a time. */
export class PingQueue {
  private readonly waiting = new Set<Pin>();
  private current?: { readonly pin: Pin; isSecondTry: boolean };
  private prefersOnePin = false;

  constructor(
    private readonly chip: ModelledChip,
    private readonly pins: PinTable,
    private readonly ranger: Ranger,
    private readonly outbox: Outbox,
  ) {}

  add(pin: Pin): void {
    this.waiting.add(pin);
    if (!this.outbox.isQueued) this.run();
  }

  reset(): void {
    this.ranger.cancelSingle();
    this.waiting.clear();
    this.current = undefined;
    this.prefersOnePin = false;
    this.chip.tasks.remove(this.run);
  }

  /** Answers the ping that has ended, and starts the next. In a session, each transfer calls this. */
  readonly run = (): void => {
    const { current, outbox } = this;
    if (current) {
      const ping = this.ranger.singlePing();
      if (!ping || ping.endMs > this.chip.nowMs || outbox.roomBytes - EDGE_RESERVE_BYTES < ANSWER_BYTES) return;
      if (!ping.rose && this.hasTwoWirings(current.pin) && !current.isSecondTry) {
        current.isSecondTry = true;
        this.prefersOnePin = !this.prefersOnePin;
        if (this.prefersOnePin) this.pins.unset(DEFAULT_ECHO_PIN);
        this.ping(current.pin);
        return;
      }
      outbox.send(encodePingAnswer(current.pin, ping.echoMicros));
    }
    const [pin] = this.waiting;
    this.current = this.waiting.delete(pin) ? { pin, isSecondTry: false } : undefined;
    if (this.current) this.ping(pin);
  };

  private hasTwoWirings(pin: Pin): boolean {
    const { pins } = this;
    if (pin !== DEFAULT_TRIGGER_PIN || pins.reserved.has(DEFAULT_ECHO_PIN)) return false;
    return pins.isUnset(DEFAULT_ECHO_PIN) || pins.modes[DEFAULT_ECHO_PIN] === PIN_MODE.pingRead;
  }

  private ping(pin: Pin): void {
    const { chip, ranger } = this;
    ranger.pingOnce(pin, this.hasTwoWirings(pin) && !this.prefersOnePin ? DEFAULT_ECHO_PIN : pin);
    if (!this.outbox.isQueued) chip.tasks.set(this.run, ranger.singlePing()?.endMs ?? chip.nowMs);
  }
}
