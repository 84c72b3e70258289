import { END_SYSEX, isSysex, START_SYSEX, SYSEX } from './firmata.ts';

/** Why the board refused a message that arrived intact. A reason's code is its place in this list, plus one. */
export const REFUSAL_REASONS = [
  /** `open` named a pin that does not exist, half of a part, or too long an interval between pings. */
  'badSetup',
  /** The LEDs, a node-pixel strip, the servos or a continuous I²C read do not fit in RAM. */
  'noMemory',
  /** The pin belongs to the rig's matrix, sensor or buzzer. */
  'pinInUse',
  /** The pin lacks the mode, such as a servo anywhere but on D9 and D10 beside a WS2812 matrix. */
  'noSuchMode',
  /** The timer that the pin needs is timing echoes, a servo, PWM or the tone. */
  'timerInUse',
  /** No I²C device acknowledged, or the bus is stuck. */
  'i2cNoAnswer',
  /** The answer to an I²C read would not fit in the report queue. */
  'i2cTooLong',
] as const;

export type RefusalReason = (typeof REFUSAL_REASONS)[number];

/** The report by which the board, in a session, says that it has refused one Firmata message. */
export interface Refusal {
  readonly reason: RefusalReason;
  /** The pin, or for an I²C request the device's address. */
  readonly subject: number;
}

export function encodeRefusal({ reason, subject }: Refusal): number[] {
  return [START_SYSEX, SYSEX.refusal, REFUSAL_REASONS.indexOf(reason) + 1, subject, END_SYSEX];
}

/** Decodes one whole report. Returns undefined if it is not a refusal. */
export function decodeRefusal(message: Uint8Array): Refusal | undefined {
  const reason: RefusalReason | undefined = REFUSAL_REASONS[message[2] - 1];
  return isSysex(message, SYSEX.refusal) && reason ? { reason, subject: message[3] } : undefined;
}
