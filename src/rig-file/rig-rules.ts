// Checks data shaped like a rig file, and works out the Rig. Each kind of part brings its own keys and rules; this
// file holds those that concern the whole rig.

import * as z from 'zod/mini';
import type { PartKind, PinUse } from '../parts/kind.ts';
import { KINDS, pinsInUse } from '../parts/kinds.ts';
import {
  choice,
  type Field,
  isSection,
  line,
  optional,
  orElse,
  plain,
  problemsIn,
  section,
  valueAt,
} from '../rig/fields.ts';
import { type BoardProfile, pinName, pinsWith } from '../rig/profiles/profile.ts';
import { PROFILES, profileOf } from '../rig/profiles/profiles.ts';
import { NO_MATRIX, RIG_VERSION, type Rig } from '../rig/rig.ts';
import type { KeyProblem } from '../rig/rig-error.ts';

type CheckedRig = { readonly rig: Rig } | { readonly problems: KeyProblem[] };

const WHICH_BOARD = 'Any board but an Uno R3 or a classic Nano, such as an Uno R4 or a Mega, is firmata.';

function variantsOf(section: string): string[] {
  return KINDS.flatMap((kind) => (kind.section === section && kind.variant) || []);
}

/** For each section, the kind that its `kind:` names, or else the first in the table. */
function kindsFor(data: unknown): PartKind[] {
  const firsts = KINDS.filter((kind) => kind === KINDS.find(({ section }) => section === kind.section));
  return firsts.map((first) => {
    const named = plain(valueAt(valueAt(data, first.section), 'kind'));
    return (
      KINDS.find(({ section, variant }) => section === first.section && variant && plain(variant) === named) ?? first
    );
  });
}

/** `board:` and each `kind:` decide which other keys there are, so they are checked first. */
function choiceProblems(data: unknown): KeyProblem[] {
  const check = (path: string[], choices: string[]): KeyProblem[] => {
    const { error } = z.safeParse(optional(choice(choices)), path.reduce(valueAt, data), { reportInput: true });
    return error?.issues.flatMap((issue) => problemsIn({ ...issue, path })) ?? [];
  };
  const boards = PROFILES.map(({ id }) => id);
  const withVariants = kindsFor(data).filter(({ section }) => variantsOf(section).length > 0);
  return [
    ...check(['board'], boards).map((problem) => ({ ...problem, remedy: `${problem.remedy} ${WHICH_BOARD}` })),
    ...withVariants.flatMap(({ section }) => check([section, 'kind'], variantsOf(section))),
  ];
}

function sectionOf(kind: PartKind, board: BoardProfile, folder: string): Field<unknown> {
  const withoutVariant = (input: unknown): unknown =>
    variantsOf(kind.section).length > 0 && isSection(input)
      ? Object.fromEntries(Object.entries(input).filter(([key]) => plain(key) !== 'kind'))
      : input;
  return optional(z.pipe(z.transform(withoutVariant), kind.keys.schema(board, folder)));
}

/** `sectionOf` hides `kind` from a section's schema, so this adds it to the keys that a problem lists or suggests. */
function withKindKey(issue: z.core.$ZodIssue): z.core.$ZodIssue {
  const listsKeys = issue.path.length === 1 && variantsOf(String(issue.path[0])).length > 0;
  return listsKeys ? { ...issue, message: `kind ${issue.message}` } : issue;
}

function* pinClashes(rig: Rig, data: unknown): Generator<KeyProblem> {
  const board = profileOf(rig);
  const isWritten = ({ keys, bus }: PinUse): boolean => !bus && keys.reduce(valueAt, data) !== undefined;
  const nameOf = (use: PinUse): string =>
    `${use.keys.join('.')}${use.bus ? ' (on the I²C bus)' : isWritten(use) ? '' : ' (its default)'}`;
  // The pins that are left to their defaults come first, so that a clash is blamed on a line that was written.
  const uses = pinsInUse(rig).sort((a, b) => Number(isWritten(a)) - Number(isWritten(b)));
  const free = board.sparePins.filter((pin) => uses.every((use) => use.pin !== pin));
  for (const use of uses) {
    const first = uses.find(({ pin }) => pin === use.pin);
    if (!first || first === use || (use.bus && use.bus === first.bus)) continue;
    const role = board.pins[use.pin].roles.includes('analog') ? 'analog' : 'digital';
    const spare = free.find((pin) => pinsWith(board, role).includes(pin));
    yield {
      path: use.keys,
      cause: `${pinName(board, use.pin)} is used twice, by ${nameOf(first)} and ${nameOf(use)}.`,
      remedy: `Move one of them to a free pin${spare ? `, such as ${pinName(board, spare)}` : ''}.`,
    };
  }
}

/** Checks each value first, and then whether the values are possible together. Files are looked for in `folder`. */
export function checkRig(data: unknown, folder = '.'): CheckedRig {
  const board = PROFILES.find(({ id }) => plain(id) === plain(valueAt(data, 'board'))) ?? PROFILES[0];
  const wrongChoices = choiceProblems(data);
  if (wrongChoices.length > 0) return { problems: wrongChoices };

  const kinds = kindsFor(data);
  const schema = section({
    version: optional(choice([RIG_VERSION])),
    name: optional(line(60)),
    board: optional(choice([board.id])),
    baudRate: orElse(choice([57_600, 115_200, 250_000, 500_000, 1_000_000]), 500_000),
    ...Object.fromEntries(kinds.map((kind) => [kind.section, sectionOf(kind, board, folder)])),
  });
  const parsed = z.safeParse(schema, data, { reportInput: true });
  if (!parsed.success) return { problems: parsed.error.issues.map(withKindKey).flatMap(problemsIn) };

  const specs: Readonly<Record<string, unknown>> = parsed.data;
  const present = kinds.filter((kind) => specs[kind.section] !== undefined);
  const context = { board, sections: present.map((kind) => kind.section) };
  let rig: Rig = {
    name: board.name,
    ...(board !== PROFILES[0] && { board: board.id }),
    baudRate: parsed.data.baudRate,
    matrix: NO_MATRIX,
  };
  const problems: KeyProblem[] = [];
  for (const { section: name, keys } of present) {
    const found = [...(keys.problems?.(specs[name], context) ?? [])];
    for (const problem of found) problems.push({ ...problem, path: [name, ...problem.path] });
    if (found.length === 0) rig = { ...rig, [name]: keys.build(specs[name]) };
  }
  for (const clash of pinClashes(rig, data)) problems.push(clash);
  if (problems.length > 0) return { problems };

  const { width, height, ledCount } = rig.matrix;
  const name = parsed.data.name || (ledCount > 0 ? `${board.name} with ${width}×${height} LEDs` : board.name);
  return { rig: { ...rig, name } };
}
