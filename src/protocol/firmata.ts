// The part of Firmata 2.5 that the rig uses. The names are those of the Firmata protocol.
export const DIGITAL_MESSAGE = 0x90;
export const REPORT_ANALOG = 0xc0;
export const REPORT_DIGITAL = 0xd0;
export const ANALOG_MESSAGE = 0xe0;
export const START_SYSEX = 0xf0;
export const SET_PIN_MODE = 0xf4;
export const SET_DIGITAL_PIN = 0xf5;
export const END_SYSEX = 0xf7;
export const REPORT_VERSION = 0xf9;
export const SYSTEM_RESET = 0xff;

/** The byte after START_SYSEX. */
export const SYSEX = {
  pixelrig: 0x0c,
  refusal: 0x0d,
  note: 0x0e,
  shiftOut: 0x0f,
  nodePixel: 0x51,
  analogMappingQuery: 0x69,
  analogMappingResponse: 0x6a,
  capabilityQuery: 0x6b,
  capabilityResponse: 0x6c,
  pinStateQuery: 0x6d,
  pinStateResponse: 0x6e,
  extendedAnalog: 0x6f,
  servoConfig: 0x70,
  stringData: 0x71,
  pingRead: 0x75,
  i2cRequest: 0x76,
  i2cReply: 0x77,
  i2cConfig: 0x78,
  reportFirmware: 0x79,
  samplingInterval: 0x7a,
} as const;

export const PIN_MODE = {
  input: 0,
  output: 1,
  analog: 2,
  pwm: 3,
  servo: 4,
  i2c: 6,
  pullUp: 0x0b,
  pingRead: 0x75,
} as const;

/** The name that node-pixel's firmware reports. Ours reports it too, since node-pixel's Strip accepts no other. */
export const FIRMWARE_NAME = 'node_pixel_firmata.ino';

/** The command in a message's first byte, without the pin or port that some carry in their low bits. */
export function commandOf(firstByte: number): number {
  return firstByte < START_SYSEX ? firstByte & 0xf0 : firstByte;
}

export function encodeSysex(id: number, ...data: number[]): Uint8Array {
  return Uint8Array.of(START_SYSEX, id, ...data, END_SYSEX);
}

export function isSysex(message: Uint8Array, id: number): boolean {
  return message[0] === START_SYSEX && message[1] === id;
}

/** Firmata keeps the top bit of a byte for commands, so it sends a number as two septets, of seven bits each. */
export function septets(value: number): number[] {
  return [value & 0x7f, (value >> 7) & 0x7f];
}

export function joinSeptets(bytes: Uint8Array, place: number): number {
  return bytes[place] | (bytes[place + 1] << 7);
}

/** PingFirmata's answer. The echo's length is four bytes, the highest first. */
export function encodePingAnswer(pin: number, echoMicros: number): number[] {
  return [START_SYSEX, SYSEX.pingRead, ...[pin, 0, 0, echoMicros >> 8, echoMicros & 0xff].flatMap(septets), END_SYSEX];
}
