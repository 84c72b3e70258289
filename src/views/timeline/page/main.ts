import { messageOf } from '../../../core/errors.ts';
import { clamp } from '../../../core/grid.ts';
import { TICK_MS, TICKS_PER_SECOND } from '../../../core/time.ts';
import { byId, saveAs, setText } from '../../web/dom.ts';
import type { Download, LedPicture, Overview, TickView } from '../timeline.ts';
import { TimeAxis } from './axis.ts';
import { EventList } from './event-list.ts';
import { FilmLane, lanesOf, RULER } from './lanes.ts';
import { showTickView } from './tick-panels.ts';
import { secondsText } from './ticks.ts';

async function ask<Answer>(path: string): Promise<Answer> {
  const response = await fetch(path).catch(() => {
    throw new Error('pixelrig has stopped. Run `pixelrig replay --bench` again, and reload this page.');
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

function tell(notice: unknown): void {
  setText('notice', messageOf(notice));
}

function showVerdict({ mood, text }: Overview['verdict']): void {
  Object.assign(byId('verdict'), { hidden: false, textContent: text }).dataset.mood = mood;
}

async function download(path: string): Promise<void> {
  const { fileName, text, warnings } = await ask<Download>(path);
  saveAs(fileName, new Blob([text]));
  tell([`Saved ${fileName}.`, ...warnings].join(' '));
}

/** Holds the cursor, and keeps every part of the page at its tick. */
class TimelinePage {
  private readonly axis: TimeAxis;
  private readonly events: EventList;
  private tick = 0;
  private isFetching = false;
  /** During playback: the clock time that corresponds to tick 0. */
  private playedFromMs: number | undefined;

  constructor(
    private readonly overview: Overview,
    private view: TickView,
  ) {
    const { title, fileName, verdict, marks, ticks } = overview;
    document.title = `${title}: pixelrig timeline`;
    setText('title', title);
    setText('file', fileName);
    showVerdict(verdict);
    const picturesAt = (at: readonly number[]): Promise<LedPicture[]> =>
      ask(`/film?${at.map((tick) => `tick=${tick}`).join('&')}`);
    const film = new FilmLane(view.leds.width / view.leds.height, picturesAt, ticks);
    this.axis = new TimeAxis(overview, [RULER, film, ...lanesOf(overview)], (tick) => this.seek(tick));
    this.events = new EventList(marks, (tick) => this.seek(tick));
    this.listen();
    const firstDifference = marks.find(({ kind }) => kind === 'difference');
    byId('next-difference').hidden = !firstDifference;
    this.seek(firstDifference?.tick ?? 0);
    new ResizeObserver(() => showTickView(this.view, marks)).observe(byId('game'));
  }

  private listen(): void {
    const { axis, events, overview } = this;
    const stride = (event: Event): number => ((event as KeyboardEvent).shiftKey ? TICKS_PER_SECOND : 1);
    const saveLog = (): Promise<void> => {
      const { from = 0, to = overview.ticks } = axis.selection ?? {};
      return download(`/log?from=${from}&to=${to}`).catch(tell);
    };
    const actions: readonly { button?: string; keys?: string[]; act(event: Event): void }[] = [
      { button: 'back', keys: ['ArrowLeft'], act: (event) => this.seek(this.tick - stride(event)) },
      { button: 'forward', keys: ['ArrowRight'], act: (event) => this.seek(this.tick + stride(event)) },
      { button: 'earlier', keys: ['ArrowUp'], act: () => this.seek(events.neighbour(-1)) },
      { button: 'later', keys: ['ArrowDown'], act: () => this.seek(events.neighbour(1)) },
      { keys: ['Home'], act: () => this.seek(0) },
      { keys: ['End'], act: () => this.seek(overview.ticks) },
      { button: 'play', keys: [' '], act: () => this.setPlaying(this.playedFromMs === undefined) },
      { button: 'next-difference', keys: ['d', 'D'], act: () => this.seek(this.nextDifference()) },
      { button: 'zoom-in', keys: ['+', '='], act: () => axis.zoom(0.5) },
      { button: 'zoom-out', keys: ['-'], act: () => axis.zoom(2) },
      { button: 'zoom-all', keys: ['0'], act: () => axis.showAll() },
      { keys: ['['], act: () => axis.selectFrom(this.tick) },
      { keys: [']'], act: () => axis.selectTo(this.tick) },
      { keys: ['Escape'], act: () => axis.select(0, 0) },
      { button: 'save-log', act: saveLog },
      { button: 'save-test', act: () => download('/test').catch(tell) },
    ];
    for (const { button, act } of actions) if (button) byId(button).onclick = act;
    // A button that was clicked with the mouse would keep the focus, and Space would then press it again.
    document.onclick = ({ target, detail: clicks }) => {
      if (clicks > 0 && target instanceof Element) target.closest<HTMLElement>('button, summary')?.blur();
    };
    document.onkeydown = (event) => {
      const { key, target, ctrlKey, metaKey, altKey } = event;
      // Typing belongs to the filter, and Space to a button or a folded value that has the focus.
      const isTaken = target instanceof Element && target.matches(key === ' ' ? 'input, button, summary' : 'input');
      const action = actions.find(({ keys }) => keys?.includes(key));
      if (!action || isTaken || ctrlKey || metaKey || altKey) return;
      event.preventDefault();
      action.act(event);
    };
  }

  /** The tick of the next difference, wrapping round to the first. */
  private nextDifference(): number {
    const ticks = this.overview.marks.filter(({ kind }) => kind === 'difference').map(({ tick }) => tick);
    return ticks.find((tick) => tick > this.tick) ?? ticks[0] ?? this.tick;
  }

  private seek(tick: number): void {
    this.setPlaying(false);
    this.moveTo(tick);
  }

  private setPlaying(playing: boolean): void {
    const from = this.tick < this.overview.ticks ? this.tick : 0;
    const startMs = performance.now() - from * TICK_MS;
    this.playedFromMs = playing ? startMs : undefined;
    byId('play').ariaPressed = String(playing);
    const animate = (): void => {
      if (this.playedFromMs !== startMs) return;
      this.moveTo(Math.round((performance.now() - startMs) / TICK_MS));
      if (this.tick < this.overview.ticks) requestAnimationFrame(animate);
      else this.setPlaying(false);
    };
    animate();
  }

  private moveTo(tick: number): void {
    this.tick = clamp(tick, 0, this.overview.ticks);
    setText('time', `${secondsText(this.tick)}, tick ${this.tick}`);
    this.axis.showTick(this.tick);
    this.events.showTick(this.tick);
    this.fetchView().catch(tell);
  }

  /** One request is in flight at a time, and the newest tick wins, so a fast drag never builds a queue. */
  private async fetchView(): Promise<void> {
    if (this.isFetching) return;
    this.isFetching = true;
    try {
      while (this.view.tick !== this.tick) {
        this.view = await ask(`/view?tick=${this.tick}`);
        showTickView(this.view, this.overview.marks);
      }
    } finally {
      this.isFetching = false;
    }
  }
}

// Asking for the overview replays the game as it now is, so nothing else is asked until that is done.
ask<Overview>('/overview')
  .then(async (overview) => new TimelinePage(overview, await ask('/view?tick=0')))
  .catch((error: unknown) => {
    showVerdict({ mood: 'bad', text: 'Cannot be replayed' });
    setText('failure', messageOf(error));
  });
