/// <reference path="../libraries.d.ts" />
import { EventEmitter } from 'node:events';
import firmataIo from 'firmata-io';
import { InputError } from '../../core/errors.ts';
import { hexByte } from '../../core/number-text.ts';
import { PIN_MODE, SET_DIGITAL_PIN, SET_PIN_MODE } from '../../protocol/firmata.ts';
import { refuseFirst } from './five-errors.ts';
import { refuseLeftOut } from './left-out.ts';

interface IoOwner {
  /** Throws unless the pin may be used, in `mode` if one is given. */
  checkPin(pin: number, mode?: number): void;
  write(bytes: Uint8Array): void;
  waitingWrites(): number;
  /** Returns a function that is true once every write so far has reached the board. */
  trackWrites(): () => boolean;
}

/** firmata-io's methods whose first argument is an I²C address, or options that hold one. */
const I2C_METHODS = [
  'i2cWrite',
  'i2cWriteReg',
  'i2cRead',
  'i2cReadOnce',
  'i2cStop',
  'sendI2CWriteRequest',
  'sendI2CReadRequest',
] as const;

/** firmata-io sends an address as it is, and the board would take a byte with its top bit set for a new command. */
function checkI2cAddress(given: unknown): void {
  const address = Number(typeof given === 'object' && given !== null && 'address' in given ? given.address : given);
  if (!Number.isInteger(address) || address < 0 || address > 0xff) {
    throw new InputError(`${String(given)} is not an I²C address.`, 'Give a number from 0 to 0x7F, such as 0x68.');
  }
  if (address <= 0x7f) return;
  throw new InputError(
    `${hexByte(address)} is not an I²C address, which has 7 bits. Datasheets often print one with the read/write bit added.`,
    `Use ${hexByte(address >> 1)}.`,
  );
}

/**
 * firmata-io with no port behind it, as johnny-five's `io`. It asks its owner before each use of a pin, because
 * firmata-io changes its own record of the pin before it writes, and says nothing of a mode that the pin lacks.
 */
export class CheckedIo extends firmataIo.Firmata {
  /** The clock that the script's own waits are measured on. A test that simulates the script's time replaces it. */
  scriptNow = (): number => performance.now();

  /** For each pin that has been made an input, by its event's name: a test of whether the board has done that yet. */
  private readonly inputsReady = new Map<string | symbol, () => boolean>();

  constructor(private readonly owner: IoOwner) {
    const write = (bytes: Uint8Array, callback?: () => void): void => {
      owner.write(bytes);
      callback?.();
    };
    super(Object.assign(new EventEmitter(), { write }));
    // firmata-io has started a real timer here.
    // It is cancelled, since all of the link's waiting is on the port's clock.
    clearTimeout(this.reportVersionTimeoutId);
    refuseFirst(this, (pin, mode) => {
      if (pin !== undefined) return owner.checkPin(pin, mode);
      refuseLeftOut(
        this.pins.map(({ supportedModes }) => supportedModes),
        { mode },
      );
    });
    // johnny-five waits for this to be 0 before it exits. firmata-io's own count ends when a write is only queued.
    Object.defineProperty(this, 'pending', { get: () => owner.waitingWrites(), set() {} });
    for (const name of I2C_METHODS) {
      const method = this[name];
      this[name] = (address, ...rest) => {
        // `i2cStop` with no address does nothing.
        if (name !== 'i2cStop' || address != null) checkI2cAddress(address);
        return method.call(this, address, ...rest);
      };
    }
  }

  /** Hands firmata-io one message, which must be whole and undamaged, or firmata-io will report wild values. */
  receive(message: ArrayLike<number>): void {
    try {
      this.transport.emit('data', message);
    } catch (error) {
      // A script's listener threw. That is an uncaught exception, as on any board, and must not break the link.
      this.buffer.length = 0;
      process.nextTick(() => {
        throw error;
      });
    }
  }

  /** A port's report from before a pin became an input shows that pin as low, which a Button would take for a press. */
  override emit(event: string | symbol, ...values: unknown[]): boolean {
    return this.inputsReady.get(event)?.() === false ? false : super.emit(event, ...values);
  }

  override pinMode(pin: number, mode: number): void {
    // In analog mode johnny-five gives the channel in place of the pin.
    if (mode === PIN_MODE.analog) this.checkChannel(pin);
    else this.owner.checkPin(Number(pin), mode);
    super.pinMode(pin, mode);
    if (mode === PIN_MODE.input || mode === PIN_MODE.pullUp) {
      this.inputsReady.set(`digital-read-${pin}`, this.owner.trackWrites());
    }
  }

  /**
   * Writes the one pin. firmata-io would write its whole port of eight, with each input's last level, which drives
   * unused neighbours low and turns on the pull-up of any input that happens to be high.
   */
  override digitalWrite(pin: number, value: number): void {
    this.owner.checkPin(Number(pin));
    const record = this.pins[pin];
    record.value = value;
    if (record.mode === undefined) this.pinMode(pin, PIN_MODE.output);
    // Writing 1 to an input is how johnny-five's Button turns the pull-up on.
    if (record.mode !== PIN_MODE.input) this.transport.write(Uint8Array.of(SET_DIGITAL_PIN, pin, value ? 1 : 0));
    else this.transport.write(Uint8Array.of(SET_PIN_MODE, pin, value ? PIN_MODE.pullUp : PIN_MODE.input));
  }

  override pwmWrite(pin: number, value: number): void {
    // A servo's position is written in the same way. In any other mode the board would ignore the value in silence.
    const mode = this.pins[pin]?.mode;
    if (mode !== PIN_MODE.pwm && mode !== PIN_MODE.servo) this.pinMode(pin, PIN_MODE.pwm);
    super.pwmWrite(pin, value);
  }

  override analogWrite(pin: number, value: number): void {
    this.pwmWrite(pin, value);
  }

  override servoConfig(pin: number | { pin: number }, min?: number, max?: number): void {
    this.owner.checkPin(Number(typeof pin === 'object' ? pin.pin : pin), PIN_MODE.servo);
    super.servoConfig(pin, min, max);
  }

  override reportAnalogPin(channel: number, on: number): void {
    this.checkChannel(channel);
    super.reportAnalogPin(channel, on);
  }

  override reportDigitalPin(pin: number, on: number): void {
    this.owner.checkPin(Number(pin));
    // Reports go by port, so turning one off would also silence its neighbours, such as the rig's button.
    if (on) super.reportDigitalPin(pin, on);
  }

  override pingRead(options: { pin: number }, callback: () => void): void {
    this.owner.checkPin(Number(options.pin), PIN_MODE.pingRead);
    super.pingRead(options, callback);
  }

  private checkChannel(channel: number): void {
    // A number past the last channel is most likely a digital pin's, and is refused as that pin.
    this.owner.checkPin(this.analogPins[channel] ?? Number(channel), PIN_MODE.analog);
  }
}
