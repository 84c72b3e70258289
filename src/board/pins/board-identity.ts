import { PIN_MODE } from '../../protocol/firmata.ts';
import type { PinFacts, Pinout } from '../../rig/profiles/profile.ts';

/** What a board has said of itself in a handshake. */
export interface BoardIdentity {
  /** The firmware's name, such as `StandardFirmata.ino`. */
  readonly name: string;
  /** Its answers to Firmata's four opening queries, each a whole message, in the order that firmata-io expects. */
  readonly answers: Readonly<Record<'version' | 'firmware' | 'capabilities' | 'analogMapping', Uint8Array>>;
}

/** It ends a pin's list of modes, and in the analog mapping it stands for "no channel". */
const NONE = 0x7f;
/** Firmata's analog message has four bits for the channel. */
const CHANNEL_COUNT = 16;
/** An ATmega32U4, as on a Leonardo, lists six of its digital pins a second time, as A6 to A11. */
const ATMEGA32U4 = { listedCount: 30, firstAnalogPin: 18, pinCount: 24 };

const ROLE_MODES = [
  ['analog', PIN_MODE.analog],
  ['digital', PIN_MODE.input],
  ['pwm', PIN_MODE.pwm],
] as const;

/** For each pin, the resolution in bits of each mode that it has. A capability response lists them as pairs. */
function resolutionsOfPins(capabilities: Uint8Array): Map<number, number>[] {
  const pins = [new Map<number, number>()];
  for (let i = 2; i < capabilities.length - 1; i++) {
    if (capabilities[i] === NONE) pins.push(new Map());
    else pins[pins.length - 1].set(capabilities[i], capabilities[++i]);
  }
  return pins.slice(0, -1);
}

/** For each pin, the modes that it has. */
export function modesOfPins({ answers }: { readonly answers: { readonly capabilities: Uint8Array } }): number[][] {
  return resolutionsOfPins(answers.capabilities).map((modes) => [...modes.keys()]);
}

/** The pins that a rig may use, by the board's own account. */
export function pinoutOf(identity: BoardIdentity): Pinout {
  const listed = resolutionsOfPins(identity.answers.capabilities);
  const channels = identity.answers.analogMapping.subarray(2, -1);
  const is32u4 = listed.length === ATMEGA32U4.listedCount && channels.indexOf(0) === ATMEGA32U4.firstAnalogPin;
  const pins = listed.slice(0, is32u4 ? ATMEGA32U4.pinCount : undefined).map((modes, pin): PinFacts => {
    const roles = ROLE_MODES.flatMap(([role, mode]) => (modes.has(mode) ? role : []));
    const analogChannel = channels[pin];
    if (roles.includes('analog') && analogChannel < CHANNEL_COUNT)
      return { name: `A${analogChannel}`, roles, analogChannel };
    return { name: `D${pin}`, roles: pin < 2 ? ['serial'] : roles.filter((role) => role !== 'analog') };
  });
  const adcBits = listed.find((modes) => modes.has(PIN_MODE.analog))?.get(PIN_MODE.analog) ?? 10;
  // The reply does not say which is which, but on Arduino's boards SDA has the lower number.
  const [sda, scl] = listed.flatMap((modes, pin) => (modes.has(PIN_MODE.i2c) ? pin : []));
  return { pins, adcMax: 2 ** adcBits - 1, ...(scl !== undefined && { i2c: { sda, scl } }) };
}
