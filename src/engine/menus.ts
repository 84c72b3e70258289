import { type Colour, GREEN, rgb } from '../core/colour.ts';
import type { Game } from '../core/game.ts';
import { clamp, type Size } from '../core/grid.ts';
import type { Options, OptionValue, Setting } from '../core/settings.ts';
import { ICONS } from './icons.ts';
import type { Match } from './match.ts';
import type { MenuItem, MenuPlan } from './menu.ts';
import { type Preferences, preferredOptions } from './preferences.ts';
import type { Stand } from './stand.ts';

/** What the menus can do. */
export interface MenuHost {
  readonly games: readonly Game[];
  readonly matrix: Size;
  readonly stand: Stand | undefined;
  /** The last match, while its high score has no name. */
  readonly unnamed: Match | undefined;
  preferences(): Preferences;
  prefer(change: Partial<Preferences>): void;
  open(plan: MenuPlan): void;
  /** Leaves any game for the first menu. */
  home(): void;
  start(game: Game, options: Options, piloted: boolean): void;
  again(board: 'new' | 'same'): void;
  resume(): void;
  hint(): void;
  enterName(): void;
}

const GAME_COLOURS: readonly Colour[] = [rgb(255, 120, 0), rgb(0, 220, 90), rgb(255, 60, 200), rgb(140, 90, 255)];
const BRIGHTNESS_PERCENTS = [2, 5, 10, 15, 20, 30, 40, 60, 80, 100];

/**
 * The lines that set the brightness and the sound. A stand has none, since a visitor must not leave it dark or silent.
 */
function rigLines(host: MenuHost): MenuItem[] {
  if (host.stand) return [];
  const percent = (): number => Math.round(host.preferences().brightness * 100);
  return [
    {
      label: 'Brightness',
      help: 'The current limit may dim a bright frame further.',
      value: () => `${percent()}%`,
      change(by) {
        const next =
          by > 0
            ? BRIGHTNESS_PERCENTS.find((step) => step > percent())
            : BRIGHTNESS_PERCENTS.findLast((step) => step < percent());
        if (next) host.prefer({ brightness: next / 100 });
      },
    },
    {
      label: 'Sound',
      value: () => (host.preferences().muted ? 'off' : 'on'),
      change: () => host.prefer({ muted: !host.preferences().muted }),
    },
  ];
}

function stepped(setting: Setting, value: OptionValue | undefined, by: -1 | 1): OptionValue {
  switch (setting.type) {
    case 'number':
      return clamp((by > 0 ? Math.floor : Math.ceil)(Number(value)) + by, setting.min, setting.max);
    case 'choice':
      return setting.choices[
        (setting.choices.indexOf(String(value)) + by + setting.choices.length) % setting.choices.length
      ];
    case 'switch':
      return !value;
  }
}

function gameMenu(host: MenuHost, game: Game): MenuPlan {
  const { settings = [] } = game;
  const shown = settings.filter((setting) => setting.default !== undefined);
  const options = (): Options => preferredOptions(host.preferences(), game, host.matrix);
  /** A setting with no default has no line, and only the page's form gives it a value. */
  const fromForm = (): Setting[] =>
    settings.filter((setting) => setting.default === undefined && options()[setting.key] !== undefined);
  const overridesOf = ({ key }: Setting): Setting[] =>
    fromForm().filter((setting) => setting.type === 'number' && setting.overrides === key);
  const settingLine = (setting: Setting): MenuItem => ({
    label: setting.label,
    help: setting.help,
    value() {
      if (overridesOf(setting).length > 0) return 'custom';
      const value = options()[setting.key];
      return typeof value === 'boolean' ? (value ? 'on' : 'off') : String(value);
    },
    change(by) {
      const changed = { ...options(), [setting.key]: stepped(setting, options()[setting.key], by) };
      for (const { key } of overridesOf(setting)) delete changed[key];
      host.prefer({ options: { ...host.preferences().options, [game.id]: changed } });
    },
  });
  const back = (): void => host.open(mainMenu(host, game.id));
  const pilot = { label: 'Pilot', help: 'Watch the game play itself.', take: () => host.start(game, options(), true) };
  return {
    title: game.title,
    game,
    back,
    lines: [
      {
        label: game.show ? 'Watch' : 'Play',
        colour: GREEN,
        icon: ICONS.play,
        get help() {
          const values = fromForm().map(({ label, key }) => `${label} ${options()[key]}`);
          return values.length > 0 ? `As saved in the form: ${values.join(', ')}.` : undefined;
        },
        take: () => host.start(game, options(), false),
      },
      ...shown.map(settingLine),
      ...(game.pilot && !game.show ? [pilot] : []),
      { label: 'Back', take: back },
    ],
  };
}

function nameLine(host: MenuHost, help: string): MenuItem {
  return { label: 'Add my name', icon: ICONS.cup, help, take: () => host.enterName() };
}

/** At a stand a line starts its game at once. Elsewhere it leads to the game's settings. */
export function mainMenu(host: MenuHost, selectedGame = host.preferences().game): MenuPlan {
  const choices =
    host.stand?.games.map(({ game, options, title }) => ({
      game,
      title,
      take: () => host.start(game, options, false),
    })) ?? host.games.map((game) => ({ game, title: game.title, take: () => host.open(gameMenu(host, game)) }));
  const lines = choices.map(
    ({ game, title, take }, index): MenuItem => ({
      label: title,
      icon: game.icon,
      colour: GAME_COLOURS[index % GAME_COLOURS.length],
      take,
    }),
  );
  const selected = choices.findIndex(({ game }) => game.id === selectedGame);
  const { unnamed } = host;
  if (unnamed)
    lines.push(
      nameLine(host, `Your ${unnamed.round.state.score} in ${unnamed.round.setup.game.title} has no name yet.`),
    );
  return { title: 'Choose a game', lines: [...lines, ...rigLines(host)], selected: Math.max(0, selected) };
}

/** The lines that leave a game. `first` is the line that starts a new one, and `others` go before Menu. */
function leavingLines(
  host: MenuHost,
  first: Pick<MenuItem, 'label' | 'icon'>,
  others: readonly MenuItem[] = [],
): MenuItem[] {
  const sameBoard = {
    label: 'Same board',
    help: 'Start this board again, as practice.',
    take: () => host.again('same'),
  };
  return [
    { ...first, take: () => host.again('new') },
    ...(host.stand ? [] : [sameBoard]),
    ...others,
    { label: 'Menu', icon: ICONS.home, take: () => host.home() },
  ];
}

export function pauseMenu(host: MenuHost, { hasHints }: Match): MenuPlan {
  const hint = {
    label: 'Hint',
    icon: ICONS.hint,
    help: 'Go to a cell that can be proved. The round is then practice.',
    take: () => host.hint(),
  };
  return {
    title: 'Paused',
    back: () => host.resume(),
    lines: [
      { label: 'Resume', colour: GREEN, icon: ICONS.play, take: () => host.resume() },
      ...(hasHints ? [hint] : []),
      ...rigLines(host),
      ...leavingLines(host, { label: 'New game', icon: ICONS.again }),
    ],
  };
}

export function gameOverMenu(host: MenuHost, { round, scoreText, practice, saved, named }: Match): MenuPlan {
  const ending = { won: 'Won!', lost: 'Game over', playing: 'Time is up' }[round.state.outcome];
  const [title, banner] = round.setup.game.show
    ? ['Done', undefined]
    : [ending, practice ? `${scoreText} in practice` : scoreText];
  const addName = nameLine(host, 'This score is among the best ten.');
  const lines = leavingLines(host, { label: 'Play again', icon: ICONS.again }, saved && !named ? [addName] : []);
  return { title, banner, lines, back: () => host.home() };
}

export function errorMenu(host: MenuHost): MenuPlan {
  return {
    title: 'The game has an error',
    banner: 'Error',
    lines: leavingLines(host, { label: 'Try again' }),
    back: () => host.home(),
  };
}
