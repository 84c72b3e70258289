// Keeps a script's unhandled errors and rejections from the test runner's listeners. A listener of our own could not do
// that, so `process.emit` is wrapped while any script runs.
import type { Cancel } from '../core/time.ts';

/** Is offered the event's name and values, of which the error is the first. It returns whether it takes the error. */
type Claimant = (event: string, values: unknown[]) => boolean;

const claimants = new Set<Claimant>();
let unwrap: Cancel | undefined;

function wrapEmit(): Cancel {
  const { emit } = process;
  const wrapper = (event: string, ...values: unknown[]): unknown => {
    const isUnhandled = event === 'unhandledRejection' || event === 'uncaughtException';
    const isTaken = isUnhandled && [...claimants].some((claim) => claim(event, values));
    return isTaken || Reflect.apply(emit, process, [event, ...values]);
  };
  Object.assign(process, { emit: wrapper });
  return () => {
    if (process.emit === wrapper) process.emit = emit;
  };
}

export function claimUnhandledErrors(claimant: Claimant): Cancel {
  if (claimants.size === 0) unwrap = wrapEmit();
  claimants.add(claimant);
  return () => {
    if (claimants.delete(claimant) && claimants.size === 0) unwrap?.();
  };
}
