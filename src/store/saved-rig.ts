import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sparePath, writeAtomically } from '../files/safe-write.ts';
import { fileError } from '../files/text-file.ts';
import type { Rig } from '../rig/rig.ts';
import { loadRig, shippedRig } from '../rig-file/rig-file.ts';
import { homeFolder } from './home.ts';

export interface ChosenRig {
  readonly rig: Rig;
  readonly source: 'flag' | 'saved' | 'default';
}

export function savedRigPath(): string {
  return join(homeFolder(), 'rig.yaml');
}

/** What a calibration of an emulated board saves. It is never used on a real one. */
export function emulatedRigPath(): string {
  return join(homeFolder(), 'emulated-rig.yaml');
}

/**
 * Loads the rig that --rig names, or else the saved one, or else the default. A saved rig with a mistake is an error,
 * since falling back on the default could drive the wrong pins.
 */
export async function chooseRig(flag?: string, isEmulated = false): Promise<ChosenRig> {
  const path = flag ?? [savedRigPath(), ...(isEmulated ? [emulatedRigPath()] : [])].find(existsSync);
  if (path === undefined) return { rig: shippedRig(), source: 'default' };
  return { rig: await loadRig(path), source: flag === undefined ? 'saved' : 'flag' };
}

/** Writes a rig file. One that is there already is first copied aside, and the copy's path is returned. */
export function saveRig(path: string, text: string): string | undefined {
  try {
    const old = existsSync(path) ? readFileSync(path) : undefined;
    if (old?.equals(Buffer.from(text))) return undefined;
    const copy = old && sparePath(path, 'old');
    if (old && copy) writeAtomically(copy, old);
    writeAtomically(path, text);
    return copy;
  } catch (error) {
    throw fileError('write', path, error);
  }
}
