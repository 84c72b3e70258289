// A push button. It is most often the switch under the joystick, which joins its pin to ground.
import { digitalPin, optional, orElse, section, yesOrNo } from '../../rig/fields.ts';
import { pinName } from '../../rig/profiles/profile.ts';
import type { PushButton } from '../../rig/rig.ts';
import { type PartKind, pinsAt } from '../kind.ts';
import { buttonDriver } from './driver.ts';
import { wireButton } from './twin.ts';

export const BUTTON: PartKind<PushButton> = {
  section: 'button',
  offers: [{ label: 'The switch under the stick, or a button of its own', keys: {} }],
  keys: {
    schema: (board) => section({ pin: orElse(digitalPin(board), 'D2'), activeHigh: optional(yesOrNo()) }),
    build: (spec) => spec,
    write: (button, board) => ({ ...button, pin: pinName(board, button.pin) }),
  },
  find: (rig) => rig.button,
  pins: (button) => pinsAt(button, 'pin'),
  driver: buttonDriver,
  twin: wireButton,
  wiring: () => import('./wiring.ts'),
  doctor: () => import('./doctor.ts'),
  findPins: () => import('./find-pins.ts'),
};
