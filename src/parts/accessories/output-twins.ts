// Twins of the parts that a script drives through plain pins. Each state is decoded from those pins alone.
import { rgb } from '../../core/colour.ts';
import { clamp } from '../../core/grid.ts';
import type { Pin } from '../../rig/rig.ts';
import type { Breadboard, PinSignal } from '../twin.ts';
import { servo, strip } from './pin-twins.ts';
import { type PartTwin, rounded } from './readout.ts';

/** Arduino's core runs PWM at 490 Hz in 255 steps, or at 977 Hz in 256. */
const PWM_TIMERS = [
  { hertz: 490.2, steps: 255 },
  { hertz: 976.6, steps: 256 },
];

/** The emulated chip's duty is measured from edges, and jitters. Taking the timer's nearest step makes it exact. */
function steadyDuty({ duty, hertz }: PinSignal): number {
  const steps = PWM_TIMERS.find((timer) => Math.abs(timer.hertz - hertz) < 1)?.steps;
  return steps ? Math.round(duty * steps) / steps : duty;
}

/** Returns a function that gives the share of the time for which the pin is driven high, or if `inverted` low. */
export function followLevel(breadboard: Breadboard, pin: Pin): (inverted?: boolean) => number {
  let signal: PinSignal | undefined;
  breadboard.onSignal(pin, (next) => {
    signal = next;
  });
  return (inverted) => (signal?.driven ? rounded(inverted ? 1 - steadyDuty(signal) : steadyDuty(signal), 3) : 0);
}

/** An LED to ground, or for `isAnode` from 5 V. */
export function led(pin: Pin, isAnode = false): PartTwin<'led'> {
  return (breadboard) => {
    const level = followLevel(breadboard, pin);
    return { kind: 'led', state: () => ({ level: level(isAnode) }) };
  };
}

export function relay(pin: Pin, isNormallyClosed = false): PartTwin<'relay'> {
  return (breadboard) => {
    const coil = followLevel(breadboard, pin);
    return { kind: 'relay', state: () => ({ level: Number(coil() >= 0.5 !== isNormallyClosed) }) };
  };
}

export function rgbLed(pins: readonly Pin[], isAnode = false): PartTwin<'rgb'> {
  return (breadboard) => {
    const [red, green, blue] = pins.map((pin) => followLevel(breadboard, pin));
    return { kind: 'rgb', state: () => ({ red: red(isAnode), green: green(isAnode), blue: blue(isAnode) }) };
  };
}

export type Range = readonly [least: number, most: number];

/** Returns a function that gives where the last pulse lies in `micros`, from 0 to 1, and whether pulses still come. */
function followPulses(breadboard: Breadboard, pin: Pin, [least, most]: Range) {
  const handle = servo(pin, { least, most })(breadboard);
  return () => ({ share: clamp((handle.degrees() ?? 90) / 180, 0, 1), isPulsed: handle.isPulsed() });
}

/** A servo that turns through `degrees` as its pulses go through `micros`. It starts half-way. */
export function servoHorn(pin: Pin, micros: Range, [least, most]: Range): PartTwin<'servo'> {
  return (breadboard) => {
    const pulses = followPulses(breadboard, pin, micros);
    return { kind: 'servo', state: () => ({ degrees: rounded(least + pulses().share * (most - least), 0) }) };
  };
}

/** A motor behind an electronic speed controller. It stands still at the pulse `neutralMicros`, and with no pulses. */
export function escMotor(pin: Pin, micros: Range, neutralMicros: number): PartTwin<'motor'> {
  return (breadboard) => {
    const pulses = followPulses(breadboard, pin, micros);
    const neutral = (neutralMicros - micros[0]) / (micros[1] - micros[0]);
    return {
      kind: 'motor',
      state() {
        const { share, isPulsed } = pulses();
        if (!isPulsed || share === neutral) return { speed: 0 };
        return { speed: rounded((share - neutral) / (share > neutral ? 1 - neutral : neutral), 2) };
      },
    };
  };
}

/** A motor's driver, in johnny-five's words. With `invertPWM`, the motor runs forward while `pwm` is low. */
export interface MotorWiring {
  readonly pwm: Pin;
  readonly dir?: Pin;
  readonly cdir?: Pin;
  readonly brake?: Pin;
  readonly enable?: Pin;
  readonly invertPWM?: boolean;
}

export function motor(wiring: MotorWiring): PartTwin<'motor'> {
  return (breadboard) => {
    const power = followLevel(breadboard, wiring.pwm);
    const [dir, cdir, brake, enable] = [wiring.dir, wiring.cdir, wiring.brake, wiring.enable].map((pin) =>
      pin === undefined ? undefined : followLevel(breadboard, pin),
    );
    return {
      kind: 'motor',
      state() {
        const isBraking = brake?.() === 1 || (cdir !== undefined && cdir() === dir?.());
        if (isBraking || enable?.() === 0) return { speed: 0 };
        return { speed: dir?.() === 0 ? 0 - power() : power(wiring.invertPWM) };
      },
    };
  };
}

/** Timer2 toggles a pin each time that it has counted up to 256 steps of the 16 MHz clock, divided by one of these. */
const PRESCALERS = [1, 8, 32, 64, 128, 256, 1024];

/** The chip's timer can miss a note by nearly 1%. This gives the note that a pitch is the timer's nearest to, if any. */
function noteMeant(hertz: number): number {
  const note = Math.round(440 * 2 ** (Math.round(12 * Math.log2(hertz / 440)) / 12));
  const counts = (prescaler: number): number => Math.round(8_000_000 / prescaler / note);
  const prescaler = PRESCALERS.find((each) => counts(each) <= 256);
  return prescaler && Math.round(8_000_000 / prescaler / counts(prescaler)) === hertz ? note : hertz;
}

export function piezo(pin: Pin): PartTwin<'piezo'> {
  return (breadboard) => {
    let hertz = 0;
    breadboard.onPitch(pin, (next) => {
      hertz = noteMeant(next);
    });
    return { kind: 'piezo', state: () => ({ hertz }) };
  };
}

/** WS2812 LEDs. `order` is that of each LED's bytes, such as `GRB`. */
export function pixelStrip(pin: Pin, ledCount: number, order: string): PartTwin<'strip'> {
  return (breadboard) => {
    const leds = strip(pin, ledCount)(breadboard);
    const [red, green, blue] = [...'RGB'].map((channel) => order.indexOf(channel));
    return {
      kind: 'strip',
      state() {
        const bytes = leds.bytes();
        const colourAt = (first: number): number => rgb(bytes[first + red], bytes[first + green], bytes[first + blue]);
        return { pixels: Array.from({ length: ledCount }, (_, index) => colourAt(3 * index)) };
      },
    };
  };
}

/** Stands in for a part that has no twin. */
export function pinLevels(pins: readonly Pin[]): PartTwin<'unknown'> {
  return (breadboard) => {
    const levels = pins.map((pin) => followLevel(breadboard, pin));
    return { kind: 'unknown', state: () => ({ levels: levels.map((level) => level()) }) };
  };
}
