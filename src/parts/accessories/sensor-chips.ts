// The sensors on the I²C bus that have twins, by johnny-five's names for their controllers.
import type { PartStates } from '../../core/part-state.ts';
import type { Twin } from '../twin.ts';
import { htu21d, sht31, si7020 } from './i2c-sensors/humidity-sensors.ts';
import { mpu6050 } from './i2c-sensors/mpu6050.ts';
import { bme280, bmp180 } from './i2c-sensors/pressure-sensors.ts';
import type { SensorHandle } from './i2c-sensors/sensor.ts';
import type { PartTwin } from './readout.ts';
import { tmp102 } from './thermometer-twin.ts';

function airSensor<State extends PartStates['thermometer']>(chip: (address: number) => Twin<SensorHandle<State>>) {
  return (address: number): PartTwin<'thermometer'> =>
    (breadboard) => {
      const { state, set } = chip(address)(breadboard);
      return { kind: 'thermometer', state, set: (next) => set(next as State) };
    };
}

function imu(address: number): PartTwin<'imu'> {
  return (breadboard) => {
    const { state, set } = mpu6050(address)(breadboard);
    return { kind: 'imu', state: () => ({ acceleration: state().acceleration, rotation: state().rotation }), set };
  };
}

export const SENSOR_CHIPS = {
  SHT31D: { address: 0x44, twin: airSensor(sht31) },
  HTU21D: { address: 0x40, twin: airSensor(htu21d) },
  SI7020: { address: 0x40, twin: airSensor(si7020) },
  BMP180: { address: 0x77, twin: airSensor(bmp180) },
  BME280: { address: 0x77, twin: airSensor(bme280) },
  MPU6050: { address: 0x68, twin: imu },
  TMP102: { address: 0x48, twin: airSensor(tmp102) },
};
