import { rmSync } from 'node:fs';
import * as z from 'zod/mini';
import { fileError } from '../files/text-file.ts';
import { type Notify, readStored, writeStored } from './stored-file.ts';

/** An answer is a choice's label, the labels that were ticked, or the typed text. It is null for a gesture. */
const ANSWER = z.object({
  question: z.string(),
  answer: z.nullable(z.union([z.string(), z.boolean(), z.array(z.string())])),
});

const KEYS = z.record(z.string(), z.unknown());

const PART = z.object({
  section: z.string(),
  /** That section of the rig file. */
  keys: KEYS,
  /** What is still to be found out. `nothing` is a measured part, and `skipped` one that the user passed over. */
  needs: z.enum(['pins', 'measuring', 'nothing', 'skipped']),
  /** Its settings come from the user's rig file, and are not just the defaults. */
  known: z.boolean(),
  /** What the user had said of the part before they changed its pins. */
  answers: z.optional(z.array(ANSWER)),
});

/** The rig so far. `head` has the rig file's keys that belong to no part. */
const DRAFT = z.object({ head: KEYS, parts: z.array(PART) });

/** One step: the draft that it started from, which the first step lacks, and the answers given in it. */
const STEP = z.object({ draft: z.optional(DRAFT), answers: z.array(ANSWER) });

export type Answer = z.infer<typeof ANSWER>;
export type DraftPart = z.infer<typeof PART>;
export type Draft = z.infer<typeof DRAFT>;
export type Step = z.infer<typeof STEP>;

/** The steps of a calibration that was left before its end. Trouble with the disk is told, and never thrown. */
export interface UnfinishedCalibration {
  readonly steps?: Step[];
  /** Returns whether they were written. */
  save(steps: readonly Step[]): boolean;
  remove(): void;
}

/** A file with a draft that `isUsable` refuses is set aside as damaged. */
export function openUnfinished(
  path: string,
  isUsable: (draft: Draft) => boolean,
  notify: Notify,
): UnfinishedCalibration {
  const steps = z.array(STEP).check(
    z.minLength(1),
    z.refine((all) => all.every(({ draft }) => !draft || isUsable(draft))),
  );
  const stored = readStored(path, z.object({ steps }), notify);
  let isWritable = stored.type !== 'untouchable';

  function change(write: () => void): boolean {
    try {
      if (isWritable) write();
    } catch (error) {
      isWritable = false;
      notify(`${fileError('write', path, error).reason} If you stop early, your answers will be lost.`);
    }
    return isWritable;
  }

  return {
    steps: stored.type === 'read' ? stored.data.steps : undefined,
    save: (steps) => change(() => writeStored(path, { steps })),
    remove: () => void change(() => rmSync(path, { force: true })),
  };
}
