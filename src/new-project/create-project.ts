import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../core/errors.ts';
import { listOf } from '../core/text.ts';
import { fileError, nameOf } from '../files/text-file.ts';
import { type Language, projectFiles } from './project-files.ts';
import { packPixelrig, TARBALL } from './vendor.ts';

/** A repository that was made on a web site often starts with these, and the project works with any version of them. */
const MAY_EXIST = ['README.md', '.gitignore'];

/** Writes all of the files, or none of them. */
function writeAll(folder: string, files: readonly (readonly [string, string | Buffer])[]): void {
  const written: string[] = [];
  for (const [name, content] of files) {
    const path = join(folder, name);
    try {
      mkdirSync(dirname(path), { recursive: true });
      written.push(path);
      writeFileSync(path, content);
    } catch (error) {
      for (const file of written) rmSync(file, { force: true });
      throw fileError('write', path, error);
    }
  }
}

/** Makes a project in a folder that may exist already, and overwrites nothing. It gives the paths that it wrote. */
export async function createProject(
  folder: string,
  language: Language,
  tell: (text: string) => void,
): Promise<string[]> {
  const texts = projectFiles(basename(resolve(folder)), language);
  const existing = [...Object.keys(texts), TARBALL].filter((name) => existsSync(join(folder, name)));
  const clashes = existing.filter((name) => !MAY_EXIST.includes(name));
  if (clashes.length > 0) {
    throw new InputError(`${nameOf(folder)} already holds ${listOf(clashes, 'and')}.`, 'Name a new folder.');
  }
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw new InputError(fileError('write', folder, error).reason, 'Name a new folder, somewhere that you can write.');
  }
  for (const name of existing) tell(`${name} is there already, and is left as it is.`);
  tell('Packing a copy of pixelrig for the project…');
  const files = Object.entries({ ...texts, [TARBALL]: await packPixelrig() }).filter(
    ([name]) => !existing.includes(name),
  );
  writeAll(folder, files);
  return files.map(([name]) => name);
}
