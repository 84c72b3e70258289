// An ultrasonic distance sensor: an HC-SR04, or a three-pin one such as the Parallax PING))), which is triggered and
// answers on the same pin. A hand that passes over it is a wave.

import { DEFAULT_WAVE } from '../../core/sample.ts';
import { MAX_PING_MS } from '../../protocol/setup.ts';
import { digitalPin, number, optional, orElse, section, whole } from '../../rig/fields.ts';
import { pinName } from '../../rig/profiles/profile.ts';
import type { Pin, Sensor } from '../../rig/rig.ts';
import { type PartKeys, type PartKind, pinsAt } from '../kind.ts';
import { sensorDriver } from './driver.ts';
import { wireSensor } from './twin.ts';

/** A section gives either `pin`, or the other two, each of which has a default. */
type SensorSpec = Omit<Sensor, 'triggerPin' | 'echoPin'> & Partial<Record<'pin' | 'triggerPin' | 'echoPin', Pin>>;

/** D7 and D8, on any board. */
const DEFAULT_PINS = { triggerPin: 7, echoPin: 8 };

const keys: PartKeys<Sensor, SensorSpec> = {
  schema(board) {
    // The range that the HC-SR04's datasheet gives.
    const distanceCm = number(2, 400);
    const wave = section({
      nearCm: orElse(distanceCm, DEFAULT_WAVE.nearCm),
      farCm: orElse(distanceCm, DEFAULT_WAVE.farCm),
    });
    return section({
      pin: optional(digitalPin(board)),
      triggerPin: optional(digitalPin(board)),
      echoPin: optional(digitalPin(board)),
      wave: orElse(wave, {}),
      // At a fixed interval under 50 ms, a far wall's late echo would pass for a hand.
      pingMs: optional(whole(50, MAX_PING_MS)),
    });
  },
  *problems(spec, { board }) {
    const { nearCm, farCm } = spec.wave;
    if (nearCm >= farCm) {
      const cause = `No hand can be from ${nearCm} to ${farCm} cm away.`;
      yield { path: ['wave'], cause, remedy: 'Make farCm more than nearCm.' };
    }
    const remedy = 'For a sensor with four pins, give triggerPin and echoPin. For one with three, give pin alone.';
    for (const [key, other] of [
      ['triggerPin', 'echoPin'],
      ['echoPin', 'triggerPin'],
    ] as const) {
      if (spec[key] !== undefined && spec.pin !== undefined) {
        yield { path: [key], cause: `The sensor has both pin and ${key}.`, remedy };
      } else if (spec[key] === DEFAULT_PINS[other] && spec[other] === undefined) {
        const pin = pinName(board, DEFAULT_PINS[other]);
        yield {
          path: [key],
          cause: `${pin} is used twice, by sensor.${other} (its default) and sensor.${key}.`,
          remedy,
        };
      }
    }
  },
  build: ({ pin, triggerPin, echoPin, ...settings }) => ({
    triggerPin: pin ?? triggerPin ?? DEFAULT_PINS.triggerPin,
    echoPin: pin ?? echoPin ?? DEFAULT_PINS.echoPin,
    ...settings,
  }),
  write: ({ triggerPin, echoPin, ...settings }, board) => ({
    ...(triggerPin === echoPin
      ? { pin: pinName(board, echoPin) }
      : { triggerPin: pinName(board, triggerPin), echoPin: pinName(board, echoPin) }),
    ...settings,
  }),
};

export const SENSOR: PartKind<Sensor, SensorSpec> = {
  section: 'sensor',
  offers: [
    { label: 'A distance sensor with four pins, such as the HC-SR04', keys: {} },
    { label: 'A distance sensor with three pins, such as the Parallax PING)))', keys: { pin: 'D7' } },
  ],
  keys,
  find: (rig) => rig.sensor,
  pins: (sensor) =>
    sensor.triggerPin === sensor.echoPin
      ? [{ keys: ['pin'], pin: sensor.echoPin }]
      : pinsAt(sensor, 'triggerPin', 'echoPin'),
  controls: ({ wave }) => ({ wave }),
  driver: sensorDriver,
  twin: wireSensor,
  wiring: () => import('./wiring.ts'),
  doctor: () => import('./doctor.ts'),
  calibrate: () => import('./calibrate.ts'),
};
