// HT16K33s on the I²C bus, as the datasheet describes them. A transfer's first byte is a command, or else an address in
// the display memory that the following bytes fill. The chip's own blinking and its key scan are not modelled.
import { TOP_LEVEL } from '../dot-matrix/encoding.ts';
import { MODULE_SIDE } from '../dot-matrix/modules.ts';
import { addDotMatrix } from '../dot-matrix/twin.ts';
import type { Breadboard, I2cDevice } from '../twin.ts';
import { columnBits, HT16K33_RATING, type Ht16k33, placesOfRow } from './chip.ts';

/** A command is the high half of its byte, and its value is the low half. */
const COMMAND = { memoryAddress: 0x0, systemSetup: 0x2, displaySetup: 0x8, dimming: 0xe } as const;
const MEMORY_BYTES = 16;
/** Power-up does not clear the memory. */
const NOISE = 0xa5;

class Chip implements I2cDevice {
  readonly memory = new Uint8Array(MEMORY_BYTES).fill(NOISE);
  level = TOP_LEVEL;
  private oscillatorOn = false;
  private displayOn = false;
  private pointer = 0;
  /** What the next byte of this transfer is. */
  private expecting: 'command' | 'data' | 'nothing' = 'command';

  constructor(
    private readonly onChange: () => void,
    readonly acknowledges: () => boolean,
  ) {}

  get isLit(): boolean {
    return this.oscillatorOn && this.displayOn;
  }

  begin(): void {
    this.expecting = 'command';
  }

  write(byte: number): void {
    if (this.expecting === 'command') this.execute(byte >> 4, byte & 0x0f);
    else if (this.expecting === 'data') this.memory[this.nextAddress()] = byte;
    this.onChange();
  }

  read(): number {
    return this.memory[this.nextAddress()];
  }

  losePower(): void {
    this.memory.fill(NOISE);
    this.level = TOP_LEVEL;
    this.oscillatorOn = this.displayOn = false;
    this.onChange();
  }

  private execute(command: number, value: number): void {
    this.expecting = command === COMMAND.memoryAddress ? 'data' : 'nothing';
    if (command === COMMAND.memoryAddress) this.pointer = value;
    if (command === COMMAND.systemSetup) this.oscillatorOn = (value & 1) === 1;
    if (command === COMMAND.displaySetup) this.displayOn = (value & 1) === 1;
    if (command === COMMAND.dimming) this.level = value;
  }

  private nextAddress(): number {
    const address = this.pointer;
    this.pointer = (address + 1) % MEMORY_BYTES;
    return address;
  }
}

export function wireHt16k33(matrix: Ht16k33, breadboard: Breadboard): void {
  const hasPower = (): boolean => breadboard.faults('loose-matrix-wire').length === 0;
  const chips = matrix.addresses.map(() => new Chip(() => display.update(), hasPower));
  const bits = columnBits(matrix);
  const inColumnOrder = (byte: number): number =>
    bits.reduce((row, bit, column) => (byte & bit ? row | (0x80 >> column) : row), 0);

  const display = addDotMatrix(breadboard, HT16K33_RATING, matrix, (bytes) => {
    bytes[0] = Math.max(...chips.map(({ level }) => level));
    chips.forEach(({ isLit, memory }, chip) => {
      for (let row = 0; isLit && row < MODULE_SIDE; row++) {
        placesOfRow(matrix, chip, row).forEach((place, half) => {
          bytes[place] = inColumnOrder(memory[2 * row + half]);
        });
      }
    });
  });
  chips.forEach((chip, index) => {
    breadboard.joinI2c(matrix.addresses[index], chip);
    breadboard.onPowerLoss(() => chip.losePower());
    breadboard.onFaults(() => hasPower() || chip.losePower());
  });
}
