// The two steps that settle a part: learning its pins, and measuring it. The board is opened with that part and those
// measured before it, so a pin is never driven on the strength of a guess.
import { FirmwareError } from '../../board/link/firmware-error.ts';
import { Problem } from '../../core/errors.ts';
import type { Inspection, ProbeContext } from '../../parts/inspection.ts';
import { profileOf } from '../../rig/profiles/profiles.ts';
import type { Rig } from '../../rig/rig.ts';
import type { Draft, DraftPart } from '../../store/unfinished-calibration.ts';
import type { BoardInspection } from '../inspection.ts';
import { freePins, kindOf, rigOf } from './draft.ts';
import { PinWatcher, watchingInputs } from './find-controls.ts';
import type { Interview } from './interview.ts';
import { typePins } from './type-pins.ts';

export interface StepTools {
  readonly prompts: Interview;
  open(rig: Rig): Promise<BoardInspection>;
}

/** The part as the step leaves it, or undefined to leave it out of the rig, or what went wrong. */
type Outcome = DraftPart | undefined | Problem;

function measuredRig(draft: Draft): Rig {
  const measured = draft.parts.filter(({ needs }) => needs === 'nothing');
  return rigOf(draft, measured);
}

async function learnPins({ prompts, open }: StepTools, draft: Draft, part: DraftPart): Promise<Outcome> {
  const search = await kindOf(part).findPins?.();
  if (!search) return { ...part, keys: await typePins(prompts, draft, part), needs: 'measuring' };
  const rig = measuredRig(draft);
  // Only a board that has answered can say which pins it has, unless it is one that we flash.
  const board = profileOf(rig).flasher ? profileOf(rig) : (await open(rig)).board.connection.profile();
  const free = [...new Set([...freePins(draft, board, 'digital'), ...freePins(draft, board, 'analog')])];
  const inspection = await open({ ...rig, inputs: watchingInputs(board, free) });
  const keys = await search.findPins(new PinWatcher(inspection, prompts, board, free));
  return { ...part, keys: { ...keys }, needs: 'measuring' };
}

async function openToProbe(
  { open }: StepTools,
  rig: Rig,
  probe: (context: ProbeContext) => Partial<Rig>,
): Promise<Inspection> {
  const openFor = (stockFirmware: boolean): Promise<Inspection> =>
    open({ ...rig, ...probe({ board: profileOf(rig), stockFirmware }) });
  try {
    return await openFor(false);
  } catch (error) {
    if (error instanceof FirmwareError && error.found === 'too-many-pixels') return openFor(true);
    throw error;
  }
}

async function measure(tools: StepTools, draft: Draft, part: DraftPart): Promise<Outcome> {
  const kind = kindOf(part);
  const calibration = await kind.calibrate?.();
  if (!calibration) return { ...part, needs: 'nothing' };
  const rig = measuredRig(draft);
  const before = kind.find(rigOf(draft, [part]));
  const inspection = await openToProbe(
    tools,
    rig,
    (context) => calibration.probe?.(before, context) ?? { [part.section]: before },
  );
  const after = await calibration.calibrate({ inspection, prompts: tools.prompts, known: part.known }, before);
  if (after === undefined || after instanceof Problem) return after;
  return { ...part, keys: { ...kind.keys.write(after, profileOf(rig)) }, needs: 'nothing', answers: undefined };
}

export function stepFor(tools: StepTools, draft: Draft, part: DraftPart): Promise<Outcome> {
  return (part.needs === 'pins' ? learnPins : measure)(tools, draft, part);
}
