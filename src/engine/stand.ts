import type { Frame } from '../core/frame.ts';
import type { Game } from '../core/game.ts';
import type { Options } from '../core/settings.ts';
import type { Words } from '../core/words.ts';

/** One line of a stand's menu: a game with its settings fixed. */
export interface StandGame {
  readonly game: Game;
  /** The game's settings, checked and with the defaults filled in. */
  readonly options: Options;
  /** In the stand's language. It has the settings too, where they are all that tells two lines apart. */
  readonly title: string;
  /** The organiser did not name this game, so it is left out on a rig that cannot play it. */
  readonly byDefault?: boolean;
}

/** A rig that runs unattended. Visitors choose among its games, and can change nothing that lasts. */
export interface Stand {
  readonly title: string;
  readonly logo?: {
    /** Fitted to the matrix. */
    readonly frame: Frame;
    /** The picture itself, for the page. */
    readonly mediaType: string;
    readonly bytes: Uint8Array;
  };
  /** How long after the last touch of a control the demo returns. The countdown is the end of this time. */
  readonly idleSeconds: number;
  /** The longest that a round may last. */
  readonly turnSeconds?: number;
  /** Left out, the visitors read English. */
  readonly words?: Words;
  readonly games: readonly StandGame[];
}

/** What a stand calls a game that is played with these settings, or with any if they are left out. */
export function titleAt(stand: Stand | undefined, { game, options }: { game: Game; options?: Options }): string {
  const isOffered = (offered: StandGame): boolean =>
    offered.game === game && Object.keys(options ?? {}).every((key) => offered.options[key] === options?.[key]);
  return stand?.games.find(isOffered)?.title ?? game.title;
}
