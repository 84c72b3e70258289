import { join } from 'node:path';
import * as z from 'zod/mini';
import type { Options } from '../core/settings.ts';
import { type Notify, notSaved, readStored, writeStored } from './stored-file.ts';

export interface Settings {
  /** From 0 to 1. Left out, the rig's own applies. */
  readonly brightness?: number;
  readonly muted: boolean;
  /** The game last played. */
  readonly game?: string;
  /** By game id. */
  readonly options: Readonly<Record<string, Options>>;
  /** Whether each port that we had to ask about may be opened. */
  readonly ports: Readonly<Record<string, boolean>>;
}

const DEFAULTS: Settings = { muted: false, options: {}, ports: {} };

/** It is loose, so that what a later release has added to the file is kept. */
const SCHEMA = z.partial(
  z.looseObject({
    brightness: z.number().check(z.gte(0), z.lte(1)),
    muted: z.boolean(),
    game: z.string(),
    options: z.record(z.string(), z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]))),
    ports: z.record(z.string(), z.boolean()),
  }),
);

function changed(settings: Settings, change: Partial<Settings>): Settings {
  const options = { ...settings.options, ...change.options };
  return { ...settings, ...change, options, ports: { ...settings.ports, ...change.ports } };
}

export interface SettingsFile {
  settings(): Settings;
  /** Games in `options` and ports in `ports` that the change does not name stay as they are. */
  saveSettings(change: Partial<Settings>): void;
}

export function openSettings(folder: string, notify: Notify): SettingsFile {
  const path = join(folder, 'settings.json');
  const first = readStored(path, SCHEMA, notify);
  let settings = changed(DEFAULTS, first.type === 'read' ? first.data : {});
  return {
    settings: () => settings,
    saveSettings(change) {
      settings = changed(settings, change);
      // Read afresh: another run may have changed other settings since.
      const stored = readStored(path, SCHEMA, notify);
      if (stored.type === 'untouchable') return;
      try {
        writeStored(path, stored.type === 'read' ? changed(changed(DEFAULTS, stored.data), change) : settings);
      } catch (error) {
        notify(notSaved('Settings', folder, error));
      }
    },
  };
}
