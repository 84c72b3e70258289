import type JohnnyFive from 'johnny-five';
import type { PartHost } from '../driver.ts';

/** johnny-five's Led.Matrix, with the members that its published types leave out. */
export interface LedMatrix extends JohnnyFive.Led.Matrix {
  /** Sends one command to one chip. */
  send(device: number, opcode: number, data: number): void;
}

/** Makes a Led.Matrix on the rig's board, which sets its chips up. */
export function createLedMatrix(
  { board, components }: PartHost,
  options: JohnnyFive.Led.MatrixOption | JohnnyFive.Led.MatrixIC2Option,
): LedMatrix {
  const leds = new (components().Led.Matrix)({ ...options, board });
  // A five.Board keeps every component for ever.
  // This one is made afresh after each reset, so it is taken off that list.
  const { register } = board as JohnnyFive.Board & { register: unknown[] };
  register.splice(register.indexOf(leds), 1);
  return leds as LedMatrix;
}
