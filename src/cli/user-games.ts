/** How long a finished command waits for what a game has left open, such as a socket, before it exits regardless. */
const LINGER_MS = 1000;

let protecting = false;

/** Call this before a user's game is loaded, so that an error in it which nobody catches does not end the process. */
export async function catchStrayErrors(): Promise<void> {
  if (protecting) return;
  protecting = true;
  (await import('../user-games/game-guard.ts')).catchStrayErrors();
}

/** Call this when a command that may have run a user's game has nothing left to do but print its result. */
export function exitSoon(): void {
  if (protecting) setTimeout(() => process.exit(), LINGER_MS).unref();
}
