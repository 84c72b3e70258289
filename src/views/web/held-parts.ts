import type { ViewRequest } from '../../core/view-state.ts';

/** Where a page is holding one of a virtual board's parts. */
export type HeldPart = Extract<ViewRequest, { type: 'hand' | 'stick' | 'button' }>;

/** Where each part springs back to when it is let go. */
export const RESTS = {
  hand: { type: 'hand', distanceCm: null },
  stick: { type: 'stick', x: 0, y: 0 },
  button: { type: 'button', pressed: false },
} as const satisfies Record<HeldPart['type'], HeldPart>;

/** undefined for a type of request that moves no such part. */
export function restOf(type: string): HeldPart | undefined {
  return Object.values(RESTS).find((pose) => pose.type === type);
}
