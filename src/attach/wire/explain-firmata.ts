// Puts plain Firmata messages into words, for a wire trace. The layouts are those of the Firmata protocol, version 2.5.

import { hexOf } from '../../core/number-text.ts';
import { counted, quote } from '../../core/text.ts';
import {
  ANALOG_MESSAGE,
  commandOf,
  DIGITAL_MESSAGE,
  isSysex,
  PIN_MODE,
  REPORT_ANALOG,
  REPORT_DIGITAL,
  REPORT_VERSION,
  SET_DIGITAL_PIN,
  SET_PIN_MODE,
  SYSEX,
  SYSTEM_RESET,
} from '../../protocol/firmata.ts';
import { decodeRefusal } from '../../protocol/refusals.ts';
import type { TrafficDirection } from '../../protocol/wire-tap.ts';

const PINS_IN_A_PORT = 8;
const LONGEST_TEXT = 200;
/** In these two lists, a name's index is its code on the wire. */
const NODE_PIXEL_COMMANDS = [
  'off',
  'set up strips',
  'show',
  'set one pixel',
  'set the whole strip',
  'shift',
  'set a run of pixels',
];
const I2C_REQUESTS = ['write to', 'read from', 'keep reading from', 'stop reading from'];

/** A name from the code, such as `noSession`, as the words `no session`. */
export function wordsOf(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replace('i2c', 'I²C');
}

function nameIn(table: Readonly<Record<string, number>>, code: number): string {
  const name = Object.keys(table).find((key) => table[key] === code);
  return name ? wordsOf(name) : `number ${code}`;
}

/** Firmata sends a number as 7 bits to a byte, lowest first. */
function numberOf(septets: Uint8Array): number {
  return septets.reduceRight((value, septet) => value * 128 + septet, 0);
}

/** Decodes text or I²C data, in which each byte is sent as two septets. */
function pairsOf(septets: Uint8Array): number[] {
  return Array.from({ length: septets.length >> 1 }, (_, i) => numberOf(septets.subarray(2 * i, 2 * i + 2)));
}

function textOf(septets: Uint8Array): string {
  return quote(String.fromCharCode(...pairsOf(septets)), LONGEST_TEXT);
}

/** Whether a message's bytes spell out text that the sketch's author chose. */
export function holdsText(message: Uint8Array): boolean {
  return isSysex(message, SYSEX.stringData) || (isSysex(message, SYSEX.reportFirmware) && message.length > 3);
}

function explainSysex(message: Uint8Array, direction: TrafficDirection): string {
  const data = message.subarray(2, -1);
  const [first, second] = data;
  if (data.length === 0) return message[1] === SYSEX.reportFirmware ? 'firmware query' : sysexName(message[1]);
  const refusal = decodeRefusal(message);
  if (refusal) return `refusal for pin or address ${refusal.subject}: ${wordsOf(refusal.reason)}`;
  switch (message[1]) {
    case SYSEX.reportFirmware:
      return `firmware ${textOf(data.subarray(2))}, version ${first}.${second}`;
    case SYSEX.stringData:
      return `string ${textOf(data)}`;
    case SYSEX.nodePixel:
      return `node-pixel: ${NODE_PIXEL_COMMANDS[first] ?? `command ${first}`}`;
    case SYSEX.note: {
      const [hertz, durationMs] = pairsOf(data.subarray(1));
      return hertz
        ? `note of ${hertz} Hz on pin ${first}${durationMs ? `, for ${durationMs} ms` : ''}`
        : `no note on pin ${first}`;
    }
    case SYSEX.shiftOut:
      return `shift out on pin ${first}, clocked by pin ${second}: ${hexOf(pairsOf(data.subarray(2)))}`;
    case SYSEX.samplingInterval:
      return `sample each ${numberOf(data)} ms`;
    case SYSEX.extendedAnalog:
      return `write ${numberOf(data.subarray(1))} to pin ${first}`;
    case SYSEX.servoConfig:
      return `servo on pin ${first}, with pulses of ${pairsOf(data.subarray(1)).join(' to ')} µs`;
    case SYSEX.pinStateQuery:
      return `state query for pin ${first}`;
    case SYSEX.pinStateResponse:
      return `pin ${first} is in mode ${nameIn(PIN_MODE, second)}, with state ${numberOf(data.subarray(2))}`;
    case SYSEX.i2cRequest:
      return `I²C ${I2C_REQUESTS[(second >> 3) & 3]} 0x${hexOf([first])}: ${hexOf(pairsOf(data.subarray(2)))}`;
    case SYSEX.i2cReply:
      return `I²C reply from 0x${hexOf([first])}: ${hexOf(pairsOf(data.subarray(4)))}`;
    case SYSEX.pingRead: {
      if (direction === 'toBoard') return `ping on pin ${first}`;
      const echoMicros = pairsOf(data.subarray(2)).reduce((value, byte) => value * 256 + byte, 0);
      return `echo of ${echoMicros} µs on pin ${first}`;
    }
    default:
      return `${sysexName(message[1])}, ${counted(data.length, 'byte')}`;
  }
}

function sysexName(id: number): string {
  return Object.values<number>(SYSEX).includes(id) ? nameIn(SYSEX, id) : `unknown sysex ${hexOf([id])}`;
}

/** Describes one whole message. */
export function explainFirmata(message: Uint8Array, direction: TrafficDirection): string {
  const [first, second, third] = message;
  const [channel, value] = [first & 0x0f, numberOf(message.subarray(1, 3))];
  const pins = `pins ${channel * PINS_IN_A_PORT} to ${(channel + 1) * PINS_IN_A_PORT - 1}`;
  const toBoard = direction === 'toBoard';
  switch (commandOf(first)) {
    case DIGITAL_MESSAGE: {
      const levels = Array.from({ length: PINS_IN_A_PORT }, (_, pin) => (value >> pin) & 1).join('');
      return toBoard ? `set ${pins} to ${levels}` : `${pins} read ${levels}`;
    }
    case ANALOG_MESSAGE:
      return toBoard ? `write ${value} to pin ${channel}` : `A${channel} reads ${value}`;
    case REPORT_ANALOG:
      return `${second ? 'start' : 'stop'} reporting A${channel}`;
    case REPORT_DIGITAL:
      return `${second ? 'start' : 'stop'} reporting ${pins}`;
    case SET_PIN_MODE:
      return `put pin ${second} in mode ${nameIn(PIN_MODE, third)}`;
    case SET_DIGITAL_PIN:
      return `set pin ${second} ${third ? 'high' : 'low'}`;
    case REPORT_VERSION:
      return toBoard ? 'version query' : `Firmata version ${second}.${third}`;
    case SYSTEM_RESET:
      return 'system reset';
    default:
      return explainSysex(message, direction);
  }
}
