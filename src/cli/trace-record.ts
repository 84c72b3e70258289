import { attachBoard, rigFor } from '../attach/attach.ts';
import { BoardError, InputError } from '../core/errors.ts';
import { counted } from '../core/text.ts';
import { checkWritable } from '../files/output-file.ts';
import { nameOf } from '../files/text-file.ts';
import { calibrationOf } from '../parts/kinds.ts';
import { type LoggingProgress, loggedParts, recordSensors } from '../recordings/record-sensors.ts';
import { askingWith } from '../setup/first-run.ts';
import { openLog } from '../store/log.ts';
import { openStore } from '../store/store.ts';
import { LivePlot } from '../traces/live-plot.ts';
import type { BoardFlags } from './flags.ts';
import { isInteractive, type JsonFlag, print, printableLines, warn } from './output.ts';
import { terminalPrompts } from './prompts.ts';
import { untilSignal } from './signals.ts';

export interface RecordFlags extends BoardFlags, JsonFlag {
  readonly seconds?: number;
  readonly force?: boolean;
}

/** With nobody to plug it back in, a board that stays lost for this long has failed. */
const UNATTENDED_GIVE_UP_SECONDS = 30;
/** Two plots fit side by side in a terminal that is at least this wide. */
const SIDE_BY_SIDE_COLUMNS = 64;

/** Lines at the foot of the terminal that are drawn again in place. */
class LiveLines {
  private shown = 0;

  /** The lines are cut to the terminal's size, since a line that wraps or scrolls away could not be drawn over. */
  show(lines: readonly string[]): void {
    const { columns = 80, rows = 24 } = process.stdout;
    const fitted = lines
      .slice(0, Math.max(1, rows - 1))
      .map((line) => `${printableLines(line).slice(0, columns - 1)}\x1b[K\n`);
    process.stdout.write(`${this.shown > 0 ? `\x1b[${this.shown}A` : ''}\r${fitted.join('')}\x1b[J`);
    this.shown = fitted.length;
  }
}

function plotLines(plot: LivePlot, count: number): string[] {
  const columns = process.stdout.columns || 80;
  if (count < 2 || columns < SIDE_BY_SIDE_COLUMNS) return plot.draw(columns).join('\n\n').split('\n');
  const half = Math.floor(columns / 2);
  const [left = [], right = []] = plot.draw(half).map((text) => text.split('\n'));
  const rows = Math.max(left.length, right.length);
  return Array.from({ length: rows }, (_, row) => (left[row] ?? '').padEnd(half) + (right[row] ?? ''));
}

export async function traceRecord(file: string, flags: RecordFlags): Promise<void> {
  if (file === '-') throw new InputError('trace record cannot write to standard output.', 'Name a file.');
  const output = { path: file, overwrite: flags.force ?? false, inputs: [flags.rig] };
  checkWritable(output);
  loggedParts((await rigFor(flags)).rig);
  const board = await attachBoard({
    ...flags,
    ...askingWith(terminalPrompts(flags)),
    log: openLog(),
    store: openStore(warn),
  });
  const live = isInteractive(flags) ? new LiveLines() : undefined;
  const calibration = calibrationOf(board.rig);
  const plot = new LivePlot(calibration);
  const plots = [calibration.wave, calibration.stick].filter(Boolean).length;
  const amount = ({ samples, seconds }: LoggingProgress): string =>
    `${counted(samples, 'reading')} in ${seconds.toFixed(1)} s`;
  const tell = (text: string): void => {
    live?.show([]);
    warn(text);
  };
  try {
    const result = await untilSignal((signal) => {
      for (const text of [`${board.label()}. Logging to ${nameOf(file)}; press Ctrl-C to stop.`, ...board.notices])
        tell(text);
      return recordSensors(board, {
        output,
        seconds: flags.seconds,
        giveUpSeconds: live ? undefined : UNATTENDED_GIVE_UP_SECONDS,
        signal,
        onNotice: tell,
        onRows(rows, progress) {
          if (!live) return;
          plot.add(rows);
          live.show([amount(progress), ...plotLines(plot, plots)]);
        },
      });
    });
    const { samples, seconds } = result;
    if (result.lost || samples === 0) {
      throw new BoardError(
        `${result.lost ? 'The board was lost and did not come back' : 'The board sent no readings'}. ${nameOf(file)} has ${counted(samples, 'reading')}.`,
        'Check the USB cable and the power.',
      );
    }
    print(flags, { samples, seconds }, () => `Logged ${amount(result)} to ${nameOf(file)}.`);
  } finally {
    await board.close();
  }
}
