/** How long a finished command waits for what a game has left open, such as a socket, before it exits regardless. */
const LINGER_MS = 1000;

let protecting = false;

/**
 * Call this before a user's game is loaded. An error that nobody catches, such as a rejected promise, then becomes an
 * error in that game, and does not end the process. Only a command may do this, since it owns the process.
 */
export async function catchStrayErrors(): Promise<void> {
  if (protecting) return;
  protecting = true;
  const { blameGame } = await import('../user-games/game-guard.ts');
  const onError = (error: unknown): void => {
    if (!blameGame(error)) throw error;
  };
  process.on('uncaughtException', onError).on('unhandledRejection', onError);
}

/** Call this when a command that may have run a user's game has nothing left to do but print its result. */
export function exitSoon(): void {
  if (protecting) setTimeout(() => process.exit(), LINGER_MS).unref();
}
