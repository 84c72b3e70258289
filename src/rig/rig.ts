import type { Size } from '../core/grid.ts';
import type { ColourCount } from '../core/lamps.ts';
import type { StickCalibration, WaveRange } from '../core/sample.ts';
import type { Pinout } from './profiles/profile.ts';

export const RIG_VERSION = 1;

/** A pin by its place in the board's profile. On an Uno and a Nano that is the number that Firmata gives it. */
export type Pin = number;

/** node-pixel's host library refuses more. */
export const MAX_NODE_PIXEL_LEDS = 216;

/**
 * The display. `pin`, `colourOrder`, `gamma`, `leastLevel` and `driver` mean something only for WS2812s: another kind
 * of matrix leaves them as NO_MATRIX has them, and adds fields of its own.
 */
export interface Matrix extends Size {
  /** The kind's `variant` in src/parts/kinds.ts. It is left out for WS2812s. */
  readonly kind?: string;
  /** Set for a matrix whose LEDs are only on or off. Left out, the matrix mixes every colour. */
  readonly colours?: ColourCount;
  readonly pin: Pin;
  /** The LEDs on the chain, skipped ones included. */
  readonly ledCount: number;
  /** For each pixel in reading order, its LED's place on the chain; -1 where there is no LED. */
  readonly ledOfPixel: readonly number[];
  /** The order of each LED's bytes, such as `GRB`, or `GRBW` for LEDs with a white channel. */
  readonly colourOrder: string;
  readonly gamma: number;
  /** From 0 to 1. */
  readonly brightness: number;
  /** The lowest value, out of 255, at which these LEDs give any light. */
  readonly leastLevel: number;
  /** The rating of the matrix's own supply. Left out, the matrix runs from USB. */
  readonly supplyMilliamps?: number;
  /** The most that the matrix may draw. */
  readonly budgetMilliamps: number;
  readonly driver: 'auto' | 'packed' | 'node-pixel';
}

/** What a rig with no matrix holds. Games still need a size to draw at, for the terminal and the bench page. */
export const NO_MATRIX: Matrix = {
  width: 16,
  height: 16,
  pin: 6,
  ledCount: 0,
  ledOfPixel: new Array(16 * 16).fill(-1),
  colourOrder: 'GRB',
  gamma: 1,
  brightness: 0.25,
  leastLevel: 3,
  budgetMilliamps: 350,
  driver: 'auto',
};

export interface Joystick {
  readonly xPin: Pin;
  readonly yPin: Pin;
  readonly calibration: StickCalibration;
}

export interface PushButton {
  readonly pin: Pin;
  /** It is a module that holds its pin low, and high while pressed. Left out, it is a bare button to ground. */
  readonly activeHigh?: boolean;
}

export interface Sensor {
  /** On a three-pin sensor the two are the same pin. */
  readonly triggerPin: Pin;
  readonly echoPin: Pin;
  readonly wave: WaveRange;
  /** A fixed time between pings. Left out, the board pings again as soon as the sensor is free. */
  readonly pingMs?: number;
}

export interface Buzzer {
  readonly pin: Pin;
  readonly kind: 'passive' | 'active';
  /** The module conducts while its pin is low, so the pin must rest high. Left out, it is false. */
  readonly activeLow?: boolean;
}

/**
 * A rig file, checked and worked out. It is plain data. A part that the rig leaves out is missing. A kind of part that
 * is not named here adds its field from its own folder, as docs/adding-a-part.md shows.
 */
export interface Rig {
  readonly name: string;
  /** The `id` of the board's profile. It is left out for an Uno. */
  readonly board?: string;
  /** Only in the copy of a rig that fit.ts has renumbered for one board: that board's pins. */
  readonly pinout?: Pinout;
  /** The rate to ask our firmware for, after the handshake at 57,600. */
  readonly baudRate: number;
  /** A rig with no matrix still has one here, with no LEDs, so that there is a size to draw at. */
  readonly matrix: Matrix;
  readonly joystick?: Joystick;
  readonly button?: PushButton;
  readonly sensor?: Sensor;
  readonly buzzer?: Buzzer;
}
