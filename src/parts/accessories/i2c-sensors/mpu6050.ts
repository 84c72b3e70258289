// InvenSense's MPU-6050, from its register map. It powers up asleep, and reads as zeros until it is woken.
import { clamp } from '../../../core/grid.ts';
import type { Twin } from '../../twin.ts';
import { registerChip } from '../register-bank.ts';
import { bytesOf, ROOM, type SensorHandle, sensorTwin } from './sensor.ts';

type Axes = Readonly<Record<'x' | 'y' | 'z', number>>;

/** `acceleration` is in g, and `rotation` in degrees a second. */
interface Motion {
  readonly acceleration: Axes;
  readonly rotation: Axes;
  readonly celsius: number;
}

const REGISTER = { gyroRange: 0x1b, accelerometerRange: 0x1c, results: 0x3b, power: 0x6b, whoAmI: 0x75 };
const [DEVICE_RESET, SLEEP] = [0x80, 0x40];
const CHIP_ID = 0x68;
/** The gyroscope's start-up time. */
const WAKING_MS = 30;
/** At the finest range. Each coarser one halves these. */
const [STEPS_A_G, STEPS_A_DEGREE] = [16_384, 131];

/**
 * The gyroscope's noise, in steps, which is about the datasheet's 0.05 degrees a second. It is the same in every run.
 * With none, johnny-five's IMU would never start, since it waits for each of its sensors to change.
 */
const GYRO_NOISE = [0, 0, 6];

const LYING_FLAT: Motion = {
  acceleration: { x: 0, y: 0, z: 1 },
  rotation: { x: 0, y: 0, z: 0 },
  celsius: ROOM.celsius,
};

function stepsOf({ x, y, z }: Axes, finestSteps: number, rangeRegister: number): number[] {
  return [x, y, z].map((value) => (value * finestSteps) / 2 ** ((rangeRegister >> 3) & 3));
}

export function mpu6050(address = 0x68): Twin<SensorHandle<Motion>> {
  return sensorTwin(address, LYING_FLAT, (motion) => {
    const registers = new Uint8Array(256);
    let awakeMs = Number.POSITIVE_INFINITY;
    let samples = 0;

    function reset(): void {
      registers.fill(0);
      registers[REGISTER.power] = SLEEP;
      registers[REGISTER.whoAmI] = CHIP_ID;
    }

    reset();
    return registerChip(registers, {
      refresh(atMs) {
        if (atMs < awakeMs) return;
        const { acceleration, rotation, celsius } = motion();
        const noise = GYRO_NOISE[samples++ % GYRO_NOISE.length];
        const results = [
          ...stepsOf(acceleration, STEPS_A_G, registers[REGISTER.accelerometerRange]),
          340 * (celsius - 36.53),
          ...stepsOf(rotation, STEPS_A_DEGREE, registers[REGISTER.gyroRange]).map((steps) => steps + noise),
        ];
        const bytes = results.flatMap((steps) => bytesOf(clamp(Math.round(steps), -32_768, 32_767), 2));
        registers.set(bytes, REGISTER.results);
      },
      afterWrite(_registers, register, atMs) {
        if (register !== REGISTER.power) return;
        if (registers[register] & DEVICE_RESET) reset();
        awakeMs = registers[register] & SLEEP ? Number.POSITIVE_INFINITY : Math.min(awakeMs, atMs + WAKING_MS);
      },
    });
  });
}
