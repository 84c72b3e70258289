import type { Frame } from '../core/frame.ts';
import type { Cancel } from '../core/time.ts';
import type { PinSignal, Twin } from '../parts/twin.ts';
import type { Ports } from '../protocol/port.ts';
import type { Pin, Rig } from '../rig/rig.ts';
import type { Fault } from './faults.ts';
import type { ModelName } from './hardware/models.ts';
import type { SimulatedClock } from './simulated-clock.ts';

/**
 * What a board holds. `pixelrig` is our firmware, and `pixelrig-1` its first release, which speaks protocol 1 alone.
 * `node-pixel` is that library's own firmware, `standard` is StandardFirmata, `configurable` is ConfigurableFirmata's
 * example sketch, and `blink` is what a new Uno holds. A `print` sketch is someone's earlier project: it prints a line
 * of text ten times a second, at the baud rate in its name.
 */
export type Firmware = (typeof FIRMWARES)[number];

export const FIRMWARES = [
  'pixelrig',
  'pixelrig-1',
  'node-pixel',
  'standard',
  'configurable',
  'blink',
  'print-9600',
  'print-57600',
  'print-115200',
] as const;

export interface VirtualBoardOptions {
  /** How the parts are wired. */
  readonly rig: Rig;
  /** The board's clock. Default: a new one. */
  readonly clock?: SimulatedClock;
  /** Default: `pixelrig`. A board that cannot run it holds the Firmata that the rig needs. */
  readonly firmware?: Firmware;
  /** Which board stands in for `board: firmata`. Default: a Mega, or on the emulated chip an Uno. */
  readonly model?: ModelName;
}

export type VirtualEvent =
  /** The LEDs latched a frame. */
  | { readonly type: 'show' }
  /** The buzzer's pitch changed; 0 is silence. */
  | { readonly type: 'tone'; readonly hertz: number };

/** A board with its parts, plugged into a computer of its own. The fast model and the emulated chip are both one. */
export interface VirtualBoard {
  readonly kind: 'virtual' | 'avr';
  /** Its pins have the numbers that this model of board gives them. */
  readonly rig: Rig;
  readonly clock: SimulatedClock;
  /** The virtual computer's serial ports, among which the board is listed as an Uno R3. */
  readonly ports: Ports;
  /** Moves the stick. `x` and `y` are raw ADC readings, from 0 to 1023. */
  setStick(x: number, y: number): void;
  setButton(pressed: boolean): void;
  /** Puts a hand at this distance from the sensor. null means that nothing is in range. */
  setDistance(distanceCm: number | null): void;
  /** Moves one of the rig's named inputs, from 0 to 1. A button is pressed at 1. */
  setInput(name: string, value: number): void;
  /** Holds a pin high or low from outside, or at the voltage that gives an ADC reading. `undefined` lets it go. */
  setPin(pin: Pin, value: boolean | number | undefined): void;
  /**
   * The bytes that the LEDs last latched, three or four for each, in chain order.
   * To save making a new array, give an earlier result as `into`.
   */
  ledBytes(into?: Uint8Array): Uint8Array;
  /** The picture on the LEDs, as someone who faces the matrix sees it. */
  leds(): Frame;
  hertz(): number;
  /** Whether a steady current is heating a part, as it does a passive buzzer that is left switched on. */
  heating(): boolean;
  /** What the chip is putting on a pin. */
  pin(pin: Pin): PinSignal;
  /** Adds a part that the rig file does not name, such as a servo or an LCD, and returns its handle. */
  wire<Handle>(twin: Twin<Handle>): Handle;
  /** Starts a fault. One that lasts is mended by calling the result. */
  inject(fault: Fault): Cancel;
  listen(listener: (event: VirtualEvent) => void): Cancel;
}
