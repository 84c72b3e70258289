// The exports of `pixelrig/rig`. Each is a promise to every later release, so add to them sparingly.

export type { Sample } from './core/sample.ts';
export type { RoundEvent } from './play/round-news.ts';
export type { OpenRigOptions } from './scripts/attach-rig.ts';
export { openRig } from './scripts/open-rig.ts';
export type { OpenedRig, RoundOptions, RoundResult } from './scripts/opened-rig.ts';
