// The `open` request, which starts a session of protocol 2, and how the board shares out its RAM and its timers for
// that session.
import { decodeEnvelope, encodeEnvelope } from './envelope.ts';
import type { RefusalReason } from './refusals.ts';
import { BAUD_RATES, NO_PIN } from './requests.ts';

/** The parts that the firmware drives itself. NO_PIN leaves a part out. Every other pin belongs to Firmata. */
export interface SessionSetup {
  readonly baudRate: number;
  readonly matrixPin: number;
  /** 0 for a rig with no WS2812 matrix. */
  readonly ledCount: number;
  /** 4 for RGBW LEDs. */
  readonly bytesPerLed: 3 | 4;
  /** The two are the same pin on a three-pin sensor. */
  readonly triggerPin: number;
  readonly echoPin: number;
  /** A fixed interval between pings, up to MAX_PING_MS. 0 pings as soon as the sensor is free. */
  readonly pingMs: number;
  readonly buzzerPin: number;
  readonly activeBuzzer: boolean;
  /** The buzzer conducts while its pin is low, so the pin rests high. */
  readonly buzzerActiveLow: boolean;
}

/** How much of the board's RAM a session has for each use, in bytes. */
export interface SessionMemory {
  /** The most bytes of Firmata messages that one transfer may carry, which also limits the length of one message. */
  readonly messageBytes: number;
  /** The most reports that the board holds until the host has acknowledged them. */
  readonly reportBytes: number;
  /** Shared by node-pixel strips and continuous I²C reads. See `stripBytes` and CONTINUOUS_READ_BYTES. */
  readonly spareBytes: number;
  readonly longestI2cRead: number;
}

/** 512 RGB LEDs, or 384 RGBW ones. */
export const MAX_LED_BYTES = 1536;
export const MAX_PING_MS = 250;
export const CONTINUOUS_READ_BYTES = 3;
/** The spare RAM that servos take, all together, once there is one that is not on D9 or D10. */
export const SERVO_TABLE_BYTES = 122;
/** Room at the end of the report queue that is kept for reports of changed digital inputs. */
export const EDGE_RESERVE_BYTES = 12;

const OPEN = 0x08;
const OPEN_BYTES = 10;
const POOL_BYTES = 1630;
const LARGE_MATRIX_BYTES = 1152;
const LONGEST_I2C_READ = 32;
const I2C_REPLY_HEAD_BYTES = 7;
const FIRST_PIN = 2;
const PIN_COUNT = 20;

/** How the firmware divides the RAM that a matrix of `ledBytes` bytes leaves. firmata/memory.cpp has the same sizes. */
export function sessionMemory(ledBytes: number): SessionMemory {
  const [messageBytes, reportBytes] = ledBytes > LARGE_MATRIX_BYTES ? [40, 48] : [ledBytes > 0 ? 240 : 480, 120];
  const longestReply = Math.floor((reportBytes - EDGE_RESERVE_BYTES - I2C_REPLY_HEAD_BYTES) / 2);
  return {
    messageBytes,
    reportBytes,
    spareBytes: POOL_BYTES - ledBytes - messageBytes - reportBytes,
    longestI2cRead: Math.min(LONGEST_I2C_READ, longestReply),
  };
}

/** The spare RAM that one node-pixel strip takes. */
export function stripBytes(ledCount: number): number {
  return 3 + 3 * ledCount;
}

/** Why the board would refuse this set-up. Undefined if it would accept it. */
export function refusalOf(setup: SessionSetup): RefusalReason | undefined {
  const { matrixPin, ledCount, bytesPerLed, triggerPin, echoPin, pingMs, buzzerPin } = setup;
  const named = [matrixPin, triggerPin, echoPin === triggerPin ? NO_PIN : echoPin, buzzerPin];
  const pins = named.filter((pin) => pin !== NO_PIN);
  const halfNamed = (matrixPin === NO_PIN) !== (ledCount === 0) || (triggerPin === NO_PIN) !== (echoPin === NO_PIN);
  if (halfNamed || pingMs > MAX_PING_MS || pins.some((pin) => pin < FIRST_PIN || pin >= PIN_COUNT)) return 'badSetup';
  if (new Set(pins).size < pins.length) return 'pinInUse';
  return ledCount * bytesPerLed > MAX_LED_BYTES ? 'noMemory' : undefined;
}

export function encodeOpen(setup: SessionSetup, sequence: number): Uint8Array {
  const matrix = [setup.matrixPin, setup.ledCount & 0xff, setup.ledCount >> 8];
  const flags = Number(setup.activeBuzzer) | (Number(setup.buzzerActiveLow) << 1);
  const parts = [setup.triggerPin, setup.echoPin, setup.buzzerPin, flags];
  const data = [BAUD_RATES.indexOf(setup.baudRate), ...matrix, ...parts, setup.bytesPerLed, setup.pingMs];
  return encodeEnvelope({ code: OPEN, sequence, data });
}

/** Decodes one whole sysex message. Returns undefined if it is damaged, or is not a well-formed `open`. */
export function decodeOpen(message: Uint8Array): SessionSetup | undefined {
  const envelope = decodeEnvelope(message);
  if (envelope?.code !== OPEN || envelope.data.length !== OPEN_BYTES) return undefined;
  const [rate, matrixPin, countLow, countHigh, triggerPin, echoPin, buzzerPin, flags, bytesPerLed, pingMs] =
    envelope.data;
  if (rate >= BAUD_RATES.length || (bytesPerLed !== 3 && bytesPerLed !== 4)) return undefined;
  return {
    baudRate: BAUD_RATES[rate],
    matrixPin,
    ledCount: countLow | (countHigh << 8),
    bytesPerLed,
    triggerPin,
    echoPin,
    pingMs,
    buzzerPin,
    activeBuzzer: (flags & 1) !== 0,
    buzzerActiveLow: (flags & 2) !== 0,
  };
}

/** Timer1's compare outputs. That timer also times echoes and servo pulses, which can share it. */
export const TIMER1_PINS: readonly number[] = [9, 10];
/** Timer2's compare outputs. That timer also holds a passive buzzer's pitch. */
export const TIMER2_PINS: readonly number[] = [3, 11];

/** PWM needs a pin's timer to itself. This says what the session uses that timer for, or undefined if it is free. */
export function timerTakenFor(pin: number, setup: SessionSetup): 'echoes' | 'tone' | undefined {
  if (TIMER1_PINS.includes(pin) && setup.echoPin !== NO_PIN) return 'echoes';
  if (TIMER2_PINS.includes(pin) && setup.buzzerPin !== NO_PIN && !setup.activeBuzzer) return 'tone';
  return undefined;
}
