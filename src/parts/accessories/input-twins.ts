// Twins of the parts that a script reads through plain pins.
import { clamp } from '../../core/grid.ts';
import { ADC_MAX } from '../../core/sample.ts';
import type { Pin } from '../../rig/rig.ts';
import { wireSwitch } from '../button/twin.ts';
import { ULTRASONIC_MODELS, wireUltrasonic } from '../sensor/twin.ts';
import type { Breadboard } from '../twin.ts';
import { ROOM } from './i2c-sensors/sensor.ts';
import { type PartTwin, rounded } from './readout.ts';

const ADC_MIDDLE = 512;
/** The swing of a stick's reading that johnny-five takes for a full push. */
const STICK_SWING = 511;
const KELVIN = 273.15;
/** What an analog distance sensor reads with nothing in range. It is past the reach of every one of them. */
const FAR_CM = 650;

/** A value that can be set, and that also takes each new value of `source`, which is what a trace moves. */
function following<Value>(source: () => Value): { get(): Value; set(value: Value): void } {
  let seen = source();
  let value = seen;
  return {
    get() {
      if (source() !== seen) value = seen = source();
      return value;
    },
    set(next) {
      seen = source();
      value = next;
    },
  };
}

/** A switch to 5 V with a resistor to ground, or unless `activeHigh` a switch to ground. */
export function button(pin: Pin, activeHigh: boolean, followsRig = false): PartTwin<'button'> {
  return (breadboard) => {
    const pressed = following(() => followsRig && breadboard.player.pressed);
    wireSwitch(breadboard, { pin, activeHigh }, pressed.get);
    return { kind: 'button', state: () => ({ pressed: pressed.get() }), set: (state) => pressed.set(state.pressed) };
  };
}

/** A switch that drives its pin low while pressed, and otherwise high, as one with its own pull-up resistor does. */
export function pulledUpButton(pin: Pin): PartTwin<'button'> {
  return (breadboard) => {
    const pullingUp: Breadboard = Object.create(breadboard);
    pullingUp.drive = (_, level) => breadboard.drive(pin, (atMs) => level(atMs) ?? true);
    return button(pin, false)(pullingUp);
  };
}

export function analogSensor(pin: Pin, restValue = 0): PartTwin<'sensor'> {
  return (breadboard) => {
    let value = restValue;
    breadboard.driveAnalog(pin, () => value);
    return {
      kind: 'sensor',
      state: () => ({ value }),
      set(state) {
        value = Math.round(state.value);
      },
    };
  };
}

export function joystick([xPin, yPin]: readonly Pin[]): PartTwin<'joystick'> {
  return (breadboard) => {
    const readings = following(() => breadboard.player.stick);
    const tiltOf = (reading: number): number => rounded(clamp((reading - ADC_MIDDLE) / STICK_SWING, -1, 1), 3);
    breadboard.driveAnalog(xPin, () => readings.get().x);
    breadboard.driveAnalog(yPin, () => readings.get().y);
    return {
      kind: 'joystick',
      state: () => ({ x: tiltOf(readings.get().x), y: tiltOf(readings.get().y) }),
      set: ({ x, y }) => readings.set({ x: ADC_MIDDLE + STICK_SWING * x, y: ADC_MIDDLE + STICK_SWING * y }),
    };
  };
}

/** The reading of each analog distance sensor at a distance. These invert the curves that johnny-five reads them by. */
export const DISTANCE_CURVES = {
  GP2Y0A21YK: (cm: number) => (cm / 12343.85) ** (-1 / 1.15),
  GP2D120XJ00F: (cm: number) => 2914 / (cm + 1) - 5,
  GP2Y0A02YK0F: (cm: number) => ((cm + 10) / 10650.08) ** (-1 / 0.935),
  GP2Y0A41SK0F: (cm: number) => 2076 / cm + 11,
  GP2Y0A710K0F: (cm: number) => (cm / 3.8631e8) ** (-1 / 2.463343),
  MB1000: (cm: number) => (2 * cm) / 2.54,
  MB1003: (cm: number) => 2 * cm,
  MB1230: (cm: number) => cm,
};

export type DistanceModel = keyof typeof DISTANCE_CURVES | keyof typeof ULTRASONIC_MODELS;

/** An ultrasonic sensor's trigger and echo share the one pin, as johnny-five needs. */
export function proximity(pin: Pin, model: DistanceModel): PartTwin<'proximity'> {
  return (breadboard) => {
    const cm = following(() => breadboard.player.distanceCm);
    if (model === 'HC_SR04' || model === 'PARALLAX_PING')
      wireUltrasonic(breadboard, { triggerPin: pin, echoPin: pin }, ULTRASONIC_MODELS[model], cm.get);
    else breadboard.driveAnalog(pin, () => DISTANCE_CURVES[model](cm.get() ?? FAR_CM));
    return { kind: 'proximity', state: () => ({ cm: cm.get() }), set: (state) => cm.set(state.cm) };
  };
}

/** A thermistor of 10 kΩ at 25 °C in series with 10 kΩ, by the beta equation. */
const thermistor = (beta: number) => (celsius: number) =>
  1 / (1 + Math.exp(beta * (1 / (celsius + KELVIN) - 1 / (25 + KELVIN))));

/** Each analog thermometer's output as a share of the ADC's reference. The first three give 10 mV a degree. */
export const TEMPERATURE_CURVES = {
  LM35: (celsius: number, volts: number) => celsius / 100 / volts,
  LM335: (celsius: number, volts: number) => (celsius + KELVIN) / 100 / volts,
  TMP36: (celsius: number, volts: number) => (celsius + 50) / 100 / volts,
  GROVE: thermistor(3975),
  // The beta equation again, with the constants that johnny-five has for this module.
  TINKERKIT: (celsius: number) => 1 / (1 + Math.exp(3950 / (celsius + KELVIN)) / 120.6685 / 10_000),
};

export function analogThermometer(
  pin: Pin,
  model: keyof typeof TEMPERATURE_CURVES,
  referenceVolts = 5,
): PartTwin<'thermometer'> {
  return (breadboard) => {
    let { celsius } = ROOM;
    breadboard.driveAnalog(pin, () => ADC_MAX * TEMPERATURE_CURVES[model](celsius, referenceVolts));
    return {
      kind: 'thermometer',
      state: () => ({ celsius }),
      set(state) {
        celsius = state.celsius;
      },
    };
  };
}
