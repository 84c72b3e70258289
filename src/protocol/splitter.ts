import {
  ANALOG_MESSAGE,
  commandOf,
  DIGITAL_MESSAGE,
  END_SYSEX,
  isSysex,
  REPORT_ANALOG,
  REPORT_DIGITAL,
  REPORT_VERSION,
  SET_DIGITAL_PIN,
  SET_PIN_MODE,
  START_SYSEX,
  SYSEX,
  SYSTEM_RESET,
} from './firmata.ts';

const LENGTHS: Record<'toBoard' | 'toHost', Partial<Record<number, number>>> = {
  toBoard: {
    [DIGITAL_MESSAGE]: 3,
    [ANALOG_MESSAGE]: 3,
    [REPORT_ANALOG]: 2,
    [REPORT_DIGITAL]: 2,
    [SET_PIN_MODE]: 3,
    [SET_DIGITAL_PIN]: 3,
    [REPORT_VERSION]: 1,
    [SYSTEM_RESET]: 1,
  },
  toHost: { [DIGITAL_MESSAGE]: 3, [ANALOG_MESSAGE]: 3, [REPORT_VERSION]: 3 },
};

/** Room for a whole frame of 512 LEDs, and the Firmata that goes with it. */
const LONGEST_MESSAGE = 2048;

/**
 * Cuts a stream of bytes into whole Firmata messages. Only a message's first byte, and END_SYSEX, have the top bit set,
 * so the splitter finds its place again at the next message after any damage. The buffer is reused, so `onMessage` must
 * copy a message that it wants to keep.
 */
export function createSplitter(
  direction: 'toBoard' | 'toHost',
  onMessage: (message: Uint8Array) => void,
): (bytes: Uint8Array) => void {
  const message = new Uint8Array(LONGEST_MESSAGE);
  let filled = 0;
  let wanted = 0;

  function begin(byte: number): void {
    filled = 0;
    wanted = byte === START_SYSEX ? Number.POSITIVE_INFINITY : (LENGTHS[direction][commandOf(byte)] ?? 0);
  }

  /** firmata-io sends the two bytes of an I²C pause with their top bits, and boards let that pass. */
  function isInI2cPause(): boolean {
    return direction === 'toBoard' && (filled === 2 || filled === 3) && isSysex(message, SYSEX.i2cConfig);
  }

  function take(byte: number): void {
    if (byte === END_SYSEX && filled > 0 && message[0] === START_SYSEX) wanted = filled + 1;
    else if (byte > 0x7f && !isInI2cPause()) begin(byte);
    if (wanted === 0 || filled === LONGEST_MESSAGE) {
      filled = wanted = 0;
      return;
    }
    message[filled++] = byte;
    if (filled < wanted) return;
    const whole = message.subarray(0, filled);
    filled = wanted = 0;
    onMessage(whole);
  }

  return (bytes) => {
    for (let i = 0; i < bytes.length; i++) take(bytes[i]);
  };
}
