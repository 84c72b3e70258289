import { expect, test } from 'vitest';
import { DEFAULT_STICK } from '../../src/core/sample.ts';
import { findWaves } from '../../src/testing.ts';
import { parseLog } from '../../src/traces/log/parse.ts';
import { findMoves } from '../../src/traces/moves.ts';

/** A simulated hand, whose wave is the sixth reading. */
const CM = [60, 61, 60, 62, 8, 9, 60, 61, 60, 62];
const read = (lines: string[], options = {}) => parseLog(`${lines.join('\n')}\n`, 'log', options);
const two = (value: number) => String(value).padStart(2, '0');
/** The readings are 25 s apart, from 09:58:50. */
const clock = (i: number) =>
  [(35_930 + 25 * i) / 3600, ((35_930 + 25 * i) / 60) % 60, (50 + 25 * i) % 60].map(Math.floor);

test.each([
  ['in hours, minutes and seconds', '', ([h, m, s], cm) => `${two(h)}h ${two(m)}m ${two(s)}s --> distance: ${cm} cm`],
  ['over columns', 'Year,Month,Day,Hour,Minute,Second,cm', ([h, m, s], cm) => `2025,3,9,${h},${m},${s},${cm}`],
  ['over columns with short names', 'hh;mm;ss;ms;distance', ([h, m, s], cm) => `${h};${m};${s};250;${cm}`],
])('a time of day %s is read whole', (_, heading, line) => {
  expect(findWaves(read([heading, ...CM.map((cm, i) => line(clock(i), cm))]))).toEqual([125]);
});

test('a column that only happens to rise is no time, and one that rises steadily is taken with a warning', () => {
  const marks = [1, 2, 3, 5, 8, 10, 15, 20, 30, 50];
  const uneven = read(['Mark,Reading', ...CM.map((cm, i) => `${marks[i]},${cm}`)]);
  expect([findWaves(uneven), uneven.warnings[0]]).toEqual([[0.5], expect.stringContaining('no time stamps')]);
  const steady = read(['Tid,Reading', ...CM.map((cm, i) => `${i * 250},${cm}`)]);
  expect([findWaves(steady), steady.warnings[0]]).toEqual([[1.25], expect.stringMatching(/"tid" rises.*--rate/)]);
});

test('a later row of headings may reorder or drop columns, but not lose the one that is read', () => {
  const first = ['ms,distance_cm,temp_c', ...CM.map((_, i) => `${i * 100},60,12`)];
  const then = (heading, row) => read([...first, heading, ...CM.map((cm, i) => row(1000 + i * 100, cm))]);
  for (const log of [
    then('temp_c,ms,distance_cm', (ms, cm) => `12,${ms},${cm}`),
    then('distance_cm,ms', (ms, cm) => `${cm},${ms}`),
  ]) {
    expect([findWaves(log), log.skipped.count, log.warnings]).toEqual([[1.5], 0, []]);
  }
  expect(() => then('ms,distance_mm,temp_c', (ms, cm) => `${ms},${cm * 10},12`)).toThrow(
    /line 12: the headings change/,
  );
  expect(() => read(['cm', ...CM, 'mm', ...CM])).toThrow(/line 12: the headings change/);
});

test('a garbled last stamp is estimated, and a leap that cannot be mended is told of', () => {
  const withLast = (stamp: number) =>
    read(['ms,cm', ...CM.slice(0, 5).map((cm, i) => `${500_000 + i * 100},${cm}`), `${stamp},9`]);
  expect([findWaves(withLast(500_500_500)), withLast(500_500_500).warnings]).toEqual([
    [0.5],
    [expect.stringContaining('garbled')],
  ]);
  expect(withLast(900_500).warnings).toEqual([expect.stringContaining('leap by 400 s')]);
});

test('a time-out that ESPHome reports twice is one lost echo', () => {
  const lines = [60, 61, 60, 8, 9, null, null, 8, 9, 60].flatMap((cm, i) => [
    `[10:00:${two(i)}][D][ultrasonic.sensor:036]: 'Hand' - ${cm ? `Got distance: ${cm / 100} m` : 'Distance measurement timed out!'}`,
    `[10:00:${two(i)}][D][sensor:094]: 'Hand': Sending state ${cm ? (cm / 100).toFixed(5) : 'nan'} m with 2 decimals of accuracy`,
  ]);
  for (const log of [
    read(lines),
    read(lines, { column: 'sending state' }),
    read(lines.filter((line) => !/Got/.test(line))),
  ]) {
    expect([log.distancesCm.length, findWaves(log)]).toEqual([10, [4]]);
  }
});

test("a stick's small range shows where it stops at both ends, and --range gives any other", () => {
  const rows = (...runs) => ['x,y', ...runs.flatMap((run) => Array(5).fill(run))];
  const moves = (log) => Array.from(findMoves(log, DEFAULT_STICK).events, ({ direction }) => direction);
  expect(moves(read(rows('0,0', '0,0', '25,0', '0,0', '0,-25', '0,0')))).toEqual(['right', 'up']);
  expect(moves(read(rows('0,0', '0,0', '2,0', '0,0', '0,-2', '0,0')))).toEqual([]);
  expect(moves(read(rows('20,20', '20,20', '0,20', '20,20'), { range: [0, 40] }))).toEqual(['left']);
});

test.each(['---', '?', '—', 'Temperature: nan', 'No object'])('%j between all the readings is no reading', (line) => {
  const log = read(CM.flatMap((cm) => [`Distance: ${cm} cm`, line]));
  expect([findWaves(log), log.skipped.count]).toEqual([[0.5], CM.length]);
});

test('a lost echo between dividers is still a reading', () => {
  const lines = [...CM.map((cm) => `${cm} cm`), 'Out of range', '61 cm'].flatMap((line) => ['---', line]);
  expect([...read(lines).distancesCm]).toEqual([...CM, Number.NaN, 61]);
});

test('a dash that stands for a lost echo now and then is a reading', () => {
  expect(read(['60 cm', '---', '61 cm', '62 cm', '8 cm', '---', '60 cm']).distancesCm).toHaveLength(7);
});

test.each([
  (cm) => `{ cm: ${cm}.2, centimeters: ${cm}.2, in: ${cm / 2.54}, inches: ${cm / 2.54} }`,
  (cm) => `distance=${cm}.4 range=${cm}`,
])('columns that agree are one column (%#)', (line) => {
  expect(findWaves(read(CM.map(line)))).toEqual([0.5]);
});

test('two sensors that disagree are still two columns', () => {
  expect(() => read(CM.map((cm) => `distance=${cm} range=${cm + 30}`))).toThrow('Cannot tell which column');
});

test('a comma that may divide two columns is warned of, and --column settles it', () => {
  const lines = [60, 61, 60, 62, 12, 11, 60, 61].map((cm, i) => `${60 - 10 * Math.abs(i - 4)},${cm}`);
  expect(read(lines).warnings).toContainEqual(expect.stringContaining('--column'));
  const settled = read(lines, { column: '2' });
  expect([findWaves(settled), settled.warnings.join()]).toEqual([[0.5], expect.not.stringContaining('comma')]);
  expect(read(lines.map((line) => `${line} cm`)).warnings.join()).not.toContain('comma');
});

test.each([
  ['is missing once', (i) => (i === 2 ? [] : ['---'])],
  ['has stray spaces', (i) => [`${i % 2 ? ' ' : ''}---${i % 3 ? '' : ' '}`]],
  ['comes after every second reading', (i) => (i % 2 ? ['---'] : [])],
])('a divider that %s is no reading', (_, divider) => {
  expect([...read(CM.flatMap((cm, i) => [`Distance: ${cm} cm`, ...divider(i)])).distancesCm]).toEqual(CM);
});

test('columns that write a lost echo differently still agree', () => {
  const lines = ['distance,range', '0,nan', '0,nan', ...CM.map((cm) => `${cm},${cm}`)];
  expect(findWaves(read(lines))).toEqual([0.7]);
});

test('an object that Node has printed over several lines is one reading', () => {
  const lines = CM.flatMap((cm) => ['{', `  cm: ${cm},`, `  centimeters: ${cm},`, `  in: ${cm / 2.54}`, '}']);
  expect([...read(lines).distancesCm]).toEqual(CM);
});

test('--column 2 divides a pair under a title, or before a unit', () => {
  const lines = [60, 61, 60, 62, 12, 11, 60, 61].map((cm, i) => `${60 - 10 * Math.abs(i - 4)},${cm}`);
  expect(read(['Distance log', ...lines]).warnings).toContainEqual(expect.stringContaining('--column'));
  for (const log of [['Distance log', ...lines], lines.map((line) => `${line} cm`)]) {
    expect(findWaves(read(log, { column: '2' }))).toEqual([0.5]);
  }
});
