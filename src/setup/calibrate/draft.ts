// The rig as far as `calibrate` knows it. Parts are settled one at a time, and only a settled part has a claim on its
// pins: the user may yet give any other pin to the part in hand.
import type { PartKind } from '../../parts/kind.ts';
import { KINDS, pinsInUse } from '../../parts/kinds.ts';
import { type BoardProfile, type PinRole, pinsWith } from '../../rig/profiles/profile.ts';
import type { Pin, Rig } from '../../rig/rig.ts';
import { rigFrom } from '../../rig-file/rig-file.ts';
import { checkRig } from '../../rig-file/rig-rules.ts';
import type { Draft, DraftPart } from '../../store/unfinished-calibration.ts';

type Section = Pick<DraftPart, 'section' | 'keys'>;

export function kindOf({ section, keys }: Section): PartKind {
  const kinds = KINDS.filter((kind) => kind.section === section);
  return kinds.find(({ variant }) => variant === keys.kind) ?? kinds[0];
}

function fileOf(head: Draft['head'], parts: readonly Section[]): object {
  return { ...head, ...Object.fromEntries(parts.map(({ section, keys }) => [section, keys])) };
}

/** A rig with just these parts. */
export function rigOf({ head }: Draft, parts: readonly Section[]): Rig {
  return rigFrom(fileOf(head, parts));
}

/** Why a rig file could not hold these parts together, in the words of its first problem. */
export function problemWith(head: Draft['head'], parts: readonly Section[]): string | undefined {
  const checked = checkRig(fileOf(head, parts));
  return 'rig' in checked ? undefined : `${checked.problems[0].cause} ${checked.problems[0].remedy}`;
}

export function settledParts({ parts }: Draft): DraftPart[] {
  return parts.filter(({ needs }) => needs === 'nothing' || needs === 'skipped');
}

/** The part to ask about next. It needs its pins again if a settled part has taken one of them. */
export function partInHand(draft: Draft): DraftPart | undefined {
  const settled = settledParts(draft);
  const part = draft.parts.find((one) => !settled.includes(one));
  return part && problemWith(draft.head, [...settled, part]) ? { ...part, needs: 'pins' } : part;
}

/** The draft with one section replaced, or without it if `part` is undefined. */
export function withPart(draft: Draft, section: string, part: DraftPart | undefined): Draft {
  return { ...draft, parts: draft.parts.flatMap((one) => (one.section === section ? (part ?? []) : one)) };
}

/** The board's pins that have this role, and that no settled part takes. */
export function freePins(draft: Draft, board: BoardProfile, role: PinRole): Pin[] {
  const taken = pinsInUse(rigOf(draft, settledParts(draft))).map(({ pin }) => pin);
  return pinsWith(board, role).filter((pin) => !taken.includes(pin));
}

/** Whether a draft that was read from a file can be worked on. */
export function isUsable(draft: Draft): boolean {
  const groups = [settledParts(draft), ...draft.parts.map((part) => [part])];
  return draft.parts.every(kindOf) && groups.every((parts) => !problemWith(draft.head, parts));
}
