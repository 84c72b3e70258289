import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { InputError, messageOf } from '../core/errors.ts';
import { printable } from '../core/text.ts';
import { decodeText, isBinary } from './decode-text.ts';

export { decodeText };

export interface TextKind {
  /** What the file should be, such as `a rig file`. */
  readonly what: string;
  readonly maxBytes: number;
}

const MEGABYTE = 1024 * 1024;

/** The name to use in an error. `-` is standard input. */
export function nameOf(path: string): string {
  return path === '-' ? 'standard input' : printable(path);
}

const FILE_PROBLEMS: Record<string, readonly [cause: string, remedy: string]> = {
  ENOENT: ['there is no such file or folder', 'Check the name and the folder.'],
  ENOTDIR: ['part of the path is not a folder', 'Check the name and the folder.'],
  EISDIR: ['it is a folder', 'Name a file.'],
  EACCES: ['permission is denied', 'Change its permissions, or choose another place.'],
  EPERM: ['permission is denied', 'Change its permissions, or choose another place.'],
  EROFS: ['the disk is read-only', 'Choose another place.'],
  ENOSPC: ['the disk is full', 'Free some space, or choose another place.'],
  EDQUOT: ['your share of the disk is full', 'Free some space, or choose another place.'],
  EFBIG: ['it would be larger than this system allows', 'Choose another place.'],
  EEXIST: ['it exists already', 'Choose another name, or add --force to overwrite it.'],
};

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

/** An error from node:fs, put in words for a user. */
export function fileError(verb: 'read' | 'write', path: string, error: unknown): InputError {
  const [cause, remedy] = FILE_PROBLEMS[errorCode(error) ?? ''] ?? [messageOf(error), 'Check the file and its disk.'];
  return new InputError(`Cannot ${verb} ${nameOf(path)}: ${cause}.`, remedy);
}

/** Gives undefined as soon as there are more than `maxBytes`. */
async function readBytes(path: string, maxBytes: number): Promise<Buffer | undefined> {
  const file = path === '-' ? undefined : await stat(path);
  if (file?.isFile() && file.size > 0) return file.size > maxBytes ? undefined : readFile(path);
  // A pipe's size is not known. Only the pages that are filled take memory, so one buffer of the limit's size costs
  // less than joining pieces. But so large a buffer sets off the garbage collector, so only pipes are read this way.
  const bytes = Buffer.allocUnsafeSlow(maxBytes);
  let size = 0;
  for await (const chunk of file ? createReadStream(path) : process.stdin) {
    chunk.copy(bytes, size);
    size += chunk.length;
    if (size > maxBytes) return undefined;
  }
  return bytes.subarray(0, size);
}

/** Reads a file that a user named, or standard input for `-`. It stops as soon as the size limit is passed. */
export async function readTextFile(path: string, { what, maxBytes }: TextKind): Promise<string> {
  const bytes = await readBytes(path, maxBytes).catch((error: unknown) => {
    throw fileError('read', path, error);
  });
  if (!bytes) {
    const limit = maxBytes < MEGABYTE ? `${maxBytes / 1024} KB` : `${maxBytes / MEGABYTE} MB`;
    throw new InputError(
      `${nameOf(path)} is over ${limit}, the limit for ${what}.`,
      'Check that it is the right file, or shorten it.',
    );
  }
  const text = decodeText(bytes);
  if (isBinary(text)) {
    throw new InputError(
      `${nameOf(path)} is not text, so it is not ${what}.`,
      'Check the name, or save it as plain text or CSV.',
    );
  }
  return text;
}
