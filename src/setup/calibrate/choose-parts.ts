// The first step of a calibration: which board it is, and which parts it has. The board is not open yet, so no pin is
// driven that the user has not confirmed.
import type { FoundBoard } from '../../attach/attached-board.ts';
import type { Choice, Prompts } from '../../core/prompts.ts';
import type { Offer, PartKind } from '../../parts/kind.ts';
import { KINDS, partsIn } from '../../parts/kinds.ts';
import { FIRMATA } from '../../rig/profiles/firmata.ts';
import type { BoardProfile } from '../../rig/profiles/profile.ts';
import { PROFILES, profileOf } from '../../rig/profiles/profiles.ts';
import { sourceName, wiringPlanOf } from '../../rig-file/wiring.ts';
import type { ChosenRig } from '../../store/saved-rig.ts';
import type { Draft, DraftPart } from '../../store/unfinished-calibration.ts';
import { kindOf, problemWith } from './draft.ts';

function jobOf(part: DraftPart): string {
  return kindOf(part).inPlaceOf ?? part.section;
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

async function isWiredAs(base: ChosenRig, found: FoundBoard, prompts: Prompts): Promise<boolean> {
  await prompts.note(await describeWiring(found, base));
  const choices = [
    { value: true, label: 'Exactly as listed, with a matrix of any size' },
    { value: false, label: 'With other parts or pins' },
  ];
  const isGuess = base.source === 'default' && found.kind === 'serial';
  return prompts.select('How is the rig wired?', isGuess ? choices.reverse() : choices);
}

/** The board's profile, if its USB id tells. A clone's bridge chip does not. */
export function profileByUsb({ device }: FoundBoard): BoardProfile | undefined {
  return device?.otherBoard ? FIRMATA : device?.profile;
}

function askForBoard(prompts: Prompts, usual: BoardProfile): Promise<BoardProfile> {
  const choices = [usual, ...PROFILES.filter(({ id }) => id !== usual.id)].map((value) => ({
    value,
    label: value.flasher ? value.name : 'Another board that runs a Firmata, such as an Uno R4, a Mega or a Leonardo',
  }));
  return prompts.select('Which board is it?', choices);
}

function listedParts({ rig, source }: ChosenRig): DraftPart[] {
  return partsIn(rig).map(({ kind, part }) => ({
    section: kind.section,
    keys: { ...kind.keys.write(part, profileOf(rig)) },
    needs: 'measuring',
    known: source !== 'default',
  }));
}

/** Whether this is the offer that comes nearest to the part. */
function describes(offer: Offer, kind: PartKind, part: DraftPart): boolean {
  const nearest = kind.offers.findLast(({ keys }) => Object.keys(keys).every((key) => key in part.keys));
  return kindOf(part) === kind && offer === (nearest ?? kind.offers[0]);
}

/** Asks for every part at once. Those that are `listed` start ticked, and keep their settings. */
async function askForParts(prompts: Prompts, board: BoardProfile, listed: readonly DraftPart[]): Promise<DraftPart[]> {
  const fits = (part: DraftPart): boolean => !problemWith({ board: board.id }, [part]);
  const choices: Choice<DraftPart>[] = [];
  const ticked: DraftPart[] = [];
  // A part that our firmware drives works on no other board, except for node-pixel's WS2812s.
  for (const kind of KINDS.filter(({ driver, encoding }) => board.flasher || encoding || !driver.session)) {
    for (const offer of kind.offers) {
      const earlier = listed.find((part) => describes(offer, kind, part));
      const fresh: DraftPart = { section: kind.section, keys: offer.keys, needs: 'pins', known: false };
      const value: DraftPart = earlier?.known && fits(earlier) ? { ...earlier, needs: 'pins' } : fresh;
      if (fits(value)) choices.push({ value, label: offer.label });
      if (earlier) ticked.push(value);
    }
  }
  for (let parts = ticked; ; ) {
    parts = await prompts.multiselect('Which parts does the rig have?', choices, parts);
    const twice = parts.map(jobOf).find((job, index, jobs) => jobs.indexOf(job) < index);
    if (!twice) return parts;
    await prompts.note(`A rig can have only one ${twice}. Untick the other with the space bar.`);
  }
}

/** The controls come last, so that the search for their pins can leave out those of the other parts. */
function inOrder(parts: readonly DraftPart[]): DraftPart[] {
  const isControl = (part: DraftPart): number => Number(kindOf(part).findPins !== undefined);
  return parts.toSorted((a, b) => isControl(a) - isControl(b));
}

export async function chooseParts(prompts: Prompts, base: ChosenRig, found: FoundBoard): Promise<Draft> {
  const { name, baudRate } = base.rig;
  const [usual, listed] = [profileOf(base.rig), listedParts(base)];
  if (await isWiredAs(base, found, prompts)) {
    return { head: { name, board: usual.id, baudRate }, parts: inOrder(listed) };
  }
  const board = found.kind === 'serial' ? (profileByUsb(found) ?? (await askForBoard(prompts, usual))) : usual;
  return { head: { board: board.id, baudRate }, parts: inOrder(await askForParts(prompts, board, listed)) };
}
