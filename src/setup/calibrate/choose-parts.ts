// The questions that `calibrate` asks before it opens the board: which board it is, which parts it has, and the pins of
// each part that the board drives. Those pins are asked for and never searched for, since driving a pin that has
// something else on it can do harm.

import type { FoundBoard } from '../../attach/attached-board.ts';
import type { Choice, Prompts } from '../../core/prompts.ts';
import { listOf } from '../../core/text.ts';
import type { Offer, PartKind } from '../../parts/kind.ts';
import { KINDS, partsIn, pinsInUse } from '../../parts/kinds.ts';
import { FIRMATA } from '../../rig/profiles/firmata.ts';
import { type BoardProfile, pinName } from '../../rig/profiles/profile.ts';
import { PROFILES, profileOf } from '../../rig/profiles/profiles.ts';
import type { Rig } from '../../rig/rig.ts';
import { rigFrom } from '../../rig-file/rig-file.ts';
import { checkRig } from '../../rig-file/rig-rules.ts';
import { wiringPlanOf } from '../../rig-file/wiring.ts';
import { askForPin, freePins } from './free-pins.ts';

/** The rig file so far. */
type Draft = Readonly<Record<string, unknown>>;

interface Candidate {
  readonly kind: PartKind;
  readonly keys: Offer['keys'];
}

interface ChosenParts {
  /** The board, with the parts whose pins are known. */
  readonly rig: Rig;
  /** The parts whose pins are still to be found. */
  readonly toFind: readonly PartKind[];
}

function jobOf(kind: PartKind): string {
  return kind.inPlaceOf ?? kind.section;
}

async function chooseBoard(prompts: Prompts, base: Rig, { device }: FoundBoard): Promise<BoardProfile> {
  if (device?.otherBoard) return FIRMATA;
  const earlier = PROFILES.filter(({ id }) => id === profileOf(base).id);
  const choices = [...new Set([...earlier, ...PROFILES])].map((value) => ({
    value,
    label:
      value === FIRMATA ? 'Another board that runs a Firmata, such as an Uno R4, a Mega or a Leonardo' : value.name,
  }));
  return prompts.select('Which board is it?', choices);
}

/**
 * Whether a part can work on this board. One that our firmware drives cannot on any other, except node-pixel's WS2812s.
 */
function canWork({ kind, keys }: Candidate, board: BoardProfile): boolean {
  if (!board.flasher && kind.driver.session && !kind.encoding) return false;
  return 'rig' in checkRig({ board: board.id, [kind.section]: keys });
}

/** The offer that comes nearest to the part that `base` has for this job, with that part's pins. */
function earlierPart(base: Rig, job: string): Choice<Candidate> | undefined {
  const { kind, part } = partsIn(base).find((fitted) => jobOf(fitted.kind) === job) ?? {};
  if (!kind) return undefined;
  const board = profileOf(base);
  const pins = kind.pins(part, board).flatMap(({ keys, pin, bus }) => (bus ? [] : [[keys[0], pinName(board, pin)]]));
  const pinKeys = Object.fromEntries(kind.findPins ? [] : pins);
  const { offers } = kind;
  const { label, keys } = offers.find((offer) => Object.keys(offer.keys).some((key) => key in pinKeys)) ?? offers[0];
  return { label, value: { kind, keys: { ...keys, ...pinKeys } } };
}

async function choosePart(
  prompts: Prompts,
  job: string,
  board: BoardProfile,
  base: Rig,
): Promise<Candidate | undefined> {
  const earlier = [earlierPart(base, job) ?? []].flat().find(({ value }) => canWork(value, board));
  const others = KINDS.filter((kind) => jobOf(kind) === job)
    .flatMap((kind) => kind.offers.map(({ label, keys }) => ({ label, value: { kind, keys } })))
    .filter((choice) => choice.label !== earlier?.label && canWork(choice.value, board));
  if (!earlier && others.length === 0) return undefined;
  const none = { label: 'None', value: undefined };
  return prompts.select(`Which ${job} does the rig have?`, earlier ? [earlier, ...others, none] : [none, ...others]);
}

/** Why the rig file could not hold this section, in the words of its first problem. */
function refusalOf(draft: Draft, section: string, keys: Offer['keys']): string | undefined {
  const checked = checkRig({ ...draft, [section]: keys });
  return 'rig' in checked ? undefined : `${checked.problems[0].cause} ${checked.problems[0].remedy}`;
}

/** The part's section, with the pins that the user has confirmed or typed. */
async function askForPins(prompts: Prompts, draft: Draft, { kind, keys }: Candidate): Promise<Offer['keys']> {
  const { section } = kind;
  const usual = rigFrom({ board: draft.board, [section]: keys });
  const board = profileOf(usual);
  const terminals = (await wiringPlanOf(usual)).components.flatMap((component) => component.terminals);
  const wires = pinsInUse(usual).map(({ keys: path, pin, bus }) => ({
    key: bus ? undefined : path[1],
    label: terminals.find(({ to }) => to === pin)?.label ?? path.join('.'),
    pin: pinName(board, pin),
  }));
  const usualWiring = listOf(
    wires.map(({ label, pin }) => `${label} on ${pin}`),
    'and',
  );
  if (wires.every(({ key }) => key === undefined)) {
    await prompts.note(`The ${section} must have ${usualWiring}.`);
    return keys;
  }
  if (!refusalOf(draft, section, keys) && (await prompts.confirm(`Does the ${section} have ${usualWiring}?`)))
    return keys;
  for (;;) {
    const answers: Record<string, unknown> = { ...keys };
    let free = freePins(board, rigFrom(draft), 'digital');
    for (const { key, label } of wires) {
      if (key === undefined) continue;
      const answer = await askForPin(prompts, `the ${section}'s ${label}`, board, free);
      free = free.filter((pin) => pin !== answer);
      answers[key] = pinName(board, answer);
    }
    const refusal = refusalOf(draft, section, answers);
    if (!refusal) return answers;
    await prompts.note(refusal);
  }
}

/** Asks about every kind in the table. What `base` has is the first answer to each question. */
export async function chooseParts(prompts: Prompts, base: Rig, found: FoundBoard): Promise<ChosenParts> {
  const board = await chooseBoard(prompts, base, found);
  let draft: Draft = { board: board.id };
  const toFind: PartKind[] = [];
  for (const job of new Set(KINDS.map(jobOf))) {
    const chosen = await choosePart(prompts, job, board, base);
    if (chosen?.kind.findPins) toFind.push(chosen.kind);
    else if (chosen) draft = { ...draft, [chosen.kind.section]: await askForPins(prompts, draft, chosen) };
  }
  return { rig: rigFrom(draft), toFind };
}
