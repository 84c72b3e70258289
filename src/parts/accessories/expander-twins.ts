// Twins of the chips that give a board more pins. Other twins are wired to those pins as they are to the board's own.
import type { Pin } from '../../rig/rig.ts';
import type { Breadboard, PinSignal } from '../twin.ts';
import { followLevel } from './output-twins.ts';
import type { PartTwin } from './readout.ts';
import { registerBank } from './register-bank.ts';

/** An expander's own pins, which are numbered from 0. */
export interface ExpanderPins {
  put(pin: number, signal: PinSignal): void;
  isHigh(pin: number, pulledUp: boolean): boolean;
}

const FLOATING: PinSignal = { driven: false, duty: 0, hertz: 0 };
const level = (isHigh: boolean): PinSignal => ({ driven: true, duty: Number(isHigh), hertz: 0 });
const BITS = [0, 1, 2, 3, 4, 5, 6, 7];
const hasBit = (byte: number, bit: number): boolean => ((byte >> bit) & 1) === 1;
const byteOf = (isSet: (bit: number) => boolean): number =>
  BITS.reduce((byte, bit) => byte | (Number(isSet(bit)) << bit), 0);

function onRise(breadboard: Breadboard, pin: Pin, listener: () => void): void {
  let wasHigh = false;
  breadboard.onSignal(pin, ({ duty }) => {
    const rose = !wasHigh && duty === 1;
    wasHigh = duty === 1;
    if (rose) listener();
  });
}

/** A chain of 74HC595s. Each rise of the clock shifts the data in, and each rise of the latch shows what they hold. */
export function shiftRegister(
  [dataPin, clockPin, latchPin, resetPin]: readonly Pin[],
  chipCount: number,
  outputs: ExpanderPins,
): PartTwin<'shiftRegister'> {
  return (breadboard) => {
    const bits = 8 * chipCount;
    const data = followLevel(breadboard, dataPin);
    // The datasheet's /MR clears the register while it is low. It is taken to have a pull-up resistor.
    const reset = resetPin === undefined ? undefined : followLevel(breadboard, resetPin);
    let [shifted, latched] = [0n, 0n];
    const latch = (): void => {
      latched = shifted;
      for (let bit = 0; bit < bits; bit++) outputs.put(bit, level(((latched >> BigInt(bit)) & 1n) === 1n));
    };
    onRise(breadboard, clockPin, () => {
      shifted = reset?.(true) ? 0n : BigInt.asUintN(bits, (shifted << 1n) | BigInt(data() === 1));
    });
    onRise(breadboard, latchPin, latch);
    breadboard.onPowerLoss(() => {
      shifted = 0n;
      latch();
    });
    return { kind: 'shiftRegister', state: () => ({ value: Number(latched) }), look: () => ({ bits }) };
  };
}

/** A PCF8574 has one port, and a PCF8575 two. Each byte of a transfer is the next port's. A high is only a pull-up. */
function pcf857x(portCount: number) {
  return (address: number, pins: ExpanderPins): PartTwin<'i2c'> =>
    (breadboard) => {
      const ports = new Uint8Array(portCount);
      let place = 0;
      const write = (byte: number): void => {
        const port = place++ % portCount;
        ports[port] = byte;
        for (const bit of BITS) pins.put(8 * port + bit, level(hasBit(byte, bit)));
      };
      const powerUp = (): void => ports.forEach(() => void write(0xff));
      breadboard.joinI2c(address, {
        begin() {
          place = 0;
        },
        write,
        read() {
          const port = place++ % portCount;
          return byteOf((bit) => pins.isHigh(8 * port + bit, hasBit(ports[port], bit)));
        },
      });
      breadboard.onPowerLoss(powerUp);
      powerUp();
      return { kind: 'i2c', state: () => ({ registers: [...ports] }) };
    };
}

/** An MCP23008 has one port. An MCP23017 has two, whose registers alternate. The numbers are from their datasheets. */
function mcp230xx(portCount: number) {
  const [DIRECTION, PULL_UP, PORT, LATCH] = [0x00, 0x06, 0x09, 0x0a].map((register) => register * portCount);
  const portOf = (register: number): number | undefined =>
    register >= PORT && register < LATCH ? register - PORT : undefined;
  return (address: number, pins: ExpanderPins): PartTwin<'i2c'> => {
    const isInput = (registers: Uint8Array, port: number, bit: number): boolean =>
      hasBit(registers[DIRECTION + port], bit);
    const update = (registers: Uint8Array): void => {
      for (let pin = 0; pin < 8 * portCount; pin++) {
        const [port, bit] = [pin >> 3, pin & 7];
        pins.put(pin, isInput(registers, port, bit) ? FLOATING : level(hasBit(registers[LATCH + port], bit)));
      }
    };
    return registerBank(address, {
      powerUp: (registers) => update(registers.fill(0xff, DIRECTION, DIRECTION + portCount)),
      afterWrite(registers, register) {
        if (portOf(register) !== undefined) registers[register + portCount] = registers[register];
        update(registers);
      },
      read(registers, register) {
        const port = portOf(register);
        if (port === undefined) return undefined;
        return byteOf((bit) =>
          isInput(registers, port, bit)
            ? pins.isHigh(8 * port + bit, hasBit(registers[PULL_UP + port], bit))
            : hasBit(registers[LATCH + port], bit),
        );
      },
    });
  };
}

// From the PCA9685's datasheet. Each output has four registers: the counts at which it goes on and off, low byte first.
const PCA9685 = { outputs: 16, firstOutput: 0x06, prescale: 0xfe, sleep: 0x10, counts: 4096, clockHertz: 25_000_000 };

/** How long one of a PCA9685's counts lasts when it is asked for a frequency. */
export function pca9685CountMicros(hertz: number): number {
  return (1_000_000 * Math.round(PCA9685.clockHertz / PCA9685.counts / hertz)) / PCA9685.clockHertz;
}

function pca9685Signal(registers: Uint8Array, output: number): PinSignal {
  const { firstOutput, counts, sleep, clockHertz, prescale } = PCA9685;
  const [on, off] = [0, 2].map((half) => {
    const low = firstOutput + 4 * output + half;
    return registers[low] | (registers[low + 1] << 8);
  });
  // Bit 12 of a count means always off, or always on.
  if (registers[0] & sleep || off & counts || off === on) return level(false);
  if (on & counts) return level(true);
  const duty = ((off - on) & (counts - 1)) / counts;
  return { driven: true, duty, hertz: clockHertz / counts / (registers[prescale] + 1) };
}

function pca9685(address: number, pins: ExpanderPins): PartTwin<'i2c'> {
  const update = (registers: Uint8Array): void => {
    for (let output = 0; output < PCA9685.outputs; output++) pins.put(output, pca9685Signal(registers, output));
  };
  return registerBank(address, {
    powerUp: (registers) => update(Object.assign(registers, { 0: 0x11, [PCA9685.prescale]: 0x1e })),
    afterWrite(registers, register) {
      // An output changes once its last register is written, so that no pulse is made of an old byte and a new one.
      if (register === 0 || (register - PCA9685.firstOutput) % 4 === 3) update(registers);
    },
  });
}

export const I2C_EXPANDERS = {
  PCF8574: { address: 0x20, twin: pcf857x(1) },
  PCF8574A: { address: 0x38, twin: pcf857x(1) },
  PCF8575: { address: 0x20, twin: pcf857x(2) },
  MCP23008: { address: 0x20, twin: mcp230xx(1) },
  MCP23017: { address: 0x20, twin: mcp230xx(2) },
  PCA9685: { address: 0x40, twin: pca9685 },
};
