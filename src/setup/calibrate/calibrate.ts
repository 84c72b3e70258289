import { join } from 'node:path';
import type { FoundBoard } from '../../attach/attached-board.ts';
import { FirmwareError } from '../../board/link/firmware-error.ts';
import { Problem } from '../../core/errors.ts';
import type { Prompts } from '../../core/prompts.ts';
import type { PartCalibration } from '../../parts/inspection.ts';
import type { PartKind } from '../../parts/kind.ts';
import { partsIn } from '../../parts/kinds.ts';
import { profileOf } from '../../rig/profiles/profiles.ts';
import type { Rig } from '../../rig/rig.ts';
import { NO_MATRIX } from '../../rig/rig.ts';
import { parseRig, shippedRig } from '../../rig-file/rig-file.ts';
import { rigText } from '../../rig-file/rig-text.ts';
import { sourceName, wiringPlanOf } from '../../rig-file/wiring.ts';
import { homeFolder } from '../../store/home.ts';
import { type ChosenRig, savedRigPath, saveRig } from '../../store/saved-rig.ts';
import { BoardInspection, type InspectionUi } from '../inspection.ts';
import { despiteLosses } from './board-loss.ts';
import { chooseParts } from './choose-parts.ts';
import { findControls } from './find-controls.ts';

interface CalibrateOptions extends Pick<InspectionUi, 'printLeds'> {
  /**
   * The rig to start from. If the user confirms its wiring, it supplies every setting that is not measured. Default:
   * the shipped rig.
   */
  readonly base?: ChosenRig;
  /** Where to save. Default: where later runs look, unless the board is virtual. */
  readonly out?: string;
}

/** One part of the rig that has something to measure. */
interface Step {
  readonly section: string;
  readonly part: unknown;
  readonly calibration: PartCalibration<unknown>;
}

async function stepsFor(rig: Rig): Promise<Step[]> {
  const steps: Step[] = [];
  for (const { kind, part } of partsIn(rig)) {
    if (kind.calibrate) steps.push({ section: kind.section, part, calibration: await kind.calibrate() });
  }
  return steps.sort((a, b) => Number(b.calibration.urgent ?? false) - Number(a.calibration.urgent ?? false));
}

async function openToProbe(
  found: FoundBoard,
  rig: Rig,
  steps: readonly Step[],
  ui: InspectionUi,
): Promise<BoardInspection> {
  const open = (stockFirmware: boolean): Promise<BoardInspection> => {
    const context = { board: profileOf(rig), stockFirmware };
    const probes = steps.map(({ section, part, calibration }) => [section, calibration.probe?.(part, context) ?? part]);
    return BoardInspection.open(found, { ...rig, ...Object.fromEntries(probes) }, ui);
  };
  try {
    return await open(false);
  } catch (error) {
    if (error instanceof FirmwareError && error.found === 'too-many-pixels') return open(true);
    throw error;
  }
}

async function describeWiring(found: FoundBoard, { rig, source }: ChosenRig): Promise<string> {
  const pins = (await wiringPlanOf(rig)).components.map(({ name, terminals }) => {
    const signals = terminals.filter(({ to }) => typeof to === 'number');
    return `  ${name}: ${signals.map(({ label, to }) => `${label} on ${sourceName(rig, to)}`).join(', ')}`;
  });
  const whose = source === 'default' ? 'The default wiring' : 'The wiring in your rig file';
  const heading =
    found.kind === 'serial'
      ? `${whose} (${profileOf(rig).name}):`
      : 'This is a rehearsal, with no real rig. The LEDs are drawn here. The virtual board is wired like this:';
  return [heading, ...pins].join('\n');
}

/**
 * Asks whether the listed wiring is right. This comes before the board is opened, so that no unconfirmed pin is driven.
 */
async function isWiredAs(base: ChosenRig, found: FoundBoard, prompts: Prompts): Promise<boolean> {
  await prompts.note(await describeWiring(found, base));
  const choices = [
    { value: true, label: 'Exactly as listed' },
    { value: false, label: 'Ask me which parts there are, and find their pins' },
  ];
  const isGuess = base.source === 'default' && found.kind === 'serial';
  return prompts.select('How is the rig wired?', isGuess ? choices.reverse() : choices);
}

async function measure(
  inspection: BoardInspection,
  prompts: Prompts,
  start: Rig,
  steps: readonly Step[],
  known: boolean,
): Promise<Rig> {
  let rig = start;
  for (const { section, part, calibration } of steps) {
    const measured = await despiteLosses(inspection, prompts, (guarded) =>
      calibration.calibrate({ inspection, prompts: guarded, known }, part),
    );
    rig = { ...rig, [section]: measured ?? (section === 'matrix' ? NO_MATRIX : undefined) };
  }
  const sizeOf = ({ matrix }: Rig): string => `${matrix.width}×${matrix.height}`;
  return { ...rig, name: rig.name.replace(sizeOf(start), sizeOf(rig)) };
}

/** Finds the pins of these kinds of control, measures those that need it, and adds them to the rig. */
async function addControls(
  inspection: BoardInspection,
  prompts: Prompts,
  rig: Rig,
  kinds: readonly PartKind[],
): Promise<Rig> {
  const controls = await findControls(inspection, prompts, kinds);
  const parts = Object.fromEntries(partsIn(controls).map(({ kind, part }) => [kind.section, part]));
  const steps = await stepsFor(controls);
  if (steps.length > 0) await inspection.reopen({ inputs: undefined, ...parts });
  return measure(inspection, prompts, { ...rig, ...parts }, steps, false);
}

/** Saves the rig file. If the disk refuses it, the text is printed, so that the user's answers are not lost. */
async function save(path: string, text: string, prompts: Prompts): Promise<void> {
  try {
    const copy = saveRig(path, text);
    const use = path === savedRigPath() ? 'Every command uses it from now on.' : 'To use it, name it with --rig.';
    await prompts.note(`Saved as ${path}\n${use}${copy ? `\nThe file that was there is kept as ${copy}` : ''}`);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    await prompts.note(`${error.reason} Save these lines elsewhere, and name that file with --rig:\n\n${text}`);
  }
}

/**
 * Finds out how a rig is built, by asking, lighting patterns and watching pins, and saves it.
 * The board is closed afterwards.
 */
export async function calibrate(found: FoundBoard, prompts: Prompts, options: CalibrateOptions = {}): Promise<Rig> {
  const { base = { rig: shippedRig(), source: 'default' }, printLeds } = options;
  // A virtual board's rig gets another file name. As rig.yaml, it would be taken for a real board's calibration.
  const { out = found.kind === 'serial' ? savedRigPath() : join(homeFolder(), 'virtual-rig.yaml') } = options;
  const isAsListed = await isWiredAs(base, found, prompts);
  const { rig: start, toFind } = isAsListed
    ? { rig: base.rig, toFind: [] }
    : await chooseParts(prompts, base.rig, found);
  const steps = await stepsFor(start);
  const inspection = await openToProbe(found, start, steps, { prompts, printLeds });
  let measured: Rig;
  try {
    measured = await measure(inspection, prompts, start, steps, isAsListed && base.source !== 'default');
    if (toFind.length > 0) measured = await addControls(inspection, prompts, measured, toFind);
  } finally {
    await inspection.board.close();
  }
  const text = rigText(measured);
  const rig = parseRig(text, out);
  await save(out, text, prompts);
  return rig;
}
