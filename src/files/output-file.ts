import { accessSync, constants, realpathSync, type Stats, statSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InputError } from '../core/errors.ts';
import { writeAtomically } from './safe-write.ts';
import { fileError, nameOf } from './text-file.ts';

/** A file that the user asked a command to write. */
export interface OutputFile {
  readonly path: string;
  /** Whether --force was given. */
  readonly overwrite: boolean;
  /** Files that the command reads, which even --force may not replace. */
  readonly inputs?: readonly (string | undefined)[];
}

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** Whether two paths lead to one ordinary file, through links or not. The file need not exist yet. */
export function isSameFile(a: string, b: string): boolean {
  const [first, second] = [a, b].map(statOf);
  if (!first || !second) return resolve(a) === resolve(b);
  // Some file systems give every file the inode number 0.
  const isSameNode = first.ino !== 0 && first.ino === second.ino && first.dev === second.dev;
  return first.isFile() && (isSameNode || realpathSync(a) === realpathSync(b));
}

export function replacesInput(path: string): InputError {
  return new InputError(`Cannot write ${nameOf(path)}: this command also reads it.`, 'Choose another name.');
}

/** Refuses a file that could not be written, before any time is spent on what would go in it. */
export function checkWritable({ path, overwrite, inputs = [] }: OutputFile): void {
  if (path === '') throw new InputError('The name of the file to write is empty.', 'Name a file.');
  if (inputs.some((input) => input !== undefined && isSameFile(input, path))) throw replacesInput(path);
  const errorWith = (code: string): Error => Object.assign(new Error(), { code });
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory() || /[/\\]$/.test(path)) throw errorWith('EISDIR');
    if (existing && !overwrite) throw errorWith('EEXIST');
    accessSync(existing ? path : dirname(path), constants.W_OK);
  } catch (error) {
    throw fileError('write', path, error);
  }
}

/** Writes the whole file, or throws an InputError and leaves any earlier file as it was. */
export function writeOutput(output: OutputFile, content: string | Uint8Array): void {
  checkWritable(output);
  const { path } = output;
  try {
    const existing = statOf(path);
    // A device or a pipe, such as /dev/stdout, must be written to, not replaced. A link keeps leading to its file.
    if (existing && !existing.isFile()) writeFileSync(path, content);
    else writeAtomically(existing ? realpathSync(path) : path, content);
  } catch (error) {
    throw fileError('write', path, error);
  }
}
