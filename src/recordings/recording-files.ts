import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join, parse } from 'node:path';
import { InputError, messageOf } from '../core/errors.ts';
import { GrowingFile } from '../files/growing-file.ts';
import type { OutputFile } from '../files/output-file.ts';
import { errorCode, fileError, nameOf } from '../files/text-file.ts';
import { homeFolder } from '../store/home.ts';
import type { RecordingSink } from './recorder.ts';

const RECENT_GAMES = 10;
/** The names that `openRecent` gives. No file with any other name is ever pruned. */
const RECENT_NAME = /^(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d)-(\d{3})Z-[a-z0-9-]+\.jsonl$/;

interface RecentRecording {
  readonly path: string;
  /** The time in its name. */
  readonly stampMs: number;
  /** A full disk lets a file be made, but takes nothing that is written to it. */
  readonly isEmpty: boolean;
}

export function recentFolder(): string {
  return join(homeFolder(), 'recent');
}

function recentRecording(name: string): RecentRecording[] {
  const stampMs = RECENT_NAME.test(name) ? Date.parse(name.replace(RECENT_NAME, '$1:$2:$3.$4Z')) : Number.NaN;
  const path = join(recentFolder(), name);
  const file = Number.isNaN(stampMs) ? undefined : statSync(path, { throwIfNoEntry: false });
  return file?.isFile() ? [{ path, stampMs, isEmpty: file.size === 0 }] : [];
}

/** The recordings that were kept without asking, in the order in which they were played. */
export function recentRecordings(): RecentRecording[] {
  try {
    return readdirSync(recentFolder()).sort().flatMap(recentRecording);
  } catch (error) {
    if (errorCode(error) === 'ENOTDIR') {
      throw new InputError(
        `Recent games are kept in ${nameOf(recentFolder())}, but that is not a folder.`,
        'Move the file of that name out of the way.',
      );
    }
    if (errorCode(error) !== 'ENOENT') throw fileError('read', recentFolder(), error);
    return [];
  }
}

/** Makes room for one more recent recording, and gives its path. */
function nextRecentPath(gameId: string): string {
  const all = recentRecordings();
  const kept = all.filter(({ isEmpty }) => !isEmpty).slice(1 - RECENT_GAMES);
  try {
    mkdirSync(recentFolder(), { recursive: true });
    for (const old of all) if (!kept.includes(old)) rmSync(old.path, { force: true });
  } catch (error) {
    throw fileError('write', recentFolder(), error);
  }
  // The names give the order, so each must be later than the last even if the computer's clock has gone back.
  const stampMs = Math.max(Date.now(), ...kept.map((old) => old.stampMs + 1));
  return join(recentFolder(), `${new Date(stampMs).toISOString().replace(/[:.]/g, '-')}-${gameId}.jsonl`);
}

/** Where a run's recordings go: among the recent ones, and into the file that the user named. */
export class RecordingFiles {
  /** The files made at the user's request. */
  readonly paths: string[] = [];
  private keepsRecent = true;
  /** The first error in writing one of `paths`. */
  private failure: unknown;

  constructor(
    private readonly request: OutputFile | undefined,
    private readonly onNotice: (text: string) => void,
  ) {}

  /** Opens the files for one game's recording. If the disk fails the user gets a notice, and the game goes on. */
  open(gameId: string): RecordingSink {
    const requested = this.attempt(() => this.openRequested(), true);
    const recent = this.attempt(() => this.openRecent(gameId), false);
    const toBoth = (work: (file: GrowingFile) => void): void => {
      if (requested) this.attempt(() => work(requested), true);
      if (recent) this.attempt(() => work(recent), false);
    };
    return {
      write: (text) => toBoth((file) => file.write(text)),
      close: (full) => {
        toBoth((file) => file.close());
        if (full) this.onNotice('The recording has reached its size limit and stops here. The game goes on.');
      },
    };
  }

  /**
   * For the end of a run. It throws if a file that the user asked for could not be written, and gives a warning if
   * there was no game to put in it.
   */
  finish(): string | undefined {
    if (this.failure) throw this.failure;
    if (!this.request || this.paths.length > 0) return undefined;
    return `Warning: no game was played that can be recorded, so ${nameOf(this.request.path)} was not written.`;
  }

  /** The first game goes to game.jsonl, and later ones to the first free name from game-2.jsonl on. */
  private openRequested(): GrowingFile | undefined {
    if (!this.request) return undefined;
    const { dir, name, ext } = parse(this.request.path);
    const first = this.paths.length === 0;
    let { path } = this.request;
    for (let number = 2; !first && existsSync(path); number++) path = join(dir, `${name}-${number}${ext}`);
    const file = new GrowingFile(path, first && this.request.overwrite);
    this.paths.push(path);
    return file;
  }

  private openRecent(gameId: string): GrowingFile | undefined {
    if (!this.keepsRecent) return undefined;
    // One notice is enough for a data folder that cannot be written.
    this.keepsRecent = false;
    const file = new GrowingFile(nextRecentPath(gameId));
    this.keepsRecent = true;
    return file;
  }

  private attempt<T>(work: () => T, isRequested: boolean): T | undefined {
    try {
      return work();
    } catch (error) {
      if (isRequested) this.failure ??= error;
      this.onNotice(`A recording was not saved, but the game goes on. ${messageOf(error)}`);
      return undefined;
    }
  }
}
