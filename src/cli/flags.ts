import { Command, InvalidArgumentError, Option } from 'commander';
import { readNumber } from '../core/number-text.ts';
import { MAX_SEED } from '../core/random.ts';
import { flagOf } from '../core/settings.ts';
import type { BoardKind } from '../core/view-state.ts';
import { warn } from './output.ts';
import { withTraceWire } from './trace-wire.ts';

/** A command with --json, and with examples at the end of its help. */
export function defineCommand(name: string, description: string, examples: readonly string[]): Command {
  return new Command(name)
    .description(description)
    .option('--json', 'print one JSON object and nothing else')
    .addHelpText('after', `\nExamples:\n${examples.map((example) => `  pixelrig ${example}`.trimEnd()).join('\n')}`);
}

/** A parser for a flag whose value is a number. */
export function numberFrom(min: number, max: number, kind: 'number' | 'whole number' = 'number') {
  return (text: string): number => {
    const whole = kind === 'whole number';
    const value = readNumber(text, whole);
    if (!(value >= min && value <= max) || (whole && !Number.isInteger(value))) {
      throw new InvalidArgumentError(`Give a ${kind} from ${min} to ${max}.`);
    }
    const mayBeThousands = value < 1000 && (whole ? /^[1-9]\d*\.000$/ : /^[1-9]\d*,\d{3}$/).test(text);
    if (mayBeThousands)
      warn(`Warning: ${text} is read as ${value}. Write ${text.replace(/\D/, '')} if you meant that.`);
    return value;
  };
}

/** Warns of each of these flags that was given, although it has no effect. `when` is such as `without --show`. */
export function warnIgnored<Flags>(flags: Flags, keys: readonly (keyof Flags & string)[], when: string): void {
  for (const key of keys) if (flags[key] !== undefined) warn(`Warning: ${flagOf(key)} does nothing ${when}.`);
}

export function seedOption(): Option {
  return new Option('--seed <n>', 'the same seed gives the same game').argParser(
    numberFrom(0, MAX_SEED, 'whole number'),
  );
}

/** The ends of a stick's travel in a log. `readLog` checks them. */
export function rangeOption(): Option {
  return new Option(
    '--range <min,max>',
    "what a stick's axes read at the two ends of their travel, such as 0,4095",
  ).argParser((text) => text.split(',').map((end) => (end.trim() === '' ? Number.NaN : Number(end))));
}

export function secondsOption(description: string): Option {
  return new Option('--seconds <n>', description).argParser(numberFrom(0.01, 1_000_000));
}

export interface BoardFlags {
  readonly board?: BoardKind | 'auto';
  readonly port?: string;
  readonly rig?: string;
}

export function withBoardFlags(
  command: Command,
  rigHelp = 'a rig file; else the calibrated rig, else a 16×16 on the default pins',
): Command {
  const kinds = ['auto', 'serial', 'virtual', 'avr'];
  command
    .addOption(new Option('--board <kind>', 'auto takes an Uno if there is one, else virtual').choices(kinds))
    .option('--port <port>', 'a serial device, or tcp://127.0.0.1:PORT')
    .option('--rig <file>', rigHelp);
  return withTraceWire(command);
}

export const readPort = numberFrom(0, 65_535, 'whole number');
