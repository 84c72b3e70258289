import { readFileSync, renameSync, statSync } from 'node:fs';
import type * as z from 'zod/mini';
import { sparePath, writeAtomically } from '../files/safe-write.ts';
import { decodeText, errorCode, fileError } from '../files/text-file.ts';

const VERSION = 1;
const MAX_BYTES = 1024 * 1024;

export type Notify = (text: string) => void;

type Stored<T> =
  | { readonly type: 'read'; readonly data: T }
  | { readonly type: 'absent' }
  /** There is a file that we cannot use and must not replace. */
  | { readonly type: 'untouchable' };

/** Parses a file. It gives an empty object for a file that is too large or is not JSON. */
function readJson(path: string): { version?: unknown } {
  if (statSync(path).size > MAX_BYTES) return {};
  const text = decodeText(readFileSync(path));
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

/** Reads one of our JSON files, and sets it aside if it is damaged. It never throws. */
export function readStored<T>(path: string, schema: z.ZodMiniType<T>, notify: Notify): Stored<T> {
  try {
    const { version, ...data } = readJson(path);
    if (typeof version === 'number' && version > VERSION) {
      notify(`${path} is from a newer pixelrig, so it is left alone. Update pixelrig to use it.`);
      return { type: 'untouchable' };
    }
    const parsed = schema.safeParse(data);
    return version === VERSION && parsed.success ? { type: 'read', data: parsed.data } : setAside(path, notify);
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return { type: 'absent' };
    notify(fileError('read', path, error).reason);
    return { type: 'untouchable' };
  }
}

function setAside(path: string, notify: Notify): Stored<never> {
  const aside = sparePath(path, 'damaged');
  try {
    renameSync(path, aside);
    notify(`A damaged file has been set aside as ${aside}.`);
    return { type: 'absent' };
  } catch {
    notify(`${path} is damaged and cannot be moved, so it is left alone.`);
    return { type: 'untouchable' };
  }
}

export function writeStored(path: string, data: object): void {
  writeAtomically(path, `${JSON.stringify({ version: VERSION, ...data }, null, 2)}\n`);
}

export function notSaved(what: string, folder: string, error: unknown): string {
  return `${fileError('write', folder, error).reason} ${what} will last only until you quit.`;
}
