import type { Fault } from '../faults.ts';

export type FaultOf<Type extends Fault['type']> = Extract<Fault, { type: Type }>;

const NONE: readonly never[] = [];

/** The faults in force. Each part of a virtual board looks here for the ones that concern it. */
export class ActiveFaults {
  private faults: readonly Fault[] = [];

  get none(): boolean {
    return this.faults.length === 0;
  }

  add(fault: Fault): void {
    this.faults = [...this.faults, fault];
  }

  remove(fault: Fault): void {
    this.faults = this.faults.filter((other) => other !== fault);
  }

  /** The fault of this type that was injected last, if any is in force. */
  find<Type extends Fault['type']>(type: Type): FaultOf<Type> | undefined {
    if (this.none) return undefined;
    return this.faults.findLast((fault): fault is FaultOf<Type> => fault.type === type);
  }

  all<Type extends Fault['type']>(type: Type): readonly FaultOf<Type>[] {
    if (this.none) return NONE;
    return this.faults.filter((fault): fault is FaultOf<Type> => fault.type === type);
  }
}
