// What the user is told when a link has trouble.
import { messageOf } from '../../core/errors.ts';
import { counted } from '../../core/text.ts';
import type { LossCause } from '../link.ts';
import { PortError } from '../ports/port-error.ts';

const OWN_SUPPLY = 'Give the matrix a 5 V supply of its own.';
const SHORTER_CABLE = 'Try a shorter USB cable, with no hub.';
/**
 * A port that has only just appeared is forbidden or busy for a moment. So a failure to open it is reported only after
 * this many tries, which take a second.
 */
const LOOKS_TO_SETTLE = 5;

export const STALL_NOTICE =
  'This program, or the computer, was busy for more than 2 s, so the board let go of its pins and darkened its LEDs meanwhile.';

const WHY_UNDELIVERED: Record<LossCause, string> = {
  unplugged: 'it was unplugged. Check its USB cable.',
  reset: 'it restarted. Unless you pressed its reset button, check its power supply.',
  silent: 'it restarted or stopped answering. Check its USB cable and its power supply.',
  garbled: `the link kept making errors. ${SHORTER_CABLE}`,
  stalled: 'this program was busy for too long. Run `pixelrig flash`: the present firmware loses nothing by that.',
};

export function undeliveredNotice(count: number, cause: LossCause): string {
  return `${counted(count, 'write')} did not reach the board, because ${WHY_UNDELIVERED[cause]}`;
}

export function lowerRateNotice(baudRate: number): string {
  return `The link kept making errors, so it now runs at ${baudRate.toLocaleString('en')} baud. ${SHORTER_CABLE}`;
}

/** `budgetMilliamps` is the new current limit, if there is one that may help. */
export function brownOutNotice(budgetMilliamps?: number): string {
  return budgetMilliamps
    ? `Bright frames reset the board, so the brightness is lowered (${budgetMilliamps} mA). ${OWN_SUPPLY}`
    : `The board keeps resetting, even on dim frames. ${OWN_SUPPLY}`;
}

/** Makes a listener that tells of each failure to reconnect once. A board that is simply absent is not reported. */
export function failureReporter(tell: (text: string) => void): (error: unknown) => true {
  let last = { text: '', times: 0 };
  return (error) => {
    const text = messageOf(error);
    last = { text, times: text === last.text ? last.times + 1 : 1 };
    const isAbsence = error instanceof PortError && error.failure === 'missing';
    if (!isAbsence && last.times === (error instanceof PortError ? LOOKS_TO_SETTLE : 1)) tell(text);
    return true;
  };
}
