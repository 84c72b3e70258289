// What each firmware can do. The handshake looks the board up here, and the rest of the host asks for a capability,
// never for a protocol's number or a firmware's name.

/** A Firmata that is not ours, such as StandardFirmata. */
export const PLAIN_FIRMATA = {
  /** johnny-five may use the pins that the rig leaves free. */
  sparePins: true,
  /** It takes the messages of node-pixel's Strip. */
  nodePixel: false,
  /** It takes our requests, which have checksums, carry packed frames and allow a faster baud rate. */
  sessions: false,
  /** It times the echoes of the rig's distance sensor. */
  ranging: false,
  /** It pings as soon as the sensor is free, and not just each 60 ms. */
  quickRanging: false,
  /** It holds a pitch on the rig's buzzer. */
  tone: false,
  /** It can rest a buzzer's pin high, as a module that sounds on a low pin needs. */
  activeLowBuzzer: false,
  /** It drives LEDs of four bytes. */
  rgbw: false,
  /** It reads a Nano's A6 and A7, though it does not list them, as one image serves the Uno too. */
  unlistedChannels: false,
  /** It counts the bytes of johnny-five's writes, so one that is sent again is still carried out once. */
  countsWrites: false,
  /** It keeps that count when its watchdog ends a session, and can change its baud rate within one. */
  resumes: false,
  /** It takes a Strip's pixels in runs. */
  pixelRuns: false,
  /** It holds a pitch on any pin, for johnny-five's Piezo. */
  notes: false,
  /** It clocks whole bytes out on two pins. */
  shiftOut: false,
  /** It answers johnny-five's pings between those of the rig's own sensor. */
  sharedRanging: false,
  /** It drives servos on any pin, unless it also drives a WS2812 matrix. */
  sequencedServos: false,
  /** It waits for an I²C device that is busy, and answers every read. */
  slowI2c: false,
};

export type Capabilities = Readonly<typeof PLAIN_FIRMATA>;

export const NODE_PIXEL_FIRMATA: Capabilities = { ...PLAIN_FIRMATA, nodePixel: true };

const PROTOCOL_1: Capabilities = { ...NODE_PIXEL_FIRMATA, sparePins: false, sessions: true, ranging: true, tone: true };

const PROTOCOL_2: Capabilities = {
  ...PROTOCOL_1,
  sparePins: true,
  quickRanging: true,
  activeLowBuzzer: true,
  rgbw: true,
  unlistedChannels: true,
  countsWrites: true,
};

/** Our firmware's capabilities in each protocol, from protocol 1 on. */
export const PROTOCOLS: readonly Capabilities[] = [PROTOCOL_1, PROTOCOL_2];

/** What our firmware may have beyond its protocol. Its `hello` has one bit for each, in this order. */
export const FEATURES = [
  'resumes',
  'pixelRuns',
  'notes',
  'shiftOut',
  'sharedRanging',
  'sequencedServos',
  'slowI2c',
] as const satisfies readonly (keyof Capabilities)[];
export type Feature = (typeof FEATURES)[number];
