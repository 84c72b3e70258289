// Bosch's BMP180 and BME280. Neither gives a NACK or stretches the clock: a read that comes too soon gets old or empty
// registers. Each chip has its own calibration, and these twins' make the datasheets' formulas easy to invert.
import type { Twin } from '../../twin.ts';
import { registerChip } from '../register-bank.ts';
import { type Air, bytesOf, ROOM, type SensorHandle, sensorTwin } from './sensor.ts';

const [CHIP_ID, RESET, CONTROL] = [0xd0, 0xe0, 0xf4];
const RESET_CODE = 0xb6;

const BMP180 = {
  id: 0x55,
  calibrationRegister: 0xaa,
  resultRegister: 0xf6,
  measureTemperature: 0x2e,
  temperatureMs: 4.5,
  /** For each oversampling setting. */
  pressureMs: [4.5, 7.5, 13.5, 25.5],
  /** AC1 to AC6, B1, B2, MB, MC and MD. The terms that are 1 are too small to count, and none may be 0. */
  calibration: [1, 1, 1, 32_768, 32_768, 10_000, 1, 1, 1, 1, 8192],
};

/** The reading from which the BMP180 datasheet's formula, with that calibration, gives this pressure. */
function bmp180Pressure(pascals: number, oversampling: number): number {
  const correction = ((pascals / 256) ** 2 * 3038 - 7357 * pascals) / 2 ** 20 + 3791 / 16;
  return Math.round((((pascals - correction) * 32_768) / 100_000 + 1) * 2 ** oversampling);
}

export function bmp180(address = 0x77): Twin<SensorHandle<Omit<Air, 'humidity'>>> {
  return sensorTwin(address, { celsius: ROOM.celsius, pressure: ROOM.pressure }, (air) => {
    const registers = new Uint8Array(256);
    registers[CHIP_ID] = BMP180.id;
    registers[BMP180.resultRegister] = 0x80;
    registers.set(
      BMP180.calibration.flatMap((word) => bytesOf(word, 2)),
      BMP180.calibrationRegister,
    );
    let conversion: { readonly endMs: number; readonly result: number[] } | undefined;
    return registerChip(registers, {
      refresh(atMs) {
        if (conversion && atMs >= conversion.endMs) registers.set(conversion.result, BMP180.resultRegister);
      },
      afterWrite(_registers, register, atMs) {
        const byte = registers[register];
        if (register !== CONTROL) return;
        const oversampling = byte >> 6;
        const { celsius, pressure } = air();
        conversion =
          byte === BMP180.measureTemperature
            ? { endMs: atMs + BMP180.temperatureMs, result: bytesOf(10_000 + Math.round(160 * celsius), 2) }
            : {
                endMs: atMs + BMP180.pressureMs[oversampling],
                result: bytesOf(bmp180Pressure(1000 * pressure, oversampling) << (8 - oversampling), 3),
              };
      },
    });
  });
}

const BME280 = {
  id: 0x60,
  humidityControl: 0xf2,
  status: 0xf3,
  resultRegister: 0xf7,
  /** The results after a reset, and of a measurement that is switched off. */
  noResults: [0x80, 0, 0, 0x80, 0, 0, 0x80, 0],
  /**
   * After a reset the chip copies its calibration into its registers. The datasheet allows 2 ms for starting, but
   * johnny-five's driver reads real chips rightly with the 1.5 ms that one message takes at 57,600 baud.
   */
  copyingMs: 1.4,
  /** By register: T1, T2, P1 and H2, low byte first. With the other terms at 0, the formulas are straight lines. */
  calibration: [
    [0x88, 27_000],
    [0x8a, 25_600],
    [0x8e, 37_500],
    [0xe1, 256],
  ],
};

function bme280Results({ celsius, humidity, pressure }: Air): number[] {
  const rawPressure = 2 ** 20 - Math.round(6000 * pressure);
  const rawTemperature = 16 * 27_000 + Math.round((5120 * 16_384 * celsius) / 25_600);
  return [
    ...bytesOf(rawPressure << 4, 3),
    ...bytesOf(rawTemperature << 4, 3),
    ...bytesOf(Math.round(256 * humidity), 2),
  ];
}

/** The longest that a measurement takes, by the BME280 datasheet. Each setting doubles the samples, up to 16. */
function bme280MeasuringMs(control: number, humidityControl: number): number {
  const samples = [control >> 5, control >> 2, humidityControl].map((bits) => Math.min(16, (1 << (bits & 7)) >> 1));
  return 2.4 + 2.3 * samples.reduce((sum, count) => sum + count);
}

export function bme280(address = 0x77): Twin<SensorHandle<Air>> {
  return sensorTwin(address, ROOM, (air) => {
    const registers = new Uint8Array(256);
    let copiedMs = 0;
    let measuredMs = 0;

    function reset(): void {
      registers.fill(0).set(BME280.noResults, BME280.resultRegister);
      registers[CHIP_ID] = BME280.id;
      measuredMs = Number.POSITIVE_INFINITY;
    }

    reset();
    return registerChip(registers, {
      refresh(atMs) {
        registers[BME280.status] = Number(atMs < copiedMs);
        for (const [register, word] of atMs < copiedMs ? [] : BME280.calibration) {
          registers.set(bytesOf(word, 2).reverse(), register);
        }
        if (atMs < measuredMs) return;
        registers.set(bme280Results(air()), BME280.resultRegister);
        // Mode 3 goes on measuring, and the others measure once.
        if ((registers[CONTROL] & 3) !== 3) measuredMs = Number.POSITIVE_INFINITY;
      },
      afterWrite(_registers, register, atMs) {
        const byte = registers[register];
        if (register === RESET && byte === RESET_CODE) {
          reset();
          copiedMs = atMs + BME280.copyingMs;
        }
        if (register !== CONTROL) return;
        const isAsleep = (byte & 3) === 0;
        measuredMs =
          atMs + (isAsleep ? Number.POSITIVE_INFINITY : bme280MeasuringMs(byte, registers[BME280.humidityControl]));
      },
    });
  });
}
