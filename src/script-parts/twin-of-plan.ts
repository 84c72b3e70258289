import { type ExpanderPins, I2C_EXPANDERS, shiftRegister } from '../parts/accessories/expander-twins.ts';
import * as inputs from '../parts/accessories/input-twins.ts';
import { backpackLcd, groveLcd, parallelLcd } from '../parts/accessories/lcd-twin.ts';
import { ledDigits, ledMatrix } from '../parts/accessories/led-driver-twins.ts';
import * as outputs from '../parts/accessories/output-twins.ts';
import type { PartTwin } from '../parts/accessories/readout.ts';
import { registerBank } from '../parts/accessories/register-bank.ts';
import { SENSOR_CHIPS } from '../parts/accessories/sensor-chips.ts';
import type { Rig } from '../rig/rig.ts';
import type { Plan } from './plan.ts';

const SCROLLED_OUT =
  "The LCD's text has scrolled out of view. autoscroll() does that, and on this controller so does johnny-five's blink(), by a bug of its own.";

/** `ownPins` are the pins that the part offers to others, if it is an expander. */
export function twinOf(plan: Plan, rig: Rig, ownPins: ExpanderPins, remark: (text: string) => void): PartTwin {
  const { pins } = plan;
  const [pin] = pins;
  switch (plan.twin) {
    case 'led':
      return outputs.led(pin, plan.isAnode);
    case 'rgb':
      return outputs.rgbLed(pins, plan.isAnode);
    case 'relay':
      return outputs.relay(pin, plan.isNormallyClosed);
    case 'servo':
      return outputs.servoHorn(pin, plan.micros, plan.degrees);
    case 'esc':
      return outputs.escMotor(pin, plan.micros, plan.neutralMicros);
    case 'motor':
      return outputs.motor(plan.wiring);
    case 'piezo':
      return outputs.piezo(pin);
    case 'strip':
      return outputs.pixelStrip(pin, plan.ledCount, plan.order);
    case 'unknown':
      return outputs.pinLevels(pins);
    case 'parallelLcd':
      return parallelLcd(pins, plan.size);
    case 'i2cLcd':
      if (plan.model === 'JHD1313M1') return groveLcd(plan.address, plan.size);
      return backpackLcd(plan.address, plan.size, plan.model, () => remark(SCROLLED_OUT));
    case 'matrix':
      return ledMatrix(plan.drivers, plan.module);
    case 'digits':
      return ledDigits(plan.drivers, plan.digitCount);
    case 'button':
      if (plan.circuit === 'pulledUp') return inputs.pulledUpButton(pin);
      // On the pin of the rig's own button, it is pressed whenever that one is.
      return inputs.button(pin, plan.circuit === 'toSupply', pin === rig.button?.pin);
    case 'sensor':
      return inputs.analogSensor(pin, plan.restValue);
    case 'joystick':
      return inputs.joystick(pins);
    case 'proximity':
      return inputs.proximity(pin, plan.model);
    case 'analogThermometer':
      return inputs.analogThermometer(pin, plan.model, plan.volts);
    case 'sensorChip':
      return SENSOR_CHIPS[plan.model].twin(plan.address);
    case 'shiftRegister':
      return shiftRegister(pins, plan.chipCount, ownPins);
    case 'expander':
      return I2C_EXPANDERS[plan.model].twin(plan.address, ownPins);
    case 'registers':
      return registerBank(plan.address);
  }
}
