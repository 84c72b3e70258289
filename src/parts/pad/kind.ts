// Four buttons that steer in place of a joystick.
import { digitalPin, optional, orElse, section, yesOrNo } from '../../rig/fields.ts';
import { pinName } from '../../rig/profiles/profile.ts';
import { type PartKeys, type PartKind, pinsAt } from '../kind.ts';
import { padDriver } from './driver.ts';
import { PAD_CALIBRATION, type Pad } from './pad.ts';
import { wirePad } from './twin.ts';

const PIN_KEYS = ['upPin', 'downPin', 'leftPin', 'rightPin'] as const;

const keys: PartKeys<Pad> = {
  schema: (board) =>
    section({
      upPin: orElse(digitalPin(board), 'D3'),
      downPin: orElse(digitalPin(board), 'D4'),
      leftPin: orElse(digitalPin(board), 'D5'),
      rightPin: orElse(digitalPin(board), 'D9'),
      activeHigh: optional(yesOrNo()),
    }),
  *problems(_, { sections }) {
    if (!sections.includes('joystick')) return;
    yield {
      path: [],
      cause: 'The rig has both a pad and a joystick, and only one of them can steer.',
      remedy: 'Remove one of the two. To use it in a game of your own, list its pins under inputs.',
    };
  },
  build: (spec) => spec,
  write: (pad, board) => ({ ...pad, ...Object.fromEntries(PIN_KEYS.map((key) => [key, pinName(board, pad[key])])) }),
};

export const PAD: PartKind<Pad> = {
  section: 'pad',
  inPlaceOf: 'joystick',
  offers: [{ label: 'Four buttons in its place', keys: {} }],
  keys,
  find: (rig) => rig.pad,
  pins: (pad) => pinsAt(pad, ...PIN_KEYS),
  controls: () => ({ stick: PAD_CALIBRATION }),
  driver: padDriver,
  twin: wirePad,
  wiring: () => import('./wiring.ts'),
  doctor: () => import('./doctor.ts'),
  findPins: () => import('./find-pins.ts'),
};
