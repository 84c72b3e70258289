// The discrete-event loop on which the fast model's sketches run. A sketch is either idle, when it gets each byte as it
// arrives and its scheduled tasks run, or busy for a stated time, when bytes are held or lost as on the real chip.
import type { PinSignal } from '../../parts/twin.ts';
import { END_SYSEX } from '../../protocol/firmata.ts';
import { START_BAUD_RATE } from '../../protocol/port.ts';
import { wireMs } from '../../protocol/timing.ts';
import type { Pin } from '../../rig/rig.ts';
import type { Program, Surroundings } from '../hardware/program.ts';
import { Scheduler } from '../scheduler.ts';

/**
 * What the chip keeps of the bytes that arrive while it is busy: none, the few that the USART holds while interrupts
 * are off, or as many as fit in the receive buffer.
 */
export type Buffering = 'nothing' | 'usart' | 'buffered';

/** With interrupts off, the USART keeps two bytes, and each later one overwrites a third. */
const USART_BYTES = 3;
const BUFFER_BYTES = 63;
/** A model wakes at least this often while bytes arrive, so that its replies are in time for the USB bridge. */
const LONGEST_LAG_MS = 3;

/** The clock and the serial port of a modelled sketch. The sketch sets `onByte`, and does one thing at a time. */
export class ModelledChip implements Program {
  baudRate = START_BAUD_RATE;
  /** What the sketch does at set times. A task waits while the sketch is busy. */
  readonly tasks = new Scheduler();
  onByte: (byte: number) => void = () => {};
  /** Called before and after anything around the chip changes, for what a sketch's main loop would notice. */
  onIdle: () => void = () => {};
  private work?: { readonly endMs: number; readonly buffering: Buffering; readonly then: () => void };
  private readonly held: number[] = [];
  nowMs: number;
  /** When the last byte that was sent will have left. */
  sentMs = 0;
  private stopped = false;

  constructor(
    readonly surroundings: Surroundings,
    /** When the reset ends. What arrives before that is lost. */
    readonly startMs: number,
  ) {
    this.nowMs = startMs;
  }

  /**
   * Keeps the sketch busy for `durationMs`, and calls `then` at the end. No task runs and no byte is handled meanwhile.
   */
  busy(durationMs: number, buffering: Buffering, then: () => void): void {
    this.work = { endMs: this.nowMs + durationMs, buffering, then };
  }

  /** Calls `next` as soon as the sketch is not busy, before it reads any byte that it has held. */
  afterWork(next: () => void): void {
    const { work } = this;
    if (!work) next();
    else {
      this.busy(work.endMs - this.nowMs, work.buffering, () => {
        work.then();
        this.afterWork(next);
      });
    }
  }

  /** Sends bytes to the host. Returns how long it will be until the last has left. */
  send(bytes: ArrayLike<number>, delayMs = 0): number {
    this.sentMs = Math.max(this.sentMs, this.nowMs + delayMs) + wireMs(bytes.length, this.baudRate);
    if (!this.stopped) this.surroundings.send(bytes, this.sentMs, this.baudRate);
    return this.sentMs - this.nowMs;
  }

  /** WS2812 pulses have just been clocked out on a pin. */
  latch(pin: Pin, bytes: Uint8Array): void {
    if (!this.stopped) this.surroundings.wires.of(pin).latch(bytes);
  }

  drive(pin: Pin, signal: PinSignal): void {
    if (this.stopped) return;
    const wire = this.surroundings.wires.of(pin);
    wire.setSignal(signal, this.nowMs);
    wire.setPitch(Math.round(signal.hertz));
  }

  runTo(endMs: number): void {
    const { incoming } = this.surroundings;
    while (!this.stopped) {
      const byteMs = incoming.nextMs(this.baudRate);
      const dueMs = this.dueMs();
      if (Math.min(byteMs, dueMs) > endMs) break;
      this.nowMs = Math.max(this.nowMs, Math.min(byteMs, dueMs));
      if (byteMs < this.startMs) incoming.take(this.baudRate);
      else if (byteMs < dueMs) this.hear(incoming.take(this.baudRate));
      else if (this.work) this.finish(this.work.then);
      else this.tasks.runNext();
    }
    this.nowMs = Math.max(this.nowMs, endMs);
    if (!this.work) this.onIdle();
  }

  wakeMs(): number {
    if (!this.work) this.onIdle();
    const { incoming } = this.surroundings;
    const lateMs = incoming.nextMs(this.baudRate) + LONGEST_LAG_MS;
    return Math.min(this.dueMs(), lateMs, incoming.nextMarkerMs(END_SYSEX, this.baudRate));
  }

  stop(): void {
    this.stopped = true;
  }

  private dueMs(): number {
    return this.work ? this.work.endMs : this.tasks.nextDue;
  }

  private hear(byte: number | undefined): void {
    if (byte === undefined) return;
    const { held, work } = this;
    if (!work) this.onByte(byte);
    else if (work.buffering === 'usart') held[Math.min(held.length, USART_BYTES - 1)] = byte;
    else if (work.buffering === 'buffered' && held.length < BUFFER_BYTES) held.push(byte);
  }

  private finish(then: () => void): void {
    this.work = undefined;
    then();
    while (!this.work && !this.stopped && this.held.length > 0) this.onByte(this.held.shift() as number);
  }
}
