import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { packagePath } from '../files/package-path.ts';
import { decodeText, nameOf, readTextFile } from '../files/text-file.ts';
import { isSection, valueAt } from '../rig/fields.ts';
import { RIG_VERSION, type Rig } from '../rig/rig.ts';
import { type KeyProblem, RigError, rememberLines } from '../rig/rig-error.ts';
import { checkRig } from './rig-rules.ts';
import { parseYaml } from './yaml-file.ts';

const RIG_FILE = { what: 'a rig file', maxBytes: 64 * 1024 };

/** The version is checked first, since the keys of a newer version would otherwise be reported as typing mistakes. */
function versionProblem(data: unknown): KeyProblem | undefined {
  const values = Array.isArray(data) ? data : valueAt(data, 'map');
  if (Array.isArray(values) && typeof values[0] === 'number' && valueAt(data, 'version') === undefined) {
    const remedy = 'Name it in a rig file, with the lines "version: 1" and "matrix: { map: FILE }".';
    return { path: [], cause: 'This is a map of LEDs, and not a rig file.', remedy };
  }
  if (!isSection(data)) {
    const cause = data === null ? 'The file is empty.' : 'This is not a rig file.';
    return { path: [], cause, remedy: 'Start from a copy of rigs/uno-16x16.yaml, or run "pixelrig calibrate".' };
  }
  const version = valueAt(data, 'version');
  if (typeof version !== 'object' && Number(version) > RIG_VERSION) {
    const cause = `This rig file is version ${Number(version)}, and this pixelrig reads version ${RIG_VERSION}.`;
    return { path: ['version'], cause, remedy: 'Update pixelrig.' };
  }
  if (version !== undefined) return undefined;
  return { path: [], cause: 'There is no version.', remedy: `A rig file starts with "version: ${RIG_VERSION}".` };
}

/** `folder` is where to look for a file that the rig names. */
export function parseRig(text: string, fileName: string, folder = '.'): Rig {
  const { data, place, refuse } = parseYaml(text, fileName);
  const wrongVersion = versionProblem(data);
  const checked = wrongVersion ? { problems: [wrongVersion] } : checkRig(data, folder);
  if ('problems' in checked) throw refuse(checked.problems);
  rememberLines(checked.rig, place);
  return checked.rig;
}

export async function loadRig(path: string): Promise<Rig> {
  return parseRig(await readTextFile(path, RIG_FILE), nameOf(path), dirname(path));
}

/** A rig from an object shaped like a rig file. It may leave out `version`. */
export function rigFrom(data: unknown): Rig {
  const checked = checkRig(data);
  if ('problems' in checked) throw new RigError(checked.problems);
  return checked.rig;
}

/** One of the files in rigs/, named with no folder or extension. */
export function shippedRig(name = 'uno-16x16'): Rig {
  const file = `rigs/${name}.yaml`;
  return parseRig(decodeText(readFileSync(packagePath(file))), file);
}
