// An analog thumb stick, such as the KY-023: one potentiometer for each axis.

import { ADC_MAX, type StickCalibration } from '../../core/sample.ts';
import { analogPin, choice, optional, orElse, section, whole } from '../../rig/fields.ts';
import { pinName } from '../../rig/profiles/profile.ts';
import type { Joystick, Pin } from '../../rig/rig.ts';
import { type PartKeys, type PartKind, pinsAt } from '../kind.ts';
import { joystickDriver } from './driver.ts';
import { wireJoystick } from './twin.ts';

/** Less travel than this to either side of the centre, in steps of a sample, is lost in the noise. */
export const LEAST_TRAVEL = 50;

type JoystickSpec = StickCalibration & { readonly xPin: Pin; readonly yPin: Pin };

const keys: PartKeys<Joystick, JoystickSpec> = {
  schema(board) {
    const reading = whole(0, ADC_MAX);
    const axis = section({ min: orElse(reading, 0), centre: optional(reading), max: orElse(reading, ADC_MAX) });
    return section({
      xPin: orElse(analogPin(board, 'A joystick'), 'A0'),
      yPin: orElse(analogPin(board, 'A joystick'), 'A1'),
      rotation: orElse(choice([0, 90, 180, 270]), 0),
      x: orElse(axis, {}),
      y: orElse(axis, {}),
    });
  },
  *problems(spec) {
    for (const axis of ['x', 'y'] as const) {
      const { min, max, centre = (min + max) / 2 } = spec[axis];
      if (centre - min >= LEAST_TRAVEL && max - centre >= LEAST_TRAVEL) continue;
      yield {
        path: [axis],
        cause: `joystick.${axis} leaves the stick no travel: min, centre and max must rise by at least ${LEAST_TRAVEL} each.`,
        remedy: 'Run "pixelrig calibrate" to measure them.',
      };
    }
  },
  build: ({ xPin, yPin, ...calibration }) => ({ xPin, yPin, calibration }),
  write: ({ xPin, yPin, calibration }, board) => ({
    xPin: pinName(board, xPin),
    yPin: pinName(board, yPin),
    ...calibration,
  }),
};

export const JOYSTICK: PartKind<Joystick, JoystickSpec> = {
  section: 'joystick',
  checkName: 'stick',
  offers: [{ label: 'An analog thumb stick', keys: {} }],
  keys,
  find: (rig) => rig.joystick,
  pins: (joystick) => pinsAt(joystick, 'xPin', 'yPin').map((use) => ({ ...use, isAnalog: true })),
  controls: ({ calibration }) => ({ stick: calibration }),
  driver: joystickDriver,
  twin: wireJoystick,
  wiring: () => import('./wiring.ts'),
  doctor: () => import('./doctor.ts'),
  calibrate: () => import('./calibrate.ts'),
  findPins: () => import('./find-pins.ts'),
};
