import type { Twin } from '../twin.ts';
import { ROOM, type SensorHandle, sensorTwin } from './i2c-sensors/sensor.ts';

// From the TMP102 datasheet. Its four registers each hold two bytes, and a temperature fills the top 12 bits.
const DEFAULT_ADDRESS = 0x48;
const STEPS_A_DEGREE = 16;
const TEMPERATURE_REGISTER = 0;
const POWER_UP_REGISTERS = [0, 0x60a0, 0x4b00, 0x5000];

export function tmp102(address: number): Twin<SensorHandle<{ celsius: number }>> {
  return sensorTwin(address, { celsius: ROOM.celsius }, (air) => {
    const registers = [...POWER_UP_REGISTERS];
    let pointer = TEMPERATURE_REGISTER;
    /** How many bytes of the present transfer have passed. */
    let place = 0;

    return {
      begin() {
        place = 0;
        registers[TEMPERATURE_REGISTER] = Math.round(air().celsius * STEPS_A_DEGREE) << 4;
      },
      // The first byte chooses a register, and the next two fill it, high byte first.
      write(byte) {
        if (place === 0) pointer = byte % registers.length;
        else if (place === 1) registers[pointer] = (byte << 8) | (registers[pointer] & 0xff);
        else registers[pointer] = (registers[pointer] & 0xff00) | byte;
        place++;
      },
      read: () => (registers[pointer] >> (place++ % 2 === 0 ? 8 : 0)) & 0xff,
    };
  });
}

/** A TMP102 thermometer on the I²C bus, as johnny-five's `Thermometer` reads it. It starts at 20 °C. */
export function thermometer(address = DEFAULT_ADDRESS): Twin<{ setCelsius(celsius: number): void }> {
  return (breadboard) => {
    const { set } = tmp102(address)(breadboard);
    return { setCelsius: (celsius) => set({ celsius }) };
  };
}
