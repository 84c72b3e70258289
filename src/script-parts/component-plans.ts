// Turns the options of a johnny-five component into plans for its twins. The names and defaults of the options are
// johnny-five 2.1's. Options only say where a part is wired and what model it is, never what it shows.
import { I2C_EXPANDERS, pca9685CountMicros } from '../parts/accessories/expander-twins.ts';
import { DISTANCE_CURVES, TEMPERATURE_CURVES } from '../parts/accessories/input-twins.ts';
import type { Range } from '../parts/accessories/output-twins.ts';
import { SENSOR_CHIPS } from '../parts/accessories/sensor-chips.ts';
import type { Pin } from '../rig/rig.ts';
import { firstPinOf, type LcdModel, type Plan, type TwinChoice } from './plan.ts';

/** A pin as a script writes it, such as 13, `A0` or TinkerKit's `O2`. */
export type PinName = number | string;
type NamedPins = Readonly<Partial<Record<string, PinName | null>>>;

export interface ComponentOptions {
  readonly controller?: unknown;
  readonly pin?: PinName;
  readonly pins?: readonly PinName[] | NamedPins;
  readonly address?: number;
  readonly addresses?: readonly number[];
  readonly type?: string;
  readonly device?: string;
  readonly isAnode?: boolean;
  readonly invert?: boolean;
  readonly pullup?: boolean;
  readonly isPullup?: boolean;
  readonly invertPWM?: boolean;
  readonly pwmRange?: Range;
  readonly degreeRange?: Range;
  readonly neutral?: number;
  readonly frequency?: number;
  readonly register?: NamedPins;
  readonly bits?: { readonly a: number; readonly b: number };
  readonly backlight?: number | { readonly pin?: number };
  readonly rows?: number;
  readonly cols?: number;
  readonly size?: number;
  readonly devices?: number;
  readonly digits?: number;
  readonly dims?: string | readonly number[] | { readonly rows: number; readonly columns: number };
  readonly rotation?: number;
  readonly isMatrix?: boolean;
  readonly isBicolor?: boolean;
  readonly aref?: number;
}

/** A component that is being made. */
export interface Component {
  readonly name: string;
  readonly options: ComponentOptions;
  /** In upper case, with no hyphens. It is '' for the default controller. */
  readonly controller: string;
  digital(pin: PinName | null | undefined): Pin;
  /** As `digital`, but a small number is an analog channel. */
  analog(pin: PinName | null | undefined): Pin;
  /** The addresses of the HT16K33s that earlier components have taken. */
  readonly takenAddresses: readonly number[];
}

/** Gives undefined for a controller that has no twin. The component's own plan comes last, after any expander's. */
type Planner = (component: Component) => Plan[] | undefined;

const isKeyOf = <Table extends object>(table: Table, key: string): key is Extract<keyof Table, string> =>
  Object.hasOwn(table, key);

function plan({ name }: Component, choice: TwinChoice, pins: readonly Pin[] = []): Plan[] {
  return [{ name, pins, ...choice }];
}

/** The pins that are given as a list or by name, in the order of `names`. */
function pinsNamed({ pins = [] }: Pick<ComponentOptions, 'pins'>, ...names: string[]): (PinName | undefined)[] {
  return names.map((name, place) => (Array.isArray(pins) ? pins[place] : (pins as NamedPins)[name]) ?? undefined);
}

function shiftRegisterPlan({ digital }: Component, pins: ComponentOptions['pins'], chipCount = 1): Plan {
  const given = pinsNamed({ pins }, 'data', 'clock', 'latch', 'reset').filter((pin) => pin !== undefined);
  return { twin: 'shiftRegister', name: 'ShiftRegister', pins: given.map(digital), chipCount };
}

function expanderPlan(model: keyof typeof I2C_EXPANDERS, address = I2C_EXPANDERS[model].address): Plan {
  return { twin: 'expander', name: `Expander ${model}`, pins: [], address, model };
}

/** For a component that works alike on the board's own pins and on a PCA9685's. */
function onBoardOrPca9685(planner: Planner): Planner {
  return (component) => {
    if (component.controller === '' || component.controller === 'STANDARD') return planner(component);
    if (component.controller !== 'PCA9685') return undefined;
    const expander = expanderPlan('PCA9685', component.options.address);
    const plans = planner({ ...component, digital: (pin) => firstPinOf(expander) + Number(pin) });
    return plans && [expander, ...plans];
  };
}

/** The pulses that really leave the pin. johnny-five takes a PCA9685's count to last 4 µs, whatever its frequency. */
function realMicros({ controller, options }: Component, micros: number): number {
  return controller === 'PCA9685' ? (micros / 4) * pca9685CountMicros(options.frequency ?? 50) : micros;
}

const servo: Planner = (component) => {
  const { pin, degreeRange = [0, 180], pwmRange } = component.options;
  const [least, most] = pwmRange ?? (component.controller === 'PCA9685' ? [450, 1850] : [600, 2400]);
  const micros: Range = [realMicros(component, least), realMicros(component, most)];
  return plan(component, { twin: 'servo', micros, degrees: degreeRange }, [component.digital(pin)]);
};

const esc: Planner = (component) => {
  const { pin, pwmRange: [least, most] = [1000, 2000], device = 'FORWARD', neutral = 50 } = component.options;
  // A neutral point of up to 100 is in per cent.
  const stopped = device === 'FORWARD' ? least : neutral > 100 ? neutral : least + ((most - least) * neutral) / 100;
  const micros: Range = [realMicros(component, least), realMicros(component, most)];
  return plan(component, { twin: 'esc', micros, neutralMicros: realMicros(component, stopped) }, [
    component.digital(pin),
  ]);
};

const motor: Planner = (component) => {
  const { options, digital } = component;
  const names = ['pwm', 'dir', 'cdir', 'brake', 'enable'];
  const given = pinsNamed(options, ...names).flatMap((pin, place) =>
    pin === undefined ? [] : [[names[place], digital(pin)]],
  );
  const pins: { pwm: Pin } = { pwm: digital(options.pin), ...Object.fromEntries(given) };
  // Adafruit's first motor shield sets each motor's direction through a shift register.
  const register = options.register && shiftRegisterPlan(component, options.register);
  if (register && options.bits) {
    Object.assign(pins, { dir: firstPinOf(register) + options.bits.a, cdir: firstPinOf(register) + options.bits.b });
  }
  const wiring = { ...pins, invertPWM: options.invertPWM };
  return [...(register ? [register] : []), ...plan(component, { twin: 'motor', wiring }, Object.values(pins))];
};

const LCD_BACKPACKS = /^(PCF8574A?T?|LCM1602(IIC)?|LCD1602|LCD2004|MJKDZ)$/;

const lcd: Planner = (component) => {
  const { options, controller, digital } = component;
  const size = { columns: Number(options.cols || 16), rows: Number(options.rows || 2) };
  const onBus = (model: LcdModel, address: number): Plan[] =>
    plan(component, { twin: 'i2cLcd', model, size, address: options.address ?? address });
  if (controller === 'JHD1313M1') return onBus(controller, 0x3e);
  if (LCD_BACKPACKS.test(controller))
    return onBus(controller === 'MJKDZ' ? controller : 'PCF8574', controller.startsWith('PCF8574A') ? 0x3f : 0x27);
  if (controller !== '' && controller !== 'PARALLEL') return undefined;
  const backlight = typeof options.backlight === 'object' ? options.backlight.pin : options.backlight;
  const pins = [...pinsNamed(options, 'rs', 'en', 'd4', 'd5', 'd6', 'd7'), ...(backlight ? [backlight] : [])];
  return plan(component, { twin: 'parallelLcd', size }, pins.map(digital));
};

const HT16K33_ADDRESSES = [0x70, 0x71, 0x72, 0x73, 0x74, 0x75, 0x76, 0x77];

/** `dims` gives the rows and then the columns, as `16x8` or `[16, 8]`. */
function sizeOf({ dims = [8, 8] }: ComponentOptions): { width: number; height: number } {
  const sides = typeof dims === 'string' ? dims.split('x').map(Number) : dims;
  return 'rows' in sides ? { width: sides.columns, height: sides.rows } : { width: sides[1], height: sides[0] };
}

const ledControl: Planner = (component) => {
  const { options, controller, digital, takenAddresses } = component;
  const { devices: count = 1, address, isBicolor = false } = options;
  if (controller !== '' && controller !== 'HT16K33') return undefined;
  const free = HT16K33_ADDRESSES.filter((each) => !takenAddresses.includes(each));
  const addresses = options.addresses ?? (address ? [address] : free.slice(0, count));
  const [data, clock, cs, latch] = pinsNamed(options, 'data', 'clock', 'cs', 'latch');
  const pins = controller ? [] : [data, clock, cs ?? latch].map(digital);
  const drivers = controller ? { addresses } : { pins, count };
  const size = sizeOf(options);
  const module = { ...size, isBicolor, rotation: options.rotation || (size.width === 16 ? 0 : 1) };
  const choice: TwinChoice = options.isMatrix
    ? { twin: 'matrix', drivers, module }
    : { twin: 'digits', drivers, digitCount: options.digits ?? 8 };
  return [{ name: component.name, pins, address: controller ? addresses[0] : undefined, ...choice }];
};

/** johnny-five's other names for controllers. */
// biome-ignore format: a table
const ALIASES: Readonly<Partial<Record<string, string>>> = {
  '2Y0A21': 'GP2Y0A21YK', '0A21': 'GP2Y0A21YK', '21YK': 'GP2Y0A21YK', '2D120X': 'GP2D120XJ00F',
  '2Y0A02': 'GP2Y0A02YK0F', '0A02': 'GP2Y0A02YK0F', '2YK0F': 'GP2Y0A02YK0F', '0A41': 'GP2Y0A41SK0F',
  '41SK0F': 'GP2Y0A41SK0F', MB1010: 'MB1000', BMP085: 'BMP180', GY521: 'MPU6050', SI7021: 'SI7020',
};
const ULTRASONIC = /^(HCSR04|SR04|SRF0[56]|(PARALLAX|SEEED|GROVE|ULTRASONIC_)PING|PING_PULSE_IN)$/;

const proximity: Planner = (component) => {
  const { options, controller, digital, analog } = component;
  const model = ALIASES[controller] ?? (controller || 'GP2Y0A21YK');
  if (isKeyOf(DISTANCE_CURVES, model)) return plan(component, { twin: 'proximity', model }, [analog(options.pin)]);
  if (!ULTRASONIC.test(model)) return undefined;
  return plan(component, { twin: 'proximity', model: model === 'PARALLAXPING' ? 'PARALLAX_PING' : 'HC_SR04' }, [
    digital(options.pin),
  ]);
};

/** A chip with several sensors in it has one twin, whichever of johnny-five's components reads it. */
const sensorChip: Planner = ({ options, controller }) => {
  const model = ALIASES[controller] ?? controller;
  if (!isKeyOf(SENSOR_CHIPS, model)) return undefined;
  return [
    { twin: 'sensorChip', name: model, pins: [], model, address: options.address ?? SENSOR_CHIPS[model].address },
  ];
};

const thermometer: Planner = (component) => {
  const { options, controller: model, analog } = component;
  if (!isKeyOf(TEMPERATURE_CURVES, model)) return sensorChip(component);
  return plan(component, { twin: 'analogThermometer', model, volts: options.aref }, [analog(options.pin)]);
};

/** What each axis of an analog accelerometer reads while it lies flat: 0 g, 0 g and 1 g. */
const FLAT_READINGS = {
  '': [478, 478, 574],
  ANALOG: [478, 478, 574],
  ADXL335: [330, 330, 397],
  MMA7361: [372, 372, 457],
};

const accelerometer: Planner = (component) => {
  const { options, controller, analog } = component;
  if (!isKeyOf(FLAT_READINGS, controller)) return sensorChip(component);
  return pinsNamed(options, 'x', 'y', 'z').flatMap((pin, axis) => {
    const named = { ...component, name: `${component.name} ${'xyz'[axis]}` };
    return pin === undefined
      ? []
      : plan(named, { twin: 'sensor', restValue: FLAT_READINGS[controller][axis] }, [analog(pin)]);
  });
};

function buttonPlan(component: Component, isPressedHigh: boolean, hasPullUp: boolean): Plan[] {
  const circuit = isPressedHigh ? 'toSupply' : hasPullUp ? 'toGround' : 'pulledUp';
  return plan(component, { twin: 'button', circuit }, [component.digital(component.options.pin)]);
}

/** For a component whose twin suits only some controllers. '' is the default one. */
const only =
  (controllers: readonly string[], planner: Planner): Planner =>
  (component) =>
    controllers.includes(component.controller) ? planner(component) : undefined;

/** By the name of the component's class. */
export const PLANNERS: Readonly<Partial<Record<string, Planner>>> = {
  Led: onBoardOrPca9685((made) =>
    plan(made, { twin: 'led', isAnode: made.options.isAnode }, [made.digital(made.options.pin ?? 13)]),
  ),
  RGB: onBoardOrPca9685((made) =>
    plan(
      made,
      { twin: 'rgb', isAnode: made.options.isAnode },
      pinsNamed(made.options, 'red', 'green', 'blue').map(made.digital),
    ),
  ),
  Relay: (made) =>
    plan(made, { twin: 'relay', isNormallyClosed: made.options.type === 'NC' }, [made.digital(made.options.pin)]),
  Servo: onBoardOrPca9685(servo),
  ESC: onBoardOrPca9685(esc),
  Motor: onBoardOrPca9685(motor),
  Piezo: only([''], (made) => plan(made, { twin: 'piezo' }, [made.digital(made.options.pin)])),
  LCD: lcd,
  LedControl: ledControl,
  ShiftRegister: (made) => [shiftRegisterPlan(made, made.options.pins, made.options.size)],
  Expander(made) {
    const { controller, options } = made;
    if (controller === '74HC595') return [shiftRegisterPlan(made, options.pins)];
    return isKeyOf(I2C_EXPANDERS, controller) ? [expanderPlan(controller, options.address)] : undefined;
  },
  Button: only([''], (made) => {
    const hasPullUp = Boolean(made.options.pullup || made.options.isPullup);
    return buttonPlan(made, !(made.options.invert ?? hasPullUp), hasPullUp);
  }),
  Switch(made) {
    const hasPullUp = (made.options.type ?? 'NO') === 'NO';
    return buttonPlan(made, !(made.options.invert ?? hasPullUp), hasPullUp);
  },
  Motion: only(['', 'PIR', 'HCSR501'], (made) => buttonPlan(made, true, false)),
  Sensor: (made) =>
    made.options.type === 'digital'
      ? buttonPlan(made, true, false)
      : plan(made, { twin: 'sensor' }, [made.analog(made.options.pin)]),
  Joystick: only(['', 'ANALOG'], (made) =>
    plan(made, { twin: 'joystick' }, pinsNamed(made.options, 'x', 'y').map(made.analog)),
  ),
  Proximity: proximity,
  Thermometer: thermometer,
  Accelerometer: accelerometer,
  Altimeter: sensorChip,
  Barometer: sensorChip,
  Gyro: sensorChip,
  Hygrometer: sensorChip,
  IMU: sensorChip,
};
