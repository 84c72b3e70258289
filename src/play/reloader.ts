import type { Game } from '../core/game.ts';
import { acceptsOptions, type Options } from '../core/settings.ts';
import type { Cancel } from '../core/time.ts';
import type { Launch } from '../engine/engine.ts';
import { closeGames } from '../user-games/game-guard.ts';
import type { UserGame } from '../user-games/user-game.ts';
import type { GameLoop } from './game-loop.ts';

const RELOADED = 'The game was reloaded.';

/** `--watch`: starts a user's game again, from the same seed, each time that its file is saved. */
export class Reloader {
  constructor(
    private readonly source: UserGame,
    /** The newest version of the game, and how to start it. While the file is broken, the game is a stand-in. */
    public launch: Launch,
    /** The settings on the command line, which can be read only against a game that has loaded. */
    private readonly typedOptions: (game: Game) => Options,
  ) {}

  follow(loop: GameLoop): Cancel {
    return this.source.watch(
      (game) => {
        this.replace(loop, game, this.typedOptions(game));
        loop.notices.add(RELOADED);
      },
      (error) => {
        loop.notices.remove(RELOADED);
        this.replace(loop, this.source.broken(error, this.launch.game), this.launch.options);
      },
    );
  }

  private replace({ engine, notices }: GameLoop, game: Game, typed: Options): void {
    const old = this.launch.game;
    const played = engine.last?.game === old ? engine.last : this.launch;
    // What the player chose is kept. What they left alone follows the file, whose defaults may just have been edited.
    const chosen = Object.entries(played.options).filter(
      ([key, value]) =>
        (key in typed || value !== old.settings?.find((setting) => setting.key === key)?.default) &&
        acceptsOptions(game.settings ?? [], { [key]: value }),
    );
    for (const error of closeGames([old])) notices.add(error.message);
    engine.games = engine.games.map((listed) => (listed === old ? game : listed));
    this.launch = {
      ...this.launch,
      game,
      options: { ...typed, ...Object.fromEntries(chosen) },
      piloted: played.piloted,
    };
    engine.launch(this.launch);
  }
}
