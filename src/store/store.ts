import { onceEach } from '../core/text.ts';
import { homeFolder } from './home.ts';
import { openPlayedGrids, type PlayedGrids } from './played-grids.ts';
import { openScores, type ScoreFiles } from './score-files.ts';
import { openSettings, type SettingsFile } from './settings-file.ts';

export type { Settings } from './settings-file.ts';

/** What is remembered between runs. Reading is cached, and nothing throws: what cannot be saved lasts for this run. */
export type Store = SettingsFile & ScoreFiles & PlayedGrids;

/** Opens the store in the data folder. `onNotice` is told of each trouble with the disk once. */
export function openStore(onNotice: (text: string) => void): Store {
  const notify = onceEach(onNotice);
  const home = homeFolder();
  return { ...openSettings(home, notify), ...openScores(home, notify), ...openPlayedGrids(home, notify) };
}
