// What the page of `emulate --bench` shows, and what it may ask for.
import type { WaveRange } from '../../core/sample.ts';
import type { HeldPart } from '../web/held-parts.ts';
import type { Picture } from '../web/picture.ts';

export const LCD_SIZES = ['16x2', '20x4'] as const;
export type LcdSize = (typeof LCD_SIZES)[number];

/** The range of the thermometer's slider, which is what a TMP102 can measure. */
export const CELSIUS_RANGE = { least: -40, most: 125 } as const;

export interface PinView {
  readonly pin: number;
  /** As printed on the board. */
  readonly name: string;
  /** The rig's part that is wired to it, if any. The page lets the user move only the other pins. */
  readonly part: string | null;
  readonly isAnalog: boolean;
  /** What the chip puts on it, in words, such as `high` or `PWM 25%`. */
  readonly state: string;
  /** How bright an LED on it would be, from 0 to 1. */
  readonly light: number;
  /** The level or the ADC reading at which the user is holding it. */
  readonly held: boolean | number | null;
}

export interface EmulatorView {
  readonly title: string;
  /** Where a script connects. */
  readonly address: string;
  readonly isConnected: boolean;
  /** The rig's matrix; null if it has none. */
  readonly leds: Picture['leds'] | null;
  /** Each chain of WS2812s that the script has lit on another pin. */
  readonly strips: readonly { readonly name: string; readonly leds: Picture['leds'] }[];
  readonly pins: readonly PinView[];
  /** Each pin that is getting a servo's pulses. */
  readonly servos: readonly { readonly name: string; readonly degrees: number }[];
  readonly lcd: { readonly size: LcdSize; readonly lines: readonly string[]; readonly isBacklit: boolean };
  readonly celsius: number;
  readonly hertz: number;
  /** Which of these parts the rig has. */
  readonly has: { readonly stick: boolean; readonly button: boolean; readonly hand: boolean };
  readonly readings: { readonly waveRange?: WaveRange };
}

export type EmulatorRequest =
  | HeldPart
  /** null lets the pin go. */
  | { readonly type: 'pin'; readonly pin: number; readonly held: boolean | number | null }
  | { readonly type: 'thermometer'; readonly celsius: number }
  | { readonly type: 'lcd'; readonly size: LcdSize };

/** The view model of the emulator's page: what it reads, and what it may ask for. */
export interface EmulatorViewModel {
  view(): EmulatorView;
  request(request: EmulatorRequest): void;
}
