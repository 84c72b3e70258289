// Checks that every command gets before it runs. Each finds a command line that commander accepts, but which would
// then do something other than what its user meant.
import type { Command, Option } from 'commander';
import { InputError } from '../core/errors.ts';
import { listOf } from '../core/text.ts';
import { isSameFile, replacesInput } from '../files/output-file.ts';
import { warn } from './output.ts';

/** The flags that name a file to write, and overwrite one only with --force. */
const FORCEABLE_FLAGS = ['--record', '--gif', '--test', '--out', '--svg'];
/** Every flag that names a file to write. */
const OUTPUT_FLAGS = [...FORCEABLE_FLAGS, '--report', '--trace-wire'];
/** The flags that name a file to read. A command's arguments may name one too. */
const INPUT_FLAGS = ['--rig', '--game', '--games', '--distance', '--joystick'];

/** Commander takes whatever follows a flag for its value, so `--record --json` would write a file named `--json`. */
function checkValues(command: Command, words: readonly string[]): void {
  for (const option of command.options.filter(({ required }) => required)) {
    const { long } = option;
    const next = words.find((word, i) => words[i - 1] === long && /^(--[a-z]|-h$)/.test(word));
    if (next !== undefined) {
      throw new InputError(
        `${long} needs a value, but the flag ${next} comes next.`,
        `Write the value after it. If ${next} really is the value, write ${long}=${next}.`,
      );
    }
  }
}

/** Covers a game's own flags too, which commander does not know. A switch or a list may be repeated freely. */
function warnOfRepeats(command: Command, words: readonly string[]): void {
  const flags = words.filter((word) => /^--[a-z]/.test(word)).map((word) => word.split('=')[0]);
  for (const flag of new Set(flags)) {
    const option = command.options.find(({ long }) => long === flag);
    const mayRepeat = option && (!option.required || Array.isArray(command.getOptionValue(option.attributeName())));
    const times = flags.filter((other) => other === flag).length;
    if (times > 1 && !mayRepeat) warn(`Warning: ${flag} is given ${times} times, and only the last counts.`);
  }
}

/** As an input, `-` is standard input, so a user may expect it to be standard output here. It is a file's name. */
function warnOfHyphens(command: Command): void {
  for (const option of optionsAmong(command, OUTPUT_FLAGS)) {
    if (command.getOptionValue(option.attributeName()) !== '-') continue;
    warn(`Warning: ${option.long} - writes a file that is named "-", and not standard output.`);
    command.setOptionValue(option.attributeName(), './-');
  }
}

function optionsAmong(command: Command, flags: readonly string[]): Option[] {
  return command.options.filter(({ long }) => flags.includes(long ?? ''));
}

function pathsIn(command: Command, options: readonly Option[]): string[] {
  const values: unknown[] = options.flatMap((option) => command.getOptionValue(option.attributeName()));
  return values.filter((value) => typeof value === 'string');
}

function checkFiles(command: Command): void {
  const outputs = pathsIn(command, optionsAmong(command, OUTPUT_FLAGS));
  // An argument such as `dragon` names a game, not a file. Calibrating a rig file in place is what `--out` is for.
  const named = command.args.filter((word) => command.registeredArguments[0]?.name() === 'file' || word.includes('.'));
  const inputs =
    command.name() === 'calibrate' ? [] : [...named, ...pathsIn(command, optionsAmong(command, INPUT_FLAGS))];
  outputs.forEach((path, i) => {
    if (inputs.some((input) => isSameFile(input, path))) throw replacesInput(path);
    if (outputs.slice(0, i).some((other) => isSameFile(other, path))) {
      throw new InputError(`Two flags would both write ${path}.`, 'Give each a file of its own.');
    }
  });
}

function warnOfIdleForce(command: Command): void {
  const forceable = optionsAmong(command, FORCEABLE_FLAGS);
  // `trace record` has none of those flags: its --force is for its argument.
  if (!command.getOptionValue('force') || forceable.length === 0 || pathsIn(command, forceable).length > 0) return;
  const names = forceable.flatMap(({ long }) => long ?? []);
  warn(`Warning: --force does nothing without ${listOf(names, 'or')}.`);
}

/** `words` is the command line as it was typed. */
export function checkUsage(command: Command, words: readonly string[]): void {
  const ownWords = words.includes('--') ? words.slice(0, words.indexOf('--')) : words;
  checkValues(command, ownWords);
  warnOfRepeats(command, ownWords);
  warnOfHyphens(command);
  checkFiles(command);
  warnOfIdleForce(command);
}
