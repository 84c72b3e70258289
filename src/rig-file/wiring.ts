import { partsIn } from '../parts/kinds.ts';
import type { Component, Source } from '../parts/wiring.ts';
import { pinNameOn } from '../rig/profiles/profiles.ts';
import type { Rig } from '../rig/rig.ts';

interface WiredComponent extends Component {
  /** The section of the rig file that it comes from. */
  readonly section: string;
}

/** How to build a rig. */
export interface WiringPlan {
  readonly components: readonly WiredComponent[];
  /** How to power it, a sentence or two for each point. */
  readonly power: readonly string[];
}

export async function wiringPlanOf(rig: Rig): Promise<WiringPlan> {
  const components: WiredComponent[] = [];
  const power: string[] = [];
  for (const { kind, part } of partsIn(rig)) {
    const wiring = await kind.wiring();
    components.push(...wiring.components(part, rig).map((component) => ({ ...component, section: kind.section })));
    power.push(...(wiring.powerAdvice?.(part, rig) ?? []));
  }
  return { components, power: power.length > 0 ? power : ['USB powers everything.'] };
}

export function sourceName(rig: Rig, source: Source): string {
  return typeof source === 'number' ? pinNameOn(rig, source) : source === 'supply' ? 'supply +5 V' : source;
}
