import { Problem } from '../../core/errors.ts';
import { pinNameOn } from '../../rig/profiles/profiles.ts';
import type { Buzzer } from '../../rig/rig.ts';
import { type Attempt, type CalibrationStep, settled, untilSettled } from '../inspection.ts';
import { listen, silentBuzzer } from './listen.ts';

/** This step runs first, since a module whose pin rests at the wrong level sounds, or heats up, until it has. */
export const urgent = true;

/**
 * Calibration drives the buzzer as a passive one, which makes either kind sound.
 * Driven as active, a passive one only clicks.
 */
export function probe(buzzer: Buzzer): Buzzer {
  return { ...buzzer, kind: 'passive' };
}

function buzzerOf(pin: Buzzer['pin'], kind: Buzzer['kind'], activeLow: boolean): Buzzer {
  return { pin, kind, ...(activeLow && { activeLow }) };
}

/** A passive buzzer sounds the same whichever level it conducts at, so only its looks or its warmth can tell. */
async function conductsWhenLow({ inspection, prompts }: CalibrationStep, wasLow: boolean): Promise<boolean> {
  if (inspection.board.virtual) return inspection.board.virtual.heating() ? !wasLow : wasLow;
  const choices = [
    { value: false, label: 'A bare buzzer, or a module with no transistor, such as the KY-006' },
    { value: true, label: 'A module marked "low level trigger", MH-FMD or YL-44, or one that is warm by now' },
  ];
  return prompts.select('Which buzzer is it?', wasLow ? choices.reverse() : choices);
}

async function measure(step: CalibrationStep, buzzer: Buzzer): Promise<Attempt<Buzzer>> {
  const { inspection, prompts } = step;
  const { pin } = buzzer;
  const restsHigh = (): boolean => inspection.board.rig.buzzer?.activeLow ?? false;
  const rest = (high: boolean): Promise<void> => inspection.reopen({ buzzer: buzzerOf(pin, 'passive', high) });

  let heard = await listen(inspection, prompts);
  if (heard === 'endless') {
    await prompts.note(`Then it sounds while its pin is ${restsHigh() ? 'high' : 'low'}. This should quieten it.`);
    await rest(!restsHigh());
    heard = await listen(inspection, prompts);
  }
  if (heard === 'same') return settled(buzzerOf(pin, 'active', restsHigh()));
  if (heard === 'rising') {
    const activeLow = await conductsWhenLow(step, restsHigh());
    if (activeLow !== restsHigh()) await rest(activeLow);
    return settled(buzzerOf(pin, 'passive', activeLow));
  }
  if (heard !== 'endless') return silentBuzzer(inspection.board.rig, probe(buzzer));
  const remedy = `Check that its + or I/O goes to ${pinNameOn(inspection.board.rig, pin)}, and not to 5V or GND.`;
  return new Problem('The buzzer sounds whether its pin is high or low.', remedy);
}

export async function calibrate(step: CalibrationStep, buzzer: Buzzer): Promise<Buzzer | undefined> {
  if (step.inspection.abilities().holdsTones) return untilSettled(step.prompts, buzzer, () => measure(step, buzzer));
  await step.prompts.note('This firmware cannot sound the buzzer, so its settings stay as they are.');
  return buzzer;
}
