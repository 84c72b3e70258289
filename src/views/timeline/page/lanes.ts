// The rows of the timeline. Each draws one kind of thing, for the stretch of ticks that is in view.
import { clamp, pointOf } from '../../../core/grid.ts';
import { ADC_MAX } from '../../../core/sample.ts';
import { TICKS_PER_SECOND } from '../../../core/time.ts';
import { css, FONT } from '../../web/dom.ts';
import type { LedPicture, Overview, Series, TimelineMark } from '../timeline.ts';
import { indexAt, valueAt } from './ticks.ts';

/** A lane's canvas, and the ticks that it spans. */
export interface LaneArea {
  readonly context: CanvasRenderingContext2D;
  readonly width: number;
  readonly height: number;
  readonly from: number;
  readonly to: number;
  xOf(tick: number): number;
}

export interface Lane {
  readonly name: string;
  readonly heightRem: number;
  draw(area: LaneArea): void;
  /** Its value at a tick, in words. */
  readingAt?(tick: number): string;
}

/** The ruler's steps, in seconds. */
const RULER_STEPS = [0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 14_400, 86_400];
/** The distance lane's ends. Its scale is logarithmic, so that a hand and a far wall can both be seen. */
const [NEAREST_CM, FARTHEST_CM] = [1.5, 400];

function colour(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

/** Screen pixels, which are smaller than the page's on a dense screen. */
function px(count: number): number {
  return count * devicePixelRatio;
}

function setFont({ context }: LaneArea, rem: number): void {
  context.font = `${px(rem * Number.parseFloat(getComputedStyle(document.documentElement).fontSize))}px ${FONT}`;
  context.textBaseline = 'middle';
}

/** Calls `draw` for each value in view, with where it starts and ends. */
function eachValue<Value>(
  area: LaneArea,
  series: Series<Value>,
  draw: (value: Value, left: number, right: number) => void,
): void {
  const { ticks, values } = series;
  const last = indexAt(series, area.to);
  for (let i = Math.max(0, indexAt(series, area.from)); i <= last; i++) {
    draw(values[i], area.xOf(ticks[i]), area.xOf(ticks[i + 1] ?? area.to));
  }
}

/** A line that steps from value to value, with `min` at the bottom. */
function drawSteps(area: LaneArea, series: Series, [min, max]: readonly number[], name: string): void {
  const { context, height } = area;
  context.beginPath();
  eachValue(area, series, (value, left, right) => {
    const y = height - px(3) - ((value - min) / (max - min || 1)) * (height - px(6));
    context.lineTo(left, y);
    context.lineTo(right, y);
  });
  context.strokeStyle = colour(name);
  context.lineWidth = px(1.5);
  context.stroke();
}

function marksIn({ from, to }: LaneArea, marks: readonly TimelineMark[], kind: TimelineMark['kind']): TimelineMark[] {
  return marks.filter(
    (mark) => mark.kind === kind && mark.tick + (mark.ticks ?? 0) >= from && (mark.sinceTick ?? mark.tick) <= to,
  );
}

/** A red line down every lane, after a band over the ticks in which the difference may have begun. */
export function drawDifferences(area: LaneArea, marks: readonly TimelineMark[]): void {
  const { context, height, xOf } = area;
  const red = colour('bad');
  for (const { tick, sinceTick = tick } of marksIn(area, marks, 'difference')) {
    context.fillStyle = `${red}30`;
    context.fillRect(xOf(sinceTick), 0, xOf(tick) - xOf(sinceTick), height);
    context.fillStyle = `${red}aa`;
    context.fillRect(xOf(tick) - px(3), 0, px(6), height);
  }
}

export const RULER: Lane = {
  name: 'Drag to select',
  heightRem: 1.4,
  draw(area) {
    const { context, from, to, width, height } = area;
    const leastSeconds = ((to - from) / TICKS_PER_SECOND) * (px(80) / width);
    const step = RULER_STEPS.find((seconds) => seconds >= leastSeconds) ?? leastSeconds;
    setFont(area, 0.75);
    context.fillStyle = colour('faint');
    for (let i = Math.floor(from / TICKS_PER_SECOND / step); i * step * TICKS_PER_SECOND <= to; i++) {
      const x = area.xOf(i * step * TICKS_PER_SECOND);
      context.fillRect(x, 0, px(1), height);
      context.fillText(`${Number((i * step).toFixed(2))} s`, x + px(4), height / 2);
    }
  },
};

/** Small pictures of the LEDs, side by side. Each shows the tick at its middle. */
export class FilmLane implements Lane {
  readonly name = 'LEDs';
  readonly heightRem = 3.2;
  private drawings = 0;

  constructor(
    /** A picture's width over its height. */
    private readonly ratio: number,
    private readonly picturesAt: (ticks: readonly number[]) => Promise<readonly LedPicture[]>,
    private readonly lastTick: number,
  ) {}

  draw({ context, from, to, width, height }: LaneArea): void {
    const count = Math.max(1, Math.min(60, Math.floor(width / (height * this.ratio))));
    const ticks = Array.from({ length: count }, (_, i) =>
      Math.min(this.lastTick, Math.round(from + ((i + 0.5) / count) * (to - from))),
    );
    const drawing = ++this.drawings;
    const show = (pictures: readonly LedPicture[]): void => {
      if (drawing !== this.drawings) return;
      pictures.forEach((leds, i) => {
        const pitch = Math.min((height - px(4)) / leds.height, (width / count - px(2)) / leds.width);
        const left = ((i + 0.5) * width) / count - (pitch * leds.width) / 2;
        context.fillStyle = colour('card');
        context.fillRect(left, px(2), pitch * leds.width, pitch * leds.height);
        leds.pixels.forEach((seen, cell) => {
          if (seen === 0) return;
          const { x, y } = pointOf(leds, cell);
          context.fillStyle = css(seen);
          context.fillRect(left + x * pitch, px(2) + y * pitch, pitch, pitch);
        });
      });
    };
    // Zooming draws many times a second, so the pictures are fetched once it rests. Without them the lane stays empty.
    setTimeout(() => drawing === this.drawings && this.picturesAt(ticks).then(show, () => {}), 100);
  }
}

function distanceLane({ distance, waveRange, marks }: Overview): Lane {
  return {
    name: 'Distance',
    heightRem: 4.4,
    draw(area) {
      const { context, width, height } = area;
      const share = (cm: number): number =>
        Math.log(Math.max(cm, NEAREST_CM) / NEAREST_CM) / Math.log(FARTHEST_CM / NEAREST_CM);
      const yOf = (cm: number): number => height - px(2) - Math.min(1, share(cm)) * (height - px(8));
      if (waveRange) {
        context.fillStyle = `${colour('accent')}22`;
        context.fillRect(0, yOf(waveRange.farCm), width, yOf(waveRange.nearCm) - yOf(waveRange.farCm));
      }
      const [none, far, near] = ['rule', 'faint', 'accent'].map(colour);
      eachValue(area, distance, (cm, left) => {
        const isNear = cm !== null && waveRange && cm >= waveRange.nearCm && cm <= waveRange.farCm;
        context.fillStyle = cm === null ? none : isNear ? near : far;
        context.fillRect(left - px(1.25), (cm === null ? px(2) : yOf(cm)) - px(1.25), px(2.5), px(2.5));
      });
      setFont(area, 0.8);
      context.textAlign = 'center';
      context.fillStyle = colour('warning');
      for (const { tick } of marksIn(area, marks, 'miss')) context.fillText('×', area.xOf(tick), height - px(6));
    },
    readingAt(tick) {
      const cm = valueAt(distance, tick);
      return cm === undefined ? '' : cm === null ? 'no echo' : `${cm.toFixed(1)} cm`;
    },
  };
}

function stickLane(name: string, series: Series, ink: string): Lane {
  return {
    name,
    heightRem: 1.7,
    draw: (area) => drawSteps(area, series, [0, ADC_MAX], ink),
    readingAt: (tick) => String(valueAt(series, tick) ?? ''),
  };
}

function buttonLane({ button }: Overview): Lane {
  return {
    name: 'Button',
    heightRem: 1.2,
    draw(area) {
      area.context.fillStyle = colour('text');
      eachValue(area, button, (down, left, right) => {
        if (down) area.context.fillRect(left, px(4), Math.max(px(1), right - left), area.height - px(8));
      });
    },
    readingAt: (tick) => (valueAt(button, tick) ? 'down' : 'up'),
  };
}

function inputLane([name, series]: [string, Series]): Lane {
  return {
    name,
    heightRem: 1.4,
    draw: (area) => drawSteps(area, series, [0, 1], 'text'),
    readingAt: (tick) => valueAt(series, tick)?.toFixed(2) ?? '',
  };
}

/** Each mark gets a thin line, and its sign too where that would not overlap another. Waves' signs are placed first. */
function signLane(name: string, marks: readonly TimelineMark[], kind: 'intent' | 'cue'): Lane {
  return {
    name,
    heightRem: 1.6,
    draw(area) {
      const { context, width, height } = area;
      setFont(area, 0.9);
      const isTaken = new Uint8Array(width);
      const drawSigns = (signed: readonly TimelineMark[], ink: string): void => {
        context.fillStyle = colour(ink);
        for (const { tick, sign = '' } of signed) {
          const x = area.xOf(tick);
          context.fillRect(x - px(0.5), height - px(5), px(1), px(4));
          // The sign's first character stands over the line, unless the edge would then cut the sign short.
          const wanted = Math.max(0, Math.round(x - px(5)));
          if (isTaken[wanted]) continue;
          const length = Math.ceil(context.measureText(sign).width + px(2));
          const left = Math.max(0, Math.min(wanted, width - length));
          const room = isTaken.subarray(left, left + length);
          if (room.includes(1)) continue;
          room.fill(1);
          context.fillText(sign, left, height * 0.42);
        }
      };
      const inView = marksIn(area, marks, kind);
      const isWave = ({ sign = '' }: TimelineMark): boolean => sign.startsWith('▲');
      drawSigns(inView.filter(isWave), 'accent');
      drawSigns(
        inView.filter((mark) => !isWave(mark)),
        'text',
      );
    },
  };
}

function toneLane({ marks }: Overview): Lane {
  const tones = marks.filter(({ kind }) => kind === 'tone');
  return {
    name: 'Tones',
    heightRem: 1.4,
    draw(area) {
      area.context.fillStyle = colour('warning');
      for (const { tick, ticks = 1, hertz = 0 } of marksIn(area, tones, 'tone')) {
        // The lane spans the five octaves from 100 Hz.
        const share = clamp(Math.log2(hertz / 100) / 5, 0, 1);
        const left = area.xOf(tick);
        area.context.fillRect(
          left,
          (1 - share) * (area.height - px(5)),
          Math.max(px(2), area.xOf(tick + ticks) - left),
          px(4),
        );
      }
    },
    readingAt: (at) => tones.find(({ tick, ticks = 1 }) => at >= tick && at < tick + ticks)?.text ?? '',
  };
}

function scoreLane({ score }: Overview): Lane {
  const range = [score.values.reduce((a, b) => Math.min(a, b)), score.values.reduce((a, b) => Math.max(a, b))];
  return {
    name: 'Score',
    heightRem: 1.7,
    draw: (area) => drawSteps(area, score, range, 'good'),
    readingAt: (tick) => String(valueAt(score, tick)),
  };
}

/** A part that the recording has no samples of gets no lane. */
export function lanesOf(overview: Overview): Lane[] {
  const { distance, stickX, stickY, button, marks } = overview;
  return [
    ...(distance.ticks.length > 0 ? [distanceLane(overview)] : []),
    ...(stickX.ticks.length > 0
      ? [stickLane('Stick x', stickX, 'accent'), stickLane('Stick y', stickY, 'warning')]
      : []),
    ...(button.ticks.length > 0 ? [buttonLane(overview)] : []),
    ...Object.entries(overview.inputs).map(inputLane),
    signLane('Intents', marks, 'intent'),
    ...(marks.some(({ kind }) => kind === 'cue') ? [signLane('Cues', marks, 'cue')] : []),
    toneLane(overview),
    scoreLane(overview),
  ];
}
