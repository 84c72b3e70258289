import type { Prompts } from '../../core/prompts.ts';
import { quote } from '../../core/text.ts';
import { pinsInUse } from '../../parts/kinds.ts';
import { type BoardProfile, type PinRole, pinName, pinNamed, pinsWith } from '../../rig/profiles/profile.ts';
import type { Pin, Rig } from '../../rig/rig.ts';

/** A Mega has too many pins to list. */
const MOST_LISTED = 18;

/** The board's pins that have this role, and that no part of the rig takes. */
export function freePins(board: BoardProfile, rig: Rig, role: PinRole): Pin[] {
  const taken = pinsInUse(rig).map(({ pin }) => pin);
  return pinsWith(board, role).filter((pin) => !taken.includes(pin));
}

/** Has the user type one of the pins in `allowed`. `wire` is what is on it, such as `the matrix's DIN`. */
export async function askForPin(
  prompts: Prompts,
  wire: string,
  board: BoardProfile,
  allowed: readonly Pin[],
): Promise<Pin> {
  const pinIn = (typed: string): Pin => allowed.find((pin) => pin === pinNamed(board, typed.trim())) ?? -1;
  const names = allowed.slice(0, MOST_LISTED).map((pin) => pinName(board, pin));
  const advice = `The free pins that suit it are ${names.join(', ')}${allowed.length > MOST_LISTED ? ' and more' : ''}.`;
  const validate = (typed: string): string | undefined =>
    pinIn(typed) < 0 ? `It cannot be on ${quote(typed)}. ${advice}` : undefined;
  return pinIn(await prompts.text(`Which pin is ${wire} on?`, { validate }));
}
