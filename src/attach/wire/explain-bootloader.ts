// Puts a flasher's exchanges with an Arduino bootloader into words, for a wire trace. The protocol is STK500 version 1,
// in which the host sends one command and the board gives one answer.
import * as stk500 from '../../board/flash/stk500.ts';
import { hexOf } from '../../core/number-text.ts';
import { counted } from '../../core/text.ts';

export function explainCommand(command: Uint8Array): string {
  const [code, first, second] = command;
  switch (code) {
    case stk500.GET_SYNC:
      return 'bootloader: get in sync';
    case stk500.ENTER_PROGMODE:
      return 'bootloader: enter programming mode';
    case stk500.LEAVE_PROGMODE:
      return 'bootloader: leave, and start the program';
    case stk500.READ_SIGN:
      return "bootloader: read the chip's signature";
    case stk500.LOAD_ADDRESS:
      // The address counts words of two bytes, low byte first. A page's length is sent high byte first.
      return `bootloader: go to byte ${2 * (first | (second << 8))}`;
    case stk500.PROG_PAGE:
      return `bootloader: write ${counted((first << 8) | second, 'byte')}`;
    case stk500.READ_PAGE:
      return `bootloader: read ${counted((first << 8) | second, 'byte')}`;
    default:
      return `bootloader: command ${hexOf([code])}`;
  }
}

/** Undefined if the bytes are not a bootloader's answer. */
export function explainAnswer(answer: Uint8Array, commandCode: number): string | undefined {
  if (answer.length < 2 || answer[0] !== stk500.IN_SYNC || answer.at(-1) !== stk500.OK) return undefined;
  const data = answer.subarray(1, -1);
  if (commandCode === stk500.READ_SIGN) return `bootloader: signature ${hexOf(data)}`;
  return data.length > 0 ? `bootloader: OK, with ${counted(data.length, 'byte')}` : 'bootloader: OK';
}
