import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Problem } from '../core/errors.ts';
import { packagePath } from '../files/package-path.ts';

/** The folders whose code decides how a recording replays. */
const RULE_FOLDERS = ['core', 'controls', 'engine', 'games'].map((name) => packagePath(`src/${name}`));

function modifiedTimes(folders: readonly string[]): string {
  return folders
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)))
    .filter((path) => path.endsWith('.ts'))
    .map((path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs)
    .join();
}

/**
 * A user's game can be loaded again, but pixelrig's own code cannot. This returns a function that throws once that code
 * has been edited, since a verdict would then be out of date.
 */
export function watchOwnCode(folders = RULE_FOLDERS): () => void {
  const atStart = modifiedTimes(folders);
  return () => {
    if (modifiedTimes(folders) === atStart) return;
    throw new Problem(
      "pixelrig's own code has been edited since this replay began.",
      'Run `pixelrig replay --bench` again, and reload this page.',
    );
  };
}
