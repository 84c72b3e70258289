// The boards that stand in for `board: firmata`. Their pins are those that Boards.h gives them, in the sources of
// StandardFirmata and ConfigurableFirmata.
import { FIRMATA, LEONARDO, MEGA, UNO_R4 } from '../../rig/profiles/firmata.ts';
import { analogPins, type BoardProfile, digitalPins } from '../../rig/profiles/profile.ts';
import { profileOf } from '../../rig/profiles/profiles.ts';
import { UNO } from '../../rig/profiles/uno.ts';
import type { Rig } from '../../rig/rig.ts';

export interface BoardModel extends BoardProfile {
  /** `none` is a board whose own chip speaks USB. Opening its port does not restart it. */
  readonly bootloader: 'optiboot' | 'old-nano' | 'mega' | 'none';
  /** The Firmata that its owner would have uploaded. Left out for a board that holds our firmware. */
  readonly sketch?: 'standard' | 'configurable';
}

const pinsFrom = (first: number, count: number): number[] => Array.from({ length: count }, (_, i) => first + i);

const MODELS = {
  uno: { ...UNO, bootloader: 'optiboot', sketch: 'standard' },
  mega: {
    ...FIRMATA,
    ...MEGA,
    pins: [...digitalPins(54, [...pinsFrom(2, 12), ...pinsFrom(44, 3)]), ...analogPins(16)],
    i2c: { sda: 20, scl: 21 },
    bootloader: 'mega',
    sketch: 'standard',
  },
  leonardo: {
    ...FIRMATA,
    ...LEONARDO,
    pins: [
      { name: 'D0', roles: ['digital'] },
      { name: 'D1', roles: ['digital'] },
      ...digitalPins(18, [3, 5, 6, 9, 10, 11, 13]).slice(2),
      ...analogPins(12),
    ],
    i2c: { sda: 2, scl: 3 },
    bootloader: 'none',
    sketch: 'standard',
  },
  // This is the R4 WiFi, on which the baud rate matters. ConfigurableFirmata reads 10 bits unless it is built for the
  // 14 that the chip has. The other models cover 10, so this one takes 14.
  'uno-r4': {
    ...FIRMATA,
    ...UNO_R4,
    pins: UNO.pins,
    i2c: UNO.i2c,
    adcMax: 16_383,
    bootloader: 'none',
    sketch: 'configurable',
  },
} satisfies Record<string, BoardModel>;

export type ModelName = keyof typeof MODELS;

/** A Nano is given the old bootloader that most clones have. A Mega has every pin that `board: firmata` may name. */
export function modelOf({ rig, model }: { readonly rig: Rig; readonly model?: ModelName }): BoardModel {
  const profile = profileOf(rig);
  if (model || !profile.flasher) return MODELS[model ?? 'mega'];
  return { ...profile, bootloader: profile.id === 'nano' ? 'old-nano' : 'optiboot' };
}
