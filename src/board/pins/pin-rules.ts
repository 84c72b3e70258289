// The rules for what a script may do with johnny-five while the rig is open. The board would refuse the same things,
// but only later and with just a code. Checking them here makes the script's own call throw, with a cause and a remedy.
import { InputError } from '../../core/errors.ts';
import { hexByte } from '../../core/number-text.ts';
import { listOf } from '../../core/text.ts';
import { pinsInUse } from '../../parts/kinds.ts';
import type { Capabilities } from '../../protocol/capabilities.ts';
import { PIN_MODE, START_SYSEX, SYSEX, SYSTEM_RESET } from '../../protocol/firmata.ts';
import { STRIP_COMMAND, stripsIn } from '../../protocol/pixel-run.ts';
import type { Refusal } from '../../protocol/refusals.ts';
import { NO_PIN } from '../../protocol/requests.ts';
import {
  CONTINUOUS_READ_BYTES,
  SERVO_TABLE_BYTES,
  type SessionSetup,
  sessionMemory,
  stripBytes,
  TIMER1_PINS,
  TIMER2_PINS,
  timerTakenFor,
} from '../../protocol/setup.ts';
import { pinNameOn, profileOf } from '../../rig/profiles/profiles.ts';
import type { Rig } from '../../rig/rig.ts';
import { I2C_ACTION, I2C_REQUEST_BYTES, i2cActionOf, i2cDataOf } from './i2c-state.ts';
import { refuseLeftOut } from './left-out.ts';
import { dimsBy, type PinState } from './pin-state.ts';

/** The firmware that johnny-five is talking to. */
export interface PinFirmware {
  /** For each pin, the modes that the board gave it. */
  readonly modes: readonly (readonly number[])[];
  readonly can: Capabilities;
  /** The session's set-up. Left out for a firmware that has no sessions. */
  readonly setup?: SessionSetup;
  /** The rig's own matrix is drawn through node-pixel, which allows a board one Strip. */
  readonly stripTaken: boolean;
}

const MODE_NAMES: Readonly<Partial<Record<number, string>>> = {
  [PIN_MODE.input]: 'be an input',
  [PIN_MODE.pullUp]: 'be an input',
  [PIN_MODE.output]: 'be an output',
  [PIN_MODE.analog]: 'be read as an analog input',
  [PIN_MODE.pwm]: 'give PWM',
  [PIN_MODE.servo]: 'drive a servo',
  [PIN_MODE.i2c]: 'carry I²C',
  [PIN_MODE.pingRead]: 'time an echo',
};

/** The sysex messages that our firmware carries out in a session. */
const SESSION_SYSEX: readonly number[] = [
  SYSEX.nodePixel,
  SYSEX.pinStateQuery,
  SYSEX.extendedAnalog,
  SYSEX.servoConfig,
  SYSEX.pingRead,
  SYSEX.i2cRequest,
  SYSEX.i2cConfig,
  SYSEX.samplingInterval,
  SYSEX.note,
  SYSEX.shiftOut,
];
const EARLIER_FIRMWARE = ' on this earlier pixelrig firmware';
const FLASH = 'Run `pixelrig flash` to update it.';
const LONGEST_I2C_WRITE = 32;
/** With fewer free pins than an RGB LED needs, a refusal also says how to free some. */
const ENOUGH_PINS = 3;

const actionOf = (mode = -1): string => MODE_NAMES[mode] ?? `take Firmata's mode ${mode}`;

export class PinRules {
  /** For each of the rig's own pins, its key in the rig file. */
  private readonly rigKeys: ReadonlyMap<number, { readonly key: string; readonly bus?: 'i2c' }>;

  constructor(
    private readonly rig: Rig,
    private readonly firmware: PinFirmware,
    private readonly state: PinState,
  ) {
    this.rigKeys = new Map(pinsInUse(rig).map(({ pin, keys, bus }) => [pin, { key: keys.join('.'), bus }]));
  }

  belongsToRig(pin: number): boolean {
    return this.rigKeys.has(pin);
  }

  /** Whether a ping on this pin is meant for the rig's own sensor, whose readings then answer it. */
  isRigSensor(pin: number): boolean {
    const { setup } = this.firmware;
    return pin !== NO_PIN && (pin === setup?.triggerPin || pin === setup?.echoPin);
  }

  /** Why the board cannot hold a Piezo's pitch now, as the end of a sentence and a remedy. Undefined if it can. */
  noteObstacle(): string | undefined {
    if (!this.firmware.can.notes)
      return "the board's firmware plays no notes. On an Uno or a Nano, run `pixelrig flash`.";
    const dimmed = TIMER2_PINS.find((pin) => this.state.isDimmed(pin));
    return dimmed === undefined
      ? undefined
      : `PWM on ${this.name(dimmed)} has the timer that it needs. Dim on another pin.`;
  }

  /**
   * johnny-five's Led takes PWM wherever a pin has it, so a free pin whose timer is taken must not list it.
   * One of the rig's own pins does, so that a Led which is refused there is offered pins that can dim it.
   */
  modesOf(pin: number): number[] {
    const isListed = (mode: number): boolean =>
      mode !== PIN_MODE.pwm || this.belongsToRig(pin) || this.obstacleTo(pin, mode) === undefined;
    return (this.firmware.modes[pin] ?? []).filter(isListed);
  }

  checkPin(pin: number, mode?: number): void {
    this.checkSparePins();
    refuseLeftOut(this.firmware.modes, { mode });
    if (!this.firmware.modes[pin]?.length) {
      const cause = this.firmware.modes[pin] ? `${this.name(pin)} carries the USB link` : `The board has no pin ${pin}`;
      throw new InputError(`${cause}.`, this.suggestPins(mode));
    }
    if (mode === PIN_MODE.pingRead && this.isRigSensor(pin)) return;
    const use = this.rigKeys.get(pin);
    if (use && !(use.bus === 'i2c' && mode === PIN_MODE.i2c)) {
      throw new InputError(`${this.name(pin)} is in use: it is the rig's ${use.key}.`, this.suggestPins(mode));
    }
    const obstacle = mode === undefined ? undefined : this.obstacleTo(pin, mode);
    if (obstacle !== undefined) {
      const remedy = obstacle === EARLIER_FIRMWARE ? FLASH : this.suggestPins(mode);
      throw new InputError(`${this.name(pin)} cannot ${actionOf(mode)}${obstacle}.`, remedy);
    }
    if (mode === PIN_MODE.servo && !TIMER1_PINS.includes(pin) && this.servoRoom() === 0) {
      this.checkRoom(`A servo on ${this.name(pin)}`, SERVO_TABLE_BYTES + this.stripRoom());
    }
  }

  /** For the messages that `checkPin` has not seen, as they name no one pin or do not come through firmata-io. */
  checkMessage(message: Uint8Array): void {
    this.checkSparePins();
    if (message[0] === SYSTEM_RESET) {
      throw new InputError("A system reset would undo the rig's own pins.", 'Use `await rig.close()` instead.');
    }
    // A servo or a distance sensor may have taken the timer since the pin was given its mode.
    const pin = message[0] & 0x0f;
    if (dimsBy(message) && this.state.modeOf(pin) === PIN_MODE.pwm) this.checkPin(pin, PIN_MODE.pwm);
    if (message[0] !== START_SYSEX) return;
    const [, id, command] = message;
    if (this.firmware.setup && !SESSION_SYSEX.includes(id)) {
      refuseLeftOut(this.firmware.modes, { sysex: id });
      throw new InputError(
        `The pixelrig firmware does not take Firmata's sysex message ${hexByte(id)} while the rig is open.`,
        'Upload the Firmata that this part needs, with the Arduino IDE.',
      );
    }
    if (id === SYSEX.i2cConfig) this.checkI2cPins();
    if (id === SYSEX.i2cRequest) this.checkI2cRequest(message);
    if (id === SYSEX.nodePixel && command === STRIP_COMMAND.config) this.checkStrips(message);
  }

  /** Words a refusal from the board. These are the things that only it can know, such as that no I²C device answers. */
  describe({ reason, subject }: Refusal): string {
    if (reason !== 'i2cNoAnswer') return `The board refused a message for pin or address ${subject} (${reason}).`;
    const { sda, scl } = profileOf(this.rig).i2c;
    const isImpatient = this.firmware.can.sessions && !this.firmware.can.slowI2c;
    const update = isImpatient ? ` This earlier firmware also gives up on a part that is only busy. ${FLASH}` : '';
    return `Nothing answers at I²C address ${hexByte(subject)}. Check the part's address, its power, and its wires to ${this.name(sda)} (SDA) and ${this.name(scl)} (SCL).${update}`;
  }

  private name(pin: number): string {
    return pinNameOn(this.rig, pin);
  }

  private checkSparePins(): void {
    if (this.firmware.can.sparePins) return;
    throw new InputError(
      "The board has an earlier pixelrig firmware, on which johnny-five cannot use pins beside the rig's.",
      FLASH,
    );
  }

  /** Why the pin cannot take the mode, as a clause to end a sentence with, or '' for no reason. Undefined if it can. */
  private obstacleTo(pin: number, mode: number): string | undefined {
    const { setup, modes, can } = this.firmware;
    if (setup && mode === PIN_MODE.servo && !TIMER1_PINS.includes(pin) && modes[pin].includes(PIN_MODE.output)) {
      if (setup.ledCount > 0) return ', since its pulses would twitch while the LEDs are written';
      if (!can.sequencedServos) return EARLIER_FIRMWARE;
    }
    if (!modes[pin].includes(mode)) return '';
    if (!setup) return undefined;
    const takenBy = (use: string, other?: number): string | undefined =>
      other === undefined ? undefined : `, since ${use} on ${this.name(other)} has the timer that it needs`;
    if (mode === PIN_MODE.pwm) {
      const taken = timerTakenFor(pin, setup);
      if (taken) return `, since its timer is ${taken === 'tone' ? "holding the buzzer's pitch" : 'timing echoes'}`;
      if (!TIMER1_PINS.includes(pin)) return undefined;
      const servoPin = this.state.pinsInMode(PIN_MODE.servo).find((other) => other !== pin);
      return takenBy('the servo', servoPin) ?? takenBy('the distance sensor', this.state.pingedPin);
    }
    if (mode === PIN_MODE.pingRead && setup.echoPin !== NO_PIN && !can.sharedRanging) return EARLIER_FIRMWARE;
    const needsTimer1 = mode === PIN_MODE.servo || mode === PIN_MODE.pingRead;
    // Firmware 1.1 keeps the timer for a pin in PWM mode even while that is only switched on and off.
    const dims = (other: number): boolean =>
      can.sequencedServos ? this.state.isDimmed(other) : this.state.modeOf(other) === PIN_MODE.pwm;
    return needsTimer1
      ? takenBy(
          'PWM',
          TIMER1_PINS.find((other) => other !== pin && dims(other)),
        )
      : undefined;
  }

  /** Offers the pins that neither the rig nor the script uses. If they are few, it says what would free more. */
  private suggestPins(mode: number = PIN_MODE.output): string {
    const { modes } = this.firmware;
    const able = [...modes.keys()].filter((pin) => modes[pin].includes(mode));
    const isUnused = (pin: number): boolean => !this.belongsToRig(pin) && this.state.modeOf(pin) === undefined;
    const free = [...modes.keys()].filter((pin) => isUnused(pin) && this.obstacleTo(pin, mode) === undefined);
    if (free.length >= ENOUGH_PINS) return `Use ${this.names(free, 'or')}.`;
    const ways = [...new Set(able.flatMap((pin) => this.onlyHolderOf(pin, mode) ?? []))].map((section) => {
      const held = able.filter((pin) => this.onlyHolderOf(pin, mode) === section);
      return `the ${section} for ${this.names(held, 'and')}`;
    });
    const offer = free.length > 0 ? `Use ${this.names(free, 'or')}.` : `No free pin can ${actionOf(mode)}.`;
    if (ways.length > 0) return `${offer} For more, leave a part out of the rig file: ${ways.join('; ')}.`;
    if (free.length > 0) return offer;
    return able.length > 0
      ? `${offer} Do without another component, or a part of the rig.`
      : 'No pin of this firmware can. Upload a Firmata that has that mode, with the Arduino IDE.';
  }

  /** The section of the one part of the rig that keeps a pin from a mode, by taking the pin or its timer. */
  private onlyHolderOf(pin: number, mode: number): string | undefined {
    const { setup } = this.firmware;
    const timerUse = setup && mode === PIN_MODE.pwm ? timerTakenFor(pin, setup) : undefined;
    const ofTimer = timerUse && (timerUse === 'tone' ? 'buzzer' : 'sensor');
    const ofPin = this.rigKeys.get(pin)?.key.split('.')[0];
    if (ofTimer) return ofPin && ofPin !== ofTimer ? undefined : ofTimer;
    return this.obstacleTo(pin, mode) === undefined ? ofPin : undefined;
  }

  private names(pins: readonly number[], word: 'and' | 'or'): string {
    return listOf(
      pins.map((pin) => this.name(pin)),
      word,
    );
  }

  private checkI2cPins(): void {
    const pins = [...this.firmware.modes.keys()].filter((pin) => this.firmware.modes[pin].includes(PIN_MODE.i2c));
    if (pins.length === 0) throw new InputError("The board's firmware has no I²C.", 'Run `pixelrig flash`.');
    for (const pin of pins) {
      const use = this.rigKeys.get(pin);
      if (!use || use.bus === 'i2c') continue;
      throw new InputError(
        `I²C needs ${this.name(pin)}, which is in use: it is the rig's ${use.key}.`,
        'Move that wire to another pin, and change the rig file to match.',
      );
    }
  }

  private checkI2cRequest(request: Uint8Array): void {
    const memory = this.memory();
    if (!memory) return;
    const action = i2cActionOf(request);
    const data = i2cDataOf(request);
    const [verb, length, longest] =
      action === I2C_ACTION.write
        ? ['write', data.length, Math.min(LONGEST_I2C_WRITE, (memory.messageBytes - I2C_REQUEST_BYTES) >> 1)]
        : ['read', data.at(-1) ?? 0, memory.longestI2cRead];
    if (length > longest) {
      throw new InputError(
        `An I²C ${verb} of ${length} bytes is too long: on this rig the board can ${verb} ${longest} at a time.`,
        `Split it up${longest < LONGEST_I2C_WRITE ? ', or use a smaller matrix' : ''}.`,
      );
    }
    if (action !== I2C_ACTION.readContinuously) return;
    this.checkRoom(`A continuous I²C read from ${hexByte(request[2])}`, CONTINUOUS_READ_BYTES + this.stripRoom());
  }

  private checkStrips(config: Uint8Array): void {
    if (this.firmware.stripTaken) {
      throw new InputError(
        "node-pixel allows a board one Strip, and the rig's matrix is drawn through it.",
        'Run `pixelrig flash`, and leave `driver: node-pixel` out of the rig file.',
      );
    }
    const strips = stripsIn(config);
    for (const { pin } of strips) this.checkPin(pin, PIN_MODE.output);
    const ledCount = strips.reduce((sum, strip) => sum + strip.ledCount, 0);
    this.checkRoom(`A node-pixel Strip of ${ledCount} LEDs`, this.stripRoom(strips));
  }

  private stripRoom(strips = this.state.strip.strips): number {
    return strips.reduce((sum, { ledCount }) => sum + stripBytes(ledCount), 0);
  }

  private servoRoom(): number {
    return this.state.pinsInMode(PIN_MODE.servo).every((pin) => TIMER1_PINS.includes(pin)) ? 0 : SERVO_TABLE_BYTES;
  }

  /** `bytes` is all that will be needed besides the continuous reads and the servos that there are already. */
  private checkRoom(what: string, bytes: number): void {
    const spareBytes = this.memory()?.spareBytes ?? Number.POSITIVE_INFINITY;
    const neededBytes = bytes + this.servoRoom() + CONTINUOUS_READ_BYTES * this.state.i2c.continuousReads.length;
    if (neededBytes <= spareBytes) return;
    throw new InputError(
      `${what} does not fit in the board's memory: strips, servos and continuous reads would need ${neededBytes} bytes, and the matrix leaves ${spareBytes}.`,
      'Use fewer LEDs, in the strip or in the matrix, or fewer I²C sensors.',
    );
  }

  private memory(): ReturnType<typeof sessionMemory> | undefined {
    const { setup } = this.firmware;
    return setup && sessionMemory(setup.ledCount * setup.bytesPerLed);
  }
}
