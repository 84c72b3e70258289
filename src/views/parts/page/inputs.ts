// The pictures of the parts that a script reads, and the controls that move them.
import { AnalogJoystickElement } from '@wokwi/elements/dist/esm/analog-joystick-element.js';
import { HCSR04Element } from '@wokwi/elements/dist/esm/hc-sr04-element.js';
import { MPU6050Element } from '@wokwi/elements/dist/esm/mpu6050-element.js';
import { NTCTemperatureSensorElement } from '@wokwi/elements/dist/esm/ntc-temperature-sensor-element.js';
import { PhotoresistorSensorElement } from '@wokwi/elements/dist/esm/photoresistor-sensor-element.js';
import { PIRMotionSensorElement } from '@wokwi/elements/dist/esm/pir-motion-sensor-element.js';
import { PotentiometerElement } from '@wokwi/elements/dist/esm/potentiometer-element.js';
import { PushbuttonElement } from '@wokwi/elements/dist/esm/pushbutton-element.js';
import { SlideSwitchElement } from '@wokwi/elements/dist/esm/slide-switch-element.js';
import { clamp, DIRECTIONS, moved } from '../../../core/grid.ts';
import { stateWords, titleOf } from '../../../core/part-state.ts';
import { ADC_MAX } from '../../../core/sample.ts';
import { element } from '../../web/dom.ts';
import { isPress } from '../../web/hold.ts';
import type { PartView } from '../parts-view.ts';
import { grip, type SetState, slider } from './controls.ts';
import { chipPicture, type Drawing, type Drawings, inert, type ViewOf } from './drawing.ts';

/** A potentiometer turns this far to each side of straight up. */
const KNOB_RADIANS = 0.75 * Math.PI;
/** Where a hand is put while a distance sensor is held, and the least time for which it stays. Together they wave. */
const HAND = { cm: 8, holdMs: 250 };
/** The distance slider is logarithmic, since what is near matters most. One step past its end is nothing in range. */
const DISTANCE = { leastCm: 2, mostCm: 400, steps: 200 };
const WEATHER_SLIDERS = [
  { field: 'celsius', tag: '°C', range: [-40, 125, 0.5] },
  { field: 'humidity', tag: '%', range: [0, 100, 1] },
  { field: 'pressure', tag: 'kPa', range: [30, 110, 0.1] },
] as const;
const MOTION_SLIDERS = [
  { field: 'acceleration', tag: 'g', range: [-2, 2, 0.05] },
  { field: 'rotation', tag: '°/s', range: [-250, 250, 5] },
] as const;

/** A switch or a motion sensor stays as it is put. */
function latchingButton(part: ViewOf<'button'>, set: SetState, picture: HTMLElement): Drawing<'button'> {
  const control = element('button', 'grip', inert(picture));
  Object.assign(control, { type: 'button', ariaLabel: titleOf(part), title: 'Click to switch it' });
  control.onmousedown = (event) => event.preventDefault();
  control.onclick = () => set({ pressed: control.ariaPressed !== 'true' });
  return {
    picture: control,
    show({ state }) {
      control.ariaPressed = String(state.pressed);
      Object.assign(picture, { value: Number(state.pressed) });
    },
  };
}

function registerForm(part: PartView, set: SetState): HTMLElement {
  const [register, value] = ['Register', 'Value'].map((name) =>
    Object.assign(element('input', ''), {
      placeholder: name.slice(0, 3).toLowerCase(),
      ariaLabel: `${name} of ${titleOf(part)}, in hexadecimal`,
      title: `${name}, from 00 to FF`,
      pattern: '(0[xX])?[0-9a-fA-F]{1,2}',
      required: true,
    }),
  );
  const form = element('form', '', register, value, element('button', '', 'Set'));
  form.onsubmit = (event) => {
    event.preventDefault();
    set({ registers: { [Number.parseInt(register.value, 16)]: Number.parseInt(value.value, 16) } });
  };
  return form;
}

export const INPUTS: Drawings<'button' | 'sensor' | 'joystick' | 'proximity' | 'thermometer' | 'imu' | 'i2c'> = {
  button(part, set) {
    if (/^(Switch|Sensor)/.test(part.name)) return latchingButton(part, set, new SlideSwitchElement());
    if (part.name.startsWith('Motion')) return latchingButton(part, set, new PIRMotionSensorElement());
    const picture = Object.assign(inert(new PushbuttonElement()), { color: part.isRigs ? 'blue' : 'red' });
    const pressed = { pressed: true };
    return {
      picture: grip(picture, set, {
        label: `Press ${titleOf(part)}`,
        dragged: () => pressed,
        keyed: (key) => (isPress(key) ? pressed : undefined),
        rest: { pressed: false },
      }),
      show: ({ state }) => Object.assign(picture, state),
    };
  },

  sensor(part, set) {
    const level = slider(titleOf(part), [0, ADC_MAX, 1], (value) => set({ value }));
    const knob = inert(new PotentiometerElement());
    const turned = grip(knob, set, {
      label: `Turn ${titleOf(part)}`,
      dragged: ({ x, y }) => ({ value: Math.round(ADC_MAX * clamp(0.5 + Math.atan2(x, -y) / KNOB_RADIANS / 2, 0, 1)) }),
      keyed: () => undefined,
    });
    // The slider is its control for the keyboard.
    turned.tabIndex = -1;
    return {
      picture: part.name.startsWith('Light') ? inert(new PhotoresistorSensorElement()) : turned,
      controls: [level.element],
      show({ state }) {
        knob.value = state.value;
        level.show(state.value);
      },
    };
  },

  joystick(part, set) {
    const picture = inert(new AnalogJoystickElement());
    const tiltOf = (place: number): number => Math.round(100 * clamp(1.5 * place, -1, 1)) / 100;
    return {
      picture: grip(picture, set, {
        label: `Drag ${titleOf(part)}, or hold the arrow keys`,
        dragged: ({ x, y }) => ({ x: tiltOf(x), y: tiltOf(y) }),
        keyed(key) {
          const direction = DIRECTIONS.find((name) => name === key);
          return direction && { ...moved({ x: 0, y: 0 }, direction) };
        },
        rest: { x: 0, y: 0 },
      }),
      show: ({ state }) => Object.assign(picture, { xValue: -state.x, yValue: -state.y }),
    };
  },

  proximity(part, set) {
    const { leastCm, mostCm, steps } = DISTANCE;
    const cmAt = (step: number): number => Number((leastCm * (mostCm / leastCm) ** (step / steps)).toPrecision(2));
    const stepOf = (cm: number): number => (steps * Math.log(Math.max(1, cm / leastCm))) / Math.log(mostCm / leastCm);
    const distance = slider(titleOf(part), [0, steps + 1, 1], (step) => set({ cm: step > steps ? null : cmAt(step) }));
    const hand = { cm: HAND.cm };
    return {
      picture: grip(inert(new HCSR04Element()), set, {
        label: `Hold a hand over ${titleOf(part)}`,
        dragged: () => hand,
        keyed: (key) => (isPress(key) ? hand : undefined),
        rest: { cm: null },
        leastHoldMs: HAND.holdMs,
      }),
      controls: [distance.element],
      show: (next) => distance.show(next.state.cm === null ? steps + 1 : stepOf(next.state.cm), stateWords(next)),
    };
  },

  thermometer(part, set) {
    const measured = WEATHER_SLIDERS.filter(({ field }) => field in part.state);
    const sliders = measured.map(({ field, tag, range }) =>
      slider(`${titleOf(part)}, ${field}`, range, (value) => set({ [field]: value }), measured.length > 1 ? tag : ''),
    );
    return {
      picture: part.place.startsWith('I²C') ? chipPicture(part) : inert(new NTCTemperatureSensorElement()),
      controls: sliders.map((each) => each.element),
      show({ state }) {
        for (const [index, { field }] of measured.entries()) sliders[index].show(state[field] ?? 0);
      },
    };
  },

  imu(part, set) {
    const sliders = (['x', 'y', 'z'] as const).flatMap((axis) =>
      MOTION_SLIDERS.map(({ field, tag, range }) => {
        const move = (value: number): void => set({ [field]: { [axis]: value } });
        return { field, axis, ...slider(`${titleOf(part)}, ${field} ${axis}`, range, move, `${axis} ${tag}`) };
      }),
    );
    return {
      picture: inert(new MPU6050Element()),
      controls: [element('div', 'pairs', ...sliders.map((each) => each.element))],
      span: [2, 1],
      show({ state }) {
        for (const { field, axis, show } of sliders) show(state[field][axis]);
      },
    };
  },

  i2c: (part, set) => ({
    picture: chipPicture(part),
    controls: part.isInput ? [registerForm(part, set)] : [],
    show() {},
  }),
};
