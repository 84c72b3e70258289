import { InputError } from '../core/errors.ts';
import type { Rig } from './rig.ts';
import { NO_MATRIX } from './rig.ts';

/** Keys and list indexes, from the top of a rig file down. */
export type KeyPath = readonly PropertyKey[];

/** One thing wrong with a rig. Cause and remedy are whole sentences. */
export interface KeyProblem {
  readonly path: KeyPath;
  readonly cause: string;
  readonly remedy: string;
}

type Placer = (problems: readonly KeyProblem[]) => KeyProblem[];

/**
 * Finds a problem's line in the rig file. The keys are a rig's parts, so that a changed copy of the rig finds it too.
 */
const placers = new WeakMap<object, Placer>();

/** Notes which file a rig was read from, for the problems that come to light only once a board has answered. */
export function rememberLines(rig: Rig, place: Placer): void {
  for (const part of Object.values(rig)) if (typeof part === 'object' && part !== NO_MATRIX) placers.set(part, place);
}

/** Starts each cause with its file and line, if the rig was read from a file. */
export function withLines(rig: Rig, problems: readonly KeyProblem[]): readonly KeyProblem[] {
  const place = Object.values(rig)
    .map((part) => placers.get(part))
    .find(Boolean);
  return place?.(problems) ?? problems;
}

const MOST_SHOWN = 10;

/** Every problem in a rig, one a line. `reason` and `remedy` are those of the first. */
export class RigError extends InputError {
  constructor(problems: readonly Omit<KeyProblem, 'path'>[]) {
    super(problems[0].cause, problems[0].remedy);
    const lines = problems.slice(0, MOST_SHOWN).map(({ cause, remedy }) => `${cause} ${remedy}`);
    if (problems.length > MOST_SHOWN) lines.push(`And ${problems.length - MOST_SHOWN} more.`);
    this.message = lines.join('\n');
  }
}
