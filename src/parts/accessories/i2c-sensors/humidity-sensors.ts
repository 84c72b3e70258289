// The SHT31, the HTU21D and the Si7020, which take commands and have no registers. Each is as slow as its datasheet
// allows. While it resets or measures it gives a NACK, or stretches the clock if the command asked for that.
import type { I2cDevice, I2cDirection, Twin } from '../../twin.ts';
import { type Air, checkedWord, ROOM, type SensorHandle, sensorTwin } from './sensor.ts';

type HumidAir = Omit<Air, 'pressure'>;

interface Command {
  readonly busyMs: number;
  /** The chip answers a read at once, and holds the clock until the result is ready ("hold master"). */
  readonly stretches?: boolean;
  readonly result?: () => number[];
}

/** A chip's commands, each with its code. */
type Commands = readonly (readonly [code: number, command: Command])[];

const HUMID_ROOM: HumidAir = { celsius: ROOM.celsius, humidity: ROOM.humidity };

class CommandChip implements I2cDevice {
  private command: Command = { busyMs: 0 };
  private written: number[] = [];
  /** A result can be read only once. */
  private result: number[] = [];
  private sending: number[] = [];
  private readyMs = 0;

  constructor(
    private readonly commandBytes: number,
    private readonly commands: Commands,
  ) {}

  acknowledges(atMs: number, direction: I2cDirection): boolean {
    if (direction === 'write') return atMs >= this.readyMs;
    return this.result.length > 0 && (atMs >= this.readyMs || this.command.stretches === true);
  }

  begin(_atMs: number, direction: I2cDirection): void {
    this.written = [];
    this.sending = direction === 'read' ? this.result.splice(0) : [];
  }

  write(byte: number, atMs: number): void {
    if (this.written.push(byte) !== this.commandBytes) return;
    const wanted = this.written.reduce((code, each) => (code << 8) | each);
    this.command = this.commands.find(([code]) => code === wanted)?.[1] ?? { busyMs: 0 };
    this.readyMs = atMs + this.command.busyMs;
    this.result = this.command.result?.() ?? [];
  }

  read(): number {
    return this.sending.shift() ?? 0xff;
  }

  holdsClockUntilMs(): number {
    return this.sending.length > 0 ? this.readyMs : 0;
  }
}

/** Sensirion's SHT31, with its single measurements at each of three repeatabilities. */
export function sht31(address = 0x44): Twin<SensorHandle<HumidAir>> {
  return sensorTwin(address, HUMID_ROOM, (air) => {
    const result = (): number[] =>
      [(air().celsius + 45) / 175, air().humidity / 100].flatMap((share) => checkedWord(share, 0xff));
    return new CommandChip(2, [
      [0x30a2, { busyMs: 1 }],
      [0x2400, { busyMs: 15, result }],
      [0x240b, { busyMs: 6, result }],
      [0x2416, { busyMs: 4, result }],
      [0x2c06, { busyMs: 15, result, stretches: true }],
      [0x2c0d, { busyMs: 6, result, stretches: true }],
      [0x2c10, { busyMs: 4, result, stretches: true }],
    ]);
  });
}

const RESET_MS = 15;

/** The two lowest bits of a result are its status, in which 2 means humidity. */
const temperatureWord = (celsius: number): number[] => checkedWord((celsius + 46.85) / 175.72, 0, (word) => word & ~3);
const humidityWord = (percent: number): number[] => checkedWord((percent + 6) / 125, 0, (word) => (word & ~3) | 2);

/** The commands that the HTU21D and the Si7020 share. */
function commandsOf(temperature: Command, humidity: Command): Commands {
  return [
    [0xe3, { ...temperature, stretches: true }],
    [0xe5, { ...humidity, stretches: true }],
    [0xf3, temperature],
    [0xf5, humidity],
    [0xfe, { busyMs: RESET_MS }],
  ];
}

/** TE's HTU21D. Sensirion's SHT21 is the same chip to a script, but takes up to 85 ms over a temperature. */
export function htu21d(address = 0x40, temperatureMs = 50): Twin<SensorHandle<HumidAir>> {
  return sensorTwin(address, HUMID_ROOM, (air) => {
    const temperature = { busyMs: temperatureMs, result: () => temperatureWord(air().celsius) };
    return new CommandChip(1, commandsOf(temperature, { busyMs: 16, result: () => humidityWord(air().humidity) }));
  });
}

/** Silicon Labs' Si7020. It takes the temperature along with each humidity, and command E0 gives that at once. */
export function si7020(address = 0x40): Twin<SensorHandle<HumidAir>> {
  return sensorTwin(address, HUMID_ROOM, (air) => {
    let lastTemperature = [0, 0];
    const measureBoth = (): number[] => {
      lastTemperature = temperatureWord(air().celsius).slice(0, 2);
      return humidityWord(air().humidity);
    };
    const temperature = { busyMs: 10.8, result: () => temperatureWord(air().celsius) };
    return new CommandChip(1, [
      ...commandsOf(temperature, { busyMs: 22.8, result: measureBoth }),
      [0xe0, { busyMs: 0, result: () => [...lastTemperature] }],
    ]);
  });
}
