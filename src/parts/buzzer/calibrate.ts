import type { Problem } from '../../core/errors.ts';
import { pinNameOn } from '../../rig/profiles/profiles.ts';
import type { Buzzer, Rig } from '../../rig/rig.ts';
import { type CalibrationStep, Contradiction } from '../inspection.ts';
import { type Heard, listen, silentBuzzer } from './listen.ts';

/** A passive buzzer sounds the same whichever level it conducts at, so only its looks can tell. */
const PASSIVE_KINDS = [
  { value: 'rising', label: 'A low note, then a high one, from a bare buzzer or a KY-006' },
  { value: 'rising-low', label: 'Those notes, from a module marked "low level trigger", MH-FMD or YL-44' },
] as const;

/**
 * Calibration drives the buzzer as a passive one, which makes either kind sound.
 * Driven as active, a passive one only clicks.
 */
export function probe(buzzer: Buzzer): Partial<Rig> {
  return { buzzer: { ...buzzer, kind: 'passive' } };
}

function buzzerOf(pin: Buzzer['pin'], kind: Buzzer['kind'], activeLow: boolean): Buzzer {
  return { pin, kind, ...(activeLow && { activeLow }) };
}

export async function calibrate({ inspection, prompts }: CalibrationStep, buzzer: Buzzer): Promise<Buzzer | Problem> {
  if (!inspection.abilities().holdsTones) {
    await prompts.note('This firmware cannot sound the buzzer, so its settings stay as they are.');
    return buzzer;
  }
  const { pin } = buzzer;
  let restsHigh = buzzer.activeLow ?? false;
  const hear = (): Promise<Heard | undefined> =>
    listen(inspection, prompts, restsHigh ? PASSIVE_KINDS.toReversed() : PASSIVE_KINDS);

  let heard = await hear();
  if (heard === 'endless') {
    await prompts.note(`Then it sounds while its pin is ${restsHigh ? 'high' : 'low'}. This should quieten it.`);
    restsHigh = !restsHigh;
    await inspection.reopen({ buzzer: buzzerOf(pin, 'passive', restsHigh) });
    heard = await hear();
  }
  const { rig, virtual } = inspection.board;
  if (heard === 'same') return buzzerOf(pin, 'active', restsHigh);
  if (heard === 'rising' || heard === 'rising-low') {
    return buzzerOf(pin, 'passive', virtual ? virtual.heating() !== restsHigh : heard === 'rising-low');
  }
  if (heard !== 'endless') return silentBuzzer(rig, { ...buzzer, kind: 'passive' });
  const remedy = `Check that its + or I/O goes to ${pinNameOn(rig, pin)}, and not to 5V or GND.`;
  return new Contradiction('The buzzer sounds whether its pin is high or low.', remedy);
}
