import { leastMilliamps } from '../../src/parts/ws2812/power.ts';
import { USB_BUDGET_MILLIAMPS } from '../../src/rig/power.ts';
import { rigFrom } from '../../src/rig-file/rig-file.ts';

/** Every part on its default pins. The matrix runs from USB if it can, and else from a 2 A supply. */
export function sizedRig(width: number, height: number) {
  const supplyMilliamps =
    leastMilliamps({ ledCount: width * height, colourOrder: 'GRB' }) > USB_BUDGET_MILLIAMPS ? 2000 : undefined;
  const matrix = { width, height, serpentine: true, supplyMilliamps };
  return rigFrom({ matrix, joystick: {}, button: {}, sensor: {}, buzzer: {} });
}
