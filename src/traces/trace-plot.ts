import { clamp, type Direction } from '../core/grid.ts';
import { ADC_MAX, type WaveRange } from '../core/sample.ts';
import { countOf, type DistanceLog, distanceAt, type JoystickLog, type SensorLog, secondsAt } from './log.ts';
import type { TimedMove } from './moves.ts';

const MARGIN = 9;
const DISTANCE_ROWS = 10;
const AXIS_ROWS = 5;
export const ARROWS: Record<Direction, string> = { up: '↑', right: '→', down: '↓', left: '←' };

/** The time axis. A short log takes a column for each reading; a long one shares them. */
interface Span {
  readonly log: SensorLog;
  readonly columns: number;
  readonly end: number;
}

function spanOf(log: SensorLog, width: number): Span {
  const count = countOf(log);
  return { log, columns: clamp(count, 1, Math.max(20, width - MARGIN - 2)), end: secondsAt(log, count - 1) ?? 0 };
}

function columnAt({ columns, end }: Span, seconds: number): number {
  return end > 0 ? Math.round((seconds / end) * (columns - 1)) : 0;
}

/** A row of dots for each label. Every reading leaves its dot, so that no spike is lost in a long log. */
function dots(
  span: Span,
  valueAt: (i: number) => number,
  labels: readonly string[],
  rowOf: (value: number) => number,
): string[] {
  const rows = labels.map(() => new Array<string>(span.columns).fill(' '));
  for (let i = 0; i < countOf(span.log); i++) rows[rowOf(valueAt(i))][columnAt(span, secondsAt(span.log, i))] = '•';
  return rows.map((row, i) => `${labels[i].padStart(MARGIN - 1)} ${labels[i] ? '┤' : '│'}${row.join('')}`.trimEnd());
}

/** The time axis, with each event's sign on the row above it; `*` where a column holds several that differ. */
function events(span: Span, name: string, marks: Iterable<{ seconds: number; sign: string }>): string[] {
  const row = new Array<string>(span.columns).fill(' ');
  for (const { seconds, sign } of marks) {
    const column = columnAt(span, seconds);
    row[column] = row[column] === ' ' || row[column] === sign ? sign : '*';
  }
  return [
    `${name.padStart(MARGIN - 1)} │${row.join('')}`.trimEnd(),
    `${' '.repeat(MARGIN)}└${'─'.repeat(span.columns)}`,
    `${' '.repeat(MARGIN + 1)}0 ${`${span.end.toFixed(1)} s`.padStart(span.columns - 2)}`,
  ];
}

/**
 * Plots a distance log with its waves. The scale is logarithmic, so that a hand at 8 cm and a wall at 3 m can both be
 * seen, and the far end of the wave range falls between two rows.
 */
export function plotWaves(log: DistanceLog, waveSeconds: Iterable<number>, range: WaveRange, width: number): string {
  const span = spanOf(log, width);
  let farthest = range.farCm * 2;
  for (let i = 0; i < countOf(log); i++) farthest = Math.max(farthest, distanceAt(log, i) || 0);
  const within = Math.floor(DISTANCE_ROWS * 0.4);
  const between = (from: number, to: number, rows: number): number[] =>
    Array.from({ length: rows }, (_, row) => from * (to / from) ** (row / rows));
  const tops = [
    ...between(farthest, range.farCm, DISTANCE_ROWS - within),
    ...between(range.farCm, Math.max(1, range.nearCm), within),
  ];
  const labels = ['no echo', ...tops.map((top, row) => (row % 2 === 0 ? `${Math.round(top)} cm` : ''))];
  const rows = dots(
    span,
    (i) => distanceAt(log, i),
    labels,
    (value) => 1 + tops.findLastIndex((top) => value <= top),
  );
  const band = rows.map((row, i) => (i > DISTANCE_ROWS - within ? row.replace(/[┤│]/, '┃') : row));
  function* marks(): Generator<{ seconds: number; sign: string }> {
    for (const seconds of waveSeconds) yield { seconds, sign: '▲' };
  }
  return [...band, ...events(span, 'waves', marks())].join('\n');
}

export function plotMoves(log: JoystickLog, moves: Iterable<TimedMove>, width: number): string {
  const span = spanOf(log, width);
  const axis = (name: 'x' | 'y'): string[] =>
    dots(
      span,
      (i) => log[name][i],
      [`${name} ${ADC_MAX}`, '', '512', '', `${name}    0`],
      (value) => Math.round((1 - value / ADC_MAX) * (AXIS_ROWS - 1)),
    );
  const presses = log.pressed
    ? dots(
        span,
        (i) => log.pressed?.[i] ?? 0,
        ['up', 'pressed'],
        (value) => value,
      ).slice(1)
    : [];
  function* marks(): Generator<{ seconds: number; sign: string }> {
    for (const { seconds, direction } of moves) yield { seconds, sign: ARROWS[direction] };
  }
  return [...axis('x'), '', ...axis('y'), '', ...presses, ...events(span, 'moves', marks())].join('\n');
}
