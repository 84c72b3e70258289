// Reads a stand file or a file of words. Both have a rig file's syntax and kinds of value, and start with a version.
import * as z from 'zod/mini';
import { nameOf, readTextFile } from '../files/text-file.ts';
import { isSection, problemsIn, valueAt } from '../rig/fields.ts';
import type { KeyProblem } from '../rig/rig-error.ts';
import { parseYaml } from '../rig-file/yaml-file.ts';

interface Format<T> {
  /** Such as `stand file`. */
  readonly noun: string;
  /** What a message calls the whole of its contents, such as `The stand`. */
  readonly subject: string;
  readonly version: number;
  readonly maxBytes: number;
  readonly schema: z.ZodMiniType<T>;
}

/** The version is checked first, since a newer file's keys would otherwise be reported as typing mistakes. */
function versionProblem(data: unknown, { noun, version }: Format<unknown>): KeyProblem | undefined {
  const remedy = `A ${noun} starts with "version: ${version}".`;
  if (!isSection(data))
    return { path: [], cause: data === null ? 'The file is empty.' : `This is not a ${noun}.`, remedy };
  const written = valueAt(data, 'version');
  if (written === undefined) return { path: [], cause: 'There is no version.', remedy };
  if (!(Number(written) > version)) return undefined;
  const cause = `This ${noun} is version ${Number(written)}, and this pixelrig reads version ${version}.`;
  return { path: ['version'], cause, remedy: 'Update pixelrig.' };
}

/** It throws an InputError that gives the line of each problem. `refuse` makes such an error of further problems. */
export async function readVersionedYaml<T>(path: string, format: Format<T>) {
  const { noun, subject, maxBytes, schema } = format;
  const { data, refuse } = parseYaml(await readTextFile(path, { what: `a ${noun}`, maxBytes }), nameOf(path));
  const wrongVersion = versionProblem(data, format);
  if (wrongVersion) throw refuse([wrongVersion]);
  const parsed = z.safeParse(schema, data, { reportInput: true });
  if (parsed.success) return { contents: parsed.data, refuse };
  const problems = parsed.error.issues.flatMap(problemsIn);
  throw refuse(problems.map((problem) => ({ ...problem, cause: problem.cause.replace(/^The rig/, subject) })));
}
