import { expect, test } from 'vitest';
import { DEFAULT_STICK, DEFAULT_WAVE } from '../../src/core/sample.ts';
import { parseLog } from '../../src/traces/log/parse.ts';
import { findMoves } from '../../src/traces/moves.ts';
import { plotMoves, plotWaves } from '../../src/traces/trace-plot.ts';
import { examineWaves, findWaves } from '../../src/traces/waves.ts';

/** A simulated log at 20 readings a second, from [reading, how many times] pairs. */
function logOf(...runs: [string, number][]) {
  return parseLog(runs.map(([line, count]) => `${line}\n`.repeat(count)).join(''), 'log', { rate: 20 });
}

function movesIn(log, calibration = DEFAULT_STICK) {
  const { events, warnings } = findMoves(log, calibration);
  return { events: [...events], warnings };
}

test('an object that is there from the start is no wave, and a warning says why', () => {
  const log = logOf(['9 cm', 10], ['60 cm', 10], ['7 cm', 100]);
  expect(findWaves(log)).toEqual([1.05]);
  expect(examineWaves(log, DEFAULT_WAVE).warnings).toEqual([expect.stringContaining('as the log starts')]);
});

test('each near miss is given once, with its reason, and a wave with its approach is none', () => {
  const clear = ['60 cm', 10];
  const log = logOf(
    ...[['9 cm', 4], clear, ['8 cm', 1], clear, ['20 cm', 2], ['17 cm', 2], clear, ['1 cm', 4], clear],
    ...[['20 cm', 3], ['8 cm', 4], ['20 cm', 3], clear, ['19 cm', 2]],
  );
  const { waves, nearMisses } = examineWaves(log, DEFAULT_WAVE);
  expect(waves).toHaveLength(1);
  expect(nearMisses).toEqual([
    { seconds: 0, distanceCm: 9, reason: 'not clear first' },
    { seconds: 0.7, distanceCm: 8, reason: 'too brief' },
    { seconds: 1.25, distanceCm: 17, reason: 'too far' },
    { seconds: 1.95, distanceCm: 1, reason: 'too near' },
    { seconds: 3.65, distanceCm: 19, reason: 'too far' },
  ]);
  expect(findWaves(log, { nearCm: 0.5, farCm: 19 })).toEqual([1.4, 2, 2.85, 3.7]);
  expect(() => findWaves(log, { nearCm: 20 })).toThrow('cannot be from 20 to 15 cm');
});

test('a stick that never goes far enough for a move is told of, with the flag to give', () => {
  const log = logOf(['x=512 y=512', 10], ['x=650 y=512', 10]);
  expect(movesIn(log)).toEqual({ events: [], warnings: [expect.stringMatching(/27%.*--range/)] });
});

test('a held stick is one move, from wherever it rests', () => {
  const log = logOf(['x=790 y=770', 10], ['x=1023 y=770', 40], ['x=790 y=770', 5], ['x=790 y=0', 3]);
  expect(movesIn(log)).toEqual({
    events: [
      { seconds: 0.5, direction: 'right' },
      { seconds: 2.75, direction: 'up' },
    ],
    warnings: [],
  });
  expect(movesIn(log, { ...DEFAULT_STICK, rotation: 180 }).events[0].direction).toBe('left');
});

test.each([1022, 0])('an axis that rests at %i gives no move, and a warning names its wire', (rail) => {
  expect(movesIn(logOf([`x=512 y=${rail}`, 40]))).toEqual({
    events: [],
    warnings: [expect.stringMatching(/y axis.*wiring fault.*VRy/)],
  });
});

test('a stick is drawn with its moves and presses marked', () => {
  const log = logOf(['512,500,1', 5], ['0,500,1', 3], ['512,500,0', 2], ['512,1023,1', 3], ['512,500,1', 3]);
  expect(plotMoves(log, findMoves(log, DEFAULT_STICK).events, 80)).toMatchInlineSnapshot(`
    "  x 1023 ┤
             │
         512 ┤•••••   ••••••••
             │
      x    0 ┤     •••

      y 1023 ┤          •••
             │
         512 ┤••••••••••   •••
             │
      y    0 ┤

     pressed ┤        ••
       moves │     ←    ↓
             └────────────────
              0          0.8 s"
  `);
});

test('a long log fits the width, and keeps its one wave in sight', () => {
  const log = logOf(['60 cm', 5000], ['8 cm', 2], ['60 cm', 5000]);
  const rows = plotWaves(log, findWaves(log), DEFAULT_WAVE, 60).split('\n');
  expect(Math.max(...rows.map(({ length }) => length))).toBeLessThan(60);
  const [hand, mark] = [/┃.*•/, /▲/].map((sign) => rows.find((row) => sign.test(row)));
  expect(hand.indexOf('•')).toBe(mark.indexOf('▲'));
});
