import type { PartKindName } from '../../../core/part-state.ts';
import { element } from '../../web/dom.ts';
import type { PartView } from '../parts-view.ts';
import type { SetState } from './controls.ts';

export type ViewOf<Kind extends PartKindName> = Extract<PartView, { kind: Kind }>;

/** A part on the page. */
export interface Drawing<Kind extends PartKindName = PartKindName> {
  /** Has its natural size, and is scaled to fit the card. A canvas is sized by its `aspectRatio`. */
  readonly picture: HTMLElement;
  readonly controls?: readonly HTMLElement[];
  /** How many columns and rows of the page's grid it takes. Default: one of each. */
  readonly span?: readonly [columns: number, rows: number | 'var(--matrix-rows)'];
  show(part: ViewOf<Kind>): void;
}

export type Drawings<Kinds extends PartKindName> = {
  readonly [Kind in Kinds]: (part: ViewOf<Kind>, set: SetState) => Drawing<Kind>;
};

/** Stands for a part that has no picture of its own. */
export function chipPicture({ name }: Pick<PartView, 'name'>): HTMLElement {
  return element('div', 'chip', element('span', '', name.split(' ').at(-1) ?? ''));
}

/** A picture from @wokwi/elements. It takes no input itself, since it must show only what the board has. */
export function inert<Picture extends HTMLElement>(picture: Picture): Picture {
  picture.inert = true;
  return picture;
}
