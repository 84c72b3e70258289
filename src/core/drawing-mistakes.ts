/** It is called from inside the drawing call, so a stack trace shows the caller. */
export type WarningListener = (reason: string, remedy: string) => void;

const told = new Set<string>();

/** Outside a guarded game, as in a script, each kind of mistake is printed once. */
let listener: WarningListener = (reason, remedy) => {
  if (!told.has(reason)) console.warn(`Warning: ${reason} ${remedy}`);
  told.add(reason);
};

export function warnOfMistake(reason: string, remedy: string): void {
  listener(reason, remedy);
}

/** Sends the mistakes in drawing to `next` from now on, and gives the listener that it replaces. */
export function hearMistakes(next: WarningListener): WarningListener {
  const before = listener;
  listener = next;
  return before;
}
