import type { PartKindName, PartLook, PartStates } from '../../core/part-state.ts';
import type { Twin } from '../twin.ts';

/** The handle of a twin that has one plain state. Whoever holds it must call it inside `breadboard.touch`. */
export interface Readout<Kind extends PartKindName = PartKindName> {
  readonly kind: Kind;
  state(): PartStates[Kind];
  /** Only an input has this. It takes a whole state, which has been checked. */
  set?(state: PartStates[Kind]): void;
  look?(): PartLook;
}

export type PartTwin<Kind extends PartKindName = PartKindName> = Twin<Readout<Kind>>;

/** Rounds to some decimal places, and never gives -0. */
export function rounded(value: number, places: number): number {
  return Number(value.toFixed(places)) || 0;
}
