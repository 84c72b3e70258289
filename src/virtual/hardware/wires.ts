import { clamp } from '../../core/grid.ts';
import { ADC_MAX } from '../../core/sample.ts';
import type { Cancel, Clock } from '../../core/time.ts';
import type { PartFault } from '../../parts/faults.ts';
import type { Breadboard, EchoPulse, I2cDevice, PinSignal, PlayerActions, VirtualDisplay } from '../../parts/twin.ts';
import type { Pin } from '../../rig/rig.ts';
import type { VirtualEvent } from '../virtual-board.ts';
import type { ActiveFaults } from './active-faults.ts';
import { I2cBus } from './i2c-bus.ts';

export const FLOATING: PinSignal = { driven: false, duty: 0, hertz: 0 };
export const LOW: PinSignal = { driven: true, duty: 0, hertz: 0 };
export const HIGH: PinSignal = { driven: true, duty: 1, hertz: 0 };

const ADC_MIDDLE = (ADC_MAX + 1) / 2;

const MAINS_PERIOD_MS = 20;
/** The share of the ADC's last reading that its capacitor carries over to a pin with nothing on it. */
const CARRY_OVER = 0.8;

/** What an input with nothing on it reads: low and 0, unless the `floating-pins` fault is in force. */
class StrayCharge {
  lastReading = 0;

  constructor(private readonly faults: ActiveFaults) {}

  /** A floating pin's level follows mains hum. */
  isHigh(atMs: number): boolean {
    return this.faults.find('floating-pins') !== undefined && atMs % MAINS_PERIOD_MS < MAINS_PERIOD_MS / 2;
  }

  /** A floating pin's reading follows the pin that was read before it. */
  reading(): number {
    return this.faults.find('floating-pins') ? CARRY_OVER * this.lastReading + (1 - CARRY_OVER) * ADC_MIDDLE : 0;
  }
}

/** One pin's wire: what the chip puts on it, and what the twins have attached to it. */
export class Wire {
  signal = FLOATING;
  /** A level or an ADC reading from `board.setPin`, which overrules the parts. */
  forced?: boolean | number;
  level?: (atMs: number) => boolean | undefined;
  reading?: () => number;
  trigger?: (atMs: number, widthMicros: number) => EchoPulse | undefined;
  readonly signalListeners: ((signal: PinSignal, atMs: number) => void)[] = [];
  readonly pitchListeners: ((hertz: number) => void)[] = [];
  readonly pixelListeners: ((bytes: Uint8Array) => void)[] = [];

  constructor(private readonly stray: StrayCharge) {}

  /** Whether the chip reads it as high, as an input. A voltage reads as high from half of the supply up. */
  isHigh(pulledUp: boolean, atMs: number): boolean {
    const value = this.forced ?? this.level?.(atMs) ?? this.reading?.() ?? (pulledUp || this.stray.isHigh(atMs));
    return typeof value === 'boolean' ? value : value >= ADC_MIDDLE;
  }

  /** The ADC's reading of the wire. */
  analogReading(): number {
    const value = this.forced ?? this.reading?.() ?? this.stray.reading();
    const reading = typeof value === 'boolean' ? ADC_MAX * Number(value) : clamp(Math.round(value), 0, ADC_MAX);
    this.stray.lastReading = reading;
    return reading;
  }

  setSignal(signal: PinSignal, atMs: number): void {
    const { driven, duty, hertz } = this.signal;
    if (signal.driven === driven && signal.duty === duty && signal.hertz === hertz) return;
    this.signal = signal;
    for (const listener of this.signalListeners) listener(signal, atMs);
  }

  setPitch(hertz: number): void {
    for (const listener of this.pitchListeners) listener(hertz);
  }

  latch(bytes: Uint8Array): void {
    for (const listener of this.pixelListeners) listener(bytes);
  }
}

/**
 * All that lies between the chip's pins and the parts. The twins see it as a `Breadboard`, and the chip uses the rest.
 */
export class Wires implements Breadboard {
  readonly player: PlayerActions = {
    stick: { x: ADC_MIDDLE, y: ADC_MIDDLE },
    pressed: false,
    distanceCm: null,
    inputs: {},
  };
  display?: VirtualDisplay;
  hertz = 0;
  /** Called once the listeners have seen each picture, which may have drawn more than the supply can give. */
  afterShow?: () => void;
  readonly i2c: I2cBus;
  private readonly wires: Wire[] = [];
  private readonly stray: StrayCharge;
  private readonly listeners = new Set<(event: VirtualEvent) => void>();
  private readonly faultListeners: (() => void)[] = [];
  private readonly powerListeners: (() => void)[] = [];
  private readonly heatChecks: (() => boolean)[] = [];

  constructor(
    private readonly clock: Clock,
    private readonly activeFaults: ActiveFaults,
    readonly touch: <T>(action: () => T) => T,
  ) {
    this.stray = new StrayCharge(activeFaults);
    this.i2c = new I2cBus(activeFaults);
  }

  of(pin: Pin): Wire {
    this.wires[pin] ??= new Wire(this.stray);
    return this.wires[pin];
  }

  listen(listener: (event: VirtualEvent) => void): Cancel {
    const own = (event: VirtualEvent): void => listener(event);
    this.listeners.add(own);
    return () => void this.listeners.delete(own);
  }

  isHeating(): boolean {
    return this.heatChecks.some((isHeating) => isHeating());
  }

  /** Every pin becomes an input, as it does when the chip is reset. */
  release(atMs: number): void {
    for (const wire of Object.values(this.wires)) {
      wire.setSignal(FLOATING, atMs);
      wire.setPitch(0);
    }
  }

  losePower(): void {
    for (const listener of this.powerListeners) listener();
  }

  announceFaults(): void {
    for (const listener of this.faultListeners) listener();
  }

  nowMs(): number {
    return this.clock.now();
  }

  faults<Type extends PartFault['type']>(type: Type): readonly Extract<PartFault, { type: Type }>[] {
    return this.activeFaults.all(type) as readonly Extract<PartFault, { type: Type }>[];
  }

  drive(pin: Pin, level: Wire['level']): void {
    this.of(pin).level = level;
  }

  driveAnalog(pin: Pin, reading: Wire['reading']): void {
    this.of(pin).reading = reading;
  }

  joinI2c(address: number, device: I2cDevice): void {
    this.i2c.devices.set(address, device);
  }

  onSignal(pin: Pin, listener: (signal: PinSignal, atMs: number) => void): void {
    this.of(pin).signalListeners.push(listener);
  }

  onPitch(pin: Pin, listener: (hertz: number) => void): void {
    this.of(pin).pitchListeners.push(listener);
  }

  onPixels(pin: Pin, listener: (bytes: Uint8Array) => void): void {
    this.of(pin).pixelListeners.push(listener);
  }

  onTrigger(pin: Pin, listener: Wire['trigger']): void {
    this.of(pin).trigger = listener;
  }

  onFaults(listener: () => void): void {
    this.faultListeners.push(listener);
  }

  onPowerLoss(listener: () => void): void {
    this.powerListeners.push(listener);
  }

  addDisplay(display: VirtualDisplay): () => void {
    this.display = display;
    return () => {
      this.emit({ type: 'show' });
      this.afterShow?.();
    };
  }

  sound(hertz: number): void {
    if (hertz === this.hertz) return;
    this.hertz = hertz;
    this.emit({ type: 'tone', hertz });
  }

  addHeatCheck(isHeating: () => boolean): void {
    this.heatChecks.push(isHeating);
  }

  private emit(event: VirtualEvent): void {
    for (const listener of this.listeners) listener(event);
  }
}
