// A Firmata ignores a mode or a feature that it lacks, or at best answers with a text that few programs print. The
// emulator hears both sides of the line, so it can say what was refused.
import { modesOfPins } from '../../board/pins/board-identity.ts';
import { refuseLeftOut } from '../../board/pins/left-out.ts';
import { PinRules } from '../../board/pins/pin-rules.ts';
import { PinState } from '../../board/pins/pin-state.ts';
import { Problem } from '../../core/errors.ts';
import { onceEach, printable } from '../../core/text.ts';
import { PLAIN_FIRMATA } from '../../protocol/capabilities.ts';
import { isSysex, PIN_MODE, SET_PIN_MODE, START_SYSEX, SYSEX } from '../../protocol/firmata.ts';
import { TIMER1_PINS } from '../../protocol/setup.ts';
import { createSplitter } from '../../protocol/splitter.ts';
import type { TrafficDirection } from '../../protocol/wire-tap.ts';
import type { Rig } from '../../rig/rig.ts';
import { rigFrom } from '../../rig-file/rig-file.ts';

/** For each direction, a function that takes one program's traffic. `tell` gets each refusal once. */
export function listenForRefusals(
  { board }: Rig,
  tell: (text: string) => void,
): Record<TrafficDirection, (bytes: Uint8Array) => void> {
  const tellOnce = onceEach(tell);
  /** Unknown until the program has asked the board, so the bytes of one that is flashing it are never judged. */
  let modes: number[][] | undefined;
  /** A pin that has been given a servo or a ping. Timer1 then keeps time, and gives no PWM. */
  let timedPin: number | undefined;

  function checkSysex(modes: number[][], [, id, pin]: Uint8Array): void {
    refuseLeftOut(modes, { sysex: id });
    if (id === SYSEX.servoConfig || id === SYSEX.pingRead) timedPin = pin;
  }

  function checkMode(modes: number[][], [, pin, mode]: Uint8Array): void {
    if (mode === PIN_MODE.servo) timedPin = pin;
    if (mode === PIN_MODE.pwm && TIMER1_PINS.includes(pin) && timedPin !== undefined && timedPin !== pin) {
      const cause = `D${pin} cannot give PWM, since the servo or the ping on pin ${timedPin} has the timer that it needs.`;
      throw new Problem(cause, 'Use D3, D5, D6 or D11.');
    }
    // For analog mode some clients give the channel in place of the pin.
    if (mode === PIN_MODE.analog || modes[pin]?.includes(mode)) return;
    const firmware = { modes, can: PLAIN_FIRMATA, stripTaken: false };
    new PinRules(rigFrom({ board }), firmware, new PinState()).checkPin(pin, mode);
  }

  return {
    toBoard: createSplitter('toBoard', (message) => {
      try {
        if (modes && message[0] === START_SYSEX) checkSysex(modes, message);
        if (modes && message[0] === SET_PIN_MODE) checkMode(modes, message);
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        tellOnce(`The board has ignored a request. ${error.message}`);
      }
    }),
    toHost: createSplitter('toHost', (message) => {
      if (isSysex(message, SYSEX.capabilityResponse)) modes = modesOfPins({ answers: { capabilities: message } });
      if (!isSysex(message, SYSEX.stringData)) return;
      const letters = message.subarray(2, -1).filter((_, place) => place % 2 === 0);
      tellOnce(`The board says: ${printable(String.fromCharCode(...letters))}`);
    }),
  };
}
