import type { Readings } from '../../../core/view-state.ts';
import { byId, FONT, freshContext } from '../../web/dom.ts';
import { reachCm } from '../../web/parts.ts';

const SPAN_MS = 10_000;
/** The plots are redrawn this often, which is about the time that they take to scroll by one pixel. */
const DRAW_INTERVAL_MS = 30;
const COLOURS = {
  x: '#5fd7d7',
  y: '#ffc857',
  distance: '#e8ecf4',
  wave: '#5fd787',
  band: '#5fd78724',
  rule: '#2b3140',
  label: '#8890a3',
};

interface Moment extends Readings {
  readonly atMs: number;
}

/** A canvas with axes: time runs to now at the right edge, and values from `bottom` to `top`. */
interface Chart {
  readonly context: CanvasRenderingContext2D;
  readonly width: number;
  readonly height: number;
  /** The height of small text, which sizes everything else. */
  readonly em: number;
  x(atMs: number): number;
  y(value: number): number;
}

function chartOn(id: string, nowMs: number, bottom: number, top: number): Chart {
  const context = freshContext(byId<HTMLCanvasElement>(id));
  const { width, height } = context.canvas;
  const em = Math.max(10 * devicePixelRatio, height / 9);
  Object.assign(context, { font: `${em}px ${FONT}`, lineJoin: 'round', textBaseline: 'top' });
  const margin = em / 3;
  return {
    context,
    width,
    height,
    em,
    x: (atMs) => width * (1 - (nowMs - atMs) / SPAN_MS),
    y: (value) => margin + ((height - 2 * margin) * (top - value)) / (top - bottom),
  };
}

function rule({ context, width, y, em }: Chart, value: number, label = ''): void {
  context.fillStyle = COLOURS.rule;
  context.fillRect(0, Math.round(y(value)), width, devicePixelRatio);
  context.fillStyle = COLOURS.label;
  context.fillText(label, em / 3, y(value) + em / 3);
}

/** Draws a series as a stepped line, with a gap wherever it has no value. */
function trace(
  chart: Chart,
  moments: readonly Moment[],
  colour: string,
  valueAt: (moment: Moment) => number | undefined,
): void {
  const { context, x, y, em, width } = chart;
  context.beginPath();
  let drawing = false;
  moments.forEach((moment, i) => {
    const value = valueAt(moment);
    if (value !== undefined) {
      context[drawing ? 'lineTo' : 'moveTo'](x(moment.atMs), y(value));
      context.lineTo(i + 1 < moments.length ? x(moments[i + 1].atMs) : width, y(value));
    }
    drawing = value !== undefined;
  });
  Object.assign(context, { strokeStyle: colour, lineWidth: em / 6 }).stroke();
}

function markWave({ context, x, em, height }: Chart, atMs: number): void {
  context.fillStyle = COLOURS.wave;
  context.fillRect(x(atMs) - em / 16, 0, em / 8, height);
  context.beginPath();
  context.moveTo(x(atMs) - em / 2, height);
  context.lineTo(x(atMs) + em / 2, height);
  context.lineTo(x(atMs), height - em * 0.8);
  context.fill();
}

/** The last ten seconds of the stick and the distance. */
export class Plots {
  private readonly moments: Moment[] = [];
  private latest: Readings | undefined;
  private drawnAtMs = 0;

  add(readings: Readings, atMs: number): void {
    if (readings !== this.latest) this.moments.push({ ...readings, atMs });
    this.latest = readings;
    while (this.moments[1]?.atMs < atMs - SPAN_MS) this.moments.shift();
  }

  draw(nowMs: number): void {
    if (nowMs - this.drawnAtMs < DRAW_INTERVAL_MS) return;
    this.drawnAtMs = nowMs;
    this.drawStick(nowMs);
    this.drawDistance(nowMs);
  }

  private drawStick(nowMs: number): void {
    const chart = chartOn('stick-plot', nowMs, -1, 1);
    for (const tilt of [-0.5, 0, 0.5]) rule(chart, tilt);
    // y grows downwards, but a push up should draw upwards.
    trace(chart, this.moments, COLOURS.y, ({ tilt }) => tilt && -tilt.y);
    trace(chart, this.moments, COLOURS.x, ({ tilt }) => tilt?.x);
  }

  private drawDistance(nowMs: number): void {
    const wave = this.latest?.waveRange;
    const topCm = reachCm(wave);
    const chart = chartOn('distance-plot', nowMs, 0, topCm);
    rule(chart, topCm, `${topCm} cm or more`);
    if (wave) {
      chart.context.fillStyle = COLOURS.band;
      chart.context.fillRect(0, chart.y(wave.farCm), chart.width, chart.y(wave.nearCm) - chart.y(wave.farCm));
      rule(chart, wave.farCm, `wave: ${wave.nearCm} to ${wave.farCm} cm`);
    }
    this.moments.forEach(({ waves, atMs }, i) => {
      if (waves > this.moments[i - 1]?.waves) markWave(chart, atMs);
    });
    trace(chart, this.moments, COLOURS.distance, ({ distanceCm }) =>
      distanceCm === undefined ? undefined : Math.min(topCm, distanceCm ?? topCm),
    );
  }
}
