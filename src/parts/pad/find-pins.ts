import { DIRECTIONS } from '../../core/grid.ts';
import type { PinFinder } from '../inspection.ts';
import { pressOf } from './doctor.ts';

export async function findPins(finder: PinFinder): Promise<object> {
  const pins: Record<string, string> = {};
  let activeHigh: boolean | undefined;
  for (const direction of DIRECTIONS) {
    const found = await finder.button(pressOf(direction), activeHigh);
    pins[`${direction}Pin`] = found.pin;
    activeHigh = found.activeHigh;
  }
  return { ...pins, ...(activeHigh && { activeHigh }) };
}
