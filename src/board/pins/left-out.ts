// What Firmata has, and both our firmware and StandardFirmata leave out.
import { InputError } from '../../core/errors.ts';

export const STEPPER_MODE = 0x08;

const LEFT_OUT = [
  { mode: 0x07, sysex: [0x73], name: '1-Wire, which a DS18B20 needs', instead: 'an analog or I²C thermometer' },
  { mode: STEPPER_MODE, sysex: [0x62, 0x72], name: 'steppers', instead: 'plain outputs to step the motor slowly' },
  { mode: 0x0a, sysex: [0x60], name: 'serial ports, which a GPS needs', instead: 'a USB serial adapter for the part' },
];

/** Throws for a pin mode or a sysex message, if it belongs to one of these features and no pin has that. */
export function refuseLeftOut(
  modesOfPins: readonly (readonly number[])[],
  asked: { readonly mode?: number; readonly sysex?: number },
): void {
  const feature = LEFT_OUT.find(({ mode, sysex }) => mode === asked.mode || sysex.some((id) => id === asked.sysex));
  if (!feature || modesOfPins.some((modes) => modes.includes(feature.mode))) return;
  throw new InputError(
    `The board's firmware has no ${feature.name}.`,
    `Use ${feature.instead}, or a board whose Firmata has this feature, such as ConfigurableFirmata.`,
  );
}
