// A twin is the virtual copy of a part. It is written against pins, and knows nothing of the board that it is wired
// to, so the fast model and the emulated chip run the same twins.
import type { Frame } from '../core/frame.ts';
import type { Pin } from '../rig/rig.ts';
import type { PartFault } from './faults.ts';

/** Wires a part to a virtual board, and returns whatever a test needs to look at the part or to move it. */
export type Twin<Handle = void> = (breadboard: Breadboard) => Handle;

/** What the chip is doing with a pin, as an oscilloscope would show it. */
export interface PinSignal {
  /** False for an input, which the chip leaves to whatever is wired to it. */
  readonly driven: boolean;
  /** The share of the time for which the chip drives the pin high: 0 is low, 1 is high, and PWM lies between. */
  readonly duty: number;
  /** How many pulses a timer puts on the pin each second. It is 0 for a steady level. */
  readonly hertz: number;
}

/** What the person at the rig is doing. */
export interface PlayerActions {
  /** Raw ADC readings. */
  readonly stick: { readonly x: number; readonly y: number };
  readonly pressed: boolean;
  /** How far the hand is from the sensor; null for nothing in range. */
  readonly distanceCm: number | null;
  /** The rig's named inputs, each from 0 to 1. One that has not been moved is missing. */
  readonly inputs: Readonly<Partial<Record<string, number>>>;
}

/** When a sensor's echo pin will rise and fall. */
export interface EchoPulse {
  readonly riseMs: number;
  readonly fallMs: number;
}

/** Which way the bytes of an I²C transfer go, as the board sees it. */
export type I2cDirection = 'write' | 'read';

/** A chip on the I²C bus. */
export interface I2cDevice {
  /** Whether the chip answers its address. A busy chip gives a NACK. Left out for a chip that always answers. */
  acknowledges?(atMs: number, direction: I2cDirection): boolean;
  /** The chip has answered its address, so the bytes that follow belong to a new transfer. */
  begin?(atMs: number, direction: I2cDirection): void;
  write(byte: number, atMs: number): void;
  read(atMs: number): number;
  /** Until when the chip holds the clock low (clock stretching). It is asked after its address and after each byte. */
  holdsClockUntilMs?(): number;
}

/** The rig's matrix, whatever kind it is. */
export interface VirtualDisplay {
  /** What its chips hold, in their own order and format. */
  bytes(): Uint8Array;
  /** What someone facing it sees. */
  frame(): Frame;
  milliamps(): number;
}

/** All that a twin can reach. Times are on the board's clock. */
export interface Breadboard {
  readonly player: PlayerActions;
  nowMs(): number;
  /** The faults of a type that are in force, oldest first. */
  faults<Type extends PartFault['type']>(type: Type): readonly Extract<PartFault, { type: Type }>[];
  /**
   * Runs the chip up to the present, and then `action`. A twin's handle must read or change its state only inside this.
   */
  touch<T>(action: () => T): T;

  /** The part holds a pin high or low whenever `level` gives a value. Otherwise the pin is left to its pull-up. */
  drive(pin: Pin, level: (atMs: number) => boolean | undefined): void;
  /** The part puts a voltage on a pin, given as the ADC's reading of it. */
  driveAnalog(pin: Pin, reading: () => number): void;
  joinI2c(address: number, device: I2cDevice): void;

  /** Hears every change that the chip makes to a pin, in the order that it makes them on all pins. */
  onSignal(pin: Pin, listener: (signal: PinSignal, atMs: number) => void): void;
  /** Hears the pitch on a pin in whole hertz, whether a timer or software makes it. 0 is silence. */
  onPitch(pin: Pin, listener: (hertz: number) => void): void;
  /** Hears each frame of WS2812 pulses as bytes. Their buffer is reused after the listener returns. */
  onPixels(pin: Pin, listener: (bytes: Uint8Array) => void): void;
  /** Hears the end of each short pulse on a pin, and says what echo the part will `drive` in answer, if any. */
  onTrigger(pin: Pin, listener: (atMs: number, widthMicros: number) => EchoPulse | undefined): void;
  /** A fault has been injected or mended. */
  onFaults(listener: () => void): void;
  /** The cable was pulled or the supply sagged, so the part forgets what it was told. */
  onPowerLoss(listener: () => void): void;

  /**
   * Makes the part the rig's matrix. The part must call the function that this returns each time it shows a picture.
   */
  addDisplay(display: VirtualDisplay): () => void;
  /** What the rig's buzzer sounds from now on; 0 is silence. */
  sound(hertz: number): void;
  /** Lets the board ask whether a steady current is heating the part. */
  addHeatCheck(isHeating: () => boolean): void;
}
