// Guesses at parts from the Firmata that a program sends, for the pins and addresses that no component accounts for.

import {
  commandOf,
  DIGITAL_MESSAGE,
  isSysex,
  joinSeptets,
  PIN_MODE,
  REPORT_ANALOG,
  SET_DIGITAL_PIN,
  SET_PIN_MODE,
  SYSEX,
} from '../protocol/firmata.ts';
import { STRIP_COMMAND, stripsIn } from '../protocol/pixel-run.ts';
import type { Pin } from '../rig/rig.ts';
import type { Plan, TwinChoice } from './plan.ts';

/** What johnny-five sends for 0 and 180 degrees. */
const SERVO_MICROS = [600, 2400] as const;
/** node-pixel's colour orders, by the number in the top bits of a strip's pin. */
const COLOUR_ORDERS = ['GRB', 'RGB', 'BRG'];

type Guess = TwinChoice & { readonly name: string };

const SERVO: Guess = { name: 'Servo', twin: 'servo', micros: SERVO_MICROS, degrees: [0, 180] };
const PULLED_UP_INPUT: Guess = { name: 'Input', twin: 'button', circuit: 'toGround' };
const ANALOG_INPUT: Guess = { name: 'Analog input', twin: 'sensor' };
const PING: Guess = { name: 'Proximity', twin: 'proximity', model: 'HC_SR04' };

const GUESSES: Readonly<Partial<Record<number, Guess>>> = {
  [PIN_MODE.output]: { name: 'Output', twin: 'led' },
  [PIN_MODE.pwm]: { name: 'Output', twin: 'led' },
  [PIN_MODE.servo]: SERVO,
  [PIN_MODE.input]: { name: 'Input', twin: 'button', circuit: 'toSupply' },
  [PIN_MODE.pullUp]: PULLED_UP_INPUT,
  [PIN_MODE.analog]: ANALOG_INPUT,
};

/** Whether the message writes 1 to the pin. Just after a pin is made an input, that turns its pull-up on. */
function writesHigh(message: Uint8Array, pin: Pin): boolean {
  if (message[0] === SET_DIGITAL_PIN) return message[1] === pin && message[2] === 1;
  return message[0] === (DIGITAL_MESSAGE | (pin >> 3)) && ((joinSeptets(message, 1) >> (pin & 7)) & 1) === 1;
}

/**
 * Returns a function that takes each whole message to the board. `onPlan` hears of a pin or an address only when the
 * guess for it changes. `analogPins` lists the pin of each analog channel.
 */
export function guessFromMessages(
  analogPins: readonly Pin[],
  onPlan: (plan: Plan) => void,
): (message: Uint8Array) => void {
  const lastGuesses = new Map<Pin, string>();
  const addresses = new Set<number>();
  let newInput: Pin | undefined;

  function guessAt(pin: Pin | undefined, guess: Guess | undefined): void {
    if (pin === undefined || !guess || lastGuesses.get(pin) === JSON.stringify(guess)) return;
    lastGuesses.set(pin, JSON.stringify(guess));
    onPlan({ ...guess, pins: [pin], isGuess: true });
  }

  return (message) => {
    const [first, subject, detail] = message;
    if (newInput !== undefined && writesHigh(message, newInput)) guessAt(newInput, PULLED_UP_INPUT);
    newInput = first === SET_PIN_MODE && detail === PIN_MODE.input ? subject : undefined;
    if (first === SET_PIN_MODE) guessAt(subject, GUESSES[detail]);
    else if (commandOf(first) === REPORT_ANALOG && subject) guessAt(analogPins[first & 0x0f], ANALOG_INPUT);
    else if (isSysex(message, SYSEX.servoConfig)) guessAt(detail, SERVO);
    else if (isSysex(message, SYSEX.pingRead)) guessAt(detail, PING);
    else if (isSysex(message, SYSEX.nodePixel) && detail === STRIP_COMMAND.config) {
      for (const { pin, ledCount, order } of stripsIn(message)) {
        guessAt(pin, { name: 'Strip', twin: 'strip', ledCount, order: COLOUR_ORDERS[order] ?? COLOUR_ORDERS[0] });
      }
    } else if (isSysex(message, SYSEX.i2cRequest) && !addresses.has(detail)) {
      addresses.add(detail);
      onPlan({ name: 'A chip', twin: 'registers', pins: [], address: detail, isGuess: true });
    }
  };
}
