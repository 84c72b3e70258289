import { Argument, type Command } from 'commander';
import { attachBoard } from '../attach/attach.ts';
import type { AttachedBoard } from '../attach/attached-board.ts';
import { askingWith } from '../setup/first-run.ts';
import { PATTERNS } from '../setup/pattern/patterns.ts';
import { type PatternResult, showPattern } from '../setup/pattern/show-pattern.ts';
import { openLog } from '../store/log.ts';
import { openStore } from '../store/store.ts';
import { type BoardFlags, defineCommand, secondsOption, withBoardFlags } from './flags.ts';
import { isInteractive, type JsonFlag, print, warn } from './output.ts';
import { terminalPrompts } from './prompts.ts';
import { untilSignal } from './signals.ts';

interface PatternFlags extends BoardFlags, JsonFlag {
  readonly seconds?: number;
}

/** How long a pattern runs with no terminal to stop it from, or with no real LEDs to look at. */
const DEFAULT_SECONDS = 3;

function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}

function report(flags: PatternFlags, board: AttachedBoard, { frames, errors, ...result }: PatternResult): void {
  const [framesPerSecond, seconds] = [rounded(result.framesPerSecond), rounded(result.seconds)];
  const { driver, baudRate } = board.connection.info() ?? {};
  print(flags, { frames, framesPerSecond, seconds, errors, board: board.kind, driver, baudRate }, () =>
    [
      `${board.label()}: the ${driver} driver at ${baudRate?.toLocaleString('en')} baud.`,
      `${frames} frames in ${seconds} s, or ${framesPerSecond} a second. Link errors: ${errors}.`,
    ].join('\n'),
  );
}

async function run(name: keyof typeof PATTERNS, flags: PatternFlags): Promise<void> {
  const board = await attachBoard({
    ...flags,
    ...askingWith(terminalPrompts(flags)),
    log: openLog(),
    store: openStore(warn),
  });
  try {
    const watched = isInteractive(flags) && board.kind === 'serial';
    const seconds = flags.seconds ?? (watched ? undefined : DEFAULT_SECONDS);
    for (const notice of board.notices) warn(notice);
    const looks = PATTERNS[name][board.rig.matrix.colours ? 'looksOnOff' : 'looks'];
    const result = await untilSignal((signal) => {
      if (!flags.json) warn(`${looks}${seconds === undefined ? ' Press Ctrl-C to stop.' : ''}`);
      return showPattern(board, PATTERNS[name], { seconds, signal, onNotice: warn });
    });
    report(flags, board, result);
  } finally {
    await board.close();
  }
}

export function command(): Command {
  const examples = ['pattern corners', 'pattern rainbow --rig rigs/uno-8x8.yaml', 'pattern noise --board avr --json'];
  return withBoardFlags(defineCommand('pattern', 'show a test pattern, as fast as the link goes', examples))
    .addArgument(
      new Argument('<name>', 'corners checks the layout, and noise the speed').choices(Object.keys(PATTERNS)),
    )
    .addOption(
      secondsOption(`stop after this long; else at Ctrl-C, or after ${DEFAULT_SECONDS} s with nobody watching`),
    )
    .action(run);
}
