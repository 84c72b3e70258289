import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { InputError, messageOf } from '../core/errors.ts';
import { printable } from '../core/text.ts';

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

function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // With no byte order mark, UTF-16 shows itself by a zero in every other byte.
  const head = bytes.subarray(0, 512);
  const zeros = [0, 0];
  head.forEach((byte, i) => {
    if (byte === 0) zeros[i & 1]++;
  });
  if (zeros[1] > head.length * 0.4 && zeros[0] === 0) return 'utf-16le';
  if (zeros[0] > head.length * 0.4 && zeros[1] === 0) return 'utf-16be';
  return 'utf-8';
}

const [LINE_FEED, RETURN] = [0x0a, 0x0d];

/** Ends each line with a line feed, in place. Replacing in the text would take five times the file's size in memory. */
function withLineFeeds(bytes: Uint8Array): Uint8Array {
  if (!bytes.includes(RETURN)) return bytes;
  let length = 0;
  for (let i = 0; i < bytes.length; i++) {
    if (bytes[i] !== RETURN) bytes[length++] = bytes[i];
    else if (bytes[i + 1] !== RETURN && bytes[i + 1] !== LINE_FEED) bytes[length++] = LINE_FEED;
  }
  return bytes.subarray(0, length);
}

/** Decodes a megabyte at a time, since a decoder's own working space is several times the size of what it is given. */
function* decoded(bytes: Uint8Array, encoding: string): Generator<string> {
  const decoder = new TextDecoder(encoding, { fatal: encoding === 'utf-8' });
  // Streaming also forgives a file that was cut off in the middle of a character.
  for (let at = 0; at < bytes.length; at += MEGABYTE)
    yield decoder.decode(bytes.subarray(at, at + MEGABYTE), { stream: true });
}

function toUtf8(bytes: Uint8Array, encoding: string): Uint8Array {
  const from = (source: string): Buffer =>
    Buffer.concat(Array.from(decoded(bytes, source), (text) => Buffer.from(text)));
  try {
    return from(encoding);
  } catch {
    return from('windows-1252');
  }
}

/**
 * Decodes UTF-8, UTF-16 or Windows-1252. The text has no byte order mark, and `\n` ends each line.
 * `bytes` may be overwritten.
 */
export function decodeText(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  return new TextDecoder().decode(
    withLineFeeds(encoding === 'utf-8' && isUtf8(bytes) ? bytes : toUtf8(bytes, encoding)),
  );
}

/**
 * A serial capture may start with a few stray bytes, so only many control characters make a file binary.
 * A terminal's colours do not count.
 */
function isBinary(text: string): boolean {
  const head = text.slice(0, 4096);
  const controls = head.match(/[^\P{Cc}\n\t](?!\[[\d;]*m)/gu)?.length ?? 0;
  return controls > Math.max(4, head.length / 20);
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
