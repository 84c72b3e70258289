import { Console } from 'node:console';
import type { Command } from 'commander';
import { InputError } from '../core/errors.ts';
import { runLive } from '../scripts/run/run.ts';
import { ScriptError } from '../scripts/run/script-error.ts';
import { type BoardFlags, defineCommand, readPort, secondsOption, withBoardFlags } from './flags.ts';
import { type LogFlags, readLogFlags, withLogFlags } from './log-flags.ts';
import { type JsonFlag, print, warn } from './output.ts';

interface RunFlags extends BoardFlags, JsonFlag, LogFlags {
  readonly seconds?: number;
  readonly bench?: boolean;
  readonly benchPort?: number;
  readonly wire?: string;
}

/** Logs and twins need a virtual board, so they choose one, where no flag asks for a real one. */
function boardFor(flags: RunFlags): RunFlags['board'] {
  const { board, port } = flags;
  const needing = (['distance', 'joystick', 'wire'] as const).find((flag) => flags[flag] !== undefined);
  if (!needing || board === 'virtual' || board === 'avr') return board;
  if (board !== 'serial' && port === undefined) return 'virtual';
  throw new InputError(
    `--${needing} works only on a virtual board.`,
    `Leave out either it or ${port ? '--port' : '--board'}.`,
  );
}

/** Keeps what is written to standard output from here on. The result ends that, and gives the text. */
function captureOutput(): () => string {
  const { write } = process.stdout;
  let text = '';
  process.stdout.write = (chunk: string | Uint8Array, ...rest: unknown[]) => {
    text += Buffer.from(chunk).toString();
    for (const done of rest) if (typeof done === 'function') process.nextTick(done);
    return true;
  };
  return () => {
    process.stdout.write = write;
    return text;
  };
}

async function run(file: string, args: string[], flags: RunFlags): Promise<void> {
  const options = { ...flags, board: boardFor(flags), args, traces: await readLogFlags(flags) };
  const { exit } = process;
  const { stdout, stderr } = process;
  const endCapture = flags.json ? captureOutput() : () => '';
  try {
    const console = flags.json ? new Console({ stdout, colorMode: false }) : new Console(stdout, stderr);
    const result = await runLive(file, { ...options, console, printsChanges: !flags.json, tell: warn });
    if (flags.json) print(flags, { ...result, output: endCapture() }, () => '');
  } catch (error) {
    stderr.write(endCapture());
    // The frames follow the message, which is printed as for any other command.
    if (error instanceof ScriptError && error.frames.length > 0) setImmediate(warn, error.frames.join('\n'));
    throw error;
  } finally {
    // By then an error has been reported, and standard output has been written out.
    setImmediate(() => stdout.write('', () => exit()));
  }
}

export function command(): Command {
  const runCommand = defineCommand('run', 'run a johnny-five program, on the Uno or else on a virtual board', [
    'run blink.js',
    'run gate.js --bench',
    'run gate.ts --distance car.csv --seconds 10 --json',
    'run app.js -- --its-own-flag',
  ])
    .argument('<file>', 'the script: CommonJS, an ES module or TypeScript')
    .argument('[args...]', "the script's own arguments; put -- before them")
    .addOption(secondsOption('stop this long after `ready`'))
    .option('--bench', 'serve a page that shows its parts, and moves them')
    .option('--bench-port <n>', 'serve that page on this port; 0 takes a free one', readPort)
    .option('--wire <file>', 'add the list of twins that this module exports by default');
  return withLogFlags(withBoardFlags(runCommand, 'a rig file; without one, every pin is free')).action(run);
}
