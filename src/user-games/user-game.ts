import { accessSync, unwatchFile, watchFile } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, resolve } from 'node:path';
import { Script } from 'node:vm';
import { InputError } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import type { Cancel } from '../core/time.ts';
import { fileError } from '../files/text-file.ts';
import * as pixelrig from '../index.ts';
import { bundleGame } from './bundle.ts';
import { GameGuard } from './game-guard.ts';
import { type Bundle, bundleOrigin, objectOrigin, shortPath, topLevelVariableIn } from './game-origin.ts';
import { asInputError, GameError } from './guard.ts';
import { checkGame } from './user-game-check.ts';

const POLL_MS = 200;

/** The ids of release 1.0's games. An id that a later release has taken stays free for a user's game, which wins. */
const RESERVED_IDS = ['dragon', 'mines', 'mosaic', 'mosaic-solver'];

/** Gives each stand-in for a broken file an id of its own. */
let standIns = 0;

/**
 * A game in a user's TypeScript or JavaScript file. It is bundled and run outside Node's module cache, so that a
 * reload takes its imports afresh and leaks nothing, and `pixelrig` means this copy wherever the file lies.
 */
export class UserGame {
  readonly path: string;
  /** The file and all that it imports. While it cannot be bundled, also where a missing import would appear. */
  files: readonly string[];

  constructor(path: string) {
    this.path = resolve(path);
    this.files = [this.path];
  }

  /** Rejects with an InputError that names the line. */
  async load(): Promise<Game> {
    this.checkExists();
    const sources = { files: new Set([this.path]), sought: new Set<string>() };
    const bundle = await bundleGame(this.path, sources).catch((error: unknown) => {
      this.files = [...new Set([...sources.files, ...sources.sought])];
      throw error;
    });
    this.files = [...sources.files];
    const guard = new GameGuard(bundleOrigin(this.path, bundle));
    try {
      return guard.call('Loading the file', () => this.evaluate(bundle, guard));
    } catch (error) {
      guard.close();
      throw error instanceof GameError ? asInputError(error.cause instanceof InputError ? error.cause : error) : error;
    }
  }

  checkExists(): void {
    try {
      accessSync(this.path);
    } catch (error) {
      throw fileError('read', shortPath(this.path), error);
    }
  }

  /**
   * A placeholder game for this file while it cannot be loaded. Starting it shows the error. It keeps the id and the
   * settings of the `last` version that did load, so that the player's choices survive a typing mistake.
   */
  broken(error: unknown, last?: Game): Game {
    const { id = `broken-${++standIns}`, title = `${basename(this.path)} (broken)`, settings } = last ?? {};
    const fail = (): never => {
      throw error;
    };
    return { id, title, settings, start: fail, step: fail, draw: fail };
  }

  /** Loads again on each save. It polls, because editors that save by renaming defeat a watch on the file. */
  watch(onLoad: (game: Game) => void, onError: (error: unknown) => void): Cancel {
    let watched: readonly string[] = [];
    let loading = Promise.resolve();
    let stopped = false;
    const follow = (files: readonly string[]): void => {
      for (const file of watched) if (!files.includes(file)) unwatchFile(file, reload);
      for (const file of files) if (!watched.includes(file)) watchFile(file, { interval: POLL_MS }, reload);
      watched = files;
    };
    const reload = (): void => {
      loading = loading.then(async () => {
        try {
          const game = await this.load();
          if (!stopped) onLoad(game);
        } catch (error) {
          if (!stopped) onError(error);
        }
        if (!stopped) follow(this.files);
      });
    };
    follow(this.files);
    return () => {
      stopped = true;
      follow([]);
    };
  }

  private evaluate(bundle: Bundle, guard: GameGuard): Game {
    const { globals } = guard.scope;
    const own = new Map(Object.entries({ process: globals.process, 'node:process': globals.process }));
    const requireBeside = createRequire(this.path);
    let outsideModule: string | undefined;
    const require = (name: string): unknown => {
      if (name === 'pixelrig') return pixelrig;
      outsideModule ??= name;
      return own.get(name) ?? requireBeside(name);
    };
    const runModule = new Script(bundle.code, { filename: bundle.filename }).runInThisContext()(globals);
    const run = (): unknown => {
      const module = { exports: {} as { default?: unknown } };
      runModule(module, module.exports, require);
      return module.exports.default ?? module.exports;
    };
    const first = run();
    const variable = topLevelVariableIn(bundle);
    const game = checkGame(first, guard, () => {
      if (outsideModule === undefined) {
        guard.scope.cancelTimers();
        return run();
      }
      // Such a file may open a port or the like as it loads, which it could not do twice.
      if (variable) {
        const cause = `This variable keeps its value from round to round, since the game imports ${outsideModule}.`;
        guard.warn(`${variable}: ${cause} Keep whatever changes in the state, or its recordings may not replay.`);
      }
      return first;
    });
    if (!RESERVED_IDS.includes(game.id)) return guard.adopt(game);
    throw new InputError(`${guard.name} has the id "${game.id}", which is one of pixelrig's games.`, 'Choose another.');
  }
}

/** A game that a program gave as an object, with the checks and the guard. It shares no menu, so any id will do. */
export function guardedObject(game: Game): Game {
  const guard = new GameGuard(objectOrigin(game));
  return guard.adopt(checkGame(game, guard));
}
