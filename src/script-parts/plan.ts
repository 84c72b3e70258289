// A plan says which twin to wire, and where. It is plain JSON, so a script in another thread or realm can send it.

import type { I2C_EXPANDERS } from '../parts/accessories/expander-twins.ts';
import type { DistanceModel, TEMPERATURE_CURVES } from '../parts/accessories/input-twins.ts';
import type { LcdSize } from '../parts/accessories/lcd-twin.ts';
import type { LedDrivers, MatrixModule } from '../parts/accessories/led-driver-twins.ts';
import type { MotorWiring, Range } from '../parts/accessories/output-twins.ts';
import type { SENSOR_CHIPS } from '../parts/accessories/sensor-chips.ts';
import type { Pin } from '../rig/rig.ts';

export type TwinChoice =
  | { readonly twin: 'led' | 'rgb'; readonly isAnode?: boolean }
  | { readonly twin: 'relay'; readonly isNormallyClosed: boolean }
  | { readonly twin: 'servo'; readonly micros: Range; readonly degrees: Range }
  | { readonly twin: 'esc'; readonly micros: Range; readonly neutralMicros: number }
  | { readonly twin: 'motor'; readonly wiring: MotorWiring }
  | { readonly twin: 'piezo' | 'joystick' | 'unknown' }
  | { readonly twin: 'parallelLcd'; readonly size: LcdSize }
  | { readonly twin: 'i2cLcd'; readonly address: number; readonly size: LcdSize; readonly model: LcdModel }
  | { readonly twin: 'shiftRegister'; readonly chipCount: number }
  | { readonly twin: 'matrix'; readonly drivers: LedDrivers; readonly module: MatrixModule }
  | { readonly twin: 'digits'; readonly drivers: LedDrivers; readonly digitCount: number }
  | { readonly twin: 'strip'; readonly ledCount: number; readonly order: string }
  /** `toGround` needs the chip's pull-up. `pulledUp` has a resistor of its own, and `toSupply` one to ground. */
  | { readonly twin: 'button'; readonly circuit: 'toSupply' | 'toGround' | 'pulledUp' }
  | { readonly twin: 'sensor'; readonly restValue?: number }
  | { readonly twin: 'proximity'; readonly model: DistanceModel }
  | { readonly twin: 'analogThermometer'; readonly model: keyof typeof TEMPERATURE_CURVES; readonly volts?: number }
  | { readonly twin: 'sensorChip'; readonly address: number; readonly model: keyof typeof SENSOR_CHIPS }
  | { readonly twin: 'expander'; readonly address: number; readonly model: keyof typeof I2C_EXPANDERS }
  | { readonly twin: 'registers'; readonly address: number };

export type LcdModel = 'PCF8574' | 'MJKDZ' | 'JHD1313M1';

export type Plan = TwinChoice & {
  /** What the script calls the part, such as `Switch` or `Thermometer TMP36`. */
  readonly name: string;
  readonly pins: readonly Pin[];
  readonly address?: number;
  /** The plan comes from what was sent to the board, and not from a component. It gives way to one that does. */
  readonly isGuess?: boolean;
  /** The part may be wired to a pin of the rig's, since the program knows nothing of the rig. */
  readonly ignoresRig?: boolean;
};

/** In a plan, an expander's pins are numbered on from a multiple of this. */
const EXPANDER_STRIDE = 1000;
const I2C_ADDRESSES = 128;

/** The number in plans of pin 0 of a chip on the bus, or of a shift register, which is known by its latch pin. */
export function firstPinOf({ address, pins }: Pick<Plan, 'address' | 'pins'>): Pin {
  return EXPANDER_STRIDE * (1 + (address ?? I2C_ADDRESSES + (pins[2] % EXPANDER_STRIDE)));
}

/** For a pin of an expander's: its number there, and the expander's address if it is on the bus. */
export function expanderPinOf(pin: Pin): { readonly pin: Pin; readonly address?: number } | undefined {
  if (pin < EXPANDER_STRIDE) return undefined;
  const chip = Math.floor(pin / EXPANDER_STRIDE) - 1;
  return { pin: pin % EXPANDER_STRIDE, address: chip < I2C_ADDRESSES ? chip : undefined };
}
