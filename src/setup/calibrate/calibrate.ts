import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { FoundBoard } from '../../attach/attached-board.ts';
import { isAddress } from '../../board/ports/tcp-port.ts';
import { Problem } from '../../core/errors.ts';
import type { Prompts } from '../../core/prompts.ts';
import type { Rig } from '../../rig/rig.ts';
import { parseRig, shippedRig } from '../../rig-file/rig-file.ts';
import { rigText } from '../../rig-file/rig-text.ts';
import { homeFolder } from '../../store/home.ts';
import { type ChosenRig, emulatedRigPath, savedRigPath, saveRig } from '../../store/saved-rig.ts';
import { type Draft, openUnfinished, type Step } from '../../store/unfinished-calibration.ts';
import type { InspectionUi } from '../inspection.ts';
import { profileByUsb } from './choose-parts.ts';
import { isUsable, partInHand, rigOf } from './draft.ts';
import { Wizard } from './wizard.ts';

interface CalibrateOptions extends Pick<InspectionUi, 'printLeds'> {
  /** The rig to start from, which supplies every setting that is not measured. Default: the shipped rig. */
  readonly base?: ChosenRig;
  /** Where to save. Default: in the data folder. */
  readonly out?: string;
}

const ON_AN_EMULATOR =
  'This board is emulated. Look at its LEDs and buzzer, and move its parts, on the page of `pixelrig emulate --bench`.';

/** A rehearsal has a file of its own. As rig.yaml, it would be taken for a real board's calibration. */
function usualPath({ kind, path = '' }: FoundBoard): string {
  if (kind !== 'serial') return join(homeFolder(), 'virtual-rig.yaml');
  return isAddress(path) ? emulatedRigPath() : savedRigPath();
}

function howToUse(path: string): string {
  if (path === savedRigPath()) return 'Every command uses it from now on.';
  if (path !== emulatedRigPath() || existsSync(savedRigPath())) return 'To use it, name it with --rig.';
  return 'Commands use it on an emulated board. A real board will be calibrated afresh.';
}

/** The steps to go on from, if there are some for this kind of board and the user wants them. */
async function toResume(steps: Step[] | undefined, found: FoundBoard, prompts: Prompts): Promise<Step[] | undefined> {
  const draft = steps?.at(-1)?.draft;
  const board = profileByUsb(found)?.id;
  if (!draft || (board && board !== draft.head.board)) return undefined;
  const section = partInHand(draft)?.section;
  return prompts.select(`An earlier calibration stopped at ${section ? `the ${section}` : 'its very end'}.`, [
    { value: steps, label: 'Go on from there' },
    { value: undefined, label: 'Start again' },
  ]);
}

/** If the rig's name gives the matrix's size, it gives the measured one. */
function finishedRig(draft: Draft, base: Rig): Rig {
  const rig = rigOf(draft, draft.parts);
  const sizeOf = ({ matrix }: Rig): string => `${matrix.width}×${matrix.height}`;
  return { ...rig, name: draft.head.name ? rig.name.replace(sizeOf(base), sizeOf(rig)) : rig.name };
}

/** Saves the rig file, and says whether it could. If not, the text is printed, so that no answer is lost. */
async function save(path: string, text: string, prompts: Prompts): Promise<boolean> {
  try {
    const copy = saveRig(path, text);
    const kept = copy ? `\nThe file that was there is kept as ${copy}` : '';
    await prompts.note(`Saved as ${path}\n${howToUse(path)}${kept}`);
    return true;
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    await prompts.note(`${error.reason} Save these lines elsewhere, and name that file with --rig:\n\n${text}`);
    return false;
  }
}

/**
 * Finds out how a rig is built, by asking, lighting patterns and watching pins, and saves it. Each answer is stored as
 * it is given, so that a calibration that ends early in any way can be resumed. The board is closed afterwards.
 */
export async function calibrate(found: FoundBoard, prompts: Prompts, options: CalibrateOptions = {}): Promise<Rig> {
  const { base = { rig: shippedRig(), source: 'default' }, out = usualPath(found), printLeds } = options;
  const unfinishedPath = usualPath(found).replace(/\.yaml$/, '.unfinished.json');
  const unfinished = openUnfinished(unfinishedPath, isUsable, (text) => void prompts.note(text));
  if (isAddress(found.path ?? '')) await prompts.note(ON_AN_EMULATOR);
  const earlier = await toResume(unfinished.steps, found, prompts);
  await prompts.note('At any question, Esc lets you go back, change a pin, skip a part or stop.');
  let canResume = earlier !== undefined;
  function onProgress(steps: readonly Step[]): void {
    canResume = unfinished.save(steps) && steps.length > 1;
  }
  const wizard = new Wizard({ found, user: prompts, base, printLeds, onProgress }, earlier);
  const draft = await wizard.run().catch(async (error: unknown) => {
    if (canResume) await prompts.note('Your answers are kept, and the next run goes on from here.');
    throw error;
  });
  const text = rigText(finishedRig(draft, base.rig));
  const rig = parseRig(text, out);
  if (await save(out, text, prompts)) unfinished.remove();
  return rig;
}
