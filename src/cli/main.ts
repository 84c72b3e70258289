#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { InputError, messageOf, Problem } from '../core/errors.ts';
import { errorCode } from '../files/text-file.ts';
import { IN_CHECKOUT, outputError, print, warn, writeResult } from './output.ts';
import { checkUsage } from './usage-checks.ts';

/** Only the command that was named is loaded, which keeps the start quick. */
const COMMANDS: Record<string, () => Promise<{ command(args: readonly string[]): Command | Promise<Command> }>> = {
  menu: () => import('./menu.ts'),
  play: () => import('./play.ts'),
  stand: () => import('./stand.ts'),
  init: () => import('./init.ts'),
  run: () => import('./run.ts'),
  share: () => import('./share.ts'),
  replay: () => import('./replay.ts'),
  trace: () => import('./trace.ts'),
  generate: () => import('./generate.ts'),
  solve: () => import('./solve.ts'),
  analyse: () => import('./analyse.ts'),
  simulate: () => import('./simulate.ts'),
  pattern: () => import('./pattern.ts'),
  display: () => import('./display.ts'),
  doctor: () => import('./doctor.ts'),
  flash: () => import('./flash.ts'),
  calibrate: () => import('./calibrate.ts'),
  wiring: () => import('./wiring.ts'),
  rig: () => import('./rig.ts'),
  scores: () => import('./scores.ts'),
  emulate: () => import('./emulate.ts'),
};

const SEE_HELP = 'Add --help to see what the command takes.';

function throwOnBadUsage(command: Command): void {
  command.exitOverride().configureOutput({ writeOut: writeResult }).showHelpAfterError(SEE_HELP);
  command.commands.forEach(throwOnBadUsage);
}

const HELP = `
Examples:
  pixelrig                          find the board and show the menu
  pixelrig --bench                  the same, with a page for the audience
  pixelrig play mines --no-guess    go straight to a game
  pixelrig stand --bench            run unattended, with a demo between visitors
  pixelrig run app.js --bench       run a johnny-five program, and see its parts
  pixelrig doctor                   check the rig
  pixelrig play --help              a command's flags and examples

In a checkout, write \`npm start -- ARGS\` for \`pixelrig ARGS\`. In PowerShell, write \`npm.cmd\` for \`npm\`.`;

/** With no command, the flags are the menu's. Only --json may come before a command. */
function withCommand(args: readonly string[]): readonly string[] {
  if (args[0] === '--json' && Object.hasOwn(COMMANDS, args[1])) return [...args.slice(1), '--json'];
  const named = args.length > 0 && (!args[0].startsWith('-') || ['-h', '--help', '-V', '--version'].includes(args[0]));
  return named ? args : ['menu', ...args];
}

async function run(args: readonly string[]): Promise<void> {
  const { version, description } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  const program = new Command('pixelrig').description(description).version(version).addHelpText('after', HELP);
  for (const name of Object.hasOwn(COMMANDS, args[0]) ? [args[0]] : Object.keys(COMMANDS)) {
    program.addCommand(await (await COMMANDS[name]()).command(args));
  }
  throwOnBadUsage(program);
  program.showHelpAfterError('Add --help to see the commands. To start a game, put `play` before its name.');
  program.hook('preAction', (_, command) => checkUsage(command, args));
  await program.parseAsync(args, { from: 'user' });
}

function printError(error: string, remedy: string | null): void {
  try {
    print({ json: true }, { error, remedy }, () => '');
  } catch {
    // Standard output may be the very thing that failed. Standard error has the message too.
  }
}

function report(error: unknown, json: boolean): number {
  if (error instanceof CommanderError) {
    // Commander has already printed the message on standard error.
    if (error.exitCode === 0) return 0;
    if (json) printError(error.message.replace(/^error: /, ''), SEE_HELP);
    return 2;
  }
  const problem = error instanceof Problem ? error : undefined;
  warn(problem?.message ?? String(error instanceof Error ? error.stack : error));
  if (json) printError(problem?.reason ?? messageOf(error), problem?.remedy ?? null);
  return error instanceof InputError ? 2 : 1;
}

// `npm start` runs in the project's root, but a path on its command line was typed for the user's own folder.
if (IN_CHECKOUT && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);

// A reader that has gone, such as `head` or a closed terminal, is no failure of the command. Any other error is.
process.stderr.on('error', () => {});
process.stdout.on('error', (error) => {
  const hasGone = process.stdout.isTTY || ['EPIPE', 'EOF', 'ECONNRESET'].includes(errorCode(error) ?? '');
  if (!hasGone) process.exitCode = report(outputError(error), false);
});

// Standard output is for the result alone, whatever a user's game or a library may print.
globalThis.console = new console.Console(process.stderr);

const args = withCommand(process.argv.slice(2));
await run(args).catch((error: unknown) => {
  process.exitCode = report(error, args.includes('--json'));
});
