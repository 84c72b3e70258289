import {
  ANALOG_MESSAGE,
  commandOf,
  type DIGITAL_MESSAGE,
  isSysex,
  joinSeptets,
  PIN_MODE,
  REPORT_ANALOG,
  REPORT_DIGITAL,
  SET_DIGITAL_PIN,
  SET_PIN_MODE,
  START_SYSEX,
  SYSEX,
} from '../../protocol/firmata.ts';
import { I2cState } from './i2c-state.ts';
import { StripState } from './strip-state.ts';
import { type PinWrite, writeOf } from './write-queue.ts';

const DRIVEN_MODES: readonly number[] = [PIN_MODE.output, PIN_MODE.pwm, PIN_MODE.servo];

/** Whether this is a duty that needs a timer, as any does but 0 and 255. */
export function dimsBy(message: Uint8Array): boolean {
  return commandOf(message[0]) === ANALOG_MESSAGE && (joinSeptets(message, 1) & 0xff) % 255 !== 0;
}

/**
 * What johnny-five has asked of the board so far, as the fewest messages that would ask it again. A board forgets all
 * of it in a reset, and johnny-five's components never learn of one. Its size does not grow with time.
 */
export class PinState {
  readonly i2c = new I2cState();
  readonly strip = new StripState();
  /** The pin of the latest ping. From the first one on, the board's timer for echoes gives no PWM. */
  pingedPin?: number;

  /** By pin. A servo's config counts as its mode. */
  private readonly modes = new Map<number, Uint8Array>();
  private readonly values = new Map<number, Uint8Array>();
  /** The sampling interval and the I²C config, by their sysex id. */
  private readonly settings = new Map<number, Uint8Array>();
  /** Each message that has turned a report on, by its first byte. */
  private readonly reports = new Map<number, Uint8Array>();
  /** johnny-five's Proximity never pings again once a ping goes unanswered. */
  private readonly unansweredPings = new Map<number, Uint8Array>();

  record(write: PinWrite, burstId: number): void {
    const { message } = write;
    switch (commandOf(message[0])) {
      case SET_PIN_MODE:
        this.setMode(message[1], message);
        break;
      case SET_DIGITAL_PIN:
        this.values.set(message[1], message);
        break;
      case ANALOG_MESSAGE:
        this.values.set(message[0] & 0x0f, message);
        break;
      case REPORT_ANALOG:
      case REPORT_DIGITAL:
        if (message[1]) this.reports.set(message[0], message);
        else this.reports.delete(message[0]);
        break;
      case START_SYSEX:
        this.recordSysex(write, burstId);
    }
  }

  noteReport(report: Uint8Array): void {
    if (isSysex(report, SYSEX.i2cReply)) this.i2c.noteReply(report);
    if (isSysex(report, SYSEX.pingRead)) this.unansweredPings.delete(report[2]);
  }

  modeOf(pin: number): number | undefined {
    const message = this.modes.get(pin);
    return message && (message[0] === SET_PIN_MODE ? message[2] : PIN_MODE.servo);
  }

  /** Whether a timer is giving the pin PWM. */
  isDimmed(pin: number): boolean {
    const value = this.values.get(pin);
    return value !== undefined && this.modeOf(pin) === PIN_MODE.pwm && dimsBy(value);
  }

  pinsInMode(mode: number): number[] {
    return [...this.modes.keys()].filter((pin) => this.modeOf(pin) === mode);
  }

  /** The analog channels, or the digital ports, that are being reported. Lowest first. */
  reported(command: typeof ANALOG_MESSAGE | typeof DIGITAL_MESSAGE): number[] {
    const request = command === ANALOG_MESSAGE ? REPORT_ANALOG : REPORT_DIGITAL;
    const requests = [...this.reports.keys()].filter((byte) => commandOf(byte) === request);
    return requests.map((byte) => byte & 0x0f).sort((a, b) => a - b);
  }

  restoringWrites(): PinWrite[] {
    // A value follows its own mode at once, so that an output that should be high is low for microseconds at most.
    const pins = [...new Set([...this.modes.keys(), ...this.values.keys()])];
    const messages = [
      ...pins.flatMap((pin) => [this.modes.get(pin) ?? [], this.values.get(pin) ?? []].flat()),
      ...this.settings.values(),
      ...this.reports.values(),
      ...this.unansweredPings.values(),
      ...this.strip.restoringMessages(),
    ];
    return [...messages.map(writeOf), ...this.i2c.restoringWrites()];
  }

  /** Darkens a strip, and makes an input of each driven pin but those that are `kept`. */
  releasingMessages(kept: (pin: number) => boolean): Uint8Array[] {
    const driven = DRIVEN_MODES.flatMap((mode) => this.pinsInMode(mode)).filter((pin) => !kept(pin));
    return [
      ...this.strip.darkeningMessages(),
      ...driven.map((pin) => Uint8Array.of(SET_PIN_MODE, pin, PIN_MODE.input)),
    ];
  }

  private setMode(pin: number, message: Uint8Array): void {
    const before = this.modeOf(pin);
    this.modes.set(pin, message);
    if (this.modeOf(pin) !== before) this.values.delete(pin);
  }

  private recordSysex(write: PinWrite, burstId: number): void {
    const { message } = write;
    const [, id, pin] = message;
    if (id === SYSEX.servoConfig) this.setMode(pin, message);
    if (id === SYSEX.extendedAnalog) this.values.set(pin, message);
    // A board keeps an I²C pause through a later config that asks for none.
    const isNewConfig = id === SYSEX.i2cConfig && (!this.settings.has(id) || joinSeptets(message, 2) > 0);
    if (id === SYSEX.samplingInterval || isNewConfig) this.settings.set(id, message);
    if (id === SYSEX.pingRead) {
      this.unansweredPings.set(pin, message);
      this.pingedPin = pin;
    }
    if (id === SYSEX.i2cRequest) this.i2c.record(write, burstId);
    if (id === SYSEX.nodePixel) this.strip.record(message);
  }
}
