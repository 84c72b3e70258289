import { byId, element, setList } from '../../web/dom.ts';
import type { TimelineMark } from '../timeline.ts';
import { countUpTo, secondsText } from './ticks.ts';

/** A long game has tens of thousands of events, so the list holds three blocks of this many, around the cursor. */
const BLOCK = 100;

/** The list of events, which follows the cursor and can be filtered. */
export class EventList {
  private shown: readonly TimelineMark[];
  private tick = 0;

  constructor(
    marks: readonly TimelineMark[],
    private readonly onSeek: (tick: number) => void,
  ) {
    this.shown = marks;
    const filter = byId<HTMLInputElement>('filter');
    filter.oninput = () => {
      const wanted = filter.value.trim().toLowerCase();
      this.shown = marks.filter(({ kind, text }) => `${kind} ${text}`.toLowerCase().includes(wanted));
      this.showTick(this.tick);
    };
  }

  /** The tick of the listed event before or after the cursor, or the cursor's own if there is none. */
  neighbour(direction: -1 | 1): number {
    const place = direction > 0 ? this.countUpTo(this.tick) : this.countUpTo(this.tick - 1) - 1;
    return this.shown[place]?.tick ?? this.tick;
  }

  showTick(tick: number): void {
    this.tick = tick;
    const reached = this.countUpTo(tick);
    const first = Math.max(0, (Math.floor(reached / BLOCK) - 1) * BLOCK);
    const listed = this.shown.slice(first, first + 3 * BLOCK).map(({ tick, kind, text }) => ({ tick, kind, text }));
    setList('events', listed, (mark) => {
      const button = element(
        'button',
        mark.kind,
        element('span', '', secondsText(mark.tick)),
        element('span', '', mark.text),
      );
      button.onclick = () => this.onSeek(mark.tick);
      return element('li', '', button);
    });
    const list = byId('events');
    const buttons = list.querySelectorAll('button');
    const lastTick = this.shown[reached - 1]?.tick;
    for (const [i, button] of buttons.entries()) button.ariaCurrent = String(listed[i].tick === lastTick);
    const { offsetTop = 0, offsetHeight = 0 } = buttons[reached - 1 - first] ?? {};
    const isInSight = offsetTop >= list.scrollTop && offsetTop + offsetHeight <= list.scrollTop + list.clientHeight;
    if (!isInSight) list.scrollTop = offsetTop - list.clientHeight / 2;
  }

  private countUpTo(tick: number): number {
    return countUpTo(this.shown.length, (i) => this.shown[i].tick, tick);
  }
}
