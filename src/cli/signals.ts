const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Runs `work`, and aborts its signal on Ctrl-C, SIGTERM or SIGHUP.
 * A second Ctrl-C is not caught, so it ends a stuck program.
 */
export async function untilSignal<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const leaving = new AbortController();
  const leave = (): void => leaving.abort();
  for (const signal of SIGNALS) process.once(signal, leave);
  try {
    return await work(leaving.signal);
  } finally {
    for (const signal of SIGNALS) process.off(signal, leave);
  }
}
