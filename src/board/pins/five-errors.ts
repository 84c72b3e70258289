/// <reference path="../libraries.d.ts" />
// johnny-five refuses two things by itself, going by the pins' modes, and gives no cause or remedy: "9 is not a valid
// PWM pin", although only the rig's use of a timer makes it so, and "Stepper is not supported". On our boards, these
// wrappers have our own rules refuse first.
import FiveBoard from 'johnny-five/lib/board.js';
import { PIN_MODE } from '../../protocol/firmata.ts';
import { STEPPER_MODE } from './left-out.ts';

/** Throws unless this pin, or with none given any pin, may be used in the mode. */
type PinCheck = (pin: number | undefined, mode: number) => void;

const checks = new WeakMap<object, PinCheck>();
const wrapped = new WeakSet<object>();

/** Wraps one copy of johnny-five, given its Board class. A script may have a copy of its own. */
export function explainRefusalsOf(boardClass: object): void {
  if (wrapped.has(boardClass)) return;
  wrapped.add(boardClass);
  const Board = boardClass as typeof FiveBoard;
  const { Component, Pins } = Board;
  const throwPinError = Pins.Error;

  Pins.Error = (refused) => {
    // This is not told which board the pin is on, so it can only be sure where there is just one.
    const [io, ...others] = new Set(Board.cache.map((board) => board.io));
    const mode = refused.via === 'Servo' || refused.via === 'ESC' ? PIN_MODE.servo : PIN_MODE.pwm;
    if (others.length === 0 && typeof refused.pin === 'number') checks.get(io)?.(refused.pin, mode);
    throwPinError(refused);
  };

  Board.Component = Object.assign(function (this: { io: object }, ...options: unknown[]): void {
    Component.apply(this, options);
    if (this.constructor.name === 'Stepper') checks.get(this.io)?.(undefined, STEPPER_MODE);
  }, Component);
}

export function refuseFirst(io: object, check: PinCheck): void {
  explainRefusalsOf(FiveBoard);
  checks.set(io, check);
}
