import type { Match } from './match.ts';
import type { Menu } from './menu.ts';
import type { NameEntry } from './name-entry.ts';
import type { Showing } from './scenes.ts';

/** The engine's states. `EngineView.mode` says what each is for. */
export type State =
  | { readonly mode: 'menu'; readonly menu: Menu; readonly error?: string }
  | { readonly mode: 'playing' | 'stepping'; readonly match: Match }
  | { readonly mode: 'paused'; readonly match: Match; readonly menu: Menu }
  /**
   * First comes the game's last picture, with neither a `result` nor a `menu`. The matrix then shows the result by
   * itself, and the menu is open behind it unless a name is to be asked for.
   */
  | { readonly mode: 'over'; readonly match: Match; readonly result?: Showing; readonly menu?: Menu }
  | { readonly mode: 'naming'; readonly match: Match; readonly entry: NameEntry }
  | { readonly mode: 'attract' };
