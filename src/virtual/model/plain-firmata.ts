import {
  ANALOG_MESSAGE,
  commandOf,
  DIGITAL_MESSAGE,
  joinSeptets,
  PIN_MODE,
  REPORT_ANALOG,
  REPORT_DIGITAL,
  REPORT_VERSION,
  SET_DIGITAL_PIN,
  SET_PIN_MODE,
  START_SYSEX,
  SYSEX,
  septets,
} from '../../protocol/firmata.ts';
import type { I2c } from './i2c.ts';
import type { ModelledChip } from './modelled-chip.ts';
import type { Outbox } from './outbox.ts';
import { hasBit, type PinTable, withBit } from './pin-table.ts';

const VERSION = [2, 5];
/** Ends a pin's list of modes, and stands for "no analog channel". */
const NONE = 0x7f;
const DEFAULT_SAMPLING_MS = 19;

interface FirmataParts {
  readonly chip: ModelledChip;
  readonly pins: PinTable;
  readonly outbox: Outbox;
  /** Left out of a sketch that has no I²C. */
  readonly i2c?: I2c;
  readonly name: string;
}

/** What every Firmata sketch does: it answers queries, sets pins and reports inputs. */
export class PlainFirmata {
  samplingMs = DEFAULT_SAMPLING_MS;
  /** Whether analog values are sent at each sampling interval. A session turns this off, as its replies carry them. */
  samplesUnasked = true;
  private sampledMs = 0;
  private readonly sentLevels: number[] = [];

  constructor(private readonly sketch: FirmataParts) {}

  announce(): void {
    this.sendVersion();
    this.sendFirmware();
  }

  reset(): void {
    this.sketch.pins.reset();
    this.sketch.i2c?.reset();
    this.samplingMs = DEFAULT_SAMPLING_MS;
  }

  /** Sends the version straight down the line, even during a session. */
  sendVersion(): void {
    this.sketch.chip.send([REPORT_VERSION, ...VERSION]);
  }

  reportChanges(): void {
    const { pins } = this.sketch;
    for (let port = 0; pins.reportedPorts >> port !== 0; port++) {
      if (hasBit(pins.reportedPorts, port) && pins.readPort(port) !== this.sentLevels[port]) this.sendPort(port);
    }
  }

  /** A fresh analog message for each channel that is being reported. */
  analogReports(): number[] {
    const { pins } = this.sketch;
    const reports: number[] = [];
    for (let channel = 0; pins.reportedChannels >> channel !== 0; channel++) {
      if (!hasBit(pins.reportedChannels, channel)) continue;
      const reading = pins.readChannel(channel);
      reports.push(ANALOG_MESSAGE | channel, reading & 0x7f, reading >> 7);
    }
    return reports;
  }

  execute(message: Uint8Array): void {
    const { pins, outbox } = this.sketch;
    const { channelCount, portCount } = pins.capabilities;
    const command = commandOf(message[0]);
    const index = message[0] & 0x0f;
    if (command === START_SYSEX) this.executeSysex(message[1], message.subarray(2, -1));
    if (command === REPORT_VERSION) outbox.send([REPORT_VERSION, ...VERSION]);
    if (command === REPORT_ANALOG && index < channelCount) this.reportChannel(index, message[1] !== 0);
    if (command === REPORT_DIGITAL && index < portCount) this.reportPort(index, message[1] !== 0);
    if (command === ANALOG_MESSAGE) pins.writeAnalog(index, joinSeptets(message, 1));
    if (command === SET_PIN_MODE) pins.requestMode(message[1], message[2]);
    if (command === SET_DIGITAL_PIN) pins.write(message[1], message[2] !== 0);
    if (command === DIGITAL_MESSAGE) {
      for (let bit = 0; bit < 8; bit++) pins.write(8 * index + bit, hasBit(joinSeptets(message, 1), bit), true);
    }
    if (!outbox.isQueued) this.reportChanges();
    this.planSample();
  }

  private executeSysex(id: number, data: Uint8Array): void {
    const { pins, outbox, i2c } = this.sketch;
    const [pin] = data;
    if (!outbox.isQueued) this.describeBoard(id);
    if (id === SYSEX.pinStateQuery && pins.capabilities.isDigital(pin)) {
      outbox.sendSysex(SYSEX.pinStateResponse, [pin, pins.modes[pin], ...septets(pins.states[pin])]);
    }
    if (id === SYSEX.samplingInterval && data.length >= 2) this.samplingMs = Math.max(1, joinSeptets(data, 0));
    if (id === SYSEX.extendedAnalog && data.length >= 2) pins.writeAnalog(pin, joinSeptets(data, 1));
    if (id === SYSEX.servoConfig && data.length >= 5) pins.attachServo(pin, joinSeptets(data, 1), joinSeptets(data, 3));
    if (id === SYSEX.i2cConfig) i2c?.configure(data);
    if (id === SYSEX.i2cRequest) i2c?.executePlain(data);
  }

  /** The queries whose answers never change. */
  private describeBoard(id: number): void {
    const { pins, outbox } = this.sketch;
    const { capabilities } = pins;
    if (id === SYSEX.reportFirmware) this.sendFirmware();
    if (id === SYSEX.capabilityQuery) {
      outbox.sendSysex(
        SYSEX.capabilityResponse,
        capabilities.modes.flatMap((modes) => [...modes.flat(), NONE]),
      );
    }
    if (id === SYSEX.analogMappingQuery) {
      outbox.sendSysex(
        SYSEX.analogMappingResponse,
        capabilities.modes.map((_, pin) => capabilities.channelOf(pin) ?? NONE),
      );
    }
  }

  private sendFirmware(): void {
    const { outbox, name } = this.sketch;
    outbox.sendSysex(SYSEX.reportFirmware, [...VERSION, ...[...Buffer.from(name)].flatMap(septets)]);
  }

  private reportPort(port: number, on: boolean): void {
    const { pins } = this.sketch;
    pins.reportedPorts = withBit(pins.reportedPorts, port, on);
    if (on) this.sendPort(port);
  }

  /** A change that finds the report queue full is sent once there is room, if it still stands. */
  private sendPort(port: number): void {
    const levels = this.sketch.pins.readPort(port);
    if (this.sketch.outbox.send([DIGITAL_MESSAGE | port, ...septets(levels)])) this.sentLevels[port] = levels;
  }

  private reportChannel(channel: number, on: boolean): void {
    const { chip, pins } = this.sketch;
    const pin = pins.capabilities.pinOf(channel);
    if (on && pin < pins.capabilities.pinCount && !pins.requestMode(pin, PIN_MODE.analog)) return;
    pins.reportedChannels = withBit(pins.reportedChannels, channel, on);
    if (on && this.samplesUnasked) chip.send([ANALOG_MESSAGE | channel, ...septets(pins.readChannel(channel))]);
  }

  /**
   * Schedules the next sample. A real sketch's sampling timer also runs while there is nothing to report. The model
   * skips those idle beats, and works out here when the next one would have come.
   */
  private planSample(): void {
    const { chip, pins, i2c } = this.sketch;
    if (!this.samplesUnasked || (pins.reportedChannels === 0 && !i2c?.continuousCount)) return;
    const beats = Math.max(1, Math.ceil((chip.nowMs - this.sampledMs) / this.samplingMs));
    chip.tasks.set(this.sample, this.sampledMs + beats * this.samplingMs);
  }

  private readonly sample = (): void => {
    if (!this.samplesUnasked) return;
    const { chip, i2c } = this.sketch;
    const reports = this.analogReports();
    for (let place = 0; place < reports.length; place += 3) chip.send(reports.slice(place, place + 3));
    this.sampledMs = chip.nowMs;
    i2c?.startRound();
    i2c?.runPlain();
    // A sketch cannot sample faster than the serial line carries the samples away.
    this.sampledMs = Math.max(this.sampledMs, chip.sentMs - this.samplingMs);
    this.planSample();
  };
}
