import type { AttachedBoard } from '../../attach/attached-board.ts';
import { BoardError, InputError } from '../../core/errors.ts';
import { createRandom } from '../../core/random.ts';
import type { Pattern } from './patterns.ts';

interface PatternOptions {
  /** How long to show the pattern, by the board's clock. Without this, only `signal` ends it. */
  readonly seconds?: number;
  readonly signal?: AbortSignal;
  onNotice?(text: string): void;
}

export interface PatternResult {
  /** The frames that the board confirmed it had shown. */
  readonly frames: number;
  readonly framesPerSecond: number;
  readonly seconds: number;
  readonly errors: number;
}

/** How long to wait for the last frame to be confirmed. Counting that frame makes the rate exact. */
const LAST_FRAME_MS = 1000;

/** Sends a frame whenever the last is confirmed, and resolves with the figures at the end. */
function sendFlatOut({ clock, connection, rig }: AttachedBoard, pattern: Pattern, options: PatternOptions) {
  const { seconds, signal, onNotice } = options;
  const random = createRandom(1);
  const startMs = clock.now();
  const elapsedSeconds = (): number => (clock.now() - startMs) / 1000;
  const offer = (): void =>
    connection.show(pattern.draw(rig.matrix, { seconds: elapsedSeconds(), random }), rig.matrix.brightness);

  return new Promise<{ seconds: number; frames: number; errors: number }>((resolve) => {
    const finish = (): void => {
      stopListening();
      cancelLimit?.();
      signal?.removeEventListener('abort', finish);
      resolve({ ...connection.stats(), seconds: elapsedSeconds() });
    };
    const stopListening = connection.listen((event) => {
      if (event.type === 'notice') onNotice?.(event.text);
      if (event.type === 'lost') onNotice?.('The board is lost. The pattern goes on when it is back.');
      if (event.type === 'shown') (seconds !== undefined && elapsedSeconds() >= seconds ? finish : offer)();
    });
    const cancelLimit = seconds === undefined ? undefined : clock.after(seconds * 1000 + LAST_FRAME_MS, finish);
    signal?.addEventListener('abort', finish);
    if (signal?.aborted) finish();
    else offer();
  });
}

/** Shows a pattern as fast as the link goes. */
export async function showPattern(
  board: AttachedBoard,
  pattern: Pattern,
  options: PatternOptions,
): Promise<PatternResult> {
  if (board.rig.matrix.ledCount === 0) {
    throw new InputError('This rig has no matrix to show a pattern on.', 'Give a rig file that has one with --rig.');
  }
  const before = board.connection.stats();
  const { seconds, ...after } = await sendFlatOut(board, pattern, options);
  const frames = after.frames - before.frames;
  if (!board.connection.info() || (frames === 0 && after.errors > before.errors)) {
    throw new BoardError(
      `The board stopped answering after ${frames} frames.`,
      'Run `pixelrig doctor` to find out why.',
    );
  }
  return { frames, framesPerSecond: frames && frames / seconds, seconds, errors: after.errors - before.errors };
}
