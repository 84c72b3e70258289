import type { Command, Option } from 'commander';
import { InputError } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import { acceptsOptions, flagOf, type Options, type Setting } from '../core/settings.ts';
import { listOf, nearestWord, quote } from '../core/text.ts';
import { findGame, GAMES, isGameFile } from '../user-games/catalogue.ts';
import { catchStrayErrors } from '../user-games/game-guard.ts';
import type { UserGame } from '../user-games/user-game.ts';
import { warn } from './output.ts';

function helpLine(setting: Setting): string {
  const value = { number: ' <n>', choice: ' <name>', switch: '' }[setting.type];
  const range =
    setting.type === 'number'
      ? `${setting.min} to ${setting.max}`
      : setting.type === 'choice'
        ? setting.choices.join(', ')
        : '';
  const facts = [range, setting.default && `default ${setting.default}`].filter(Boolean).join('; ');
  return `  ${(flagOf(setting.key) + value).padEnd(19)} ${facts || (setting.help ?? setting.label)}`;
}

/** A game's flags come from its settings, so they are known only once the game is. */
export function withGameFlags(command: Command): Command {
  const help = GAMES.filter((game) => !game.show && game.settings).map(
    (game) => `\nFlags of ${game.id}:\n${(game.settings ?? []).map(helpLine).join('\n')}`,
  );
  return command
    .argument('<game>', 'dragon, mines, mosaic, pong, flight, or the path of your own game')
    .allowUnknownOption()
    .allowExcessArguments()
    .addHelpText('after', help.join('\n'));
}

function unknownFlag(flag: string, game: Game, command: Command): InputError {
  const own = (game.settings ?? []).map(({ key }) => flagOf(key));
  const near = nearestWord(flag, [...own, ...command.options.flatMap(({ long }) => long ?? [])]);
  const takes = own.length > 0 ? `Its own flags are ${listOf(own, 'and')}.` : 'It has no flags of its own.';
  return new InputError(`${game.title} does not take ${quote(flag)}.`, near ? `Did you mean ${near}?` : takes);
}

/** The game that a command names, and the words that are left for its settings. */
export function gameNamedBy(command: Command): { name: string; words: readonly string[] } {
  // Commander leaves in a `--` that follows a flag which it does not know.
  const words = command.args.filter((word) => word !== '--');
  const isGame = (word: string): boolean => isGameFile(word) || GAMES.some(({ id }) => id === word);
  const [name] = words.splice(words[0].startsWith('-') ? Math.max(0, words.findIndex(isGame)) : 0, 1);
  return { name, words };
}

/** The value that follows a flag, or is attached to it. */
function typedValue(flag: string, words: readonly string[]): string {
  const at = words.findIndex((word) => word.split('=')[0] === flag);
  return words[at].slice(flag.length + 1) || words[at + 1];
}

/**
 * Call this before the command line is parsed. A game may be older than one of the command's flags, so such a flag is
 * taken away from the command if the game has a setting of that name, and the value suits it. `firstFlags` are those
 * that the command had in release 1.0, which no game is older than.
 */
export async function leaveFlagsToGame(
  command: Command,
  args: readonly string[],
  firstFlags: readonly string[],
  load: (path: string) => Promise<Game>,
): Promise<void> {
  const words = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  const optionOf = (word = ''): Option | undefined => command.options.find(({ long }) => long === word.split('=')[0]);
  const later = words.flatMap((word) => optionOf(word) ?? []).filter(({ long = '' }) => !firstFlags.includes(long));
  const path = words.find((word, i) => isGameFile(word) && !optionOf(word) && !optionOf(words[i - 1])?.required);
  if (later.length === 0 || path === undefined) return;
  const { title, settings = [] } = await load(path);
  for (const setting of settings) {
    const flag = flagOf(setting.key);
    const option = later.find(({ long }) => long === flag);
    if (!option) continue;
    if (setting.type !== 'switch' && !acceptsOptions([setting], { [setting.key]: typedValue(flag, words) })) continue;
    Object.assign(command, { options: command.options.filter((other) => other !== option) });
    warn(`Warning: ${flag} is taken as a setting of ${title}, and not as pixelrig's flag of that name.`);
  }
}

/**
 * Refuses a flag that could be either the command's own or the game's setting of the same name. The command would
 * silently take the value.
 */
function checkNotTaken(setting: Setting, game: Game, command: Command): void {
  const { key, type } = setting;
  const flag = flagOf(key);
  if (command.getOptionValueSource(key) !== 'cli' || !acceptsOptions([setting], { [key]: command.getOptionValue(key) }))
    return;
  throw new InputError(
    `${flag} is both a flag of pixelrig and a setting of ${game.title}.`,
    `Give the game's setting last, after two hyphens, as in \`-- ${flag}${type === 'switch' ? '' : ` ${command.getOptionValue(key)}`}\`. A ${flag} before them is then pixelrig's.`,
  );
}

/** A game's settings, as they were typed. */
export function readSettingFlags(typed: readonly string[], game: Game, command: Command): Options {
  const words = [...typed];
  const options: Record<string, string> = {};
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const [flag, attached] = word.split(/=(.*)/);
    const setting = game.settings?.find(({ key }) => flagOf(key) === flag);
    if (!setting) throw unknownFlag(flag, game, command);
    const value = attached ?? (setting.type === 'switch' ? 'true' : words.shift());
    if (value === undefined)
      throw new InputError(
        `${flag} needs a value.`,
        `Write it after the flag: ${helpLine(setting).trim().replace(/ +/g, ' ')}.`,
      );
    options[setting.key] = value;
  }
  for (const setting of game.settings ?? []) if (!(setting.key in options)) checkNotTaken(setting, game, command);
  return options;
}

/** The game that a command names, with its settings as typed. */
export async function readGameFlags(command: Command): Promise<{ game: Game; source?: UserGame; options: Options }> {
  const { name, words } = gameNamedBy(command);
  if (isGameFile(name)) catchStrayErrors();
  const { game, source } = await findGame(name);
  return { game, source, options: readSettingFlags(words, game, command) };
}
