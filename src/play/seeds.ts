import { randomInt } from 'node:crypto';
import { InputError } from '../core/errors.ts';
import { MAX_SEED } from '../core/random.ts';

/** For when the user gives no seed. It is short enough to type, and very seldom one that has been played before. */
export function freshSeed(): number {
  return randomInt(100_000_000);
}

/** For a seed that a program gives, whose types may not have been checked. */
export function checkSeed(seed: number): void {
  if (Number.isInteger(seed) && seed >= 0 && seed <= MAX_SEED) return;
  throw new InputError(`The seed cannot be ${seed}.`, `Give a whole number from 0 to ${MAX_SEED}.`);
}
