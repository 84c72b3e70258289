import { clamp } from '../../../core/grid.ts';
import { byId, element, freshContext, setText } from '../../web/dom.ts';
import type { Overview } from '../timeline.ts';
import { drawDifferences, type Lane } from './lanes.ts';
import { secondsText } from './ticks.ts';

const LEAST_TICKS_IN_VIEW = 30;
/** The view reaches this share of its width past both ends, so that a mark on the first or last tick can be seen. */
const END_MARGIN = 0.01;

/** The lanes along one time axis, with the cursor and the selected stretch. It zooms, pans and takes the mouse. */
export class TimeAxis {
  selection: { readonly from: number; readonly to: number } | undefined;
  private readonly box = byId('axis');
  private readonly rows: readonly { lane: Lane; canvas: HTMLCanvasElement; reading: HTMLElement }[];
  private from = 0;
  private span = 0;
  private tick = 0;

  /** Dragging in the first lane, or with Shift in any, selects. Dragging elsewhere calls `onSeek`. */
  constructor(
    private readonly overview: Overview,
    lanes: readonly Lane[],
    onSeek: (tick: number) => void,
  ) {
    this.rows = lanes.map((lane) => {
      const [canvas, reading] = [element('canvas', ''), element('span', '')];
      const name = element('li', '', element('span', 'label', lane.name), reading);
      canvas.style.height = name.style.height = `${lane.heightRem}rem`;
      byId('lanes').append(canvas);
      byId('lane-names').append(name);
      return { lane, canvas, reading };
    });
    const { box } = this;
    box.ariaValueMax = String(overview.ticks);
    box.onpointerdown = (down) => {
      const selects = down.shiftKey || down.target === this.rows[0].canvas;
      const start = this.tickUnder(down);
      box.onpointermove = (event) =>
        selects ? this.select(start, this.tickUnder(event)) : onSeek(this.tickUnder(event));
      box.onpointermove(down);
      box.setPointerCapture(down.pointerId);
    };
    box.onlostpointercapture = () => {
      box.onpointermove = null;
    };
    box.onwheel = (event) => {
      event.preventDefault();
      const sideways = event.shiftKey ? event.deltaX + event.deltaY : event.deltaX;
      if (Math.abs(sideways) >= Math.abs(event.deltaY))
        this.view(this.from + (sideways / box.clientWidth) * this.span, this.span);
      else this.zoom(2 ** (event.deltaY / 300), this.tickUnder(event));
    };
    this.showAll();
    new ResizeObserver(() => this.draw()).observe(box);
  }

  /** The view follows a cursor that leaves it. */
  showTick(tick: number): void {
    this.tick = tick;
    if (tick < this.from || tick > this.from + this.span) this.view(tick - this.span / 2, this.span);
    this.box.ariaValueNow = String(tick);
    this.box.ariaValueText = `tick ${tick}, ${secondsText(tick)}`;
    for (const { lane, reading } of this.rows) reading.textContent = lane.readingAt?.(tick) ?? '';
    this.placeOverlays();
  }

  /** Two equal ticks clear the selection. */
  select(a: number, b: number): void {
    this.selection = a === b ? undefined : { from: Math.min(a, b), to: Math.max(a, b) };
    this.placeOverlays();
  }

  /** The stretch keeps its end if that lies after `tick`, and otherwise runs to the end of the recording. */
  selectFrom(tick: number): void {
    const { to = tick } = this.selection ?? {};
    this.select(tick, to > tick ? to : this.overview.ticks);
  }

  /** The stretch keeps its start if that lies before `tick`, and otherwise runs from the start of the recording. */
  selectTo(tick: number): void {
    const { from = tick } = this.selection ?? {};
    this.select(from < tick ? from : 0, tick);
  }

  /** Multiplies the ticks in view by `factor`, and keeps the tick `around` where it is. */
  zoom(factor: number, around = this.tick): void {
    const span = clamp(this.span * factor, Math.min(LEAST_TICKS_IN_VIEW, this.wholeSpan()), this.wholeSpan());
    this.view(around - ((around - this.from) * span) / this.span, span);
  }

  showAll(): void {
    this.view(0, this.wholeSpan());
  }

  private wholeSpan(): number {
    return Math.max(1, this.overview.ticks) / (1 - 2 * END_MARGIN);
  }

  private view(from: number, span: number): void {
    const margin = span * END_MARGIN;
    this.from = Math.max(-margin, Math.min(from, this.overview.ticks + margin - span));
    this.span = span;
    this.draw();
  }

  private tickUnder({ clientX }: MouseEvent): number {
    const { left, width } = this.box.getBoundingClientRect();
    return clamp(Math.round(this.from + clamp((clientX - left) / width, 0, 1) * this.span), 0, this.overview.ticks);
  }

  private draw(): void {
    const { from, span } = this;
    for (const { lane, canvas } of this.rows) {
      const context = freshContext(canvas);
      const { width, height } = canvas;
      const area = {
        context,
        width,
        height,
        from,
        to: from + span,
        xOf: (tick: number) => ((tick - from) / span) * width,
      };
      lane.draw(area);
      drawDifferences(area, this.overview.marks);
    }
    this.placeOverlays();
  }

  private placeOverlays(): void {
    const { selection } = this;
    const percent = (ticks: number): string => `${(100 * ticks) / this.span}%`;
    byId('cursor').style.left = percent(this.tick - this.from);
    const shade = byId('selection');
    shade.hidden = !selection;
    setText('selected', selection ? `Selected: ${secondsText(selection.from)} to ${secondsText(selection.to)}` : '');
    setText('save-log', selection ? 'Save the stretch as a log' : 'Save as a log');
    if (!selection) return;
    shade.style.left = percent(selection.from - this.from);
    shade.style.width = percent(selection.to - selection.from);
  }
}
