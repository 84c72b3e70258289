import { join } from 'node:path';
import * as z from 'zod/mini';
import { type Notify, notSaved, readStored, writeStored } from './stored-file.ts';

const MOST_GRIDS = 2000;

const SCHEMA = z.object({ boards: z.array(z.string()) });

export interface PlayedGrids {
  /** Remembers a game's grid by a short key, and tells whether it was among the last 2,000 played on this computer. */
  notePlayed(key: string): 'fresh' | 'seen';
}

export function openPlayedGrids(folder: string, notify: Notify): PlayedGrids {
  const path = join(folder, 'seen-boards.json');
  /** This run's own list, which stands in for a file that cannot be written. */
  let known: string[] = [];
  return {
    notePlayed(key) {
      // The file is read afresh, since another run may have added to it.
      const stored = readStored(path, SCHEMA, notify);
      const boards = new Set([...known, ...(stored.type === 'read' ? stored.data.boards : [])]);
      const seen = boards.delete(key);
      known = [...boards, key].slice(-MOST_GRIDS);
      try {
        if (stored.type !== 'untouchable') writeStored(path, { boards: known });
      } catch (error) {
        notify(notSaved('The list of boards played', folder, error));
      }
      return seen ? 'seen' : 'fresh';
    },
  };
}
