import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { type Command, Option } from 'commander';
import { InputError, messageOf } from '../core/errors.ts';
import { frameToText } from '../core/frame-text.ts';
import { checkWritable, type OutputFile, writeOutput } from '../files/output-file.ts';
import { recentFolder, recentRecordings } from '../recordings/recording-files.ts';
import { closingGame, type OpenRecording, openRecording, type ReplayRun } from '../recordings/replay.ts';
import { checkDrawable, picturesOf, showOf } from '../recordings/replay-pictures.ts';
import type { Difference } from '../recordings/replay-result.ts';
import { testFileOf } from '../recordings/test-file.ts';
import { loadRig } from '../rig-file/rig-file.ts';
import { catchStrayErrors, exitSoon } from '../user-games/game-guard.ts';
import { framesToGif } from '../views/gif.ts';
import { type BoardFlags, defineCommand, readPort, secondsOption, warnIgnored, withBoardFlags } from './flags.ts';
import { type JsonFlag, print, warn } from './output.ts';
import { untilSignal } from './signals.ts';

interface Flags extends BoardFlags, JsonFlag {
  readonly show?: boolean;
  readonly traceWire?: string;
  readonly gif?: string;
  readonly test?: string;
  readonly bench?: boolean;
  readonly benchPort?: number;
  readonly seconds?: number;
  readonly force?: boolean;
  readonly fromSamples?: boolean;
  readonly game?: string;
  readonly pictures?: boolean;
}

const EXAMPLES = [
  'replay bug.jsonl',
  'replay bug.jsonl --from-samples',
  'replay bug.jsonl --bench',
  'replay model.jsonl --game anna.ts --pictures',
  'replay --test bug.test.ts',
  'replay win.jsonl --gif win.gif',
  'replay --show',
];

/** A recording may last for hours, and an animation of it would take minutes to make and be too large to open. */
const GIF_SECONDS = 300;

function lastRecording(): string {
  const all = recentRecordings();
  const last = all.findLastIndex(({ isEmpty }) => !isEmpty);
  for (const { path } of all.slice(last + 1))
    warn(`Passing over ${path}, which is empty. The disk may have been full.`);
  const path = all[last]?.path;
  if (path === undefined) throw new InputError(`There is no recent game in ${recentFolder()}.`, 'Name a recording.');
  warn(`Replaying the last game, ${path}`);
  return path;
}

function differenceJson(difference: Difference | undefined): object | null {
  if (!difference) return null;
  const [recorded, replayed] = [difference.recorded, difference.replayed].map((moment) => ({
    ...moment,
    frame: frameToText(moment.frame).split('\n'),
  }));
  return {
    tick: difference.tick,
    lastSameTick: difference.lastSameTick ?? null,
    recorded,
    replayed,
    fields: difference.fields,
  };
}

function resultJson({ report, state, frame, events, ...result }: ReplayRun): object {
  return {
    ...result,
    difference: differenceJson(result.difference),
    drawingDifference: differenceJson(result.drawingDifference),
    intentDifference: result.intentDifference ?? null,
    unchecked: result.unchecked ?? null,
  };
}

function showsOnBoard(flags: Flags): boolean {
  return flags.show === true && !flags.bench;
}

function draws(flags: Flags): boolean {
  return flags.gif !== undefined || flags.bench === true;
}

function readsRig(flags: Flags): boolean {
  return draws(flags) || flags.fromSamples === true;
}

function warnOfIgnoredFlags(flags: Flags, { recording: { header, entries } }: OpenRecording): void {
  if (flags.bench) warnIgnored(flags, ['show'], 'with --bench, whose page can play the game');
  if (!showsOnBoard(flags)) {
    warnIgnored(flags, ['board', 'port', 'traceWire'], 'without --show');
    if (!draws(flags)) warnIgnored(flags, ['seconds'], 'without --show, --gif or --bench');
    if (!readsRig(flags)) warnIgnored(flags, ['rig'], 'without --show, --gif, --bench or --from-samples');
  }
  if (header.piloted) warnIgnored(flags, ['fromSamples'], 'here, since the pilot played this game');
  else if (!entries.some((entry) => 'sample' in entry)) warnIgnored(flags, ['fromSamples'], 'with no samples to read');
}

async function saveGif(opened: OpenRecording, output: OutputFile, seconds = GIF_SECONDS): Promise<void> {
  const replay = opened.start();
  writeOutput(output, await framesToGif(picturesOf(replay, seconds, opened.recording.header.rig.colours)));
  const cut = !replay.round.over && replay.advance();
  warn(cut ? `Wrote the first ${seconds} s to ${output.path}. Give --seconds for more.` : `Wrote ${output.path}`);
}

function saveTest(opened: OpenRecording, output: OutputFile): void {
  const { source, warnings } = testFileOf(opened, output.path);
  writeOutput(output, source);
  const isFound = /\.(test|spec)\.[cm]?[jt]sx?$/.test(output.path);
  for (const warning of warnings) warn(`Warning: ${warning}`);
  if (!isFound) warn('Warning: by default vitest only runs files whose names end in .test.ts or the like.');
  const argument = /\s/.test(output.path) ? `"${output.path}"` : output.path;
  warn(`Wrote ${output.path}. Run it with \`npx vitest run ${argument}\`.`);
}

/** Serves the timeline until a signal comes or the time is up. */
async function showTimeline(opened: OpenRecording, flags: Flags, onServed: (url: string) => void): Promise<void> {
  const { RecordingTimeline } = await import('../recordings/recording-timeline.ts');
  const { serveTimeline } = await import('../views/timeline/timeline-server.ts');
  const server = await serveTimeline(new RecordingTimeline(opened), { port: flags.benchPort });
  try {
    await untilSignal(async (signal) => {
      onServed(server.url);
      warn(`The timeline is at ${server.url}\nPress Ctrl-C to stop.`);
      const timeUp = flags.seconds === undefined ? [] : [setTimeout(flags.seconds * 1000, undefined, { ref: false })];
      await Promise.race([once(signal, 'abort'), ...timeUp]);
    });
  } finally {
    await server.close();
  }
}

async function replayAsAsked(opened: OpenRecording, path: string, flags: Flags): Promise<void> {
  warnOfIgnoredFlags(flags, opened);
  const [gif, test] = [flags.gif, flags.test].map((output) =>
    output === undefined
      ? undefined
      : { path: output, overwrite: flags.force ?? false, inputs: [path, opened.gameFile] },
  );
  for (const output of [gif, test]) if (output) checkWritable(output);
  if (gif || flags.show || flags.bench) checkDrawable(opened);
  let result: ReplayRun;
  try {
    result = opened.check();
  } catch (error) {
    // A game that throws is still worth seeing, up to the tick in which it does.
    if (flags.bench && !(error instanceof InputError)) await showTimeline(opened, flags, () => warn(messageOf(error)));
    throw error;
  }
  if (gif) await saveGif(opened, gif, flags.seconds);
  if (test) saveTest(opened, test);
  if (showsOnBoard(flags)) await (await import('./play-on-board.ts')).playOnBoard({ game: showOf(opened), flags });
  const report = (url?: string): void => print(flags, { ...resultJson(result), url }, () => result.report);
  if (flags.bench) await showTimeline(opened, flags, report);
  else report();
  if (flags.game !== undefined && !flags.pictures && (result.difference || result.drawingDifference)) {
    warn('This verdict is on the state. To judge what a player would see, add --pictures.');
  }
  if (!result.matches) process.exitCode = 1;
}

async function run(file: string | undefined, flags: Flags): Promise<void> {
  const path = file ?? lastRecording();
  const rigFile = readsRig(flags) ? flags.rig : undefined;
  const rig = rigFile === undefined ? undefined : await loadRig(rigFile);
  catchStrayErrors();
  const opened = await openRecording(path, { ...flags, rig });
  await closingGame(opened.game, () => replayAsAsked(opened, path, flags)).finally(exitSoon);
}

export function command(): Command {
  return withBoardFlags(defineCommand('replay', 'replay a recording and check it', EXAMPLES))
    .argument('[file]', 'a recording; by default the last game played')
    .option('--from-samples', 'run the raw samples through the controls again, or through those of --rig')
    .option('--bench', 'open it on a timeline in the browser')
    .addOption(
      new Option('--bench-port <n>', 'serve the timeline on this port; 0 takes a free one')
        .argParser(readPort)
        .implies({ bench: true }),
    )
    .option('--test <file>', 'write a vitest file for it')
    .option('--show', 'play it on a board')
    .addOption(secondsOption(`stop --show, --bench or --gif after this long; for --gif, by default ${GIF_SECONDS}`))
    .option('--gif <file>', 'make an animation of it')
    .option('--force', 'let --gif and --test overwrite their files')
    .option('--game <file>', 'where your own game is now')
    .addOption(new Option('--pictures', 'compare only the pictures, the score and the outcome').conflicts('test'))
    .action(run);
}
