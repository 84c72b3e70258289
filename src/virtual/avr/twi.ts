import { AVRTWI, twiConfig } from 'avr8js';
import type { I2cBus } from '../hardware/i2c-bus.ts';
import { CLOCK_HERTZ, type Core } from './core.ts';

/** Eight bits and the acknowledgement. */
const BITS_A_BYTE = 9;
/** The bit of TWCR that switches the controller on. */
const TWEN = 0x04;

/**
 * avr8js's I²C master, joined to the bus. Each step waits while a chip holds the clock, and then takes as long as its
 * bits do at the chip's bit rate. `onStop` is called when the lines have been let go.
 */
export function addTwi(core: Core, bus: I2cBus, onStop: () => void): void {
  const twi = new AVRTWI(core, twiConfig, CLOCK_HERTZ);
  let finishStep = (): void => {};

  function after(bits: number, finish: () => void): void {
    const heldCycles = Math.max(0, core.cyclesUntil(bus.heldUntilMs));
    finishStep = core.addClockEvent(finish, heldCycles + (bits * CLOCK_HERTZ) / twi.sclFrequency);
  }

  twi.eventHandler = {
    // The controller waits for a free bus, which a stuck one never becomes.
    start: () => bus.isStuck() || after(1, () => twi.completeStart()),
    stop: () =>
      after(1, () => {
        twi.completeStop();
        onStop();
      }),
    connectToSlave: (address, isWrite) =>
      after(BITS_A_BYTE, () => twi.completeConnect(bus.call(address, isWrite ? 'write' : 'read', core.nowMs()))),
    writeByte: (byte) =>
      after(BITS_A_BYTE, () => {
        bus.write(byte, core.nowMs());
        twi.completeWrite(true);
      }),
    readByte: () => after(BITS_A_BYTE, () => twi.completeRead(bus.read(core.nowMs()))),
  };

  // By the ATmega328P datasheet, switching the controller off ends whatever it was doing. avr8js would stay busy.
  const writeControl = core.writeHooks[twiConfig.TWCR];
  core.writeHooks[twiConfig.TWCR] = (value, ...rest) => {
    if (!(value & TWEN)) {
      core.clearClockEvent(finishStep);
      twi.completeStop();
    }
    return writeControl(value, ...rest);
  };
}
