// Makes the simulated traces in fixtures/: node --import tsx test/regression/make-traces.ts
// It adds those that are missing and leaves the rest, since an old recording is what holds a new release to its format.
import { existsSync, writeFileSync } from 'node:fs';
import { readingOf } from '../../src/controls/stick.ts';
import { clamp } from '../../src/core/grid.ts';
import { createRandom } from '../../src/core/random.ts';
import { DEFAULT_STICK } from '../../src/core/sample.ts';
import { Gestures } from '../../src/playback/gestures.ts';
import { dragonGestures, losingMinesGestures, puzzleGestures } from '../support/gestures.ts';
import { fixture, playTrace, TRACES } from './traces.ts';

const STICK_HERTZ = 25;
const SENSOR_HERTZ = 12.5;

function gesturesFor(name: string, trace) {
  if (name === 'mines-loss') return losingMinesGestures(trace);
  if (name === 'dragon-loss') return new Gestures().push('up').wait(2);
  if (name === 'parked-object') return new Gestures().wave(6).push('right', 3).wave(6);
  if (trace.game !== 'dragon') return puzzleGestures(trace);
  let takenTick = Infinity;
  return dragonGestures(trace, ({ state, ticks }) => {
    if (trace.scroll && state.effect?.kind === trace.scroll) takenTick = Math.min(takenTick, ticks);
    return ticks > takenTick + 90;
  });
}

function rows(script: Gestures, hertz: number, header: string, row) {
  const lines = Array.from({ length: Math.ceil(script.seconds * hertz) }, (_, i) => {
    const past = script.timed.filter(({ seconds }) => seconds <= i / hertz + 1e-9).reverse();
    const latest = (type: string) => past.find(({ sample }) => sample?.type === type)?.sample;
    return `${Math.round((i * 1000) / hertz)},${row({ i, latest, tilt: past.find(({ tilt }) => tilt)?.tilt })}`;
  });
  return `Simulated trace\nTime (ms),${header}\n${lines.join('\n')}\n`;
}

for (const [name, trace] of Object.entries(TRACES)) {
  if (existsSync(fixture(`${name}.jsonl`))) continue;
  const random = createRandom(trace.seed);
  const noise = () => random.below(7) - 3;
  const script = gesturesFor(name, trace);
  const stick = rows(script, STICK_HERTZ, 'X,Y,Button', ({ i, latest, tilt = { x: 0, y: 0 } }) => {
    const centre = 512 + (name === 'drifting-stick' ? (280 * i) / (script.seconds * STICK_HERTZ) : 0);
    const axis = { ...DEFAULT_STICK.x, centre };
    const { x, y } = readingOf(tilt, { ...DEFAULT_STICK, x: axis, y: axis });
    return [
      ...[x, y].map((value) => clamp(value + noise(), 0, 1023)),
      latest('button')?.pressed ? 'pressed' : 'released',
    ];
  });
  writeFileSync(fixture(`${name}.stick.csv`), stick);
  if (trace.game !== 'dragon') {
    const hand = (i: number) =>
      script.timed.findLast(({ seconds, sample }) => sample?.type === 'distance' && seconds <= i / SENSOR_HERTZ)?.sample
        .distanceCm;
    const distance = rows(script, SENSOR_HERTZ, 'Distance (cm)', ({ i }) => {
      const alone = [-2, -1, 0, 1, 2].every((near) => !hand(i + near));
      if (name === 'noisy-sensor' && alone && i % 3 === 0) return random.pick([3, 9, 0, -1, 4047]);
      return ((hand(i) ?? 60) + noise() / 3).toFixed(1);
    });
    writeFileSync(fixture(`${name}.distance.csv`), distance);
  }
  const { recording, outcome, score } = await playTrace(name);
  writeFileSync(fixture(`${name}.jsonl`), recording);
  console.log(name, outcome, score);
}
