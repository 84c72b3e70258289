import { dirname, sep } from 'node:path';
import { Problem } from '../../core/errors.ts';
import { shortPath } from '../../user-games/game-origin.ts';

/** A script has failed, and the message names its line. */
export class ScriptError extends Problem {
  /** The lines of the stack trace that lie in the script or its packages. */
  readonly frames: readonly string[];

  constructor(reason: string, remedy: string, frames: readonly string[]) {
    super(reason, remedy);
    this.frames = frames;
    this.stack = [`${this.name}: ${this.message}`, ...frames].join('\n');
  }
}

/** A line of a stack trace, with the file and the line that it names. */
export interface ScriptFrame {
  readonly text: string;
  readonly file: string;
  readonly line: number;
}

/** Enough for a script's own line to be there, under johnny-five's frames and ours. */
export const STACK_FRAMES = 40;

function wordsOf(thrown: unknown): Pick<Problem, 'reason' | 'remedy'> {
  if (thrown instanceof Problem) return thrown;
  const { name = 'Error', message = thrown, code } = Object(thrown);
  const isMissing = code === 'MODULE_NOT_FOUND';
  // After its first line, Node's message for a missing module lists the files that led to it.
  const text = isMissing ? message.split('\n')[0] : String(message).trim();
  return {
    reason: `${name === 'Error' ? '' : `${name}: `}${text}`.replace(/[^.!?]$/, '$&.'),
    remedy: isMissing ? 'Mend the name, or install the package.' : 'Mend the script.',
  };
}

/** `johnnyFives` has a file of each copy of johnny-five, since one in a checkout does not lie in node_modules. */
export function scriptError(
  thrown: unknown,
  path: string,
  frames: readonly ScriptFrame[],
  johnnyFives: readonly string[],
): ScriptError {
  const folders = [`${sep}node_modules${sep}`, ...johnnyFives.map((file) => dirname(file) + sep)];
  const own = frames.find(({ file }) => file === path || !folders.some((folder) => file.includes(folder)));
  const place = own ? `${shortPath(own.file)}, line ${own.line}` : shortPath(path);
  const { reason, remedy } = wordsOf(thrown);
  return new ScriptError(
    `${place}: ${reason}`,
    remedy,
    frames.map(({ text }) => text),
  );
}
