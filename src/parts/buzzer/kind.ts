// A buzzer, bare or on a module. A passive one plays the pitch that it is driven at, and an active one has its own.
import { choice, digitalPin, optional, orElse, section, yesOrNo } from '../../rig/fields.ts';
import { pinName } from '../../rig/profiles/profile.ts';
import type { Buzzer } from '../../rig/rig.ts';
import { type PartKind, pinsAt } from '../kind.ts';
import { buzzerDriver } from './driver.ts';
import { wireBuzzer } from './twin.ts';

export const BUZZER: PartKind<Buzzer> = {
  section: 'buzzer',
  offers: [{ label: 'A buzzer, bare or on a module', keys: {} }],
  keys: {
    schema: (board) =>
      section({
        pin: orElse(digitalPin(board), 'D11'),
        kind: orElse(choice(['passive', 'active']), 'passive'),
        activeLow: optional(yesOrNo()),
      }),
    build: (spec) => spec,
    write: (buzzer, board) => ({ ...buzzer, pin: pinName(board, buzzer.pin) }),
  },
  find: (rig) => rig.buzzer,
  pins: (buzzer) => pinsAt(buzzer, 'pin'),
  driver: buzzerDriver,
  twin: wireBuzzer,
  wiring: () => import('./wiring.ts'),
  doctor: () => import('./doctor.ts'),
  calibrate: () => import('./calibrate.ts'),
};
