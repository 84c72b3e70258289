import type { PinFinder } from '../inspection.ts';
import { PRESS } from './doctor.ts';

export async function findPins(finder: PinFinder): Promise<object> {
  const found = await finder.button(PRESS);
  return { pin: found.pin, ...(found.activeHigh && { activeHigh: true }) };
}
