import type { Colour } from '../core/colour.ts';
import type { Game, Icon } from '../core/game.ts';
import type { Intent } from '../core/intent.ts';
import type { MenuView } from '../core/view-state.ts';

/** A line either does something or holds a value. */
export type MenuItem = {
  readonly label: string;
  readonly help?: string;
  readonly colour?: Colour;
  readonly icon?: Icon;
} & ({ take(): void } | { value(): string; change(by: -1 | 1): void });

export interface MenuPlan {
  readonly title: string;
  /** Such as the score. A tall matrix shows it above every line, and a low one with the first, unless that has an icon. */
  readonly banner?: string;
  /** Set in a game's own menu. */
  readonly game?: Game;
  readonly lines: readonly MenuItem[];
  readonly selected?: number;
  /** What Escape, a held button, and left on a line with no value do. */
  back?(): void;
}

let menusOpened = 0;

/** A list that the stick alone can work: up and down choose, right takes or raises, and left goes back or lowers. */
export class Menu {
  readonly id = ++menusOpened;
  selected: number;
  /** Why the selected line was refused. The reason is shown until the next input. */
  problem: string | undefined;
  /** Ticks since the last input, for scrolling text. */
  age = 0;
  /** The last input changed a value, so the value matters more than its label. */
  changed = false;

  constructor(readonly plan: MenuPlan) {
    this.selected = plan.selected ?? 0;
  }

  get line(): MenuItem {
    return this.plan.lines[this.selected];
  }

  handle(intent: Intent): void {
    const action = this.actionFor(intent);
    if (action) this.perform(action);
  }

  /** Goes straight to a line, as a click does, and takes it or changes its value. */
  choose(line: number, by: -1 | 1 = 1): void {
    if (!this.plan.lines[line]) return;
    this.selected = line;
    this.perform(() => this.press(by));
  }

  view(): MenuView {
    return {
      id: this.id,
      title: this.plan.title,
      game: this.plan.game?.id,
      lines: this.plan.lines.map((line) => ({ label: line.label, value: 'value' in line ? line.value() : undefined })),
      selected: this.selected,
      note: this.problem ?? this.line.help,
    };
  }

  private perform(action: () => void): void {
    this.age = 0;
    this.changed = false;
    this.problem = undefined;
    action();
  }

  private actionFor(intent: Intent): (() => void) | undefined {
    if (intent.type === 'pause') return this.plan.back;
    if (intent.type === 'act' || intent.type === 'mark') return () => this.press(1);
    if (intent.type !== 'move') return undefined;
    const by = intent.direction === 'up' || intent.direction === 'left' ? -1 : 1;
    if (intent.direction === 'up' || intent.direction === 'down') return () => this.select(by);
    // A repeat from a stick that is still held over, from the last menu or from the game, must not choose a line here.
    return intent.repeat && 'take' in this.line ? undefined : () => this.press(by);
  }

  private select(by: -1 | 1): void {
    const count = this.plan.lines.length;
    this.selected = (this.selected + by + count) % count;
  }

  private press(by: -1 | 1): void {
    const { line } = this;
    if ('change' in line) {
      line.change(by);
      this.changed = true;
    } else if (by === 1) {
      line.take();
    } else {
      this.plan.back?.();
    }
  }
}
