import type { Command } from 'commander';
import { messageOf } from '../core/errors.ts';
import { warn } from './output.ts';

/** Adds --trace-wire to a command that opens a board. The command's own code needs to do nothing about it. */
export function withTraceWire(command: Command): Command {
  return command
    .option('--trace-wire <file>', 'write down each byte to and from the board, with its time and meaning')
    .hook('preAction', async () => {
      const { traceWire: path } = command.opts<{ traceWire?: string }>();
      if (path === undefined) return;
      const { traceWire } = await import('../attach/wire/trace-file.ts');
      // The trace lasts until the process ends. A failure is reported only then, since a game's view may fill the
      // terminal now.
      traceWire(path, (error) =>
        process.once('exit', () => {
          warn(messageOf(error));
          process.exitCode ||= 2;
        }),
      );
    });
}
