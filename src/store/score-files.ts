import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as z from 'zod/mini';
import { localDay } from '../core/time.ts';
import type { HighScore } from '../core/view-state.ts';
import { sparePath } from '../files/safe-write.ts';
import { errorCode, fileError } from '../files/text-file.ts';
import { type Notify, notSaved, readStored, writeStored } from './stored-file.ts';

const TABLE_LENGTH = 10;
/** A day's table is kept this long, so that an organiser can still export it after the event. */
const DAY_TABLE_KEPT_MS = 7 * 24 * 60 * 60 * 1000;
/** How often to check whether another process has changed the scores, or the day has ended. */
const RECHECK_MS = 1000;

const SCHEMA = z.looseObject({
  game: z.string(),
  variant: z.string(),
  score: z.number(),
  outcome: z.enum(['won', 'lost', 'playing']),
  seconds: z.number(),
  date: z.string(),
  name: z.optional(z.string()),
});

interface Entry {
  readonly path: string;
  readonly score: HighScore;
}

/**
 * Compares two scores. The order is total, so that two processes always agree on which score is eleventh. Of two equal
 * scores, the earlier ranks first.
 */
function bestFirst(a: Entry, b: Entry): number {
  const won = ({ score }: Entry): number => Number(score.outcome === 'won');
  const age = ({ score, path }: Entry): string => score.date + path;
  return (
    b.score.score - a.score.score || won(b) - won(a) || a.score.seconds - b.score.seconds || (age(a) < age(b) ? -1 : 1)
  );
}

/** The best ten of each game and variant, best first. With `daily`, each day has tables of its own. */
function bestTens(entries: readonly Entry[], daily = false): Entry[] {
  const counts = new Map<string, number>();
  return entries.toSorted(bestFirst).filter(({ score }) => {
    const table = JSON.stringify([score.game, score.variant, daily && localDay(score.date)]);
    const place = (counts.get(table) ?? 0) + 1;
    counts.set(table, place);
    return place <= TABLE_LENGTH;
  });
}

function entriesToKeep(entries: readonly Entry[]): Set<Entry> {
  const recent = entries.filter(({ score }) => Date.now() - Date.parse(score.date) < DAY_TABLE_KEPT_MS);
  return new Set([...bestTens(entries), ...bestTens(recent, true)]);
}

function entriesFor(period: ScorePeriod, entries: readonly Entry[]): Entry[] {
  if (period === 'kept') return [...entriesToKeep(entries)].sort(bestFirst);
  const today = localDay(Date.now());
  return bestTens(period === 'today' ? entries.filter(({ score }) => localDay(score.date) === today) : entries);
}

function scorePaths(folder: string, notify: Notify): string[] {
  try {
    // macOS leaves a ._NAME beside each file on some disks.
    const names = readdirSync(folder).filter((name) => name.endsWith('.json') && !name.startsWith('.'));
    return names.map((name) => join(folder, name));
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') notify(fileError('read', folder, error).reason);
    return [];
  }
}

function modifiedMs(folder: string): number | undefined {
  try {
    return statSync(folder).mtimeMs;
  } catch {
    return undefined;
  }
}

/** `kept` is every score that is in the all-time table, or in the table of one of the last seven days. */
type ScorePeriod = 'allTime' | 'today' | 'kept';

export interface ScoreFiles {
  /** The best ten of each game and variant, best first: higher score, then a win, then fewer seconds. */
  scores(period?: ScorePeriod): HighScore[];
  /** Saves a score, and returns a function that adds the player's name to it later. */
  addScore(score: HighScore): (name: string) => void;
  /** Moves the scores, or those of one game, to a new folder beside theirs. Unlike the rest, it throws if it cannot. */
  setScoresAside(game?: string): { count: number; folder?: string };
}

/**
 * Opens the scores. Each is a file of its own, written only by the process that set it. So two processes need no lock,
 * and a damaged file loses only one score.
 */
export function openScores(home: string, notify: Notify): ScoreFiles {
  const folder = join(home, 'scores');
  /** Scores that could not be written, by the path that each should have had. */
  const unsaved = new Map<string, HighScore>();
  const cache = new Map<ScorePeriod, HighScore[]>();
  let checked = { atMs: Number.NEGATIVE_INFINITY, stamp: '' };

  function readAll(): Entry[] {
    const saved = scorePaths(folder, notify).flatMap((path) => {
      const stored = unsaved.has(path) ? undefined : readStored(path, SCHEMA, notify);
      return stored?.type === 'read' ? [{ path, score: stored.data }] : [];
    });
    return [...saved, ...[...unsaved].map(([path, score]) => ({ path, score }))];
  }

  function save(path: string, score: HighScore): void {
    cache.clear();
    try {
      writeStored(path, score);
      unsaved.delete(path);
    } catch (error) {
      unsaved.set(path, score);
      notify(notSaved('Scores', home, error));
    }
  }

  function dropStaleCache(): void {
    const atMs = Date.now();
    if (Math.abs(atMs - checked.atMs) < RECHECK_MS) return;
    const stamp = `${localDay(atMs)} ${modifiedMs(folder)}`;
    if (stamp !== checked.stamp) cache.clear();
    checked = { atMs, stamp };
  }

  function discardBeaten(): void {
    const entries = readAll();
    // A saved score must not be deleted to make room for one that could not be saved, and will be gone at exit.
    const lasting = entriesToKeep(entries.filter(({ path }) => !unsaved.has(path)));
    const shown = entriesToKeep(entries);
    for (const entry of entries) {
      if (!lasting.has(entry) && !shown.has(entry) && !unsaved.delete(entry.path)) discard(entry.path);
    }
  }

  return {
    scores(period = 'allTime') {
      dropStaleCache();
      const scores = cache.get(period) ?? entriesFor(period, readAll()).map(({ score }) => score);
      cache.set(period, scores);
      return scores;
    },
    addScore(score) {
      const path = join(folder, `${randomUUID()}.json`);
      // A user's game can end on NaN, which JSON cannot hold.
      if (SCHEMA.safeParse(score).success) save(path, score);
      discardBeaten();
      // The score may have been beaten, or set aside, while its name was being entered.
      return (name) => (unsaved.has(path) || existsSync(path) ? save(path, { ...score, name }) : undefined);
    },
    setScoresAside(game) {
      const entries = readAll().filter(({ score }) => game === undefined || score.game === game);
      if (entries.length === 0) return { count: 0 };
      const aside = sparePath(folder, 'cleared');
      cache.clear();
      try {
        mkdirSync(aside);
        for (const { path } of entries) renameSync(path, join(aside, basename(path)));
      } catch (error) {
        throw fileError('write', aside, error);
      }
      return { count: entries.length, folder: aside };
    },
  };
}

function discard(path: string): void {
  try {
    rmSync(path);
  } catch {
    // Another run removed it first, or it cannot be removed. Either way it is never listed.
  }
}
