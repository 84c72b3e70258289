// What the page of parts shows, and what it may ask for.
import type { KindAndState, PartLook } from '../../core/part-state.ts';
import type { HeldPart } from '../web/held-parts.ts';

export const LCD_SIZES = ['16x2', '20x4'] as const;
export type LcdSizeName = (typeof LCD_SIZES)[number];

export type PartView = KindAndState & {
  readonly id: number;
  readonly name: string;
  /** Where it is wired, in words. */
  readonly place: string;
  readonly isInput: boolean;
  /** It is in the rig file, and is not the script's own. */
  readonly isRigs: boolean;
  /** It is a twin that the user wrote, so its kind and its state may be anything. */
  readonly isCustom: boolean;
  readonly look?: PartLook;
};

export interface PinView {
  readonly pin: number;
  /** As printed on the board. */
  readonly name: string;
  readonly isAnalog: boolean;
  /** What the chip puts on it, in a word or two, such as `high` or `PWM 25%`. */
  readonly state: string;
  /** How bright an LED on it would be, from 0 to 1. */
  readonly light: number;
  /** The level or the ADC reading at which the user is holding it. */
  readonly held: boolean | number | null;
}

export interface Heading {
  readonly title: string;
  /** Which board it is, or where a script connects to it. */
  readonly board: string;
  /** Only the emulator, which scripts come to and go from, has these. It cannot tell the size of a script's LCD. */
  readonly isConnected?: boolean;
  readonly lcdSize?: LcdSizeName;
}

export interface PartsView {
  readonly heading: Heading;
  readonly parts: readonly PartView[];
  readonly pins: readonly PinView[];
  readonly remarks: readonly string[];
}

export type StateFields = Readonly<Record<string, unknown>>;

export type PartsRequest =
  /** `rest` is what the part goes back to if the tab is closed while it is held. */
  | { readonly type: 'set'; readonly id: number; readonly change: StateFields; readonly rest?: StateFields }
  /** null lets the pin go. */
  | { readonly type: 'pin'; readonly pin: number; readonly held: boolean | number | null }
  | { readonly type: 'lcd'; readonly size: LcdSizeName }
  /** These move the rig's own parts, and every thermometer. */
  | HeldPart
  | { readonly type: 'thermometer'; readonly celsius: number };

export interface PartsViewModel {
  view(): PartsView;
  request(request: PartsRequest): void;
}
