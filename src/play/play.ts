import { type AttachOptions, attachBoard } from '../attach/attach.ts';
import type { AttachedBoard } from '../attach/attached-board.ts';
import { waitForBoard } from '../attach/wait-for-board.ts';
import { messageOf, Problem } from '../core/errors.ts';
import { fontWarnings } from '../core/font.ts';
import { type Game, type Outcome, resolveOptions } from '../core/game.ts';
import { realClock } from '../core/real-clock.ts';
import type { Options } from '../core/settings.ts';
import { quote } from '../core/text.ts';
import type { Cancel } from '../core/time.ts';
import type { BoardKind } from '../core/view-state.ts';
import type { Engine, Launch } from '../engine/engine.ts';
import type { Round } from '../engine/round.ts';
import type { Stand } from '../engine/stand.ts';
import { checkWritable, type OutputFile } from '../files/output-file.ts';
import { RecordingFiles } from '../recordings/recording-files.ts';
import { openLog } from '../store/log.ts';
import { chooseRig } from '../store/saved-rig.ts';
import { openStore } from '../store/store.ts';
import { GAMES } from '../user-games/catalogue.ts';
import type { ListedGame } from '../user-games/game-folder.ts';
import { closeGames } from '../user-games/game-guard.ts';
import { guardTick } from '../user-games/tick-guard.ts';
import type { UserGame } from '../user-games/user-game.ts';
import { divertConsole } from './game-console.ts';
import { GameLoop } from './game-loop.ts';
import { menuOn } from './menu-games.ts';
import { type Ending, PlayLimits } from './play-limits.ts';
import { Reloader } from './reloader.ts';
import { LoopViewModel } from './view-model.ts';
import { Views } from './views.ts';

export interface PlayOptions {
  readonly attach: Pick<AttachOptions, 'board' | 'port' | 'rig' | 'prompts' | 'ports'>;
  /** Wait for a real board, however long that takes. */
  readonly wait?: boolean;
  /** Left out, the menu is shown. */
  readonly launch?: Omit<Launch, 'seed'>;
  /** The file that the launched game came from. With `watch`, it is loaded again on each save. */
  readonly source?: UserGame;
  readonly watch?: boolean;
  /** The settings to give a game that has been loaded again. */
  optionsFor?(game: Game): Options;
  /** More of the user's games, for the menu. */
  readonly others?: readonly ListedGame[];
  /**
   * At a stand, its games are the only ones in the menu. Any of them that are the user's own must be in `others` too.
   */
  readonly stand?: Stand;
  readonly seed: number;
  readonly seconds?: number;
  /** End at the first game over, not at its menu. */
  readonly once: boolean;
  readonly record?: OutputFile;
  /** Draw in the terminal and read its keys. */
  readonly terminal: boolean;
  readonly bench?: boolean;
  readonly benchPort?: number;
  /** Runs `work`, which plays on one board. The signal, such as from Ctrl+C, ends the play as quitting does. */
  interruptible<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T>;
  /** Gets what the user should know while there is no terminal view to show it. */
  tell(text: string): void;
}

export interface PlayResult {
  /** The first five fields describe the last game played. `game` and `seed` are null if there was none. */
  readonly game: string | null;
  readonly seed: number | null;
  readonly outcome: Outcome;
  readonly score: number;
  readonly ticks: number;
  readonly board: BoardKind;
  /** Frames that the board confirmed. */
  readonly frames: number;
  readonly recordings: readonly string[];
  /** Only a stand has this: the rounds that visitors started, and how many of those they left or ran out of time in. */
  readonly tally?: Engine['tally'];
}

const MOST_UNSEEN_NOTICES = 50;

/** The whole of `pixelrig`, `play` and `stand`: a board, a game loop on it, and the views, until the user leaves. */
class App {
  private readonly log = openLog();
  /** Notices from before there was a game loop to show them. */
  private readonly early: string[] = [];
  /** A stand's terminal keeps notices from the visitors, so the organiser is told them at the end. */
  private readonly unseen = new Set<string>();
  private readonly store = openStore((text) => this.notify(text));
  private readonly files: RecordingFiles;
  private readonly views: Views;
  private readonly limits: PlayLimits;
  private readonly firstLaunch: Launch | undefined;
  private readonly reloader: Reloader | undefined;
  /** The last error in a game's code or file. */
  private failure: Problem | undefined;
  private loop: GameLoop | undefined;
  private lastRound: Round | undefined;
  private readonly tally = { rounds: 0, abandoned: 0, timedOut: 0 };
  /**
   * Counts the boards used. It is added to the seed, so that a switch to another board does not repeat the same rounds.
   */
  private boardsUsed = 0;

  constructor(private readonly options: PlayOptions) {
    const { launch, seed, source, watch, optionsFor = () => ({}), others = [] } = options;
    this.firstLaunch = launch && { ...launch, seed };
    this.reloader =
      watch && source && this.firstLaunch ? new Reloader(source, this.firstLaunch, optionsFor) : undefined;
    this.early.push(...others.flatMap(({ error }) => error ?? []));
    for (const { title } of options.stand ? [] : this.ownGames())
      this.early.push(...fontWarnings(`the title ${quote(title)}`, title));
    this.files = new RecordingFiles(options.record, (text) => this.notify(text));
    this.views = new Views(options);
    this.limits = new PlayLimits(options);
  }

  private get launch(): Launch | undefined {
    return this.reloader?.launch ?? this.firstLaunch;
  }

  /** The user's games, which come first in the menu. */
  private ownGames(): Game[] {
    const launched = this.launch && !GAMES.includes(this.launch.game) ? [this.launch.game] : [];
    return [...launched, ...(this.options.others ?? []).map(({ game }) => game)];
  }

  async toTheEnd(): Promise<PlayResult> {
    const { attach, record, interruptible } = this.options;
    // Bad input is refused before a board is opened, which takes seconds.
    if (record) checkWritable(record);
    // Under --watch, a game that refuses its own defaults is a broken file like any other, and may yet be mended.
    const mayBeMended = this.reloader && Object.keys(this.reloader.launch.options).length === 0;
    if (this.launch && !mayBeMended)
      resolveOptions(this.launch.game, this.launch.options, (await chooseRig(attach.rig)).rig.matrix);
    // The terminal view shows only the last few notices, and not for long, so a broken game is named before it too.
    if (this.options.terminal) for (const text of this.early) this.options.tell(text);
    try {
      const first = await this.firstBoard();
      if (!first) return this.result();
      for (let board = first; ; ) {
        const { switchTo, error } = await interruptible((signal) => this.playOn(board, signal));
        if (error) throw error;
        if (switchTo === undefined) return this.result(board);
        board = await this.attach({ board: 'serial', port: switchTo }).catch((failure: unknown) => {
          this.notify(messageOf(failure));
          return this.attach({ board: 'virtual' });
        });
      }
    } finally {
      closeGames(this.ownGames());
      await this.views.close();
    }
  }

  /** It gives nothing if the user stops waiting for one. */
  private firstBoard(): Promise<AttachedBoard | undefined> {
    const { wait, attach, interruptible, tell } = this.options;
    if (!wait) return this.attach();
    const clock = attach.ports?.clock ?? realClock;
    return interruptible((signal) => waitForBoard(() => this.attach({ board: 'serial' }), { clock, signal, tell }));
  }

  private attach(choice?: Pick<AttachOptions, 'board' | 'port'>): Promise<AttachedBoard> {
    return attachBoard({ ...this.options.attach, ...choice, log: this.log, store: this.store });
  }

  private notify(text: string): void {
    if (this.loop) this.loop.notices.add(text);
    else this.early.push(text);
  }

  private async playOn(board: AttachedBoard, signal: AbortSignal): Promise<Ending> {
    const restoreConsole = this.hearConsole();
    const stops: (Cancel | undefined)[] = [];
    try {
      return await new Promise<Ending>((resolve) => {
        // The loop stops at once, so that no tick follows the one that ended it.
        const end = (ending: Ending): void => {
          this.loop?.stop();
          resolve(ending);
        };
        const quit = (): void => end({});
        const loop = this.startLoop(board, end);
        const viewModel: LoopViewModel = new LoopViewModel(loop, {
          store: this.store,
          onRequest: ({ type }) => {
            if (type === 'quit') quit();
            else if (type === 'bench') this.views.serveBench().catch((error) => this.notify(messageOf(error)));
            else if (viewModel.board.offer) end({ switchTo: viewModel.board.offer });
          },
        });
        if (signal.aborted) quit();
        signal.addEventListener('abort', quit);
        stops.push(
          this.reloader?.follow(loop),
          board.watchForUno?.((path) => this.offer(viewModel, path)),
        );
        this.views.open(viewModel).catch((error: unknown) => end({ error }));
      });
    } finally {
      for (const stop of stops) stop?.();
      this.loop?.stop();
      this.lastRound = this.loop?.lastRound ?? this.lastRound;
      for (const count of ['rounds', 'abandoned', 'timedOut'] as const)
        this.tally[count] += this.loop?.engine.tally[count] ?? 0;
      this.loop = undefined;
      this.views.closeTerminal();
      for (const line of restoreConsole?.() ?? []) this.options.tell(line);
      await board.close();
    }
  }

  private startLoop(board: AttachedBoard, end: (ending: Ending) => void): GameLoop {
    const { source, others, stand, seed, once, terminal, tell } = this.options;
    if (!terminal) tell(`${board.label()}.`);
    const own = this.ownGames().filter((game) => !game.show || source || game !== this.launch?.game);
    const loop: GameLoop = new GameLoop({
      board,
      ...menuOn(board, own, stand),
      seed: (seed + this.boardsUsed++) >>> 0,
      store: this.store,
      guardTick,
      recordingFiles: this.files,
      fileOf: (game) =>
        GAMES.includes(game) ? undefined : (others?.find((other) => other.game === game)?.source ?? source)?.path,
      onNotice: (text) => {
        if (!terminal) tell(text);
        else if (stand && this.unseen.size < MOST_UNSEEN_NOTICES) this.unseen.add(text);
      },
      onError: (error) => {
        this.log.error({ err: error }, 'a game threw');
        this.failure =
          error instanceof Problem ? error : new Problem(messageOf(error), 'Mend the game, and play again.');
        if (once) end({ error: this.failure });
        else if (!terminal) tell(this.failure.message);
        return this.failure.message;
      },
      onTick: () => {
        const ending = this.limits.afterTick(loop);
        if (ending) end(ending);
      },
    });
    this.loop = loop;
    for (const text of this.early.splice(0)) loop.notices.add(text);
    try {
      if (this.launch) loop.engine.launch(this.launch);
    } catch (error) {
      loop.engine.fail(error);
    }
    return loop;
  }

  private hearConsole(): (() => string[]) | undefined {
    if (!(this.options.source || this.options.others?.length) || !this.options.terminal) return undefined;
    return divertConsole({ add: (text) => this.notify(text), remove: (text) => this.loop?.notices.remove(text) });
  }

  private offer(viewModel: LoopViewModel, path: string | undefined): void {
    viewModel.board.offer = path;
    if (path && !this.options.terminal) this.notify(`An Uno has appeared on ${path}. Start again to use it.`);
  }

  private result(board?: AttachedBoard): PlayResult {
    const { once, stand, tell } = this.options;
    const round = this.lastRound;
    if (this.failure && !round && !stand) throw this.failure;
    for (const text of this.unseen) tell(text);
    const leftOver = closeGames(this.ownGames());
    if (once && leftOver.length > 0) throw leftOver[0];
    for (const error of leftOver) tell(error.message);
    const warning = this.files.finish();
    if (warning) tell(warning);
    return {
      game: round?.setup.game.id ?? null,
      board: board?.kind ?? 'serial',
      outcome: round?.state.outcome ?? 'playing',
      score: round?.state.score ?? 0,
      ticks: round?.ticks ?? 0,
      frames: board?.connection.stats().frames ?? 0,
      seed: round?.setup.seed ?? null,
      recordings: this.files.paths,
      tally: stand && this.tally,
    };
  }
}

export function play(options: PlayOptions): Promise<PlayResult> {
  return new App(options).toTheEnd();
}
