import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { InputError } from '../../core/errors.ts';
import type { Cancel, Clock } from '../../core/time.ts';
import { GrowingFile } from '../../files/growing-file.ts';
import { checkWritable } from '../../files/output-file.ts';
import { nameOf } from '../../files/text-file.ts';
import { watchWire } from '../../protocol/wire-tap.ts';
import { LINE_LEGEND, lineText, Transcript } from './transcript.ts';

const TITLE = '# pixelrig wire trace';
const MEGABYTE = 1024 * 1024;
/** The limit on a trace's size. It holds about half an hour of the heaviest traffic. */
const MAX_TRACE_BYTES = 256 * MEGABYTE;

function holdsSomethingElse(path: string, title: string): boolean {
  // Reading from a pipe or a terminal would wait, and writing to one destroys nothing.
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  const head = Buffer.alloc(title.length);
  const file = openSync(path, 'r');
  try {
    return readSync(file, head) > 0 && head.toString() !== title;
  } finally {
    closeSync(file);
  }
}

/** Lets a trace or a report replace an earlier one, which begins with the same title, and no other file. */
export function checkReplaceable(path: string, title: string): void {
  checkWritable({ path, overwrite: true });
  if (!holdsSomethingElse(path, title)) return;
  throw new InputError(
    `Cannot write ${nameOf(path)}: it exists already, and is not a ${title.replace('# ', '')}.`,
    'Choose another name.',
  );
}

/** Writes down the traffic of every port that is opened from now on. `onFailure` is told if the trace ends early. */
export function traceWire(path: string, onFailure: (error: unknown) => void, maxBytes = MAX_TRACE_BYTES): Cancel {
  checkReplaceable(path, TITLE);
  const file = new GrowingFile(path, true);
  file.write(`${TITLE}, version 1, begun ${new Date().toISOString()}\n# ${LINE_LEGEND}\n`);
  let roomBytes = maxBytes;

  function write(line: string): void {
    if (roomBytes < 0) return;
    roomBytes -= Buffer.byteLength(line);
    try {
      file.write(roomBytes < 0 ? '# The trace is full, and ends here.\n' : line);
      if (roomBytes >= 0) return;
      const reason = `${nameOf(path)} ends early, since a wire trace holds at most ${maxBytes / MEGABYTE} MB.`;
      onFailure(new InputError(reason, 'Trace a shorter run.'));
    } catch (error) {
      roomBytes = -1;
      onFailure(error);
    }
  }

  // A virtual board has a clock of its own, so each clock's time counts from the first port that was opened on it.
  const starts = new Map<Clock, number>();
  const stopWatching = watchWire((port) => {
    const startMs = starts.get(port.clock) ?? port.clock.now();
    starts.set(port.clock, startMs);
    return new Transcript(port, (line) => write(`${lineText(line, startMs)}\n`));
  });
  return () => {
    stopWatching();
    file.close();
  };
}
