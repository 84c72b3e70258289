/** The board ends a session in which no intact request has arrived for this long. */
export const WATCHDOG_MS = 2000;
/** The shorter watchdog time that applies from `start` or `open` until the host sends `confirm`. */
export const PROBATION_MS = 300;

/** The time between pings that the HC-SR04 datasheet asks for. Protocol 1 always pings at this interval. */
export const PING_INTERVAL_MS = 60;
/** The pace of quick ranging. docs/protocol.md says when each applies. */
export const QUICK_PING = {
  /** The least time from one trigger to the next, while the readings are steady. */
  steadyMs: 20,
  /** The rest that the sensor gets after its echo pin falls. */
  restMs: 2,
  /** A reading that is suddenly nearer starts a burst of this many readings, itself included. */
  burstReadings: 4,
  /** The pause after a burst's last trigger. It is long enough for the sound to return from a wall 8 m away. */
  settleMs: 50,
  /** After an early trigger, the echo pin may take at least this much longer to rise than it last did. */
  riseMarginMs: 5,
  /** A sensor whose echo pin takes this long to rise gets no bursts, and the pause after every ping. */
  lateHoldOffMs: 4,
} as const;
/** How long a sensor may take to raise its echo pin. The slowest that we know of takes 42 ms. */
export const HOLD_OFF_LIMIT_MS = 50;
/** An echo that lasts longer than this counts as none. */
export const ECHO_LIMIT_MS = 30;
/** The time that sound takes to go 1 cm and come back, by the HC-SR04 datasheet. */
export const ECHO_MICROS_PER_CM = 58;

/** How long an I²C device may stretch the clock, or stay busy with a command. */
export const I2C_PATIENCE_MS = 120;
/** The longest pause between naming an I²C register and reading it. Firmata's 14 bits can ask for no more. */
export const LONGEST_I2C_PAUSE_MS = 16;

/** The range of the buzzer's pitch. Timer2 cannot make a lower one, and few people can hear a higher one. */
export const MIN_HERTZ = 31;
export const MAX_HERTZ = 16_000;

/** How long bytes take on the serial line. Each is ten bits: a start bit, eight data bits and a stop bit. */
export function wireMs(byteCount: number, baudRate: number): number {
  return (byteCount * 10_000) / baudRate;
}

/** How long our firmware takes to send a frame to the LEDs. It cannot receive during that time. */
export function showMs(ledCount: number, bytesPerLed = 3): number {
  return ledCount * bytesPerLed * 0.0105;
}
