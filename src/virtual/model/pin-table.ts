import type { PinSignal } from '../../parts/twin.ts';
import { PIN_MODE } from '../../protocol/firmata.ts';
import type { RefusalReason } from '../../protocol/refusals.ts';
import type { Pin } from '../../rig/rig.ts';
import { FLOATING, HIGH, LOW } from '../hardware/wires.ts';
import type { Capabilities } from './capabilities.ts';
import type { ModelledChip } from './modelled-chip.ts';

/** Arduino's core runs Timer0, which drives these pins, about twice as fast as the other timers. */
const FAST_PWM_PINS = [5, 6];
const [PWM_HERTZ, FAST_PWM_HERTZ] = [490.2, 976.6];
const DRIVEN_MODES: readonly number[] = [PIN_MODE.output, PIN_MODE.pwm, PIN_MODE.servo];
const SERVO_HERTZ = 50;
/** As in Arduino's Servo library, a value below the least width is an angle. */
const SERVO_RANGE = { leastMicros: 544, mostMicros: 2400 };
/** Timer1 counts in steps of this. */
export const TICK_MICROS = 4;

export function hasBit(bits: number, index: number): boolean {
  return (bits & (1 << index)) !== 0;
}

export function withBit(bits: number, index: number, on: boolean): number {
  return on ? bits | (1 << index) : bits & ~(1 << index);
}

function pwmSignal(pin: Pin, value: number): PinSignal {
  if (value === 0 || value === 255) return value === 0 ? LOW : HIGH;
  if (FAST_PWM_PINS.includes(pin)) return { driven: true, duty: (value + 1) / 256, hertz: FAST_PWM_HERTZ };
  return { driven: true, duty: value / 255, hertz: PWM_HERTZ };
}

/** What a Firmata sketch knows of its pins, and what it puts on them. */
export class PinTable {
  /** Bit masks of the analog channels, and of the ports, that are being reported. */
  reportedChannels = 0;
  reportedPorts = 0;
  readonly modes: number[] = [];
  /** What was last written: a level, a duty, a servo's microseconds, or for an input whether its pull-up is on. */
  readonly states: number[] = [];
  /** The pins of the parts that a session drives itself. They ignore writes and resets. */
  readonly reserved = new Set<Pin>();
  /** Our firmware sets these two, to share out the chip's timers and RAM and to report a mode that it refuses. */
  claim: (pin: Pin, mode: number) => RefusalReason | undefined = () => undefined;
  onRefusal: (reason: RefusalReason, pin: Pin, mode: number) => void = () => {};
  /** A pin that has lost its timer is switched by a duty, and not dimmed. */
  hasTimer: (pin: Pin) => boolean = () => true;
  /** Our firmware sets these two, to end a note whose pin or timer is taken. */
  onNewUse: (pin: Pin) => void = () => {};
  onDim: (pin: Pin) => void = () => {};
  /**
   * In a session of protocol 2 a pin is driven only when it must be: a reset makes outputs into inputs, and a low that
   * is written to a port does not start to drive a pin whose mode was never set.
   */
  sparesUnsetPins = false;
  /** Pins that a reset must not let float: those of WS2812s stay low, and that of a low-active part is pulled up. */
  private readonly held = new Map<Pin, 'low' | 'pulledUp'>();
  /** The pins that have been given a mode since the last reset. */
  private readonly inUse = new Set<Pin>();
  /** For each port, a bit for each pin that is a digital input. */
  private inputs: number[] = [];
  private servoRanges: (typeof SERVO_RANGE)[] = [];

  constructor(
    private readonly chip: ModelledChip,
    readonly capabilities: Capabilities,
  ) {
    this.reset();
  }

  /** Resets the pins that are not reserved. A driven pin goes low or is released, and any other is left undriven. */
  reset(): void {
    for (let pin = 0; pin < this.capabilities.pinCount; pin++) {
      if (this.reserved.has(pin) || this.held.get(pin) === 'pulledUp') continue;
      this.modes[pin] = this.capabilities.channelOf(pin) === undefined ? PIN_MODE.output : PIN_MODE.analog;
      this.states[pin] = 0;
      if (this.isDriven(pin)) this.chip.drive(pin, this.sparesUnsetPins && !this.held.has(pin) ? FLOATING : LOW);
      this.held.delete(pin);
      this.inUse.delete(pin);
    }
    this.reportedChannels = this.reportedPorts = 0;
    this.inputs = [];
    this.servoRanges = [];
  }

  /** Sets a mode that the host has asked for, unless it must be refused. Returns whether it was set. */
  requestMode(pin: Pin, mode: number): boolean {
    let refusal: RefusalReason | undefined;
    if (this.reserved.has(pin)) refusal = 'pinInUse';
    else if (!this.capabilities.has(pin, mode)) refusal = 'noSuchMode';
    else refusal = this.claim(pin, mode);
    if (refusal) this.onRefusal(refusal, pin, mode);
    else this.setMode(pin, mode);
    return !refusal;
  }

  setMode(pin: Pin, mode: number): void {
    if (!this.capabilities.has(pin, mode)) return;
    const keepsState = this.modes[pin] === mode && DRIVEN_MODES.includes(mode);
    if (this.modes[pin] !== mode) this.onNewUse(pin);
    this.held.delete(pin);
    this.inUse.add(pin);
    if (!keepsState) this.states[pin] = mode === PIN_MODE.pullUp || mode === PIN_MODE.i2c ? 1 : 0;
    this.modes[pin] = mode;
    const isInput = mode === PIN_MODE.input || mode === PIN_MODE.pullUp;
    this.inputs[pin >> 3] = withBit(this.inputs[pin >> 3] ?? 0, pin & 7, isInput);
    const channel = this.capabilities.channelOf(pin);
    if (channel !== undefined)
      this.reportedChannels = withBit(this.reportedChannels, channel, mode === PIN_MODE.analog);
    if (keepsState && mode !== PIN_MODE.output) return;
    this.chip.drive(pin, DRIVEN_MODES.includes(mode) ? (this.states[pin] ? HIGH : LOW) : FLOATING);
  }

  isUnset(pin: Pin): boolean {
    return !this.inUse.has(pin);
  }

  /** Makes a digital input as it was after a reset. */
  unset(pin: Pin): void {
    this.inUse.delete(pin);
    this.modes[pin] = PIN_MODE.output;
    this.states[pin] = 0;
  }

  /** Makes a pin the data pin of a chain of WS2812s. */
  holdLow(pin: Pin): void {
    this.states[pin] = 0;
    this.setMode(pin, PIN_MODE.output);
    this.held.set(pin, 'low');
  }

  /** Gives the reserved pins back to Firmata, each at the level at which its part rests. */
  unreserve(): void {
    for (const pin of this.reserved) {
      const { driven, duty } = this.chip.surroundings.wires.of(pin).signal;
      if (duty === 1) this.setMode(pin, PIN_MODE.pullUp);
      if (driven) this.held.set(pin, duty === 1 ? 'pulledUp' : 'low');
    }
    this.reserved.clear();
  }

  /** Leaves each pulled-up input so through every later reset. */
  keepPullUps(): void {
    for (const [pin, mode] of this.modes.entries()) if (mode === PIN_MODE.pullUp) this.held.set(pin, 'pulledUp');
  }

  attachServo(pin: Pin, leastMicros: number, mostMicros: number): void {
    if (this.requestMode(pin, PIN_MODE.servo)) this.servoRanges[pin] = { leastMicros, mostMicros };
  }

  write(pin: Pin, high: boolean, isPortWrite = false): void {
    if (!this.isWritable(pin)) return;
    // Writing 1 to an input turns its pull-up on.
    if (this.modes[pin] === PIN_MODE.input && high) this.states[pin] = 1;
    if (this.modes[pin] !== PIN_MODE.output || (isPortWrite && this.sparesUnsetPins && !high && !this.isDriven(pin)))
      return;
    this.states[pin] = Number(high);
    this.chip.drive(pin, high ? HIGH : LOW);
  }

  /** Clocks bytes out, highest bit first, as johnny-five's shiftOut does. */
  shiftOut(dataPin: Pin, clockPin: Pin, bytes: readonly number[]): void {
    const isOutput = (pin: Pin): boolean => this.isWritable(pin) && this.modes[pin] === PIN_MODE.output;
    for (const byte of isOutput(dataPin) && isOutput(clockPin) ? bytes : []) {
      for (let bit = 7; bit >= 0; bit--) {
        this.write(clockPin, false);
        this.write(dataPin, hasBit(byte, bit));
        this.write(clockPin, true);
      }
    }
  }

  /** A duty for a PWM pin, or degrees or microseconds for a servo. */
  writeAnalog(pin: Pin, value: number): void {
    if (this.modes[pin] === PIN_MODE.pwm) {
      const duty = value & 0xff;
      this.states[pin] = this.hasTimer(pin) ? duty : duty < 128 ? 0 : 255;
      if (this.isDimmed(pin)) this.onDim(pin);
      this.chip.drive(pin, pwmSignal(pin, this.states[pin]));
    } else if (this.modes[pin] === PIN_MODE.servo) {
      this.states[pin] = this.servoMicros(pin, value);
      const duty = (this.states[pin] * SERVO_HERTZ) / 1_000_000;
      this.chip.drive(pin, { driven: true, duty, hertz: SERVO_HERTZ });
    }
  }

  /** Whether a timer is giving the pin PWM. A duty of 0 or 255 needs none. */
  isDimmed(pin: Pin): boolean {
    return this.modes[pin] === PIN_MODE.pwm && this.states[pin] % 255 !== 0;
  }

  /** Pins that are not inputs read 0. */
  readPort(port: number): number {
    const { surroundings, nowMs } = this.chip;
    let levels = 0;
    for (let left = this.inputs[port] ?? 0; left !== 0; left &= left - 1) {
      const mask = left & -left;
      const pin = 8 * port + 31 - Math.clz32(mask);
      if (surroundings.wires.of(pin).isHigh(this.states[pin] === 1, nowMs)) levels |= mask;
    }
    return levels;
  }

  readChannel(channel: number): number {
    return this.capabilities.scale(this.chip.surroundings.wires.of(this.capabilities.pinOf(channel)).analogReading());
  }

  private isWritable(pin: Pin): boolean {
    return this.capabilities.isDigital(pin) && !this.reserved.has(pin) && !this.held.has(pin);
  }

  private isDriven(pin: Pin): boolean {
    return this.chip.surroundings.wires.of(pin).signal.driven;
  }

  private servoMicros(pin: Pin, value: number): number {
    const { leastMicros, mostMicros } = this.servoRanges[pin] ?? SERVO_RANGE;
    const isAngle = value < SERVO_RANGE.leastMicros;
    const micros = isAngle ? leastMicros + Math.floor(((mostMicros - leastMicros) * value) / 180) : value;
    return TICK_MICROS * Math.round(Math.max(leastMicros, Math.min(mostMicros, micros)) / TICK_MICROS);
  }
}
