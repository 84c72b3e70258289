// What the twins of the I²C sensors share.
import { clamp } from '../../../core/grid.ts';
import type { I2cDevice, Twin } from '../../twin.ts';

export interface SensorHandle<State> {
  /** What the sensor is exposed to. */
  state(): State;
  set(change: Partial<State>): void;
}

/** `humidity` is in percent, and `pressure` in kilopascals, as johnny-five gives them. */
export interface Air {
  readonly celsius: number;
  readonly humidity: number;
  readonly pressure: number;
}

export const ROOM: Air = { celsius: 20, humidity: 50, pressure: 101.325 };

/** Makes the twin of a sensor. `powerUp` gives its chip as it starts, and is called again after each loss of power. */
export function sensorTwin<State extends object>(
  address: number,
  first: State,
  powerUp: (state: () => State) => I2cDevice,
): Twin<SensorHandle<State>> {
  return (breadboard) => {
    let state = first;
    let chip = powerUp(() => state);
    breadboard.joinI2c(address, {
      acknowledges: (atMs, direction) => chip.acknowledges?.(atMs, direction) ?? true,
      begin: (atMs, direction) => chip.begin?.(atMs, direction),
      write: (byte, atMs) => chip.write(byte, atMs),
      read: (atMs) => chip.read(atMs),
      holdsClockUntilMs: () => chip.holdsClockUntilMs?.() ?? 0,
    });
    breadboard.onPowerLoss(() => {
      chip = powerUp(() => state);
    });
    return {
      state: () => state,
      set: (change) =>
        breadboard.touch(() => {
          state = { ...state, ...change };
        }),
    };
  };
}

/** A whole number as so many bytes, the highest first. A negative one is in two's complement. */
export function bytesOf(value: number, count: number): number[] {
  return Array.from({ length: count }, (_, place) => (value >> (8 * (count - 1 - place))) & 0xff);
}

/** A share of the full scale as two bytes, and then their CRC-8 with the polynomial 0x31, as humidity sensors send. */
export function checkedWord(share: number, firstCrc: number, trim = (word: number) => word): number[] {
  const bytes = bytesOf(trim(clamp(Math.round(share * 0xffff), 0, 0xffff)), 2);
  let crc = firstCrc;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x80 ? 0x31 : 0)) & 0xff;
  }
  return [...bytes, crc];
}
