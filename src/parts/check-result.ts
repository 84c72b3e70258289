import type { Problem } from '../core/errors.ts';

/** The result of one of `doctor`'s checks. */
export interface CheckResult {
  /** null is neither a pass nor a failure: it was not checked. */
  readonly ok: boolean | null;
  readonly detail: string;
  readonly remedy: string | null;
}

export function passed(detail: string): CheckResult {
  return { ok: true, detail, remedy: null };
}

export function failed({ reason, remedy }: Problem): CheckResult {
  return { ok: false, detail: reason, remedy };
}

export function notChecked(why: string, remedy: string | null = null): CheckResult {
  return { ok: null, detail: `Not checked: ${why}`, remedy };
}

export function needsSomeone(why: string): CheckResult {
  return notChecked(why, 'Run `pixelrig doctor` in a terminal, and follow its steps.');
}

export const CALIBRATE = 'Run `pixelrig calibrate`.';
export const LEFT_OUT = notChecked('the rig has none.');
export const STOCK_FIRMWARE = notChecked(
  "only pixelrig's firmware can work it.",
  'Run `pixelrig flash`, which needs an Uno R3 or a Nano.',
);
