import { InputError } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import { withLabels } from '../core/settings.ts';
import type { GameChoice, HighScore, Places, ViewModel, ViewRequest, ViewState } from '../core/view-state.ts';
import { preferredOptions } from '../engine/preferences.ts';
import { titleAt } from '../engine/stand.ts';
import type { Store } from '../store/store.ts';
import { BoardViewModel } from './board-view.ts';
import type { GameLoop } from './game-loop.ts';
import { scoreboardIn, variantOf } from './high-score.ts';

type ProgramRequest = Extract<ViewRequest, { type: 'bench' | 'switchBoard' | 'quit' }>;

/** A game loop as the views see it. */
export class LoopViewModel implements ViewModel {
  benchUrl: string | undefined;
  readonly board: BoardViewModel;
  private startReply: ViewState['startReply'];
  /** The notice that refused the last `start` request. It goes as soon as another comes. */
  private startNotice: string | undefined;

  constructor(
    private readonly loop: GameLoop,
    private readonly options: { readonly store?: Store; onRequest?(request: ProgramRequest): void } = {},
  ) {
    this.board = new BoardViewModel(loop.board);
  }

  state(): ViewState {
    const { engine, hertz, notices } = this.loop;
    return {
      ...this.board.state({ frame: engine.frame, hertz, notices: notices.current() }),
      screen: engine.screen(),
      frozen: engine.mode === 'stepping',
      games: engine.games.map((game) => this.choiceOf(game)),
      ...this.scores(),
      stand: engine.stand && { title: engine.stand.title, hasLogo: engine.stand.logo !== undefined },
      words: engine.stand?.words,
      hasRecording: this.recorder() !== undefined,
      startReply: this.startReply,
      benchUrl: this.benchUrl,
    };
  }

  request(request: ViewRequest): void {
    const { loop } = this;
    const { engine } = loop;
    switch (request.type) {
      case 'intent':
        loop.press(request.intent);
        break;
      case 'hint':
        engine.hint();
        break;
      case 'odds':
        engine.showOdds(request.on);
        break;
      case 'mute':
        if (!engine.wake()) engine.prefer({ muted: request.on });
        break;
      case 'start':
        this.start(request);
        break;
      case 'freeze':
        if (request.on) engine.startStepping();
        else loop.stopStepping();
        break;
      case 'step':
        loop.singleStep();
        break;
      case 'wake':
        engine.wake();
        break;
      case 'menu':
        engine.choose(request);
        break;
      case 'letter':
        engine.typeLetter(request.letter);
        break;
      case 'bench':
      case 'switchBoard':
      case 'quit':
        this.options.onRequest?.(request);
        break;
      default:
        this.board.moveControl(request);
    }
  }

  recording(): { fileName: string; text: string } | undefined {
    const recorder = this.recorder();
    return recorder && { fileName: `${recorder.header.game}-${recorder.header.seed}.jsonl`, text: recorder.text() };
  }

  logo(): ReturnType<NonNullable<ViewModel['logo']>> {
    return this.loop.engine.stand?.logo;
  }

  private recorder(): GameLoop['recorder'] {
    return this.loop.engine.mode === 'attract' ? undefined : this.loop.recorder;
  }

  private choiceOf(game: Game): GameChoice {
    const { engine } = this.loop;
    const { id, title, settings = [] } = game;
    if (engine.stand) return { id, title: titleAt(engine.stand, { game }), settings: [], options: {}, hasPilot: false };
    // The demo's settings are not the player's, so they are never offered.
    const inPlay = engine.mode !== 'attract' && engine.round?.setup.game === game ? engine.round : undefined;
    const options = inPlay?.setup.options ?? preferredOptions(engine.preferences(), game, engine.matrix);
    return { id, title, settings, options, hasPilot: game.pilot !== undefined };
  }

  private start(request: Extract<ViewRequest, { type: 'start' }>): void {
    const { engine, notices } = this.loop;
    engine.wake();
    if (this.startNotice) notices.remove(this.startNotice);
    const problem = this.tryToStart(request);
    this.startNotice = request.id === undefined ? problem : undefined;
    if (this.startNotice) notices.add(this.startNotice);
    if (request.id !== undefined) this.startReply = { id: request.id, refusal: problem };
  }

  /** Gives the reason if the game cannot be started. A stand takes its own settings, whatever the request's are. */
  private tryToStart({ game: id, options, pilot }: Extract<ViewRequest, { type: 'start' }>): string | undefined {
    const { engine, keys } = this.loop;
    const game = engine.games.find((candidate) => candidate.id === id);
    if (!game) return 'That game is not in the menu.';
    const fixed = engine.stand?.games.find((offered) => offered.game === game)?.options;
    try {
      engine.launch({ game, options: fixed ?? options, piloted: !fixed && pilot && game.pilot !== undefined });
      keys.dropPresses();
      engine.prefer({ game: id, options: { ...engine.preferences().options, [id]: options } });
    } catch (error) {
      if (error instanceof InputError) return withLabels(error.message, game.settings);
      engine.fail(error);
    }
    return undefined;
  }

  /** In a game's menu these are all of that game's, and those with the chosen settings come first. */
  private scores(): Pick<ViewState, 'scores' | 'scoresToday'> {
    const { store } = this.options;
    const { engine } = this.loop;
    const { round, stand, matrix, menuGame: game } = engine;
    if (!store) return { scores: [], scoresToday: [] };
    if (game) {
      const chosen = variantOf({ game, matrix, options: preferredOptions(engine.preferences(), game, matrix) });
      const rank = ({ variant }: HighScore): string => (variant === chosen ? '' : variant);
      const ofGame = (period: keyof Places): HighScore[] =>
        store
          .scores(period)
          .filter((score) => score.game === game.id)
          .sort((a, b) => rank(a).localeCompare(rank(b)));
      return { scores: ofGame('allTime'), scoresToday: ofGame('today') };
    }
    const setups = round ? [round.setup] : stand?.games.map((offered) => ({ ...offered, matrix }));
    if (!setups) return { scores: store.scores('allTime'), scoresToday: store.scores('today') };
    const tables = setups.map(scoreboardIn(store).tables);
    return { scores: tables.flatMap(({ allTime }) => allTime), scoresToday: tables.flatMap(({ today }) => today) };
  }
}
