import type { Breadboard, I2cDevice } from '../twin.ts';
import type { PartTwin } from './readout.ts';

const REGISTER_COUNT = 256;

/** What makes a bank of registers into a particular chip. */
interface ChipRules {
  powerUp?(registers: Uint8Array): void;
  /** Called at the start of each transfer, so that all the bytes of one read are of one measurement. */
  refresh?(atMs: number): void;
  afterWrite?(registers: Uint8Array, register: number, atMs: number): void;
  /** Gives undefined for a register that reads back what it holds. */
  read?(registers: Uint8Array, register: number): number | undefined;
}

/**
 * A chip that works as most do: the first byte of a write names a register, and the rest fill the registers from there
 * on. Every read starts at the register that was last named.
 */
export function registerChip(registers: Uint8Array, rules: ChipRules): I2cDevice {
  let named = 0;
  /** undefined until a transfer's first byte. */
  let pointer: number | undefined;
  const advance = (from: number): number => {
    pointer = (from + 1) % REGISTER_COUNT;
    return from;
  };
  return {
    begin(atMs) {
      pointer = undefined;
      rules.refresh?.(atMs);
    },
    write(byte, atMs) {
      if (pointer === undefined) pointer = named = byte;
      else {
        const register = advance(pointer);
        registers[register] = byte;
        rules.afterWrite?.(registers, register, atMs);
      }
    },
    read() {
      const register = advance(pointer ?? named);
      return rules.read?.(registers, register) ?? registers[register];
    },
  };
}

/** Joins such a chip to the bus, and returns its registers. */
export function joinRegisters(breadboard: Breadboard, address: number, rules: ChipRules = {}): Uint8Array {
  const registers = new Uint8Array(REGISTER_COUNT);
  breadboard.joinI2c(address, registerChip(registers, rules));
  const { powerUp } = rules;
  if (powerUp) breadboard.onPowerLoss(() => powerUp(registers.fill(0)));
  powerUp?.(registers);
  return registers;
}

/** With no `rules` it stands in for any chip, and holds only what the script or the user puts in it. */
export function registerBank(address: number, rules?: ChipRules): PartTwin<'i2c'> {
  return (breadboard) => {
    const registers = joinRegisters(breadboard, address, rules);
    return {
      kind: 'i2c',
      state: () => ({ registers: [...registers] }),
      set: (state) => registers.set(state.registers),
    };
  };
}
