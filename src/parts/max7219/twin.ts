// A chain of MAX7219s, decoded from its three pins as the datasheet describes. Each rise of CLK shifts DIN into the
// first chip's 16-bit register, whatever CS is doing, and what falls out of one chip goes into the next. Each rise of
// CS makes every chip carry out the word that it holds.
import type { Pin } from '../../rig/rig.ts';
import { rowAt, TOP_LEVEL } from '../dot-matrix/encoding.ts';
import { MODULE_SIDE, moduleCountOf } from '../dot-matrix/modules.ts';
import { addDotMatrix } from '../dot-matrix/twin.ts';
import type { Breadboard } from '../twin.ts';
import { MAX7219_RATING, type Max7219, REGISTER } from './chip.ts';

/** The segments of 0 to 9, -, E, H, L, P and a blank, which a row shows in place of its bits if it is set to decode. */
const CODE_B = [0x7e, 0x30, 0x6d, 0x79, 0x33, 0x5b, 0x5f, 0x70, 0x7f, 0x7b, 0x01, 0x4f, 0x37, 0x0e, 0x67, 0x00];

/** At power-up every register is 0: the chip is shut down, and set to scan one row at its dimmest. */
interface Chip {
  word: number;
  readonly registers: Uint8Array;
}

function litBits({ registers }: Chip, row: number): number {
  if (registers[REGISTER.displayTest] & 1) return 0xff;
  if (!(registers[REGISTER.shutdown] & 1) || row > (registers[REGISTER.scanLimit] & 7)) return 0;
  const bits = registers[REGISTER.firstRow + row];
  return registers[REGISTER.decodeMode] & (1 << row) ? (bits & 0x80) | CODE_B[bits & 0x0f] : bits;
}

function levelOf({ registers }: Chip): number {
  return registers[REGISTER.displayTest] & 1 ? TOP_LEVEL : registers[REGISTER.intensity] & 0x0f;
}

export function wireMax7219(matrix: Max7219, breadboard: Breadboard): void {
  const chips: Chip[] = Array.from({ length: moduleCountOf(matrix) }, () => ({
    word: 0,
    registers: new Uint8Array(16),
  }));
  const { update } = addDotMatrix(breadboard, MAX7219_RATING, matrix, (bytes) => {
    bytes[0] = Math.max(...chips.map(levelOf));
    chips.forEach((chip, module) => {
      for (let row = 0; row < MODULE_SIDE; row++) bytes[rowAt(module, row)] = litBits(chip, row);
    });
  });

  /** Follows a pin, and gives a way to read it. A pin that floats is taken as low. */
  function follow(pin: Pin, onRise?: () => void): () => boolean {
    let high = false;
    breadboard.onSignal(pin, ({ duty }) => {
      const rose = !high && duty === 1;
      high = duty === 1;
      if (rose) onRise?.();
    });
    return () => high;
  }

  const isDataHigh = follow(matrix.dataPin);
  follow(matrix.clockPin, () => {
    let bit = Number(isDataHigh());
    for (const chip of chips) [chip.word, bit] = [((chip.word << 1) | bit) & 0xffff, chip.word >> 15];
  });
  const isUnpowered = (): boolean => breadboard.faults('loose-matrix-wire').length > 0;
  follow(matrix.csPin, () => {
    if (isUnpowered()) return;
    for (const { word, registers } of chips) registers[(word >> 8) & 0x0f] = word & 0xff;
    update();
  });
  function losePower(): void {
    for (const chip of chips) {
      chip.word = 0;
      chip.registers.fill(0);
    }
    update();
  }
  breadboard.onPowerLoss(losePower);
  breadboard.onFaults(() => isUnpowered() && losePower());
}
