import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/**
 * Writes to a temporary file and renames it into place, so that after a crash or a full disk the file is wholly old or
 * wholly new. The `atomically` package is not used since it ignores a short write, and would rename half a file.
 */
export function writeAtomically(path: string, text: string | Uint8Array): void {
  const draft = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  const file = openSync(draft, 'w');
  try {
    try {
      writeFileSync(file, text);
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** The first of `NAME.label-1`, `NAME.label-2` and so on that is not taken. */
export function sparePath(path: string, label: string): string {
  let count = 1;
  while (existsSync(`${path}.${label}-${count}`)) count++;
  return `${path}.${label}-${count}`;
}
